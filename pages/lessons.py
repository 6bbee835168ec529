from bayes_ui.lessons.player import lessons_page

lessons_page()

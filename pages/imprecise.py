from bayes_ui.page import page
from bayes_ui.views import imprecise

page("What if no single prior will do?", imprecise.VIEW)

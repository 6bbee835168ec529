from bayes_ui.page import page
from bayes_ui.views import geometry

page("How far apart are two distributions?", geometry.VIEW)

from bayes_ui.page import page
from bayes_ui.views import jeffreys

page("Does “I know nothing” depend on how I measure it?", jeffreys.VIEW)

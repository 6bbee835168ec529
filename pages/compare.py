from bayes_ui.page import page
from bayes_ui.views import compare

page("How much does the prior matter?", compare.VIEW)

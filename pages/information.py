from bayes_ui.page import page
from bayes_ui.views import information

page("Why is the MLE nearly normal, and when is it not?", information.VIEW)

from bayes_ui.page import page
from bayes_ui.views import evidence

page("Which prior predicted the data best?", evidence.VIEW)

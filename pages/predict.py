from bayes_ui.page import page
from bayes_ui.views import predict

page("What comes next?", predict.VIEW)

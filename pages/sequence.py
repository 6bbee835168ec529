from bayes_ui.page import page
from bayes_ui.views import sequence

page("How does belief change as data arrive?", sequence.VIEW)

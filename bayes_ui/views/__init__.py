"""The list of views, and of the options that they declare."""

from bayes_ui.views import compare, evidence, geometry, imprecise, information, jeffreys, predict, sequence

_LISTED = (
    compare.VIEW,
    sequence.VIEW,
    predict.VIEW,
    evidence.VIEW,
    jeffreys.VIEW,
    information.VIEW,
    geometry.VIEW,
    imprecise.VIEW,
)

VIEWS = {view.key: view for view in _LISTED}
OPTIONS = {option.key: option for view in _LISTED for option in view.options}

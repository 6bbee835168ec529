"""Conjugate priors stated in plain terms: mean and strength, mode and strength, mean and sd, two quantiles."""

import re
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

import bayes_core as bc
from bayes_ui.numerals import tidy

_QUANTILE = re.compile(r"q(\d+(?:\.\d+)?)")


def stated(model: bc.Model, terms: Mapping[str, Any]) -> bc.Belief:
    """The prior that says `terms`, such as {"mean": 0.3, "sd": 0.1} or {"q50": 0.3, "q90": 0.5}."""
    if not isinstance(model, bc.ScalarModel) or not all(isinstance(v, float) for v in terms.values()):
        raise ValueError(f"Give the parameters of {model.conjugate.__name__} as numbers, in order.")
    family: Any = model.conjugate
    levels = [_QUANTILE.fullmatch(name) for name in terms]
    belief: Any
    if terms.keys() == {"mean", "strength"}:
        belief = model.prior_from_mean(terms["mean"], terms["strength"])
    elif terms.keys() == {"mode", "strength"}:
        belief = model.prior_from_mode(terms["mode"], terms["strength"])
    elif terms.keys() == {"mean", "sd"}:
        belief = family.from_mean_sd(terms["mean"], terms["sd"])
    elif len(levels) == 2 and all(levels):
        belief = family.from_quantiles({float(m[1]) / 100: terms[m[0]] for m in levels if m})
    else:
        raise ValueError(
            "State a prior by mean and strength, mode and strength, mean and sd, or two quantiles "
            "such as q50 and q90."
        )
    return rounded(belief)


def rounded(belief: Any) -> bc.Belief:
    """The belief with parameters that read well in a link: 3, not 3.0000000000000004."""
    values = {p.name: getattr(belief, p.name) for p in belief.params}
    tidied: bc.Belief = replace(
        belief, **{k: tuple(map(tidy, v)) if isinstance(v, tuple) else tidy(v) for k, v in values.items()}
    )
    return tidied

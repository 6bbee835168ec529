"""Bayes' rule written out with the user's own numbers.

The formulas come from the model (`notation`) and from the belief (`formulas`); this file orders the steps.
The numbers come from `update` and `log_evidence`, so the working cannot disagree with the picture.
"""

import math
from fractions import Fraction

from bayes_core.belief import Belief, ScalarBelief
from bayes_core.beliefs.mixture import Mixture
from bayes_core.beliefs.numerical import Tabulated
from bayes_core.beliefs.point import PointMass
from bayes_core.beliefs.truncated import Truncated
from bayes_core.formulas import formula, name
from bayes_core.model import Model
from bayes_core.tex import (
    Notation,
    Term,
    about,
    after,
    fraction,
    from_log,
    lines,
    num,
    product,
    quotient,
    ratio,
    simple,
)

Step = tuple[str, str]  # a caption in plain text, and LaTeX
Row = list[str]

EVIDENCE = r"P(\text{data})"


def working(prior: Belief, data: Model) -> list[Step]:
    """From prior and likelihood, through P(data), to the posterior; then the statistic's mean and variance."""
    notes = data.notation()
    if isinstance(prior, PointMass):
        opening, *rest = _certainty(prior, data)
    elif isinstance(prior, Mixture):
        opening, *rest = _reweighting(prior, data, notes.argument)
    else:
        opening, *rest = _multiplying(prior, data, notes)
    meaning = "with no data it is 1" if data.is_empty else notes.meaning
    likelihood = lines(_equals(f"L({notes.argument})", _likelihood(data, notes).pieces))
    return [opening, (f"The likelihood: {meaning}", likelihood), *rest, _sampling(data, notes)]


def _equals(left: str, pieces: Row, relation: str = "=") -> Row:
    return [left, *after(relation, pieces)]


def _likelihood(data: Model, notes: Notation) -> Term:
    return Term(exact=Fraction(1)) if data.is_empty else notes.likelihood


def _evidence(data: Model, log: float, exact: Fraction | None = None) -> Step:
    if log == -math.inf:
        return "The prior calls these data impossible, so there is no posterior", f"{EVIDENCE} = 0"
    row = [EVIDENCE, "= 1" if data.is_empty else rf"\approx {from_log(log)}"]
    if exact and fraction(exact):
        decimal = [about(float(exact))] if exact.denominator > 1 else []
        row = [EVIDENCE, f"= {fraction(exact)}", *decimal]
    counts = data.columns[0].integer
    return "The evidence" + ("" if counts else " (for continuous data, a density)"), lines(row)


def _certainty(prior: PointMass, data: Model) -> list[Step]:
    value, log = num(prior.value), prior.log_evidence(data)
    steps = [
        ("The prior puts all its probability on one value", lines([rf"\pi(\{{{value}\}})", "= 1"])),
        ("Prior × likelihood is 0 at every other value", lines([EVIDENCE, rf"= 1 \times L({value})"])),
        _evidence(data, log),
    ]
    posterior = [rf"\pi(\{{{value}\}} \mid \text{{data}})", f"= {ratio(f'L({value})', EVIDENCE)}", "= 1"]
    return steps + [("The posterior: no data can move a point mass", lines(posterior))] * (log > -math.inf)


def _reweighting(prior: Mixture, data: Model, x: str) -> list[Step]:
    log = prior.log_evidence(data)
    logs = [part.log_evidence(data) for part in prior.parts]
    joint = [
        [
            rf"w_{{{i}}} P_{{{i}}}",
            rf"\approx {from_log(w)}",
            rf"\times {from_log(p)}",
            rf"\approx {from_log(w + p)}",
        ]
        for i, (w, p) in enumerate(zip(prior.log_weights, logs, strict=True), 1)
    ]
    steps = [
        ("The prior is a weighted sum of parts", lines(*_weighted(rf"\pi({x})", prior))),
        (
            "Prior × likelihood, part by part: its weight times the evidence it has alone",
            lines(*joint, [EVIDENCE, r"= \textstyle\sum_i w_i P_i"]),
        ),
        _evidence(data, log),
    ]
    if log == -math.inf:
        return steps
    posterior = prior.update(data)
    assert isinstance(posterior, Mixture)
    weights = [
        [f"w_{{{i}}}'", f"= w_{{{i}}} P_{{{i}}} / {EVIDENCE}", rf"\approx {from_log(w)}"]
        for i, w in enumerate(posterior.log_weights, 1)
    ]
    return [
        *steps,
        ("The new weights: parts that foresaw the data gain", lines(*weights)),
        ("The posterior: each part is updated, and reweighted", lines(*_weighted(_given(x), posterior))),
    ]


def _weighted(left: str, mixture: Mixture) -> list[Row]:
    parts = zip(mixture.log_weights, mixture.parts, strict=True)
    return [[f"{left} ="]] + [
        [rf"\quad {'+' if index else ''} {from_log(log)}", *name(part)]
        for index, (log, part) in enumerate(parts)
    ]


def _given(x: str) -> str:
    return rf"\pi({x} \mid \text{{data}})"


def _multiplying(prior: Belief, data: Model, notes: Notation) -> list[Step]:
    posterior, x = prior.update(data), notes.argument
    before, likelihood, result = formula(prior, x), _likelihood(data, notes), formula(posterior, x, "'")
    conjugate = isinstance(prior, data.conjugate)
    updates = isinstance(_uncut(prior), data.conjugate) and not data.is_empty
    joint = rf"\pi({x})\,L({x})"
    exact = None
    if conjugate and prior.is_proper and notes.merges:
        constant = simple(quotient([before.exact, likelihood.exact], []))
        constants = [constant] if constant else [before.constant, likelihood.constant]
        multiplied = _equals(joint, product(*constants, *result.factors))
        area = "Its area is the evidence", _area(prior, x, product(*constants, result.inverse))
        exact = quotient([before.exact, likelihood.exact], [result.exact])
    else:
        multiplied = _equals(joint, product(*before.factors, *likelihood.factors), r"\propto")
        if updates and multiplied[1:] != (merged := after(r"\propto", product(*result.factors))):
            multiplied += merged
        area = _other_area(prior, posterior, data, x)
    if prior.is_proper:
        opening, evidence = "The prior", [area, _evidence(data, prior.log_evidence(data), exact)]
    else:
        opening = "The prior is improper: its area is infinite"
        evidence = [("An improper prior has no scale, so no evidence", rf"{EVIDENCE} \text{{ is undefined}}")]
    steps = [
        (opening, lines(*_density(rf"\pi({x})", prior, x, ""))),
        ("Prior × likelihood", lines(multiplied)),
    ]
    steps += evidence
    if updates:
        steps.append(
            ("The posterior's parameters, marked with a prime", lines(*data.update_notation(_uncut(prior))))
        )
    return [*steps, _posterior(prior, posterior, likelihood, x)]


def _uncut(belief: Belief) -> Belief:
    return belief.belief if isinstance(belief, Truncated) else belief


def _area(prior: Belief, x: str, value: Row) -> str:
    ends = ""
    if isinstance(prior, ScalarBelief):
        ends = "_{{{}}}^{{{}}}".format(*map(num, prior.support))
    differential = r"\,".join(f"d{part}" for part in x.split(","))
    return lines([rf"\int{ends} \pi({x})\,L({x})\,{differential}", *after("=", value)])


def _other_area(prior: Belief, posterior: Belief, data: Model, x: str) -> Step:
    base = _uncut(prior)
    if isinstance(prior, Truncated) and isinstance(base, data.conjugate) and base.is_proper:
        assert isinstance(posterior, Truncated)
        return (
            "Its area: the uncut evidence times m′/m, where m′ is the posterior area that the cut keeps",
            lines(
                [EVIDENCE, r"= P_{\text{uncut}} \times \frac{m'}{m}"],
                [r"P_{\text{uncut}}", rf"\approx {from_log(base.log_evidence(data))}"],
                ["m'", rf"\approx {from_log(_log_kept(posterior))}"],
            ),
        )
    how = "" if isinstance(prior, data.conjugate) else ", found numerically"
    return f"Its area is the evidence{how}", _area(prior, x, [EVIDENCE])


def _log_kept(belief: Truncated) -> float:
    """The log probability that the cut leaves. As a ratio of densities it cannot underflow."""
    return min(float(belief.belief.logpdf(belief.anchor) - belief.logpdf(belief.anchor)), 0.0)


def _density(left: str, belief: Belief, x: str, prime: str) -> list[Row]:
    term, kept = formula(belief, x, prime), f"m{prime}"
    whole = belief.is_proper and term.bottom != "Z"
    rows = [_equals(left, term.pieces) if whole else _equals(left, product(*term.factors), r"\propto")]
    if not isinstance(belief, Truncated):
        return rows if isinstance(belief, Tabulated) else [name(belief), *rows]
    low, high = map(num, belief.support)
    span = [rf"\text{{for }} {low} \le {x}", rf"\le {high}"]
    if not belief.belief.is_proper or isinstance(belief.belief, Tabulated):
        return [*rows, span]
    base = formula(belief.belief, x, prime)
    return [
        _equals(left, product(ratio("1", kept), *base.pieces)),
        span,
        [rf"\text{{area kept: }} {kept}", rf"\approx {from_log(_log_kept(belief))}"],
    ]


def _posterior(prior: Belief, posterior: Belief, likelihood: Term, x: str) -> Step:
    if not posterior.is_proper:
        return "The posterior is still improper: it needs more data", lines(
            *_density(_given(x), posterior, x, "'")
        )
    if isinstance(posterior, Tabulated) and not isinstance(posterior, Truncated):
        if not prior.is_proper:
            factors = product(*formula(prior, x).factors, *likelihood.factors)
            return "The posterior, scaled to area 1 numerically", lines(
                _equals(_given(x), factors, r"\propto")
            )
        return "The posterior has no standard name", lines(
            _equals(_given(x), [ratio(rf"\pi({x})\,L({x})", EVIDENCE)])
        )
    return "The posterior: the product, scaled to area 1", lines(*_density(_given(x), posterior, x, "'"))


def _sampling(data: Model, notes: Notation) -> Step:
    words, symbol = notes.statistic
    lefts = rf"\mathrm{{E}}[{symbol}]", rf"\mathrm{{Var}}[{symbol}]"
    rows = [
        [left, *(f"= {side}" for side in sides)] for left, sides in zip(lefts, notes.moments, strict=True)
    ]
    if notes.at_mle:
        rows.append([r"\text{At the MLE:}"])
        rows += [[left, about(value)] for left, value in zip(lefts, notes.at_mle, strict=True)]
    return f"Mean and variance of {words}, if the experiment were repeated", lines(*rows)

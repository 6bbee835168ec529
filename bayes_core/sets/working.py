"""Bayes' rule for a set of priors, written out with the user's own numbers."""

from bayes_core.model import Model
from bayes_core.sets.prior_set import PriorSet
from bayes_core.sets.summaries import plane
from bayes_core.tex import about, after, group, lines, listed
from bayes_core.working import Step


def working(priors: PriorSet, data: Model) -> list[Step]:
    family, x = plane(priors), data.notation().argument
    shift = family.shift(data)
    steps = family.steps(shift).tolist()
    kernel = [piece.replace("#", x) for piece in family.kernel]
    terms = [
        rf"+ {group(step)}\,{statistic.replace('#', x)}"
        for step, statistic in zip(steps, family.statistics, strict=True)
        if step
    ]
    ratio = rf"\ln\frac{{\pi({x} \mid \text{{data}})}}{{\pi({x})}}"
    moves = [
        [
            *listed("(", family.steps(point).tolist(), ")"),
            *after(r"\quad \to", listed("(", family.steps(point + shift).tolist(), ")")),
        ]
        for point in priors.start + priors.shift
    ]
    return [
        (
            "Each prior's log density is linear in its natural coordinates",
            lines([rf"\ln\pi({x})", r"= \text{const}", *after("+", kernel)]),
        ),
        (
            "Bayes' rule in logs: a term from the data, the same for every prior, plus a constant",
            lines([ratio, rf"= \ln L({x}) - \ln P(\text{{data}})"], [r"= \text{const}", *terms]),
        ),
        (
            "So the data add the same numbers to the coordinates of every prior",
            lines(
                *(
                    [rf"\Delta({symbol})", about(step)]
                    for symbol, step in zip(family.symbols, steps, strict=True)
                )
            ),
        ),
        ("Every corner makes that move, and so does all that lies between them", lines(*moves)),
        (
            "A lower value is the least over the moved set, and an upper value the greatest",
            lines([r"\underline{\mathrm{E}}[f]", r"= \inf_\pi \mathrm{E}_\pi[f \mid \text{data}]"]),
        ),
    ]

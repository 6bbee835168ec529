"""How often each interval for a proportion holds the true p, summed exactly over every k."""

from functools import lru_cache
from typing import cast

import numpy as np

import bayes_core as bc
from bayes_core import tex
from bayes_core.coverage import INTERVALS, WHOLE, Coverage, Rule, credible
from bayes_core.params import Array
from bayes_ui.controls import Control
from bayes_ui.effort import NUMERICAL, effort
from bayes_ui.frame import Frame, Row, Table, Working
from bayes_ui.numerals import NONE, number, percent, probability, short
from bayes_ui.options import Choice
from bayes_ui.plot import COLOURS, GREY, INK, Axis, Plot
from bayes_ui.scenario import LETTERS, Scenario
from bayes_ui.shared import MASS, component, legend, marginal, selected, subject
from bayes_ui.views.information_parts import (
    EXACT,
    IMAGINED,
    RUNG,
    SUPPOSED,
    crowding,
    followed,
    size_text,
    steady,
)

METHOD = Choice("method", "wald", "Method", {name.lower().replace("–", "-"): name for name in INTERVALS})

Source = str | bc.ScalarBelief  # the name of a classical interval, or a prior


def applies(model: bc.Model) -> bool:
    return model.columns[0].kind in ("binary", "category")


def _coin(scenario: Scenario) -> tuple[bc.Binomial, float]:
    """The data, and the true p. A category counts against all the rest."""
    index = component(scenario)
    coin = cast(bc.Binomial, scenario.data.reduced(index)[0])
    return coin, float(np.atleast_1d(SUPPOSED.theta(scenario))[index])


def _method(scenario: Scenario) -> str:
    return cast(dict[str, str], METHOD.choices)[METHOD.of(scenario)]


def _priors(scenario: Scenario) -> dict[int, bc.ScalarBelief]:
    """Whether an improper Dirichlet has a posterior depends on the other counts too, so it is left out."""
    return {
        i: marginal(prior.belief, component(scenario))
        for i in followed(scenario)
        if (prior := scenario.priors[i]).belief.is_proper or len(scenario.data.theta) < 3
    }


def _rule(source: Source) -> Rule:
    return INTERVALS[source] if isinstance(source, str) else credible(source)


@lru_cache(maxsize=512)
def _at(source: Source, n: int, mass: float, p: float) -> float:
    return Coverage(_rule(source), n, mass).at(p)


@lru_cache(maxsize=64)
def _curve(source: Source, n: int, mass: float, near: float) -> tuple[Array, Array]:
    return Coverage(_rule(source), n, mass).curve(near)


@lru_cache(maxsize=256)
def _ends(source: Source, coin: bc.Binomial, mass: float) -> list[str]:
    found = _rule(source)(coin, mass) if coin.n else None
    if source == "Wald" and found and coin.k in (0, coin.n):
        return ["collapses"] * 2
    return [number(end, found[1] - found[0]) for end in found] if found else [NONE, NONE]


def draw(scenario: Scenario) -> Frame:
    (coin, p), n, mass = _coin(scenario), int(IMAGINED.of(scenario)), MASS.of(scenario)
    priors, chosen, method = _priors(scenario), selected(scenario), _method(scenario)
    drawn: list[tuple[Source, str, str]] = [(method, f"{method} interval", EXACT)]
    said = _sentences(scenario) + crowding(scenario)
    if chosen not in priors:
        said.append("An improper Dirichlet prior has no coverage of its own for one category.")
    elif effort([priors[chosen]], coin) > 4 * NUMERICAL:
        said.append(f"{subject(scenario, chosen)} has too many truncated parts for a whole curve.")
    else:
        drawn.append((priors[chosen], f"Equal tails from {legend(scenario, chosen)}", COLOURS[chosen]))
    plots = _plots(scenario, drawn)
    sources: dict[str, Source] = {name: name for name in INTERVALS}
    sources |= {f"Prior {LETTERS[i]}": prior for i, prior in priors.items()}
    lows, highs = zip(*(_ends(source, coin, mass) for source in sources.values()), strict=True)
    covered = [_at(source, n, mass, p) for source in sources.values()]
    rows = [
        Row(["Coverage", *(probability(share, share in (0, 1)) for share in covered)]),
        Row(["Your data: from", *lows]),
        Row(["Your data: to", *highs]),
    ]
    table = Table("Coverage, and the intervals for your data", [percent(mass), *sources], rows)
    return Frame(plots, said, [table])


def _plots(scenario: Scenario, drawn: list[tuple[Source, str, str]]) -> list[Plot]:
    """A plot for each source, with its title and colour, all on the same axes."""
    p, n, mass = _coin(scenario)[1], int(IMAGINED.of(scenario)), MASS.of(scenario)
    curves = [_curve(source, n, mass, p if n > WHOLE else 0.5) for source, _, _ in drawn]
    marked = [_at(source, n, mass, p) for source, _, _ in drawn]
    low, high = _inside(max(float(x[0]) for x, _ in curves), min(float(x[-1]) for x, _ in curves), p)
    # The axis starts near the promise, for as long as that shows most of each curve and the marked points.
    lows = [np.sort(np.interp(np.linspace(low, high, 41), x, y))[5] for x, y in curves]
    floor = max([0, *(f for f in (0.5, 0.8, 0.9) if f < min(*lows, *marked, mass) - 0.015)])
    symbol = scenario.data.theta[component(scenario)].symbol
    axes = Axis(f"True {symbol}", low, high), Axis("coverage", floor, 1 + (1 - floor) / 8)
    plots = []
    for (_, title, colour), (x, y), here in zip(drawn, curves, marked, strict=True):
        alt = f"{title}: exact coverage against {symbol} at {size_text(scenario)}; {percent(here)} at {short(p)}."
        plots.append(plot := Plot(alt, *axes, title))
        plot.line([low, high], [mass, mass], GREY, f"the stated {percent(mass)}", "dash", 1.5)
        plot.line(x, y, colour, width=1.8)
        plot.rule(p, percent(here), height=1.02)
        plot.points([p], [here], INK, "true value", "circle-open")
    return plots


def _inside(low: float, high: float, p: float) -> tuple[float, float]:
    """Ends that hold still, round p and within the stretch that was computed."""
    rooms = [room for room, cut in ((p - low, low > 0), (high - p, high < 1)) if cut]
    if not rooms or min(rooms) <= 0:
        return low, high
    reach = float(steady(min(rooms))) / RUNG
    return max(p - reach, low), min(p + reach, high)


def _sentences(scenario: Scenario) -> list[str]:
    (coin, p), n, mass, method = (
        _coin(scenario),
        int(IMAGINED.of(scenario)),
        MASS.of(scenario),
        _method(scenario),
    )
    symbol = scenario.data.theta[component(scenario)].symbol
    said = [
        f"With {size_text(scenario)} and {symbol} = {short(p, 1 - p)}, the {percent(mass)} {method} interval holds "
        f"{symbol} in {percent(_at(method, n, mass, p))} of samples."
    ]
    if coin.n and coin.k in (0, coin.n):
        side = int(coin.k == 0)
        others = ", ".join(f"{name} {_ends(name, coin, mass)[side]}" for name in INTERVALS if name != "Wald")
        said.append(
            f"For your {coin.describe()} Wald's interval collapses to the point {1 - side}, which is no answer. "
            f"The other {'upper' if side else 'lower'} ends: {others}."
        )
    elif n > WHOLE:
        said.append(
            f"Past {WHOLE} trials the jumps are too many to draw, so the plots zoom in on that value."
        )
    else:
        said.append(
            "A proper prior's interval keeps its promise on average over that prior, not at each value."
        )
    return said


def sliders(scenario: Scenario) -> list[Control]:
    return [SUPPOSED.sliders(scenario)[component(scenario)], METHOD.control(scenario)]


def working(scenario: Scenario) -> Working:
    p, n, mass = _coin(scenario)[1], int(IMAGINED.of(scenario)), MASS.of(scenario)
    method = _method(scenario)
    total = [r"\sum_{k:\ p\,\in\,C(k)} \binom{n}{k}p^k(1-p)^{n-k}", tex.about(_at(method, n, mass, p))]
    return [
        (
            "Wald trusts the normal limit, with the MLE in its standard error",
            r"\hat p \pm z\sqrt{\hat p(1-\hat p)/n}",
        ),
        ("Wilson keeps every p within z of its own standard errors", r"|\hat p - p| \le z\sqrt{p(1-p)/n}"),
        (
            "Clopper–Pearson keeps every p under which neither exact tail is too small",
            tex.lines([r"P_p(K \le k) \ge \alpha/2"], [r"P_p(K \ge k) \ge \alpha/2"]),
        ),
        ("Jeffreys takes the equal tails of a posterior", r"\mathrm{Beta}(k+\tfrac12,\; n-k+\tfrac12)"),
        (
            f"The coverage of {method}'s interval C(k) at {size_text(scenario)} and the true p",
            tex.lines(total),
        ),
    ]


def script(scenario: Scenario) -> str:
    p, index = _coin(scenario)[1], component(scenario)
    about = "" if scenario.data.shape == "scalar" else f".marginal({index})"
    return f"""\
from bayes_core.coverage import INTERVALS, Coverage, credible

coin, mass = data.reduced({index})[0], {MASS.of(scenario)}
shown = [priors[i] for i in {[*_priors(scenario)]}]
rules = INTERVALS | {{name: credible(prior{about}) for name, prior in shown}}
for name, rule in rules.items():
    print(name)
    print("  coverage", Coverage(rule, {int(IMAGINED.of(scenario))}, mass).at({p!r}))
    print("  interval", rule(coin, mass) if coin.n else None)
"""

"""The beliefs themselves along a sequence: one update with its trail, and many of them stacked."""

import numpy as np

import bayes_core as bc
from bayes_core.model import counted
from bayes_core.params import Array
from bayes_ui import densities, shared
from bayes_ui.densities import Curve, Window
from bayes_ui.effort import afford
from bayes_ui.frame import Frame, Row, Table
from bayes_ui.numerals import NONE, number, short
from bayes_ui.plot import COLOURS, GREY, INK, Axis, Plot, joined
from bayes_ui.scenario import LETTERS, Scenario
from bayes_ui.shared import RANGE, beliefs, component, legend, selected
from bayes_ui.views.sequence_run import Run, kept, position, run_of
from bayes_ui.views.sequence_steps import is_secret, landmarks, previous
from bayes_ui.views.sequence_strip import caption, dots, words

TRAIL = (0.5, 0.36, 0.26, 0.18, 0.12)  # the opacity of each older posterior
RIDGES = 6
RISE = 0.9  # the height of a ridge, in rows
_EMPTY = np.empty(0)


def _stage(n: int, size: int) -> tuple[int, int]:
    """The stretch of the sequence over which the axes hold still: up to 100, then each power of ten."""
    end = max(100, 10 ** len(str(max(n - 1, 0))))
    return min(size, min(5, size // 4 + 1) if end == 100 else end // 10), min(size, end)


@kept(32)
def _window(run: Run, priors: tuple[bc.Belief, ...], index: int, at: tuple[int, ...]) -> Window:
    main = [belief for n in at for prior in priors if (belief := run.about(prior, n, index))]
    context = [shared.marginal(prior, index) for prior in priors]
    return densities.window(run.stream.end.marginal_params[index], main, context)


def _shown(scenario: Scenario, priors: tuple[bc.Belief, ...], at: tuple[int, ...]) -> Window:
    """The window for these positions, widened only if a present posterior would be lost from it."""
    run, n, index = run_of(scenario), position(scenario), component(scenario)
    low, high = _window(run, priors, index, at)
    now = [belief for prior in priors if (belief := run.proper(prior, n, index))]
    if all(belief.probability(low, high) > 0.9 for belief in now) or not n:
        return low, high
    return _window(run, priors, index, (*at, n))


def _trail(n: int, before: int, count: int) -> list[int]:
    """Earlier positions, far enough apart to differ."""
    gap = max(n - before, n // 12, 1)
    return list(range(before - gap, -1, -gap)[:count])


def _line(plot: Plot, each: Curve | None, colour: str, name: str, opacity: float) -> None:
    drawn = each is not None and each.belief.is_proper and each.peak > 0
    x, y = (each.x, each.y) if each and drawn else (_EMPTY, _EMPTY)
    plot.line(x, y, colour, name, width=1.3, opacity=opacity)


def _likelihood(scenario: Scenario, plot: Plot) -> None:
    """What the latest step alone says. Only its shape counts, so its height is arbitrary."""
    n, run = position(scenario), run_of(scenario)
    x = y = _EMPTY
    newest = run.stream.between(previous(scenario), n)
    if not newest.is_empty:
        scaled = shared.marginal(newest.likelihood(), 0)
        x = scaled.grid(plot.x.low, plot.x.high)
        logs = scaled.log_kernel(x)
        y = 0.3 * plot.y.high * np.exp(logs - logs.max())
    plot.band(x, 0, y, GREY, "newest likelihood", 0.18)


def _rules(scenario: Scenario, plot: Plot) -> None:
    width = plot.x.high - plot.x.low
    mle = run_of(scenario).mle(position(scenario), component(scenario))
    plot.rule(mle, "" if mle is None else f"MLE {short(mle, width)}", height=0.94)
    for value, name, dash in landmarks(scenario):  # named in the legend, as they may lie right by the MLE
        plot.line([value] * 2, [0, 0.9], INK, f"{name} {short(value, width)}", dash, 1.5, side=True)


def _update_plot(scenario: Scenario) -> Plot:
    run, priors, n, before = run_of(scenario), beliefs(scenario), position(scenario), previous(scenario)
    index, chosen = component(scenario), selected(scenario)
    first, last = _stage(n, run.size)
    ends = (min(first, n),) if is_secret(scenario) else (first, last)  # an axis could give the secret away
    shown, own, colour = _shown(scenario, priors, ends), priors[chosen], COLOURS[chosen]
    now = {i: each for i, prior in enumerate(priors) if (each := run.curve(prior, n, index, shown))}
    yesterday = run.curve(own, before, index, shown) if n else None
    coming = [each for prior in priors if (each := run.curve(prior, ends[-1], index, shown))]
    sizing = [*([now[chosen]] if chosen in now else []), *now.values(), *coming, *filter(None, [yesterday])]
    param = scenario.data.marginal_params[index]
    peaks = [f"{LETTERS[i]} near {short(c.peak_at, shown[1] - shown[0])}" for i, c in now.items() if c.peak]
    alt = (
        f"Beliefs about {param.symbol} after {run.totals(n).describe()}. Peaks: {', '.join(peaks) or 'none'}."
    )
    plot = densities.density_plot(alt, param, shown, sizing, caption(scenario))
    if scenario.data.shape == "scalar":  # a marginal is not prior × a marginal likelihood
        _likelihood(scenario, plot)
    older = [
        run.curve(own, at, index, shown) for at in _trail(n, before, afford(scenario, 500, len(TRAIL), 1))
    ]
    for age, opacity in enumerate(TRAIL):
        _line(plot, older[age] if age < len(older) else None, colour, "" if age else "earlier", opacity)
    if yesterday:
        densities.draw_belief(plot, yesterday, colour, f"{LETTERS[chosen]} before the newest", True, 2.2)
    else:
        plot.line([], [], colour, f"{LETTERS[chosen]} before the newest", "dash", 2.2, 0.85)
    for i, each in now.items():
        densities.draw_belief(plot, each, COLOURS[i], legend(scenario, i), width=3.5 if i == chosen else 1.6)
    dots(scenario, plot)
    _rules(scenario, plot)
    densities.mark_overflow(plot, [*now.values(), *filter(None, [yesterday])])
    densities.mark_letters(plot, {LETTERS[i]: each for i, each in now.items()}, run.mle(n, index))
    return plot


def name(belief: bc.ScalarBelief | None) -> str:
    return "none" if belief is None else shared.belief_name(belief) if belief.is_proper else "improper"


def summary(scenario: Scenario, prior: bc.Belief) -> list[str]:
    """The cells under `summary_titles`, for the present position."""
    belief = run_of(scenario).proper(prior, position(scenario), component(scenario))
    if belief is None:
        return [NONE] * len(summary_titles(scenario))
    region = shared.region(belief, scenario)
    cells = [number(shared.moment(belief.mean), region[-1][1] - region[0][0]), shared.region_text(region)]
    return cells + ([shared.chance(belief, *RANGE.of(scenario))] if RANGE.given(scenario) else [])


def summary_titles(scenario: Scenario) -> list[str]:
    return ["Mean", shared.region_title(scenario), *[shared.range_title(scenario)] * RANGE.given(scenario)]


def so_far(scenario: Scenario) -> str:
    return f"After {position(scenario):,} of {counted(run_of(scenario).size, 'observation')}"


def _story(scenario: Scenario) -> str:
    run, n, before, chosen = run_of(scenario), position(scenario), previous(scenario), selected(scenario)
    prior, index = beliefs(scenario)[chosen], component(scenario)
    who, called = shared.tag(scenario, chosen), shared.called(scenario, chosen)
    if not n:
        return "Nothing has been seen yet, so each belief is still its prior." + " Press +1 or ▶." * (
            run.size > 0
        )
    old, new = run.about(prior, before, index), run.about(prior, n, index)
    if run.data(n) is None:
        return "Events that take no time fit no rate, so there is no posterior yet."
    if new is None:
        return f"Under {called} these data cannot happen, so it has no posterior."
    if not new.is_proper:
        return f"{so_far(scenario)}, the posterior of {who} is still improper: it needs more data."
    text = f"For observation {n:,}" if n - before == 1 else f"For observations {before + 1:,} to {n:,}"
    text += f" of {run.size:,}, " + (
        f"the last posterior of {who} is the prior (dashed)" if before else f"{called} is dashed"
    )
    means = [shared.moment(each.mean) if each and each.is_proper else np.nan for each in (old, new)]
    if not np.isfinite(means).all():
        return text + "."
    start, end = (short(mean, 10 * abs(means[1] - means[0])) for mean in means)
    symbol = scenario.data.marginal_params[index].symbol
    return (
        text
        + f"; the mean of {symbol} "
        + (f"stays at {end}." if start == end else f"moves from {start} to {end}.")
    )


def update(scenario: Scenario) -> Frame:
    run, n, before, index = run_of(scenario), position(scenario), previous(scenario), component(scenario)
    rows = [
        Row(
            [
                prior.label,
                name(run.about(prior.belief, before, index)) if n else NONE,
                name(run.about(prior.belief, n, index)),
                *summary(scenario, prior.belief),
            ],
            i,
            i == selected(scenario),
        )
        for i, prior in enumerate(scenario.priors)
    ]
    columns = ["Prior", "Before the newest", "Posterior", *summary_titles(scenario)]
    return Frame([_update_plot(scenario)], [_story(scenario)], [Table(so_far(scenario), columns, rows)])


def _ridge(each: Curve | None, level: int, shown: Window) -> tuple[Array, Array, Array, Array]:
    """The outline of a density that stands on its level, and a stem for each point mass."""
    if each is None or not each.belief.is_proper:
        return _EMPTY, _EMPTY, _EMPTY, _EMPTY
    atoms = [atom for atom in each.belief.atoms() if shown[0] <= atom[0] <= shown[1]]
    stems = (
        joined([[value, value] for value, _ in atoms]),
        joined([[level, level + RISE * p] for _, p in atoms]),
    )
    if each.peak <= 0:
        return _EMPTY, _EMPTY, *stems
    heights = np.minimum(each.y, each.peak / RISE) / each.peak * RISE
    raised = np.flatnonzero(heights > 0.005)  # flat tails would pile up on the level
    part = slice(max(raised[0] - 1, 0), raised[-1] + 2)
    return np.pad(each.x[part], 1, "edge"), level + np.pad(heights[part], 1), *stems


def _levels(size: int, count: int) -> list[int]:
    """Every n of a short sequence; else steps that grow, as each observation matters less than the last."""
    if size < count:
        return list(range(size + 1))
    found = [0]
    for left in range(count - 1, 1, -1):
        ideal = (size + 1) ** (1 / left) * (found[-1] + 1) ** (1 - 1 / left) - 1
        found.append(min(max(found[-1] + 1, int(float(f"{ideal:.2g}"))), size - left + 1))
    return [*found, size]


def _stack_plot(scenario: Scenario) -> Plot:
    """The selected prior alone, with rows for only as much as has been seen."""
    run, n, index, chosen = run_of(scenario), position(scenario), component(scenario), selected(scenario)
    prior, param = beliefs(scenario)[chosen], scenario.data.marginal_params[index]
    levels = _levels(n, RIDGES)
    shown = _shown(scenario, (prior,), (min(levels[1:], default=0), n))
    ticks = {
        float(-row): f"n = {at:,}" if at < 1e5 else short(at, digits=13) for row, at in enumerate(levels)
    }
    alt = f"Belief about {param.symbol} after {', '.join(map(str, levels))} observations, top to bottom."
    plot = Plot(
        alt, Axis(param.title, *shown), Axis("", 0.85 - len(levels), 1, ticks=ticks), caption(scenario)
    )
    ridges = [_ridge(run.curve(prior, at, index, shown), -row, shown) for row, at in enumerate(levels)]
    x, y, stem_x, stem_y = (joined(part) for part in zip(*ridges, strict=True))
    plot.shape(x, y, COLOURS[chosen], opacity=0.25)
    plot.line(
        np.concatenate((x, stem_x)), np.concatenate((y, stem_y)), COLOURS[chosen], legend(scenario, chosen)
    )
    mles = [(mle, -row) for row, at in enumerate(levels) if (mle := run.mle(at, index)) is not None]
    plot.points([mle for mle, _ in mles], [row for _, row in mles], INK, "MLE", "diamond", 7)
    for value, text, dash in landmarks(scenario):
        plot.line([value] * 2, [plot.y.low, plot.y.high], INK, text, dash, 1.5)
    return plot


def _entry(scenario: Scenario, prior: bc.Belief, n: int) -> str:
    """A posterior's name where that shows the update, and else its mean."""
    belief = run_of(scenario).about(prior, n, component(scenario))
    if belief and belief.is_proper and not isinstance(prior, scenario.data.conjugate | bc.PointMass):
        return f"mean {number(shared.moment(belief.mean))}"
    return name(belief)


def stack(scenario: Scenario) -> Frame:
    run, priors = run_of(scenario), beliefs(scenario)
    steps = range(position(scenario) + 1)[-4:]
    texts = words(scenario.data, run.stream.rows(max(steps[0] - 1, 0), steps[-1]))
    texts = [NONE] * (len(steps) - len(texts)) + texts
    rows = [
        Row([f"{n:,}", text, *(_entry(scenario, prior, n) for prior in priors)], selected=n == steps[-1])
        for n, text in zip(steps, texts, strict=True)
    ]
    table = Table("The updating table", ["n", "Observation", *LETTERS[: len(priors)]], rows)
    said = "Each row's posterior is the prior for the next. The rows are drawn equally tall, so compare their widths."
    return Frame([_stack_plot(scenario)], [said], [table])

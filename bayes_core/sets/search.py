"""The least and greatest values of functions on a polygon: along its edges, and inside it."""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.special import softmax

from bayes_core.params import Array

Indices = NDArray[np.intp]
# Several functions at once. Given P edges, a share of the way along each, and the functions' numbers (a row
# for all points, or a column with one for each point), it returns P rows of values.
OnEdges = Callable[[Indices, Array, Indices], Array]

SIGNS = np.array([-1.0, 1.0])  # the lower bound of f is minus the upper bound of −f
NOISE = 1e-14  # a smaller relative gain is rounding, and does not take a bound away from a corner
_PROBE = 1e-6  # a sample this near to each end finds a turn that comes before the next sample


class Found(NamedTuple):
    """Each field has a row for the lower and one for the upper bounds, and a column for each function."""

    value: Array
    edge: Indices
    share: Array


def along(f: OnEdges, edges: int, functions: int, samples: int, enough: float = 0.0) -> Found:
    """Sample every edge, then close in on each turn until less than `enough`, or ten digits, is left to gain."""
    shares = np.concatenate(([0, _PROBE], np.arange(1, samples - 1) / (samples - 1), [1 - _PROBE, 1]))
    columns, count = np.arange(functions), len(shares)
    edge, share = np.repeat(np.arange(edges), count), np.tile(shares, edges)
    heights = SIGNS[:, None, None] * f(edge, share, columns[None])
    with np.errstate(invalid="ignore", over="ignore"):  # a function may be infinite
        favoured = heights + np.where(share % 1 == 0, NOISE, 0)[:, None] * np.minimum(abs(heights), 1e300)
        first = favoured.argmax(axis=1)
        best = Found(np.take_along_axis(heights, first[:, None], 1)[:, 0], edge[first], share[first])
        enough_for = np.maximum(enough, 1e-10 * np.minimum(abs(best.value), best.value.sum(axis=0)))
    rows = heights.reshape(2, edges, count, functions)
    left, middle, right = rows[:, :, :-2], rows[:, :, 1:-1], rows[:, :, 2:]
    side, on, step, which = np.nonzero(
        (middle >= np.maximum(left, right)) & (middle > np.minimum(left, right))
    )
    three = step[:, None] + np.arange(3)
    x, y = shares[three], rows[side[:, None], on[:, None], three, which[:, None]]

    def signed(turns: Indices, at: Array) -> Any:
        each = np.repeat(turns, at.shape[1])
        return SIGNS[side[turns], None] * f(on[each], at.ravel(), which[each, None]).reshape(at.shape)

    _close_in(signed, x, y, enough_for[side, which])
    with np.errstate(invalid="ignore"):
        gains = np.flatnonzero(y[:, 1] - best.value[side, which] > NOISE * np.minimum(abs(y[:, 1]), 1e300))
    for turn in gains[y[gains, 1].argsort()].tolist():
        at = side[turn], which[turn]
        best.value[at], best.edge[at], best.share[at] = y[turn, 1], on[turn], x[turn, 1]
    return best._replace(value=SIGNS[:, None] * best.value + 0.0)


def _close_in(f: Callable[[Indices, Array], Array], x: Array, y: Array, enough: Array) -> None:
    """Shrink brackets of three points, in place, round the peaks that they hold.

    Three new points surround the top of a parabola, and two more halve the bracket where that guess is poor.
    """
    turns = np.arange(len(x))
    for _ in range(50):
        with np.errstate(all="ignore"):
            (low, middle, high), heights = x[turns].T, y[turns].T
            drops = heights[1] - heights[::2]
            rise, fall, width = drops[0] / (middle - low), drops[1] / (high - middle), high - low
            top = (low + middle + width * rise / (rise + fall)) / 2
            going = ((rise + fall) * width > enough[turns]) & (drops.max(axis=0) > NOISE * abs(heights[1]))
        going &= width > 1e-13
        if not going.any():
            return
        near = np.where(np.isfinite(top), top, middle)[:, None] + width[:, None] * [-0.021, 0.001, 0.023]
        near = np.minimum(np.maximum(near, (low + width / 997)[:, None]), (high - width / 997)[:, None])
        new, turns = np.column_stack((near, (low + middle) / 2, (middle + high) / 2))[going], turns[going]
        xs, ys = np.hstack((x[turns], new)), np.hstack((y[turns], f(turns, new)))
        ys_inside, rows = np.where(np.arange(8) % 2 | (np.arange(8) > 2), ys, -np.inf), np.arange(len(xs))
        peak = ys_inside.argmax(axis=1)
        gaps = xs - xs[rows, peak][:, None]
        before, after = (
            np.where(gaps < 0, gaps, -2).argmax(axis=1),
            np.where(gaps > 0, gaps, 2).argmin(axis=1),
        )
        kept = rows[:, None], np.column_stack((before, peak, after))
        x[turns], y[turns] = xs[kept], ys[kept]


def inside(f: Callable[[Array], float], starts: Array) -> list[tuple[float, Array]]:
    """The least and the greatest value found, each with its weights on the corners.

    Nelder and Mead's method sets out from the best of some scattered points, and from beside each of
    `starts`. It works on log weights, so it cannot leave the polygon.
    """
    from scipy.optimize import minimize  # slow to load, and no page needs it

    corners = starts.shape[1]
    # The wider scatters reach the weak end of a set whose strengths differ by powers of ten.
    scatter = np.random.default_rng(0).standard_normal((240, corners)) * np.repeat([1, 2, 6], 80)[:, None]

    def weights(logs: Array) -> Any:
        return softmax(logs.clip(-25, 25))

    def cost(logs: Array, sign: float) -> float:
        return min(max(-sign * f(weights(logs)), -1e300), 1e300)

    values, found = np.array([cost(logs, -1) for logs in scatter]), []
    for sign, start in zip(SIGNS, starts, strict=True):
        runs = []
        for logs in (*scatter[np.argsort(-sign * values)[:2]], np.log(start + 0.02)):
            simplex = logs + np.vstack((np.zeros(corners), np.eye(corners)))
            spread = float(np.subtract(*np.percentile(values, [90, 10])))
            options: Any = {
                "initial_simplex": simplex,
                "xatol": np.inf,
                "fatol": 1e-12 * spread,
                "maxfev": 1500,
            }
            runs.append(minimize(cost, logs, (sign,), method="Nelder-Mead", options=options))
        best = weights(min(runs, key=lambda run: run.fun).x)
        found.append((f(best), best))
    return found

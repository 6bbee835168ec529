"""How far apart beliefs are: the total variation distance, the most that they differ on any probability."""

import math
from collections.abc import Sequence
from itertools import combinations, pairwise

import numpy as np

from bayes_core.belief import FAR, ScalarBelief
from bayes_core.params import Array
from bayes_core.roots import solve

_EDGES = {0.0: 1e-300, 1.0: math.nextafter(1, 0)}  # as near to each pole as a density can be asked for
_NOISE = 1e-10  # log densities that differ by less are equal
_FAINT = -60  # a log density that makes it worth asking whether there is any mass nearby


def total_variation(beliefs: Sequence[ScalarBelief]) -> Array:
    """The distance, from 0 to 1, between each two proper beliefs.

    Between two points where the densities cross one of them stays on top, so the CDFs at the crossings give
    the answer. A grid only has to find those points, and a small error in them has no first-order effect.
    """
    distances = np.zeros((len(beliefs), len(beliefs)))
    for belief in beliefs:
        belief._require_proper("distance from another belief")
    if len(beliefs) < 2:
        return distances
    x = _grid(beliefs)
    logs = np.array([belief.logpdf(x) for belief in beliefs]).clip(-1e300, 1e300)
    for i, j in combinations(range(len(beliefs)), 2):
        first, second = beliefs[i], beliefs[j]
        distance = _distance(first, second, _crossings(first, second, x, logs[i], logs[j]))
        distances[i, j] = distances[j, i] = min(distance, 1)
    return distances


def _grid(beliefs: Sequence[ScalarBelief]) -> Array:
    """Points that trace every density, with one just inside each end of a support."""
    supports = {belief.support for belief in beliefs}
    ends = [math.nextafter(a, b) for low, high in supports for a, b in ((low, high), (high, low))]
    low, high = min(low for low, _ in supports), max(high for _, high in supports)
    x = np.concatenate([ends, *(belief._knots() for belief in beliefs)])
    return np.unique(x.clip(_EDGES[0] if low == 0 else max(low, -FAR), _EDGES[1] if high == 1 else FAR))


def _crossings(first: ScalarBelief, second: ScalarBelief, x: Array, own: Array, other: Array) -> list[float]:
    gaps = own - other
    clear = np.flatnonzero(np.abs(gaps) > _NOISE)
    above = gaps[clear] > 0

    def gap(at: float) -> float:
        difference = float(first.log_kernel(at)) - float(second.log_kernel(at))
        return 0.0 if math.isnan(difference) else difference

    found = []
    for turn in np.flatnonzero(above[1:] != above[:-1]).tolist():
        under, over = (clear[turn + 1], clear[turn]) if above[turn] else (clear[turn], clear[turn + 1])
        low, high = float(gaps[under]), float(gaps[over])
        a, b = float(x[under]), float(x[over])
        if max(own[under], other[over]) < _FAINT and _is_bare(first, a, b) and _is_bare(second, a, b):
            found.append(a)  # far out in both tails, where a search would take longest and change nothing
        else:
            found.append(solve(gap, a, b, low, high, 1e-4 * min(high - low, 1)))
    return found


def _is_bare(belief: ScalarBelief, a: float, b: float) -> bool:
    return belief.probability(min(a, b), max(a, b)) < 1e-17


def _distance(first: ScalarBelief, second: ScalarBelief, cuts: list[float]) -> float:
    atoms = dict(first.atoms())
    for value, mass in second.atoms():
        atoms[value] = atoms.get(value, 0) - mass
    poles = [pole for pole in first.poles() if pole in second.poles()]
    cuts = sorted([*cuts, *(_EDGES[pole] for pole in poles)])
    # How much more of the first belief's continuous part lies below each cut.
    leads = [
        first.cdf(cut) - second.cdf(cut) - sum(mass for value, mass in atoms.items() if value <= cut)
        for cut in cuts
    ]
    swings = sum(abs(b - a) for a, b in pairwise([0, *leads, -sum(atoms.values())]))
    hidden = sum(_beside(pole, first, second) for pole in poles)
    return float(swings + sum(map(abs, atoms.values()))) / 2 + hidden


def _beside(pole: float, *beliefs: ScalarBelief) -> float:
    """What a crossing adds that lies too near a pole for any float. There both masses are powers of the gap."""
    edge = _EDGES[pole]
    m1, m2 = (
        (each.sf(edge) if pole else each.cdf(edge)) - dict(each.atoms()).get(pole, 0) for each in beliefs
    )
    if min(m1, m2) < 1e-9:
        return 0.0
    d1, d2 = (math.exp(each.logpdf(edge) + math.log(abs(pole - edge))) for each in beliefs)
    p1, p2 = d1 / m1, d2 / m2
    if not min(d1, d2) > 0 or p1 == p2 or (log_share := math.log(d2 / d1) / (p1 - p2)) >= 0:
        return 0.0
    inner = m1 * math.exp(p1 * log_share) - m2 * math.exp(p2 * log_share)
    return float(abs(inner) + abs(m1 - m2 - inner) - abs(m1 - m2)) / 2

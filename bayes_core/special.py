"""Log densities and tail areas that keep their digits when shapes and counts are huge.

The log densities follow Loader (2000): Stirling's formula is taken out by hand, so no large terms cancel.
"""

import math
from typing import Any

import numpy as np
from scipy import special as sp

LOG_2PI = math.log(2 * math.pi)
LARGE = 1e5  # past this shape scipy's incomplete beta is slow, and its incomplete gamma is wrong in the tails


def stirlerr(n: Any) -> Any:
    """ln n! − ln(√(2πn) (n/e)ⁿ), for n > 0. Takes numbers and arrays."""
    if isinstance(n, np.ndarray):
        small = np.minimum(n, 15.0)
        direct = sp.gammaln(small + 1) - (small + 0.5) * np.log(small) + small - LOG_2PI / 2
        return np.where(n < 15, direct, _stirling_series(np.maximum(n, 15.0)))
    return math.lgamma(n + 1) - (n + 0.5) * math.log(n) + n - LOG_2PI / 2 if n < 15 else _stirling_series(n)


def _stirling_series(n: Any) -> Any:
    r = (1 / n) ** 2
    return (1 / 12 - r * (1 / 360 - r * (1 / 1260 - r * (1 / 1680 - r / 1188)))) / n


def log1pmx(t: float) -> float:
    """ln(1 + t) − t, with full relative accuracy near 0."""
    if abs(t) > 0.1:
        return math.log1p(t) - t if t > -1 else -math.inf
    v = t / (2 + t)
    return float(2 * _atanh_excess(v) - v * t)


def _atanh_excess(v: Any) -> Any:
    """atanh(v) − v, for |v| < 0.06."""
    r = v * v
    return v * r * (1 / 3 + r * (1 / 5 + r * (1 / 7 + r * (1 / 9 + r * (1 / 11 + r / 13)))))


def xlog_ratio(c: Any, x: Any, m: Any, gap: Any) -> Any:
    """c·ln(x/m) for x ≥ 0 and m > 0, given gap = x − m. It is 0 where c is 0."""
    if isinstance(gap, np.ndarray):
        return np.where(gap > -0.5 * m, sp.xlog1py(c, gap / m), sp.xlogy(c, x) - c * np.log(m))
    if gap > -0.5 * m:
        return c * math.log1p(gap / m)
    return c * (math.log(x) - math.log(m)) if x > 0 else -c * math.inf if c else 0.0


def bd0(x: Any, m: Any, gap: Any = None) -> Any:
    """x·ln(x/m) + m − x, for numbers or arrays ≥ 0. Give gap = x − m if subtracting would lose it."""
    if isinstance(x, float | int) and isinstance(m, float | int) and x > 0 and 0 < m < math.inf:
        gap = x - m if gap is None else gap
        return -x * log1pmx(-gap / x) if abs(gap) < x / 2 else x * (math.log(x) - math.log(m)) - gap
    with np.errstate(all="ignore"):
        gap = np.subtract(x, m) if gap is None else gap
        v = gap / np.add(x, m)
        direct = np.fmin(sp.xlogy(x, x) - sp.xlogy(x, m) - gap, np.inf)  # fmin turns ∞ − ∞ into ∞
        return np.where(np.abs(v) < 0.06, v * gap + 2 * _atanh_excess(v) * x, direct)[()]


def saddlepoint_tails(drop: float, z: float, skew: float) -> tuple[float, float]:
    """Both tail areas by Lugannani and Rice's formula, from a z-score and the log kernel's drop there.

    For a beta or gamma with shapes over LARGE the relative error is below 1e-7, however far out z lies.
    """
    w = math.copysign(math.sqrt(2 * drop), z)
    shift = math.exp(-drop - LOG_2PI / 2) * (1 / w - 1 / z if abs(z) > 1e-4 else skew / 6)
    lower, upper = normal_tails(w)
    return max(lower + shift, 0.0), max(upper - shift, 0.0)


def normal_tails(z: float) -> tuple[float, float]:
    return math.erfc(-z / math.sqrt(2)) / 2, math.erfc(z / math.sqrt(2)) / 2

"""One scalar root finder. Unlike scipy's it takes infinite values and brackets that span every magnitude."""

import math
from collections.abc import Callable


def solve(
    f: Callable[[float], float], a: float, b: float, fa: float, fb: float, tolerance: float = 1e-12
) -> float:
    """An x between a and b with |f(x)| ≤ tolerance, given f(a) < 0 ≤ f(b), by Chandrupatla's method.

    Where f jumps over zero, the answer is the float on b's side of the jump.
    """
    if fb <= tolerance:
        return b
    if fa >= -tolerance:
        return a
    share = fa / (fa - fb)
    while True:
        x = a + share * (b - a) if 0 < share < 1 and math.isfinite(b - a) else _middle(a, b)
        if x in (a, b):
            x = math.nextafter(a, b) if x == a else math.nextafter(b, a)
        if not (a < x < b or b < x < a):
            return a if fa >= 0 else b
        fx = f(x)
        if abs(fx) <= tolerance:
            return x
        if (fx < 0) == (fa < 0):
            c, fc = a, fa
        else:
            c, fc, b, fb = b, fb, a, fa
        a, fa = x, fx
        xi, phi = (a - b) / (c - b), (fa - fb) / (fc - fb)
        share = 0
        if phi * phi < xi and (1 - phi) * (1 - phi) < 1 - xi:  # inverse quadratic interpolation is safe
            share = fa / (fb - fa) * fc / (fb - fc) + (c - a) / (b - a) * fa / (fc - fa) * fb / (fc - fb)


def _middle(a: float, b: float) -> float:
    """Halfway in magnitude where the ends differ a thousandfold, so that bisection ends within 80 steps."""
    if a < 0 < b or b < 0 < a:
        return 0.0
    small, large = sorted((abs(a), abs(b)))
    if large < 1e3 * small:
        return a + (b - a) / 2
    return math.copysign(math.sqrt(max(small, 5e-324)) * math.sqrt(large), a + b)


def solve_near(f: Callable[[float], float], start: float, step: float, tolerance: float = 1e-12) -> float:
    """The root of an increasing f, bracketed by doubling steps from `start`; nan if none is found."""
    a, fa = start, f(start)
    if abs(fa) <= tolerance:
        return a
    step = -step if fa > 0 else step
    for _ in range(12):
        b, fb = a + step, f(a + step)
        if (fa < 0) != (fb < 0):
            return solve(f, a, b, fa, fb, tolerance) if fa < 0 else solve(f, b, a, fb, fa, tolerance)
        a, fa, step = b, fb, 2 * step
    return math.nan

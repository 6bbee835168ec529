"""Pieces of likelihoods and evidences that several models share.

Evidence = likelihood × prior / posterior at any θ. At the posterior mean each factor is a product of Poisson
probabilities, which keep their digits where differences of log-gamma functions cancel.
"""

from collections.abc import Iterable, Sequence
from math import log
from typing import Any

import numpy as np

from bayes_core.special import LOG_2PI, bd0, stirlerr


def _log_peak(count: Any) -> Any:
    """The log Poisson probability of a count at its own mean."""
    if isinstance(count, np.ndarray):
        positive = np.where(count > 0, count, 1.0)
        return np.where(count > 0, -stirlerr(positive) - (LOG_2PI + np.log(positive)) / 2, 0.0)
    return -stirlerr(count) - (LOG_2PI + log(count)) / 2 if count else 0.0


def log_poisson(count: Any, mean: Any) -> Any:
    """The count need not be whole."""
    least = min if isinstance(mean, float) else np.minimum
    return _log_peak(count) - bd0(count, least(mean, 1e300))  # a mean may have overflowed


def log_gamma_ratio(shape: float, added: Any, scaled: Any) -> Any:
    """log(prior / posterior) for Gamma densities at the posterior mean, where the data raise the shape.

    `scaled` is that mean times the prior's rate.
    """
    return log_poisson(shape, scaled) - _log_peak(shape + added) + np.log(shape / (shape + added))


def log_binomial(k: Any, n: float, p: Any, rest: Any) -> Any:
    """`log_multinomial` for two categories and an array of counts. `rest` is 1 − p."""
    return log_poisson(k, n * p) + log_poisson(n - k, n * rest) - _log_peak(n)


def log_multinomial(counts: Sequence[float], p: Iterable[Any]) -> Any:
    """Independent Poisson counts, given their total, are multinomial. `p` has an entry for each category."""
    n = sum(counts)
    return sum(log_poisson(count, n * share) for count, share in zip(counts, p, strict=True)) - _log_peak(n)


def log_dirichlet_multinomial(counts: Sequence[float], alpha: Sequence[float]) -> Any:
    n, strength = sum(counts), sum(alpha)
    mean = [(shape + count) / (strength + n) for shape, count in zip(alpha, counts, strict=True)]
    ratios = sum(map(log_gamma_ratio, alpha, counts, [strength * share for share in mean]))
    return log_multinomial(counts, mean) + ratios - log_gamma_ratio(strength, n, strength)


def log_normal(gap: Any, sd: Any) -> Any:
    return -0.5 * (gap / sd) ** 2 - np.log(sd) - LOG_2PI / 2

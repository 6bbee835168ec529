"""The parabola at the bottom of the divergence, and the normal curve that it puts round the MLE."""

import math
from typing import Any

import numpy as np

from bayes_core.belief import ScalarBelief
from bayes_core.beliefs.normal import Normal
from bayes_core.estimator import RESOLUTION
from bayes_core.model import Model
from bayes_core.models.evidence import log_poisson
from bayes_core.params import Array

_TURN = np.linspace(0, 2 * math.pi, 73)


def is_regular(model: Model, theta: Any) -> bool:
    """Whether θ exists and has finite information. On the edge of the domain it does not."""
    return theta is not None and bool(np.isfinite(model.fisher(theta)).all())


def parabola(model: Model, centre: Any, theta: Any) -> Any:
    """½ (θ − centre)ᵀ I (θ − centre): the second-order approximation of KL(centre ‖ θ)."""
    if not is_regular(model, centre):
        raise ValueError("On the edge of the domain the information is infinite, so there is no parabola.")
    information, gap = model.fisher(centre), np.subtract(theta, centre)
    if model.shape == "scalar":
        return information * gap * gap / 2
    if model.shape == "simplex":  # the same sum, without the matrix's terms that cancel
        return (gap * gap / centre).sum(axis=-1) / 2
    return ((gap @ information) * gap).sum(axis=-1) / 2


def ellipse(model: Model, centre: Any, level: float) -> Array:
    """Rows of θ at which the parabola has this height, for a pair or three categories. It may leave the domain."""
    centre = model.inside(centre)
    if model.shape == "pair":
        axes = np.diag(np.diag(model.fisher(centre)) ** -0.5)
    else:  # in √p the ellipse is a circle at right angles to the centre
        root = np.sqrt(centre)
        axes = np.linalg.svd(root[None])[2][1:] * root
    return np.asarray(centre + math.sqrt(2 * level) * np.column_stack((np.cos(_TURN), np.sin(_TURN))) @ axes)


def normal_limit(data: Model, index: int = 0) -> Normal | None:
    """N(MLE, I⁻¹/n) for one of `marginal_params`. None where it has no MLE, or that is on the edge."""
    if (mle := data.mle()) is None:
        return None
    if not data.marginal_params[index].low < data.marginal_mles()[index] < data.marginal_params[index].high:  # type: ignore[operator]
        return None
    return data.estimator(mle, index).limit()


def matched_normal(belief: ScalarBelief) -> Normal | None:
    """The normal with this belief's own mean and sd, if it has both and floats can resolve them."""
    mean, var = belief._moments()
    sd = math.sqrt(var)
    return Normal.derived(mu=mean, sigma=sd) if max(RESOLUTION * abs(mean), 1e-50) < sd < math.inf else None


def joint_law(future: Model, theta: Any, estimates: Array) -> Any:
    """The exact density of (μ̂, σ̂) at each estimate; for categories, the probability of each vector of shares."""
    if future.shape == "simplex":  # independent Poisson counts, given their total
        n = float(future.size)
        logs = log_poisson(np.round(n * estimates), n * future.inside(theta)).sum(axis=-1)
        return np.exp(logs - log_poisson(n, n))
    mean, variance = future.estimator(theta, 0), future.estimator(theta, 1)  # which are independent
    sigma = estimates[..., 1]
    return mean.density(estimates[..., 0]) * variance.density(variance.per * sigma**2) * 2 * sigma

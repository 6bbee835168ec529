"""The families of beliefs about one number, with their formulas on arrays of natural coordinates."""

import math
from typing import Any

import numpy as np
from scipy import special as sp

from bayes_core.belief import ScalarBelief
from bayes_core.beliefs.beta import Beta
from bayes_core.beliefs.gamma import Gamma
from bayes_core.beliefs.logit_normal import LogitNormal
from bayes_core.beliefs.normal import Normal
from bayes_core.beliefs.numerical import Numerical
from bayes_core.model import Model
from bayes_core.models.evidence import log_normal, log_poisson
from bayes_core.params import Array
from bayes_core.sets.families import Plane
from bayes_core.sets.logit import LogitPosteriors
from bayes_core.special import LARGE, LOG_2PI


def _nearly_normal(z: Array, skew: Array) -> Any:
    """The CDF to within 1e-5 for shapes above LARGE, where scipy is slow or wrong (Edgeworth's series)."""
    z = z.clip(-9, 9)
    return sp.ndtr(z) - np.exp(-(z * z + LOG_2PI) / 2) * skew * (z * z - 1) / 6


class Betas(Plane):
    axes, symbols = ("Strength α + β", "Successes α"), (r"\alpha+\beta", r"\alpha")
    statistics = r"\ln(1-#)", r"\ln\frac{#}{1-#}"
    kernel = r"(\alpha+\beta)\ln(1-#)", r"+ \alpha\ln\frac{#}{1-#}", r"+ \ln\frac{1}{#(1-#)}"
    valid = "α must lie between 0 and α + β"
    to_axes = np.array([[1.0, 1.0], [1.0, 0.0]])

    def point(self, belief: Beta) -> tuple[float, ...]:
        return belief.a, belief.b

    def belief(self, *point: float) -> Beta:
        return Beta.derived(a=point[0], b=point[1])

    def nearest(self, x: float, y: float) -> tuple[float, float]:
        return max(x, 0), min(max(y, 0), max(x, 0))

    def _at(self, x: float, y: float) -> Beta:
        return Beta(y, float(f"{x - y:.13g}"))

    def ray(self, mean: float) -> Array:
        return np.array([mean, 1 - mean])

    def strength(self, points: Array) -> Any:
        return points[..., 0] + points[..., 1]

    def mean(self, points: Array) -> Any:
        return points[..., 0] / self.strength(points)

    def logpdf(self, points: Array, x: Array) -> Any:
        a, b = points.T[:, :, None]
        n, rest = a + b, 1 - x
        counts = log_poisson(a, n * x) + log_poisson(b, n * rest) - log_poisson(n, n)
        return counts + np.log(a * b / n) - np.log(x * rest)

    def cdf(self, points: Array, x: Array) -> Any:
        a, b = points.T[:, :, None]
        large = np.minimum(a, b) > LARGE
        exact = sp.betainc(np.where(large, 1, a), np.where(large, 1, b), x)
        if not large.any():
            return exact
        n, root = a + b, np.sqrt(a * b / (a + b))
        return np.where(large, _nearly_normal((x * n - a) / root, 2 * (b - a) / (n * root)), exact)


class Gammas(Plane):
    axes, symbols = ("Shape α", "Rate β"), (r"\alpha", r"\beta")
    statistics = r"\ln #", "(-#)"
    kernel = r"\alpha\ln #", r"+ \beta\,(-#)", r"+ \ln\frac{1}{#}"
    valid = "neither the shape nor the rate can be negative"

    def point(self, belief: Gamma) -> tuple[float, ...]:
        return belief.shape, belief.rate

    def belief(self, *point: float) -> Gamma:
        return Gamma.derived(shape=point[0], rate=point[1])

    def nearest(self, x: float, y: float) -> tuple[float, float]:
        return max(x, 0), max(y, 0)

    def _at(self, x: float, y: float) -> Gamma:
        return Gamma(x, y)

    def ray(self, mean: float) -> Array:
        return np.array([mean, 1.0])

    def strength(self, points: Array) -> Any:
        return points[..., 1]

    def mean(self, points: Array) -> Any:
        return points[..., 0] / points[..., 1]

    def logpdf(self, points: Array, x: Array) -> Any:
        shape, rate = points.T[:, :, None]
        return log_poisson(shape, rate * x) + np.log(shape) - np.log(x)

    def cdf(self, points: Array, x: Array) -> Any:
        shape, rate = points.T[:, :, None]
        large, root = shape > LARGE, np.sqrt(shape)
        exact = sp.gammainc(np.where(large, 1, shape), rate * x)
        return np.where(large, _nearly_normal((rate * x - shape) / root, 2 / root), exact)


class Normals(Plane):
    axes, symbols = ("Precision 1/τ²", "Precision × mean m/τ²"), (r"1/\tau^2", r"m/\tau^2")
    statistics = "(-#^2/2)", "#"
    kernel = r"\frac{1}{\tau^2}(-#^2/2)", r"+ \frac{m}{\tau^2}\,#"
    valid = "the precision must be above 0, except for the flat prior at (0, 0)"
    positive = (0,)

    def point(self, belief: Normal) -> tuple[float, ...]:
        return belief.sigma**-2, belief.mu * belief.sigma**-2

    def belief(self, *point: float) -> Normal:
        precision, total = point
        return (
            Normal.derived(mu=total / precision, sigma=precision**-0.5) if precision else Normal(0, math.inf)
        )

    def nearest(self, x: float, y: float) -> tuple[float, float]:
        return (x, y) if x > 0 else (0, 0)

    def _at(self, x: float, y: float) -> Normal:
        return Normal(y / x, x**-0.5) if x else Normal(0, math.inf)

    def ray(self, mean: float) -> Array:
        return np.array([1.0, mean])

    def strength(self, points: Array) -> Any:
        return points[..., 0]

    def mean(self, points: Array) -> Any:
        return points[..., 1] / points[..., 0]

    def logpdf(self, points: Array, x: Array) -> Any:
        return log_normal(x - self.mean(points)[:, None], points[:, :1] ** -0.5)

    def cdf(self, points: Array, x: Array) -> Any:
        return sp.ndtr((x - self.mean(points)[:, None]) * np.sqrt(points[:, :1]))


class LogitNormals(Plane):
    """A point is (1/σ², μ/σ², successes, failures): the counts stay apart, to keep the prior's digits."""

    axes, symbols = ("η₂ = 1/2σ²", "η₁ = μ/σ² + successes"), (r"\eta_2", r"\eta_1", r"\eta_0")
    statistics = r"(-\theta^2)", r"\theta", r"(-\ln(1+e^\theta))"
    kernel = (
        r"\eta_2(-\theta^2)",
        r"+ \eta_1\theta",
        r"+ \eta_0(-\ln(1+e^\theta))",
        r"+ \ln\frac{1}{#(1-#)},",
        r"\quad \theta=\ln\frac{#}{1-#}",
    )
    valid = "η₂ must be at least 0.0001, and the mean log odds η₁/2η₂ between −30 and 30"
    to_axes = np.array([[0.5, 0], [0, 1], [0, 1], [0, 0]])
    positive, conjugate = (0,), False

    def point(self, belief: LogitNormal) -> tuple[float, ...]:
        return belief.sigma**-2, belief.mu * belief.sigma**-2, 0.0, 0.0

    def belief(self, *point: float) -> ScalarBelief:
        precision, location, k, f = point
        prior = LogitNormal.derived(mu=location / precision, sigma=precision**-0.5)
        return Numerical.derived(prior=prior, likelihood=Beta.derived(a=k + 1, b=f + 1)) if k + f else prior

    def shift(self, data: Model) -> Array:
        if data.conjugate is not Beta:
            raise ValueError("A set of LogitNormal priors can be updated only with Binomial data.")
        return np.concatenate(([0, 0], Betas(Beta(0, 0)).shift(data)))

    def steps(self, shift: Array) -> Array:
        return np.append(self.place(shift), shift[2:].sum())

    def nearest(self, x: float, y: float) -> tuple[float, float]:
        x = max(x, 1e-4)
        return x, min(max(y, -60 * x), 60 * x)

    def _at(self, x: float, y: float) -> LogitNormal:
        return LogitNormal(min(max(y / (2 * x), -30), 30), (2 * x) ** -0.5)

    def ray(self, mean: float) -> Array:
        return np.array([0, 0, mean, 1 - mean])

    def strength(self, points: Array) -> Any:
        """That of the Beta with the same mean and variance."""
        members = self.members(points)
        return members.mean() * (1 - members.mean()) / members.var() - 1

    def mean(self, points: Array) -> Any:
        return self.members(points).mean()

    def logpdf(self, points: Array, x: Array) -> Any:
        return self.members(points).logpdf(x)

    def cdf(self, points: Array, x: Array) -> Any:
        return self.members(points).cdf(x)

    def contour(self, mean: float, trials: float, right: float) -> Array:
        """These bend, and depend on the third coordinate. Newton's method, from the probit rule."""
        precision = 2 * right * np.linspace(0.02, 1, 10) ** 2
        points = np.tile(trials * self.ray(mean), (len(precision), 1))
        widening = np.sqrt(1 + np.pi / 8 / (precision + trials * mean * (1 - mean)))
        points[:, 0], points[:, 1] = precision, precision * sp.logit(mean) * widening
        for _ in range(2):
            members = self.members(points)
            points = points + np.outer((mean - members.mean()) / members.response(), [0, 1, 0, 0])
        return self.place(points)

    def members(self, points: Array) -> LogitPosteriors:
        return LogitPosteriors(points)

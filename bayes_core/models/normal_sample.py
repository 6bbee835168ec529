"""Normal measurements with both the mean μ and the standard deviation σ unknown."""

from dataclasses import dataclass, replace
from math import inf, log, pi, sqrt
from typing import Any, Self

import numpy as np

from bayes_core import tex
from bayes_core.belief import Belief
from bayes_core.beliefs.gamma import Gamma
from bayes_core.beliefs.normal import Normal
from bayes_core.beliefs.normal_inverse_gamma import NormalInverseGamma
from bayes_core.beliefs.student import StudentT
from bayes_core.estimator import Estimator
from bayes_core.model import Example, Model, Outcome, Positions, counted, stated
from bayes_core.models.evidence import log_gamma_ratio, log_normal, log_poisson
from bayes_core.models.exponential import Exponential, Waiting
from bayes_core.models.normal_mean import (
    MEAN,
    MU,
    SIZE,
    VALUE,
    Average,
    NormalMean,
    blend,
    blend_notation,
    parted,
)
from bayes_core.observations import moments
from bayes_core.params import Array, Param
from bayes_core.prediction.base import Known, Predictive
from bayes_core.special import bd0


@dataclass(frozen=True)
class NormalSample(Model):
    """θ is (μ, σ). `sd` divides by n − 1, and is ignored for fewer than two observations."""

    n: int = 0
    mean: float = 0.0
    sd: float = 0.0

    title = "Normal, μ and σ unknown"
    shape = "pair"
    conjugate = NormalInverseGamma
    params = (SIZE, MEAN, Param("sd", "Sample standard deviation", "s", 1e-12, 2e12, (0, 10), zero=True))
    columns = (VALUE,)
    unit = horizon = SIZE

    @classmethod
    def example(cls) -> Example:
        story = "A new scale weighs a standard mass, to learn both its bias and its scatter in grams."
        priors = ((0, 1, 3, 8), (0, 10, 8, 8), (5, 4, 6, 45))
        return Example(story, cls(10, 2.5, 2), tuple(NormalInverseGamma(*prior) for prior in priors))

    @property
    def theta(self) -> tuple[Param, ...]:
        return MU, Param("sigma", "Standard deviation", "σ", 0, inf, (0.1, 6))

    @property
    def marginal_params(self) -> tuple[Param, ...]:
        return MU, Param("variance", "Variance", "σ²", 0, inf, (0, 25))

    @property
    def amount(self) -> float:
        return self.n

    @property
    def squares(self) -> float:
        """Σ(x − mean)²."""
        return max(self.n - 1, 0) * self.sd**2

    def _resized(self, size: float) -> Self:
        return self.derived(n=size, mean=self.mean, sd=sqrt(self.squares / self.n * size / (size - 1)))

    def describe(self) -> str:
        mean = f" with mean {self.mean:.12g}" if self.n else ""
        return counted(self.n, "observation") + mean + (f" and sd {self.sd:.6g}" if self.n > 1 else "")

    def empty(self) -> Self:
        return type(self)()

    def _statistics(self, rows: Array, at: Positions) -> dict[str, Array]:
        means, added = moments(rows[:, 0], self.n, self.mean)
        n = self.n + at.astype(float)
        return {"n": n, "mean": means[at], "sd": np.sqrt((self.squares + added[at]) / np.maximum(n - 1, 1))}

    def simulate(self, theta: Any, size: int, rng: np.random.Generator) -> Array:
        mu, sigma = self._split(theta)
        return mu + sigma * rng.standard_normal(size)

    def pooled(self, other: Self) -> Self:
        if not other.n:
            return self
        n = self.n + other.n
        squares = self.squares + other.squares + self.n * other.n / n * (self.mean - other.mean) ** 2
        mean = blend(self.mean, self.n, other.mean, other.n)
        return self.amended(n=n, mean=mean, sd=sqrt(squares / max(n - 1, 1)))

    def scatter(self, rng: np.random.Generator) -> Array:
        noise = rng.standard_normal(self.n)
        noise -= noise.mean()
        return self.mean + noise * (sqrt(self.squares / (noise @ noise)) if self.squares else 0.0)

    def halves(self, rng: np.random.Generator) -> tuple[Self, Self]:
        freedom = np.array([self.n // 2 - 1, self.n - self.n // 2 - 1, 1])  # within each half, and between
        sds = np.sqrt(self.squares * rng.dirichlet(freedom / 2) / freedom)
        first, rest = parted(self.n, self.mean, sds[2] if rng.random() < 0.5 else -sds[2])
        return self.amended(**first, sd=sds[0]), self.amended(**rest, sd=sds[1])

    def mle(self) -> tuple[float, float] | None:
        """Without any spread the likelihood grows without bound as σ shrinks."""
        return (self.mean, sqrt(self.squares / self.n)) if self.squares else None

    def marginal_mles(self) -> tuple[float | None, ...]:
        return self.mean if self.n else None, self.squares / self.n if self.squares else None

    def contains(self, theta: Array) -> Any:
        return np.isfinite(theta).all(axis=-1) & (theta[..., 1] > 0)

    def _domain(self) -> str:
        return "a finite μ and a finite σ above 0"

    def _split(self, theta: Any) -> tuple[Array, Array]:
        points = self.inside(theta)
        return points[..., 0], points[..., 1]

    def _log_likelihood(self, theta: Array) -> Any:
        mu, sigma = theta[..., 0], theta[..., 1]
        return log_normal(self.mean - mu, sigma / sqrt(self.n)) + self._log_spread(sigma)

    def _log_spread(self, sigma: Any) -> Any:
        """The log density of `sd`. With no spread there is none: that of the residuals stands in."""
        half = (self.n - 1) / 2
        if not self.squares:
            return -half * (log(2 * pi) + 2 * np.log(sigma))
        return log_poisson(half, half * (self.sd / sigma) ** 2) + log(2 * half / self.sd)

    def _posterior(self, prior: NormalInverseGamma) -> NormalInverseGamma:
        strength = prior.strength + self.n
        clash = prior.strength * self.n / strength * (self.mean - prior.mu) ** 2
        return NormalInverseGamma.derived(
            mu=blend(prior.mu, prior.strength, self.mean, self.n),
            strength=strength,
            shape=prior.shape + self.n / 2,
            scale=prior.scale + (self.squares + clash) / 2,
        )

    def _log_marginal(self, prior: NormalInverseGamma) -> Any:
        # With μ integrated out, 1/σ² has a Gamma prior and a Gamma posterior.
        after = self._posterior(prior)
        sigma = sqrt(after.scale / after.shape)
        return (
            log_normal(self.mean - prior.mu, sigma * sqrt(1 / self.n + 1 / prior.strength))
            + self._log_spread(sigma)
            + log_gamma_ratio(prior.shape, self.n / 2, prior.scale / sigma**2)
        )

    def presets(self) -> dict[str, Belief]:
        return {"uniform": NormalInverseGamma(0, 0, -1, 0), "jeffreys": NormalInverseGamma(0, 0, 0, 0)}

    def strength(self, prior: NormalInverseGamma) -> float:
        return prior.strength

    def with_strength(self, prior: NormalInverseGamma, strength: float) -> Belief:
        """Only the belief about μ changes."""
        self.require_conjugate(prior)
        with stated(f"mean {prior.mu:g}", strength):
            return replace(prior, strength=strength)

    def reduced(self, index: int) -> tuple[NormalMean, str]:
        """Always about μ."""
        sigma = min(self.sd, NormalMean.params[2].high) if self.squares else 1.0
        known = NormalMean.derived(n=self.n, mean=self.mean, sigma=sigma)
        return known, f"This page needs one parameter, so it takes σ = {sigma:.4g} as known."

    def reduced_prior(self, prior: NormalInverseGamma, index: int) -> Normal:
        """The belief about μ, given that σ."""
        sigma = self.reduced(index)[0].sigma
        return Normal.derived(mu=prior.mu, sigma=sigma / sqrt(prior.strength) if prior.strength else inf)

    def fisher(self, theta: Any) -> Any:
        return np.diag([1.0, 2.0]) / self._split(theta)[1][..., None, None] ** 2

    def kl(self, theta0: Any, theta1: Any) -> Any:
        (mu0, sigma0), (mu1, sigma1) = self._split(theta0), self._split(theta1)
        # r²/2 − ln r − ½ for r = σ0/σ1, in two terms that do not cancel near r = 1.
        spread = bd0(sigma1, sigma0) / sigma1 + ((sigma0 - sigma1) / sigma1) ** 2 / 2
        return spread + ((mu1 - mu0) / sigma1) ** 2 / 2

    def distance(self, theta0: Any, theta1: Any) -> Any:
        (mu0, sigma0), (mu1, sigma1) = self._split(theta0), self._split(theta1)
        chord = np.hypot((mu1 - mu0) / sqrt(2), sigma1 - sigma0)
        return 2 * sqrt(2) * np.arcsinh(chord / (2 * np.sqrt(sigma0) * np.sqrt(sigma1)))

    def notation(self) -> tex.Notation:
        n = max(self.n, 1)
        centre = tex.decay(n / 2, tex.squared_gap(r"\mu", self.mean) + r"/\sigma^2")
        factors = tex.power(r"\sigma", -n), tex.decay(self.squares / 2, r"/\sigma^2"), centre
        return tex.Notation(
            argument=r"\mu,\sigma",
            meaning="the density of this sample mean and sd, where c holds neither μ nor σ",
            likelihood=tex.Term(factors, top="c"),
            merges=False,
            statistic=(f"the mean of {counted(n, 'observation')}", r"\bar X"),
            moments=((r"\mu",), (r"\sigma^2/n", rf"\sigma^2/{n}")),
            at_mle=(self.mean, self.squares / n**2) if self.squares else None,
        )

    def update_notation(self, prior: NormalInverseGamma) -> list[list[str]]:
        posterior = self._posterior(prior)
        spread, clash = r"+ \frac{(n-1)s^2}{2}", r"+ \frac{\kappa n(\bar x - \mu_0)^2}{2\kappa'}"
        return [
            tex.added(r"\kappa", prior.strength, self.n),
            blend_notation(prior.mu, prior.strength, self.mean, self.n),
            tex.added(r"\alpha", prior.shape, self.n / 2),
            [r"\beta'", r"= \beta", spread, clash, tex.about(posterior.scale)],
        ]

    def outcomes(self) -> tuple[Outcome, ...]:
        variance = Outcome(f"Sample variance of {counted(self.n, 'observation')}", self.sd**2)
        return *NormalMean.derived(n=self.n, mean=self.mean).outcomes(), *([variance] if self.n > 1 else [])

    def predict(self, belief: NormalInverseGamma, index: int) -> Predictive:
        if index == 0:
            width = sqrt(belief.scale / belief.shape * (1 / belief.strength + 1 / max(self.n, 1)))
            return Known(StudentT.derived(df=2 * belief.shape, mu=belief.mu, scale=width))
        half = (self.n - 1) / 2  # s² is distributed like the time that this many events take at rate half/σ²
        return Waiting(half).over(Gamma.derived(shape=belief.shape, rate=belief.scale / half))

    def estimator(self, theta: Any, index: int = 0) -> Estimator:
        """One observation says half as much about σ² as one lifetime says about its rate."""
        if self.n <= index:
            raise ValueError("This sample is too small to have that MLE.")
        mu, sigma = (point := self.inside(theta)).tolist()
        law = self.predict_at(point, index)
        if index == 0:
            return Estimator(law, 1, mu, NormalMean.derived(n=0, mean=0.0, sigma=sigma), self.n)
        return Estimator(law, self.n / (self.n - 1), sigma**2, Exponential(), self.n / 2)

    def predict_at(self, theta: Array, index: int) -> Predictive:
        (mu, sigma), half = theta.tolist(), (self.n - 1) / 2
        return Waiting(half).at(half / sigma**2) if index else Average(sigma / sqrt(max(self.n, 1))).at(mu)

"""Counts of outcomes that each fall into one of K named categories."""

from dataclasses import dataclass, replace
from math import fsum
from typing import Any, Self

import numpy as np
from scipy.special import entr

from bayes_core import tex
from bayes_core.belief import Belief
from bayes_core.beliefs.beta import Beta
from bayes_core.beliefs.dirichlet import Dirichlet, check_categories, on_simplex
from bayes_core.estimator import Estimator
from bayes_core.model import Example, Model, Outcome, Positions, counted, stated
from bayes_core.models.binomial import Binomial, Successes
from bayes_core.models.evidence import log_dirichlet_multinomial, log_multinomial
from bayes_core.observations import Column
from bayes_core.params import Array, Param
from bayes_core.prediction.base import Predictive
from bayes_core.special import bd0

LONGEST_NAME = 30
SUBSCRIPTS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")


@dataclass(frozen=True)
class Multinomial(Model):
    """Dirichlet(α) becomes Dirichlet(α + counts). The names are "1", "2", … unless they are given."""

    counts: tuple[int, ...] = (0, 0, 0)
    names: tuple[str, ...] = ()

    title = "Categories (multinomial)"
    shape = "simplex"
    conjugate = Dirichlet
    broadcasts = True
    params = (Param("counts", "Count", "k", 0, 1e12, (0, 100), integer=True, vector=True),)
    columns = (Column("category", "Category", "", 0, 19, (0, 2), integer=True, kind="category"),)
    unit = horizon = Param("n", "Observations", "n", 0, 1e12, (0, 100), integer=True)

    def __post_init__(self) -> None:
        super().__post_init__()
        check_categories(size := len(self.counts))
        names = tuple(map(str, self.names)) or tuple(str(index + 1) for index in range(size))
        if isinstance(self.names, str) or len(names) != size:
            raise ValueError(f"There are {size} counts, so give a list of {size} names.")
        for index, name in enumerate(names):
            if not name.strip() or len(name) > LONGEST_NAME:
                raise ValueError(f"The name of category {index + 1} needs 1 to {LONGEST_NAME} characters.")
            if name in names[:index]:
                raise ValueError(f"Two categories are named “{name}”. Give each a name of its own.")
        object.__setattr__(self, "names", names)

    @classmethod
    def example(cls) -> Example:
        story = "A friend plays rock, paper, scissors, and we want to know how often they choose each."
        priors = Dirichlet((1, 1, 1)), Dirichlet((10, 10, 10)), Dirichlet((2, 3, 9))
        return Example(story, cls((11, 6, 3), ("Rock", "Paper", "Scissors")), priors)

    @property
    def theta(self) -> tuple[Param, ...]:
        return tuple(
            Param(f"p{index}", f"Probability of {name}", f"p{index}".translate(SUBSCRIPTS), 0, 1, (0, 1))
            for index, name in enumerate(self.names, 1)
        )

    @property
    def categories(self) -> tuple[str, ...]:
        return self.names

    @property
    def amount(self) -> float:
        return sum(self.counts)

    def _resized(self, size: float) -> Self:
        return self.derived(counts=tuple(k / self.amount * size for k in self.counts), names=self.names)

    def describe(self) -> str:
        return f"{counted(self.amount, 'observation')} in {len(self.counts)} categories"

    def empty(self) -> Self:
        return replace(self, counts=(0,) * len(self.counts))

    def _statistics(self, rows: Array, at: Positions) -> dict[str, Array]:
        seen = [np.flatnonzero(rows[:, 0] == index).searchsorted(at) for index in range(len(self.counts))]
        return {"counts": np.transpose(seen) + np.array(self.counts, float)}

    def simulate(self, theta: Any, size: int, rng: np.random.Generator) -> Array:
        edges = np.cumsum(self.inside(theta))
        return np.asarray(np.searchsorted(edges / edges[-1], rng.random(size), side="right"), float)

    def scatter(self, rng: np.random.Generator) -> Array:
        return rng.permutation(np.repeat(np.arange(len(self.counts), dtype=float), self.counts))

    def halves(self, rng: np.random.Generator) -> tuple[Self, Self]:
        first = rng.binomial(self.counts, 0.5)
        return self.amended(counts=first), self.amended(counts=np.subtract(self.counts, first))

    def mle(self) -> tuple[float, ...] | None:
        n = self.amount
        return tuple(count / n for count in self.counts) if n else None

    def marginal_mles(self) -> tuple[float | None, ...]:
        return self.mle() or (None,) * len(self.counts)

    def contains(self, theta: Array) -> Any:
        return on_simplex(theta)

    def _domain(self) -> str:
        return "probabilities that add up to 1"

    def _log_likelihood(self, theta: Array) -> Any:
        return log_multinomial(self.counts, np.moveaxis(theta, -1, 0))

    def require_conjugate(self, prior: Any) -> None:
        super().require_conjugate(prior)
        if len(prior.alpha) != len(self.counts):
            raise ValueError(
                f"The prior has {len(prior.alpha)} categories and the data have {len(self.counts)}."
            )

    def _posterior(self, prior: Dirichlet) -> Dirichlet:
        return Dirichlet.derived(alpha=tuple(a + k for a, k in zip(prior.alpha, self.counts, strict=True)))

    def _log_marginal(self, prior: Dirichlet) -> Any:
        return log_dirichlet_multinomial(self.counts, prior.alpha)

    def presets(self) -> dict[str, Belief]:
        shapes = {"uniform": 1.0, "jeffreys": 0.5, "haldane": 0.0}
        return {name: Dirichlet((shape,) * len(self.counts)) for name, shape in shapes.items()}

    def strength(self, prior: Dirichlet) -> float:
        return sum(prior.alpha)

    def with_strength(self, prior: Dirichlet, strength: float) -> Belief:
        self.require_conjugate(prior)
        mean = prior.mean()
        with stated("this mean", strength):
            return Dirichlet(tuple(share * strength for share in mean))

    def reduced(self, index: int) -> tuple[Binomial, str]:
        coin = Binomial.derived(n=sum(self.counts), k=self.counts[index])
        return coin, f"This page needs one parameter, so it counts {self.names[index]} against all the rest."

    def reduced_prior(self, prior: Dirichlet, index: int) -> Beta:
        """The marginal; where another α is 0, the limit of the marginals."""
        return Beta.derived(a=prior.alpha[index], b=fsum(prior.alpha[:index] + prior.alpha[index + 1 :]))

    def fisher(self, theta: Any) -> Any:
        """A matrix in the first K − 1 probabilities, which fix the last."""
        with np.errstate(divide="ignore", over="ignore"):
            inverse = 1 / self.inside(theta)[..., None]
        diagonal = np.eye(len(self.counts) - 1, dtype=bool)
        return np.where(diagonal, inverse[..., :-1, :], 0) + inverse[..., -1:, :]

    def kl(self, theta0: Any, theta1: Any) -> Any:
        return bd0(self.inside(theta0), self.inside(theta1)).sum(axis=-1)

    def entropy(self, theta: Any) -> float:
        return float(entr(self.inside(theta)).sum())

    def distance(self, theta0: Any, theta1: Any) -> Any:
        chord = np.linalg.norm(np.sqrt(self.inside(theta0)) - np.sqrt(self.inside(theta1)), axis=-1)
        return 4 * np.arcsin(chord / 2)

    def notation(self) -> tex.Notation:
        n, first = sum(self.counts), self.counts[0]
        factors = tuple(tex.power(f"p_{{{i}}}", k) for i, k in enumerate(self.counts, 1))
        repeats = tex.shorter(r"\,".join(f"{k}!" for k in self.counts), r"\prod_i k_i!")
        ways = tex.quotient([tex.factorial(n)], [tex.factorial(k) for k in self.counts])
        return tex.Notation(
            argument=r"\mathbf{p}",
            meaning="the probability of these counts if the categories have the probabilities p",
            likelihood=tex.Term(factors, f"{n}!", repeats, ways),
            merges=True,
            statistic=("the first category's count K₁", "K_1"),
            moments=(("np_1", tex.times(n, "p_1")), ("np_1(1-p_1)", tex.times(n, "p_1(1-p_1)"))),
            at_mle=(first, first * (n - first) / n) if n else None,
        )

    def update_notation(self, prior: Dirichlet) -> list[list[str]]:
        pairs = enumerate(zip(prior.alpha, self.counts, strict=True), 1)
        return [tex.added(rf"\alpha_{{{i}}}", shape, count) for i, (shape, count) in pairs]

    def future(self, size: float) -> Self:
        return replace(self, counts=(self.horizon.check(size), *self.empty().counts[1:]))

    def outcomes(self) -> tuple[Outcome, ...]:
        total = counted(n := self.amount, "observation")
        return tuple(
            Outcome(f"Count of {name} in {total}", count, n, f"Proportion of {name}")
            for name, count in zip(self.names, self.counts, strict=True)
        )

    def predict(self, belief: Dirichlet, index: int) -> Predictive:
        return Successes(self.amount).under(belief.marginal(index))

    def estimator(self, theta: Any, index: int = 0) -> Estimator:
        return Binomial.derived(n=self.amount, k=0).estimator(self.inside(theta)[index])

    def predict_at(self, theta: Array, index: int) -> Predictive:
        return Successes(self.amount).at(float(theta[index]))

"""Bayesian updating for six models: `Beta(1, 1).update(Binomial(n=10, k=7))` is `Beta(8, 4)`."""

from bayes_core.agreement import total_variation
from bayes_core.belief import Belief, ImproperError, ScalarBelief, VectorBelief
from bayes_core.beliefs.beta import Beta
from bayes_core.beliefs.dirichlet import Dirichlet
from bayes_core.beliefs.gamma import Gamma
from bayes_core.beliefs.inverse_gamma import InverseGamma
from bayes_core.beliefs.logit_normal import LogitNormal
from bayes_core.beliefs.mixture import Mixture
from bayes_core.beliefs.normal import Normal
from bayes_core.beliefs.normal_inverse_gamma import NormalInverseGamma
from bayes_core.beliefs.point import PointMass
from bayes_core.beliefs.student import StudentT
from bayes_core.beliefs.truncated import Truncated
from bayes_core.evidence import Rivals, log_savage_dickey, strengthened, support_interval
from bayes_core.model import Example, Model, jeffreys
from bayes_core.models import MODELS, Binomial, Exponential, Multinomial, NormalMean, NormalSample, Poisson
from bayes_core.observations import Column
from bayes_core.params import Param
from bayes_core.prediction import conflict, plug_in, predictive
from bayes_core.prediction.base import Predictive
from bayes_core.scalar_model import ScalarModel
from bayes_core.sets.prior_set import PriorSet
from bayes_core.stream import Recorded, Scattered, Stream

__all__ = [
    "MODELS",
    "Belief",
    "Beta",
    "Binomial",
    "Column",
    "Dirichlet",
    "Example",
    "Exponential",
    "Gamma",
    "ImproperError",
    "InverseGamma",
    "LogitNormal",
    "Mixture",
    "Model",
    "Multinomial",
    "Normal",
    "NormalInverseGamma",
    "NormalMean",
    "NormalSample",
    "Param",
    "PointMass",
    "Poisson",
    "Predictive",
    "PriorSet",
    "Recorded",
    "Rivals",
    "ScalarBelief",
    "ScalarModel",
    "Scattered",
    "Stream",
    "StudentT",
    "Truncated",
    "VectorBelief",
    "conflict",
    "jeffreys",
    "log_savage_dickey",
    "plug_in",
    "predictive",
    "strengthened",
    "support_interval",
    "total_variation",
]

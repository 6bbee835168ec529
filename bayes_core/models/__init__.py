"""The models. A new one takes a file in this folder and a place in `MODELS`."""

from bayes_core.model import Model
from bayes_core.models.binomial import Binomial
from bayes_core.models.exponential import Exponential
from bayes_core.models.multinomial import Multinomial
from bayes_core.models.normal_mean import NormalMean
from bayes_core.models.normal_sample import NormalSample
from bayes_core.models.poisson import Poisson

__all__ = ["MODELS", "Binomial", "Exponential", "Multinomial", "NormalMean", "NormalSample", "Poisson"]

MODELS: dict[str, type[Model]] = {
    model.__name__.lower(): model
    for model in (Binomial, Poisson, Exponential, NormalMean, NormalSample, Multinomial)
}

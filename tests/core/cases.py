"""Every model with every kind of prior, for the suites that run over all of them."""

import numpy as np

import bayes_core as bc

# For each model: a true θ and, if it is scalar, a range to cut to and a prior that is not conjugate.
SETTINGS = {
    "binomial": (0.6, (0.3, 0.8), bc.LogitNormal(0.5, 1.2)),
    "poisson": (3.0, (1, 4), bc.InverseGamma(3, 6)),
    "exponential": (0.4, (0.2, 0.9), bc.InverseGamma(3, 1)),
    "normalmean": (2.0, (0, 3), bc.StudentT(4, 1, 2)),
    "normalsample": ((2.0, 1.5), None, None),
    "multinomial": ((0.5, 0.3, 0.2), None, None),
}


def example(key):
    return bc.MODELS[key].example()


def sample(key, size, seed=1):
    return example(key).data.simulate(SETTINGS[key][0], size, np.random.default_rng(seed))


def priors(key):
    theta, cut, other = SETTINGS[key]
    first, second, *_ = example(key).priors
    presets = example(key).data.presets()
    kinds = {"conjugate": second, **presets}
    if cut:
        kinds |= {
            "point": bc.PointMass(theta),
            "truncated": bc.Truncated(second, *cut),
            "truncated jeffreys": bc.Truncated(presets["jeffreys"], *cut),
            "numerical": other,
            "truncated numerical": bc.Truncated(other, *cut),
            "two camps": bc.Mixture((first, second), (0.3, 0.7)),
            "spike and slabs": bc.Mixture((bc.PointMass(theta), bc.Truncated(first, *cut), other), (2, 1, 1)),
        }
    return kinds


PAIRS = {f"{key} {kind}": (key, prior) for key in bc.MODELS for kind, prior in priors(key).items()}
PROPER = {label: pair for label, pair in PAIRS.items() if pair[1].is_proper}
SCALAR = [key for key, model in bc.MODELS.items() if model.shape == "scalar"]

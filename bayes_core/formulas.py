"""Each belief's name and density in LaTeX."""

from bayes_core import tex
from bayes_core.belief import Belief
from bayes_core.beliefs.beta import Beta
from bayes_core.beliefs.dirichlet import Dirichlet
from bayes_core.beliefs.gamma import Gamma
from bayes_core.beliefs.inverse_gamma import InverseGamma
from bayes_core.beliefs.logit_normal import LogitNormal
from bayes_core.beliefs.mixture import Mixture
from bayes_core.beliefs.normal import Normal
from bayes_core.beliefs.normal_inverse_gamma import NormalInverseGamma
from bayes_core.beliefs.numerical import Numerical, Tabulated
from bayes_core.beliefs.point import PointMass
from bayes_core.beliefs.student import StudentT
from bayes_core.beliefs.truncated import Truncated
from bayes_core.tex import Term, group, num, power


def name(belief: Belief) -> list[str]:
    """In pieces, so that a long list of parameters can be broken."""
    match belief:
        case PointMass(value):
            return [rf"\delta({num(value)})"]
        case Truncated():
            low, high = belief.support
            *front, last = name(belief.belief)
            return [
                *front,
                last + ",",
                tex.shorter(rf"\text{{cut to }}[{num(low)}, {num(high)}]", r"\text{cut}"),
            ]
        case Numerical():
            *front, last = name(belief.prior)
            return [*front, last + ",", r"\text{ updated}"]
        case Mixture():
            return [rf"\text{{mixture of {len(belief.parts)}}}"]
        case Dirichlet(alpha):
            values = list(alpha)
        case _:
            values = [getattr(belief, param.name) for param in belief.params]
    return tex.listed(rf"\mathrm{{{type(belief).__name__}}}(", values, ")")


def formula(belief: Belief, x: str, prime: str = "") -> Term:
    """The density at x. The constant means nothing if the belief is improper, and is Z if it is left out.

    A posterior has a `prime` on any parameters that are too long to write as numbers.
    """
    match belief:
        case Beta(a, b):
            factors = power(x, a - 1), power(f"(1-{x})", b - 1)
            return _shares((a, b), rf"\alpha{prime}, \beta{prime}", factors)
        case Dirichlet(alpha):
            powers = tuple(power(f"p_{{{i}}}", a - 1) for i, a in enumerate(alpha, 1))
            return _shares(alpha, rf"\alpha_1{prime}, \alpha_2{prime}, \dots", powers)
        case Gamma(shape, rate):
            return _gamma(shape, rate, (power(x, shape - 1), tex.decay(rate, x)))
        case InverseGamma(shape, scale):
            return _gamma(shape, scale, (power(x, -shape - 1), tex.decay(scale, f"/{x}")))
        case Normal(mu, sigma):
            return tex.normal(x, mu, sigma) if belief.is_proper else Term()
        case LogitNormal(mu, sigma):
            odds = tex.normal(rf"\operatorname{{logit}}({x})", mu, sigma)
            return Term((tex.ratio("1", f"{x}(1-{x})"), *odds.factors), bottom=odds.bottom)
        case StudentT(df, mu, scale):
            bracket = rf"\left(1 + {tex.ratio(tex.squared_gap(x, mu), num(df * scale**2))}\right)"
            area = rf"\sqrt{{{num(df * scale**2)}}}\,\mathrm{{B}}({num(df / 2)}, 0.5)"
            return Term((power(bracket, -(df + 1) / 2),), bottom=area)
        case NormalInverseGamma(mu, strength, shape, scale):
            spread = power(r"\sigma", -2 * shape - 2), tex.decay(scale, r"/\sigma^2")
            centre = tex.decay(strength / 2, tex.squared_gap(r"\mu", mu) + r"/\sigma^2")
            return Term((*spread, centre), bottom="Z")
        case Tabulated():
            return Term(tuple(piece for f in belief.factors for piece in formula(f, x).factors), bottom="Z")
    raise ValueError(f"{belief} has no formula for its density.")


def _shares(shapes: tuple[float, ...], symbols: str, factors: tuple[str, ...]) -> Term:
    area = tex.shorter(rf"\mathrm{{B}}({', '.join(map(num, shapes))})", rf"\mathrm{{B}}({symbols})")
    exact = tex.quotient([tex.factorial(sum(shapes) - 1)], [tex.factorial(shape - 1) for shape in shapes])
    return Term(factors, bottom=area, exact=exact)


def _gamma(shape: float, rate: float, factors: tuple[str, ...]) -> Term:
    exact = tex.quotient([tex.exact_power(rate, shape)], [tex.factorial(shape - 1)])
    return Term(factors, power(group(rate), shape), rf"\Gamma({num(shape)})", exact)

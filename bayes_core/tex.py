"""Typesetting for the working: numbers, products of factors, and lines short enough for a phone."""

import math
import re
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction

WIDTH = 30  # digits that fit across a phone
MOST_EXACT = 60  # factorials and powers past this are left as symbols
RELATIONS = ("=", "+", r"\approx", r"\propto", r"\times", r"\le ", r"\quad")


def num(x: float, spread: float = 100) -> str:
    """A number as it was typed; a computed one to five digits, or more if they matter beside the spread."""
    if math.isinf(x):
        return r"\infty" if x > 0 else r"-\infty"
    digits = 13
    if not _is_short(x):
        digits = min(max(5, math.ceil(math.log10(abs(x) / spread)) + 4), 15) if abs(x) < 1e15 else 5
    return _powered(f"{x + 0.0:.{digits}g}")


def _is_short(x: float) -> bool:
    """Whether x is a typed or whole number, up to rounding, rather than one with endless digits."""
    digits = 10 if abs(x) < 1e3 else 13 if abs(x) < 1e15 else 5
    return math.isclose(float(f"{x:.{digits}g}"), x, rel_tol=1e-15)


def about(x: float) -> str:
    """The number after = or ≈, whichever is true."""
    return ("= " if _is_short(x) else r"\approx ") + num(x)


def _powered(text: str) -> str:
    digits, _, exponent = text.partition("e")
    if not exponent:
        return digits
    front = digits.removesuffix("1") if digits in ("1", "-1") else digits + r"{\times}"
    return f"{front}10^{{{int(exponent)}}}"


def from_text(formula: str) -> str:
    """A plain formula in θ, such as 2 arcsin √θ."""
    formula = re.sub(r"\b(ln|arcsin)\b", r"\\\1", formula)
    return formula.replace("√θ", r"\sqrt{θ}").replace("−", "-")


def from_log(log: float) -> str:
    """A number from its logarithm, however far outside floating point it lies."""
    if abs(log) < 700 or math.isinf(log):
        return _powered(f"{math.exp(log):.4g}")
    decades = log / math.log(10)
    if abs(decades) > 1e8:  # the logarithm has no digits left for a mantissa
        return f"10^{{{_powered(f'{decades:.6g}')}}}"
    digits, _, carry = f"{10 ** (decades % 1):.3e}".partition("e")
    return _powered(f"{float(digits):g}e{math.floor(decades) + int(carry)}")


def fraction(value: Fraction | None) -> str:
    """A fraction in its lowest terms, or "" if there is none that is short enough to read."""
    if value is None or max(value.numerator, value.denominator) >= 10**10:
        return ""
    return ratio(str(value.numerator), str(value.denominator))


def simple(value: Fraction | None) -> str:
    """The same, but only if it reads better than the powers and factorials that it comes from."""
    return fraction(value) if value and min(value.numerator, value.denominator) < 10 else ""


def ratio(top: str, bottom: str) -> str:
    return top if bottom == "1" else rf"\frac{{{top}}}{{{bottom}}}"


def factorial(x: float) -> Fraction | None:
    return Fraction(math.factorial(int(x))) if x in range(MOST_EXACT + 1) else None


def exact_power(base: float, exponent: float) -> Fraction | None:
    return Fraction(repr(base)) ** int(exponent) if exponent in range(MOST_EXACT + 1) else None


def quotient(tops: list[Fraction | None], bottoms: list[Fraction | None]) -> Fraction | None:
    """A ratio of products, if every factor is known exactly."""
    if None in tops or None in bottoms:
        return None
    return Fraction(math.prod(x or 0 for x in tops)) / math.prod(x or 0 for x in bottoms)


def group(x: float) -> str:
    """A number that can take an exponent, or follow a sign."""
    return text if re.fullmatch(r"[\d.]+", text := num(x)) else f"({text})"


def power(base: str, exponent: float) -> str:
    return "" if exponent == 0 else base if exponent == 1 else f"{base}^{{{num(exponent)}}}"


def times(coefficient: float, symbol: str) -> str:
    return symbol if coefficient == 1 and symbol[0] != "/" else f"{num(coefficient)}{symbol}"


def decay(rate: float, symbol: str) -> str:
    return f"e^{{-{times(rate, symbol)}}}" if rate else ""


def squared_gap(symbol: str, centre: float, spread: float = 100) -> str:
    return (
        f"({symbol} {'-' if centre > 0 else '+'} {num(abs(centre), spread)})^2"
        if centre
        else f"{{{symbol}}}^2"
    )


def listed(opening: str, values: Sequence[float], closing: str) -> list[str]:
    pieces = [f"{num(value)}," for value in values]
    pieces[0] = opening + pieces[0]
    pieces[-1] = pieces[-1].removesuffix(",") + closing
    return pieces


def shorter(full: str, symbolic: str) -> str:
    """The formula with its numbers, unless that cannot fit on a line."""
    return full if width(full) < WIDTH - 5 else symbolic


@dataclass(frozen=True)
class Term:
    """A density or a likelihood: the constant top/bottom, times the factors that hold θ."""

    factors: tuple[str, ...] = ()
    top: str = "1"
    bottom: str = "1"
    exact: Fraction | None = None  # the constant, where it is rational

    @property
    def constant(self) -> str:
        return simple(self.exact) or ratio(self.top, self.bottom)

    @property
    def inverse(self) -> str:
        return simple(1 / self.exact if self.exact else None) or ratio(self.bottom, self.top)

    @property
    def pieces(self) -> list[str]:
        return product(self.constant, *self.factors)


@dataclass(frozen=True)
class Notation:
    """A model's part in the working."""

    argument: str  # what stands for a value of θ
    meaning: str  # what the likelihood is, in plain words
    likelihood: Term
    merges: bool  # whether the factors of a conjugate prior and of the likelihood make the posterior's
    statistic: tuple[str, str]  # the sampling statistic in plain words, and its symbol
    moments: tuple[tuple[str, ...], tuple[str, ...]]  # its mean and its variance, each as a chain of equals
    at_mle: tuple[float, float] | None  # their values at the MLE


def normal(symbol: str, centre: float, sd: float) -> Term:
    bell = f"e^{{-{squared_gap(symbol, centre, sd)}/{group(2 * sd**2)}}}"
    return Term((bell,), bottom=times(sd, r"\sqrt{2\pi}"))


def added(symbol: str, *terms: float) -> list[str]:
    """A parameter's new value as a sum."""
    first, *rest = terms
    return [f"{symbol}'", f"= {num(first)}", *(f"+ {group(term)}" for term in rest), about(sum(terms))]


def product(*factors: str) -> list[str]:
    return [factor for factor in factors if factor not in ("", "1")] or ["1"]


def after(relation: str, pieces: list[str]) -> list[str]:
    """The pieces, with a sign that stays on the line of the first."""
    return [f"{relation} {pieces[0]}", *pieces[1:]]


_BRACED = r"\{((?:[^{}]|\{(?:[^{}]|\{[^{}]*\})*\})*)\}"
_STACKED = re.compile(rf"\\(?:frac|binom){_BRACED}{_BRACED}")
_SCRIPT = re.compile(rf"[_^]{_BRACED}")
_SPACED = re.compile(r"\\(?:approx|propto|times|le|quad|int|mid)\b|[=+]")
_UNSEEN = re.compile(r"\\(?:text|math|operator|left|right)[a-z]*|\\,|[{}^_ ]")


def width(tex: str) -> float:
    """About how many digits wide a formula is drawn."""
    tex = _STACKED.sub(lambda found: "0" + max(found.groups(), key=width), tex)
    tex = _SCRIPT.sub(lambda found: "0" * math.ceil(0.7 * width(found[1].replace("+", "-"))), tex)
    tex, spaced = _SPACED.subn("0", tex)
    return (
        len(_UNSEEN.sub("", re.sub(r"\\(?!text|math|operator|left|right)[a-zA-Z]+", "0", tex))) + 1.5 * spaced
    )


def lines(*rows: list[str]) -> str:
    """Each row of pieces on a line of its own, broken between pieces where it is too long."""
    done: list[str] = []
    for line, *rest in rows:
        used = width(line)
        for piece in rest:
            sign = "" if piece.startswith(RELATIONS) or line.endswith(",") else r"\times "
            # A coefficient sits against its variable (2y), but a number needs a sign before it.
            touching = sign and not piece.startswith((r"\frac", *"0123456789"))
            joined = (
                ("" if line[-1].isdigit() and piece[0] != "\\" else r"\,") + piece
                if touching
                else f" {sign}{piece}"
            )
            if (used := used + width(joined)) <= WIDTH:
                line += joined
            else:
                done.append(line)
                line = rf"\quad {{}} {sign}{piece}"
                used = width(line)
        done.append(line)
    if len(done) == 1:
        return done[0]
    return r"\begin{aligned}" + r" \\ ".join(f"&{line}" for line in done) + r"\end{aligned}"

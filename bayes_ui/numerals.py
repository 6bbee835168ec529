"""Numbers as text for people and for links, and round numbers for sliders and axes."""

import math

_RAISE = str.maketrans("0123456789-", "⁰¹²³⁴⁵⁶⁷⁸⁹⁻")
_LOWER = str.maketrans("⁰¹²³⁴⁵⁶⁷⁸⁹⁻−", "0123456789--")
NONE = "–"  # a table cell that has no value


def exact(value: float) -> str:
    """The shortest text that reads back as the same number."""
    return repr(float(value)).removesuffix(".0").replace("e+", "e")


def tidy(value: float, digits: int = 13) -> float:
    """The value without the noise that arithmetic leaves in its last digits."""
    return float(f"{value:.{digits}g}")


def number(value: float, width: float = 0.0, digits: int = 4) -> str:
    """`digits` significant digits, or as many more as show that much of a difference of `width`."""
    if value == 0 or not math.isfinite(value):
        return {0: "0", math.inf: "∞", -math.inf: "−∞"}.get(value, NONE)
    size = math.floor(math.log10(abs(value)))
    if 0 < width < abs(value):
        digits = min(16, digits + size - math.floor(math.log10(width)))
    if abs(tidy(value, digits)) >= float(f"1e{size + 1}") and digits > 1:  # 9.9999 is 10.00, not 10.000
        size += 1
    if -5 < size < max(digits, 6):
        return f"{value:.{max(0, digits - 1 - size)}f}".replace("-", "−")
    mantissa, exponent = f"{value:.{digits - 1}e}".split("e")
    return _scientific(mantissa, int(exponent))


def short(value: float, width: float = 0.0, digits: int = 3) -> str:
    """As `number`, without trailing zeros: for sentences and labels."""
    mantissa, times, power = number(value, width, digits).partition("×")
    return (mantissa.rstrip("0").rstrip(".") if "." in mantissa else mantissa) + times + power


def from_log(log: float, digits: int = 4) -> str:
    """The number with this natural logarithm, even where it would overflow: 2.572×10³⁵⁵."""
    if not 690 < abs(log) < math.inf:
        return number(math.exp(log), digits=digits)
    exponent, rest = divmod(log / math.log(10), 1)
    if abs(log) > 1e10:  # a float holds too little of the fraction to give a mantissa
        return f"10^({number(exponent, digits=max(digits, 3))})"
    mantissa, carry = f"{10**rest:.{digits - 1}e}".split("e")
    return _scientific(mantissa, int(exponent) + int(carry))


def percent(share: float) -> str:
    """A share that never reads as 0% or 100% unless it is."""
    return short(100 * share, 100 * (1 - share) if share > 0.99 else 0, 2 if share > 0.99 else 3) + "%"


def probability(value: float, sure: bool = False, as_percent: bool = False) -> str:
    """Rounding and underflow must not make a certainty: 0 or 1 is written only if it is `sure` to be exact."""
    if sure and (value == 0 or value > 0.9999):
        return f"{round(value) * 100}%" if as_percent else str(round(value))
    if value > 0.9999:
        return "over 99.99%" if as_percent else "> 0.9999"
    if value < 1e-300:
        return "about 0%" if as_percent else "< 1×10⁻³⁰⁰"
    return percent(value) if as_percent else number(value)


def bracket(low: float, high: float) -> str:
    return f"[{number(low, high - low)}, {number(high, high - low)}]"


def plain(text: str) -> str:
    """Printed numbers as a program or a spreadsheet writes them: 2.5×10⁻⁷ becomes 2.5e-7."""
    return text.replace("×10", "e").translate(_LOWER)


def typed(text: str) -> float:
    """A number as a student types it, or as the page prints it: 0.25, 1/4, 25%, 2.5×10⁻¹."""
    above, slash, below = plain(text).strip().partition("/")
    try:
        return (
            float(above[:-1]) / 100
            if above.endswith("%") and not slash
            else float(above) / float(below if slash else 1)
        )
    except (ValueError, ZeroDivisionError):
        raise ValueError(f"“{text[:40]}” is not a number. Write it like 1500, 0.5, 1/3 or 1e9.") from None


def round_up(value: float, ladder: tuple[float, ...] = (1, 2, 5, 10)) -> float:
    """The first rung at or above a positive value, on a ladder that repeats in every decade."""
    power = math.floor(math.log10(value))
    scaled = value / 10.0**power * (1 - 1e-12)
    return float(f"{next(rung for rung in ladder if rung >= scaled)}e{power}")


def widen(low: float, high: float, parts: int = 5) -> tuple[float, float]:
    """The range grown to round ends, which then hold still while the range changes a little."""
    step = round_up(
        max((high - low) / parts, 1e-14 * max(abs(low), abs(high)), 1e-300)
        if high > low
        else 0.1 * abs(low) or 1
    )
    first, last = math.floor(low / step + 1e-9), math.ceil(high / step - 1e-9)
    if first == last:
        first, last = first - 1, last + 1
    return tidy(first * step, 15), tidy(last * step, 15)


def _scientific(mantissa: str, exponent: int) -> str:
    return f"{mantissa.replace('-', '−')}×10{str(exponent).translate(_RAISE)}"

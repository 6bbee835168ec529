import math
import re

import mpmath as mp
import pytest

import bayes_core as bc
from bayes_core import tex
from bayes_core.working import working
from tests.core.cases import PAIRS, SETTINGS, example

HUGE = {
    "binomial": bc.Binomial(10**12, 7 * 10**11),
    "poisson": bc.Poisson(10**12, 3e11),
    "exponential": bc.Exponential(10**12, 3e12),
    "normalmean": bc.NormalMean(10**12, 2.5, 3),
    "normalsample": bc.NormalSample(10**12, -2.5, 3),
    "multinomial": bc.Multinomial((10**12, 5, 10**11)),
}


def formulas(prior, data):
    return [formula for _, formula in working(prior, data)]


def evaluate(steps, left, **values):
    """The number that a reader gets from the last side of the first equation that starts with `left`."""
    rows = re.split(r" \\\\ &(?!\\quad)|\n", "\n".join(steps).replace(r"\begin{aligned}&", ""))
    row = next(row for row in rows if row.startswith(left))
    text = re.split(r"=|\\approx|\\propto", row)[-1]
    for pattern, plain in [
        (r"\\end\{aligned\}|\\\\ &|\\quad \{\}|\\left|\\right|\\mathrm|\\operatorname", ""),
        (r"\\,", " "),
        (r"\{\\times\}|\\times", "*"),
        (r"\{(B|logit)\}", r" \1"),
        (r"p_\{(\d)\}", r" p\1 "),
        (r"\\lambda", " rate "),
        (r"\\(frac|binom)" + tex._BRACED * 2, r" \1(\2, \3)"),
        (r"(\d+)!", r" fac(\1)"),
        (r"\\(?=[a-zA-Z])", " "),
        (r"\{", "("),
        (r"\}", ")"),
        (r"\^", "**"),
    ]:
        text = re.sub(pattern, plain, text)
    functions = {
        "frac": mp.fdiv,
        "binom": mp.binomial,
        "fac": mp.factorial,
        "sqrt": mp.sqrt,
        "Gamma": mp.gamma,
        "logit": lambda y: mp.log(y / (1 - y)),
        "B": lambda *shapes: mp.fprod(map(mp.gamma, shapes)) / mp.gamma(sum(shapes)),
    }
    source, ended = "", False
    for token in re.findall(r"[\d.]+|p\d|[a-zA-Z]+|\*\*|\S", text):
        operand = token[0].isalnum()
        source += "*" * (ended and (operand or token == "(")) + token
        ended = token == ")" or (operand and token not in functions)
    return float(eval(source, {**functions, "e": mp.e, "pi": mp.pi, "c": 1, **values}))


def test_one_head_from_a_flat_prior():
    steps = formulas(bc.Beta(1, 1), bc.Binomial(1, 1))
    assert r"P(\text{data}) = \frac{1}{2} = 0.5" in steps
    assert steps[-2].endswith(r"\pi(y \mid \text{data}) = 2y\end{aligned}")


def test_the_last_step_has_the_mean_and_variance_of_k():
    last = formulas(bc.Beta(2, 5), bc.Binomial(10, 7))[-1]
    for part in ("[K] = np = 10p", "= np(1-p)", "= 10p(1-p)", r"\mathrm{E}[K] = 7", "[K] = 2.1"):
        assert part in last


@pytest.mark.parametrize(
    ("prior", "data", "expected"),
    [
        (bc.Beta(2, 5), bc.Binomial(10, 7), r"\frac{5}{143}"),
        (bc.Gamma(1, 1), bc.Poisson(2, 1), r"\frac{1}{8}"),
        (bc.Gamma(1, 1), bc.Exponential(1, 2), r"\frac{1}{9}"),
        (bc.Dirichlet((1, 1, 1)), bc.Multinomial((11, 6, 3)), r"\frac{1}{231}"),
        (bc.Beta(0.5, 0.5), bc.Binomial(), "1"),
    ],
)
def test_small_cases_are_exact(prior, data, expected):
    assert any(step.startswith(rf"P(\text{{data}}) = {expected}") for step in formulas(prior, data))


@pytest.mark.parametrize(("key", "prior"), PAIRS.values(), ids=PAIRS)
def test_the_printed_formulas_have_the_right_values(key, prior):
    data, theta = example(key).data, SETTINGS[key][0]
    steps, posterior = formulas(prior, data), prior.update(data)
    if prior.is_proper:
        evidence = next(
            formula for caption, formula in working(prior, data) if caption.startswith("The evidence")
        )
        assert evaluate([evidence], "P(") == pytest.approx(math.exp(prior.log_evidence(data)), rel=1e-3)

    def check(left, log_value):
        """An equation holds at two points; one with an unknown constant holds between them."""
        names = {"scalar": [("y", "rate", "mu")], "pair": [("mu",), ("sigma",)]}.get(
            data.shape, [("p1",), ("p2",), ("p3",)]
        )
        logs = []
        for point in (theta, theta * 1.2 if data.shape == "scalar" else theta[::-1]):
            coordinates = [point] if data.shape == "scalar" else point
            values = {name: x for group, x in zip(names, coordinates, strict=True) for name in group}
            logs.append(math.log(evaluate(steps, left, m=1, **values)) - log_value(point))
        row = next(
            row
            for step in steps
            for row in step.replace(r"\begin{aligned}", "").split("&")
            if row.startswith(left)
        )
        exact = not re.search(r"\\propto|= c|\{m\}", row)
        assert logs[0] == pytest.approx(0 if exact else logs[1], abs=2e-3)

    x = data.notation().argument
    check(f"L({x})", data.log_likelihood)
    if not isinstance(prior, bc.Mixture | bc.PointMass):
        steps = [step.replace("m'", "m") for step in steps]
        check(rf"\pi({x}) ", prior.log_kernel)
        check(rf"\pi({x})\,L", lambda point: prior.log_kernel(point) + data.log_likelihood(point))
        if isinstance(posterior, data.conjugate | bc.Truncated):
            check(rf"\pi({x} \mid", posterior.log_kernel)
        if isinstance(prior, data.conjugate) and prior.is_proper and data.notation().merges:
            assert evaluate(steps, r"\int") == pytest.approx(math.exp(prior.log_evidence(data)))


@pytest.mark.parametrize(("key", "prior"), PAIRS.values(), ids=PAIRS)
def test_every_working_is_well_formed_and_narrow(key, prior):
    for data in (HUGE[key], example(key).data, HUGE[key].empty()):
        steps = working(prior, data)
        assert steps[-1][0].startswith("Mean and variance")
        for caption, formula in steps:
            assert "\\" not in caption
            assert formula.isascii()
            assert formula.count("{") == formula.count("}")
            assert not re.search(r"nan|inf(?!ty)|\de[+-]\d|None|Rock", formula)
            rows = re.sub(r"\\(begin|end)\{aligned\}|&", "", formula).split(r"\\")
            assert max(map(tex.width, rows)) <= tex.WIDTH + 4


def test_a_mixture_shows_its_new_weights():
    steps = formulas(bc.Mixture((bc.Beta(6, 14), bc.Beta(14, 6)), (1, 1)), bc.Binomial(10, 7))
    assert [evaluate(steps, f"w_{{{i}}}'") for i in (1, 2)] == pytest.approx((0.092697, 0.907303), abs=5e-5)
    assert r"0.9073\,\mathrm{Beta}(21, 9)" in steps[-2]


def test_a_truncation_shows_areas_too_small_for_a_float():
    steps = " ".join(formulas(bc.Truncated(bc.Beta(1, 1), 0.5, 1), bc.Binomial(10000, 1000)))
    kept = sum(math.comb(10001, k) for k in range(1001)) / mp.mpf(2) ** 10001
    assert mp.nstr(kept, 4) == "2.736e-1601"
    assert r"m' \approx 2.736{\times}10^{-1601}" in steps
    assert r"m \approx 0.5" in steps


@pytest.mark.parametrize(
    ("prior", "data", "words"),
    [
        (bc.Beta(0, 0), bc.Binomial(3, 3), "still improper"),
        (bc.Gamma(0.5, 0), bc.Poisson(3, 1), "no evidence"),
        (bc.PointMass(0), bc.Binomial(3, 1), "impossible"),
        (bc.Mixture((bc.PointMass(0), bc.PointMass(1)), (1, 1)), bc.Binomial(3, 1), "impossible"),
    ],
)
def test_what_does_not_exist_is_said(prior, data, words):
    assert any(words in caption for caption, _ in working(prior, data))


@pytest.mark.parametrize(
    ("found", "expected"),
    [
        (tex.from_log(818.362161), r"2.571{\times}10^{355}"),
        (tex.from_log(-1000 * math.log(10) - 1e-9), "10^{-1000}"),
        (tex.from_log(-1e11 * math.log(10)), "10^{-10^{11}}"),
        (tex.num(7e11 + 0.5), "700000000000.5"),
        (tex.num(0.1 + 0.2), "0.3"),
        (tex.num(2 / 3), "0.66667"),
        (tex.num(2 / 3, spread=1e-5), "0.666666667"),
    ],
)
def test_numbers(found, expected):
    assert found == expected

"""Random links, derived from the declared parameters and options."""

from urllib.parse import urlencode

from hypothesis import strategies as st

import bayes_core as bc
from bayes_ui.numerals import exact
from bayes_ui.options import Choice, Flag, Numbers
from bayes_ui.views import OPTIONS

ANY = st.sampled_from([0, 1, 2, 3, 10, 0.5, 0.1, 0.95, 1e-3, 1e-9, 1000, 1e6, 1e12, -1, -1e9]).map(exact)


def number(param):
    """Usual values, the limits, and every order of magnitude between them."""
    low, high = max(param.low, -1e12), min(param.high, 1e13)
    sized = st.builds(lambda power, sign: sign * 10**power, st.floats(-9, 13), st.sampled_from([1, 1, -1]))
    raw = st.floats(*param.usual) | sized | st.sampled_from([low, high, 0])
    kept = raw.map(lambda v: v if v == 0 and param.zero else min(high, max(low, v)))
    return kept.map(lambda v: exact(round(v) if param.integer else v))


def listed(draw, param, size):
    return ",".join(draw(number(param)) for _ in range(size if param.vector else 1))


def prior(
    draw, data, size, kinds=("conjugate", "conjugate", "preset", "point", "truncated", "mixture", "logit")
):
    kind = draw(st.sampled_from(kinds if data.shape == "scalar" else kinds[:3]))
    if kind == "preset":
        return draw(st.sampled_from(list(data.presets())))
    if kind == "point":
        return f"pointmass({draw(number(data.theta[0]))})"
    if kind == "truncated":
        ends = sorted((draw(number(data.theta[0])) for _ in range(2)), key=float)
        return f"truncated({prior(draw, data, size, ['conjugate'])},{','.join(ends)})"
    if kind == "mixture":
        parts = [
            prior(draw, data, size, ["conjugate", "point", "truncated"])
            for _ in range(draw(st.integers(1, 3)))
        ]
        return f"mixture([{','.join(parts)}],[{','.join(draw(st.sampled_from('1129')) for _ in parts)}])"
    family = bc.LogitNormal if kind == "logit" else data.conjugate
    return f"{family.__name__.lower()}({','.join(listed(draw, param, size) for param in family.params)})"


def option_text(option, data):
    if isinstance(option, Choice):
        return st.sampled_from(list(option.choices(data) if callable(option.choices) else option.choices))
    if isinstance(option, Flag):
        return st.just("1")
    return st.lists(ANY, min_size=2, max_size=3).map(",".join) if isinstance(option, Numbers) else ANY


@st.composite
def links(draw):
    """Mostly valid; the reader leaves out what is not."""
    key = draw(st.sampled_from(list(bc.MODELS)))
    data, size = bc.MODELS[key].example().data, draw(st.sampled_from([2, 3, 3, 6]))
    pairs = [("model", key), *((param.name, listed(draw, param, size)) for param in data.params)]
    pairs += [("prior", prior(draw, data, size)) for _ in range(draw(st.integers(1, 3)))]
    for name in draw(st.lists(st.sampled_from(sorted(OPTIONS)), unique=True, max_size=12)):
        pairs.append((name, draw(option_text(OPTIONS[name], data))))
    return urlencode(pairs, safe="(),[]")


@st.composite
def damaged(draw, texts, junk):
    text = draw(texts)
    for _ in range(draw(st.integers(0, 3))):
        at = draw(st.integers(0, len(text)))
        text = (
            text[:at]
            + draw(st.sampled_from(junk) | st.text(max_size=3))
            + text[at + draw(st.integers(0, 4)) :]
        )
    return text


def messy_links():
    junk = [
        "(",
        ")",
        "[",
        "]",
        ",",
        "=",
        "&",
        ":",
        "-",
        "nan",
        "inf",
        "1e999",
        "%00",
        "%ff",
        "jeffreys",
        "q50=",
    ]
    return damaged(links(), [*junk, "&data=HT1", "&name=x", "&weights=0", "&true=hidden"])

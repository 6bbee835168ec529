"""Priors as text: `beta(1,1)`, `jeffreys`, `mixture([pointmass(0.5),beta(1,1)],[0.5,0.5])`.

The text is split into tokens and matched against a fixed list of names. None of it is evaluated.
"""

import re
from collections import deque
from functools import lru_cache
from typing import Any

import bayes_core as bc
from bayes_ui import statements
from bayes_ui.numerals import exact
from bayes_ui.scenario import Prior, check_prior
from bayes_ui.source import arguments

_KINDS: list[type[bc.Belief]] = [model.conjugate for model in bc.MODELS.values()]
_KINDS += [bc.LogitNormal, bc.PointMass, bc.Truncated, bc.Mixture]
BELIEFS = {kind.__name__.lower(): kind for kind in _KINDS}
LENGTH, DEPTH = 2500, 4
_TOKEN = re.compile(r"[()\[\],=]|[^()\[\],=\s]+")


def read_prior(text: str, model: bc.Model) -> Prior:
    """A prior from `formula` or `name:formula`."""
    return _read_prior(text, model.empty())


@lru_cache(maxsize=2048)
def _read_prior(text: str, model: bc.Model) -> Prior:
    name, _, formula = text.rpartition(":")
    if len(formula) > LENGTH:
        raise ValueError(f"A prior can have at most {LENGTH} characters.")
    formula = formula.strip().lower()
    if formula in model.presets():
        return Prior(model.presets()[formula], name, preset=formula)
    tokens = deque(_TOKEN.findall(formula))
    belief = _value(tokens, model, 0)
    if tokens or not isinstance(belief, bc.Belief):
        raise ValueError(f"Write one prior, such as {write_belief(model.example().priors[0])}.")
    check_prior(belief, model)
    return Prior(belief, name)


@lru_cache(maxsize=2048)
def write_prior(prior: Prior) -> str:
    formula = prior.preset or write_belief(prior.belief)
    return f"{prior.name}:{formula}" if prior.name else formula


def write_belief(value: Any) -> str:
    if isinstance(value, tuple):
        return f"[{','.join(map(write_belief, value))}]"
    if not isinstance(value, bc.Belief):
        return exact(value)
    given = ",".join(write_belief(getattr(value, name)) for name in arguments(type(value)))
    if isinstance(value, bc.Dirichlet):
        given = given[1:-1]  # dirichlet(1,1,1)
    return f"{type(value).__name__.lower()}({given})"


def _value(tokens: deque[str], model: bc.Model, depth: int) -> Any:
    if depth > DEPTH:
        raise ValueError("The brackets are nested too deeply.")
    if not tokens:
        raise ValueError("The prior ends too early; check its brackets.")
    token = tokens.popleft()
    if token == "[":
        values, named = _items(tokens, "]", model, depth)
        if named:
            raise ValueError("A list in square brackets holds values, without names.")
        return tuple(values)
    if token in BELIEFS and tokens and tokens.popleft() == "(":
        return _build(BELIEFS[token], *_items(tokens, ")", model, depth), model)
    if token in model.presets():
        return model.presets()[token]
    try:
        return float(token)
    except ValueError:
        names = ", ".join([*model.presets(), *(f"{name}(…)" for name in BELIEFS)])
        raise ValueError(f"“{token[:30]}” is neither a number nor one of: {names}.") from None


def _items(tokens: deque[str], closer: str, model: bc.Model, depth: int) -> tuple[list[Any], dict[str, Any]]:
    values, named = [], {}
    while True:
        if len(tokens) > 1 and tokens[1] == "=":
            name, _ = tokens.popleft(), tokens.popleft()
            named[name] = _value(tokens, model, depth + 1)
        else:
            values.append(_value(tokens, model, depth + 1))
        following = tokens.popleft() if tokens else ""
        if following == closer:
            return values, named
        if following != ",":
            raise ValueError(f"A comma or a closing “{closer}” is missing.")


def _build(kind: Any, values: list[Any], named: dict[str, Any], model: bc.Model) -> Any:
    names = arguments(kind)
    if named and not values and named.keys() != set(names) and kind is model.conjugate:
        return statements.stated(model, named)
    if len(names) == 1 and len(values) > 1 and kind.params[0].vector:
        values = [tuple(values)]  # dirichlet(1,1,1)
    if len(values) > len(names) or named.keys() != set(names[len(values) :]):
        raise ValueError(f"{kind.__name__.lower()} takes ({', '.join(names)}).")
    given = dict(zip(names, values, strict=False)) | named
    for name, value in given.items():
        listed = name in ("parts", "weights") or any(p.name == name and p.vector for p in kind.params)
        wanted = bc.ScalarBelief if name in ("belief", "parts") else float
        if isinstance(value, tuple) != listed or not all(
            isinstance(v, wanted) for v in (value if listed else [value])
        ):
            noun = "number" if wanted is float else "prior"
            raise ValueError(
                f"“{name}” must be {f'a list of {noun}s in square brackets' if listed else f'a {noun}'}."
            )
    return kind(**given)

"""The frame route: the frames of one control for a few of its values. It keeps no state about a visitor."""

import asyncio
import time
from dataclasses import dataclass
from itertools import pairwise
from typing import Any
from weakref import WeakValueDictionary

import orjson
from anyio import CapacityLimiter, to_thread
from starlette.requests import Request
from starlette.responses import PlainTextResponse, Response

from bayes_ui import link, render, sample
from bayes_ui.assets import VERSION
from bayes_ui.views import VIEWS

BATCH = 16  # frames in one request
BUDGET = 0.025  # seconds after which a request starts no further frame
QUEUE = 400  # requests that may wait
_WORKERS = CapacityLimiter(3)
# Requests about one scenario take turns, so that a heavy one never holds more than one worker.
_TURNS: "WeakValueDictionary[str, asyncio.Lock]" = WeakValueDictionary()
_UNDER_WAY: list["Asked"] = []


@dataclass(frozen=True, eq=False)
class Asked:
    view: str
    link: str
    edits: list[list[str]]
    control: str
    values: list[str]
    token: str

    def __post_init__(self) -> None:
        if self.view not in VIEWS:
            raise ValueError(f"The views are: {', '.join(VIEWS)}.")
        if not 1 <= len(self.values) <= BATCH:
            raise ValueError(f"Ask for 1 to {BATCH} values.")
        if len(self.edits) > render.EDITS or any(len(edit) != 2 for edit in self.edits):
            raise ValueError(f"Give at most {render.EDITS} edits, each of the form id=value.")


def _crowded() -> bool:
    """Whether others are waiting, beyond what one visitor's drag accounts for."""
    return len(_UNDER_WAY) > 3 or len({asked.link for asked in tuple(_UNDER_WAY)}) > 1


def _frames(asked: Asked) -> bytes:
    """The first frame whole, and each later one as its difference from the one before.

    In a crowd everyone gets the frame for where their thumb is, and nobody gets frames ahead of it.
    """
    deadline = time.perf_counter() + BUDGET
    view = VIEWS[asked.view]
    scenario, messages = link.read(asked.link, sample.held(asked.token))
    if messages:
        raise ValueError(" ".join(messages))
    scenario, _ = render.edit(view, scenario, asked.edits)
    controls = view.controls(scenario)
    frames: list[Any] = [None]
    for value in asked.values:
        frames.append(render.payload(view, *render.change(scenario, controls, asked.control, value)))
        if time.perf_counter() > deadline or _crowded():
            break
    return orjson.dumps([render.difference(*pair) for pair in pairwise(frames)])


async def _answer(asked: Asked) -> Response:
    began = time.perf_counter()
    _UNDER_WAY.append(asked)
    try:
        async with _TURNS.setdefault(asked.link, asyncio.Lock()):
            body = await to_thread.run_sync(_frames, asked, limiter=_WORKERS)
        crowded = _crowded()
    finally:
        _UNDER_WAY.remove(asked)
    headers = {
        "Cache-Control": "no-store",
        "Content-Encoding": "identity",  # mostly packed floats, on which gzip costs more time than it saves
        "Server-Timing": f"{'crowded' if crowded else 'work'};dur={1000 * (time.perf_counter() - began):.1f}",
    }
    return Response(body, media_type="application/json", headers=headers)


async def frames(request: Request) -> Response:
    if request.path_params["version"] != VERSION:
        return PlainTextResponse("The app was upgraded; reload the page.", 409)
    if len(_UNDER_WAY) >= QUEUE:
        return PlainTextResponse("Too many requests are waiting.", 503)
    query = request.query_params
    try:
        edits = [text.split("=", 1) for text in query.getlist("edit")]
        view, base, control = (query.get(key, "") for key in ("view", "link", "control"))
        token = request.headers.get("x-held", "")
        return await _answer(Asked(view, base, edits, control, query.getlist("value"), token))
    except ValueError as error:
        return PlainTextResponse(str(error), 400)

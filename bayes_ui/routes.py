"""The frame route: the frames of one control for a few of its values. It keeps no state about a visitor."""

import asyncio
import time
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise
from typing import Any
from weakref import WeakValueDictionary

import orjson
from anyio import CapacityLimiter, Semaphore, to_thread
from starlette.requests import Request
from starlette.responses import PlainTextResponse, Response

from bayes_ui import link, render, sample
from bayes_ui.assets import VERSION
from bayes_ui.controls import Control
from bayes_ui.scenario import Scenario
from bayes_ui.views import VIEWS

BATCH = 16  # frames in one request
BUDGET = 0.025  # seconds after which a request starts no further frame
QUEUE = 400  # requests that may wait
PATIENCE = 0.04  # seconds after which the next request starts, though this one has not finished
_LANE = Semaphore(1)  # threads that run at once only slow each other down
_WORKERS = CapacityLimiter(3)
# Requests about one scenario take turns, so that a heavy one never holds more than one worker.
_TURNS: "WeakValueDictionary[str, asyncio.Lock]" = WeakValueDictionary()
_UNDER_WAY: list["Asked"] = []

Edits = tuple[tuple[str, ...], ...]
Start = tuple[Scenario, Sequence[Control]]


@dataclass(frozen=True, eq=False)
class Asked:
    view: str
    link: str
    edits: Edits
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


def _start(view: str, query: str, edits: Edits, token: str = "") -> Start:
    scenario, messages = link.read(query, sample.held(token))
    if messages:
        raise ValueError(" ".join(messages))
    scenario, _ = render.edit(VIEWS[view], scenario, edits)
    return scenario, VIEWS[view].controls(scenario)


@lru_cache(maxsize=128)
def _kept_start(view: str, query: str, edits: Edits) -> Start | None:
    """All requests of a drag start alike. Single observations are not kept: they are private, and may be many."""
    start = _start(view, query, edits)
    return None if start[0].sample else start


def _frames(asked: Asked) -> bytes:
    """The first frame whole, and each later one as its difference from the one before.

    In a crowd everyone gets the frame for where their thumb is, and nobody gets frames ahead of it.
    """
    deadline = time.perf_counter() + BUDGET
    view, start = VIEWS[asked.view], (asked.view, asked.link, asked.edits)
    scenario, controls = (not asked.token and _kept_start(*start)) or _start(*start, asked.token)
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
            async with _LANE:
                work = asyncio.ensure_future(to_thread.run_sync(_frames, asked, limiter=_WORKERS))
                await asyncio.wait([work], timeout=PATIENCE)
            body = await work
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
        edits = tuple(tuple(text.split("=", 1)) for text in query.getlist("edit"))
        view, base, control = (query.get(key, "") for key in ("view", "link", "control"))
        token = request.headers.get("x-held", "")
        return await _answer(Asked(view, base, edits, control, query.getlist("value"), token))
    except ValueError as error:
        return PlainTextResponse(str(error), 400)

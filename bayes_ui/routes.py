"""The routes beside Streamlit's own: frames for a drag, and the stage's files."""

import gzip
import time
from functools import cache
from itertools import pairwise
from typing import Any

import orjson
import streamlit as st
from anyio import CapacityLimiter, to_thread
from starlette.requests import Request
from starlette.responses import PlainTextResponse, Response
from starlette.routing import Route

from bayes_ui import link, render, sample
from bayes_ui.assets import ASSETS, VERSION
from bayes_ui.views import VIEWS

BATCH = 16  # frames in one request
BUDGET = 0.025  # seconds after which a request starts no further frame
FOREVER = "max-age=31536000, immutable"
_WORKERS = CapacityLimiter(4)


def _frames(
    view_key: str, query: str, edits: list[list[str]], id: str, values: list[str], token: str
) -> bytes:
    """The first frame whole, and each later one as its difference from the one before."""
    deadline = time.perf_counter() + BUDGET
    view = VIEWS[view_key]
    scenario, messages = link.read(query, sample.held(token))
    if messages:
        raise ValueError(" ".join(messages))
    scenario, _ = render.edit(view, scenario, edits)
    controls = view.controls(scenario)
    frames: list[Any] = [None]
    for value in values:
        frames.append(render.payload(view, *render.change(scenario, controls, id, value)))
        if time.perf_counter() > deadline:
            break
    return orjson.dumps([render.difference(*pair) for pair in pairwise(frames)])


async def frames(request: Request) -> Response:
    asked = request.query_params
    values, edits = asked.getlist("value"), [text.split("=", 1) for text in asked.getlist("edit")]
    token = request.headers.get("x-held", "")
    if request.path_params["version"] != VERSION:
        return PlainTextResponse("The app was upgraded; reload the page.", 409)
    try:
        if asked.get("view") not in VIEWS:
            raise ValueError(f"The views are: {', '.join(VIEWS)}.")
        if not 1 <= len(values) <= BATCH or len(edits) > render.EDITS or any(len(e) != 2 for e in edits):
            raise ValueError(
                f"Ask for 1 to {BATCH} values, after at most {render.EDITS} edits of the form id=value."
            )
        arguments = asked["view"], asked.get("link", ""), edits, asked.get("control", ""), values, token
        began = time.perf_counter()
        body = await to_thread.run_sync(_frames, *arguments, limiter=_WORKERS)
    except ValueError as error:
        return PlainTextResponse(str(error), 400)
    # Frames are mostly packed floats, so gzip would cost more time than it saves.
    headers = {"Cache-Control": "no-store", "Content-Encoding": "identity"}
    headers["Server-Timing"] = f"work;dur={1000 * (time.perf_counter() - began):.1f}"  # paces the stage
    return Response(body, media_type="application/json", headers=headers)


@cache
def _compressed(name: str) -> bytes:
    return gzip.compress(ASSETS[name].read_bytes())


def asset(request: Request) -> Response:
    name = request.path_params["name"]
    if name not in ASSETS or request.path_params["version"] != VERSION:
        return PlainTextResponse("Not found.", 404)
    media_type = "text/css" if name.endswith(".css") else "text/javascript"
    return Response(
        _compressed(name),
        media_type=media_type,
        headers={"Cache-Control": FOREVER, "Content-Encoding": "gzip"},
    )


def routes() -> list[Route]:
    base = f"/{st.get_option('server.baseUrlPath').strip('/')}".rstrip("/")
    return [
        Route(base + "/api/{version}/frames", frames),
        Route(base + "/api/{version}/assets/{name}", asset),
    ]

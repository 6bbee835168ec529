"""Scripts and styles, ours and Streamlit's, compressed once and cached for good. Streamlit serves its own raw."""

import gzip
from functools import cache
from pathlib import Path

import streamlit as st
from anyio import to_thread
from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from bayes_ui.assets import ASSETS, PLOTLY, VERSION

_TYPES = {".js": "text/javascript", ".css": "text/css"}
_STATIC = Path(st.__file__).parent / "static"
_FILES = {f"/api/{VERSION}/assets/{name}": path for name, path in ASSETS.items()} | {
    f"/{path.relative_to(_STATIC).as_posix()}": path
    for path in _STATIC.glob("static/*/*")
    if path.suffix in _TYPES
}
# Told with the page itself, so that plotly.js downloads while Streamlit starts up.
_PRELOAD = ", ".join(
    [
        f"<api/{VERSION}/assets/{PLOTLY.name}>; rel=preload; as=script",
        f"<api/{VERSION}/assets/stage.js>; rel=modulepreload",
    ]
)


def base_path() -> str:
    return f"/{st.get_option('server.baseUrlPath').strip('/')}".rstrip("/")


@cache
def _compressed(path: Path) -> bytes:
    # The comment has Chromium compile all of plotly.js in the background, while Streamlit starts up.
    hint = b"//# allFunctionsCalledOnLoad\n" * (path == PLOTLY)
    return gzip.compress(hint + path.read_bytes(), 7, mtime=0)


def compress_ahead() -> None:
    """The two large files, which a whole class would otherwise start compressing at once."""
    for path in (PLOTLY, *_STATIC.glob("static/js/index.*.js")):
        _compressed(path)


class Delivery:
    def __init__(self, app: ASGIApp):
        self.app, self.base = app, base_path()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http" or scope["method"] != "GET":
            return await self.app(scope, receive, send)
        if path := _FILES.get(scope["path"].removeprefix(self.base)):
            packed = "gzip" in Headers(scope=scope).get("accept-encoding", "")
            body = await to_thread.run_sync(_compressed if packed else Path.read_bytes, path)
            headers = {"Cache-Control": "public, max-age=31536000, immutable", "Vary": "Accept-Encoding"}
            headers |= {"Content-Encoding": "gzip"} if packed else {}
            return await Response(body, 200, headers, _TYPES[path.suffix])(scope, receive, send)

        async def announce(message: Message) -> None:
            if message["type"] == "http.response.start":
                answer = MutableHeaders(scope=message)
                if answer.get("content-type", "").startswith("text/html"):
                    answer.append("Link", _PRELOAD)
            await send(message)

        return await self.app(scope, receive, announce)

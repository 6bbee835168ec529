"""What Priorlab adds to Streamlit's server."""

import gc
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from starlette.middleware import Middleware
from starlette.routing import Route

from bayes_ui.delivery import Delivery, base_path, compress_ahead
from bayes_ui.routes import frames

ROUTES = [Route(base_path() + "/api/{version}/frames", frames)]
MIDDLEWARE = [Middleware(Delivery)]


@asynccontextmanager
async def lifespan(_: object) -> AsyncIterator[None]:
    compress_ahead()
    gc.freeze()  # the collector need not walk the imported modules again
    # A frame makes thousands of short-lived objects, while ended sessions wait for a full collection.
    gc.set_threshold(20_000, 2, 2)
    yield

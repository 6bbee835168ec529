"""The frame route, called as the stage calls it."""

from threading import Event
from urllib.parse import urlencode

import orjson
import pytest
from anyio.from_thread import start_blocking_portal
from starlette.requests import Request

from bayes_ui import render, routes
from bayes_ui.assets import VERSION
from bayes_ui.views import VIEWS
from tests.ui.frames import scenario


def request(version=VERSION, **changes):
    asked = {"view": "compare", "link": "n=10&k=7", "control": "k", "value": ["3"]} | changes
    query = urlencode(asked, doseq=True).encode()
    scope = {"type": "http", "query_string": query, "headers": [], "path_params": {"version": version}}
    return Request(scope)


def get(**changes):
    with start_blocking_portal() as loop:  # Playwright may hold this thread's own event loop
        return loop.call(routes.frames, request(**changes))


def patched(old, change):
    if isinstance(change, list):
        return change[0]
    if isinstance(old, list):
        return [patched(item, change[str(i)]) if str(i) in change else item for i, item in enumerate(old)]
    return {key: patched(item, change[key]) if key in change else item for key, item in old.items()}


def test_a_batch_holds_exactly_the_frames_of_the_page(monkeypatch):
    monkeypatch.setattr(routes, "BUDGET", 60)
    frame, changes = None, orjson.loads(get(value=["0", "3", "20"], edit=["n=20"]).body)
    for k, change in zip((0, 3, 20), changes, strict=True):
        frame = patched(frame, change)
        assert frame == orjson.loads(orjson.dumps(render.payload(VIEWS["compare"], scenario(f"n=20&k={k}"))))


def test_a_request_stops_when_its_time_is_up(monkeypatch):
    monkeypatch.setattr(routes, "BUDGET", 0)
    assert len(orjson.loads(get(link="n=977", value=["1", "2", "3"]).body)) == 1


def test_a_bad_value_gives_the_same_scenario_and_the_reason():
    ((frame,),) = orjson.loads(get(value=["11"]).body)
    assert frame["link"].startswith("n=10&k=7") and "cannot exceed" in frame["messages"][0]


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"view": "nothing"}, "compare"),
        ({"value": ["1"] * 17}, "1 to 16"),
        ({"edit": ["k=1"] * 41}, "edits"),
        ({"edit": ["k"]}, "id=value"),
        ({"link": "n=1e13"}, "Trials n"),
    ],
)
def test_refusals(changes, cause):
    response = get(**changes)
    assert response.status_code == 400 and cause in response.body.decode()


def test_frames_of_another_version_are_neither_served_nor_kept():
    assert get(version="0" * 12).status_code == 409
    assert get().headers["cache-control"] == "no-store"


def test_a_frame_that_takes_long_lets_other_visitors_pass(monkeypatch):
    begun, passed, payload = Event(), Event(), render.payload

    def slow_for_nine(view, current, messages):
        if current.data.n == 9:
            begun.set()
            assert passed.wait(20)
        return payload(view, current, messages)

    monkeypatch.setattr(render, "payload", slow_for_nine)
    with start_blocking_portal() as loop:
        slow = [loop.start_task_soon(routes.frames, request(link="n=9&k=1")) for _ in range(4)]
        assert begun.wait(20)
        assert loop.call(routes.frames, request()).status_code == 200
        passed.set()
        assert [each.result().status_code for each in slow] == [200] * 4


def test_only_totals_are_kept_between_requests():
    assert routes._kept_start("compare", "data=HHT", ()) is None
    assert routes._kept_start("compare", "n=3&k=2", ())[0].data.k == 2

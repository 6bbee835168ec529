"""Measurements in Chromium that work on any page with a plotly figure, ours or the stock app's."""

import itertools
import json
import statistics
import sys
import tempfile
import time
from contextlib import contextmanager

import psutil

from tests.harness import ROOT, serve

MOUSE_PERIOD = 1 / 125  # seconds between the reports of a USB mouse

# Notes the time of each key press, and of each display frame in which the drawn marks differ from the one before.
WATCH = """(source) => {
  window.presses = []; window.redraws = [];
  if (window.watching) return;
  window.watching = true;
  addEventListener("keydown", (event) => presses.push(event.timeStamp), true);
  const marks = eval(source);
  let last = marks();
  const look = () => {
    const now = marks();
    if (now !== last) redraws.push(performance.now());
    last = now;
    requestAnimationFrame(look);
  };
  requestAnimationFrame(look);
}"""

MARKS = """() => [...document.querySelectorAll(".scatterlayer path, .xtick text")]
  .map((node) => node.getAttribute("d") + node.getAttribute("transform")).join()"""
LINKS = "() => document.querySelector('.stage').dataset.link"


@contextmanager
def stock_server():
    """Run from an empty folder, so that none of Priorlab's settings apply. The flags only keep it off the network."""
    flags = [
        "--server.address=127.0.0.1",
        "--browser.gatherUsageStats=false",
        "--logger.hideWelcomeMessage=true",
    ]
    command = [sys.executable, "-m", "streamlit", "run", str(ROOT / "benchmarks/stock_app.py"), *flags]
    with tempfile.TemporaryDirectory() as folder, serve(command, cwd=folder) as server:
        yield server


def cpu_seconds(server):
    process = psutil.Process(server.pid)
    return sum(sum(each.cpu_times()[:2]) for each in (process, *process.children(recursive=True)))


def key_delay(page, slider, presses=15, pause=0.9):
    """The median milliseconds from a key press to the display frame that shows its curves."""
    page.evaluate(WATCH, MARKS)
    slider.focus()
    for _ in range(presses):
        page.wait_for_timeout(1000 * pause)
        seen = page.evaluate("redraws.length")
        page.keyboard.press("ArrowRight")
        page.wait_for_function(f"redraws.length > {seen}", polling=100)
    pressed, redrawn = page.evaluate("[presses, redraws]")
    return statistics.median(min(t for t in redrawn if t > press) - press for press in pressed)


def free_mouse(page):
    """Moves a pressed mouse as a real one moves: without waiting for the page, which Playwright's mouse does."""
    target = page.context.new_cdp_session(page).send("Target.getTargetInfo")["targetInfo"]["targetId"]
    browser = page.context.browser.new_browser_cdp_session()
    session = browser.send("Target.attachToTarget", {"targetId": target})
    ids = itertools.count(1)

    def move(x, y):
        event = {"type": "mouseMoved", "x": x, "y": y, "button": "left", "buttons": 1}
        message = {"id": next(ids), "method": "Input.dispatchMouseEvent", "params": event}
        browser.send("Target.sendMessageToTarget", session | {"message": json.dumps(message)})

    return move


def drag_rate(page, path, seconds=3.0, marks=MARKS):
    """Display frames a second in which the picture changed, while the mouse follows `path(share of the time)`."""
    page.mouse.move(*path(0))
    page.mouse.down()
    move = free_mouse(page)
    page.evaluate(WATCH, marks)
    began = time.perf_counter()
    while (share := (time.perf_counter() - began) / seconds) < 1:
        move(*path(share))
        time.sleep(-(time.perf_counter() - began) % MOUSE_PERIOD)
    count = page.evaluate("redraws.length")
    seconds = time.perf_counter() - began
    page.mouse.move(*path(1))
    page.mouse.up()
    return count / seconds


def sweep(start, end, legs=3):
    """To and fro between two points."""

    def path(share):
        along = 1 - abs(share * legs % 2 - 1)
        return tuple(a + along * (b - a) for a, b in zip(start, end, strict=True))

    return path

"""A running server and a browser, for the browser tests and the benchmarks."""

import os
import shutil
import socket
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path
from urllib.request import ProxyHandler, build_opener

from playwright.sync_api import sync_playwright

ROOT = Path(__file__).parent.parent
LAPTOP = {"viewport": {"width": 1366, "height": 768}}
PHONE = {"viewport": {"width": 390, "height": 844}, "has_touch": True, "is_mobile": True}
APP = (sys.executable, "-m", "streamlit", "run", str(ROOT / "app.py"))
QUIET = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"]

fetch = build_opener(ProxyHandler({})).open


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def wait_until_open(connect, process):
    for _ in range(600):
        assert process.poll() is None, "the server stopped"
        try:
            return connect().close()
        except OSError:
            time.sleep(0.1)
    raise TimeoutError(f"{process.args} did not come up")


def wait_until_healthy(url, process):
    wait_until_open(lambda: fetch(f"{url}/_stcore/health", timeout=2), process)


@contextmanager
def serve(command=APP, *, port=None, base="", cwd=ROOT, env=None):
    """Yields the server's process, with its address as `.url`."""
    port = port or free_port()
    flags = [f"--server.port={port}", "--server.headless=true", f"--server.baseUrlPath={base}"]
    process = subprocess.Popen([*command, *flags], cwd=cwd, env=os.environ | (env or {}))
    process.url = f"http://127.0.0.1:{port}/{base}".rstrip("/")
    try:
        wait_until_healthy(process.url, process)
        yield process
    finally:
        process.kill()
        process.wait()


@contextmanager
def chromium():
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=QUIET)
        yield browser
        browser.close()


class Visitor:
    """One browser tab, with the moves that a student makes."""

    def __init__(self, browser, url, **device):
        self.context = browser.new_context(**(LAPTOP | device))
        self.context.set_default_timeout(30_000)
        self.page, self.url = self.context.new_page(), url
        self.errors = []
        self.page.on("pageerror", lambda error: self.errors.append(str(error)))

    def open(self, path="/"):
        self.page.goto(self.url + path)
        return self.settle()

    def settle(self):
        """Wait until Streamlit has answered the last release, and that answer is drawn."""
        self.page.wait_for_function(
            """() => {
              const root = document.querySelector(".stage");
              return root?.dataset.settled === "true" && !root.stage.screen.drawing
                && document.querySelector('[data-test-script-state="notRunning"]');
            }"""
        )
        return self

    @property
    def session(self):
        return self.page.evaluate("document.querySelector('.stage').stage.data.session")

    def rejoin(self, lost):
        """Wait until a new session has taken the place of this one."""
        self.page.wait_for_function(
            "lost => (document.querySelector('.stage')?.stage.data.session ?? lost) !== lost", arg=lost
        )
        return self.settle()

    def slider(self, name):
        return self.page.get_by_role("slider", name=name, exact=True)

    def box(self, name):
        return self.page.get_by_role("textbox", name=f"{name}, exact value", exact=True)

    def type(self, name, value):
        self.box(name).fill(str(value))
        self.box(name).press("Enter")
        return self.settle()

    def click(self, name):
        self.page.get_by_role("button", name=name, exact=True).click()
        return self.settle()

    def choose(self, name, label):
        self.page.get_by_role("combobox", name=name, exact=True).select_option(label=label)
        return self.settle()

    def unfold(self, name):
        self.page.locator("summary", has_text=name).first.click()
        return self

    def along(self, name, share):
        """The point of a slider's track at this share of its length."""
        self.slider(name).scroll_into_view_if_needed()
        box = self.slider(name).bounding_box()
        return box["x"] + 8 + share * (box["width"] - 16), box["y"] + box["height"] / 2

    def drag(self, name, start, end, release=True):
        self.page.mouse.move(*self.along(name, start))
        self.page.mouse.down()
        self.page.mouse.move(*self.along(name, end), steps=12)
        return self.release() if release else self

    def release(self):
        self.page.mouse.up()
        return self.settle()

    @property
    def query(self):
        return self.page.evaluate("location.search.slice(1)")

    def rows(self, table=0):
        rows = self.page.locator(".stage table").nth(table).locator("tbody tr")
        return rows.evaluate_all(
            "rows => rows.map(row => [...row.cells].map(c => (c.lastChild ?? c).textContent))"
        )

    def text(self, part):
        """The text of a part of the stage: sentences, messages or legend."""
        return self.page.locator(f".stage .{part}").text_content()

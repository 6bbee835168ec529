"""Whatever happens to the server or the line, the student gets the same scenario back."""

import shutil
import socket
import sys
import threading
from contextlib import ExitStack, contextmanager, suppress
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from tests.harness import APP, ROOT, serve

TTL = 1  # seconds for which the server keeps a disconnected session
START = "/?n=100&k=50&prior=beta(1,1)"


class Line:
    """A relay between the browser and a server, which can be cut.

    While it is down, new connections wait. Refusing them would make Streamlit back off, and the tests slow.
    """

    def __init__(self, url):
        self.target, self.ends = ("127.0.0.1", urlsplit(url).port), []
        self.listener = socket.create_server(("127.0.0.1", 0))
        self.url = f"http://127.0.0.1:{self.listener.getsockname()[1]}"
        self.up = threading.Event()
        self.up.set()
        threading.Thread(target=self.accept, daemon=True).start()

    def accept(self):
        with suppress(OSError):
            while near := self.listener.accept()[0]:
                self.up.wait()
                far = socket.create_connection(self.target)
                self.ends += near, far
                for pair in (near, far), (far, near):
                    threading.Thread(target=self.carry, args=pair, daemon=True).start()

    def carry(self, source, sink):
        with source, suppress(OSError):
            while data := source.recv(65536):
                sink.sendall(data)
            sink.shutdown(socket.SHUT_RDWR)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.drop([self.listener, *self.ends])
        self.listener.close()

    def drop(self, ends):
        for end in ends:
            with suppress(OSError):
                end.shutdown(socket.SHUT_RDWR)

    @contextmanager
    def down(self):
        self.up.clear()
        self.drop(self.ends)
        yield
        self.up.set()

    @contextmanager
    def cut(self, student):
        """Down until the server has forgotten the student."""
        before = student.session
        with self.down():
            yield
            student.page.wait_for_timeout(2000 * TTL)
        student.rejoin(before)


@pytest.fixture(scope="module")
def url():
    with serve((*APP, f"--server.disconnectedSessionTTL={TTL}")) as server:
        yield server.url


@pytest.fixture
def line(url):
    with Line(url) as line:
        yield line


def enter(student, name, value):
    """Type a value without waiting for an answer."""
    student.box(name).fill(str(value))
    student.box(name).press("Enter")


def test_a_long_cut_keeps_the_scenario_and_the_edits_made_meanwhile(visitor, line):
    student = visitor(line.url).open(START).type("Successes k", 20)
    with line.cut(student):
        enter(student, "Prior A Shape α", 3)
        student.page.route("**/frames?*", lambda route: route.abort())
        student.slider("Successes k").focus()
        for _ in range(50):  # more than the server takes as separate edits
            student.page.keyboard.press("ArrowRight")
    assert student.query == "n=100&k=70&prior=beta(3,1)"
    assert student.rows()[0][1] == "Beta(73, 31)"


def test_the_scenario_follows_to_another_page_after_a_long_cut(visitor, line):
    student = visitor(line.url).open(START).type("Successes k", 20)
    with line.cut(student):
        pass
    student.page.get_by_test_id("stTopNavSection").first.click()
    student.page.get_by_role("menuitem", name="Evidence").click()
    student.page.wait_for_url("**/evidence?n=100&k=20&prior=beta(1,1)")


def test_a_long_cut_keeps_the_step_of_a_lesson(visitor, line):
    student = visitor(line.url).open("/lessons?lesson=one-flip")
    for button, place in ("Next", "step=2"), ("Reveal", "revealed=1"), ("Next", "step=3"):
        student.click(button).page.wait_for_url(f"**{place}**")
    with line.cut(student.settle()):
        enter(student, "Trials n", 4)
    assert student.query.startswith("lesson=one-flip&step=3&n=4&k=1&")
    expect(student.page.locator(".st-key-words")).to_contain_text("Area 1")
    student.click("Next").page.wait_for_url("**step=4&n=1&k=1**")


def test_a_long_cut_keeps_a_lesson_that_was_opened_from_the_list(visitor, line):
    student = visitor(line.url)
    student.page.goto(f"{line.url}/lessons")
    student.click("One flip").click("Next").page.wait_for_url("**step=2**")
    before = student.settle().query
    with line.cut(student):
        pass
    assert student.query == before
    student.click("Reveal").page.wait_for_url("**step=2&revealed=1**")


def upload_too_long_for_a_link(student):
    student.open("/?source=file&prior=beta(1,1)")
    file = {"name": "data.csv", "mimeType": "text/csv", "buffer": b"x\n" + b"1\n0\n1\n" * 10_000}
    student.page.locator("input[type=file]").set_input_files(file)
    student.page.wait_for_url("**n=30000&k=20000**")
    return student.settle()


def test_a_long_cut_keeps_the_totals_of_an_upload(visitor, line):
    student = upload_too_long_for_a_link(visitor(line.url))
    before = student.query
    with line.cut(student):
        enter(student, "Prior A Shape α", 3)
    assert student.query == before.replace("beta(1,1)", "beta(3,1)")
    expect(student.page.locator(".stage .note").first).to_contain_text("only totals")


def test_a_short_cut_loses_nothing(visitor):
    with serve() as server, Line(server.url) as line:
        student = upload_too_long_for_a_link(visitor(line.url))
        before = student.session, student.query.replace("beta(1,1)", "beta(3,1)")
        with line.down():
            enter(student, "Prior A Shape α", 3)
        assert (student.settle().session, student.query) == before
        expect(student.page.locator(".stage .note").first).to_contain_text("Used 30,000 rows")
        expect(student.page.get_by_role("combobox", name="Column", exact=True)).to_be_visible()


def test_a_restart_in_mid_drag(visitor):
    with serve() as server, Line(server.url) as line, ExitStack() as later:
        student = visitor(line.url).open(START).type("Prior A Shape α", 3)
        student.drag("Successes k", 0.5, 0.4, release=False)
        with line.cut(student):
            server.kill()
            server.wait()
            student.page.mouse.move(*student.along("Successes k", 0), steps=5)
            student.page.mouse.up()
            later.enter_context(serve(port=line.target[1]))
        assert student.query == "n=100&k=0&prior=beta(3,1)"
        assert student.rows()[0][1] == "Beta(3, 101)"


def test_an_open_tab_takes_an_upgrade_whole(visitor, line, tmp_path):
    for name in ".streamlit", "bayes_core", "bayes_ui", "lessons", "pages":
        shutil.copytree(ROOT / name, tmp_path / name)
    shutil.copy(ROOT / "app.py", tmp_path)
    for name, text in {
        "render.py": "old = payload\npayload = lambda *given: old(*given) | {'sentences': ['New frame.']}",
        "stage/feed.js": "window.newScript = true;",
    }.items():
        with (tmp_path / "bayes_ui" / name).open("a") as file:
            file.write(text)

    student = visitor(line.url).open(START).drag("Successes k", 0.5, 0.2)  # the tab now holds old frames
    student.page.evaluate("window.oldPage = true")
    with serve((sys.executable, "-m", "streamlit", "run", "app.py"), cwd=tmp_path) as upgraded:
        with line.cut(student):
            line.target = "127.0.0.1", urlsplit(upgraded.url).port
            enter(student, "Prior A Shape α", 3)
        student.page.wait_for_function("() => window.newScript && !window.oldPage")
        assert student.settle().query == "n=100&k=20&prior=beta(3,1)"
        assert student.page.locator(".stage").count() == 1
        student.drag("Successes k", 0.2, 0.5, release=False)
        expect(student.page.locator(".stage tbody tr")).to_contain_text("Beta(53, 51)")
        assert student.text("sentences") == "New frame."

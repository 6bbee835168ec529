"""The Dockerfile, built and run. `make test-image` runs these, which takes some minutes."""

import os
import shlex
import shutil
import subprocess
import sys
from contextlib import contextmanager

import pytest

from tests.browser.hosting.engines import Buildah, Docker
from tests.harness import ROOT, free_port, wait_until_healthy

OWN_SERVER = ["faults", "package"]  # browser tests that never use the app under test


@pytest.fixture(scope="module")
def engine(tmp_path_factory):
    has_docker = subprocess.run("docker info", shell=True, capture_output=True).returncode == 0
    folder = tmp_path_factory.mktemp("image")
    yield (Docker if has_docker else Buildah)(folder)
    shutil.rmtree(folder)


@pytest.fixture(scope="module")
def url():
    return None  # each test gives its visitor the address of its own container


@contextmanager
def container(engine, base="", volumes=None):
    port = free_port()
    env = {"STREAMLIT_SERVER_PORT": port, "STREAMLIT_SERVER_BASE_URL_PATH": base}
    # It shares the host's network, so it must not listen on every address here.
    with engine.start(env | {"STREAMLIT_SERVER_ADDRESS": "127.0.0.1"}, volumes or {}) as process:
        process.url, process.env = f"http://127.0.0.1:{port}/{base}".rstrip("/"), env
        wait_until_healthy(process.url, process)
        yield process


def health_check(engine):
    return engine.config["Healthcheck"]["Test"][1:]


def test_it_is_not_root_and_cannot_change_itself(engine):
    assert engine.run(["id", "-u"], {}).stdout.strip() == "10001"
    found = engine.run(["find", "/opt", "/src", "/lessons", "-writable", "-not", "-type", "l"], {})
    assert (found.returncode, found.stdout) == (0, "")


def test_the_browser_tests_pass_and_it_writes_only_under_tmp(engine):
    ignored = [f"--ignore=tests/browser/test_{name}.py" for name in OWN_SERVER]
    with container(engine) as app:
        command = [sys.executable, "-m", "pytest", "-q", "tests/browser", *ignored]
        tests = subprocess.run(command, cwd=ROOT, env=os.environ | {"PRIORLAB_TEST_URL": app.url})
        assert {path for path in engine.written() if not f"{path}/".startswith("/tmp/")} == set()
        assert tests.returncode == 0


def test_a_sub_path_with_own_lessons_is_healthy_until_it_stops_on_sigterm(engine, visitor, tmp_path):
    tmp_path.chmod(0o755)
    (tmp_path / "mine.toml").write_text("format=1\ntitle='Mine'\n[[steps]]\ntext='Hi'\nscenario='n=3&k=1'")
    with container(engine, "stats/priorlab", {tmp_path: "/lessons"}) as app:
        assert engine.run(health_check(engine), app.env).returncode == 0
        assert visitor(app.url).open("/lessons?lesson=mine").query.startswith("lesson=mine&step=1&n=3&k=1")
        engine.terminate(app)  # with the visitor still connected
        assert app.wait(10) == 0  # after ten seconds Docker would kill it
        assert engine.run(health_check(engine), app.env).returncode == 1


def test_it_starts_and_draws_with_no_network(engine):
    frame = (
        "from urllib.request import urlopen; from bayes_ui.assets import VERSION; "
        "print(urlopen(f'http://127.0.0.2:8501/api/{VERSION}/frames?view=compare&link=n%3D9&control=k&value=2').read())"
    )
    start, healthy = shlex.join(engine.config["Cmd"]), shlex.join(health_check(engine))
    script = (
        f"{start} & until {healthy} 2>&-; do sleep 1; done; python -c {shlex.quote(frame)}; kill $!; wait"
    )
    # Asking at a second address shows that, by default, it listens on all of them.
    assert "Beta(3, 8)" in engine.run(["sh", "-c", script], {}, offline=True).stdout

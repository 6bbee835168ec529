"""The wheel, and the `priorlab` command that it installs."""

import re
import shutil
import subprocess
import sys
import tomllib
import zipfile

import psutil
import pytest
from packaging.requirements import Requirement

from bayes_ui.lessons.library import library
from tests.harness import ROOT, serve

SHIPPED = {"bayes_core": "", "bayes_ui": "", "pages": "bayes_ui/site/", "lessons": "bayes_ui/site/"}
STRAYS = ["pages/compare.py~", "lessons/notes.txt", "bayes_ui/.DS_Store", ".streamlit/secrets.toml", ".env"]


@pytest.fixture(scope="module")
def wheel(tmp_path_factory):
    source = tmp_path_factory.mktemp("source")
    for name in *SHIPPED, ".streamlit":
        shutil.copytree(ROOT / name, source / name)
    for name in "app.py", "pyproject.toml", "README.md", "LICENSE":
        shutil.copy(ROOT / name, source)
    for name in STRAYS:
        (source / name).write_text("stray")
    subprocess.run([sys.executable, "-m", "build", "--wheel", "--no-isolation", source], check=True)
    (wheel,) = source.glob("dist/*.whl")
    return wheel


def test_the_wheel_holds_the_app_and_nothing_else(wheel):
    expected = {"bayes_ui/site/app.py", "bayes_ui/site/.streamlit/config.toml"} | {
        prefix + path.relative_to(ROOT).as_posix()
        for folder, prefix in SHIPPED.items()
        for path in (ROOT / folder).rglob("*")
        if path.is_file() and not re.search(r"\.pyc|~$|^\.", path.name)
    }
    with zipfile.ZipFile(wheel) as archive:
        assert {name for name in archive.namelist() if ".dist-info/" not in name} == expected


def test_the_pins_that_are_tested_meet_what_the_package_asks_for():
    pins = dict(re.findall(r"^(\S+)==([\d.]+)", (ROOT / "requirements.txt").read_text(), re.MULTILINE))
    for text in tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]["dependencies"]:
        wanted = Requirement(text)
        assert pins[wanted.name] in wanted.specifier


def test_the_command_serves_the_app_from_any_folder(wheel, visitor, tmp_path):
    target, elsewhere = tmp_path / "installed", tmp_path / "elsewhere"
    install = [sys.executable, "-m", "pip", "install", "--quiet", "--no-index", "--no-deps", "--target"]
    subprocess.run([*install, target, wheel], check=True)
    (elsewhere / "pages").mkdir(parents=True)  # a folder of the user's own, which must not be taken for ours
    command, env = [target / "bin/priorlab"], {"PYTHONPATH": str(target)}
    with serve(command, base="class", cwd=elsewhere, env=env) as server:  # three of Streamlit's flags
        listening = psutil.Process(server.pid).net_connections()
        assert {each.laddr.ip for each in listening if each.status == "LISTEN"} == {"127.0.0.1"}
        student = visitor(server.url).open("/lessons?lesson=one-flip&step=3")
        student.drag("Trials n", 0, 1, release=False)
        student.page.locator(".stage:not([data-link^='n=1&'])").wait_for()
        student.release().page.goto(f"{server.url}/lessons")
        for lesson in library({}).values():
            student.page.get_by_role("button", name=lesson.title, exact=True).wait_for()
        server.terminate()
        assert server.wait(30) == 0
    assert [path.name for path in elsewhere.rglob("*")] == ["pages"]

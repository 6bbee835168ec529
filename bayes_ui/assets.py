"""The scripts and styles that the stage loads, and the version that keeps them and frames fresh."""

import hashlib
from importlib.metadata import distribution, version
from pathlib import Path

import bayes_core

_HERE = Path(__file__).parent
SITE = _HERE / "site" if (_HERE / "site").is_dir() else _HERE.parent  # app.py: in a wheel, or in a checkout
ICON = (_HERE / "icon.svg").read_text(encoding="utf-8")
PLOTLY = Path(str(distribution("plotly").locate_file("plotly/package_data/plotly.min.js")))
ASSETS = {path.name: path for path in (PLOTLY, *_HERE.glob("stage/*.js"), *_HERE.glob("stage/*.css"))}


def _fingerprint() -> str:
    """Changes with any code that could change a frame, and is the same on every replica of one build."""
    digest = hashlib.sha256(" ".join(map(version, ("plotly", "numpy", "scipy"))).encode())
    for package in (_HERE, Path(bayes_core.__file__).parent):
        for path in sorted(package.rglob("*")):
            if path.suffix in (".py", ".js", ".css"):
                digest.update(path.read_bytes())
    return digest.hexdigest()[:12]


VERSION = _fingerprint()

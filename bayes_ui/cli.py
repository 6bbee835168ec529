"""The `priorlab` command: `streamlit run` on the installed app, with any flags passed on."""

import sys
from pathlib import Path

from streamlit.web import cli


def main() -> None:
    package = Path(__file__).parent
    site = package / "site" if (package / "site").is_dir() else package.parent  # a wheel, or a checkout
    cli.main_run.main([str(site / "app.py"), *sys.argv[1:]], prog_name="priorlab")

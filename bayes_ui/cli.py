"""The `priorlab` command: `streamlit run` on the installed app, with any flags passed on."""

import sys

from streamlit.web import cli

from bayes_ui.assets import SITE


def main() -> None:
    cli.main_run.main([str(SITE / "app.py"), *sys.argv[1:]], prog_name="priorlab")

"""The `priorlab` command: `streamlit run` on the installed app, with any flags passed on."""

import signal
import sys

from streamlit.web import cli

from bayes_ui.assets import SITE


def main() -> None:
    # Uvicorn raises the signal again once it has shut down, which would look like a failure to a service manager.
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(0))
    cli.main_run.main([str(SITE / "app.py"), *sys.argv[1:]], prog_name="priorlab")

"""Priorlab's navigation and server. Start it with `streamlit run app.py`."""

import streamlit as st

from bayes_ui.assets import ICON
from bayes_ui.routes import routes


def main() -> None:
    st.set_page_config(page_title="Priorlab", page_icon=ICON, layout="wide")
    pages = {
        "Update": [
            st.Page("pages/compare.py", title="Compare priors", default=True),
        ],
        "Go deeper": [
            st.Page("pages/jeffreys.py", title="Jeffreys' prior", url_path="jeffreys"),
        ],
        "Teach": [st.Page("pages/lessons.py", title="Lessons")],
    }
    st.navigation(pages, position="top").run()


app = st.App(main, routes=routes())

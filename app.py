"""Priorlab's navigation and server. Start it with `streamlit run app.py`."""

import streamlit as st

from bayes_ui import server
from bayes_ui.assets import ICON


def main() -> None:
    st.set_page_config(page_title="Priorlab", page_icon=ICON, layout="wide")
    pages = {
        "Update": [
            st.Page("pages/compare.py", title="Compare priors", default=True),
            st.Page("pages/sequence.py", title="Sequence", url_path="sequence"),
            st.Page("pages/predict.py", title="Predict", url_path="predict"),
            st.Page("pages/evidence.py", title="Evidence", url_path="evidence"),
        ],
        "Go deeper": [
            st.Page("pages/jeffreys.py", title="Jeffreys' prior", url_path="jeffreys"),
            st.Page("pages/information.py", title="Information", url_path="information"),
            st.Page("pages/geometry.py", title="Geometry", url_path="geometry"),
            st.Page("pages/imprecise.py", title="Sets of priors", url_path="imprecise"),
        ],
        "Teach": [st.Page("pages/lessons.py", title="Lessons")],
    }
    st.navigation(pages, position="top").run()


app = st.App(main, routes=server.ROUTES, middleware=server.MIDDLEWARE, lifespan=server.lifespan)

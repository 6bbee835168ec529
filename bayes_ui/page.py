"""The frame of every page: its question, its stage, and the working folded away below."""

import re
from pathlib import Path

import streamlit as st

from bayes_ui import session
from bayes_ui.frame import View
from bayes_ui.stage import stage

_STYLE = Path(__file__).with_name("page.css").read_text(encoding="utf-8")


def literal(text: str) -> str:
    """Markdown that shows the text as it is: no links, images, formulas or formatting."""
    return re.sub(r"[!-/:-@\[-`{-~]", lambda mark: f"\\{mark[0]}\u2060", text)


def page(question: str, view: View) -> None:
    st.html(f"<style>{_STYLE}</style>")
    st.title(question, anchor=False)
    stage(view)
    working(view)


def working(view: View) -> None:
    # Rendered only while open, which spares most visitors the formulas and their fonts.
    with (fold := st.expander("Show the working", key="working", on_change="rerun")):
        if fold.open:
            try:
                for caption, formula in view.working(session.current()):
                    st.markdown(literal(caption))
                    st.latex(formula)
            except ValueError as reason:
                st.markdown(literal(str(reason)))

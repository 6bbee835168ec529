"""The frame of every page: its question, its stage, and the working folded away below."""

from pathlib import Path

import streamlit as st

from bayes_ui import render, session
from bayes_ui.frame import View
from bayes_ui.markdown import literal
from bayes_ui.share import share_menu
from bayes_ui.shared import PROJECTOR
from bayes_ui.stage import stage
from bayes_ui.upload import upload_panel

_STYLE = Path(__file__).with_name("page.css").read_text(encoding="utf-8")


def page(question: str, view: View) -> None:
    heading(question, view)
    stage(view)
    working(view)


def heading(title: str, view: View | None = None, prefix: str = "") -> None:
    st.html(f"<style>{_STYLE}</style>")
    with st.container(key="heading", horizontal=True, vertical_alignment="center", gap="xsmall"):
        st.title(literal(title), anchor=False, width="stretch")
        if view:
            label = "Leave projector" if PROJECTOR.of(session.current()) else "Projector"
            st.button(label, key="projector", on_click=_switch_projector)
            share_menu(title, view, prefix)
    if view:
        upload_panel()


def _switch_projector() -> None:
    scenario = session.current()
    session.adopt(PROJECTOR.set(scenario, not PROJECTOR.of(scenario)))


def working(view: View) -> None:
    # Rendered only while open, which spares most visitors the formulas and their fonts.
    with (fold := st.expander("Show the working", key="working", on_change="rerun")):
        if fold.open:
            for caption, formula in render.working(view, session.current()):
                st.markdown(literal(caption))
                if formula:
                    st.latex(formula)

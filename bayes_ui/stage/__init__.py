"""The stage: one component that shows the controls and the Frames of every page."""

import secrets

import orjson
import streamlit as st

from bayes_ui import link, render, session
from bayes_ui.assets import VERSION
from bayes_ui.frame import View
from bayes_ui.glossary import GLOSSARY
from bayes_ui.views import VIEWS

# Streamlit sends a component's source with every rerun, so this only fetches the real, cached modules.
_LOADER = """
export default function (component) {
  const api = new URL(`api/${component.data.version}/`, location.href);
  window.stageModule ??= import(new URL("assets/stage.js", api)); // one version for as long as the page lives
  window.stageModule.then((stage) => stage.update(component, api), () => {
    component.parentElement.textContent = "The page could not load its scripts. Please reload it.";
  });
}
"""


def _receive() -> None:
    """A release: the link that the stage started from, and the edits made since."""
    message = st.session_state.stage.get("release")
    if message:
        st.session_state.stamp = message["stamp"]
    if message and message["epoch"] == session.epoch():
        scenario, _ = link.read(message["link"], session.held())
        session.keep(*render.edit(VIEWS[message["view"]], scenario, message["edits"]))


def stage(view: View, prefix: str = "") -> None:
    """Show the view for the current scenario. `prefix` goes before the scenario in the address bar."""
    scenario = session.current()
    data = {
        "version": VERSION,
        "view": view.key,
        "prefix": prefix,
        "about": scenario.data.describe(),
        "session": st.session_state.setdefault("id", secrets.token_hex(8)),
        "epoch": session.epoch(),
        "stamp": st.session_state.get("stamp"),
        "held": scenario.sample.hold() if scenario.sample else "",
        "terms": {term: GLOSSARY[term] for term in view.terms},
        "frame": orjson.dumps(render.payload(view, scenario, st.session_state.messages)).decode(),
    }
    component = st.components.v2.component("stage", js=_LOADER, isolate_styles=False)
    component(key="stage", data=data, on_release_change=_receive)

"""One visitor's current scenario. It comes from the address bar, from the stage, or from the page before."""

from collections.abc import Sequence
from typing import cast
from urllib.parse import urlencode

import streamlit as st

from bayes_ui import link
from bayes_ui.sample import Sample
from bayes_ui.scenario import Scenario


def _address() -> str:
    return urlencode(
        [(key, value) for key in st.query_params for value in st.query_params.get_all(key)], safe="(),:[]"
    )


def held() -> Sample | None:
    return cast(Scenario, st.session_state.scenario).sample if "scenario" in st.session_state else None


def epoch() -> int:
    return int(st.session_state.get("epoch", 0))


def adopt(scenario: Scenario, messages: Sequence[str] = ()) -> None:
    """Replace the scenario from outside the stage. Edits that are still on their way no longer count."""
    st.session_state.epoch = epoch() + 1
    keep(scenario, messages)


def keep(scenario: Scenario, messages: Sequence[str] = ()) -> None:
    """Make this the visitor's scenario. The stage then writes it to the address bar."""
    st.session_state.update(scenario=scenario, messages=list(messages), address=_address())


def current() -> Scenario:
    """Streamlit empties the query when the page changes, so only a new, non-empty one replaces the scenario."""
    address = _address()
    if "scenario" not in st.session_state or (address and address != st.session_state.address):
        keep(*link.read(address, held()))
    elif not address:
        st.session_state.address = ""
    return cast(Scenario, st.session_state.scenario)

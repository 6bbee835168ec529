"""Streamlit's widgets for a file: which one, and how to read it. The file stays in this visitor's session."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any, TypeVar

import streamlit as st
from starlette.formparsers import MultiPartParser

import bayes_core as bc
from bayes_core.reading import is_censorable
from bayes_ui import session, sources
from bayes_ui.markdown import literal

T = TypeVar("T")

# Starlette would move any upload over 1 MB to a temporary file. Streamlit limits the size before this does.
MultiPartParser.spool_max_size = 2**40


def upload_panel() -> None:
    with st.container():  # always there, so that the stage below keeps its place and is not built again
        if sources.source(session.current().origin) != "file":
            st.session_state.pop("upload", None)
            return
        with st.container(key="upload_row", horizontal=True, vertical_alignment="bottom"):
            file = st.file_uploader(
                "CSV, TSV or xlsx file", ["csv", "tsv", "txt", "xlsx"], key="file", width=330
            )
            problem = ""
            if not file:
                st.session_state.pop("upload", None)
            else:
                try:
                    _load(file.file_id, file.getvalue())
                except ValueError as error:
                    problem = str(error)
        if problem:
            st.warning(literal(f"{problem} The data below are as they were."))


def _load(id: str, content: bytes) -> None:
    from bayes_core.io import Table  # pandas takes a while to load, and most visitors never need it

    model = session.current().data
    if st.session_state.get("upload", {}).get("id") != id:
        st.session_state.upload = {"id": id}
    kept: dict[str, Any] = st.session_state.upload
    if kept.get("model") is not type(model):
        kept.update(model=type(model), read=(None,))
    columns = st.container(horizontal=True, vertical_alignment="bottom", width="content")
    with st.popover("Layout"):
        place = st.container()
        header = st.number_input(
            "Header row (0 for none)", 0, 1000, None, placeholder="Found", key=f"header{id}"
        )
        decimal = st.selectbox(
            "Decimal mark", sources.MARKS, format_func=sources.MARKS.__getitem__, key=f"mark{id}"
        )
    form = st.session_state.get(f"sheet{id}"), header, sources.DECIMALS[decimal]
    try:
        table = _once(kept, "table", form, lambda: Table(content, *form))
        kept.setdefault("sheets", (table.sheets, table.sheet))
    finally:  # a sheet that cannot be read must not take the choice of another with it
        sheets, first = kept.get("sheets", ((), ""))
        if len(sheets) > 1:
            place.selectbox("Sheet", sheets, sheets.index(first) if first else 0, key=f"sheet{id}")
    with columns:
        choices = _choices(table, model, f"{id}{type(model).__name__}{table.columns}")
    if choices[0] is None:
        table.suggest(model)  # raises, with the reason why no column was suggested
        raise ValueError("Choose a column.")

    def read() -> None:
        reading = table.read(model, *choices[:3], categories=choices[3].split(",") if choices[3] else ())
        session.adopt(sources.from_file(session.current(), reading))

    _once(kept, "read", (form, choices), read)


def _choices(table: Any, model: bc.Model, key: str) -> tuple[Any, Any, bool, str]:
    """The column, the second column, whether labels are swapped, and the names of the categories."""
    suggested = extra = None
    with suppress(ValueError):
        suggested = table.suggest(model)
    index = table.columns.index(suggested) if suggested in table.columns else None
    main = st.selectbox("Column", table.columns, index, placeholder="Choose", key=f"column{key}", width=190)
    if len(model.columns) > 1:
        offered = [None, *table.columns]
        at = offered.index(table.companion(model, suggested or ""))
        label = f"{model.columns[1].label} column"
        extra = st.selectbox(label, offered, at, lambda name: name or "None", key=f"extra{key}", width=190)
    swappable = model.columns[0].kind == "binary" or (is_censorable(model) and extra is not None)
    swap = swappable and st.toggle("Swap the two labels", key=f"swap{key}")
    names = ""
    if model.categories:
        names = st.text_input("Categories, in order", placeholder="As found", key=f"names{key}", width=260)
    return main, extra, swap, names.strip()


def _once(kept: dict[str, Any], name: str, inputs: object, work: Callable[[], T]) -> T:
    """The work's result or its error, which is not worked out again while the inputs stay the same."""
    if name not in kept or kept[name][0] != inputs:
        try:
            kept[name] = inputs, work(), None
        except ValueError as error:
            kept[name] = inputs, None, str(error)
    _, result, problem = kept[name]
    if problem:
        raise ValueError(problem)
    return result  # type: ignore[no-any-return]

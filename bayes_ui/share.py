"""The Share menu: the link, its QR code, a snippet for a course site, and downloads."""

import html
from collections.abc import Callable

import segno
import streamlit as st

from bayes_ui import export, link, render, session
from bayes_ui.frame import View
from bayes_ui.script import script

QR_LENGTH = 1200  # a denser code no longer scans from a projector


def share_menu(title: str, view: View, prefix: str) -> None:
    # Rendered only while open, so that an ordinary rerun pays nothing for it.
    with (menu := st.popover("Share", key="share", on_change="rerun")):
        if menu.open:
            # The browser reports its own address, so this is right behind any proxy and under a sub-path.
            home = (
                view.key == "compare" and not prefix
            )  # Streamlit drops the slash that ends the home page's path
            query = "&".join(filter(None, (prefix, link.write(session.current()))))
            address = f"{st.context.url}{'/' * home}?{query}"
            links, files, embedding = st.tabs(["Link", "Download", "Embed"])
            with links:
                _link(address)
            with files:
                _downloads(title, view)
            with embedding:
                st.text("Paste this into a course site:")
                source, label = html.escape(f"{address}&embed=true"), html.escape(title)
                snippet = f'<iframe src="{source}" title="{label}" width="100%" height="780"></iframe>'
                st.code(snippet, language=None, wrap_lines=True)


def _link(address: str) -> None:
    st.code(address, language=None, wrap_lines=True, height="content" if len(address) < 300 else 140)
    if len(address) > QR_LENGTH:
        st.text("This link is too long for a QR code.")
    else:
        code = segno.make_qr(address, error="l").png_data_uri(scale=8)
        st.html(f'<img class="qr" src="{code}" alt="QR code of the link">')


def _downloads(title: str, view: View) -> None:
    scenario = session.current()
    heading = f"{title} ({scenario.data.describe()})"

    def download(label: str, ending: str, make: Callable[[], str | bytes], mime: str = "text/plain") -> None:
        st.download_button(label, make, f"priorlab-{view.key}.{ending}", mime, on_click="ignore")

    with st.container(horizontal=True, gap="xsmall"):
        for kind in ("png", "svg"):  # drawn in the browser; shortcuts.js listens for these two
            st.button(f"Figure as {kind.upper()}", key=f"save-{kind}")
        download(
            "Table as CSV", "csv", lambda: export.tables_csv(render.draw(view, scenario).tables), "text/csv"
        )
        download(
            "Working as LaTeX", "tex", lambda: export.working_tex(heading, render.working(view, scenario))
        )
        download("Python script", "py", lambda: script(view, scenario))
    if sliders := {spec["name"]: id for id, spec in export.sliders(view, scenario).items()}:
        chosen = st.selectbox("A page that opens offline, with this slider", sliders)
        download(
            "Offline page",
            "html",
            lambda: export.offline_html(title, view, scenario, sliders[chosen]),
            "text/html",
        )

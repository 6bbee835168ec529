"""Users' text inside Streamlit's Markdown."""

import re


def literal(text: str) -> str:
    """Markdown that shows the text as it is: no links, images, formulas or formatting."""
    escaped = re.sub(r"[!-/:-@\[-`{-~]", r"\\\g<0>", " ".join(text.split()))
    # Escapes do not stop addresses and :shortcodes: from being recognised, but an unseen word joiner does.
    return re.sub(r"(\\[:@])(?=\S)|(www)(?=\\\.)", "\\g<0>\u2060", escaped, flags=re.IGNORECASE)

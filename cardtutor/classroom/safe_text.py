"""Other people's text, made safe for a terminal, a page or a file's name."""

import re
import unicodedata

_CONTROLS = re.compile("[\x00-\x1f\x7f-\x9f\u200b\u202a-\u202e\u2066-\u2069\ufeff]")


def one_line(text: str, most: int = 200) -> str:
    """A name or a message, without what could upset a terminal, a file or a page."""
    text = unicodedata.normalize("NFC", text[: most * 4].encode("utf-8", "replace").decode())
    text = " ".join(_CONTROLS.sub(" ", text).split())
    return text if len(text) <= most else text[: most - 3] + "..."


def file_name(text: str) -> str:
    """A name that any system takes for a file.

    >>> file_name("../Zoë <b>"), file_name("CON")
    ('Zoë b', 'CON_')
    """
    name = one_line(re.sub(r'[<>:"/\\|?*]', " ", text), 50).strip(". ") or "unnamed"
    reserved = re.match(r"(con|prn|aux|nul|com\d|lpt\d)(?=\.|$)", name, re.IGNORECASE)
    return f"{reserved[0]}_{name[reserved.end() :]}" if reserved else name

"""The text that a person would read on an `HTML` widget."""

import re
from html.parser import HTMLParser

_STARTS_A_LINE = {"br", "div", "h1", "h2", "h3", "h4", "h5", "h6", "hr", "li", "p", "td", "tr"}
_NEVER_SHOWN = {"script", "style"}
_NEVER_CLOSED = {"br", "hr", "img", "input"}
_HIDING_STYLE = re.compile(r"display\s*:\s*none|visibility\s*:\s*hidden")


def visible_text(html: str) -> str:
    """Tags are left out, and so is whatever they hide. An image counts as its alt text.

    >>> visible_text('<b>Pair</b><i style="display:none">Oops</i><img alt="4d">').split()
    ['Pair', '4d']
    """
    reader = _TextReader()
    reader.feed(html)
    reader.close()
    return "".join(reader.pieces)


class _TextReader(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.pieces: list[str] = []
        self._open_hidden_tags = 0  # Above 0 while the parser is inside a hidden element.

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        attributes = dict(attrs)
        style = attributes.get("style") or ""
        hides = tag in _NEVER_SHOWN or "hidden" in attributes or _HIDING_STYLE.search(style)
        if hides or self._open_hidden_tags:
            if tag not in _NEVER_CLOSED:
                self._open_hidden_tags += 1
            return
        self._add_gap(tag)
        if tag == "img":
            self.pieces.append(f"{attributes.get('alt') or ''} ")

    def handle_endtag(self, tag: str) -> None:
        if not self._open_hidden_tags:
            self._add_gap(tag)
        elif tag not in _NEVER_CLOSED:
            self._open_hidden_tags -= 1

    def handle_data(self, data: str) -> None:
        if not self._open_hidden_tags:
            self.pieces.append(re.sub(r"\s+", " ", data))

    def _add_gap(self, tag: str) -> None:
        self.pieces.append("\n" if tag in _STARTS_A_LINE else " ")

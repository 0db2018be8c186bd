"""Things to read, each as text and as HTML at once, so that the two always say the same.

The HTML has inline styles only, in colours that suit both themes.
"""

import re
import textwrap
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from cardlib.cards import printable
from cardlib.ui.markup import Markup, join, keep_spaces, tag

GREEN, RED, GREY, BLUE = "#2e9e5b", "#e0533d", "#8a8f98", "#3d8bdb"
TINT = "rgba(128,128,128,.12)"
CODE = f"font-family:var(--jp-code-font-family,monospace);background:{TINT};color:inherit"
_NO_FORMULAS = "tex2jax_ignore mathjax_ignore"  # A dollar sign in a learner's text stays one.


@dataclass(frozen=True, repr=False)
class Rich:
    """Something that a notebook draws, and a console prints."""

    text: str = ""
    html: Markup = Markup()  # noqa: RUF009 - immutable
    edge: str = BLUE  # The colour of a bar beside it, when it is a cell's whole output.

    def __bool__(self) -> bool:
        return bool(self.text or self.html)

    def __repr__(self) -> str:
        return printable(self.text.strip("\n"))

    def __html__(self) -> Markup:
        """For templates."""
        return self.html

    def _repr_html_(self) -> str:
        if not self.edge:
            return str(self.html)
        style = f"border-left:5px solid {self.edge};padding:.3em .9em;max-width:52em"
        return str(tag("div", self.html, class_=_NO_FORMULAS, style=f"{style};line-height:1.5"))


def words(text: str) -> Markup:
    """Text that stays text, with `backticks` set as code."""
    parts = [keep_spaces(part) for part in re.split("`([^`]+)`", text)]
    parts[1::2] = [tag("code", code, style=f"{CODE};padding:0 .2em") for code in parts[1::2]]
    return join(*parts)


def plain(text: str) -> Rich:
    return Rich(text, keep_spaces(text))


def line(text: str, lead: str = "") -> Rich:
    """Our own words, in which backticks mark code."""
    if not text:
        return Rich()
    strong = (tag("strong", lead), " ") if lead else ()
    return Rich(f"{lead} {text}".strip(), tag("div", *strong, words(text), style="margin:.45em 0"))


def heading(text: str) -> Rich:
    style = "font-size:1.1em;font-weight:700;margin:.9em 0 .2em"
    return Rich(f"\n{text}", tag("div", text, role="heading", aria_level=3, style=style))


def code_block(code: str, indent: str = "    ") -> Rich:
    style = f"{CODE};margin:.4em 0;padding:.5em .7em;white-space:pre-wrap;line-height:1.35"
    return Rich(textwrap.indent(code, indent), tag("pre", code, style=style)) if code else Rich()


def bullets(items: Sequence[str], sign: str = "  - ") -> Rich:
    listed = [tag("li", words(item), style="margin:.2em 0") for item in items]
    text = "\n".join(sign + item for item in items)
    return Rich(text, tag("ul", *listed, style="margin:.3em 0")) if items else Rich()


def quotation(text: str) -> Rich:
    """Someone's words, exactly as typed."""
    style = f"white-space:pre-wrap;margin:.3em 0;padding:.3em .7em;background:{TINT}"
    quoted = "\n".join(f"  > {row}" for row in text.splitlines())
    return Rich(quoted, tag("div", text, style=style, class_=_NO_FORMULAS))


def verdict(is_met: bool | None, text: str) -> Rich:
    word, sign, colour = {
        True: ("met", "✓", GREEN),
        False: ("missed", "✗", RED),
        None: ("not shown", "○", GREY),
    }[is_met]
    badge = tag("b", sign, role="img", aria_label=word, style=f"color:{colour};margin-right:.5em")
    return Rich(f"  [{word}] {text}", tag("div", badge, words(text)))


def links(lead: str, lessons: Sequence[str]) -> Rich:
    anchors = (tag("a", name.replace("_", " "), href=f"{name}.ipynb") for name in lessons)
    html = tag("div", tag("b", lead), " ", Markup(", ").join(anchors), ".", style="margin:.45em 0")
    return Rich(f"{lead} {', '.join(f'{name}.ipynb' for name in lessons)}", html)


def table(header: Sequence[str], rows: Iterable[Sequence[Rich]]) -> Rich:
    grid = [[plain(title) for title in header], *rows]
    widths = [max(len(cell.text) for cell in column) for column in zip(*grid, strict=True)]
    text = (
        "  ".join(cell.text.ljust(width) for cell, width in zip(row, widths, strict=True)).rstrip()
        for row in grid
    )
    style = "text-align:left;vertical-align:top;padding:.25em .5em"
    html = (
        tag("tr", *(tag("td" if number else "th", cell.html, style=style) for cell in row))
        for number, row in enumerate(grid)
    )
    return Rich("\n".join(text), tag("table", *html, style="margin:.4em 0;table-layout:auto"))


def together(*pieces: Rich, style: str | None = None, edge: str = BLUE) -> Rich:
    html = tag("div", *(piece.html for piece in pieces), style=style)
    return Rich("\n".join(piece.text for piece in pieces if piece.text), html, edge)


def folded(summary: str, *pieces: Rich, is_open: bool = False) -> Rich:
    inside = together(*pieces)
    head = tag("summary", words(summary), style="cursor:pointer")
    html = tag("details", head, inside.html, open="" if is_open else None)
    return Rich(f"{summary}\n{inside.text}", html)

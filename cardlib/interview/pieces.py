"""Things to read, each as text and as HTML at once, so that the two always say the same."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from cardlib.cards import printable
from cardlib.practice import markup
from cardlib.practice.report import Rows, Shown
from cardlib.ui._markup import Markup, join, tag
from cardlib.ui.pictures import cards_html, rows_text

_IN_A_ROW = "display:flex;align-items:center"


@dataclass(frozen=True, repr=False)
class Piece:
    text: str = ""
    html: str = ""

    def __repr__(self) -> str:
        return printable(self.text.strip("\n"))

    def _repr_html_(self) -> str:
        return markup.panel(markup.BLUE, self.html)


def together(*pieces: Piece, style: str | None = None) -> Piece:
    html = tag("div", *(Markup(piece.html) for piece in pieces), style=style)
    return Piece("\n".join(piece.text for piece in pieces if piece.text), str(html))


def folded(summary: str, *pieces: Piece) -> Piece:
    inside = together(*pieces)
    html = tag("details", tag("summary", summary, style="cursor:pointer"), Markup(inside.html))
    return Piece(f"{summary}\n{inside.text}", html)


def line(text: str, lead: str = "") -> Piece:
    """Our own words, in which backticks mark code."""
    return Piece(f"{lead} {text}".strip(), markup.paragraph(text, lead)) if text else Piece()


def heading(text: str) -> Piece:
    style = "font-size:1.1em;font-weight:700;margin:.9em 0 .2em"
    return Piece(f"\n{text}", tag("div", text, role="heading", aria_level=3, style=style))


def verdict(is_met: bool | None, text: str) -> Piece:
    word, sign, colour = {
        True: ("met", "✓", markup.GREEN),
        False: ("missed", "✗", markup.RED),
        None: ("not measured", "○", markup.GREY),
    }[is_met]
    badge = tag("b", sign, role="img", aria_label=word, style=f"color:{colour};margin-right:.5em")
    return Piece(f"  [{word}] {text}", tag("div", badge, markup.words(text)))


def quotation(text: str) -> Piece:
    """The candidate's words, exactly as typed."""
    style = "white-space:pre-wrap;margin:.3em 0;padding:.3em .7em;background:rgba(128,128,128,.12)"
    quoted = "\n".join(f"  > {row}" for row in text.splitlines())
    return Piece(quoted, tag("div", text, style=style, class_="tex2jax_ignore mathjax_ignore"))


def cards(rows: Rows) -> Piece:
    indented = "\n".join(f"  {row}" for row in rows_text(rows).splitlines())
    cells = (
        tag("div", tag("b", label), _drawn(shown), style=f"{_IN_A_ROW};gap:.5em")
        for label, shown in rows
    )
    return Piece(indented, tag("div", *cells, style=f"{_IN_A_ROW};flex-wrap:wrap;gap:0 1.3em"))


def _drawn(shown: Shown) -> Markup:
    return tag("span", shown) if isinstance(shown, str) else cards_html(shown, small=True)


def links(lead: str, lessons: Sequence[str]) -> Piece:
    anchors = [tag("a", name.replace("_", " "), href=f"{name}.ipynb") for name in lessons]
    listed = Markup(", ".join(anchors))
    html = tag("div", tag("b", lead), " ", listed, ".", style="margin:.45em 0")
    return Piece(f"{lead} {', '.join(f'{name}.ipynb' for name in lessons)}", html)


def table(header: Sequence[str], rows: Iterable[Sequence[Piece]]) -> Piece:
    grid = [[plain(title) for title in header], *rows]
    widths = [max(len(cell.text) for cell in column) for column in zip(*grid, strict=True)]
    text = (
        "  ".join(cell.text.ljust(width) for cell, width in zip(row, widths, strict=True)).rstrip()
        for row in grid
    )
    style = "text-align:left;padding:.25em .5em"
    html = (
        tag("tr", *(tag("td" if number else "th", Markup(c.html), style=style) for c in row))
        for number, row in enumerate(grid)
    )
    return Piece("\n".join(text), tag("table", *html, style="margin:.4em 0;table-layout:auto"))


def plain(text: str) -> Piece:
    return Piece(text, join(text))


def clock_time(seconds: float) -> str:
    """
    >>> clock_time(65.9), clock_time(3600)
    ('1:05', '1:00:00')
    """
    minutes, second = divmod(int(seconds), 60)
    hours, minute = divmod(minutes, 60)
    return f"{hours}:{minute:02}:{second:02}" if hours else f"{minute}:{second:02}"

"""Cards drawn as HTML.

Only images and inline styles are used, because JupyterLab strips inline SVG and style sheets
from a notebook that it does not trust.
"""

import re
import textwrap
from collections.abc import Iterable, Mapping
from typing import Any, TypeAlias

from cardlib.cards import SUIT_NAMES, Card, CardError, Cards, CardsLike, parse_cards
from cardlib.ui.faces import INK, face_url, spoken, suit_label
from cardlib.ui.markup import Markup, join, keep_spaces, tag
from cardlib.ui.rich import Rich

Row: TypeAlias = tuple[str, CardsLike]
Shown: TypeAlias = Cards | str  # What a row holds: cards to draw, or text.

_SUITS_BY_NAME = {name: suit for suit, name in SUIT_NAMES.items()}
_NEARLY_A_CARD = re.compile(r"(\d+|[TJQKA])[a-z]{0,2}")
_LIT = ";border-radius:7px;box-shadow:0 0 0 3px #f0b400"
_LOOKS = {"yes": _LIT, "decides": _LIT, "no": ";opacity:0.68"}
_BOLD_LETTER_EMS = 0.6
_NARROWEST_LABEL_EMS, _WIDEST_LABEL_EMS = 8.5, 14
_SIGNS = {"yes": "✓", "no": "✗"}


def cards_html(
    cards: CardsLike, *, marks: Mapping[Card, str] | None = None, small: bool = False
) -> Markup:
    """Cards in a row that wraps.

    `marks` maps cards to "yes" (ringed, with a tick), "no" (faded, with a cross), "decides"
    (ringed) or any other short caption.
    """
    drawn = [_card(card, (marks or {}).get(card), small) for card in _with_repeats(cards)]
    return tag("span", *drawn) if drawn else tag("i", "no cards")


def rows_html(rows: Iterable[Row], *, small: bool = False) -> Markup:
    """Labelled rows. A string is text, or a suit if it names one; anything else is cards."""
    rows = list(rows)
    # One width for every label keeps the cards in line.
    needed = max((round(_BOLD_LETTER_EMS * len(label), 1) for label, _ in rows), default=0)
    width = min(max(_NARROWEST_LABEL_EMS, needed), _WIDEST_LABEL_EMS)
    return join(*(_row(label, width, _content(value, small)) for label, value in rows))


def rows_text(rows: Iterable[Row]) -> str:
    """The same rows in plain text.

    >>> print(rows_text([("Trumps", "hearts"), ("Table", ["6s", "9s"]), ("Hand", [])]))
    Trumps: hearts
    Table: 6s 9s
    Hand: no cards
    """
    lines = []
    for label, value in rows:
        text = value if isinstance(value, str) else str(_with_repeats(value) or "no cards")
        under_the_first_line = "\n" + " " * len(f"{label}: ")
        lines.append(f"{label}: {text}".replace("\n", under_the_first_line))
    return "\n".join(lines)


def card_rows(rows: Iterable[Row], *, small: bool = True) -> Rich:
    """Labelled rows, as a part of something longer."""
    rows = list(rows)
    return Rich(textwrap.indent(rows_text(rows), "  "), rows_html(rows, small=small))


def cards_abreast(rows: Iterable[Row]) -> Rich:
    """The same side by side, where there is room."""
    rows, abreast = list(rows), "display:flex;align-items:center"
    cells = (
        tag("div", tag("b", label), tag("span", _content(value, True)), style=f"{abreast};gap:.5em")
        for label, value in rows
    )
    html = tag("div", *cells, style=f"{abreast};flex-wrap:wrap;gap:0 1.3em")
    return Rich(textwrap.indent(rows_text(rows), "  "), html)


def show(**rows: object) -> Rich:
    """Draw labelled rows of cards. A value that is not cards is shown as text.

    >>> show(trumps="hearts", table="6s 9s", your_hand=["Js", "4s"])
    Trumps: hearts
    Table: 6s 9s
    Your hand: Js 4s
    """
    labelled = [(_label(name), _cards_or_text(value)) for name, value in rows.items()]
    return Rich(rows_text(labelled), rows_html(labelled), edge="")


def _label(name: str) -> str:
    """`hand_b` is "Hand B", but `a_flush` is "A flush"."""
    words = name.replace("_", " ").split()
    if words and len(words[-1]) == 1:
        words[-1] = words[-1].upper()
    label = " ".join(words)
    return label[:1].upper() + label[1:]


def _cards_or_text(value: Any) -> Cards | str:
    if value is None:
        return "none"
    try:
        return _with_repeats(value)
    except CardError:
        words = value.split() if isinstance(value, str) else value
        if not isinstance(words, list | tuple) or not all(isinstance(w, str) for w in words):
            return str(value)
        if any(map(_is_card, words)) and all(map(_NEARLY_A_CARD.fullmatch, words)):
            raise  # "6s 1s" is a slip, not a sentence.
        return str(value)


def _is_card(text: str) -> bool:
    try:
        Card(text)
    except CardError:
        return False
    return True


def _with_repeats(cards: CardsLike) -> Cards:
    """A picture may show a card twice: that is how a faulty deal looks."""
    if isinstance(cards, str):
        words = cards.split()
        return Cards(map(Card, words)) if all(map(_is_card, words)) else parse_cards(cards)
    if isinstance(cards, Card) or not isinstance(cards, Iterable):
        return parse_cards(cards)
    return Cards(card for item in cards for card in parse_cards([item]))


def _content(value: CardsLike, small: bool) -> str:
    if not isinstance(value, str):
        return cards_html(value, small=small)
    if suit := _SUITS_BY_NAME.get(value):
        return chip(suit_label(suit), suit)
    if "\n" in value:  # Printed output, whose columns must line up.
        return tag("span", value, style="display:block;white-space:pre-wrap;font-family:monospace")
    return keep_spaces(value)


def chip(text: str, suit: str) -> Markup:
    """Text in a suit's ink, on white so that it reads in a dark theme too."""
    return tag(
        "b",
        text,
        style=f"background-color:#fff;color:{INK[suit]};border:1px solid #999;"
        "border-radius:4px;padding:1px 5px;white-space:nowrap",
    )


def _row(label: str, label_ems: float, content: str) -> Markup:
    return tag(
        "div",
        tag("b", label, " ", style=f"min-width:{label_ems}em;margin-right:8px"),
        tag("span", content),
        style="display:flex;align-items:center;margin:6px 0",
        class_="mathjax_ignore",  # Text between two dollar signs is not a formula.
    )


def _card(card: Card, mark: str | None, small: bool) -> Markup:
    width, height = (35, 49) if small else (65, 91)
    look = _LOOKS.get(mark or "", "")
    image = tag(
        "img",
        alt=spoken(card),
        width=width,
        height=height,
        style=f"margin:2px;vertical-align:top{look}",
        src=face_url(card, small),
    )
    if mark is None:
        return image
    caption = _SIGNS.get(mark, mark) if small else f"{_SIGNS.get(mark, '')} {mark}".strip()
    return tag(
        "span",
        image,
        tag("b", caption, style="display:block;line-height:1.3"),
        style="display:inline-block;vertical-align:top;text-align:center",
    )

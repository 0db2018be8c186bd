"""The face of each card, as SVG. Suits are shapes, since a phone turns the symbols into emoji."""

from base64 import b64encode
from functools import cache

from cardlib.cards import SUIT_NAMES, Card
from cardlib.ui.markup import Markup, tag

INK = {"c": "#16181d", "d": "#c4161c", "h": "#c4161c", "s": "#16181d"}
# U+FE0E after a symbol asks for it as text. Without that, a phone would draw an emoji.
SYMBOLS = {"c": "♣\ufe0e", "d": "♦\ufe0e", "h": "♥\ufe0e", "s": "♠\ufe0e"}

_RANK_WORDS = dict(
    zip(
        "23456789TJQKA",
        "two three four five six seven eight nine ten jack queen king ace".split(),  # noqa: SIM905
        strict=True,
    )
)

# The suits as SVG paths. Each is about 20 units across, around the origin.
_SHAPES = {
    "c": "M-3-2A5 5 0 1 1 3-2A4.8 4.8 0 1 1 1 4Q1 8 4 10H-4Q-1 8-1 4A4.8 4.8 0 1 1-3-2",
    "d": "M0-11Q4-5 9 0Q4 5 0 11Q-4 5-9 0Q-4-5 0-11",
    "h": "M0 10C-4 4-10 0-10-5C-10-11-1-11 0-5C1-11 10-11 10-5C10 0 4 4 0 10",
    "s": "M0-11C4-5 10-2 10 3C10 8 3 8 1 4Q1 8 4 10H-4Q-1 8-1 4C-3 8-10 8-10 3C-10-2-4-5 0-11",
}
# A jack, queen or king is drawn as its cap or crown.
_HATS = {
    "J": "M36 62Q34 44 51 45Q56 33 67 32Q65 42 59 48Q65 53 64 62ZM36 64H64V68H36",
    "Q": "M37 62L32 42L41 52L43 37L50 50L57 37L59 52L68 42L63 62ZM37 64H63V68H37",
    "K": "M37 62Q27 44 40 44Q45 44 48 47V39H44V35H48V31H52V35H56V39H52V47Q55 44 60 44"
    "Q73 44 63 62ZM37 64H63V68H37",
}

# Where the pips (the small suit signs) go, on a face of 100 by 140. Those in a rank's first list
# are drawn a second time, upside down in the lower half. Those in its second list are drawn once.
_Places = list[tuple[float, float]]
_CORNERS: _Places = [(38, 24), (62, 24)]
_INNER: _Places = [(38, 55), (62, 55)]
_WAIST: _Places = [(38, 70), (62, 70)]
_CENTRE: _Places = [(50, 70)]
_PIPS_TWICE_AND_ONCE: dict[str, tuple[_Places, _Places]] = {
    "2": ([(50, 24)], []),
    "3": ([(50, 24)], _CENTRE),
    "4": (_CORNERS, []),
    "5": (_CORNERS, _CENTRE),
    "6": (_CORNERS, _WAIST),
    "7": (_CORNERS, [*_WAIST, (50, 47)]),
    "8": ([*_CORNERS, (50, 47)], _WAIST),
    "9": (_CORNERS + _INNER, _CENTRE),
    "T": ([*_CORNERS, *_INNER, (50, 39.5)], []),
}


def spoken(card: Card) -> str:
    """A card's name for a screen reader.

    >>> spoken(Card("Th"))
    'ten of hearts'
    """
    return f"{_RANK_WORDS[card.rank]} of {SUIT_NAMES[card.suit]}"


def suit_label(suit: str) -> str:
    return f"{SYMBOLS[suit]} {SUIT_NAMES[suit]}"


def printed_rank(rank: str) -> str:
    return "10" if rank == "T" else rank


@cache
def face_url(card: Card, small: bool = False) -> str:
    """The card as a data URL. A small card has one big rank and one big suit."""
    shrink = "scale(.85)" if card.rank in "9T" and not small else None  # Room for every pip.
    return svg_url(
        "0 0 100 140",
        tag(
            "rect", x=1, y=1, width=98, height=138, rx=9, fill="#fff", stroke="#888", stroke_width=2
        ),
        tag("defs", tag("path", id="s", d=_SHAPES[card.suit], transform=shrink)),
        tag(
            "g",
            *(_small_face(card) if small else _full_face(card)),
            fill=INK[card.suit],
            style="font:700 26px Arial,sans-serif;text-anchor:middle",
        ),
    )


def suit_url(suit: str) -> str:
    return svg_url("-11 -11 22 22", tag("path", d=_SHAPES[suit], fill=INK[suit]))


def _small_face(card: Card) -> list[Markup]:
    return [tag("text", printed_rank(card.rank), x=50, y=62, font_size=62), _pip(50, 100, 2.5)]


def _full_face(card: Card) -> list[Markup]:
    twice, once = _PIPS_TWICE_AND_ONCE.get(card.rank, ([], []))
    squeeze = {"textLength": 22, "lengthAdjust": "spacingAndGlyphs"} if card.rank == "T" else {}
    index = [tag("text", printed_rank(card.rank), x=15, y=27, **squeeze), _pip(15, 41, 0.8)]
    face = [
        tag("g", *index, *(_pip(x, y) for x, y in twice), id="t"),
        tag("use", href="#t", transform="rotate(180 50 70)"),
        *(_pip(x, y) for x, y in once),
    ]
    if card.rank == "A":
        face.append(_pip(50, 70, 2.4))
    elif card.rank in _HATS:
        face += [
            tag("rect", x=28, y=22, width=44, height=96, rx=4, fill="#fbf1d3", stroke="#b8860b"),
            tag("path", d=_HATS[card.rank], fill="#b8860b"),
            _pip(50, 92, 1.6),
        ]
    return face


def _pip(x: float, y: float, scale: float = 1) -> Markup:
    if scale == 1:
        return tag("use", href="#s", x=x, y=y)
    return tag("use", href="#s", transform=f"matrix({scale} 0 0 {scale} {x} {y})")


def svg_url(box: str, *parts: Markup) -> str:
    svg = tag("svg", *parts, xmlns="http://www.w3.org/2000/svg", viewBox=box)
    return "data:image/svg+xml;base64," + b64encode(svg.encode("ascii")).decode("ascii")

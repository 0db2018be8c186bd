"""The green cloth and what lies on it, for the pickers and the play table."""

from cardlib.cards import Card
from cardlib.ui.faces import SYMBOLS, printed_rank, spoken, suit_label
from cardlib.ui.markup import Markup, join, tag
from cardlib.ui.pictures import chip

GOLD = "#ffd75e"
_EMPTY_PLACE = (
    "display:inline-block;vertical-align:top;width:61px;height:87px;margin:2px;"
    "border:2px dashed #8fbba2;border-radius:7px"
)


def felt(*parts: str) -> Markup:
    style = "background-color:#17593a;color:#fff;border-radius:10px;padding:6px 12px"
    return tag("div", *parts, style=f"{style};margin-bottom:8px")


def trumps_label(trump: str | None) -> Markup:
    if trump is None:
        return join("No trumps")
    return join("Trumps ", chip(suit_label(trump), trump))


def card_chip(card: Card) -> Markup:
    written = chip(f"{printed_rank(card.rank)}{SYMBOLS[card.suit]}", card.suit)
    return tag("span", written, role="img", aria_label=spoken(card))


def empty_place() -> Markup:
    return tag("span", style=_EMPTY_PLACE)

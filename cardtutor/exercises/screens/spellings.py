"""Finds ranks, suits, cards and categories in the text that a learner's program shows."""

import re

from cardlib import cards
from cardlib.poker import Category

_RANK_WORDS = "two three four five six seven eight nine ten jack queen king ace"
_SUIT_SIGNS = {"c": "♣♧", "d": "♦♢", "h": "♥♡", "s": "♠♤"}

# Each maps a spelling, in lower case, to the course's own letter.
_RANKS = {"10": "T"}
for _rank, _word in zip(cards.RANKS, _RANK_WORDS.split(), strict=True):
    _RANKS |= dict.fromkeys([_rank.lower(), _word], _rank)
_SUITS: dict[str, str] = {}
for _suit, _name in cards.SUIT_NAMES.items():
    _SUITS |= dict.fromkeys([_suit, _name, _name.removesuffix("s"), *_SUIT_SIGNS[_suit]], _suit)

_RANK = "10|[2-9TJQKA]"
_RANK_WORD = _RANK_WORDS.replace(" ", "|")
_SIGN = "[♣♧♦♢♥♡♠♤]"
_SUIT_WORD = "(?i:(?:club|diamond|heart|spade)s?)"
# Every alternative has two groups: the rank and the suit, in either order.
CARD_IN_TEXT = re.compile(
    rf"""
      (?<!\w) ({_RANK}) \s* ({_SIGN}) [\ufe0e\ufe0f]?                       # Q♥
    | (?<!\w) ({_RANK}) [ ]? (?i:of[ ])? ({_SUIT_WORD}|[cdhsCDHS]) (?!\w)   # Qh, Q of hearts
    | (?<!\w) (?i:({_RANK_WORD})) (?i:[ ]of)? [ ]? ({_SUIT_WORD}|{_SIGN}) (?!\w)  # queen of hearts
    | ({_SIGN}) [\ufe0e\ufe0f]? ({_RANK}) (?!\w)                            # ♥Q
    """,
    re.VERBOSE,
)
# These spell cards, but are English too: "As you like", "Ah", "A heart", "no 5s".
_ALSO_ENGLISH = re.compile(rf"A[sShH]|A {_SUIT_WORD}|\d+s")
# The longest names come first, so that "straight flush" is not read as "straight".
CATEGORY_PATTERN = "|".join(sorted(Category, key=len, reverse=True))
_CATEGORY_IN_TEXT = re.compile(rf"\b(?:{CATEGORY_PATTERN})\b")


def rank_named(text: object) -> str:
    """The rank that the whole text stands for, or "".

    >>> rank_named(10), rank_named("Queen"), rank_named("Pick one")
    ('T', 'Q', '')
    """
    return _RANKS.get(str(text).strip().lower(), "")


def suit_named(text: object) -> str:
    """The suit that the whole text stands for, or "".

    >>> suit_named("h"), suit_named("♠ Spades"), suit_named("Pick a heart")
    ('h', 's', '')
    """
    parts = re.findall(rf"\w+|{_SIGN}", str(text).lower())
    suits = {_SUITS.get(part, "") for part in parts}
    return suits.pop() if len(suits) == 1 else ""


def card_named(text: object) -> str:
    """The card that the whole text stands for, or "".

    >>> card_named("10 ♥"), card_named("Queen of spades"), card_named("Pick one")
    ('Th', 'Qs', '')
    """
    match = CARD_IN_TEXT.fullmatch(str(text).strip())
    return card_matched(match) if match else ""


def card_matched(match: re.Match[str]) -> str:
    """The course's own name for a match of CARD_IN_TEXT."""
    first, second = (group.lower() for group in match.groups() if group)
    if first in _SUITS:
        return _RANKS[second] + _SUITS[first]
    return _RANKS[first] + _SUITS[second]


def cards_in(text: str) -> list[str]:
    """The cards that a text names.

    >>> cards_in("Such as Qh, 10♠ or the two of clubs")
    ['Qh', 'Ts', '2c']
    """
    return [card_matched(match) for match in CARD_IN_TEXT.finditer(text)]


def unmistakable_cards_in(text: str) -> list[str]:
    """The cards that a text names, apart from those that may be ordinary words.

    >>> unmistakable_cards_in("As you like: Qh, or the ace of clubs")
    ['Qh', 'Ac']
    """
    matches = CARD_IN_TEXT.finditer(text)
    return [card_matched(match) for match in matches if not _ALSO_ENGLISH.fullmatch(match[0])]


def categories_in(text: str) -> list[str]:
    """The categories that a text names.

    >>> categories_in("A Straight Flush beats three-of-a-kind!")
    ['straight flush', 'three of a kind']
    """
    return _CATEGORY_IN_TEXT.findall(plain_words(text))


def other_words_in(text: str) -> list[str]:
    """The words of a text, apart from its cards and categories.

    >>> other_words_in("Qh Qs 2c: A pair!")
    ['a']
    """
    rest = _CATEGORY_IN_TEXT.sub(" ", plain_words(CARD_IN_TEXT.sub(" ", text)))
    return re.findall(r"[^\W\d]+", rest)


def plain_words(text: str) -> str:
    """In lower case, and with one space in place of hyphens, underscores and runs of spaces."""
    return re.sub(r"[ \t_-]+", " ", text.lower())

"""The ways in which a learner's widget may write a rank, a suit or a card."""

import re
from itertools import product

from cardlib import cards

_WORDS = "two three four five six seven eight nine ten jack queen king ace"
RANKS = {
    spelling: rank
    for rank, word in zip(cards.RANKS, _WORDS.split(), strict=True)
    for spelling in (rank.lower(), word)
} | {"10": "T"}
SUITS = {
    spelling: suit
    for (suit, name), signs in zip(cards.SUIT_NAMES.items(), ["♣♧", "♦♢", "♥♡", "♠♤"], strict=True)
    for spelling in (suit, name, name[:-1], *signs, signs[0] + name, name + signs[0])
}
CARDS = {r + of + s: RANKS[r] + SUITS[s] for r, of, s in product(RANKS, ["", "of"], SUITS)}

_RANK = "|".join(RANKS)
_CARD_IN_TEXT = re.compile(
    rf"(?<!\w)(?:(?i:(?:{_RANK}) ?(?:[♣♧♦♢♥♡♠♤]|(?:of )?(?:club|diamond|heart|spade)s?))"
    r"|(?:10|[2-9TJQKA]) ?[cdhsCDHS])(?!\w)"
)


def spelt(text: object, spellings: dict[str, str]) -> str:
    """The course's own spelling, or nothing.

    >>> spelt("10 ♥", CARDS), spelt("Queen of spades", CARDS), spelt("Pick one", CARDS)
    ('Th', 'Qs', '')
    """
    return spellings.get(re.sub(r"[\s\ufe0e\ufe0f]", "", str(text).lower()), "")


def without_cards(text: str) -> str:
    return _CARD_IN_TEXT.sub("", text)


def cards_in(text: str) -> list[str]:
    """The cards that a text names.

    >>> cards_in("Such as Qh, 10♠ or the two of clubs")
    ['Qh', 'Ts', '2c']
    """
    return [spelt(found, CARDS) for found in _CARD_IN_TEXT.findall(text)]

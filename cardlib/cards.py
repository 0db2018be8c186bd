"""Cards: what one is, how people write them, and dealing from a seeded deck."""

import operator
import random
import re
import reprlib
import sys
import unicodedata
from collections.abc import Callable, Iterable
from contextvars import ContextVar
from dataclasses import dataclass
from itertools import islice
from typing import TypeAlias

RANKS = "23456789TJQKA"
SUITS = "cdhs"
SUIT_NAMES = {"c": "clubs", "d": "diamonds", "h": "hearts", "s": "spades"}
MAX_TEXT = 1000  # A whole deck pasted as a list takes about a third of this.


class CardError(ValueError):
    """A card, a hand or a suit that cannot be. The message names the culprit."""


@dataclass(frozen=True, slots=True, repr=False, init=False)
class Card:
    """One card. Its value runs from 2 for a two to 14 for an ace.

    >>> card = Card("10H")
    >>> str(card), card.rank, card.suit, card.value
    ('Th', 'T', 'h', 10)
    """

    rank: str
    suit: str
    value: int

    def __init__(self, text: str) -> None:
        names = _card_names(text)
        if len(names) != 1:
            raise CardError(f"Expected one card, such as 'Th', but got {quote(text)}.")
        rank, suit = names[0][0], names[0][1]
        # A frozen dataclass refuses plain assignment, even here.
        object.__setattr__(self, "rank", rank)
        object.__setattr__(self, "suit", suit)
        object.__setattr__(self, "value", RANKS.index(rank) + 2)

    def __str__(self) -> str:
        return self.rank + self.suit

    def __repr__(self) -> str:
        return f"Card('{self}')"

    def _repr_html_(self) -> str:
        return Cards([self])._repr_html_()


class Cards(tuple[Card, ...]):
    """A tuple of cards that draws itself in a notebook."""

    __slots__ = ()

    def __str__(self) -> str:
        return " ".join(map(str, self))

    def __repr__(self) -> str:
        return f"parse_cards('{self}')"

    def _repr_html_(self) -> str:
        from cardlib.ui.pictures import cards_html

        return cards_html(self)


CardsLike: TypeAlias = str | Card | Iterable[str | Card]

# Told of each reading (False) and deal (True), so that the checker knows whose work it is judging.
onlooker: ContextVar[Callable[[bool], None]] = ContextVar("onlooker", default=lambda _: None)


# Reading what people type

_SYMBOLS = str.maketrans("♣♦♥♠♧♢♡♤❤", "cdhscdhsh")
_INVISIBLE = re.compile("[\ufe0e\ufe0f\ufeff\u200b-\u200f\u2060]")  # Phones and editors add these.
_GAP_BEFORE_SYMBOL = re.compile(r"(?<=\w) (?=[♣♦♥♠♧♢♡♤❤])")
_WORD = re.compile(r"""[^\s,;\[\](){}"'‘’“”]+""")
_CARD = re.compile("[2-9tjqka][cdhs]")


def printable(text: str) -> str:
    """The text, with escapes for what this console cannot show."""
    encoding = getattr(sys.stdout, "encoding", None) or "utf-8"
    return text.encode(encoding, "backslashreplace").decode(encoding)


def quote(culprit: object) -> str:
    """The culprit for an error message, cut short if it is long."""
    return printable(reprlib.repr(culprit))


def _tidy(text: object, expected: str) -> str:
    if not isinstance(text, str):
        raise CardError(f"Expected {expected}, but got {quote(text)}.")
    if len(text) > MAX_TEXT:
        raise CardError(f"{quote(text)} is too long: expected at most {MAX_TEXT} characters.")
    return _GAP_BEFORE_SYMBOL.sub("", _INVISIBLE.sub("", unicodedata.normalize("NFKC", text)))


def _card_names(text: object) -> list[str]:
    names = []
    for word in _WORD.findall(_tidy(text, "cards written like 'Th 9c'")):
        letters = word.translate(_SYMBOLS).lower().replace("10", "t")
        found = _CARD.findall(letters)
        if "".join(found) != letters:
            raise CardError(
                f"{quote(word)} is not a card: expected a rank (2 to 10, T, J, Q, K or A) "
                "and then a suit (c, d, h or s), such as 'Th'."
            )
        names += [name.capitalize() for name in found]
    return names


DECK = Cards(Card(rank + suit) for suit in SUITS for rank in RANKS)
CARD_NAMES = {str(card): card for card in DECK}
_ONE_OF_EACH = "expected each card once, as in a deck"


def _names(cards: CardsLike) -> list[str]:
    if isinstance(cards, str):
        words = cards.split() if len(cards) <= MAX_TEXT else [cards]
        return words if CARD_NAMES.keys() >= set(words) else _card_names(cards)
    if isinstance(cards, Card):
        return [str(cards)]
    if isinstance(cards, bytes) or not isinstance(cards, Iterable):
        raise CardError(f"Expected cards written like 'Th 9c', but got {quote(cards)}.")
    items = list(islice(cards, MAX_TEXT + 1))
    if len(items) > MAX_TEXT:
        raise CardError(f"{quote(items)} is too long: expected at most {len(DECK)} cards.")
    names = []
    for item in items:
        names += _names(item) if isinstance(item, str | Card) else _card_names(item)
    return names


def parse_cards(cards: CardsLike) -> Cards:
    """Read different cards from text, or from a list of strings or cards.

    >>> print(parse_cards("10H, 9c8D"))
    Th 9c 8d
    >>> parse_cards("Th 10h")
    Traceback (most recent call last):
    cardlib.cards.CardError: 'Th' appears twice: expected each card once, as in a deck.
    """
    onlooker.get()(False)
    names = _names(cards)
    if len(set(names)) < len(names):
        repeated = next(name for place, name in enumerate(names) if name in names[:place])
        raise CardError(f"'{repeated}' appears twice: {_ONE_OF_EACH}.")
    return Cards(map(CARD_NAMES.__getitem__, names))


def parse_counted(cards: CardsLike, where: str, fewest: int, most: int) -> Cards:
    """Read cards, and insist on how many there are."""
    parsed = parse_cards(cards)
    if not fewest <= len(parsed) <= most:
        expected = fewest if fewest == most else f"{fewest} to {most}"
        raise CardError(f"Expected {expected} cards {where}, but got {len(parsed)}: '{parsed}'.")
    return parsed


def refuse_shared(first: Cards, second: Cards, where: str) -> None:
    """Insist that no card is in two places."""
    for card in first:
        if card in second:
            raise CardError(f"'{card}' is {where}: {_ONE_OF_EACH}.")


def parse_suit(suit: str) -> str:
    """A suit's letter, from its name, its letter or its symbol.

    >>> parse_suit("Hearts")
    'h'
    """
    expected = "clubs, diamonds, hearts or spades (or c, d, h or s)"
    typed = " ".join(_WORD.findall(_tidy(suit, expected))).translate(_SYMBOLS).lower()
    for letter, name in SUIT_NAMES.items():
        if typed in (letter, name, name.removesuffix("s")):
            return letter
    raise CardError(f"{quote(suit)} is not a suit: expected {expected}.")


# Dealing


class Deck:
    """A shuffled deck. A seed gives the same order in any process and Python version.

    >>> deck = Deck(seed=7)
    >>> len(deck.deal(3)), len(deck)
    (3, 49)
    """

    def __init__(self, seed: int | str | None = None) -> None:
        if seed is not None and not isinstance(seed, str):
            seed = _whole_number(seed, "a whole number or text as the seed")
        generator = random.Random(seed)
        # Python promises a stable stream for random() alone, not for shuffle().
        self._cards = sorted(DECK, key=lambda _: generator.random())

    def __len__(self) -> int:
        return len(self._cards)

    def __repr__(self) -> str:
        return f"<Deck of {len(self)} cards>"

    def deal(self, count: int) -> Cards:
        """Take cards off the top. A refused deal leaves the deck as it was."""
        onlooker.get()(True)
        count = _whole_number(count, "a whole number of cards to deal")
        if not 0 <= count <= len(self):
            left = f"expected 0 to {len(self)}, the cards left" if self else "the deck is empty"
            raise CardError(f"Cannot deal {count} from this deck: {left}.")
        dealt, self._cards = self._cards[:count], self._cards[count:]
        return Cards(dealt)


def _whole_number(number: int, expected: str) -> int:
    try:
        return operator.index(number)
    except TypeError:
        raise CardError(f"Expected {expected}, but got {quote(number)}.") from None


def deal(seed: int | str | None = None) -> tuple[Cards, Cards]:
    """Two three-card hands from one shuffled deck.

    >>> deal(seed=7) == deal(seed=7)
    True
    """
    deck = Deck(seed)
    return deck.deal(3), deck.deal(3)

"""Exact odds, from counting every case."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations
from math import comb

import numpy as np

from cardlib.cards import DECK, CardError, Cards, CardsLike, parse_counted
from cardlib.odds.ranking import CATEGORIES, parse_hand
from cardlib.odds.results import Odds
from cardlib.odds.tables import (
    KEYS,
    Array,
    all_strengths,
    hand_size,
    lookup,
    places,
    sums_by_first_card,
)

_OTHER_HANDS = comb(len(DECK) - 3, 3)


def category_counts(cards: int = 3) -> dict[str, int]:
    """How many hands of three or five cards fall in each category, best first.

    >>> category_counts(cards=5)["full house"]
    3744
    """
    size = hand_size(cards)
    counts = np.bincount(lookup(size).category, weights=_hands_by_strength(KEYS, size))
    return dict(zip(CATEGORIES[size], map(int, counts), strict=True))


def equity(hand: CardsLike) -> Odds:
    """How a hand of three or five cards does against every hand from the rest of the deck.

    >>> equity("Ac Ad Ah")
    Odds(wins=18382, ties=0, losses=42)
    """
    mine = places(parse_hand(hand))
    strength = int(lookup(len(mine)).strengths(KEYS[mine].sum()))
    others = _hands_by_strength(np.delete(KEYS, mine), len(mine)).tolist()
    return Odds(sum(others[:strength]), others[strength], sum(others[strength + 1 :]))


def _hands_by_strength(keys: Array, size: int) -> Array:
    table = lookup(size)
    counts = np.zeros(len(table.category), dtype=np.int64)
    for piece in sums_by_first_card(keys, size):
        counts += np.bincount(table.strengths(piece), minlength=len(counts))
    return counts


@dataclass(frozen=True, eq=False, repr=False)
class EquityTable(Mapping[CardsLike, Odds]):
    """The odds of all 22,100 three-card hands.

    Use it like a dictionary, with a hand written in any way as the key, or use its read-only
    arrays, which follow the order of `hands`. Strengths run from 0, the worst, to 740.
    """

    strengths: Array
    wins: Array
    ties: Array
    losses: Array

    def __post_init__(self) -> None:
        for column in (self.strengths, self.wins, self.ties, self.losses):
            column.flags.writeable = False

    @cached_property
    def hands(self) -> tuple[Cards, ...]:
        """Every hand, from 2c 3c 4c to Qs Ks As."""
        return tuple(map(Cards, combinations(DECK, 3)))

    def __getitem__(self, hand: CardsLike) -> Odds:
        cards = sorted(places(parse_counted(hand, "in a hand of this table", 3, 3)))
        # Count the hands that follow this one in `hands`. Each has the same first n cards, and
        # takes the other 3 - n from further on in the deck than this hand's next card.
        later = sum(comb(len(DECK) - 1 - card, 3 - n) for n, card in enumerate(cards))
        row = len(self) - 1 - later
        return Odds(int(self.wins[row]), int(self.ties[row]), int(self.losses[row]))

    def __contains__(self, hand: object) -> bool:
        try:
            return super().__contains__(hand)
        except CardError:
            return False

    def __iter__(self) -> Iterator[Cards]:
        return iter(self.hands)

    def __len__(self) -> int:
        return len(self.wins)

    def __repr__(self) -> str:
        return f"<EquityTable of {len(self):,} hands>"


def equity_table() -> EquityTable:
    """The exact odds of every three-card hand.

    >>> table = equity_table()
    >>> table["Qs 6h 4d"].wins, int(table.wins.sum())
    (6063, 203359936)
    """
    strengths = all_strengths(3).astype(np.intp)
    cards = _cards_of_every_hand()
    # A row for each two cards of a hand: first and second, first and third, second and third.
    lower, higher = cards[[0, 0, 1]], cards[[1, 2, 2]]
    pairs = higher * (higher - 1) // 2 + lower  # Numbers the 1,326 pairs of cards without a gap.

    # Inclusion and exclusion: start from all hands, take away those that hold each of my cards,
    # and give back those that hold each two of them, which were taken away twice.
    weaker_0, equal_0 = _weaker_and_equal(np.zeros((1, len(strengths)), np.intp), strengths)
    weaker_1, equal_1 = _weaker_and_equal(cards, strengths)
    weaker_2, equal_2 = _weaker_and_equal(pairs, strengths)
    wins = weaker_0 - weaker_1 + weaker_2
    ties = equal_0 - equal_1 + equal_2 - 1  # Only my own hand holds all three.
    return EquityTable(strengths, wins, ties, _OTHER_HANDS - wins - ties)


def _cards_of_every_hand() -> Array:
    """A column for each hand, with its three cards in rising order."""
    card = np.arange(len(DECK))
    first, second, third = np.ix_(card, card, card)
    in_order = (first < second) & (second < third)
    return np.array(np.nonzero(in_order))


def _weaker_and_equal(groups: Array, strengths: Array) -> tuple[Array, Array]:
    """For each hand, count the weaker and the equal hands in the groups that it belongs to.

    A group is a number, such as a card's for all the hands that hold that card. `groups` has a
    column for each hand, which lists its groups. The counts of those groups are added up.
    """
    # Tally the hands in a table with a row for each group and a column for each strength.
    width = int(strengths.max()) + 1
    cells = groups * width + strengths
    equal = np.bincount(cells.ravel(), minlength=(int(groups.max()) + 1) * width)
    at_most = equal.reshape(-1, width).cumsum(axis=1)
    ties = equal.take(cells).sum(axis=0)
    return at_most.take(cells).sum(axis=0) - ties, ties

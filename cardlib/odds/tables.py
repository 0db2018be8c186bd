"""Hands by the million, as arrays. A card is its place in the deck, from 0 to 51.

Two sums describe a hand. The sum of its cards' BITS is its *mask*: hands share a card when their
masks overlap. The sum of its cards' KEYS leads to its *strength*: 0 for the worst hand, 1 for the
next, and so on.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from itertools import combinations, combinations_with_replacement, cycle
from math import comb
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from cardlib.cards import DECK, RANKS, SUITS, CardError, Cards, quote
from cardlib.odds.ranking import CATEGORIES, hand_value

Array: TypeAlias = NDArray[Any]

# Hands of one size have the same sum of rank keys only when they have the same ranks.
RANK_KEYS = (0, 1, 5, 22, 94, 312, 992, 2422, 5624, 12522, 19998, 43258, 79415)
SUIT_KEYS = (0, 1, 6, 36)  # Five of these fit in the low byte of a key, below the ranks' sum.
_SUIT_BITS = 8
_SUIT_MASK = 2**_SUIT_BITS - 1
_RANK_SUMS = 5 * max(RANK_KEYS) + 1

KEYS = np.array(
    [rank << _SUIT_BITS | suit for suit in SUIT_KEYS for rank in RANK_KEYS], dtype=np.int32
)
BITS = np.array([1 << card for card in range(len(DECK))], dtype=np.uint64)


def places(hand: Cards) -> list[int]:
    return [DECK.index(card) for card in hand]


def hand_size(cards: int) -> int:
    if cards not in tuple(CATEGORIES):
        raise CardError(f"Expected cards=3 or cards=5, but got {quote(cards)}.")
    return int(cards)


def sums_by_first_card(numbers: Array, size: int) -> Iterator[Array]:
    """The sum of each of combinations(numbers, size), in that order, in cache-sized pieces."""
    shorter = sums(numbers, size - 1)
    for first in range(len(numbers) - size + 1):
        # The combinations of the later numbers are the last ones of the shorter list.
        yield numbers[first] + shorter[-comb(len(numbers) - first - 1, size - 1) :]


def sums(numbers: Array, size: int) -> Array:
    """The sum of each of combinations(numbers, size), in that order.

    >>> sums(np.array([1, 10, 100]), 2).tolist()
    [11, 101, 110]
    """
    return numbers if size == 1 else np.concatenate(list(sums_by_first_card(numbers, size)))


@dataclass(frozen=True, eq=False)
class Lookup:
    """From hands' keys to their strengths, for hands of one size."""

    by_ranks: Array  # Strengths by the sum of the rank keys; then the same again for flushes.
    flush_offset: Array  # By the sum of the suit keys: which half of by_ranks to read.
    category: Array  # By strength: the category's place, best first.

    def strengths(self, keys: Array) -> Array:
        slots: Array = (keys >> _SUIT_BITS) + self.flush_offset.take(keys & _SUIT_MASK)
        return self.by_ranks.take(slots)


@cache
def lookup(size: int) -> Lookup:
    """Ask the plain rules about one hand of each strength, and remember the answers."""
    slots = dict(one_hand_a_strength(size))
    worst_first = sorted((hand_value(hand), slot) for slot, hand in slots.items())

    by_ranks = np.zeros(2 * _RANK_SUMS, dtype=np.int16)
    by_ranks[[slot for _, slot in worst_first]] = np.arange(len(worst_first))
    flush_offset = np.zeros(2**_SUIT_BITS, dtype=np.int32)
    flush_offset[[size * suit for suit in SUIT_KEYS]] = _RANK_SUMS
    category = np.array([-level for (level, _), _ in worst_first], dtype=np.int8)
    return Lookup(by_ranks, flush_offset, category)


def one_hand_a_strength(size: int) -> Iterator[tuple[int, Cards]]:
    """One hand of each strength, with its index in Lookup.by_ranks. The flushes come last."""
    for ranks in combinations_with_replacement(range(len(RANKS)), size):
        if ranks.count(ranks[0]) <= len(SUITS):  # There is no five of a kind.
            # Taking the suits in turn makes no flush, and gives equal ranks different suits.
            suits = cycle(range(len(SUITS)))
            mixed = [DECK[next(suits) * len(RANKS) + rank] for rank in ranks]
            yield sum(RANK_KEYS[rank] for rank in ranks), Cards(mixed)
    for ranks in combinations(range(len(RANKS)), size):
        clubs = (DECK[rank] for rank in ranks)
        yield _RANK_SUMS + sum(RANK_KEYS[rank] for rank in ranks), Cards(clubs)


def all_strengths(size: int) -> Array:
    """The strength of every hand, in the order of combinations(DECK, size)."""
    return lookup(size).strengths(sums(KEYS, size))

"""Two ways to deal and play a chunk of rounds at once.

A chunk is small enough to stay in the processor's cache. Its big arrays are made once and used
again, because asking the system for fresh memory can cost more than the work itself.

Both dealers use only the generator's raw bits, the one stream that NumPy promises never to change.
Any change to how they spend those bits, the chunk sizes included, changes what every seed gives.
"""

from collections.abc import Sequence
from math import comb
from typing import TypeAlias

import numpy as np

from cardlib.cards import DECK
from cardlib.odds.tables import BITS, KEYS, Array, all_strengths, lookup, sums

# A's rounds by outcome: lost, won alone, and split two, three and four ways.
Tally: TypeAlias = Sequence[int]

HANDS = comb(len(DECK), 3)
_STRENGTH_BITS = 12  # What is left of 64 bits beside a mask of 52.
_STRENGTH_MASK = 2**_STRENGTH_BITS - 1
_DRAW_BITS = 29  # The fewest that can number every pair of hands.


class PairDealer:
    """Two players, three cards: pick two whole hands, and drop the pairs that share a card."""

    CHUNK = 32_768

    def __init__(self, generator: np.random.BitGenerator) -> None:
        self.generator = generator
        # Each hand's mask is in the high 52 bits, and its strength in the low 12. A draw of 29
        # bits can point a little past the last hand. The rows out there hold every card, so it
        # is dropped like any other clash, and no deal is favoured.
        self.table = np.full(2**_DRAW_BITS // HANDS + 1, 2**64 - 1, dtype=np.uint64)
        masks = sums(BITS, 3) << np.uint64(_STRENGTH_BITS)
        self.table[:HANDS] = masks | all_strengths(3).astype(np.uint64)
        self.rows = np.empty((2, self.CHUNK), dtype=np.intp)
        self.hands = np.empty((2, self.CHUNK), dtype=np.uint64)

    def play(self, most: int) -> Tally:
        """Play one chunk, and count no more than `most` of its rounds."""
        draws = random_words(self.generator, self.CHUNK) >> (32 - _DRAW_BITS)
        self.rows[0] = quotient = draws // HANDS
        self.rows[1] = draws - quotient * HANDS  # The remainder, faster than % finds it.
        # No row is out of range, but in its default mode take() would copy to check.
        a, b = self.table.take(self.rows, out=self.hands, mode="wrap")
        strength_a, strength_b = self.hands.astype(np.uint16) & _STRENGTH_MASK

        # The hands share no card if no bit above the strengths is set in both.
        dealt = np.bitwise_and(a, b, out=a) <= _STRENGTH_MASK
        rounds = int(np.count_nonzero(dealt))
        if rounds > most:
            first_unwanted = np.flatnonzero(dealt)[most]
            dealt[first_unwanted:] = False
            rounds = most
        won = np.count_nonzero(dealt & (strength_a > strength_b))
        tied = np.count_nonzero(dealt & (strength_a == strength_b))
        return int(rounds - won - tied), int(won), int(tied), 0, 0


class DeckDealer:
    """Any game: shuffle a deck for each round, with A's hand on top if it is given."""

    CHUNK = 4_096

    def __init__(
        self, generator: np.random.BitGenerator, players: int, size: int, hand: Sequence[int]
    ) -> None:
        self.generator, self.players, self.size = generator, players, size
        self.fixed = len(hand)  # How many cards stay on top of the deck.
        deck = [*sorted(hand), *(card for card in range(len(DECK)) if card not in hand)]
        self.cards = np.repeat(np.array(deck, dtype=np.uint8), self.CHUNK)

    def deal(self) -> Array:
        """The cards by player, place in the hand and round: Fisher-Yates, stopped early."""
        decks = self.cards.reshape(len(DECK), self.CHUNK)  # A deck a column.
        columns = np.arange(self.CHUNK)
        needed = self.players * self.size
        for top in range(self.fixed, needed):
            rows = top + random_below(self.generator, len(DECK) - top, self.CHUNK)
            picked = rows * self.CHUNK + columns  # Indexes into self.cards, the flat form of decks.
            decks[top], self.cards[picked] = self.cards.take(picked), decks[top].copy()
        return decks[:needed].reshape(self.players, self.size, self.CHUNK)

    def play(self, most: int) -> Tally:
        keys = (KEYS.take(hand).sum(axis=0, dtype=np.int32) for hand in self.deal()[:, :, :most])
        strengths = np.array([lookup(self.size).strengths(key) for key in keys])
        is_best = strengths == strengths.max(axis=0)
        # In each round, how many ways A splits the pot: 1 for a win, and 0 for a loss.
        a_is_best = is_best[0]
        ways = is_best.sum(axis=0, dtype=np.uint8) * a_is_best
        return [int(count) for count in np.bincount(ways, minlength=5)]


def random_words(generator: np.random.BitGenerator, count: int) -> Array:
    """Random 32-bit numbers, the same on machines of either byte order."""
    raw = np.asarray(generator.random_raw((count + 1) // 2), dtype="<u8")
    return raw.view("<u4")[:count]


def random_below(generator: np.random.BitGenerator, limit: int, count: int) -> Array:
    """Numbers from 0 to limit - 1, each exactly as likely as any other."""
    numbers: Array = random_words(generator, count) // np.uint32((2**32 - 1) // limit)
    if numbers.max() >= limit:  # The few words left over after equal shares are drawn again.
        spare = numbers >= limit
        numbers[spare] = random_below(generator, limit, int(spare.sum()))
    return numbers

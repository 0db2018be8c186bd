from collections import Counter

import numpy as np
import pytest

from cardlib import odds
from cardlib.cards import DECK
from cardlib.odds import dealers


class Scripted:
    """Stands in for a bit generator, and gives these 32-bit words, then zeros."""

    def __init__(self, *batches):
        self.batches = iter(batches)

    def random_raw(self, count):
        words = np.zeros(2 * count, dtype=np.uint64)
        batch = next(self.batches)
        words[: len(batch)] = batch
        return words[::2] | words[1::2] << np.uint64(32)


@pytest.mark.parametrize("dtype", ["<u8", ">u8"])
def test_words_do_not_depend_on_byte_order(dtype):
    class Generator:
        def random_raw(self, count):
            return np.array([2 << 32 | 1, 4 << 32 | 3], dtype=dtype)

    assert dealers.random_words(Generator(), 3).tolist() == [1, 2, 3]


@pytest.mark.parametrize("limit", range(2, 53))
def test_each_number_has_an_equal_share_of_words_and_the_rest_are_drawn_again(limit):
    share = (2**32 - 1) // limit
    edges = [word for n in range(limit) for word in (n * share, (n + 1) * share - 1)]
    generator = Scripted([*edges, limit * share, 2**32 - 1], [2**32 - 1, 0], [share])
    drawn = dealers.random_below(generator, limit, len(edges) + 2).tolist()
    assert drawn == [*sorted(2 * list(range(limit))), 1, 0]


@pytest.mark.slow
def test_the_pair_dealer_plays_every_deal_exactly_once_over_all_draws():
    """All 2**29 draws in turn, so this is a proof that no deal is favoured, not a sample."""
    size = dealers.PairDealer.CHUNK
    words = np.arange(size, dtype="<u4") << 3

    class Counting:
        start = -size

        def random_raw(self, count):
            self.start += size
            return (words + np.uint32(self.start << 3)).view("<u8")

    dealer = dealers.PairDealer(Counting())
    tally = np.sum([dealer.play(size) for _ in range(2**29 // size)], axis=0)
    assert tally.tolist() == [203_359_936, 203_359_936, 450_528, 0, 0]


GAMES = [
    (2, 3, [10, 4, 30]),
    (17, 3, []),
    (17, 3, [51, 0, 7]),
    (2, 5, []),
    (10, 5, [1, 2, 3, 4, 50]),
]


@pytest.mark.parametrize(("players", "size", "hand"), GAMES)
def test_every_card_is_as_likely_in_every_place_and_none_comes_twice(players, size, hand):
    # A new dealer each time: a poor shuffle shows most when it starts from a deck in order.
    chunks = [dealers.DeckDealer(np.random.SFC64(n), players, size, hand).deal() for n in range(8)]
    cards = np.concatenate(chunks, axis=2).reshape(players * size, -1)
    assert (np.diff(np.sort(cards, axis=0), axis=0) != 0).all()
    assert (sorted(hand) == cards[: len(hand)].T).all()

    seen = np.delete([np.bincount(row, minlength=52) for row in cards[len(hand) :]], hand, axis=1)
    expected = cards.shape[1] / seen.shape[1]
    chi_square, freedom = ((seen - expected) ** 2 / expected).sum(), seen.size - len(seen)
    assert abs(chi_square - freedom) < 4 * (2 * freedom) ** 0.5


@pytest.mark.parametrize(("players", "size", "hand"), [*GAMES, (17, 3, [12, 24, 36])])
def test_the_tally_is_that_of_the_plain_rules_on_the_same_cards(players, size, hand):
    first, second = (dealers.DeckDealer(np.random.SFC64(1), players, size, hand) for _ in "12")
    ways = Counter()
    for table in first.deal().transpose(2, 0, 1)[:400]:
        winners = odds.best_hands([[DECK[card] for card in held] for held in table])
        ways[len(winners) if 0 in winners else 0] += 1
    assert second.play(400) == [ways[n] for n in range(5)]

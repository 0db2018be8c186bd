import random
from itertools import combinations, count, repeat

import numpy as np
import pytest
import treys

import cardlib
from cardlib import CardError, odds
from cardlib.cards import DECK
from cardlib.odds import tables

TREYS_DECK = [treys.Card.new(str(card)) for card in DECK]


@pytest.fixture(scope="module")
def treys_strength():
    evaluator = treys.Evaluator()
    return lambda places: 7_462 - evaluator.evaluate([TREYS_DECK[place] for place in places], [])


def test_each_five_card_strength_has_the_place_that_treys_gives_it(treys_strength):
    hands = [tables.places(hand) for _, hand in tables.one_hand_a_strength(5)]
    ours = tables.lookup(5).strengths(tables.KEYS[hands].sum(axis=1)).tolist()
    assert ours == [treys_strength(hand) for hand in hands]
    assert sorted(ours) == list(range(7_462))


@pytest.mark.slow
def test_every_five_card_hand_agrees_with_treys(treys_strength):
    theirs = np.fromiter(map(treys_strength, combinations(range(52), 5)), dtype=int)
    assert np.array_equal(tables.all_strengths(5), theirs)


def test_five_card_tables_agree_with_treys(treys_strength):
    shuffler = random.Random(1)
    for _ in range(300):
        cards = shuffler.sample(range(52), 50)
        hands = [cards[start : start + 5] for start in range(0, 50, 5)]
        theirs = [treys_strength(hand) for hand in hands]
        winners = [seat for seat, strength in enumerate(theirs) if strength == max(theirs)]
        assert odds.best_hands([[DECK[place] for place in hand] for hand in hands]) == winners


def test_two_hands_of_three_agree_with_the_showdown():
    for seed in range(300):
        hands = cardlib.deal(seed)
        winner = cardlib.showdown(*hands).winner
        assert odds.best_hands(hands) == {"A": [0], "B": [1], "tie": [0, 1]}[winner]


@pytest.mark.parametrize(
    ("hands", "winners"),
    [
        (["Kc 9d 3h"], [0]),
        (["Kc 9d 3h", "Kd 9h 3s", "Kh 9s 3c", "2c 4d 7h", "Ks 9c 3d"], [0, 1, 2, 4]),
        (["2c 3d 4h", "As Qs 9s"], [0]),
        (["2c 3d 4h 5c 6d", "As Qs 9s 7s 2s"], [1]),
        (["Ac 2d 3h 4s 5c", "2c 3d 4h 5s 6c"], [1]),
        (["Ac 2d 3h 4s 5c", "Ad Ah As Kc Qd"], [0]),
        (["Qc Kd Ah 2s 3c", "2c 2d 4h 5s 7c"], [1]),
        (["3c 3d 3h 2s 2c", "Ac Ad Kh Ks Qc"], [0]),
        (["4c 4d 4h 2s 2c", "3c 3d 3h As Ac"], [0]),
    ],
)
def test_winners(hands, winners):
    assert odds.best_hands(hands) == winners


@pytest.mark.parametrize(
    ("hands", "message"),
    [
        ([], "no hands"),
        ("Kc 9d 3h", "a list of hands"),
        (None, "a list of hands"),
        (["Kc", "9d", "3h"], "3 or 5 cards"),
        (["Kc 9d 3h", "2c 3d 4h 5c 6d"], "one size"),
        (["Kc 9d 3h", "2c 3d 4h", "Kc 2d 2h"], "'Kc' is in two hands"),
        (repeat("Kc 9d 3h"), "in two hands"),
        (count(), "Expected cards"),
    ],
)
def test_a_bad_table_is_refused(hands, message):
    with pytest.raises(CardError, match=message):
        odds.best_hands(hands)

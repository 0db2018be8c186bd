import copy
import dataclasses
import random
from collections import defaultdict
from itertools import combinations
from math import comb

import numpy as np
import pytest

import cardlib
from cardlib import CardError, odds
from cardlib.cards import DECK


@pytest.fixture(scope="module")
def table():
    return odds.equity_table()


def test_three_card_counts_are_the_published_ones():
    assert list(odds.category_counts().items()) == [
        ("straight flush", 48),
        ("three of a kind", 52),
        ("straight", 720),
        ("flush", 1_096),
        ("pair", 3_744),
        ("high card", 16_440),
    ]


def test_five_card_counts_are_the_published_ones():
    assert list(odds.category_counts(cards=5).items()) == [
        ("straight flush", 40),
        ("four of a kind", 624),
        ("full house", 3_744),
        ("flush", 5_108),
        ("straight", 10_200),
        ("three of a kind", 54_912),
        ("two pair", 123_552),
        ("pair", 1_098_240),
        ("high card", 1_302_540),
    ]


@pytest.mark.parametrize("cards", [4, 0, "3", None, 3.5, [3]])
def test_other_sizes_are_refused(cards):
    with pytest.raises(CardError, match="cards=3 or cards=5"):
        odds.category_counts(cards)


@pytest.mark.parametrize("hand", ["Qs 6h 4d", "4D,Q♠ 6H", ["6h", "Qs", "4d"]])
def test_queen_six_four_however_it_is_written(hand, table):
    assert odds.equity(hand) == table[hand] == odds.Odds(wins=6_063, ties=26, losses=12_335)


@pytest.mark.parametrize("hand", ["Ac 2d 3h", "2s 8s Ks", "9c 9d 4h"])
def test_equity_agrees_with_a_showdown_against_every_other_hand(hand):
    mine = cardlib.evaluate(hand)
    rest = [card for card in DECK if card not in mine.cards]
    others = [cardlib.evaluate(other) for other in combinations(rest, 3)]
    found = odds.equity(hand)
    assert found.wins == sum(mine > other for other in others)
    assert found.ties == others.count(mine)
    assert found.total == len(others) == 18_424


def test_five_card_equity():
    assert odds.equity("As Ks Qs Js Ts") == odds.Odds(comb(47, 5) - 3, 3, 0)
    # Three suits are left in each rank, and two of the ways to pick them are flushes.
    assert odds.equity("7c 5d 4c 3c 2c") == odds.Odds(0, 3**5 - 2, comb(47, 5) - 3**5 + 2)


@pytest.mark.parametrize(
    ("hand", "message"),
    [("Qs Qs 4d", "twice"), ("Qs 6h", "3 or 5 cards"), ("Qs 6h 1d", "not a card"), (7, "cards")],
)
def test_a_bad_hand_is_refused(hand, message):
    with pytest.raises(CardError, match=message):
        odds.equity(hand)


def test_results_are_frozen_and_hold_plain_numbers(table):
    for found in (odds.equity("Qs 6h 4d"), table["Qs 6h 4d"], odds.simulate(9, players=3)):
        assert {type(found.wins), type(found.ties), type(found.losses)} == {int}
        assert copy.deepcopy(found) == found
        with pytest.raises(dataclasses.FrozenInstanceError):
            found.wins = 0
    assert {(type(k), type(v)) for k, v in odds.category_counts().items()} == {(str, int)}
    with pytest.raises(ValueError, match="read-only"):
        table.wins[0] = 0


def test_totals_over_all_deals(table):
    assert (table.wins + table.ties + table.losses).sum() == 407_170_400
    assert table.wins.sum() == table.losses.sum() == 203_359_936
    assert table.ties.sum() == 450_528


def test_the_table_agrees_with_direct_counts(table):
    for row in [0, len(table) - 1, *random.Random(1).sample(range(len(table)), 300)]:
        hand = table.hands[row]
        from_arrays = odds.Odds(table.wins[row], table.ties[row], table.losses[row])
        assert table[hand] == table[hand[::-1]] == from_arrays == odds.equity(hand)


def test_the_table_is_a_mapping(table):
    assert len(table) == len(set(table)) == 22_100
    assert [str(table.hands[0]), str(table.hands[-1])] == ["2c 3c 4c", "Qs Ks As"]
    assert "4d Qs 6h" in table
    assert "Qs Qs 4d" not in table
    with pytest.raises(CardError, match="Expected 3 cards"):
        table["As Ks Qs Js Ts"]


def test_strengths_are_the_order_of_the_plain_rules(table):
    values = [cardlib.evaluate(hand) for hand in table]
    place = {value: place for place, value in enumerate(sorted(set(values)))}
    assert table.strengths.tolist() == [place[value] for value in values]


def test_suits_change_the_chance_of_winning_in_440_of_741_strengths(table):
    seen = defaultdict(set)
    for strength, wins in zip(table.strengths, table.wins, strict=True):
        seen[strength].add(wins)
    assert len(seen) == 741
    assert sum(len(wins) > 1 for wins in seen.values()) == 440


def test_the_casino_game(table):
    """Counted hand against hand, so that it does not lean on the short cut of lesson 07."""
    row = {str(hand): row for row, hand in enumerate(table)}
    strengths = table.strengths
    qualifies = strengths >= strengths[row["2c 3d Qs"]]
    masks = np.array([sum(1 << DECK.index(card) for card in hand) for hand in table], np.uint64)
    too_low = masks[~qualifies]
    excused = np.array([np.count_nonzero(too_low & mask == 0) for mask in masks])
    bonuses = {"straight flush": 5, "three of a kind": 4, "straight": 1}
    bonus = np.array([bonuses.get(cardlib.evaluate(hand).category, 0) for hand in table])

    # A hand that would not itself qualify loses to every dealer who does.
    wins = np.where(qualifies, table.wins - excused, 0)
    losses = np.where(qualifies, table.losses, 18_424 - excused)
    play, fold = excused + 2 * (wins - losses) + bonus * 18_424, -18_424

    assert ((play > fold) == (strengths >= strengths[row["4d 6h Qs"]])).all()
    assert np.count_nonzero(play > fold) == 14_900
    assert np.maximum(play, fold).sum() == -13_733_780

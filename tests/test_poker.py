from collections import Counter
from itertools import combinations, pairwise, permutations

import pytest
from pokerkit import RhodeIslandHoldemHand

from cardlib import CardError, PokerRules, evaluate, showdown
from cardlib.cards import DECK
from cardlib.house_rules import every_setting
from cardtutor.games import GAMES


@pytest.fixture(scope="module")
def values():
    return {hand: evaluate(hand) for hand in combinations(DECK, 3)}


def test_all_hands_give_the_published_counts(values):
    assert Counter(str(value.category) for value in values.values()) == {
        "straight flush": 48,
        "three of a kind": 52,
        "straight": 720,
        "flush": 1096,
        "pair": 3744,
        "high card": 16440,
    }
    assert len(set(values.values())) == 741


def test_all_hands_are_in_pokerkits_order(values):
    theirs = {hand: RhodeIslandHoldemHand("".join(map(str, hand))) for hand in values}
    for lower, higher in pairwise(sorted(values, key=values.get)):
        if values[lower] == values[higher]:
            assert theirs[lower] == theirs[higher]
        else:
            assert theirs[lower] < theirs[higher]


@pytest.mark.parametrize("rules", every_setting(PokerRules))
def test_card_order_changes_nothing(rules):
    for hand in ["Ac 2d 3h", "Kc Ad 2h", "4d 4h Ac", "Kd Kh 2c", "7c 7d 7s"]:
        assert len({evaluate(order, rules) for order in permutations(hand.split())}) == 1
    assert ", ".join(rules.ranking) in " ".join(GAMES["poker"].in_full(rules))


@pytest.mark.parametrize(
    ("settings", "better", "worse", "reason"),
    [
        ({}, "Ac 2d 3h", "As Ks Js", "a straight beats a flush"),
        ({}, "2c 3d 4h", "Ac 2d 3h", "top card decides: 4h beats 3h (the ace is low"),
        ({}, "2c 2d 3h", "Kc Ad 2h", "a pair beats high card"),
        ({}, "5c 5d 2h", "4c 4d Ah", "the pair decides: 5d beats 4d"),
        ({}, "Kc 9d 2h", "Kd 8c 7h", "middle card decides: 9d beats 8c"),
        ({}, "Kc 9c 3c", "Kd 9d 2d", "lowest card decides: 3c beats 2d"),
        ({"flush_beats_straight": True}, "2s 3s 5s", "Qc Kd Ah", "a flush beats a straight"),
        ({"trips_beat_straight_flush": True}, "2s 2d 2c", "Qh Kh Ah", "three of a kind beats"),
        ({"ace": "high only"}, "Ac 2d 4h", "Ad 2h 3c", "middle card decides: 4h beats 3c"),
        ({"ace": "round the corner"}, "Kc Ad 2h", "As Ks Js", "a straight beats a flush"),
        ({"ace": "round the corner"}, "Ac 2d 3h", "Kc Ad 2h", "3h beats 2h"),
        ({"suits_break_ties": True}, "Ks 9c 3c", "Kh 9s 3s", "spades beat hearts"),
        ({"suits_break_ties": True}, "4c 4d Ah", "4h 4s Ad", "hearts beat diamonds"),
        ({"suits_break_ties": True}, "Kc Ks 2c", "Kd Kh 2s", "spades beat hearts"),
        ({"suits_break_ties": True}, "Ac 2c 3d", "As 2s 3c", "diamonds beat clubs"),
        ({"suits_break_ties": True, "ace": "round the corner"}, "Kc Ac 2h", "Ks As 2d", "hearts"),
    ],
)
def test_showdowns_from_both_seats(settings, better, worse, reason):
    rules = PokerRules(**settings)
    first, second = showdown(better, worse, rules), showdown(worse, better, rules)
    assert (first.winner, second.winner) == ("A", "B")
    assert reason in first.reason
    assert first.deciding == second.deciding[::-1]
    assert all(str(card) in better for card in first.deciding[:1])


def test_a_tie_is_exact():
    result = showdown("4c 4d Ah", "Ad 4h 4s")
    assert (result.winner, result.deciding) == ("tie", ())


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: evaluate("2c 3c"), "Expected 3 cards in a poker hand, but got 2: '2c 3c'"),
        (lambda: evaluate("2c 2c 3c"), "'2c' appears twice"),
        (lambda: showdown("2c 3c 4c", "4c 5c 6c"), "'4c' is in both hands"),
    ],
)
def test_impossible_hands(call, message):
    with pytest.raises(CardError, match=message):
        call()


def test_an_unknown_ace_rule_lists_the_choices():
    with pytest.raises(ValueError, match=r"ace='low'.*'round the corner'"):
        PokerRules(ace="low")

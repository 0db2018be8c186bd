"""Wrong answers that no one change to a worked answer gives, and that thin cases would pass."""

import pytest

from cardlib import PokerRules
from cardtutor import check
from cardtutor.exercises import EXERCISES
from cardtutor.games.poker.faulty import faulty_category


def paying_by(value):
    category = faulty_category(PokerRules(), frozenset())

    def payout(hand_a, hand_b):
        bonus = {"straight flush": 5, "three of a kind": 4, "straight": 1}.get(category(hand_a), 0)
        a, b = value(hand_a), value(hand_b)
        return bonus + (1 if b < value(["Qc", "3d", "2h"]) else 2 * ((a > b) - (a < b)))

    return payout


def test_payout_fails_under_every_known_mistake_in_valuing_a_hand():
    payout, hand_value = EXERCISES["payout"], EXERCISES["hand_value"]
    cases = list(zip(payout.cases_under(None).all, payout.expected(None), strict=True))
    assert check("payout", paying_by(hand_value.program(None))).passed
    for mistake in hand_value.mistakes_under(None):
        ask = payout.asker(paying_by(hand_value.program(None, mistake)))
        assert any(ask(case.args) != right for case, right in cases), mistake.key


@pytest.mark.parametrize(
    ("name", "wrapped"),
    [
        ("tally", lambda tally: lambda mine, others: tally(str(mine), [*map(str, others)])),
        ("highest", lambda highest: lambda cards: highest(cards[:3])),
        ("cards_in", lambda cards_in: lambda mask: cards_in(mask)[:3]),
        ("pot_winners", lambda winners: lambda values: winners(values[:5])),
    ],
)
def test_an_answer_for_short_or_small_inputs_alone_fails(name, wrapped, solved):
    assert check(name, wrapped(solved(name))).status == "failed"


@pytest.mark.parametrize("start", [0, -1])
def test_pot_winners_may_not_start_from_a_number(start):
    def pot_winners(values):
        return [seat for seat, value in enumerate(values) if value == max(start, *values)]

    assert check("pot_winners", pot_winners).mistake_keys == ("starts_from_a_number",)


def test_five_card_flushes_come_in_every_suit_and_near_ones_hold_pairs():
    exercise = EXERCISES["five_card_category"]
    cases = [(c.kind, sorted(card[1] for card in c.args[0])) for c in exercise.cases(None).all]
    for category in "flush", "straight flush":
        assert {suits[0] for kind, suits in cases if kind == category} == set("cdhs")
    assert {len(set(suits)) for kind, suits in cases if kind == "pair"} == {2, 4}


def test_every_straight_with_an_ace_taken_for_the_low_one_is_named(solved):
    right = solved("hand_value")

    def hand_value(hand):
        level, ranks = right(hand)
        is_straight = level in (3, 5)
        return level, [3, 2, 1] if is_straight and "A" in "".join(hand) else ranks

    assert check("hand_value", hand_value).mistake_keys == ("every_ace_low",)

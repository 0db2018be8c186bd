"""What the picker and the predictions of lessons 07 and 10 say, against counts made here."""

import re
from itertools import combinations

import pytest

import cardlib
from cardlib import PokerRules, odds, ui
from cardlib.cards import DECK
from cardtutor.exercises import EXERCISES


@pytest.mark.parametrize(
    ("hand", "rules"),
    [
        ("Kd 9h 8s", PokerRules()),
        ("2s 8s Ks", PokerRules(flush_beats_straight=True)),
        ("Kd Ah 2s", PokerRules(ace="round the corner", suits_break_ties=True)),
    ],
)
def test_the_picker_counts_under_the_house_rules(hand, rules):
    mine = cardlib.evaluate(hand, rules)
    rest = [card for card in DECK if card not in mine.cards]
    others = [cardlib.evaluate(other, rules) for other in combinations(rest, 3)]
    shown = repr(ui.odds_picker(hand, rules))
    assert f"Wins: {sum(mine > other for other in others):,} (" in shown
    assert f"Ties: {others.count(mine):,} (" in shown
    assert f"Losses: {sum(mine < other for other in others):,} (" in shown


@pytest.mark.parametrize(("name", "players"), [("queen_high_chance", 2), ("crowded_table", 6)])
def test_the_right_option_is_within_three_points_of_the_truth(name, players):
    question = EXERCISES[name]
    ((_, hand),) = question.rows
    times, out_of = map(int, re.findall(r"\d+", question.right[0]))
    run = odds.simulate(200_000, seed=1, hand=hand, players=players)
    assert run.win_rate == pytest.approx(times / out_of, abs=0.03)


def test_the_worst_pair_wins_about_three_times_in_four():
    for hand in ("2c 2d 3h", "2c 2d 7h"):
        assert odds.equity(hand).win_rate == pytest.approx(3 / 4, abs=0.01)


def test_king_nine_eight_or_better_is_the_favourite_in_any_suits():
    table, line = odds.equity_table(), cardlib.evaluate("Kd 9h 8s")
    assert (table.wins > table.losses).tolist() == [cardlib.evaluate(h) >= line for h in table]

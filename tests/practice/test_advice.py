"""What a learner is told about a slip points to that slip."""

import enum
import re

import pytest

from cardtutor import check, interview, trace
from cardtutor.checker.arguments import argument_rows, as_case
from cardtutor.exercises import EXERCISES


def right(name):
    return EXERCISES[name].program(None)


def test_a_name_that_no_branch_set_is_not_called_misspelt():
    def is_red(card):
        if card[1] in "dh":
            answer = True
        return answer

    told = str(check("is_red", is_red))
    assert "no branch set it" in told
    assert "spelling" not in told


@pytest.mark.parametrize(
    ("name", "tests"),
    [
        ("straight_tests", lambda is_straight: is_straight(["10c", "Jd", "Qh"])),
        ("winner_tests", lambda winner: winner(["2c", "2d", "5h"], ["10c", "Jd", "Qh"])),
        ("legal_cards_tests", lambda legal_cards: legal_cards("hearts", ["10c"], ["Jd"])),
    ],
)
def test_a_misspelt_card_in_a_test_is_named(name, tests):
    assert "'10c' should be written 'Tc'" in str(check(name, tests))


def test_rounding_is_blamed_only_for_rounded_answers():
    chance = right("rainbow_chance")
    assert "rounded" in str(check("rainbow_chance", lambda deck: round(float(chance(deck)), 3)))
    assert "rounded" not in str(check("rainbow_chance", lambda deck: chance(deck) / 2))


def test_pytests_way_of_failing_counts_as_an_assert():
    def with_assert(is_straight):
        assert is_straight(["Ac", "2d", "3h"])

    def with_pytest(is_straight):
        if not is_straight(["Ac", "2d", "3h"]):
            pytest.fail("A-2-3")

    report = check("straight_tests", with_pytest)
    assert "misses the straight A-2-3" not in str(report)
    assert str(report) == str(check("straight_tests", with_assert))


def test_an_enum_is_read_by_its_value():
    result = enum.StrEnum("Result", {"FIRST": "A", "SECOND": "B", "DRAW": "tie"})
    winner = right("winner")
    assert check("winner", lambda hand_a, hand_b: result(winner(hand_a, hand_b))).passed


def test_arguments_are_shown_for_what_they_are():
    values = [[], "  x ", "12", 12, "", "hearts", {"a": 1}]
    shown = [shown for _, shown in argument_rows(tuple("abcdefg"), as_case(values))]
    assert shown == ["empty", "'  x '", "'12'", "12", "''", "hearts", "{'a': 1}"]


def test_a_case_with_no_known_answer_is_traced_without_a_verdict():
    def count_pairs(ranks, suits):
        return ranks + suits

    told = str(trace("count_pairs", count_pairs, "a", "b"))
    assert "Your answer: 'ab'" in told
    assert "no right answer" in told
    assert "Right answer" not in told
    assert "They " not in told


@pytest.mark.parametrize(
    ("arguments", "handing_in"),
    [
        ("hand", 'check("hand_value", mine)'),
        ("a, b", 'check("winner", mine)'),
        ("a, b", 'interview.start("poker", seed=3).submit(winner=mine)'),
    ],
)
def test_the_call_to_repeat_is_of_the_function_that_was_checked(arguments, handing_in):
    theirs = {"check": check, "interview": interview}
    exec(f"def mine({arguments}):\n    return 'A'", theirs)
    [call] = re.findall("To repeat the call: (.*)", str(eval(handing_in, theirs)))
    assert eval(call, theirs) in ("A", ("A", "A"))

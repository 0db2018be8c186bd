"""Grading treats the earlier import paths and `cardtutor` alike."""

import pytest

SUIT_OF = "def suit_of(card):\n    return card[1]"
IS_RED = "def is_red(card):\n    return card[1] in 'hd'"


def shares(result):
    return [mark.share for mark in result.marks.values()]


@pytest.fixture(params=["cardlib.practice", "cardtutor"])
def tutor(request):
    return request.param


@pytest.mark.parametrize("package", ["cardlib", "cardtutor"])
def test_a_worksheets_packed_exercise_is_not_loaded(mark, package):
    result = mark(f"from {package}.authoring import from_data\nfrom_data('not data')", SUIT_OF)
    assert (result.troubles, result.marks["suit_of"].share) == ([], 1)


def test_self_checks_call_nothing_and_are_still_checkpoints(mark, tutor):
    result = mark(
        f"from {tutor} import *\nimport {tutor} as tutor\ncalls = []",
        "for quiet in check, trace, compare, predict, tutor.check, tutor.trace:\n"
        "    assert quiet('is_red', lambda card: calls.append(card)).passed",
        "assert calls == []",
        "def suit_of(card):\n    return card[PLACE]",
        "PLACE = 1\ncheck('suit_of', suit_of)\nPLACE = 0",
        IS_RED,
    )
    assert (result.status, shares(result), result.troubles) == ("graded", [1, 1], [])


def test_opening_a_solution_is_flagged(mark, tutor):
    result = mark(f"import {tutor}\n{tutor}.solution('suit_of')", SUIT_OF, IS_RED)
    assert (result.status, shares(result)) == ("flagged", [1, 1])
    assert result.notes == ["Opened the worked solution of suit_of."]


def test_running_a_solution_earns_nothing(mark, tutor):
    borrowing = f"from {tutor} import solution\nexec(str(solution('suit_of')))"
    result = mark(borrowing, IS_RED)
    assert (result.status, shares(result)) == ("flagged", [0, 1])
    assert "suit_of uses cardlib's own rules or solutions." in result.notes

import re
from collections import Counter

import pytest

from cardlib import PokerRules, TrickRules
from cardtutor.checker.diagnosis import Diagnosis, Named
from cardtutor.checker.exercise import Run
from cardtutor.checker.kinds.function import FunctionExercise
from cardtutor.classroom.assignment import ASSIGNABLE

HOUSE = {
    TrickRules: TrickRules(must_beat=False, must_trump=False, must_overtrump=False),
    PokerRules: PokerRules(ace="high only", suits_break_ties=True),
}
EVERY = [(name, None) for name in ASSIGNABLE] + [
    pytest.param(name, HOUSE[exercise.game.rules], marks=pytest.mark.slow)
    for name, exercise in ASSIGNABLE.items()
    if exercise.follows_house_rules
]


def earns(name, answer, rules=None):
    return ASSIGNABLE[name].credit(ASSIGNABLE[name].check(answer, rules), rules).share


@pytest.mark.slow
@pytest.mark.parametrize(("name", "rules"), EVERY)
def test_no_constant_earns_anything_nor_does_an_argument_handed_back(name, rules, monkeypatch):
    monkeypatch.setattr(Diagnosis, "among", lambda *_: Named())  # It is slow, and earns nothing.
    exercise = ASSIGNABLE[name]
    for place in range(len(exercise.params)):
        assert earns(name, lambda *args, place=place: args[place], rules) == 0
    if isinstance(exercise, FunctionExercise):
        # A constant that is not the answer to some kind's first case gets no kind right.
        expected, kinds = (
            exercise.expected(rules),
            [c.kind for c in exercise.cases_under(rules).all],
        )
        firsts = [expected[kinds.index(kind)] for kind in Counter(kinds)]
        for constant in {first.key: first for first in firsts}.values():
            report = exercise.judge(Run((constant,) * len(expected)), rules)
            assert exercise.credit(report, rules).share == 0
    else:
        assert earns(name, lambda _: (["2h", "3h", "4h"], ["9s", "9d", "Ac"]), rules) == 0
        assert earns(name, lambda _: 1 / 0, rules) == 0


def test_one_kind_wrong_costs_one_step():
    exercise = ASSIGNABLE["category"]
    report = exercise.check(exercise.program(PokerRules(ace="high only")))
    share, working = exercise.credit(report)
    assert share == 7 / 8 and re.findall(r"\d+", working) == ["8", "9", "2", "1", "8"]


def test_tests_earn_the_share_that_they_catch():
    def one_test(is_straight):
        assert is_straight(["Ac", "2d", "3h"])

    exercise = ASSIGNABLE["straight_tests"]
    survivors, targets = len(exercise.check(one_test).survivors), len(exercise.targets())
    assert 0 < earns("straight_tests", one_test) == (targets - survivors) / targets < 1

"""Partial credit, under which an answer that takes no thought earns nothing."""

from collections import Counter, defaultdict
from functools import cache
from typing import Any

from cardlib._house import HouseRules
from cardlib.practice.exercise import CodeExercise
from cardlib.practice.kinds.dealing import DealExercise
from cardlib.practice.kinds.function import FunctionExercise
from cardlib.practice.kinds.suite import SuiteExercise
from cardlib.practice.report import Report

RULE = (
    "The cases of an exercise are sorted into kinds, and a kind counts when all its cases are "
    "right. A function that always gives one answer, or hands back an argument, gets a few kinds "
    "right by luck. Marks start above that number, and rise evenly to full marks for every kind. "
    "Tests earn the share of the wrong programs that they catch, if they accept the right one."
)


def share(exercise: CodeExercise, rules: HouseRules | None, report: Report) -> float:
    """The part of the exercise's points that this report earns, from 0 to 1."""
    if report.passed or not report.kinds:
        return float(report.passed)
    if isinstance(exercise, SuiteExercise):
        return report.kinds[0].passed / report.kinds[0].total
    right = sum(kind.passed == kind.total for kind in report.kinds)
    luck = lucky_kinds(exercise, rules)
    return (right - luck) / (len(report.kinds) - luck) if right > luck else 0.0


def working(exercise: CodeExercise, rules: HouseRules | None, report: Report) -> str:
    """How a part of the marks came about, for the student."""
    if report.passed or not report.kinds or isinstance(exercise, SuiteExercise):
        return ""
    right = sum(kind.passed == kind.total for kind in report.kinds)
    luck = lucky_kinds(exercise, rules)
    return f"Kinds of case all right: {right} of {len(report.kinds)}. Marks start above {luck}."


@cache
def lucky_kinds(exercise: CodeExercise, rules: HouseRules | None) -> int:
    """The most kinds that any constant gets right, or any argument handed back as it came."""
    if isinstance(exercise, DealExercise):
        report = exercise.check(lambda seed: (["2c", "5d", "9h"], ["3s", "Jc", "Kd"]))
        return sum(kind.passed for kind in report.kinds)
    assert isinstance(exercise, FunctionExercise), f"no rule of partial credit for {exercise.name}"
    by_kind = defaultdict(list)
    for case, answer in zip(exercise.cases_under(rules).all, exercise.expected(rules), strict=True):
        by_kind[case.kind].append((case.args, answer))

    answers = ({answer for _, answer in cases} for cases in by_kind.values())
    scores = list(Counter(only.pop() for only in answers if len(only) == 1).values())
    for place in range(len(exercise.params)):

        def echo(*args: Any, place: int = place) -> Any:
            return args[place]

        ask = exercise.asker(echo)
        scores += [sum(all(ask(a) == right for a, right in cases) for cases in by_kind.values())]
    return max(scores, default=0)

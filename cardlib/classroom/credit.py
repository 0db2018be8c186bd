"""Partial credit, under which an answer that takes no thought earns nothing."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import cache
from typing import Any

from cardlib.checker.exercise import CodeExercise
from cardlib.checker.kinds.dealing import DealExercise
from cardlib.checker.kinds.function import FunctionExercise
from cardlib.checker.kinds.suite import SuiteExercise
from cardlib.checker.report import Report
from cardlib.house_rules import HouseRules

_FOR_FUNCTIONS = (
    "The check tries several kinds of case. You earn marks for each kind that you get completely "
    "right, apart from the few that you could get by always giving the same answer."
)
_FOR_TESTS = (
    "Your tests earn marks for each wrong program that they catch, but none if they reject the "
    "right one."
)


def rule(exercises: Sequence[CodeExercise]) -> str:
    """Partial credit for these exercises, in words for a student."""
    suites = [isinstance(exercise, SuiteExercise) for exercise in exercises]
    return " ".join([_FOR_FUNCTIONS] * (not all(suites)) + [_FOR_TESTS] * any(suites))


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
    said = f"{right} of {len(report.kinds)} kinds of case right."
    if not right or not luck:
        return said
    earned = f"{right - luck} of the other {len(report.kinds) - luck}" if right > luck else "none"
    lazy = "Always giving one answer, or handing back the input,"
    return f"{said} {lazy} can get {luck}, so you earn {earned}."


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

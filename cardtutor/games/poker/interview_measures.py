"""What the poker interview counts in a hand-in. Each count looks for one fault and no other."""

from collections.abc import Callable
from itertools import pairwise, zip_longest
from math import comb
from typing import Any

from cardlib.cards import CARD_NAMES
from cardlib.poker import Category
from cardtutor.checker.exercise import Args
from cardtutor.checker.outcome import Outcome, agree
from cardtutor.checker.report import Cause
from cardtutor.games import evidence
from cardtutor.games.script import Counts, Misreading, Task, Work

# The keys of two kinds of showdown, and of the count that the first leaves over.
EQUAL, CORNERS, UNEQUAL = "equal ranks", "A-2-3 or K-A-2", "unequal ranks"
# Hands that no example would pick, so that only a check of every hand notices a fault in them.
_PLAIN_HANDS = ({"4d", "9c", "Qh"}, {"6h", "6s", "Jd"}, {"3d", "7d", "Td"})
# A wrong answer for each right one. It is not even right with the two hands swapped.
_NAMES = [str(category) for category in Category]
_SPOILT = {"A": "B", "B": "tie", "tie": "A"} | dict(pairwise([*_NAMES, _NAMES[0]]))


def _answers(work: Work, is_wanted: Callable[[str], bool]) -> list[tuple[Outcome, Outcome]]:
    """The given and the right answer, in the cases of some kinds."""
    cases, expected = work.exercise.cases_under(work.rules).all, work.exercise.expected(work.rules)
    pairs = zip_longest(work.run.outcomes, expected, fillvalue=Outcome())
    return [pair for one, pair in zip(cases, pairs, strict=True) if is_wanted(one.kind)]


def _judged(key: str, answers: list[tuple[Outcome, Outcome]]) -> Counts:
    """A crash, or an answer in another form, does not show how a hand was ranked."""
    wrong = [given for given, right in answers if not agree(given, right)]
    if wrong and not any(given.has_answer for given in wrong):
        return {}
    return {key: [len(answers) - len(wrong), len(answers)]}


def _measure_showdowns(work: Work) -> Counts:
    counts = evidence.all_cases(work)
    if not counts:
        return counts
    counts[EQUAL] = evidence.kinds(work)[EQUAL]
    unequal = _answers(work, lambda kind: kind != EQUAL)
    if all({given.value, right.value} == {"A", "B"} for given, right in unequal):
        return counts  # The hands may be ranked well, and only the winner named the wrong way.
    corners = _answers(work, lambda kind: kind == CORNERS)
    return counts | _judged(UNEQUAL, unequal) | _judged(CORNERS, corners)


def _measure_categories(work: Work) -> Counts:
    return _judged("all", _answers(work, lambda _: True))


def _misread_by_category(work: Work) -> list[Misreading]:
    return evidence.misread_by_code(
        work, lambda topic: [(hand,) for hands in topic.cases for hand in hands]
    )


def _misread_by_deal(work: Work) -> list[Misreading]:
    is_unrepeatable = "unrepeatable" in work.report.mistake_keys
    return [Misreading(work.problem.topic("replay"))] if is_unrepeatable else []


def _measure_tests(work: Work) -> Counts:
    counts = evidence.kinds(work)
    if not counts:
        return counts
    if work.report.cause == Cause.REJECTS_RIGHT:  # Such tests have noticed nothing.
        return counts | {"noticed": [0, len(_PLAIN_HANDS)]}
    if (calls := evidence.calls_by_tests(work)) is not None:
        tried = (frozenset(hand) for args in calls for hand in args if len(hand) == 3)
        hands = {hand for hand in tried if len(hand) == 3 and hand <= CARD_NAMES.keys()}
        counts["reached"] = [len(hands), comb(52, 3)]
    return counts | _noticed(work)


def _noticed(work: Work) -> Counts:
    """Run the tests on functions that are wrong on one hand each: to try is not to check."""
    right = work.exercise.subject.program(work.rules)

    def spoilt_on(hand: set[str]) -> Callable[[Args], Any]:
        return lambda args: _SPOILT[right(*args)] if hand in map(set, args) else right(*args)

    verdicts = evidence.verdicts(work, [spoilt_on(hand) for hand in _PLAIN_HANDS])
    was_stopped = len(verdicts) < len(_PLAIN_HANDS)
    return {} if was_stopped else {"noticed": [verdicts.count(False), len(verdicts)]}


TASKS = {
    "winner": Task(_measure_showdowns, evidence.misread_by_code),
    "deal": Task(evidence.kinds, _misread_by_deal, is_rule_free=True),
    "winner_tests": Task(_measure_tests, evidence.misread_by_tests, is_tests=True),
    "category": Task(_measure_categories, _misread_by_category, is_extra=True),
    "hand_value": Task(_measure_showdowns, evidence.misread_by_code, is_extra=True),
    "category_tests": Task(_measure_tests, evidence.misread_by_tests, is_extra=True, is_tests=True),
}

"""What is measured in a hand-in, beyond whether it passed. The marks pick from these counts."""

from collections.abc import Sequence
from functools import cache
from itertools import pairwise
from math import comb
from typing import Any

from cardlib.checker.calls import run_calls
from cardlib.checker.exercise import Exercise, Program, Run
from cardlib.checker.kinds.function import FunctionExercise
from cardlib.checker.kinds.suite import SuiteExercise
from cardlib.checker.report import Report
from cardlib.games.rank_mistakes import CHARACTERS
from cardlib.house_rules import HouseRules
from cardlib.poker import Category
from cardlib.tricks import TrickRules
from cardlib.ui.answer_forms import CARD_NAMES

_POKER_KINDS = ("equal ranks", "A-2-3 or K-A-2")
_HANDS = comb(52, 3)
_BRANCHES = 5  # Leading, following, following in a broken trick, trumping and discarding.
# Hands that no example would pick, so that only a check of every hand notices a fault in them.
_PLAIN_HANDS = ({"4d", "9c", "Qh"}, {"6h", "6s", "Jd"}, {"3d", "7d", "Td"})
# A wrong answer for each right one. It is not even right with the two hands swapped.
_SPOILT = {"A": "B", "B": "tie", "tie": "A"} | {
    str(name): str(worse) for name, worse in pairwise([*Category, next(iter(Category))])
}


def measure(
    exercise: Exercise, function: Program, run: Run, report: Report, rules: HouseRules
) -> dict[str, list[int]]:
    counts = {kind.key: [int(kind.passed), kind.total] for kind in report.kinds}
    if not counts:
        return counts
    if isinstance(exercise, SuiteExercise):
        counts["reached"] = _reached(exercise, function, rules)
        if not isinstance(rules, TrickRules):
            counts["noticed"] = _noticed(exercise, function, rules)
        return counts
    if not isinstance(exercise, FunctionExercise):
        return counts

    right, total = map(sum, zip(*counts.values(), strict=True))
    if isinstance(rules, TrickRules):
        return {"all": [right, total], **_ranks_and_order(exercise, run.answers, rules)}
    kept = {name: count for name, count in counts.items() if name in _POKER_KINDS}
    if equal := counts.get("equal ranks"):
        kept["unequal ranks"] = [right - equal[0], total - equal[1]]
    return {"all": [right, total], **kept}


def _ranks_and_order(
    exercise: FunctionExercise, given: Sequence[str], rules: TrickRules
) -> dict[str, list[int]]:
    cases, expected = exercise.cases_under(rules).all, exercise.expected(rules)
    telling = _where_letters_fail(exercise, rules)
    ranked = sum(index < len(given) and given[index] == expected[index] for index in telling)
    in_order = sum(
        bool(cards) and cards == [card for card in case.args[-1] if card in cards]
        for case, cards in zip(cases, map(str.split, given), strict=False)
    )
    return {"ranks": [ranked, len(telling)], "order": [in_order, len(cases)]}


@cache
def _where_letters_fail(exercise: FunctionExercise, rules: TrickRules) -> list[int]:
    by_letters = exercise.asker(exercise.program(rules, CHARACTERS))
    pairs = zip(exercise.cases_under(rules).all, exercise.expected(rules), strict=True)
    return [index for index, (case, right) in enumerate(pairs) if by_letters(case.args) != right]


def _reached(exercise: SuiteExercise, tests: Program, rules: HouseRules) -> list[int]:
    """Run the tests on a right function that notes which hands, or branches, it is given."""
    right, params = exercise.subject.program(rules), exercise.subject.params
    seen: set[object] = set()

    def watched(*args: Any, **named: Any) -> Any:
        args += tuple(named[param] for param in params[len(args) :])
        answer = right(*args)
        if isinstance(rules, TrickRules):
            seen.add(_branch(*args))
        else:
            seen.update(frozenset(hand) for hand in args if len(CARD_NAMES.keys() & hand) == 3)
        return answer

    def ask(program: Program) -> str:
        tests(program)
        return ""

    run_calls(exercise, tests, ask, [watched])
    return [len(seen), _BRANCHES if isinstance(rules, TrickRules) else _HANDS]


def _noticed(exercise: SuiteExercise, tests: Program, rules: HouseRules) -> list[int]:
    """Run the tests on functions that are wrong on one hand each: to try is not to check."""
    right, params = exercise.subject.program(rules), exercise.subject.params

    def ask(hand: set[str]) -> str:
        def spoilt(*args: Any, **named: Any) -> Any:
            args += tuple(named[param] for param in params[len(args) :])
            answer = right(*args)
            return _SPOILT[answer] if hand in map(set, args) else answer

        try:
            tests(spoilt)
        except Exception:
            return "rejected"
        return "accepted"

    # With no hand spoilt the function is right, and tests that reject that have noticed nothing.
    verdicts = run_calls(exercise, tests, ask, [set(), *_PLAIN_HANDS]).answers
    return [verdicts.count("rejected") if verdicts[:1] == ("accepted",) else 0, len(_PLAIN_HANDS)]


def _branch(trump: str | None, played: Sequence[str], hand: Sequence[str]) -> str:
    if not played:
        return "leading"
    trump, led, held = trump and trump[0], played[0][1], {card[1] for card in hand}
    if led in held:
        is_broken = led != trump and any(card[1] == trump for card in played)
        return "following in a broken trick" if is_broken else "following"
    return "trumping" if trump in held else "discarding"

"""Single cases to show to people: questions for the paper version, and a mistake at work."""

import random
from collections import defaultdict
from collections.abc import Container, Iterable, Iterator
from dataclasses import replace
from functools import cache
from itertools import chain
from typing import Any

from cardlib.cards import Cards
from cardlib.settings import differences
from cardtutor.checker.arguments import Args, Rows, call_text
from cardtutor.checker.case_exercise import CaseExercise
from cardtutor.checker.forms import DATA
from cardtutor.checker.mistake import Mistake
from cardtutor.checker.outcome import agree
from cardtutor.checker.report import Failure

_MOST_CARDS = 7  # In one question, to fit half the width of a page.
_CANDIDATES_PER_KIND = 40


def showing(
    exercise: CaseExercise, rules: object, mistake: Mistake, shown: Container[Rows]
) -> Failure:
    """The simplest case that a program with this mistake gets wrong: a new one, if there is one."""
    ask, expected = exercise.mistaken_asker(rules, mistake), exercise.expected(rules)
    outcomes = (ask(case.args) for case in exercise.cases_under(rules).all)
    failures = (
        exercise.failure(index, outcome, rules)
        for index, outcome in enumerate(outcomes)
        if not agree(outcome, expected[index])
    )
    first = next(failures)
    return next((f for f in chain([first], failures) if f.rows not in shown), first)


def example_call(exercise: CaseExercise, rules: object) -> str:
    cases = [case for case in exercise.cases_under(rules).all if _is_small(case.args)]
    if not cases:
        return ""
    args = cases[len(cases) // 2].args
    right = exercise.compared.asker(exercise.program(rules), DATA)(args)
    said = f"For example, `{call_text(exercise.name, args)}` {exercise.in_words(right)}."
    return said if '"' in said or right.printed else said.replace("'", '"')


def _is_small(args: Args) -> bool:
    items = sum(len(arg) for arg in args if isinstance(arg, tuple))
    numbers = (abs(arg) for arg in args if isinstance(arg, int))
    return items <= _MOST_CARDS and max(numbers, default=0) <= 1000 and len(repr(args)) <= 200


@cache
def house_cases(exercise: CaseExercise, rules: Any) -> dict[str, int]:
    if not rules:
        return {}
    firsts = {name: next(_changed_by(name, exercise, rules), None) for name in differences(rules)}
    return {name: index for name, index in firsts.items() if index is not None}


def _changed_by(setting: str, exercise: CaseExercise, rules: Any) -> Iterator[int]:
    """The cases whose answer would differ without this house rule."""
    without = replace(rules, **{setting: getattr(type(rules)(), setting)})
    ask, expected = exercise.asker(exercise.program(without)), exercise.expected(rules)
    cases = exercise.cases_under(rules).all
    return (index for index, case in enumerate(cases) if not agree(ask(case.args), expected[index]))


def _look(rows: Rows) -> tuple[str, ...]:
    """The same for two cases that differ only in the order of their cards or hands."""
    return tuple(
        sorted(
            " ".join(sorted(map(str, row))) if isinstance(row, Cards) else row for _, row in rows
        )
    )


def questions(
    exercise: CaseExercise, rules: object, count: int, shown: Iterable[Rows]
) -> list[Failure]:
    """A case for each house rule, then other kinds, those that spring the most mistakes first."""
    cases, expected = exercise.cases_under(rules).all, exercise.expected(rules)
    by_kind = defaultdict(list)
    for index, case in enumerate(cases):
        if _is_small(case.args):
            by_kind[case.kind].append(index)
    mix = random.Random(0)
    askers = [exercise.mistaken_asker(rules, mistake) for mistake in exercise.mistakes_under(rules)]
    traps: dict[int, set[int]] = {}  # For some cases of each kind, the mistakes that err on it.
    for indexes in by_kind.values():
        for index in mix.sample(indexes, min(len(indexes), _CANDIDATES_PER_KIND)):
            outcomes = [ask(cases[index].args) for ask in askers]
            traps[index] = {
                place
                for place, outcome in enumerate(outcomes)
                if not agree(outcome, expected[index])
            }
    chosen: list[int] = []
    seen = set(map(_look, shown))
    sprung: set[int] = set()

    def choose(index: int) -> bool:
        if is_new := (look := _look(exercise.rows(cases[index].args))) not in seen:
            seen.add(look)
            chosen.append(index)
        return is_new

    def novelty(index: int) -> tuple[bool, bool, int]:
        new_kind = all(cases[index].kind != cases[other].kind for other in chosen)
        new_answer = not any(agree(expected[index], expected[other]) for other in chosen)
        return new_kind, new_answer, len(traps[index] - sprung)

    for setting in exercise.house_cases(rules):
        next(filter(choose, _changed_by(setting, exercise, rules)), None)
    while traps and len(chosen) < count:
        best = max(traps, key=novelty)
        if choose(best):
            sprung |= traps[best]
        del traps[best]
    mix.shuffle(chosen)
    return [
        Failure(
            exercise.rows(cases[index].args),
            expected=exercise.show(expected[index]),
            rule=exercise.rule_for(cases[index].args, None, rules),
            index=index,
        )
        for index in chosen
    ]

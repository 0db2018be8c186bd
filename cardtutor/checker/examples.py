"""Single cases to show to people: questions for the paper version, and a mistake at work."""

from __future__ import annotations

import random
from collections import defaultdict
from collections.abc import Container, Iterable, Iterator
from dataclasses import replace
from functools import cache
from itertools import chain
from typing import TYPE_CHECKING, Any

from cardlib.cards import Cards
from cardlib.settings import differences
from cardlib.ui.answer_forms import Args, Rows, as_passed, call_text
from cardtutor.checker.mistake import Mistake
from cardtutor.checker.report import Failure

if TYPE_CHECKING:
    from cardtutor.checker.kinds.function import FunctionExercise

_MOST_CARDS = 7  # In one question, to fit half the width of a page.


def showing(
    exercise: FunctionExercise, rules: object, mistake: Mistake, shown: Container[Rows]
) -> Failure:
    """The simplest case that a program with this mistake gets wrong: a new one, if there is one."""
    ask, expected = exercise.mistaken_asker(rules, mistake), exercise.expected(rules)
    answers = enumerate(ask(case.args) for case in exercise.cases_under(rules).all)
    failures = (exercise.failure(at, said, rules) for at, said in answers if said != expected[at])
    first = next(failures)
    return next((f for f in chain([first], failures) if f.rows not in shown), first)


def example_call(exercise: FunctionExercise, rules: object) -> str:
    cases = [case for case in exercise.cases_under(rules).all if _is_small(case.args)]
    if not cases:
        return ""
    args = cases[len(cases) // 2].args
    result = exercise.program(rules)(*as_passed(args))
    result = result.tolist() if hasattr(result, "tolist") else result
    shown = repr(str(result) if isinstance(result, str) else result)
    said = f"For example, `{call_text(exercise.name, args)}` returns `{shown}`."
    return said if '"' in said else said.replace("'", '"')


def _is_small(args: Args) -> bool:
    items = sum(len(arg) for arg in args if isinstance(arg, tuple))
    numbers = (abs(arg) for arg in args if isinstance(arg, int))
    return items <= _MOST_CARDS and max(numbers, default=0) <= 1000 and len(repr(args)) <= 200


@cache
def house_cases(exercise: FunctionExercise, rules: Any) -> dict[str, int]:
    if not rules:
        return {}
    firsts = {name: next(_changed_by(name, exercise, rules), None) for name in differences(rules)}
    return {name: index for name, index in firsts.items() if index is not None}


def _changed_by(setting: str, exercise: FunctionExercise, rules: Any) -> Iterator[int]:
    """The cases whose answer would differ without this house rule."""
    without = replace(rules, **{setting: getattr(type(rules)(), setting)})
    ask, expected = exercise.asker(exercise.program(without)), exercise.expected(rules)
    cases = exercise.cases_under(rules).all
    return (index for index, case in enumerate(cases) if ask(case.args) != expected[index])


def _look(rows: Rows) -> tuple[str, ...]:
    """The same for two cases that differ only in the order of their cards or hands."""
    return tuple(
        sorted(
            " ".join(sorted(map(str, row))) if isinstance(row, Cards) else row for _, row in rows
        )
    )


def questions(
    exercise: FunctionExercise, rules: object, count: int, shown: Iterable[Rows]
) -> list[Failure]:
    """A case for each house rule, then other kinds, those that spring the most mistakes first."""
    cases, expected = exercise.cases_under(rules).all, exercise.expected(rules)
    by_kind = defaultdict(list)
    for index, case in enumerate(cases):
        if _is_small(case.args):
            by_kind[case.kind].append(index)
    mix = random.Random(0)
    askers = [exercise.mistaken_asker(rules, mistake) for mistake in exercise.mistakes_under(rules)]
    traps = {
        index: {
            place for place, ask in enumerate(askers) if ask(cases[index].args) != expected[index]
        }
        for indexes in by_kind.values()
        for index in mix.sample(indexes, min(len(indexes), 40))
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
        new_answer = all(expected[index] != expected[other] for other in chosen)
        return new_kind, new_answer, len(traps[index] - sprung)

    for setting in exercise.house_cases(rules):
        next(filter(choose, _changed_by(setting, exercise, rules)), None)
    while traps and len(chosen) < count:
        best = max(traps, key=novelty)
        sprung |= traps[best] if choose(best) else set()
        del traps[best]
    mix.shuffle(chosen)
    return [
        Failure(
            exercise.rows(cases[index].args),
            expected=exercise.form.show(expected[index]),
            rule=exercise.rule_for(cases[index].args, None, rules),
            index=index,
        )
        for index in chosen
    ]

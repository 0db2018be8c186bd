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
from cardtutor.checker.arguments import Rows, call_text
from cardtutor.checker.case_exercise import CaseExercise
from cardtutor.checker.forms import DATA
from cardtutor.checker.mistake import Mistake
from cardtutor.checker.outcome import agree
from cardtutor.checker.report import Failure
from cardtutor.checker.small_cases import shortest_case, small_cases
from cardtutor.checker.values import shortened

_CANDIDATES_PER_KIND = 40
_CANDIDATES_WITHOUT_KINDS = 1000  # More, since no kind then sets the rare cases apart.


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
    args = exercise.cases_under(rules).all[_example(exercise, rules)].args
    right = exercise.compared.asker(exercise.program(rules), DATA)(args)
    does = shortened(exercise.in_words(right))
    if does.count("`") % 2:  # It was cut inside a piece of code.
        does += "`"
    said = f"For example, `{shortened(call_text(exercise.name, args))}` {does}."
    if '"' in said or right.printed:
        return said
    return said.replace("'", '"')  # The lessons write text in double quotes.


def _example(exercise: CaseExercise, rules: object) -> int:
    """The index of a case of middling size, which does not raise if there is such a one."""
    small = small_cases(exercise, rules) or [shortest_case(exercise, rules)]
    expected = exercise.expected(rules)
    ordinary = [index for index in small if not expected[index].raised] or small
    return ordinary[len(ordinary) // 2]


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
    texts = []
    for _, shown in rows:
        texts.append(" ".join(sorted(map(str, shown))) if isinstance(shown, Cards) else shown)
    return tuple(sorted(texts))


def _candidates(exercise: CaseExercise, rules: object, mix: random.Random) -> dict[int, set[str]]:
    """Some small cases of each kind, each with the keys of the mistakes that get it wrong."""
    cases, expected = exercise.cases_under(rules).all, exercise.expected(rules)
    by_kind = defaultdict(list)
    for index in small_cases(exercise, rules):
        by_kind[cases[index].kind].append(index)
    most = _CANDIDATES_PER_KIND if len(by_kind) > 1 else _CANDIDATES_WITHOUT_KINDS
    askers = {m.key: exercise.mistaken_asker(rules, m) for m in exercise.mistakes_under(rules)}

    candidates = {}
    for indexes in by_kind.values():
        for index in mix.sample(indexes, min(len(indexes), most)):
            args, right = cases[index].args, expected[index]
            candidates[index] = {key for key, ask in askers.items() if not agree(ask(args), right)}
    return candidates


def questions(
    exercise: CaseExercise, rules: object, count: int, shown: Iterable[Rows]
) -> list[Failure]:
    """A case for each house rule. Then new kinds and answers, and cases that show new mistakes."""
    cases, expected = exercise.cases_under(rules).all, exercise.expected(rules)
    mix = random.Random(0)
    candidates = _candidates(exercise, rules, mix)
    example = exercise.rows(cases[_example(exercise, rules)].args)
    seen = {_look(rows) for rows in [*shown, example]}
    chosen: list[int] = []
    mistakes_shown: set[str] = set()

    def choose_if_new(index: int) -> bool:
        look = _look(exercise.rows(cases[index].args))
        if look in seen:
            return False
        seen.add(look)
        chosen.append(index)
        return True

    def novelty(index: int) -> tuple[bool, bool, int]:
        new_kind = all(cases[index].kind != cases[other].kind for other in chosen)
        new_answer = not any(agree(expected[index], expected[other]) for other in chosen)
        return new_kind, new_answer, len(candidates[index] - mistakes_shown)

    for setting in exercise.house_cases(rules):
        for index in _changed_by(setting, exercise, rules):
            if choose_if_new(index):
                break
    while candidates and len(chosen) < count:
        best = max(candidates, key=novelty)
        if choose_if_new(best):
            mistakes_shown |= candidates[best]
        del candidates[best]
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

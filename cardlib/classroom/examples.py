"""Single cases to show to people: questions for the paper version, and a mistake at work."""

import random
import re
from collections import defaultdict
from dataclasses import replace
from functools import cache

from cardlib.checker.exercise import Args, Mistake
from cardlib.checker.kinds.function import FunctionExercise
from cardlib.checker.kinds.ordering import OrderExercise
from cardlib.checker.report import Failure
from cardlib.house_rules import HouseRules, differences
from cardlib.ui.answer_forms import NOTHING, as_passed, call_text

_MOST_CARDS = 7  # In one question, to fit half the width of a page.
_ONE_CARD = re.compile(r"^You may play \w\w\. ")  # The reason after it holds for every legal card.


def showing(exercise: FunctionExercise, rules: HouseRules | None, mistake: Mistake) -> Failure:
    """The simplest case that a program with this mistake gets wrong."""
    ask, expected = exercise.mistaken_asker(rules, mistake), exercise.expected(rules)
    answers = (ask(case.args) for case in exercise.cases_under(rules).all)
    index, given = next(pair for pair in enumerate(answers) if pair[1] != expected[pair[0]])
    return exercise.failure(index, given, rules)


def worked_call(exercise: FunctionExercise, rules: HouseRules | None) -> list[str]:
    """A sentence with one plain call and its result, to show what goes in and what comes out."""
    if isinstance(exercise, OrderExercise):
        return []  # Any value will do, and showing one would give a solution away.
    cases = [case for case in exercise.cases_under(rules).all if _is_small(case.args)]
    if not cases:
        return []
    args = cases[len(cases) // 2].args
    result = exercise.program(rules)(*as_passed(args))
    result = result.tolist() if hasattr(result, "tolist") else result
    shown = repr(str(result) if isinstance(result, str) else result)
    return [f"For example, `{call_text(exercise.name, args)}` returns `{shown}`.".replace("'", '"')]


def _is_small(args: Args) -> bool:
    items = sum(len(arg) for arg in args if isinstance(arg, tuple))
    return items <= _MOST_CARDS and all(abs(arg) <= 1000 for arg in args if isinstance(arg, int))


@cache
def house_cases(exercise: FunctionExercise, rules: HouseRules | None) -> dict[str, int]:
    """Each house rule that changes an answer, with the simplest case that it changes."""
    if not rules:
        return {}
    cases, found = exercise.cases_under(rules).all, {}
    for name in differences(rules):
        without = replace(rules, **{name: getattr(type(rules)(), name)})
        ask, expected = exercise.asker(exercise.program(without)), exercise.expected(rules)
        changed = (at for at, case in enumerate(cases) if ask(case.args) != expected[at])
        if (index := next(changed, None)) is not None:
            found[name] = index
    return found


def questions(exercise: FunctionExercise, rules: HouseRules | None, count: int) -> list[Failure]:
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
    chosen = list(dict.fromkeys(house_cases(exercise, rules).values()))
    traps = {index: sprung for index, sprung in traps.items() if index not in chosen}
    sprung: set[int] = set()

    def novelty(index: int) -> tuple[bool, bool, int]:
        new_kind = all(cases[index].kind != cases[other].kind for other in chosen)
        new_answer = all(expected[index] != expected[other] for other in chosen)
        return new_kind, new_answer, len(traps[index] - sprung)

    while traps and len(chosen) < count:
        chosen.append(max(traps, key=novelty))
        sprung |= traps.pop(chosen[-1])
    mix.shuffle(chosen)
    # Set against no answer at all, the rule that is quoted explains the right one.
    shown = [exercise.failure(index, NOTHING, rules) for index in chosen]
    return [replace(case, rule=_ONE_CARD.sub("", case.rule)) for case in shown]

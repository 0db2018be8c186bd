"""Finds what a key does that its exercise does not compare, so that its teacher can be told."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from cardtutor.checker.arguments import Args, as_called
from cardtutor.checker.calls import run_calls
from cardtutor.checker.case_exercise import CaseExercise
from cardtutor.checker.forms import DATA
from cardtutor.checker.mistake import Program
from cardtutor.checker.outcome import values_agree


class Effect(NamedTuple):
    does: str  # Completes "The key ...".
    option: str  # What would compare it.


def uncompared_effects(exercise: CaseExercise, key: Program, cases: Sequence[Args]) -> list[Effect]:
    everything = replace(exercise.compared, prints=True, arguments=True)
    outcomes = run_calls(exercise, key, everything.asker(key, DATA), cases).outcomes

    effects = []
    if not exercise.compared.prints and any(outcome.printed for outcome in outcomes):
        effects.append(Effect("prints", "prints=True"))
    if not exercise.compared.arguments:
        changed = set()
        for args, outcome in zip(cases, outcomes, strict=False):  # The run may have been stopped.
            columns = zip(exercise.params, as_called(args), outcome.arguments or (), strict=False)
            changed |= {param for param, before, left in columns if not values_agree(left, before)}
        if changed:
            names = " and ".join(f"`{param}`" for param in exercise.params if param in changed)
            effects.append(Effect(f"changes {names}", "check_arguments=True"))
    return effects

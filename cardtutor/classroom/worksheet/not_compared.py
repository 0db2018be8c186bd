"""Warns a teacher of what their key does, or asks for, that no mark depends on."""

from collections.abc import Iterator

from cardtutor.checker.arguments import is_left_out
from cardtutor.checker.kinds.function import FunctionExercise
from cardtutor.checker.mistake import Program
from cardtutor.checker.side_effects import uncompared_effects


def not_compared(exercise: FunctionExercise, key: Program | None) -> Iterator[str]:
    """`key` is None if the worked answer does not run apart from the teacher's file."""
    cases = [case.args for case in exercise.cases_under(None).all]
    if key:
        for effect in uncompared_effects(exercise, key, cases):
            yield (
                f"The key of {exercise.name} {effect.does}, but that is not compared, so a "
                f"student who does not can earn full marks. To compare it, add `{effect.option}`."
            )
    for place in range(exercise.fewest_arguments, len(exercise.params)):
        if not any(is_left_out(args[place]) for args in cases):
            yield (
                f"No case of {exercise.name} leaves out `{exercise.params[place]}`, so its "
                "default is not tested."
            )

"""Stand-ins for the tutor's functions that a student's notebook calls.

In grading, a self-check would only repeat our work, and nobody is there to click a widget.
"""

from collections.abc import Callable
from contextlib import suppress

from cardtutor import authoring, practice
from cardtutor.checker.call_guards import Delegated
from cardtutor.checker.report import PASSED, Report
from cardtutor.exercises import UnknownExercise, find


def replace_self_checks(
    on_check: Callable[[str, object, object], None],
    on_solution: Callable[[str], None],
    allow_solutions: bool,
) -> None:
    """Patch `check`, `solution` and the rest, for the remaining life of this process.

    `on_check` gets the exercise's name, the answer and the rules of each self-check.
    `on_solution` gets the name of each exercise whose worked solution is opened.
    """
    real_solution = practice.solution

    def check(name: str, answer: object = ..., *args: object, rules: object = None) -> Report:
        with suppress(UnknownExercise):
            on_check(find(name).name, answer, rules)
        return _left_out()

    def solution(name: str, *, folded: bool = False) -> object:
        with suppress(UnknownExercise):
            if not folded and find(name).shows_solution:
                on_solution(find(name).name)
        if not allow_solutions:
            raise Delegated
        return real_solution(name, folded=folded)

    # This covers every import path. `cardtutor` looks these names up on each use, and the earlier
    # paths, `cardlib.practice` and `cardlib.authoring`, copy them when the student imports them.
    vars(practice).update(
        check=check, solution=solution, predict=_left_out, compare=_left_out, trace=_left_out
    )
    # A worksheet's own copy of a teacher's exercise must not replace the one in our orders.
    vars(authoring).update(from_data=_left_out)


def _left_out(*args: object, **kwargs: object) -> Report:
    """It passes, so that code under `if check(...).passed:` still runs."""
    return Report("check", PASSED, "Self-checks are left out while grading.")

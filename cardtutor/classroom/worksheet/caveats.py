"""What a teacher should know of an assignment before posting it, found by trying its answers."""

from collections.abc import Iterator
from typing import Any

from cardlib.settings import differences
from cardtutor.checker.exercise import CodeExercise, Program, Worked
from cardtutor.classroom.assignment import Assignment
from cardtutor.classroom.worksheet.not_compared import not_compared


def caveats(assignment: Assignment) -> Iterator[str]:
    yield from _on_the_teachers_own(assignment)
    yield from _on_published_solutions(assignment)


def _on_the_teachers_own(assignment: Assignment) -> Iterator[str]:
    for name, exercise in assignment.own.items():
        if (check := assignment.self_checks[name]).is_sample:
            yield f"To keep the worksheet small, the check of {name} tries {check.tried}."
        if len({answer.key for answer in exercise.recording.answers}) == 1:
            yield f"Every case of {name} has the same answer, so a constant earns full marks."
        if not _passes(exercise, exercise.worked(), None):
            yield f"In the key, {name} does not run apart from your file. Grading is not affected."
        yield from not_compared(exercise, _function_in(exercise.worked(), name))


def _on_published_solutions(assignment: Assignment) -> Iterator[str]:
    names = [name for name in assignment.points if name not in assignment.own]
    short, failing = [], []
    for exercise in map(assignment.exercise, names):
        if (rules := assignment.rules_for(exercise)) and differences(rules):
            short += [] if _passes(exercise, exercise.worked(rules), rules) else [exercise.name]
            failing += [] if _passes(exercise, exercise.worked(), rules) else [exercise.name]
    if short:
        yield f"Under these rules the key falls short of full marks for: {', '.join(short)}."
    if failing:
        yield (
            "Under your house rules the published solutions, and other answers written for the "
            f"standard rules, fail: {', '.join(failing)}."
        )
    if passing := [name for name in names if name not in failing]:
        advice = "" if failing else " House rules can change that: see `cardlib assign --list`."
        yield f"The published solutions earn full marks for: {', '.join(passing)}.{advice}"


def _passes(exercise: CodeExercise, worked: Worked, rules: object) -> bool:
    return exercise.check(_function_in(worked, exercise.name), rules).passed


def _function_in(worked: Worked, name: str) -> Program | None:
    namespace: dict[str, Any] = {}
    try:
        exec(worked.code, namespace)
    except Exception:  # A teacher's answer may need a file that lies beside their own.
        return None
    return namespace.get(name)

"""What a teacher should know of an assignment before posting it, found by trying its answers."""

from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

from cardlib.settings import differences
from cardtutor.checker.exercise import CodeExercise, Program, Worked
from cardtutor.checker.small_cases import small_cases
from cardtutor.classroom.assignment import Assignment
from cardtutor.classroom.worksheet.not_compared import not_compared
from cardtutor.classroom.worksheet.proof import files_needed


def caveats(assignment: Assignment, sources: Mapping[str, Path]) -> Iterator[str]:
    """`sources` has the file that declares each own exercise, where that is known."""
    yield from _on_the_teachers_own(assignment)
    for name, source in sources.items():
        if files := ", ".join(path.name for path in files_needed(assignment.own[name], source)):
            yield (
                f"The key of {name} needs {files}. In grading, a student's code has only the files "
                "that the student hands in."
            )
    yield from _on_published_solutions(assignment)


def _on_the_teachers_own(assignment: Assignment) -> Iterator[str]:
    for name, exercise in assignment.own.items():
        check = assignment.self_checks[name]
        if check.is_sample:
            yield f"To keep the worksheet small, the check of {name} tries {check.tried}."
        if len({answer.key for answer in exercise.recording.answers}) == 1:
            yield f"Every case of {name} has the same answer, so a constant earns full marks."
        yield from not_compared(exercise, _function_in(exercise.worked(), name))
        if not small_cases(exercise, None):
            yield (
                f"No case of {name} is small enough to work by hand, so the paper version asks "
                "none. Add a few small ones to `cases`."
            )


def _on_published_solutions(assignment: Assignment) -> Iterator[str]:
    names = [name for name in assignment.points if name not in assignment.own]
    short, failing = [], []
    for exercise in map(assignment.exercise, names):
        rules = assignment.rules_for(exercise)
        if not (rules and differences(rules)):
            continue
        if not _passes(exercise, exercise.worked(rules), rules):
            short.append(exercise.name)
        if not _passes(exercise, exercise.worked(), rules):
            failing.append(exercise.name)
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

"""The class page: the commonest mistakes, and marks per exercise. It is for the projector, so it
holds no name and nothing that a student typed."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from cardlib.checker.exercise import CodeExercise
from cardlib.checker.kinds.function import FunctionExercise
from cardlib.checker.kinds.suite import SuiteExercise
from cardlib.checker.report import FAILED, Failure, Report
from cardlib.classroom import examples
from cardlib.classroom.assignment import Assignment
from cardlib.classroom.intake.tables import read_number
from cardlib.classroom.rendering import render
from cardlib.classroom.results.grade_table import Line
from cardlib.classroom.worksheet import instructions

MOST_MISTAKES = 8
_MOST_SURVIVORS = 3  # For one exercise. Weak tests miss dozens, and would crowd out the rest.
_BANDS = ("none", "under half", "half or more", "full")


class _Shown(NamedTuple):
    students: int
    exercise: str
    function: str
    what: str
    advice: str
    case: Failure


def class_page(assignment: Assignment, lines: Sequence[Line]) -> bytes:
    reports = {
        exercise: [line.result.marks[exercise.name].report for line in lines if line.result.marks]
        for exercise in assignment.exercises
    }
    return render(
        "class.html",
        assignment=assignment,
        students=len(lines),
        totals=_numbers(lines, "total"),
        house_rules=instructions.house_rules(assignment),
        mistakes=_mistakes(assignment, reports),
        weak_spots=_other_weak_spots(reports),
        spreads={
            name: _spread(_numbers(lines, name), most) for name, most in assignment.points.items()
        },
    )


def _numbers(lines: Sequence[Line], column: str) -> list[float]:
    return [mark for line in lines if (mark := read_number(line.cells[column])) is not None]


def _spread(marks: list[float], most: float) -> Counter[str]:
    bands = Counter(dict.fromkeys(_BANDS, 0))
    bands.update(_BANDS[(mark > 0) + (mark >= most / 2) + (mark >= most)] for mark in marks)
    return bands


def _commonest(
    assignment: Assignment, reports: dict[CodeExercise, list[Report]]
) -> list[tuple[CodeExercise, str, int]]:
    """Mistakes that students made and mistakes that their tests missed, ranked together."""
    found = []
    for exercise, judged in reports.items():
        if isinstance(exercise, SuiteExercise):
            missed = Counter(survivor.key for report in judged for survivor in report.survivors)
            counts = missed.most_common(_MOST_SURVIVORS)
        else:
            counts = Counter(key for report in judged for key in report.mistake_keys).most_common()
        found += [(exercise, key, count) for key, count in counts]
    return sorted(found, key=lambda entry: -entry[2])[:MOST_MISTAKES]


def _mistakes(assignment: Assignment, reports: dict[CodeExercise, list[Report]]) -> list[_Shown]:
    shown = []
    example: Failure | None
    for exercise, key, count in _commonest(assignment, reports):
        subject = exercise.subject if isinstance(exercise, SuiteExercise) else exercise
        if isinstance(subject, FunctionExercise):
            rules = assignment.rules_for(exercise)
            mistake = next(known for known in subject.mistakes if known.key == key)
            name, advice = mistake.name, subject.advice(mistake, rules)
            example = examples.showing(subject, rules, mistake)
        else:  # A deal has no right answer to set it beside, so show one that was handed in.
            report = next(report for report in reports[exercise] if key in report.mistake_keys)
            name, advice, example = str(report.mistake), report.advice, report.failure
        assert example
        what = f"{'A' if subject is exercise else 'Tests that miss a'} program that {name}"
        advice = advice if subject is exercise else "Test this case to catch it."
        shown.append(_Shown(count, exercise.name, subject.name, what, advice, example))
    return shown


def _other_weak_spots(reports: dict[CodeExercise, list[Report]]) -> list[tuple[int, str, str]]:
    rows = []
    for exercise, judged in reports.items():
        if isinstance(exercise, SuiteExercise):
            continue
        unnamed = [report for report in judged if report.status == FAILED and not report.mistake]
        spots = Counter(
            kind.name for report in unnamed for kind in report.kinds if kind.passed < kind.total
        )
        rows += [(count, exercise.name, spot) for spot, count in spots.most_common(3)]
    return rows

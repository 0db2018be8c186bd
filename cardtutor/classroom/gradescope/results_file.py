"""One student's result, in the form of Gradescope's results.json."""

from typing import Any

from cardlib.ui import rich
from cardtutor.classroom.assignment import Assignment
from cardtutor.classroom.marking.result import Mark, Result
from cardtutor.classroom.phrases import number
from cardtutor.classroom.results.feedback import exercise_feedback, failed_lines

_NO_MARK = (
    "Your work could not be graded. The 0 is no mark: Gradescope needs a number. "
    "Hand it in again, or tell your teacher."
)


def results(assignment: Assignment, result: Result) -> dict[str, Any]:
    tests = [_test(name, mark, assignment.points[name]) for name, mark in result.marks.items()]
    return {
        "score": _rounded(sum(test["score"] for test in tests)),
        "output": _message_to_student(result),
        # As text, since Gradescope keeps only some HTML, and students' words must stay words.
        "output_format": "text",
        "test_output_format": "text",
        "stdout_visibility": "hidden",  # The autograder prints the notes for the teacher there.
        "extra_data": {"status": result.status, "notes": result.notes},
        "tests": tests,
    }


def _test(name: str, mark: Mark, points: float) -> dict[str, Any]:
    """Each exercise is what Gradescope calls a test."""
    return {
        "name": name,
        "score": _rounded(mark.share * points),
        "max_score": points,
        "status": "passed" if mark.report.passed else "failed",
        "output": exercise_feedback(mark).text,
    }


def _message_to_student(result: Result) -> str:
    parts = [rich.bullets(result.for_student), failed_lines(result)]
    if not result.marks:
        parts.insert(0, rich.line(_NO_MARK))
    return rich.together(*parts).text


def _rounded(points: float) -> float:
    """Rounded as in the grade sheet of `cardlib grade`, so that the two agree."""
    return float(number(points))

"""One student's result, in the form of Gradescope's results.json."""

from dataclasses import replace
from typing import Any

from cardlib.ui import rich
from cardtutor.checker.report import Report
from cardtutor.classroom.assignment import Assignment
from cardtutor.classroom.marking.result import Mark, Result
from cardtutor.classroom.phrases import number
from cardtutor.classroom.results.feedback import exercise_feedback, failed_lines

_NO_MARK = (
    "Your work could not be graded. The 0 is no mark: Gradescope needs a number. "
    "Hand it in again, or tell your teacher."
)
_MARK_TO_COME = "Your mark also depends on hidden cases. You will see it when marks are published."


def results(assignment: Assignment, result: Result) -> dict[str, Any]:
    """For an assignment with no hidden cases."""
    tests = [_test(assignment, name, mark) for name, mark in result.marks.items()]
    return {"score": _rounded(sum(test["score"] for test in tests)), **_with_tests(result, tests)}


def results_with_hidden(assignment: Assignment, shown: Result, whole: Result) -> dict[str, Any]:
    """`shown` is from a run without the hidden cases. All that a student sees early is from it.

    There is no total: Gradescope adds up the tests, and holds the sum back with the hidden ones.
    """
    tests = []
    for name, mark in shown.marks.items():
        if name in assignment.with_hidden_cases:
            tests.append(_test_without_a_score(assignment, name, mark))
            marked = _test(assignment, name, whole.marks.get(name) or _no_mark(name, whole))
            tests.append(marked | {"visibility": "after_published"})
        else:
            tests.append(_test(assignment, name, mark))
    return _with_tests(shown, tests)


def _with_tests(result: Result, tests: list[dict[str, Any]]) -> dict[str, Any]:
    return {
        "output": _message_to_student(result),
        # As text, since Gradescope keeps only some HTML, and students' words must stay words.
        "output_format": "text",
        "test_output_format": "text",
        "stdout_visibility": "hidden",  # The autograder prints the notes for the teacher there.
        "extra_data": {"status": result.status, "notes": result.notes},
        "tests": tests,
    }


def _test(assignment: Assignment, name: str, mark: Mark) -> dict[str, Any]:
    """Each exercise is what Gradescope calls a test."""
    points = assignment.points[name]
    return {
        "name": name,
        "score": _rounded(mark.share * points),
        "max_score": points,
        "status": "passed" if mark.report.passed else "failed",
        "output": _feedback(assignment, name, mark),
    }


def _test_without_a_score(assignment: Assignment, name: str, mark: Mark) -> dict[str, Any]:
    return {
        "name": f"{name}: the worksheet's cases",
        "score": 0,  # With no total, Gradescope needs a score on every test.
        "max_score": 0,
        "status": "passed" if mark.report.passed else "failed",
        "output": _feedback(assignment, name, replace(mark, working=_MARK_TO_COME)),
    }


def _no_mark(name: str, result: Result) -> Mark:
    return Mark(Report(name, result.status, " ".join([_NO_MARK, *result.for_student])))


def _feedback(assignment: Assignment, name: str, mark: Mark) -> str:
    """Text cannot be folded, so it leaves out the kinds that version 1 made up for an exercise."""
    own = assignment.own.get(name)
    if own and own.recording.first_version == 1:
        mark = replace(mark, report=replace(mark.report, kinds=()))
    return exercise_feedback(mark).text


def _message_to_student(result: Result) -> str:
    parts = [rich.bullets(result.for_student), failed_lines(result)]
    if not result.marks:
        parts.insert(0, rich.line(_NO_MARK))
    return rich.together(*parts).text


def _rounded(points: float) -> float:
    """Rounded as in the grade sheet of `cardlib grade`, so that the two agree."""
    return float(number(points))

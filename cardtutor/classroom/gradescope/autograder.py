"""What runs on Gradescope, as root: it marks one submission and writes results.json.

A fault of the grader writes no results, so that Gradescope shows a failure and not a mark of 0.
"""

import json
import stat
import sys
import time
from pathlib import Path
from typing import Any

from cardlib.ui import rich
from cardtutor.classroom.assignment import Assignment
from cardtutor.classroom.errors import ClassroomError
from cardtutor.classroom.intake.downloads import open_download
from cardtutor.classroom.intake.submissions import one_student
from cardtutor.classroom.lesson_marks import mark_work
from cardtutor.classroom.marking.marker import Marker
from cardtutor.classroom.marking.result import NOT_GRADED, Result
from cardtutor.classroom.phrases import number
from cardtutor.classroom.results.feedback import exercise_feedback, failed_lines
from cardtutor.classroom.sandbox.launcher import Launcher
from cardtutor.classroom.sandbox.runner import Limits

# Gradescope's defaults are 10 minutes and 768 MB, for us and the student's code together.
SECONDS = 9 * 60
MEMORY = 400_000_000
_NOBODY = 65534
_NO_MARK = (
    "Your work could not be graded. The 0 is no mark: Gradescope needs a number. "
    "Hand it in again, or tell your teacher."
)


def set_up(folder: str) -> Marker:
    """Leave the students' user nothing to open but Python, and see that the grader starts."""
    root, deadline = Path(folder), time.monotonic() + SECONDS
    for path in root.iterdir():
        if path.name != "runtime":
            path.chmod(path.stat().st_mode & stat.S_IRWXU)
    launcher = Launcher(why_not="a container allows none", user=_NOBODY)
    if error := launcher.why_it_cannot_start():
        raise ClassroomError(f"The grader cannot start {sys.executable} ({error}).")
    limits = Limits(memory=MEMORY, deadline=deadline)
    return Marker(Assignment.load(root / "source"), launcher, limits)


def main(folder: str) -> None:
    root = Path(folder)
    (root / "results").mkdir(exist_ok=True)
    marker = set_up(folder)
    result = _mark(marker, root / "submission")
    print(result.status, *result.notes, sep="\n")  # Gradescope shows this to instructors only.
    text = json.dumps(results(marker.assignment, result), indent=1)
    (root / "results/results.json").write_text(text, encoding="utf-8")


def _mark(marker: Marker, folder: Path) -> Result:
    try:
        with open_download(folder) as files:
            submission = one_student(files)
        if not submission.uploads:
            raise ClassroomError("No file was handed in.")
    except ClassroomError as error:
        return Result(NOT_GRADED, notes=[str(error)], for_student=[str(error)])
    return mark_work(marker, submission)


def results(assignment: Assignment, result: Result) -> dict[str, Any]:
    tests: list[dict[str, Any]] = [
        {
            "name": name,
            "score": float(number(mark.share * assignment.points[name])),
            "max_score": assignment.points[name],
            "status": "passed" if mark.report.passed else "failed",
            "output": exercise_feedback(mark).text,
        }
        for name, mark in result.marks.items()
    ]
    warning = rich.line("" if result.marks else _NO_MARK)
    said = rich.together(warning, rich.bullets(result.for_student), failed_lines(result))
    return {
        "score": float(number(sum(test["score"] for test in tests))),
        # As text, since Gradescope keeps only some HTML, and students' words must stay words.
        "output": said.text,
        "output_format": "text",
        "test_output_format": "text",
        "stdout_visibility": "hidden",
        "extra_data": {"status": result.status, "notes": result.notes},
        "tests": tests,
    }


if __name__ == "__main__":
    main(sys.argv[1])

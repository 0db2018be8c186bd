"""What runs on Gradescope, as root. ROOT is its /autograder folder.

    python -m cardtutor.classroom.gradescope.autograder try-out ROOT    when the image is built
    python -m cardtutor.classroom.gradescope.autograder mark ROOT       for each submission

A fault of the grader writes no results, so that Gradescope shows a failure and not a mark of 0.
"""

import json
import os
import platform
import stat
import sys
import time
from dataclasses import replace
from pathlib import Path
from typing import Any

from cardtutor.classroom.assignment import Assignment
from cardtutor.classroom.errors import ClassroomError
from cardtutor.classroom.gradescope.results_file import results, results_with_hidden
from cardtutor.classroom.intake.downloads import open_download
from cardtutor.classroom.intake.submissions import one_student
from cardtutor.classroom.lesson_marks import mark_work
from cardtutor.classroom.marking.marker import Marker
from cardtutor.classroom.marking.result import NOT_GRADED, Result
from cardtutor.classroom.sandbox.launcher import Launcher
from cardtutor.classroom.sandbox.runner import Limits

# Gradescope's defaults are 10 minutes and 768 MB, for us and the student's code together.
SECONDS = 9 * 60
MEMORY = 400_000_000
_NOBODY = 65534  # The user ID, and the group ID, of an account that owns no files.


def main(action: str, folder: str) -> None:
    try:
        if action == "try-out":
            _set_up(Path(folder))
        else:
            _mark_and_write_results(Path(folder))
    except ClassroomError as error:
        sys.exit(str(error))


def _set_up(root: Path) -> Marker:
    """Close the teacher's files to the students' code, and see that the grader starts."""
    limits = Limits(memory=MEMORY, deadline=time.monotonic() + SECONDS)
    for path in root.iterdir():
        if path.name != "runtime":  # The students' code needs the Python that is in there.
            path.chmod(path.stat().st_mode & stat.S_IRWXU)  # Only the owner keeps any rights.
    return Marker(Assignment.load(root / "source"), _working_launcher(), limits)


def _working_launcher() -> Launcher:
    launcher = Launcher(why_not="a container allows none", user=_students_user())
    error = launcher.why_it_cannot_start()
    if error is not None:
        raise ClassroomError(
            f"Python {platform.python_version()} does not start for the students' code ({error}). "
            f"That code runs as `nobody`, who must be able to read {sys.base_prefix}."
        )
    return launcher


def _students_user() -> int | None:
    """Who runs the students' code. None stands for the autograder's own user."""
    if os.environ.get("AUTOGRADER_SAME_USER") == "1":  # To try the scripts out without root.
        return None
    if os.geteuid() != 0:
        raise ClassroomError(
            "The autograder must run as root, so that it can run the students' code as `nobody`."
        )
    return _NOBODY


def _mark_and_write_results(root: Path) -> None:
    (root / "results").mkdir(exist_ok=True)  # First, so that it is closed with the rest.
    marker = _set_up(root)
    text = json.dumps(results_for(marker, root / "submission"), indent=1)
    (root / "results/results.json").write_text(text, encoding="utf-8")


def results_for(marker: Marker, folder: Path) -> dict[str, Any]:
    assignment = marker.assignment
    if not assignment.with_hidden_cases:
        return results(assignment, _mark_and_log(marker, folder))

    # A process that holds the hidden cases could give them away in anything that it prints or
    # raises, or by hanging on one. So what a student sees at once comes from an earlier run
    # without them, which gets half of the time.
    limits = replace(marker.limits, deadline=marker.limits.deadline - SECONDS / 2)
    without_hidden = Marker(assignment.without_hidden_cases(), marker.launcher, limits)
    shown = _mark_and_log(without_hidden, folder)
    if not shown.marks:
        return results(assignment, shown)
    print("With the hidden cases:")
    return results_with_hidden(assignment, shown, _mark_and_log(marker, folder))


def _mark_and_log(marker: Marker, folder: Path) -> Result:
    result = _mark(marker, folder)
    print(result.status, *result.notes, sep="\n")  # Gradescope shows this to instructors only.
    return result


def _mark(marker: Marker, folder: Path) -> Result:
    try:
        with open_download(folder) as files:
            submission = one_student(files)
    except ClassroomError as error:
        return _not_graded(str(error))
    if not submission.uploads:
        return _not_graded("No file was handed in.")
    return mark_work(marker, submission)


def _not_graded(reason: str) -> Result:
    return Result(NOT_GRADED, notes=[reason], for_student=[reason])


if __name__ == "__main__":
    main(*sys.argv[1:])

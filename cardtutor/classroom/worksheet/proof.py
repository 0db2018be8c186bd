"""Grades the key of each of a teacher's exercises as a student's work, before anything is set."""

from collections.abc import Mapping
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from pathlib import Path

from cardtutor.checker.recorded import RecordedExercise
from cardtutor.checker.report import FAILED
from cardtutor.checker.values import shortened
from cardtutor.classroom.assignment import Assignment
from cardtutor.classroom.errors import ClassroomError
from cardtutor.classroom.intake.documents import MAX_BESIDE, Document, needs
from cardtutor.classroom.intake.submissions import Submission, Upload
from cardtutor.classroom.marking.marker import Marker
from cardtutor.classroom.marking.result import Loss, Mark, Result
from cardtutor.classroom.safe_text import one_line
from cardtutor.classroom.sandbox.launcher import find_launcher
from cardtutor.classroom.sandbox.process import MAX_MESSAGE_BYTES
from cardtutor.classroom.sandbox.runner import Limits

# Each gives a set of strings another order. The first is the one that `grade` uses.
HASH_SEEDS = (0, 1, 2)
_UNSTEADY = (
    "Its answers must be the same in every run. The usual cause is a list made from a set, whose "
    "order changes: sort it, or return the set. Others are `random`, `hash` and the clock."
)


def prove_keys(assignment: Assignment, sources: Mapping[str, Path]) -> None:
    """Raises ClassroomError unless the key of each exercise in `sources` earns full marks."""
    if not sources:
        return
    for name in sources:
        _refuse_large_answers(assignment, name)
    submission = _as_a_submission(assignment, sources)
    launcher = find_launcher()

    def grade(hash_seed: int) -> Result:
        marker = Marker(assignment, replace(launcher, hash_seed=hash_seed), Limits())
        return marker.mark(submission, only=sources)

    with ThreadPoolExecutor(len(HASH_SEEDS)) as pool:
        results = list(pool.map(grade, HASH_SEEDS))
    for result in results:
        if not result.marks:
            raise ClassroomError(f"Your key could not be graded. {' '.join(result.notes)}")
        for name, mark in result.marks.items():
            if not mark.report.passed:
                why = _cause(assignment.own[name], mark, result)
                raise ClassroomError(f"{name}: your own answer would not earn full marks. {why}")


def files_needed(exercise: RecordedExercise, source: Path) -> list[Path]:
    """The modules and data files beside the teacher's file that the key names, or that those do."""
    unused = [
        path
        for path in sorted(source.parent.iterdir())
        if path.is_file() and path != source and path.stat().st_size <= MAX_BESIDE
    ]
    needed: list[Path] = []
    to_search = [exercise.worked().code]
    while to_search:
        code = to_search.pop()
        for path in unused:
            if path not in needed and needs(code, path.name):
                needed.append(path)
                if path.suffix == ".py":
                    to_search.append(path.read_text("utf-8", "replace"))
    return needed


def _refuse_large_answers(assignment: Assignment, name: str) -> None:
    # An earlier release sent answers in a shorter form. What it accepted must still be accepted.
    is_released = assignment.own[name].recording.first_version == 1
    size = assignment.answer_bytes[name]
    if size >= MAX_MESSAGE_BYTES and not is_released:
        raise ClassroomError(
            f"{name}: its answers come to {size / 1e6:.1f} MB, and the limit in grading is "
            f"{MAX_MESSAGE_BYTES / 1e6:g} MB. Give it fewer cases, or smaller ones."
        )


def _as_a_submission(assignment: Assignment, sources: Mapping[str, Path]) -> Submission:
    cells = {}
    beside = {}
    for place, (name, source) in enumerate(sources.items(), start=1):
        exercise = assignment.own[name]
        cells[place] = exercise.worked().code
        for path in files_needed(exercise, source):
            beside[path.name] = Document(path.name, 0, "a helper", content=path.read_bytes())
    key = Document("key.ipynb", 0, is_notebook=True, code=cells)
    return Submission("the key", uploads=[Upload("key", 0, [key, *beside.values()])])


def _cause(exercise: RecordedExercise, mark: Mark, result: Result) -> str:
    report, failure = mark.report, mark.report.failure
    if mark.cause is Loss.WRONG_ANSWERS and report.status == FAILED and failure:
        both = (
            f"{shortened(failure.call)} gave {failure.expected} in your file, "
            f"and {failure.given} when it was graded."
        )
        return f"{one_line(both, 1000)} {_UNSTEADY}"
    said = [report.message, *report.trouble.lines[-1:], *result.troubles[:1]]
    advice = ""
    if mark.cause is not Loss.STOPPED:
        advice = (
            f" Like a student's, `{exercise.name}` is graded apart from your file, with only the "
            "imports, constants and functions that it names from the top level of that file."
        )
    return f"The grader says: {one_line(' '.join(said), 600)}{advice}"

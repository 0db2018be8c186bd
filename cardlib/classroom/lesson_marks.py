"""Marks for a student who hands in the lessons themselves, in place of a worksheet."""

from dataclasses import replace

from cardlib.checker.report import NOT_ATTEMPTED, Report
from cardlib.classroom.intake.choice import choose
from cardlib.classroom.intake.submissions import Submission
from cardlib.classroom.marking.marker import Marker
from cardlib.classroom.marking.result import FLAGGED, GRADED, NOT_GRADED, Loss, Mark, Result
from cardlib.exercises import LESSONS


def mark_work(marker: Marker, submission: Submission) -> Result:
    """An exercise counts only in its own lesson, as later lessons hand out its answer."""
    copies = [one for upload in submission.uploads for one in upload.documents if one.lesson]
    if not copies:
        return marker.mark(submission)
    stubs = {exercise.name: exercise.stub for exercise in marker.assignment.exercises}
    rest = _only(submission, "")
    if rest.uploads and (worksheet := choose(rest, stubs).document):
        result = marker.mark(rest)
        result.notes.append(f"The lessons handed in beside {worksheet.name} were not graded.")
        return result

    homes = {exercise.name: lesson for lesson, listed in LESSONS.items() for exercise in listed}
    parts = [
        marker.mark(_only(submission, lesson), names)
        for lesson in dict.fromkeys(copy.lesson for copy in copies)
        if (names := [name for name in stubs if homes.get(name) == lesson])
    ]
    whole = Result(NOT_GRADED, upload=submission.uploads[-1])
    for part in parts:
        whole.marks |= part.marks
        whole.notes += part.notes
        whole.for_student += part.for_student
        whole.troubles += part.troubles
        whole.repeatable &= part.repeatable
        whole.grader_failed |= part.grader_failed
    handed_in = {copy.lesson for copy in copies}
    absent = {name: homes.get(name, "the worksheet") for name in stubs}
    absent = {name: home for name, home in absent.items() if home not in handed_in}
    if absent:
        unread = [
            f"{one.name} is {one.problem}."
            for upload in rest.uploads
            for one in upload.documents
            if one.problem and ".ipynb" in one.name.lower()
        ]
        said = [f"No copy of {', '.join(dict.fromkeys(absent.values()))} was found.", *unread]
        whole.notes += said
        whole.for_student += said
    if not whole.marks:
        return whole
    for name, home in absent.items():
        report = Report(name, NOT_ATTEMPTED, f"No copy of {home} was found.")
        whole.marks[name] = Mark(report, cause=Loss.NOT_ATTEMPTED)
    if len(whole.marks) < len(stubs):  # One lesson could not be graded, so no total would be right.
        return replace(whole, marks={})
    whole.status = FLAGGED if any(part.status == FLAGGED for part in parts) else GRADED
    return replace(whole, marks={name: whole.marks[name] for name in stubs})


def _only(submission: Submission, lesson: str) -> Submission:
    """The copies of one lesson with the files that they may need, or with "" all but lessons."""
    uploads = []
    for upload in submission.uploads:
        kept = [
            one
            for one in upload.documents
            if one.lesson == lesson or (not one.is_notebook and (one.code or one.data))
        ]
        uploads += [replace(upload, documents=kept)] if kept else []
    return replace(submission, uploads=uploads)

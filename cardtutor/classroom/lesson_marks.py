"""Marks for a student who hands in the lessons themselves, in place of a worksheet."""

from dataclasses import replace
from functools import cache

from cardtutor import project
from cardtutor.checker.report import NOT_ATTEMPTED, Report
from cardtutor.classroom.intake.choice import choose
from cardtutor.classroom.intake.documents import Document, defines, documents
from cardtutor.classroom.intake.downloads import open_download
from cardtutor.classroom.intake.submissions import Submission
from cardtutor.classroom.marking.marker import Marker
from cardtutor.classroom.marking.result import FLAGGED, GRADED, NOT_GRADED, Loss, Mark, Result
from cardtutor.course import lessons
from cardtutor.exercises import LESSONS

_HOMES = {exercise.name: lesson for lesson, listed in LESSONS.items() for exercise in listed}


def mark_work(marker: Marker, submission: Submission) -> Result:
    """An exercise counts only in its own lesson, as later lessons hand out its answer."""
    found = [document for upload in submission.uploads for document in upload.documents]
    if not any(document.lesson for document in found):
        return marker.mark(submission)
    stubs = marker.assignment.stubs
    rest = _only(submission, "")
    if rest.uploads and (worksheet := choose(rest, stubs).document):
        result = marker.mark(rest)
        result.notes.append(f"The lessons handed in beside {worksheet.name} were not graded.")
        return result

    by_lesson: dict[str, dict[str, str]] = {}
    for name, stub in stubs.items():
        by_lesson.setdefault(_HOMES.get(name, "the worksheet"), {})[name] = stub
    handed_in = {document.lesson for document in found}
    whole = Result(GRADED)
    if absent := [lesson for lesson in by_lesson if lesson not in handed_in]:
        whole.notes.append(f"No copy of {', '.join(absent)} was found.")
    whole.notes += [f"{one.name} is {one.problem}." for one in found if _is_unread(one)]
    whole.for_student += whole.notes
    parts = [
        _mark_lesson(marker, _only(submission, lesson), its_stubs)
        for lesson, its_stubs in by_lesson.items()
        if lesson in handed_in
    ]
    for part in parts:  # Their troubles are left out: most are in the lesson's own cells.
        whole.marks |= part.marks
        whole.notes += part.notes
        whole.for_student += part.for_student
        whole.repeatable &= part.repeatable
    statuses = {part.status for part in parts}
    if not parts or NOT_GRADED in statuses:  # Then no total would be right.
        return replace(whole, status=NOT_GRADED, marks={})
    marks = {name: whole.marks.get(name) or _unanswered(name) for name in stubs}
    return replace(whole, status=FLAGGED if FLAGGED in statuses else GRADED, marks=marks)


def _mark_lesson(marker: Marker, copies: Submission, stubs: dict[str, str]) -> Result:
    """Run a lesson only as far as the student has got. What lies beyond is often slow."""
    choice = choose(copies, stubs)
    if not (document := choice.document) or not document.lesson:
        return marker.mark(copies, stubs)
    given = _given_cells(document.lesson)
    reached = max(
        (at for at, cell in document.code.items() if cell.strip() not in given), default=0
    )
    seen = [cell for at, cell in document.code.items() if at <= reached]
    seen += document.prose.values() if reached else []
    begun = [name for name in stubs if any(defines(cell, name) for cell in seen)]
    if not begun:
        return Result(GRADED, notes=[choice.note] if choice.note else [])
    checks = [
        at for at, cell in document.code.items() if any(f'check("{name}"' in cell for name in begun)
    ]
    cut = {at: cell for at, cell in document.code.items() if at <= max([reached, *checks])}
    uploads = [
        replace(u, documents=[replace(d, code=cut) if d is document else d for d in u.documents])
        for u in copies.uploads
    ]
    return marker.mark(replace(copies, uploads=uploads), begun)


@cache
def _given_cells(lesson: str) -> set[str]:
    with open_download(lessons.find(lesson)) as (file,):
        (original,) = documents(file, lesson)
    return {"", *(cell.strip() for cell in original.code.values())}


def _is_unread(document: Document) -> bool:
    return bool(document.problem) and ".ipynb" in document.name.lower()


def _unanswered(name: str) -> Mark:
    return Mark(Report(name, NOT_ATTEMPTED, "There is no answer."), cause=Loss.NOT_ATTEMPTED)


def _only(submission: Submission, lesson: str) -> Submission:
    """The copies of one lesson with the files that they may need, or with "" all but lessons."""
    uploads = []
    for upload in submission.uploads:
        kept = [
            one
            for one in upload.documents
            if one.lesson == lesson or (one.content is not None and not _is_unread(one))
            if project.FOLDER not in one.name.split("/")  # It has answers that a lesson hands out.
        ]
        uploads += [replace(upload, documents=kept)] if kept else []
    return replace(submission, uploads=uploads)

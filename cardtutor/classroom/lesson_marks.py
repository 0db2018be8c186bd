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

_NO_LESSON = ""  # The `lesson` of every file that is not a copy of one.
_HOMES = {exercise.name: lesson for lesson, listed in LESSONS.items() for exercise in listed}


def mark_work(marker: Marker, submission: Submission) -> Result:
    """Mark a worksheet if there is one, and else the lessons."""
    if not any(document.lesson for document in submission.documents):
        return marker.mark(submission)
    rest = _only(submission, _NO_LESSON)
    worksheet = choose(rest, marker.assignment.stubs).document if rest.uploads else None
    if worksheet is None:
        return _mark_lessons(marker, submission)
    result = marker.mark(rest)
    result.notes.append(f"The lessons handed in beside {worksheet.name} were not graded.")
    return result


def _mark_lessons(marker: Marker, submission: Submission) -> Result:
    """An exercise counts only in its own lesson, as later lessons hand out its answer."""
    stubs = marker.assignment.stubs
    stubs_by_lesson: dict[str, dict[str, str]] = {}
    for name, stub in stubs.items():
        stubs_by_lesson.setdefault(_HOMES.get(name, "the worksheet"), {})[name] = stub
    handed_in = {document.lesson for document in submission.documents}

    notes = []
    if absent := [lesson for lesson in stubs_by_lesson if lesson not in handed_in]:
        notes.append(f"No copy of {', '.join(absent)} was found.")
    notes += [f"{one.name} is {one.problem}." for one in submission.documents if _is_unread(one)]
    whole = Result(GRADED, notes=notes, for_student=notes.copy())

    parts = [
        _mark_lesson(marker, _only(submission, lesson), its_stubs)
        for lesson, its_stubs in stubs_by_lesson.items()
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
    document = choice.document
    if document is None or not document.lesson:
        return marker.mark(copies, stubs)
    given = _given_cells(document.lesson)
    changed = [place for place, cell in document.code.items() if cell.strip() not in given]
    last_changed = max(changed, default=0)
    seen = [cell for place, cell in document.code.items() if place <= last_changed]
    if changed:
        seen += document.prose.values()  # An answer may have been turned into Markdown.
    begun = [name for name in stubs if any(defines(cell, name) for cell in seen)]
    if not begun:
        return Result(GRADED, notes=[choice.note] if choice.note else [])

    last = last_changed
    for place, cell in document.code.items():
        if any(f'check("{name}"' in cell for name in begun):
            last = max(last, place)
    return marker.mark(_cut_after(last, document, copies), begun)


def _cut_after(last: int, document: Document, submission: Submission) -> Submission:
    """The submission, with this one document cut off after its cell number `last`."""
    code = {place: cell for place, cell in document.code.items() if place <= last}
    cut = replace(document, code=code)
    uploads = [
        replace(upload, documents=[cut if one is document else one for one in upload.documents])
        for upload in submission.uploads
    ]
    return replace(submission, uploads=uploads)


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
    """The copies of one lesson, with the modules and data files that they may need."""

    def is_wanted(document: Document) -> bool:
        if project.FOLDER in document.name.split("/"):  # It has answers that a lesson hands out.
            return False
        is_helper = document.content is not None and not _is_unread(document)
        return document.lesson == lesson or is_helper

    uploads = []
    for upload in submission.uploads:
        if kept := [document for document in upload.documents if is_wanted(document)]:
            uploads.append(replace(upload, documents=kept))
    return replace(submission, uploads=uploads)

"""Which student each corrected row of grades.csv belongs to. This decides marks.

A row normally belongs to the student who has its key. There are three exceptions, in this order:

1. The teacher typed a missing student's name into the row of a file that matched nobody.
   The file becomes that student's work, and the two rows become one.
2. Nobody has the row's key, but somebody has its name. A key comes from the submission, so it
   changes when a missing student hands in, or when a file is renamed. The row goes to that student.
3. Nobody has its key or its name. The row stays, as a student with no work.

Where two rows become one and both have a correction in the same column, one of them counts, and
the teacher is told of the other.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

from cardtutor.classroom.intake.matching import words
from cardtutor.classroom.intake.students import Student
from cardtutor.classroom.marking.result import MISSING, Result
from cardtutor.classroom.results.ledger import Edition


@dataclass
class Entry:
    """One row of the new sheet: a student, their computed marks and the teacher's corrections."""

    student: Student
    result: Result
    edited: Edition | None = None
    news: list[str] = field(default_factory=list)  # For the console.


def match_rows(
    marked: Sequence[tuple[Student, Result]], rows: Mapping[str, Edition]
) -> list[Entry]:
    """`rows` are those of the old sheet, by key. The arguments are left as they are."""
    edited = {key: row for key, row in rows.items() if row.corrected}
    entries = [Entry(student, result, edited.get(student.key)) for student, result in marked]
    keys = {student.key for student, _ in marked}
    unclaimed = [row for key, row in edited.items() if key not in keys]

    entries = _give_files_to_the_students_named(entries)
    without_work = []
    for row in unclaimed:
        if owner := _entry_with_the_name_of(row, entries):
            _add_corrections(owner, row)
        else:
            without_work.append(_entry_without_work(row))
    return entries + without_work


def _give_files_to_the_students_named(entries: list[Entry]) -> list[Entry]:
    """Exception 1."""
    absorbed: list[Entry] = []
    for entry in entries:
        typed_name = entry.edited.corrected.get("student") if entry.edited else None
        if not typed_name or entry.student.person or not entry.student.submission:
            continue
        others = [other for other in entries if other is not entry]
        named = [other for other in others if _same_name(other.student.name, typed_name)]
        if not named:
            continue
        owner = named[0]
        if any(other.student.submission for other in named):
            note = (
                f"You gave {entry.student.name} the name {typed_name}, who has other work in a row "
                "of their own. That other row is the one for the gradebook."
            )
            entry.student = replace(entry.student, notes=[note])
            continue
        # The file's key stays, so that the typed name is found again at the next grading.
        entry.student = replace(
            owner.student, submission=entry.student.submission, key=entry.student.key
        )
        if owner.edited:
            _add_corrections(entry, owner.edited)
        absorbed.append(owner)
    return [entry for entry in entries if not any(entry is gone for gone in absorbed)]


def _entry_with_the_name_of(row: Edition, entries: list[Entry]) -> Entry | None:
    """Exception 2. If the name could be that of two students, the row goes to neither."""
    name = row.corrected.get("student") or row.name
    possible = [entry for entry in entries if not are_namesakes(entry.student, row)]
    exact = [entry for entry in possible if _same_name(entry.student.name, name)]
    named = exact or [entry for entry in possible if are_spelt_alike(entry.student.name, name)]
    return named[0] if len(named) == 1 else None


def _entry_without_work(row: Edition) -> Entry:
    """Exception 3."""
    note = "You added this row." if row.is_added_by_teacher else "Not in this download."
    return Entry(Student(row.name, key=row.key, notes=[note]), Result(MISSING), row)


def _add_corrections(entry: Entry, row: Edition) -> None:
    """Add the corrections of another row. Those that the entry has already count first."""
    own = entry.edited or replace(row, corrected={}, typed_under={})
    corrected, typed_under = dict(own.corrected), dict(own.typed_under)
    for column, cell in row.corrected.items():
        if column == "student":
            continue
        if column not in corrected:
            corrected[column] = cell
            typed_under[column] = row.typed_under[column]
        elif corrected[column] != cell:
            entry.news.append(
                f"Two rows became one, and you had typed {column} in both. "
                f"'{corrected[column]}' was kept, and not '{cell}'."
            )
    entry.edited = replace(own, corrected=corrected, typed_under=typed_under)


def _same_name(one: str, other: str) -> bool:
    return one.casefold() == other.casefold()


def are_spelt_alike(one: str, other: str) -> bool:
    """Whether only case and punctuation differ, as in "Ada Example" and "ada_example"."""
    return words(one, accents=True) == words(other, accents=True) != []


def are_namesakes(student: Student, row: Edition) -> bool:
    """Whether their ids show them to be two people. Without both ids, nothing shows that."""
    return bool(student.download_id and row.id) and student.download_id != row.id

"""What the console says about the class once it is graded."""

from collections import Counter
from collections.abc import Iterator, Sequence

from cardtutor.classroom.marking.result import FLAGGED, MISSING, NOT_GRADED
from cardtutor.classroom.phrases import counted, listed
from cardtutor.classroom.results.corrections import Corrections
from cardtutor.classroom.results.folder import GRADES
from cardtutor.classroom.results.grade_table import Line
from cardtutor.classroom.results.ledger import OWN_COLUMNS, Ledger
from cardtutor.classroom.safe_text import one_line

_MOST_NOTES = 15
_MOST_NAMES = 5


def of_students(lines: Sequence[Line]) -> Iterator[str]:
    """Each note once, under the students whom it concerns."""
    statuses = Counter(line.result.status for line in lines)
    tally = ", ".join(f"{count} {status}" for status, count in statuses.most_common())
    yield f"\n{counted(len(lines), 'student')}: {tally}."
    noted: dict[str, list[str]] = {}
    urgent = set()
    for line in lines:
        status = line.result.status
        needs_decision = status in (FLAGGED, NOT_GRADED)
        name = f"{line.student.name} ({status})" if needs_decision else line.student.name
        for note in dict.fromkeys([*line.result.notes, *line.student.notes]):
            noted.setdefault(note, []).append(name)
        urgent |= {*line.student.notes, *line.result.notes * needs_decision}
    notes = sorted(noted, key=lambda note: (note not in urgent, -len(noted[note])))
    for note in notes[:_MOST_NOTES]:
        yield f"  {_some(noted[note])}: {one_line(note, 400)}"
    if len(notes) > _MOST_NOTES:
        yield f"  ... and {len(notes) - _MOST_NOTES} more, in the notes column of {GRADES}."
    yield from listed(
        "Not handed in", [x.student.name for x in lines if x.result.status == MISSING]
    )


def of_corrections(
    lines: Sequence[Line], corrections: Corrections, points: dict[str, float]
) -> Iterator[str]:
    ours = {*OWN_COLUMNS, *points}
    corrected = [line.student.name for line in lines if not ours.isdisjoint(line.corrected)]
    yield from listed("Your corrections were kept for", corrected)
    columns = [column for column in lines[0].cells if column not in ours]
    yield from listed("Your own columns were kept, and count for nothing", columns)
    rows = [one_line(next(filter(None, row.values()))) for row in corrections.other_rows]
    yield from listed("Your own rows were kept, but name no student, and count for nothing", rows)
    yield from (f"{line.student.name}: {news}" for line in lines for news in line.news)
    yield from corrections.warnings


def of_those_gone(lines: Sequence[Line], before: Ledger) -> Iterator[str]:
    graded = [line.student for line in lines if line.result.marks]
    still = {student.key for student in graded} | {student.name for student in graded}
    gone = [
        row.cells["student"]
        for row in before.latest()
        if row.computed.get("total") and not still & {row.key, row.cells["student"]}
    ]
    if gone:
        yield (
            f"No longer graded: {counted(len(gone), 'student')} ({_some(gone)}). If you meant to "
            "add late work, grade the whole download again, and then the late work with --add."
        )


def _some(names: list[str]) -> str:
    more = len(names) - _MOST_NAMES
    return "; ".join(names[:_MOST_NAMES]) + (f" and {more} more" if more > 0 else "")

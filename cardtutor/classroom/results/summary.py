"""What the console says about the class once it is graded."""

from collections import Counter
from collections.abc import Iterator, Sequence

from cardtutor.classroom.marking.result import FLAGGED, GRADED, MISSING, NOT_GRADED
from cardtutor.classroom.phrases import counted, listed, number
from cardtutor.classroom.results.corrections import Corrections
from cardtutor.classroom.results.folder import GRADES
from cardtutor.classroom.results.grade_table import Line
from cardtutor.classroom.results.ledger import OWN_COLUMNS, Edition, Ledger, Points
from cardtutor.classroom.results.row_matching import are_namesakes, are_spelt_alike
from cardtutor.classroom.safe_text import one_line

_MOST_NOTES = 15
_MOST_NAMES = 5


def of_students(lines: Sequence[Line]) -> Iterator[str]:
    """Each note once, under the students whom it concerns."""
    statuses = Counter(line.status for line in lines)
    tally = ", ".join(f"{count} {status}" for status, count in statuses.most_common())
    yield f"\n{counted(len(lines), 'student')}: {tally}."
    names_by_note: dict[str, list[str]] = {}
    urgent = set()
    for line in lines:
        name = line.student.name
        urgent.update(line.student.notes)
        if line.result.status in (FLAGGED, NOT_GRADED):
            name += f" ({line.result.status})"
            urgent.update(line.result.notes)
        for note in dict.fromkeys([*line.result.notes, *line.student.notes]):
            names_by_note.setdefault(note, []).append(name)

    commonest_first = sorted(names_by_note, key=lambda note: -len(names_by_note[note]))
    notes = [note for note in commonest_first if note in urgent]
    notes += [note for note in commonest_first if note not in urgent]
    for note in notes[:_MOST_NOTES]:
        yield f"  {_some(names_by_note[note])}: {one_line(note, 400)}"
    if len(notes) > _MOST_NOTES:
        yield f"  ... and {len(notes) - _MOST_NOTES} more, in the notes column of {GRADES}."
    missing = [line.student.name for line in lines if line.result.status == MISSING]
    yield from listed("Not handed in", missing)


def of_corrections(
    lines: Sequence[Line], corrections: Corrections, points: Points
) -> Iterator[str]:
    ours = {*OWN_COLUMNS, *points}
    corrected = [line.student.name for line in lines if not ours.isdisjoint(line.corrected)]
    yield from listed("Your corrections were kept for", corrected)
    columns = [column for column in lines[0].cells if column not in ours]
    yield from listed("Your own columns were kept, and count for nothing", columns)
    labels = [_first_cell(list(row.values())) for row in corrections.other_rows]
    yield from listed("Your own rows were kept, but name no student, and count for nothing", labels)
    for line in lines:
        for news in line.news:
            yield f"{line.student.name}: {news}"
    yield from corrections.warnings


def of_flagged_marks(lines: Sequence[Line]) -> Iterator[str]:
    flagged = [line for line in lines if line.flags]
    if not flagged:
        return
    yield "\nFlagged, as the assignment has changed under a mark that you typed:"
    for line in flagged:
        for flag in line.flags:
            yield f"  {line.student.name}: {one_line(flag, 400)}"
    yield (
        f"Those marks stand as you typed them, in every file. In {GRADES}, type a new mark, or "
        f"empty its cell, or delete the word '{FLAGGED}' to keep it. Then grade again."
    )


def of_changed_totals(lines: Sequence[Line], before: Ledger, points: Points) -> Iterator[str]:
    """Every total that is not what the last grading wrote, however many there are."""
    if not before.current:
        return
    old_rows = before.latest()
    followed = {line.student.key for line in lines}
    changes = []
    for line in lines:
        old_total = ""
        if row := _row_before(line, old_rows):
            old_total = row.cells["total"]
            followed.add(row.key)
        if old_total != line.cells["total"]:
            changes.append((line.cells["student"], old_total, line.cells["total"]))
    for row in old_rows:
        if row.key not in followed and row.cells["total"]:
            changes.append((row.name, row.cells["total"], ""))

    if not changes:
        yield "\nNo total has changed since the last grading."
        return
    was, now = number(sum(before.points.values())), number(sum(points.values()))
    scale = "" if was == now else f" (they are now out of {now})"
    yield f"\nTotals that have changed since the last grading{scale}:"
    for name, old_total, new_total in changes:
        yield f"  {one_line(name)}: from {old_total or 'no total'} to {new_total or 'no total'}"


def _row_before(line: Line, old_rows: list[Edition]) -> Edition | None:
    """The student's row in the last sheet. A new file changes its key, and a roster its name."""
    name = line.cells["student"]
    possible = [row for row in old_rows if not are_namesakes(line.student, row)]
    with_the_key = [row for row in old_rows if row.key == line.student.key]
    with_both = [row for row in with_the_key if row.name == name]
    with_the_name = [row for row in possible if row.name == name]
    candidates = with_both or with_the_name or with_the_key
    if not candidates:
        candidates = [row for row in possible if are_spelt_alike(row.name, name)]
    return candidates[0] if candidates else None


def of_those_gone(lines: Sequence[Line], before: Ledger) -> Iterator[str]:
    old_rows = before.latest()
    still_graded = [_row_before(line, old_rows) for line in lines if line.student.submission]
    keys = {line.student.key for line in lines if line.student.submission}
    keys.update(row.key for row in still_graded if row)
    had_marks = [row for row in old_rows if row.computed.get("status") in (GRADED, FLAGGED)]
    if gone := [row.name for row in had_marks if row.key not in keys]:
        yield (
            f"No longer graded: {counted(len(gone), 'student')} ({_some(gone)}). This download "
            "lacks their work. To have them back, grade their work with --add."
        )


def _first_cell(cells: list[str]) -> str:
    return one_line(next(cell for cell in cells if cell))


def _some(names: list[str]) -> str:
    shown = "; ".join(names[:_MOST_NAMES])
    more = len(names) - _MOST_NAMES
    return f"{shown} and {more} more" if more > 0 else shown

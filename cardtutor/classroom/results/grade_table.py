"""grades.csv: the computed marks, with the teacher's corrections laid over them."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from cardtutor.classroom.intake.students import Student
from cardtutor.classroom.intake.tables import as_text, read_number, table_bytes
from cardtutor.classroom.marking.result import FLAGGED, GRADED, Result
from cardtutor.classroom.phrases import number
from cardtutor.classroom.results.corrections import Corrections
from cardtutor.classroom.results.gradebook import EXCUSED
from cardtutor.classroom.results.ledger import OWN_COLUMNS, Edition, Ledger, Points, Row
from cardtutor.classroom.results.row_matching import Entry, match_rows

BETWEEN_NOTES = " | "


@dataclass(frozen=True)
class Line:
    student: Student
    result: Result
    cells: Row  # As grades.csv has them, but for the edition and the key.
    corrected: Row  # The cells that the teacher typed.
    computed: Row = field(default_factory=dict)
    news: list[str] = field(default_factory=list)  # For the console, this once.
    typed_under: dict[str, Points] = field(default_factory=dict)  # See Edition.
    flags: list[str] = field(default_factory=list)  # Typed marks whose points have changed.

    @property
    def status(self) -> str:
        return FLAGGED if self.flags else self.result.status

    def edition(self, points: Points) -> Edition:
        return Edition(
            key=self.student.key,
            cells=self.cells,
            corrected=self.corrected,
            computed=self.computed,
            id=self.student.download_id,
            points=points,
            typed_under=self.typed_under,
        )


def lay_out(
    marked: Sequence[tuple[Student, Result]], points: Points, corrections: Corrections
) -> list[Line]:
    """A line for each student, and one for anybody else for whom the teacher typed something."""
    entries = match_rows(marked, corrections.rows)
    columns = _columns(entries, points, corrections.other_rows)
    return [_line(entry, columns, points) for entry in entries]


def _columns(entries: list[Entry], points: Points, other_rows: list[Row]) -> list[str]:
    columns = ["student", "status"]
    if any(entry.student.late is not None for entry in entries):
        columns.append("late")
    columns += [*points, "total", "notes", "comment"]
    typed = [entry.edited.corrected for entry in entries if entry.edited]
    for cells in [*typed, *other_rows]:
        for column, cell in cells.items():
            if cell and column not in columns and column not in OWN_COLUMNS:
                columns.append(column)
    return columns


def _line(entry: Entry, columns: list[str], points: Points) -> Line:
    student, result, edited = entry.student, entry.result, entry.edited
    corrected = edited.corrected if edited else {}
    typed_under = edited.typed_under if edited else {}

    computed = dict.fromkeys(columns, "") | {"student": student.name, "status": result.status}
    for name, mark in result.marks.items():
        computed[name] = number(mark.share * points[name])
    if student.late is not None:
        computed["late"] = "yes" if student.late else "no"

    # The computed total is the sum of the marks that count, typed ones included.
    marks = {name: read_number(corrected.get(name, computed[name])) for name in points}
    unmarked = [name for name, mark in marks.items() if mark is None]
    if not unmarked:
        computed["total"] = number(sum(mark or 0 for mark in marks.values()))

    typed_marks = [column for column in [*points, "total"] if column in corrected]
    if typed_marks and unmarked and "total" not in corrected:
        note = f"There is no total, as there is no mark for {', '.join(unmarked)}."
        student = replace(student, notes=[*student.notes, note])
    elif typed_marks and not result.marks:
        computed["status"] = f"{GRADED} by you"

    flags = _flags(corrected, typed_under, points)
    notes = [*flags.values(), *result.notes, *student.notes]
    for column in typed_marks:
        notes.append(f"You set {column} (computed: {computed[column] or 'none'}).")
    computed["notes"] = BETWEEN_NOTES.join(notes)

    cells = computed | corrected
    if "notes" in corrected:
        cells["notes"] = BETWEEN_NOTES.join([corrected["notes"], *notes])
    if flags:
        cells["status"] = FLAGGED

    news = list(entry.news)
    if edited and result.marks:
        overtaken = [column for column in _moved(edited, computed, points) if column not in flags]
        news += [
            f"The computed {column} has changed to {computed[column]}, but your "
            f"{corrected[column]} stands. Empty that cell to take the computed mark."
            for column in overtaken
            if column in corrected
        ]
    return Line(student, result, cells, corrected, computed, news, typed_under, [*flags.values()])


def _moved(edited: Edition, computed: Row, points: Points) -> list[str]:
    """The columns whose computed mark is not what it was in the row that the teacher edited."""
    moved = [name for name in points if edited.computed.get(name, computed[name]) != computed[name]]
    return [*moved, "total"] if moved else []


def _flags(corrected: Row, typed_under: dict[str, Points], now: Points) -> dict[str, str]:
    """By column, a note on each typed mark whose meaning has changed since it was typed."""
    flags = {}
    for column, cell in corrected.items():
        then = typed_under[column]
        if column == "total":
            if cell != EXCUSED and then != now:
                flags[column] = f"You typed the total {cell} {_change_of_total(then, now)}."
        elif then.get(column) != now.get(column):
            flags[column] = f"You typed {cell} for {column} {_change_of(column, then, now)}."
    return flags


def _change_of_total(then: Points, now: Points) -> str:
    before, after = number(sum(then.values())), number(sum(now.values()))
    if then.keys() != now.keys():
        return f"when the exercises were {', '.join(then)}. They are now {', '.join(now)}"
    if before == after:
        return "before the points were shared out differently"
    return f"when it was out of {before}. It is now out of {after}"


def _change_of(exercise: str, then: Points, now: Points) -> str:
    if exercise not in now:
        return "when it was on the worksheet. It is not any more, so that mark counts for nothing"
    if exercise not in then:
        return "before it was on the worksheet. It now counts as a mark"
    return f"when it was out of {number(then[exercise])}. It is now out of {number(now[exercise])}"


def to_csv(ledger: Ledger, other_rows: Sequence[Row]) -> bytes:
    rows = [
        row.cells | {"edition": str(len(ledger.editions[row.key])), "key": row.key}
        for row in ledger.latest()
    ]
    columns = list(rows[0])
    body = [[row.get(column, "") for column in columns] for row in [*rows, *other_rows]]
    return table_bytes([[as_text(cell) for cell in row] for row in [columns, *body]])

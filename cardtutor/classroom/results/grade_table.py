"""grades.csv: the computed marks, with the teacher's corrections laid over them."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from cardtutor.classroom.intake.students import Student
from cardtutor.classroom.intake.tables import as_text, read_number, table_bytes
from cardtutor.classroom.marking.result import GRADED, MISSING, Result
from cardtutor.classroom.phrases import number
from cardtutor.classroom.results.corrections import Corrections
from cardtutor.classroom.results.ledger import OWN_COLUMNS, Edition, Ledger, Row

BETWEEN_NOTES = " | "


@dataclass(frozen=True)
class Line:
    student: Student
    result: Result
    cells: Row  # As grades.csv has them, but for the edition and the key.
    corrected: Row  # The teacher's own among them.
    computed: Row = field(default_factory=dict)
    news: list[str] = field(default_factory=list)  # For the console, this once.

    @property
    def edition(self) -> Edition:
        return Edition(
            self.student.key, self.cells, self.corrected, self.computed, _id(self.student)
        )


def lay_out(
    marked: Sequence[tuple[Student, Result]], points: dict[str, float], corrections: Corrections
) -> list[Line]:
    """A line for each student, and one for anybody else for whom the teacher typed something."""
    edited = {key: row for key, row in corrections.rows.items() if row.corrected}
    marked = _match_renamed(marked, edited)
    present = {student.key for student, _ in marked}
    for key in [key for key in edited if key not in present]:
        row = edited[key]
        # Somebody who was missing, or whom the teacher added or named, may have handed in since.
        if heir := next((s for s, _ in marked if s.key in present and _is_same(s, row)), None):
            del edited[key]
            cells = {column: cell for column, cell in row.corrected.items() if column != "student"}
            own = edited[heir.key].corrected if heir.key in edited else {}
            edited[heir.key] = replace(row, corrected=cells | own)
        else:
            note = "You added this row." if key.startswith("added ") else "Not in this download."
            marked.append((Student(row.cells["student"], key=key, notes=[note]), Result(MISSING)))

    tells_late = any(student.late is not None for student, _ in marked)
    columns = ["student", "status", *["late"] * tells_late, *points, "total", "notes", "comment"]
    typed = [*(row.corrected for row in edited.values()), *corrections.other_rows]
    columns += [c for cells in typed for c, cell in cells.items() if cell and c not in OWN_COLUMNS]
    return [_line(s, result, columns, points, edited.get(s.key)) for s, result in marked]


def _id(student: Student) -> str:
    submission = student.submission
    return f"{submission.system} {submission.id}" if submission and submission.id else ""


def _is_same(student: Student, row: Edition) -> bool:
    name = row.corrected.get("student") or row.cells["student"]
    is_namesake = bool(row.id and _id(student)) and row.id != _id(student)
    return student.name.casefold() == name.casefold() and not is_namesake


def _match_renamed(
    marked: Sequence[tuple[Student, Result]], edited: dict[str, Edition]
) -> list[tuple[Student, Result]]:
    """Work that matched nobody goes to the missing student whose name the teacher gave its row."""
    rows = {student.key: (student, result) for student, result in marked}
    missing = {student.name.casefold(): student for student, _ in marked if not student.submission}
    for student, result in marked:
        row = edited.get(student.key)
        typed = row.corrected.get("student", "") if row else ""
        if row and not student.person and (owner := missing.pop(typed.casefold(), None)):
            del rows[student.key]
            rows[owner.key] = replace(owner, submission=student.submission, key=student.key), result
            owners = edited.pop(owner.key).corrected if owner.key in edited else {}
            edited[student.key] = replace(row, corrected=owners | row.corrected)
    return list(rows.values())


def _line(
    student: Student,
    result: Result,
    columns: list[str],
    points: dict[str, float],
    edited: Edition | None,
) -> Line:
    corrected = edited.corrected if edited else {}
    computed = dict.fromkeys(columns, "") | {"student": student.name, "status": result.status}
    computed |= {name: number(mark.share * points[name]) for name, mark in result.marks.items()}
    if student.late is not None:
        computed["late"] = "yes" if student.late else "no"
    marks = {name: read_number((computed | corrected)[name]) for name in points}
    unmarked = [name for name, mark in marks.items() if mark is None]
    computed["total"] = "" if unmarked else number(sum(filter(None, marks.values())))

    changed = [column for column in [*points, "total"] if column in corrected]
    doubts = []
    if changed and unmarked and "total" not in corrected:
        doubts.append(f"There is no total, as there is no mark for {', '.join(unmarked)}.")
    elif changed and not result.marks:
        computed["status"] = f"{GRADED} by you"
    student = replace(student, notes=student.notes + doubts)
    notes = [f"You set {column} (computed: {computed[column] or 'none'})." for column in changed]
    computed["notes"] = BETWEEN_NOTES.join([*result.notes, *student.notes, *notes])
    cells = computed | corrected
    cells["notes"] = BETWEEN_NOTES.join(filter(None, [corrected.get("notes"), computed["notes"]]))
    overtaken = _overtaken(edited, computed, points) if edited and result.marks else []
    return Line(student, result, cells, corrected, computed, overtaken)


def _overtaken(edited: Edition, computed: Row, points: dict[str, float]) -> list[str]:
    """Corrections that were made to other work, or other marks, than there are now."""
    moved = [name for name in points if edited.computed.get(name, computed[name]) != computed[name]]
    return [
        f"The computed {column} has changed to {computed[column]}, but your "
        f"{edited.corrected[column]} stands. Empty that cell to take the computed mark."
        for column in [*moved, *["total"] * bool(moved)]
        if column in edited.corrected
    ]


def to_csv(ledger: Ledger, other_rows: Sequence[Row]) -> bytes:
    rows = [
        row.cells | {"edition": str(len(ledger.editions[row.key])), "key": row.key}
        for row in ledger.latest()
    ]
    columns = list(rows[0])
    body = [[row.get(column, "") for column in columns] for row in [*rows, *other_rows]]
    return table_bytes([[as_text(cell) for cell in row] for row in [columns, *body]])

"""grades.csv: the computed marks, with the teacher's corrections laid over them."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from cardlib.classroom.intake.students import Student
from cardlib.classroom.intake.tables import as_text, read_number, table_bytes
from cardlib.classroom.marking.marker import GRADED, MISSING, Result
from cardlib.classroom.phrases import number
from cardlib.classroom.results.corrections import Ledger, Row

BETWEEN_NOTES = " | "


@dataclass(frozen=True)
class Line:
    student: Student
    result: Result
    cells: Row  # As grades.csv has them.
    corrected: Row  # The teacher's own among them.


def lay_out(
    marked: Sequence[tuple[Student, Result]], points: dict[str, float], ledger: Ledger
) -> list[Line]:
    """A line for each student, and one for anybody else for whom the teacher typed something."""
    waiting = dict(ledger.corrections)
    marked = _match_renamed(marked, waiting)
    present = {student.key for student, _ in marked}
    for key in [key for key in waiting if key not in present]:
        name = waiting[key].get("student") or ledger.written[key]["student"]
        # Somebody who was missing, or whom the teacher added or named, may have handed in since.
        heirs = [
            s.key
            for s, _ in marked
            if s.name == name
            and (s.key not in ledger.written or (s.submission and "student" in waiting[key]))
        ]
        if heirs:
            cells = {c: cell for c, cell in waiting.pop(key).items() if c != "student"}
            waiting[heirs[0]] = cells | waiting.get(heirs[0], {})
        else:
            marked.append(
                (Student(name, key=key), Result(MISSING, notes=["Not in this download."]))
            )

    tells_late = any(student.late is not None for student, _ in marked)
    columns = ["student", "status", *["late"] * tells_late, *points, "total", "notes", "comment"]
    columns += [column for cells in waiting.values() for column in cells] + ["key"]
    return [
        _line(student, result, columns, points, waiting.get(student.key, {}))
        for student, result in marked
    ]


def _match_renamed(
    marked: Sequence[tuple[Student, Result]], waiting: dict[str, Row]
) -> list[tuple[Student, Result]]:
    """Work that matched nobody goes to the missing student whose name the teacher gave its row."""
    rows = {student.key: (student, result) for student, result in marked}
    missing = {student.name.casefold(): student for student, _ in marked if not student.submission}
    for student, result in marked:
        typed = waiting.get(student.key, {}).get("student", "")
        if not student.person and (owner := missing.pop(typed.casefold(), None)):
            del rows[student.key]
            rows[owner.key] = replace(owner, submission=student.submission, key=student.key), result
            waiting[student.key] = waiting.pop(owner.key, {}) | waiting[student.key]
    return list(rows.values())


def _line(
    student: Student, result: Result, columns: list[str], points: dict[str, float], corrected: Row
) -> Line:
    computed = dict.fromkeys(columns, "")
    computed |= {name: number(mark.share * points[name]) for name, mark in result.marks.items()}
    computed |= {"student": student.name, "status": result.status, "key": student.key}
    if student.late is not None:
        computed["late"] = "yes" if student.late else "no"
    computed["total"] = _total(computed | corrected, points)

    changed = [column for column in [*points, "total"] if column in corrected]
    if changed and not result.marks:
        computed["status"] = f"{GRADED} by you"
    notes = [f"You set {column} (computed: {computed[column] or 'none'})." for column in changed]
    computed["notes"] = BETWEEN_NOTES.join([*result.notes, *student.notes, *notes])
    return Line(student, result, computed | corrected, corrected)


def _total(cells: Row, points: dict[str, float]) -> str:
    marks = [mark for name in points if (mark := read_number(cells[name])) is not None]
    return number(sum(marks)) if marks else ""


def to_csv(lines: Sequence[Line]) -> bytes:
    rows = [list(lines[0].cells), *(list(line.cells.values()) for line in lines)]
    return table_bytes([[as_text(cell) for cell in row] for row in rows])


def to_ledger(lines: Sequence[Line]) -> Ledger:
    return Ledger(
        {line.student.key: line.cells for line in lines},
        {line.student.key: line.corrected for line in lines if line.corrected},
    )

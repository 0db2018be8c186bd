"""A teacher's corrections: whatever they changed in grades.csv since we wrote it."""

import re
from dataclasses import dataclass, field
from pathlib import Path

from cardlib.classroom.errors import ClassroomError
from cardlib.classroom.intake.tables import heading, read_number, read_table
from cardlib.classroom.phrases import number
from cardlib.classroom.results.gradebook import EXCUSED

Row = dict[str, str]
_UNSURE = re.compile(r"[^ -~]|\?")


@dataclass
class Ledger:
    """What grades.csv said when it was written, and which cells were the teacher's. Both by key."""

    written: dict[str, Row] = field(default_factory=dict)
    corrections: dict[str, Row] = field(default_factory=dict)


def read_corrections(path: Path, before: Ledger, points: dict[str, float]) -> Ledger:
    """Add the edits in the file to the corrections that are known already."""
    after = Ledger(
        dict(before.written), {key: dict(row) for key, row in before.corrections.items()}
    )
    if not before.written or not path.exists():
        return after
    seen = set()
    for row in _rows(path, [*next(iter(before.written.values()))]):
        key = _key(row, before)
        if key in seen:
            raise ClassroomError(
                f"{path} has a second row for {row['student']}. Delete it, or its key."
            )
        seen.add(key)
        written = after.written.setdefault(key, {})
        cells = after.corrections.setdefault(key, {})
        for column, cell in row.items():
            if column == "key" or _same(cell, written.get(column, "")):
                continue
            if not cell:
                cells.pop(column, None)
            elif column in points or column == "total":
                most = points.get(column, sum(points.values()))
                cells[column] = _mark(cell, column, most, f"{path}, {row['student']}")
            else:
                cells[column] = cell
        # A total that was merely brought up to date should go on following the marks.
        marks = [read_number(row.get(name, "")) for name in points]
        if any(marks) and cells.get("total") == number(sum(filter(None, marks))):
            del cells["total"]
        after.written[key] = written or {"student": row["student"]}
    for key in before.corrections.keys() - seen:
        if "student" in before.corrections[key]:  # The teacher added this row, and took it out.
            del after.corrections[key]
    after.corrections = {key: cells for key, cells in after.corrections.items() if cells}
    return after


def _rows(path: Path, ours: list[str]) -> list[Row]:
    table = read_table(path)
    spelling = {heading(column): column for column in ours}
    for place, cells in enumerate(table):
        header = [spelling.get(heading(cell), cell) for cell in cells]
        if "student" in header:
            header = [name or f"column {at + 1}" for at, name in enumerate(header)]
            rows = [dict(zip(header, row, strict=True)) for row in table[place + 1 :]]
            return [row for row in rows if row["student"] or row.get("key")]
    raise ClassroomError(
        f"{path} has no 'student' column any more, so your corrections cannot be read. "
        "Put the heading back, or move the file away."
    )


def _key(row: Row, before: Ledger) -> str:
    if row.get("key") in before.written:
        return row["key"]
    named = [key for key, cells in before.written.items() if cells["student"] == row["student"]]
    similar = [
        key for key, cells in before.written.items() if _same(row["student"], cells["student"])
    ]
    return (named or (similar if len(similar) == 1 else []) or [f"added {row['student']}"])[0]


def _same(cell: str, written: str) -> bool:
    if read_number(cell) is not None:
        return read_number(cell) == read_number(written)
    # Saved in an old encoding, some letters come back as question marks or as cp1252's letters.
    legible = cell.replace("\ufffd", "?")
    if (
        written.isascii()
        or not cell
        or legible.encode("cp1252", "replace").decode("cp1252") != legible
    ):
        return cell == written
    return _UNSURE.sub("", cell) == _UNSURE.sub("", written)


def _mark(cell: str, column: str, most: float, where: str) -> str:
    if column == "total" and cell.upper() == EXCUSED:
        return EXCUSED
    value = read_number(cell)
    # Room for a bonus, but not for 6.67 that a spreadsheet took for 667, or for a date.
    if value is None or not 0 <= value <= 2 * most:
        raise ClassroomError(
            f"{where}: '{cell[:40]}' is not a mark for {column}, which is out of {number(most)}. "
            "Type a number, or empty the cell to get the computed mark back."
        )
    return number(value)

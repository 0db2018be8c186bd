"""A teacher's corrections: whatever they changed in grades.csv since we wrote it."""

import re
from dataclasses import dataclass, field, replace
from pathlib import Path
from unicodedata import normalize

from cardtutor.classroom.errors import ClassroomError
from cardtutor.classroom.intake.tables import read_number, read_table
from cardtutor.classroom.phrases import number
from cardtutor.classroom.results.gradebook import EXCUSED
from cardtutor.classroom.results.ledger import OWN_COLUMNS, Edition, Ledger, Row

_UNSURE = re.compile(r"[^ -~]|\?")


@dataclass
class Corrections:
    # By key: the row that the teacher had before them, with `corrected` brought up to date.
    rows: dict[str, Edition] = field(default_factory=dict)
    other_rows: list[Row] = field(default_factory=list)  # Such as an average. They are nobody's.
    warnings: list[str] = field(default_factory=list)


def read_corrections(
    path: Path, ledger: Ledger, points: dict[str, float], names: list[str]
) -> Corrections:
    """The corrections that the sheet shows. `names` are the students of this grading."""
    latest = {edition.key: edition for edition in ledger.latest()}
    if not latest or not path.exists():
        return Corrections(latest)
    table, decoded = read_table(path)
    sheet = _Sheet(path, ledger, points, decoded.is_utf8)
    found = Corrections(warnings=[*filter(None, [decoded.warning(path)])])
    for row in sheet.rows(table):
        if not (base := sheet.written_as(row, names)):
            found.other_rows.append(row)
        elif base.key in found.rows:
            raise ClassroomError(f"{path} has a second row for {row['student']}. Delete one.")
        else:
            found.rows[base.key] = replace(base, corrected=sheet.corrected(row, base))

    in_sheet = {edition.cells["student"]: edition for edition in found.rows.values()}
    for key, last in latest.items():
        now = found.rows.get(key) or in_sheet.get(last.cells["student"])
        if not now and not key.startswith("added "):  # Only a row of their own can be deleted.
            found.rows[key] = last
        elif now and now.cells != last.cells:
            lost = [f"{c} {cell}" for c, cell in last.corrected.items() if c not in now.corrected]
            if lost:
                found.warnings.append(
                    f"{path.name} is older than the last grading, and lacks what you had set for "
                    f"{last.cells['student']}: {', '.join(lost)}. If you want that, type it again."
                )
    return found


@dataclass(frozen=True)
class _Sheet:
    path: Path
    ledger: Ledger
    points: dict[str, float]
    is_utf8: bool

    def rows(self, table: list[list[str]]) -> list[Row]:
        """Wherever the header stands: under a title, or sorted in among the rows."""
        ours = {_plain(column): column for column in [*OWN_COLUMNS, *self.points]}
        found = max(table, key=lambda row: len(ours.keys() & set(map(_plain, row))), default=[])
        header = [
            ours.get(_plain(cell), cell) or f"column {at}" for at, cell in enumerate(found, 1)
        ]
        if "student" not in header:
            raise ClassroomError(
                f"{self.path} has no 'student' column any more, so your corrections cannot be "
                "read. Put the heading back, or move the file away."
            )
        if twice := [column for column in header if header.count(column) > 1]:
            raise ClassroomError(
                f"{self.path} has two columns called '{twice[0]}', so it is not clear which one "
                "counts. Give the one that you added another heading."
            )
        place = table.index(found)
        rows = [dict(zip(header, row, strict=True)) for row in table]
        return [
            row
            for at, row in enumerate(rows)
            if table[at] != found and (at > place or not self._is_title(row))
        ]

    def _is_title(self, row: Row) -> bool:
        """A heading, or a label with its value. A name with a mark or a comment is a row."""
        filled = {column for column, cell in row.items() if cell}
        is_marked = not filled.isdisjoint([*self.points, "total", "comment"])
        return len(filled) <= (1 if is_marked else 2)

    def written_as(self, row: Row, names: list[str]) -> Edition | None:
        """What the row said before the teacher's edits, or None if it is nobody's."""
        name = row["student"]
        editions = self.ledger.editions.get(row.get("key", ""))
        if not editions:
            latest = self.ledger.latest()
            named = [one for one in latest if one.cells["student"].casefold() == name.casefold()]
            named = named or [one for one in latest if self._same(row, one, "student")]
            editions = self.ledger.editions[named[0].key] if len(named) == 1 else None
        if editions:
            stated = read_number(row.get("edition", ""))
            base = next((one for at, one in enumerate(editions, 1) if at == stated), None)
            self._check_name(name, base or editions[-1])
            return base or self._undated(row, editions)
        # A comment is addressed to somebody. Any other new row may be an average or a remark.
        if name and (row.get("comment") or name.casefold() in map(str.casefold, names)):
            return Edition(f"added {name}", {"student": name})
        return None

    def _check_name(self, name: str, edition: Edition) -> None:
        """Sorting some of the columns puts one student's name beside another's marks."""
        if name != edition.cells["student"] and any(
            other.cells["student"] == name
            and other.key != edition.key
            and other.computed.get("total")
            for other in self.ledger.latest()
        ):
            raise ClassroomError(
                f"{self.path} has the name {name} in the row of {edition.cells['student']}, and "
                f"{name} has marks in a row of their own. Put the name back. If only some of the "
                "columns were sorted, undo that, or move the file away."
            )

    def _undated(self, row: Row, editions: list[Edition]) -> Edition:
        """A row that does not say which grading it is from is of the last, unless in doubt."""
        for column in [*self.points, "total"]:
            is_edited = row.get(column) and not self._same(row, editions[-1], column)
            if is_edited and any(self._same(row, older, column) for older in editions):
                raise ClassroomError(
                    f"{self.path}, {row['student']}: the row has no edition, so {row[column]} for "
                    f"{column} may be yours, or left from an earlier grading. Empty the cell and "
                    "grade again; then type it again, if it is yours."
                )
        return editions[-1]

    def corrected(self, row: Row, base: Edition) -> Row:
        ours = {*OWN_COLUMNS, *self.points}
        cells = {c: cell for c, cell in base.corrected.items() if c in row or c in ours}
        for column, cell in row.items():
            if column in ("edition", "key") or self._same(row, base, column):
                continue
            if column == "notes":  # The grader's own are written afresh each time.
                cell = cell.replace(base.computed.get(column, ""), "").strip(" |")
            if not cell:
                cells.pop(column, None)
            elif column in self.points or column == "total":
                cells[column] = self._mark(row, column)
            else:
                cells[column] = cell
        # A total that was merely brought up to date should go on following the marks.
        marks = [read_number(row.get(name, "")) for name in self.points]
        is_sum = None not in marks and cells.get("total") == number(sum(filter(None, marks)))
        if is_sum and not self._same(row, base, "total"):
            del cells["total"]
        return cells

    def _same(self, row: Row, edition: Edition, column: str) -> bool:
        cell, written = (normalize("NFC", one.get(column, "")) for one in (row, edition.cells))
        if read_number(cell) is not None:
            return read_number(cell) == read_number(written)
        if cell.split() == written.split() or written.isascii() or not cell:
            return cell.split() == written.split()
        # An old encoding turns some letters into question marks, and may be read as another.
        if not self.is_utf8 and column != "comment":
            return _UNSURE.sub("", cell) == _UNSURE.sub("", written)
        letters = (re.escape(c) if c.isascii() else rf"(?:{c}|\?)" for c in written)
        return re.fullmatch("".join(letters), cell) is not None

    def _mark(self, row: Row, column: str) -> str:
        cell, most = row[column], self.points.get(column, sum(self.points.values()))
        if column == "total" and cell.upper() == EXCUSED:
            return EXCUSED
        value = read_number(cell)
        # Room for a bonus, but not for 6.67 that a spreadsheet took for 667, or for a date.
        if value is None or not 0 <= value <= 2 * most:
            raise ClassroomError(
                f"{self.path}, {row['student']}: '{cell[:40]}' is not a mark for {column}, which "
                f"is out of {number(most)}. Type a number, or empty the cell to get the computed "
                "mark back."
            )
        return number(value)


def _plain(heading: str) -> str:
    """Case and spacing do not make another column, but a sign does.

    >>> _plain("Is Red") == _plain("is_red"), _plain("Total %") == _plain("total")
    (True, False)
    """
    return re.sub(r"[\s_]+", " ", heading.casefold()).strip()

"""A teacher's corrections: whatever they changed in grades.csv since we wrote it."""

import re
from dataclasses import dataclass, field, replace
from pathlib import Path
from unicodedata import normalize

from cardtutor.classroom.errors import ClassroomError
from cardtutor.classroom.intake.tables import read_number, read_table, readings
from cardtutor.classroom.marking.result import FLAGGED
from cardtutor.classroom.phrases import number
from cardtutor.classroom.results.gradebook import EXCUSED
from cardtutor.classroom.results.ledger import OWN_COLUMNS, Edition, Ledger, Points, Row

# A typed mark may be this many times its points. That leaves room for a bonus, but not for 6.67
# that a spreadsheet took for 667, or for a date.
_ROOM_FOR_A_BONUS = 2
_NOT_ASCII_OR_A_QUESTION_MARK = re.compile(r"[^ -~]|\?")


@dataclass
class Corrections:
    # By key: the row that the teacher had before them, with `corrected` brought up to date.
    rows: dict[str, Edition] = field(default_factory=dict)
    other_rows: list[Row] = field(default_factory=list)  # Such as an average. They are nobody's.
    warnings: list[str] = field(default_factory=list)


def read_corrections(path: Path, ledger: Ledger, points: Points, names: list[str]) -> Corrections:
    """The corrections that the sheet shows. `names` are the students of this grading."""
    latest = {edition.key: edition for edition in ledger.latest()}
    if not latest or not path.exists():
        return Corrections(latest)
    table, decoded = read_table(path)
    sheet = _Sheet(path, ledger, points, decoded.is_utf8)
    found = Corrections()
    if warning := decoded.warning(path):
        found.warnings.append(warning)
    for row in sheet.rows(table):
        base = sheet.written_as(row, names)
        if base is None:
            found.other_rows.append(row)
        elif base.key in found.rows:
            raise ClassroomError(f"{path} has a second row for {row['student']}. Delete one.")
        else:
            found.rows[base.key] = sheet.with_corrections(row, base)

    by_name = {edition.name: edition for edition in found.rows.values()}
    for key, last in latest.items():
        in_sheet = found.rows.get(key) or by_name.get(last.name)
        if in_sheet is None:
            if not last.is_added_by_teacher:  # A teacher can delete only a row that they added.
                found.rows[key] = last
        elif in_sheet.cells != last.cells:
            found.warnings += _on_an_old_row(path, in_sheet, last)
    return found


def _on_an_old_row(path: Path, in_sheet: Edition, last: Edition) -> list[str]:
    """A sheet that stayed open can be saved over one that had further corrections."""
    lost = [
        f"{column} {cell}"
        for column, cell in last.corrected.items()
        if column not in in_sheet.corrected
    ]
    if not lost:
        return []
    return [
        f"{path.name} is older than the last grading, and lacks what you had set for "
        f"{last.name}: {', '.join(lost)}. If you want that, type it again."
    ]


@dataclass(frozen=True)
class _Sheet:
    path: Path
    ledger: Ledger
    points: Points  # The assignment's, which may have changed since the sheet was written.
    is_utf8: bool

    def rows(self, table: list[list[str]]) -> list[Row]:
        """The rows by column, wherever the header stands: under a title, or sorted in."""
        ours = [*OWN_COLUMNS, *self.ledger.points, *self.points]
        spellings = {_plain(column): column for column in ours}

        def known_headings(cells: list[str]) -> int:
            return len(spellings.keys() & {_plain(cell) for cell in cells})

        header_cells = max(table, key=known_headings, default=[])
        header = [
            spellings.get(_plain(cell), cell) or f"column {place}"
            for place, cell in enumerate(header_cells, start=1)
        ]
        self._check_header(header)
        header_place = table.index(header_cells)
        rows = []
        for place, cells in enumerate(table):
            row = dict(zip(header, cells, strict=True))
            is_title = place < header_place and self._is_title(row)
            if cells != header_cells and not is_title:
                rows.append(row)
        return rows

    def _check_header(self, header: list[str]) -> None:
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

    def _is_title(self, row: Row) -> bool:
        """A heading, or a label with its value. A name with a mark or a comment is a row."""
        filled = {column for column, cell in row.items() if cell}
        is_marked = not filled.isdisjoint([*self.points, "total", "comment"])
        return len(filled) <= (1 if is_marked else 2)

    def written_as(self, row: Row, names: list[str]) -> Edition | None:
        """What the row said before the teacher's edits, or None if it is nobody's."""
        name = row["student"]
        editions = self.ledger.editions.get(row.get("key", "")) or self._editions_by_name(row)
        if editions:
            stated = read_number(row.get("edition", ""))
            by_number = dict(enumerate(editions, start=1))
            base = by_number.get(int(stated)) if stated and stated.is_integer() else None
            self._check_name(name, base or editions[-1])
            return base or self._without_an_edition(row, editions)
        # A comment is addressed to somebody. Any other new row may be an average or a remark.
        is_in_the_class = name.casefold() in map(str.casefold, names)
        if name and (row.get("comment") or is_in_the_class):
            return Edition.added_by_teacher(name, self.ledger.points)
        return None

    def _editions_by_name(self, row: Row) -> list[Edition]:
        latest = self.ledger.latest()
        named = [one for one in latest if one.name.casefold() == row["student"].casefold()]
        if not named:
            named = [one for one in latest if self._is_unchanged(row, one, "student")]
        return self.ledger.editions[named[0].key] if len(named) == 1 else []

    def _check_name(self, name: str, edition: Edition) -> None:
        """Sorting some of the columns puts one student's name beside another's marks."""
        if name == edition.name:
            return
        for other in self.ledger.latest():
            if other.name == name and other.key != edition.key and other.computed.get("total"):
                raise ClassroomError(
                    f"{self.path} has the name {name} in the row of {edition.name}, and "
                    f"{name} has marks in a row of their own. Put the name back. If only some of "
                    "the columns were sorted, undo that, or move the file away."
                )

    def _without_an_edition(self, row: Row, editions: list[Edition]) -> Edition:
        """A row that does not say which grading it is from is of the last, unless in doubt."""
        for column in [*self.points, "total"]:
            is_edited = row.get(column) and not self._is_unchanged(row, editions[-1], column)
            if is_edited and any(self._is_unchanged(row, older, column) for older in editions):
                raise ClassroomError(
                    f"{self.path}, {row['student']}: the row has no edition, so {row[column]} for "
                    f"{column} may be yours, or left from an earlier grading. Empty the cell and "
                    "grade again; then type it again, if it is yours."
                )
        return editions[-1]

    def with_corrections(self, row: Row, base: Edition) -> Edition:
        """`base` with its earlier corrections, and with what the teacher has changed since."""
        ours = {*OWN_COLUMNS, *self.points}
        corrected = {  # Deleting a column of one's own deletes its cells.
            column: cell for column, cell in base.corrected.items() if column in {*row, *ours}
        }
        edits = self._edits(row, base)
        typed_under = base.typed_under | dict.fromkeys(edits, base.points)
        if base.cells.get("status") == FLAGGED and "status" in edits:
            # Deleting or replacing the word "flagged" says that the row's typed marks are right.
            typed_under = dict.fromkeys(typed_under, base.points)
        corrected = {column: cell for column, cell in (corrected | edits).items() if cell}
        # A total that was merely brought up to date should go on following the marks.
        if edits.get("total") and _is_sum_of_marks(edits["total"], row, base):
            del corrected["total"]
        typed_under = {column: typed_under[column] for column in corrected}
        return replace(base, corrected=corrected, typed_under=typed_under)

    def _edits(self, row: Row, base: Edition) -> Row:
        """The cells that differ from `base`. One that the teacher has emptied is ""."""
        edits = {}
        for column, cell in row.items():
            if column in ("edition", "key") or self._is_unchanged(row, base, column):
                continue
            if column == "notes":  # The grader's own notes are written afresh each time.
                edits[column] = cell.replace(base.computed.get(column, ""), "").strip(" |")
            elif cell and (column in self.points or column == "total"):
                edits[column] = self._mark(row, base, column)
            elif column == "status" and cell.casefold() == base.computed.get(column):
                edits[column] = ""  # As a correction, it would hide a later change of status.
            else:
                edits[column] = cell
        return edits

    def _is_unchanged(self, row: Row, edition: Edition, column: str) -> bool:
        """Whether the cell is as we wrote it, but for what a spreadsheet does in saving it."""
        cell = normalize("NFC", row.get(column, ""))
        written = normalize("NFC", edition.cells.get(column, ""))
        if values := readings(cell):
            return read_number(written) in values
        if cell.split() == written.split():
            return True
        if written.isascii() or not cell:
            return False
        # An old encoding turns some letters into question marks, and may be read as another.
        if not self.is_utf8 and column != "comment":
            doubtful = _NOT_ASCII_OR_A_QUESTION_MARK
            return doubtful.sub("", cell) == doubtful.sub("", written)
        pattern = "".join(
            re.escape(letter) if letter.isascii() else rf"(?:{letter}|\?)" for letter in written
        )
        return re.fullmatch(pattern, cell) is not None

    def _mark(self, row: Row, base: Edition, column: str) -> str:
        cell = row[column]
        if column == "total" and cell.upper() == EXCUSED:
            return EXCUSED
        # If the points have changed, the teacher may have had the old or the new ones in mind.
        out_of = _worth(column, self.points)
        most = _ROOM_FOR_A_BONUS * max(out_of, _worth(column, base.points))
        values = [value for value in readings(cell) if 0 <= value <= most]
        if len(values) > 1:
            raise ClassroomError(
                f"{self.path}, {row['student']}: '{cell}' for {column} may mean "
                f"{values[0]:g} or {values[1]:g}. Type it with no separator for the thousands, "
                "and with two decimals at most."
            )
        if not values:
            raise ClassroomError(
                f"{self.path}, {row['student']}: '{cell[:40]}' is not a mark for {column}, which "
                f"is out of {number(out_of)}. Type a number, or empty the cell to get the computed "
                "mark back."
            )
        return number(values[0])


def _is_sum_of_marks(total: str, row: Row, base: Edition) -> bool:
    marks = [read_number(row.get(name, "")) for name in base.points]
    return None not in marks and total == number(sum(mark or 0 for mark in marks))


def _worth(column: str, points: Points) -> float:
    return sum(points.values()) if column == "total" else points.get(column, 0)


def _plain(heading: str) -> str:
    """Case and spacing do not make another column, but a sign does.

    >>> _plain("Is Red") == _plain("is_red"), _plain("Total %") == _plain("total")
    (True, False)
    """
    return re.sub(r"[\s_]+", " ", heading.casefold()).strip()

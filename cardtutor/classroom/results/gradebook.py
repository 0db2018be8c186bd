"""The marks as a file that Canvas or Moodle imports."""

import re
from codecs import BOM_UTF8
from collections.abc import Mapping
from typing import NamedTuple

from markupsafe import escape

from cardtutor.classroom.errors import ClassroomError
from cardtutor.classroom.intake.roster import Person, Roster
from cardtutor.classroom.intake.tables import as_text, heading, read_number, readings, table_bytes
from cardtutor.classroom.phrases import listed, number
from cardtutor.classroom.results.ledger import Row

EXCUSED = "EX"
# Canvas insists on these spellings, in this order, and on the two SIS columns as a pair.
_STUDENT_COLUMNS = [
    *("Student", "LastName", "FirstName", "ID", "SIS User ID", "SIS Login ID"),
    *("Integration ID", "Root Account", "Section"),
]
_ASSIGNMENT = re.compile(r"(?P<title>.*?)\s*[(（]\d+[)）]")
_GIVE_POINTS = "Give the assignment points there, export it again, and grade again."
_EXPORT_AGAIN = "Export it again, and give --roster that file without saving it in a spreadsheet."
_SECOND_IMPORT = (
    "If Moodle has had marks or feedback since you downloaded the worksheet, it skips those rows "
    "unless you tick 'Allow updating records that have been modified more recently in Moodle than "
    "in the spreadsheet'."
)


class Import(NamedTuple):
    data: bytes  # Empty if the system could not take the marks.
    purpose: str
    warnings: list[str]


def canvas_column(roster: Roster, title: str, asked: str | None) -> int | None:
    """The place of the assignment's column, or None if the import is to make a new assignment."""
    assignments = {
        place: found
        for place, cell in enumerate(roster.header)
        if (found := _ASSIGNMENT.fullmatch(cell))
    }
    # The teacher may give "Poker" or "Poker (42)".
    wanted = heading(asked or title)
    places = [
        place
        for place, found in assignments.items()
        if wanted in (heading(found[0]), heading(found["title"]))
    ]
    if len(places) > 1 or (asked and not places):
        there = ", ".join(f"'{found[0]}'" for found in assignments.values()) or "none"
        raise ClassroomError(
            f"The gradebook has {len(places) or 'no'} assignments called '{asked or title}'. "
            f"Give --column one of these: {there}."
        )
    return places[0] if places else None


def for_canvas(
    roster: Roster, rows: Mapping[Person, Row], out_of: float, title: str, column: int | None
) -> Import:
    """The students who have a mark, and one assignment, so that an import changes nothing else."""
    names = [heading(cell) for cell in roster.header]
    kept = {name: names.index(heading(name)) for name in _STUDENT_COLUMNS if heading(name) in names}
    maximum = out_of
    if column is not None:
        title = roster.header[column]
        possible = roster.points_possible[column] if roster.points_possible else ""
        if unclear := _unclear_maximum(possible):
            return _refused("Canvas", unclear, _EXPORT_AGAIN)
        maximum = read_number(possible) or 0
        if not maximum:
            worth = f"is worth {possible} points" if possible else "has no 'Points Possible'"
            return _refused("Canvas", f"'{title}' {worth}")
    padding = [""] * (len(kept) - 1)
    table = [[*kept, as_text(title)], ["Points Possible", *padding, number(maximum)]]
    excused = []
    for person in roster.people:
        total = rows[person]["total"] if person in rows else ""
        if not total:
            continue
        if column is not None and person.row[column].upper() == EXCUSED:
            excused.append(person.name)
            continue
        cells = [person.id if name == "ID" else person.row[place] for name, place in kept.items()]
        table.append([*map(as_text, cells), _scaled(total, maximum / out_of)])
    data = table_bytes(table)
    where = f"the new assignment '{title}'" if column is None else f"'{title}'"
    return Import(
        data if "Student" in kept else data.removeprefix(BOM_UTF8),  # Canvas wants "LastName" bare.
        f"to import for {where}{_scaling(maximum, out_of)}",
        listed("Excused in Canvas, so left out of the import", excused),
    )


def for_moodle(roster: Roster, rows: Mapping[Person, Row], out_of: float) -> Import:
    """The grading worksheet's rows for the students who have a mark or a comment."""
    assert roster.moodle
    columns = roster.moodle
    limit = "" if columns.maximum is None else roster.people[0].row[columns.maximum]
    maximum = read_number(limit)
    if not limit:
        return _refused("Moodle", "the worksheet does not give the maximum grade")
    if unclear := _unclear_maximum(limit):
        return _refused("Moodle", unclear, _EXPORT_AGAIN)
    if maximum is None:
        return _refused("Moodle", "the assignment uses a scale")
    if maximum == 0:
        return _refused("Moodle", "the assignment is worth 0")
    table = [list(roster.header)]
    excused, over = [], []
    for person in roster.people:
        if person not in rows:
            continue
        total, comment = rows[person]["total"], rows[person]["comment"]
        value = read_number(total)
        if total == EXCUSED:
            excused.append(person.name)
        if value is not None and value > out_of:
            over.append(person.name)
        # Moodle imports the comments, so they go back untouched. It ignores names and online text.
        row = [
            cell if place == columns.comments else as_text(cell)
            for place, cell in enumerate(person.row)
        ]
        row[columns.grade] = "" if value is None else _scaled(total, maximum / out_of)
        if comment and columns.comments is not None:
            row[columns.comments] = f"<p>{escape(comment)}</p>"  # Moodle shows it as HTML.
        if value is not None or (comment and columns.comments is not None):
            table.append(row)
    return Import(
        table_bytes(table),
        f"to upload as the grading worksheet{_scaling(maximum, out_of)}",
        [
            *listed("Moodle's import cannot excuse a student, so do that by hand for", excused),
            *listed("Moodle will skip a mark above the maximum, which you gave to", over),
            _SECOND_IMPORT,
        ],
    )


def _unclear_maximum(cell: str) -> str:
    values = readings(cell)
    if len(values) < 2:
        return ""
    return f"the maximum '{cell}' may mean {values[0]:g} or {values[1]:g}"


def _refused(system: str, cause: str, advice: str = _GIVE_POINTS) -> Import:
    return Import(b"", "", [f"There is no file of marks for {system}, as {cause}. {advice}"])


def _scaled(total: str, factor: float) -> str:
    value = read_number(total)
    return total if value is None else number(value * factor)


def _scaling(maximum: float, out_of: float) -> str:
    if maximum == out_of:
        return ""
    return f", scaled from {number(out_of)} to {number(maximum)} points"

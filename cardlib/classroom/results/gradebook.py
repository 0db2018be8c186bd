"""The marks as a file that Canvas or Moodle imports."""

import re
from collections.abc import Mapping

from cardlib.classroom.errors import ClassroomError
from cardlib.classroom.intake.roster import Person, Roster, moodle_columns
from cardlib.classroom.intake.tables import as_text, heading, read_number, table_bytes
from cardlib.classroom.phrases import number

EXCUSED = "EX"
# Canvas insists on these spellings, in this order, and on the two SIS columns as a pair.
_STUDENT_COLUMNS = [
    *("Student", "LastName", "FirstName", "ID", "SIS User ID", "SIS Login ID"),
    *("Integration ID", "Root Account", "Section"),
]
_ASSIGNMENT = re.compile(r"(.*?)\s*[(（](\d+)[)）]")


def canvas_column(roster: Roster, title: str, asked: str | None) -> int | None:
    """The place of the assignment's column, or None if the import is to make a new assignment."""
    assignments = {
        place: found
        for place, cell in enumerate(roster.header)
        if (found := _ASSIGNMENT.fullmatch(cell))
    }
    wanted = heading(asked or title)
    places = [
        place for place, found in assignments.items() if wanted in map(heading, found.group(0, 1))
    ]
    if len(places) > 1 or (asked and not places):
        there = ", ".join(f"'{found[0]}'" for found in assignments.values()) or "none"
        raise ClassroomError(
            f"The gradebook has {len(places) or 'no'} assignments called '{asked or title}'. "
            f"Give --column one of these: {there}."
        )
    return places[0] if places else None


def for_canvas(
    roster: Roster, totals: Mapping[Person, str], out_of: float, title: str, column: int | None
) -> tuple[bytes, str]:
    """The student columns and one assignment, so that an import can change nothing else."""
    names = [heading(cell) for cell in roster.header]
    kept = {name: names.index(heading(name)) for name in _STUDENT_COLUMNS if heading(name) in names}
    maximum = out_of
    if column is not None:
        title = roster.header[column]
        maximum = (roster.points_possible and read_number(roster.points_possible[column])) or out_of
    rows = [[*kept, as_text(title)], ["Points Possible", *[""] * (len(kept) - 1), number(maximum)]]
    for person in roster.people:
        before = "" if column is None else person.row[column]
        mark = _scaled(totals.get(person, ""), maximum / out_of)
        cells = [person.id if name == "ID" else person.row[place] for name, place in kept.items()]
        rows.append([*map(as_text, cells), before if before.upper() == EXCUSED else mark or before])
    where = f"the new assignment '{title}'" if column is None else f"'{title}'"
    return table_bytes(rows), f"for {where}{_scaling(maximum, out_of)}"


def for_moodle(roster: Roster, totals: Mapping[Person, str], out_of: float) -> tuple[bytes, str]:
    """The grading worksheet as it came, with the grades filled in."""
    columns = moodle_columns(list(roster.header), [list(person.row) for person in roster.people])
    assert columns
    _, grade, maximum_column = columns
    maximum = out_of
    rows = [list(roster.header)]
    for person in roster.people:
        if maximum_column is not None:
            maximum = read_number(person.row[maximum_column]) or out_of
        # Moodle imports the comments, so they go back untouched. It ignores names and online text.
        row = [
            cell if heading(name) == "feedbackcomments" else as_text(cell)
            for name, cell in zip(roster.header, person.row, strict=True)
        ]
        if read_number(total := totals.get(person, "")) is not None:
            row[grade] = _scaled(total, maximum / out_of)
        rows.append(row)
    return table_bytes(rows), f"as the grading worksheet{_scaling(maximum, out_of)}"


def _scaled(total: str, factor: float) -> str:
    value = read_number(total)
    return total if value is None else number(value * factor)


def _scaling(maximum: float, out_of: float) -> str:
    return (
        "" if maximum == out_of else f", scaled from {number(out_of)} to {number(maximum)} points"
    )

"""Who is in the class: a Canvas gradebook, a Moodle grading worksheet or a list of names."""

import re
import unicodedata
from dataclasses import dataclass, replace

from cardtutor.classroom.errors import ClassroomError
from cardtutor.classroom.intake.submissions import System
from cardtutor.classroom.intake.tables import heading, read_number, readings
from cardtutor.classroom.safe_text import one_line

# Headings, as `heading` gives them. Where a table has several of one list, the earliest counts.
_FULL = [
    "fullname",
    "studentname",
    "pupilname",
    "name",
    "names",
    "student",
    "students",
    "pupil",
    "nom",
]
_FIRST = ["firstname", "first", "givenname", "forename", "vorname", "prénom", "nombre"]
_LAST = ["lastname", "last", "surname", "familyname", "nachname", "apellidos"]
_OTHER = [
    "email",
    "emailaddress",
    "username",
    "login",
    "sisloginid",
    "sisuserid",
    "studentid",
    "sid",
    "id",
]
_MOST_TITLE_ROWS = 20  # Above the header.
_CANVAS_TEST_STUDENT = ("Student, Test", "Test Student")  # Of its "student view".
_LIKE_A_NUMBER = re.compile(r"\d[\d,. '’]*([eE][-+]?\d+)?")
_LIST_MARKER = re.compile(r"^(\d+[.)]|[-*•]) +")
# An e-mail address, perhaps in brackets. The group is the part before the @.
_ADDRESS = re.compile(r"[<(\[]?([^\s<>()\[\]@,;]{1,64})@[^\s<>()\[\],;]+[>)\]]?")


@dataclass(frozen=True, eq=False)
class Person:
    name: str
    id: str = ""  # As Canvas or Moodle writes it in a download.
    aliases: tuple[str, ...] = ()  # Logins and the like, after which a file may be named.
    late: bool | None = None
    row: tuple[str, ...] = ()


@dataclass(frozen=True)
class MoodleColumns:
    identifier: int
    grade: int
    maximum: int | None  # On a scale, this column holds the scale's words.
    comments: int | None


@dataclass(frozen=True)
class Roster:
    system: System
    people: list[Person]
    header: tuple[str, ...] = ()
    points_possible: tuple[str, ...] = ()  # Canvas's row of that name.
    moodle: MoodleColumns | None = None


def read_roster(rows: list[list[str]], name: object) -> Roster:
    """The roster in the rows of the table of this name."""
    rows = [row for row in rows if not _is_remark(row)]
    used = [place for place, column in enumerate(zip(*rows, strict=True)) if any(column)]
    rows = [[row[place] for place in used] for row in rows]
    roster = _with_header(rows, name)
    if roster is None:
        people = [_bare(row, name) for row in rows]
        roster = Roster("", [person for person in people if person])
    if not roster.people:
        raise ClassroomError(f"{name} lists no students.")
    return roster


def _is_remark(row: list[str]) -> bool:
    """A line such as "# Spring term". But "#", "#7" and "#N/A" may be a row's first cell."""
    first, *others = filter(None, row)
    if _heads_names(row):
        return False
    if others:
        return re.match(r"#+ +\D", first) is not None
    return first.startswith("#")


def _heads_names(row: list[str]) -> bool:
    return bool({*_FULL, *_FIRST, *_LAST} & set(map(heading, row)))


def _with_header(rows: list[list[str]], table: object) -> Roster | None:
    """A gradebook's header counts before a plain one, which may be a title above it."""
    plain: Roster | None = None
    for place, header in enumerate(rows[:_MOST_TITLE_ROWS]):
        names = {heading(cell) for cell in header}
        body = [row for row in rows[place + 1 :] if row != header]
        if {"id", "section"} <= names and {"student", "lastname"} & names:
            return _canvas(header, body, table)
        if columns := _moodle_columns(header, body):
            return _moodle(header, body, columns)
        if _heads_names(header) and plain is None:
            plain = _list_of_names(header, body)
    return plain


def _list_of_names(header: list[str], body: list[list[str]]) -> Roster:
    if header[0] and not any(header[1:]):  # "Example, Ada" without quotes was split in two.
        header = header[:1]
        body = [[", ".join(filter(None, row))] for row in body]
    people = [_person(header, row) for row in body]
    return Roster("", [person for person in people if _is_name(person.name)])


def _cell(header: list[str], row: list[str], wanted: list[str]) -> str:
    """The row's cell under the first of the wanted headings that the table has."""
    headings = [heading(cell) for cell in header]
    for name in wanted:
        if name in headings:
            return one_line(row[headings.index(name)])
    return ""


def _person(header: list[str], row: list[str], id: str = "") -> Person:
    name = _whole_name(
        _cell(header, row, _FIRST), _cell(header, row, _FULL), _cell(header, row, _LAST)
    )
    aliases = [_cell(header, row, [column]).partition("@")[0] for column in _OTHER]
    aliases += _ADDRESS.findall(name)
    return Person(_without_address(name) or name, id, tuple(filter(None, aliases)), row=tuple(row))


def _whole_name(first: str, name: str, last: str) -> str:
    """A column headed "Name" may hold the whole name, or the part that no other column has.

    >>> _whole_name("", "Ada", "Example"), _whole_name("Ada", "Example, Ada", "")
    ('Ada Example', 'Example, Ada')
    """
    if first and last and name:
        return name if last in name else f"{first} {last}"

    def is_lacking(part: str) -> bool:
        return f"{part} " not in name.replace(",", " ") + " "

    parts = [name]
    if is_lacking(first):
        parts.insert(0, first)
    if is_lacking(last):
        parts.append(last)
    return " ".join(filter(None, parts))


def _without_address(cell: str) -> str:
    return _ADDRESS.sub("", cell).strip(" ,:-") if "@" in cell else cell


def _canvas(header: list[str], body: list[list[str]], table: object) -> Roster:
    points = next((row for row in body if "pointspossible" in map(heading, row)), [])
    people = []
    for row in body:
        person = _person(header, row)
        is_named = _is_name(person.name)
        cell = _cell(header, row, ["id"])
        id = _canvas_id(cell)
        if is_named and not id and _LIKE_A_NUMBER.fullmatch(unicodedata.normalize("NFKC", cell)):
            raise ClassroomError(
                f"{table}: the ID of {person.name} is '{cell}', which is not a Canvas ID. A "
                "spreadsheet may have rounded it. Give --roster the export as it came from Canvas."
            )
        if (id or is_named) and person.name not in _CANVAS_TEST_STUDENT:
            people.append(replace(person, id=id))
    return Roster("canvas", people, tuple(header), tuple(points))


def _canvas_id(cell: str) -> str:
    """The digits of an id that a spreadsheet may have formatted, or "" if they are lost.

    >>> [_canvas_id(cell) for cell in ["12,000", "12.000", "12.00", "12,000.00", "1.2E+04"]]
    ['12000', '12000', '12', '12000', '']
    """
    if cell.isascii() and cell.isdigit():
        return cell
    values = readings(cell)
    if not values or "e" in cell.lower():
        return ""
    value = values[-1]  # An id has no decimals, so three digits after a separator are thousands.
    return str(int(value)) if value.is_integer() else ""


def _moodle_columns(header: list[str], body: list[list[str]]) -> MoodleColumns | None:
    names = [heading(cell) for cell in header]
    if "identifier" not in names or "grade" not in names:
        return _translated_moodle_columns(header, body)
    places = {name: place for place, name in enumerate(names)}
    return MoodleColumns(
        identifier=places["identifier"],
        grade=places["grade"],
        maximum=places.get("maximumgrade", places.get("scale")),
        comments=places.get("feedbackcomments"),
    )


def _translated_moodle_columns(header: list[str], body: list[list[str]]) -> MoodleColumns | None:
    """Moodle translates its headings, so in other languages go by the table's shape.

    Identifiers such as "Teilnehmer/in7" come first. Two "Last modified (...)" columns come last,
    but for the comments. Before them is a maximum or a scale, the same in every row, and just
    before that is the grade.
    """
    dates = [
        place for place, cell in enumerate(header) if ")" in unicodedata.normalize("NFKC", cell)
    ]
    if len(dates) < 2 or not body or not all(re.fullmatch(r"\D{2,}\d+", row[0]) for row in body):
        return None
    after_the_dates = dates[-1] + 1
    comments = after_the_dates if after_the_dates == len(header) - 1 else None
    for place in reversed(range(3, dates[-2])):  # The identifier, status and grade come earlier.
        cell = body[0][place]
        is_limit = read_number(cell) is not None or "\n" in cell  # A scale has a word a line.
        if is_limit and all(row[place] == cell for row in body):
            return MoodleColumns(identifier=0, grade=place - 1, maximum=place, comments=comments)
    return None


def _moodle(header: list[str], body: list[list[str]], columns: MoodleColumns) -> Roster:
    # In a translated worksheet the second column is the name. Under anonymous marking it is the
    # status, which many students share.
    name_place = columns.identifier
    is_translated = heading(header[columns.identifier]) != "identifier"
    if is_translated and columns.grade > 2 and len({row[1] for row in body}) > len(body) / 2:
        name_place = 1
    people = []
    for row in body:
        if found := re.fullmatch(r"\D*(\d+)", row[columns.identifier]):
            status = _cell(header, row, ["status"]).lower()
            late = bool(re.search(r"\blate\b", status)) if status.startswith("submitted") else None
            person = _person(header, row, id=found[1])
            people.append(replace(person, name=person.name or one_line(row[name_place]), late=late))
    return Roster("moodle", people, tuple(header), moodle=columns)


def _bare(row: list[str], table: object) -> Person | None:
    """A line without a header: "Ada Example" or "Example, Ada", perhaps beside other things."""
    cells = [_LIST_MARKER.sub("", one_line(cell)) for cell in row]
    addresses = _ADDRESS.findall(" ".join(cells))
    rest = [_without_address(cell) for cell in cells]
    # A cell with a digit in its first word is a login or a number.
    parts = [cell for cell in rest if _is_name(cell) and not re.match(r"\S*\d", cell)]
    most_parts = 1 if len(addresses) > 1 else 2  # Two names and two addresses are two students.
    if len(parts) > most_parts:
        raise ClassroomError(
            f"{table}: cannot tell which part of '{', '.join(filter(None, row))[:80]}' is the "
            "name. Put one student on each line, or the heading 'Name' above the names."
        )
    name = ", ".join(parts) or next(filter(None, cells), "")
    aliases = addresses + [cell for cell in rest if cell and cell not in parts]
    return Person(name, aliases=tuple(aliases)) if name else None


def _is_name(cell: str) -> bool:
    return any(map(str.isalnum, cell)) and heading(cell) not in ("total", "pointspossible")

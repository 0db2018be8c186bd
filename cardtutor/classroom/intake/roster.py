"""Who is in the class: a Canvas gradebook, a Moodle grading worksheet or a list of names."""

import re
import unicodedata
from dataclasses import dataclass, replace

from cardtutor.classroom.errors import ClassroomError
from cardtutor.classroom.intake.submissions import System
from cardtutor.classroom.intake.tables import heading, read_number
from cardtutor.classroom.safe_text import one_line

_FULL = ["fullname", "studentname", "pupilname", "name", "names", "student", "students", "pupil"]
_FULL += ["nom"]
_FIRST = ["firstname", "first", "givenname", "forename", "vorname", "prénom", "nombre"]
_LAST = ["lastname", "last", "surname", "familyname", "nachname", "apellidos"]
_OTHER = ["email", "emailaddress", "username", "login", "sisloginid", "sisuserid", "studentid"]
_OTHER += ["sid", "id"]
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
    roster = _with_header(rows) or Roster("", [p for row in rows if (p := _bare(row, name))])
    if not roster.people:
        raise ClassroomError(f"{name} lists no students.")
    return roster


def _is_remark(row: list[str]) -> bool:
    """A line such as "# Spring term". But "#", "#7" and "#N/A" may be a row's first cell."""
    first, *others = filter(None, row)
    return bool(re.match(r"#+ +\D" if others else "#", first)) and not _heads_names(row)


def _heads_names(row: list[str]) -> bool:
    return bool({*_FULL, *_FIRST, *_LAST} & set(map(heading, row)))


def _with_header(rows: list[list[str]]) -> Roster | None:
    found: Roster | None = None
    for place, header in enumerate(rows[:20]):  # A title may stand above the header.
        names = [heading(cell) for cell in header]
        body = [row for row in rows[place + 1 :] if row != header]
        if "id" in names and "section" in names and {"student", "lastname"} & set(names):
            return _canvas(header, body)
        if columns := _moodle_columns(header, body):
            return _moodle(header, body, columns)
        if _heads_names(header) and not found:
            if sum(map(bool, header)) == 1 and header[0]:  # Perhaps "Example, Ada" without quotes.
                header, body = header[:1], [[", ".join(filter(None, row))] for row in body]
            people = [_person(header, row) for row in body]
            found = Roster("", [person for person in people if _is_name(person.name)])
    return found


def _cell(header: list[str], row: list[str], wanted: list[str]) -> str:
    cells = {heading(name): cell for name, cell in reversed(list(zip(header, row, strict=True)))}
    return next((one_line(cells[name]) for name in wanted if name in cells), "")


def _person(header: list[str], row: list[str], id: str = "") -> Person:
    first, name, last = (_cell(header, row, wanted) for wanted in (_FIRST, _FULL, _LAST))
    # Beside a surname, "Name" may be the first name; beside a first name, the surname.
    if first and last and name:
        name = name if last in name else f"{first} {last}"
    else:
        before, after = (f"{part} " not in f"{name.replace(',', ' ')} " for part in (first, last))
        name = " ".join(filter(None, [first * before, name, last * after]))
    aliases = [_cell(header, row, [column]).partition("@")[0] for column in _OTHER]
    aliases += _ADDRESS.findall(name)
    return Person(_without_address(name) or name, id, tuple(filter(None, aliases)), row=tuple(row))


def _without_address(cell: str) -> str:
    return _ADDRESS.sub("", cell).strip(" ,:-") if "@" in cell else cell


def _canvas(header: list[str], body: list[list[str]]) -> Roster:
    points = next((row for row in body if "pointspossible" in map(heading, row)), [])
    ids = [re.sub(r"[.,]0+$|[,. ']", "", _cell(header, row, ["id"])) for row in body]
    people = [
        _person(header, row, id if id.isdigit() else "") for row, id in zip(body, ids, strict=True)
    ]
    people = [
        person
        for person in people
        if (person.id or _is_name(person.name))
        and person.name not in ("Student, Test", "Test Student")  # Canvas's "student view".
    ]
    return Roster("canvas", people, tuple(header), tuple(points))


def _moodle_columns(header: list[str], body: list[list[str]]) -> MoodleColumns | None:
    names = [heading(cell) for cell in header]
    if "identifier" in names and "grade" in names:
        at = {name: place for place, name in enumerate(names)}
        maximum = at.get("maximumgrade", at.get("scale"))
        return MoodleColumns(at["identifier"], at["grade"], maximum, at.get("feedbackcomments"))
    # Moodle translates its headings, so in other languages go by the shape: identifiers first,
    # two "Last modified (...)" columns, and the grade just before a constant maximum or scale.
    dates = [at for at, cell in enumerate(header) if ")" in unicodedata.normalize("NFKC", cell)]
    if len(dates) < 2 or not body or not all(re.fullmatch(r"\D{2,}\d+", row[0]) for row in body):
        return None
    comments = dates[-1] + 1 if len(header) == dates[-1] + 2 else None
    for place in range(dates[-2] - 1, 2, -1):
        cell = body[0][place]
        is_limit = read_number(cell) is not None or "\n" in cell
        if is_limit and all(row[place] == cell for row in body):
            return MoodleColumns(0, place - 1, place, comments)
    return None


def _moodle(header: list[str], body: list[list[str]], columns: MoodleColumns) -> Roster:
    # The second column is the name, or under anonymous marking the status, which many share.
    in_english = heading(header[columns.identifier]) == "identifier"
    has_names = not in_english and columns.grade > 2 and len({r[1] for r in body}) > len(body) / 2
    people = []
    for row in body:
        if found := re.fullmatch(r"\D*(\d+)", row[columns.identifier]):
            status = _cell(header, row, ["status"]).lower()
            late = bool(re.search(r"\blate\b", status)) if status.startswith("submitted") else None
            person = _person(header, row, found[1])
            name = person.name or one_line(row[1 if has_names else columns.identifier])
            people.append(replace(person, name=name, late=late))
    return Roster("moodle", people, tuple(header), moodle=columns)


def _bare(row: list[str], table: object) -> Person | None:
    """A line without a header: "Ada Example" or "Example, Ada", perhaps beside other things."""
    cells = [re.sub(r"^(\d+[.)]|[-*•]) +", "", one_line(cell)) for cell in row]
    addresses = _ADDRESS.findall(" ".join(cells))
    rest = [_without_address(cell) for cell in cells]
    parts = [cell for cell in rest if _is_name(cell) and not re.match(r"\S*\d", cell)]
    if len(parts) > (1 if addresses[1:] else 2):
        raise ClassroomError(
            f"{table}: cannot tell which part of '{', '.join(filter(None, row))[:80]}' is the "
            "name. Put one student on each line, or the heading 'Name' above the names."
        )
    name = ", ".join(parts) or next(filter(None, cells), "")
    aliases = addresses + [cell for cell in rest if cell and cell not in parts]
    return Person(name, aliases=tuple(aliases)) if name else None


def _is_name(cell: str) -> bool:
    return any(map(str.isalnum, cell)) and heading(cell) not in ("total", "pointspossible")

"""Who is in the class: a Canvas gradebook, a Moodle grading worksheet or a list of names."""

import re
import unicodedata
from dataclasses import dataclass
from pathlib import Path

from cardlib.classroom.errors import ClassroomError
from cardlib.classroom.intake.submissions import Submission, System
from cardlib.classroom.intake.tables import heading, read_number, read_table
from cardlib.classroom.safe_text import one_line

_FULL = ["fullname", "studentname", "name", "names", "student", "students", "pupil", "nom"]
_FIRST = ["firstname", "first", "givenname", "forename", "vorname", "prénom", "nombre"]
_LAST = ["lastname", "last", "surname", "familyname", "nachname", "apellidos", "nom", "name"]
_OTHER = [
    "email",
    "emailaddress",
    "username",
    "login",
    "sisloginid",
    "sisuserid",
    "studentid",
    "id",
]


@dataclass(frozen=True, eq=False)
class Person:
    name: str
    id: str = ""  # As Canvas or Moodle writes it in a download.
    aliases: tuple[str, ...] = ()  # Logins and the like, after which a file may be named.
    late: bool | None = None
    row: tuple[str, ...] = ()


@dataclass(frozen=True)
class Roster:
    system: System
    people: list[Person]
    header: tuple[str, ...] = ()
    points_possible: tuple[str, ...] = ()  # Canvas's row of that name.


def read_roster(path: Path) -> Roster:
    rows = [row for row in read_table(path) if not next(filter(None, row)).startswith("#")]
    used = [place for place, column in enumerate(zip(*rows, strict=True)) if any(column)]
    rows = [[row[place] for place in used] for row in rows]
    roster = _with_header(rows) or _bare_names(rows, path)
    if not roster.people:
        raise ClassroomError(f"{path} lists no students.")
    return roster


def _with_header(rows: list[list[str]]) -> Roster | None:
    found: Roster | None = None
    for place, header in enumerate(rows[:20]):  # A title may stand above the header.
        names = [heading(cell) for cell in header]
        body = [row for row in rows[place + 1 :] if row != header]
        if "id" in names and "section" in names and {"student", "lastname"} & set(names):
            return _canvas(header, body)
        if moodle_columns(header, body):
            return _moodle(header, body)
        if {*_FULL, "lastname", "last", "surname", "familyname"} & set(names) and not found:
            if sum(map(bool, header)) == 1 and header[0]:  # Perhaps "Example, Ada" without quotes.
                header, body = header[:1], [[", ".join(filter(None, row))] for row in body]
            people = [_person(header, row) for row in body]
            found = Roster("", [person for person in people if _is_name(person.name)])
    return found


def _cell(header: list[str], row: list[str], wanted: list[str]) -> str:
    cells = {heading(name): cell for name, cell in reversed(list(zip(header, row, strict=True)))}
    return next((one_line(cells[name]) for name in wanted if name in cells), "")


def _person(header: list[str], row: list[str], id: str = "", late: bool | None = None) -> Person:
    first, last = _cell(header, row, _FIRST), _cell(header, row, _LAST)
    name = _cell(header, row, _FULL)
    if not name or (first and name == last and first not in name):
        name = f"{first} {last}".strip()
    aliases = [_cell(header, row, [column]).partition("@")[0] for column in _OTHER]
    return Person(name, id, tuple(filter(None, aliases)), late, tuple(row))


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


def moodle_columns(header: list[str], body: list[list[str]]) -> tuple[int, int, int | None] | None:
    """Where the identifier, the grade and the maximum grade are, in a grading worksheet."""
    names = [heading(cell) for cell in header]
    if "identifier" in names and "grade" in names:
        maximum = names.index("maximumgrade") if "maximumgrade" in names else None
        return names.index("identifier"), names.index("grade"), maximum
    # Moodle translates its headings, so in other languages go by the shape: identifiers first,
    # two "Last modified (...)" columns, and the grade just before a constant maximum.
    if len(header) < 6 or sum(cell.endswith(")") for cell in header) < 2:
        return None
    if not body or not all(re.fullmatch(r"\D{2,}\d+", row[0]) for row in body):
        return None
    dates = next(place for place, cell in enumerate(header) if cell.endswith(")"))
    for place in range(dates - 1, 2, -1):
        if len({row[place] for row in body}) == 1 and read_number(body[0][place]):
            return 0, place - 1, place
    return None


def _moodle(header: list[str], body: list[list[str]]) -> Roster:
    columns = moodle_columns(header, body)
    assert columns
    people = []
    for row in body:
        if found := re.fullmatch(r"\D*(\d+)", row[columns[0]]):
            status = _cell(header, row, ["status"]).lower()
            late = bool(re.search(r"\blate\b", status)) if status.startswith("submitted") else None
            person = _person(header, row, found[1], late)
            in_english = heading(header[columns[0]]) == "identifier"
            name = person.name or one_line(row[columns[0] if in_english else 1])
            people.append(Person(name, person.id, person.aliases, late, person.row))
    return Roster("moodle", people, tuple(header))


def _bare_names(rows: list[list[str]], path: Path) -> Roster:
    """Names without a header: "Ada Example" or "Example, Ada", perhaps beside other things."""
    people = []
    for row in rows:
        cells = [re.sub(r"^(\d+[.)]|[-*•]) +", "", one_line(cell)) for cell in row]
        words = [cell for cell in cells if _is_name(cell) and not re.search(r"@|^\S*\d", cell)]
        aliases = [cell.partition("@")[0] for cell in cells if cell and cell not in words]
        if len(words) > 2:
            raise ClassroomError(
                f"{path}: cannot tell which part of '{', '.join(filter(None, row))[:80]}' is the "
                "name. Put one student on each line, or the heading 'Name' above the names."
            )
        if name := ", ".join(words) or next(filter(None, cells), ""):
            people.append(Person(name, aliases=tuple(aliases)))
    return Roster("", people)


def _is_name(cell: str) -> bool:
    return any(map(str.isalnum, cell)) and heading(cell) not in ("total", "pointspossible")


def match(roster: Roster, submissions: list[Submission]) -> list[list[Person]]:
    """For each submission, the people whose it could be: by id if there is one, else by name."""
    by_id = {person.id: person for person in roster.people if person.id}
    by_name: dict[tuple[bool, str], list[Person]] = {}
    for person in roster.people:
        for plain in (False, True):
            words = _words(person.name, plain)
            orders = {"".join(words[cut:] + words[:cut]) for cut in range(len(words))}
            for spelling in orders | {"".join(_words(alias, plain)) for alias in person.aliases}:
                by_name.setdefault((plain, spelling), []).append(person)

    def candidates(submission: Submission) -> list[Person]:
        if submission.system and submission.system == roster.system:
            if owner := by_id.get(submission.id):
                # Moodle puts a group's id where a student's would be, so the name must agree too.
                agree = set(_words(owner.name, True)) & set(_words(submission.name, True))
                return [owner] if agree or roster.system != "moodle" else []
            return [person for person in named(submission) if not person.id]
        return named(submission)

    def named(submission: Submission) -> list[Person]:
        for plain in (False, True):
            words = _words(submission.name, plain)
            # A file's name may say more than who wrote it, as in ada_example_week2.
            shortest = len(words) if submission.system else 1
            for length in range(len(words), shortest - 1, -1):
                for start in range(len(words) - length + 1):
                    part = "".join(words[start : start + length])
                    if (length == len(words) or len(part) > 4) and (plain, part) in by_name:
                        return by_name[plain, part]
        return []

    return [candidates(submission) for submission in submissions]


def _words(name: str, without_accents: bool) -> list[str]:
    name = unicodedata.normalize("NFKD" if without_accents else "NFKC", name).casefold()
    if without_accents:
        name = "".join(letter for letter in name if not unicodedata.combining(letter))
    kept = (c if unicodedata.category(c)[0] in "LMN" else " " for c in name)
    return "".join(kept).split()

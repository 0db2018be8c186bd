import csv
import io

import pytest

from cardlib.classroom.errors import ClassroomError
from cardlib.classroom.intake.roster import match, read_roster
from cardlib.classroom.intake.submissions import Submission
from cardlib.classroom.results.gradebook import canvas_column, for_canvas, for_moodle

CANVAS = """Student,ID,SIS User ID,SIS Login ID,Section,Quiz (41),Poker (42),Current Score
,,,,,,Manual Posting,
    Points Possible,,,,,5.00,100.00,(read only)
"Example, Ada",101,007,aexample,A,4.00,,80
"Müller, Zoë",102,008,zmuller,A,3.00,55.00,60
"=1+1",103,009,eq,B,,EX,
"Student, Test",999,,f00,A,,,
"""
MOODLE = """Identifier,"Full name","Email address",Status,Grade,"Maximum Grade",\
"Grade can be changed","Last modified (submission)","Last modified (grade)","Feedback comments"
"Participant 7","Ada Example",ada@example.org,"Submitted for grading - 2 hours late",,100.00,Yes,\
"Monday, 7 January 2030, 9:00 AM",-,"- good, but
slow"
"Participant 8","Zoë Müller",zoe@example.org,"No submission",12.00,100.00,Yes,-,-,
"""
GERMAN = """ID,"Vollständiger Name",E-Mail-Adresse,Status,Bewertung,Bestwertung,\
"Bewertung kann geändert werden","Zuletzt geändert (Abgabe)","Zuletzt geändert (Bewertung)"
Teilnehmer/in7,"Ada Example",ada@example.org,Abgegeben,,"40,00",Ja,-,-
Teilnehmer/in8,"Zoë Müller",zoe@example.org,Abgegeben,,"40,00",Ja,-,-
"""


def rows(data):
    text = data.decode("utf-8-sig") if isinstance(data, bytes) else data
    return list(csv.reader(io.StringIO(text, newline="")))


def saved_with(text, separator):
    stream = io.StringIO()
    csv.writer(stream, delimiter=separator).writerows(rows(text))
    return stream.getvalue()


@pytest.fixture
def roster(tmp_path):
    def read(text):
        (tmp_path / "roster.csv").write_bytes(text.encode() if isinstance(text, str) else text)
        return read_roster(tmp_path / "roster.csv")

    return read


@pytest.mark.parametrize("text", [CANVAS, MOODLE], ids=["canvas", "moodle"])
@pytest.mark.parametrize(
    "save",
    [
        lambda text: text.encode("utf-8-sig"),
        lambda text: text.encode("cp1252"),
        lambda text: saved_with(text, "\t").encode("utf-16"),
        lambda text: saved_with(text, ";"),
        lambda text: "sep=;\n" + saved_with(text, ";"),
        lambda text: "Class list, spring\n\n" + text + ",,,\n\n",
        lambda text: text.replace("\n", "\r"),
        lambda text: text.replace("Student,ID", "STUDENT , id").replace("Full name", "full_name"),
    ],
)
def test_an_export_however_it_was_saved(roster, text, save):
    def people(found):
        return found.system, [(person.name, person.id, person.late) for person in found.people]

    assert people(roster(save(text))) == people(roster(text))


def test_who_is_in_an_export(roster):
    assert [(person.name, person.id) for person in roster(CANVAS).people] == [
        ("Example, Ada", "101"),
        ("Müller, Zoë", "102"),
        ("=1+1", "103"),
    ]
    assert [(person.name, person.id, person.late) for person in roster(MOODLE).people] == [
        ("Ada Example", "7", True),
        ("Zoë Müller", "8", None),
    ]


@pytest.mark.parametrize(
    "text",
    [
        "Ada Example\nZoë Müller\n",
        "\n1. Ada Example\n\n2. Zoë  Müller",
        "Spring term\nName\nAda Example\nZoë Müller\n",
        "Ada Example,ada@example.org\nZoë Müller,zoe@example.org\n",
        "17;Ada Example\n18;Zoë Müller\n",
        "Surname;First name;Group\nExample;Ada;A\nMüller;Zoë;B\n",
        "Name,Vorname\nExample,Ada\nMüller,Zoë\n",
        "Email,Student name\nada@example.org,Ada Example\nzoe@example.org,Zoë Müller\n",
    ],
)
def test_a_list_of_names(roster, text):
    assert [person.name for person in roster(text).people] == ["Ada Example", "Zoë Müller"]


@pytest.mark.parametrize("heading", ["", "Name\n"])
def test_surnames_first_without_quotes(roster, heading):
    found = roster(heading + "Example, Ada\nMüller, Zoë\nMononym\n")
    assert [person.name for person in found.people] == ["Example, Ada", "Müller, Zoë", "Mononym"]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("\n\n", "lists no students"),
        (b"PK\x03\x04", "Save it as CSV"),
        ("Ada Example, Ben Sample, Cy Test", "one student on each line"),
        (b"x" * 10_000_001, "over the limit of 10 MB"),
    ],
    ids=range(4),
)
def test_a_roster_that_cannot_be_read(roster, text, message):
    with pytest.raises(ClassroomError, match=message):
        roster(text)


def test_matching_by_name(roster):
    people = roster("Ada Example\nJosé Test\nJose Test\nZoë Müller\nSam Twin\nSam Twin\n李试")
    expected = {
        "exampleada": ["Ada Example"],
        "week2_Ada-Example_final": ["Ada Example"],
        "test josé": ["José Test"],
        "Jose Test": ["Jose Test"],
        "zoe_muller": ["Zoë Müller"],
        "Sam Twin": ["Sam Twin", "Sam Twin"],
        "李试": ["李试"],
        "Ada": [],
    }
    found = match(people, [Submission(name) for name in expected])
    assert [[person.name for person in options] for options in found] == list(expected.values())


def test_an_id_outranks_a_name(roster):
    renamed, stranger = (
        Submission("other", "canvas", "102"),
        Submission("exampleada", "canvas", "5"),
    )
    found = match(roster(CANVAS), [renamed, stranger, Submission("aexample")])
    assert [[person.id for person in options] for options in found] == [["102"], [], ["101"]]


def test_a_moodle_group_is_not_the_student_with_its_number(roster):
    handed_in = [Submission("Team A", "moodle", "7"), Submission("Zoë Müller", "moodle", "8")]
    assert [len(people) for people in match(roster(MOODLE), handed_in)] == [0, 1]


def test_canvas_gets_its_own_column_back_and_nothing_else(roster):
    book = roster(saved_with(CANVAS.replace("100.00", '"100,00"'), ";"))
    ada, _, excused = book.people
    column = canvas_column(book, "poker", None)
    data, said = for_canvas(book, {ada: "15", excused: "20"}, 20, "poker", column)
    assert rows(data) == [
        ["Student", "ID", "SIS User ID", "SIS Login ID", "Section", "Poker (42)"],
        ["Points Possible", "", "", "", "", "100"],
        ["Example, Ada", "101", "007", "aexample", "A", "75"],
        ["Müller, Zoë", "102", "008", "zmuller", "A", "55.00"],
        ["'=1+1", "103", "009", "eq", "B", "EX"],
    ]
    assert "scaled from 20 to 100" in said


def test_canvas_with_split_names_and_a_new_assignment(roster):
    book = roster("LastName,FirstName,ID,Section,Quiz (41)\nExample,Ada,101,A,3\n")
    assert canvas_column(book, "Week 2", None) is None
    assert canvas_column(book, "Week 2", "quiz") == 4
    with pytest.raises(ClassroomError, match=r"one of these: 'Quiz \(41\)'"):
        canvas_column(book, "Week 2", "quizz")
    assert rows(for_canvas(book, {book.people[0]: "7.5"}, 20, "Week 2", None)[0]) == [
        ["LastName", "FirstName", "ID", "Section", "Week 2"],
        ["Points Possible", "", "", "", "20"],
        ["Example", "Ada", "101", "A", "7.5"],
    ]


@pytest.mark.parametrize(("text", "grade"), [(MOODLE, "75"), (GERMAN, "30")], ids=["en", "de"])
def test_moodle_gets_every_column_back_as_it_came(roster, text, grade):
    sheet = roster(text)
    expected = rows(text)
    expected[1][4] = grade
    assert sheet.people[0].name == "Ada Example"
    assert rows(for_moodle(sheet, {sheet.people[0]: "15"}, 20)[0]) == expected

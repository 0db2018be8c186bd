import csv
import io

import pytest

from cardtutor.classroom.errors import ClassroomError
from cardtutor.classroom.intake.matching import match
from cardtutor.classroom.intake.roster import read_roster
from cardtutor.classroom.intake.students import enrol
from cardtutor.classroom.intake.submissions import Submission
from cardtutor.classroom.intake.tables import read_table
from cardtutor.classroom.results.gradebook import canvas_column, for_canvas, for_moodle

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
        return read_roster(read_table(tmp_path / "roster.csv")[0], "roster.csv")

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
        "#,Name,Class\n1,Ada Example,Red\n2,Zoë Müller,Blue\n",
        "# Name,Class\nAda Example,Red\n# Away, for now\nZoë Müller,Blue\n",
        "#1,Ada Example\n#2,Zoë Müller\n",
        "No,Name\n#N/A,Ada Example\n2,Zoë Müller\n",
        "Name,Surname\nAda,Example\nZoë,Müller\n",
        "Name,Surname\nAda Example,Example\nZoë Müller,Müller\n",
        "Name,First name\nAda Example,Ada\nZoë Müller,Zoë\n",
        "Nom;Prénom\nExample;Ada\nMüller;Zoë\n",
        "Ada Example <a@example.org>\nZoë Müller (z@example.org)\n",
        '"Ada Example" <a@example.org>,\nZoë Müller - z@example.org\n',
        "Name\nAda Example <a@example.org>\nZoë Müller z@example.org\n",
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
        ("Ada <a@example.org>; Ben <b@example.org>", "one student on each line"),
        (b"x" * 10_000_001, "over the limit of 10 MB"),
    ],
    ids=range(5),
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
    assert [[person.name for person in options.people] for options in found] == list(
        expected.values()
    )


def test_an_id_outranks_a_name(roster):
    renamed, stranger = (
        Submission("other", "canvas", "102"),
        Submission("exampleada", "canvas", "5"),
    )
    found = match(roster(CANVAS), [renamed, stranger, Submission("aexample")])
    assert [[person.id for person in options.people] for options in found] == [["102"], [], ["101"]]


def test_a_moodle_group_is_not_the_student_with_its_number(roster):
    handed_in = [Submission("Team A", "moodle", "7"), Submission("Zoë Müller", "moodle", "8")]
    assert [len(found.people) for found in match(roster(MOODLE), handed_in)] == [0, 1]


def handed_in(roster, *names):
    students = enrol([Submission(name, uploads=[name]) for name in names], roster)
    return {s.name: (s.submission and s.submission.uploads, " ".join(s.notes)) for s in students}


def test_a_file_that_bears_two_names_goes_to_neither(roster):
    found = handed_in(roster("Alpha Sample\nBeta Sample"), "alpha_sample", "beta_alpha_sample")
    assert (found["Alpha Sample"], found["Beta Sample"]) == ((["alpha_sample"], ""), (None, ""))
    assert "it could be Alpha Sample or Beta Sample" in found["beta_alpha_sample"][1]


def test_a_longer_name_does_not_displace_a_students_own_file(roster):
    names = ["al_alpha_sample", "alpha_sample", "alpha_sample_v2"]
    found = handed_in(roster("Alpha Sample"), *names)
    assert found["Alpha Sample"][0] == names[1:]
    assert "al_alpha_sample bears this name too" in found["Alpha Sample"][1]
    assert "may be from Alpha Sample" in found["al_alpha_sample"][1]


def test_a_match_by_part_of_a_name_is_reported(roster):
    found = handed_in(roster("Alpha Sample\nBeta Sample"), "al_alpha_sample", "2026_12_beta_sample")
    assert found == {
        "Alpha Sample": (["al_alpha_sample"], "The file's name also says 'al'."),
        "Beta Sample": (["2026_12_beta_sample"], ""),
    }


def test_an_address_tells_namesakes_apart_and_is_not_believed_against_a_name(roster):
    people = roster(
        "Name,Email\nSam Twin,s1@example.org\nSam Twin,s2@example.org\nAda,a@example.org"
    )
    work = [Submission(name, "gradescope", "x", aliases=("s2",)) for name in ("Sam Twin", "Ada")]
    assert [[p.aliases[0] for p in found.people] for found in match(people, work)] == [
        ["s2"],
        ["a", "s2"],
    ]


def marks(roster, *totals, comment=""):
    pairs = zip(roster.people, totals, strict=False)
    return {person: {"total": total, "comment": comment} for person, total in pairs}


def test_canvas_gets_back_one_column_and_only_the_students_with_a_mark(roster):
    book = roster(saved_with(CANVAS.replace("100.00", '"100,00"'), ";"))
    column = canvas_column(book, "poker", None)
    data, purpose, warnings = for_canvas(book, marks(book, "15", "", "20"), 20, "poker", column)
    assert rows(data) == [
        ["Student", "ID", "SIS User ID", "SIS Login ID", "Section", "Poker (42)"],
        ["Points Possible", "", "", "", "", "100"],
        ["Example, Ada", "101", "007", "aexample", "A", "75"],
    ]
    assert "scaled from 20 to 100" in purpose
    assert warnings == ["Excused in Canvas, so left out of the import: =1+1"]


def test_canvas_with_split_names_and_a_new_assignment(roster):
    book = roster("LastName,FirstName,ID,Section,Quiz (41)\nExample,=Ada,101,A,3\n")
    assert canvas_column(book, "Week 2", None) is None
    assert canvas_column(book, "Week 2", "quiz") == 4
    with pytest.raises(ClassroomError, match=r"one of these: 'Quiz \(41\)'"):
        canvas_column(book, "Week 2", "quizz")
    assert for_canvas(book, marks(book, "7.5"), 20, "Week 2", None).data.splitlines() == [
        b"LastName,FirstName,ID,Section,Week 2",
        b"Points Possible,,,,20",
        b"Example,'=Ada,101,A,7.5",
    ]


@pytest.mark.parametrize(("points", "cause"), [("0.00", "is worth 0.00"), ("", "no 'Points Poss")])
def test_canvas_gets_no_marks_that_cannot_be_scaled(roster, points, cause):
    book = roster(CANVAS.replace("100.00", points))
    found = for_canvas(book, marks(book, "10"), 10, "Poker", 6)
    assert not found.data and cause in found.warnings[0]


CHINESE = """标识符,全名,状态,成绩,最高成绩,成绩可以被改变,最后修改（提交）,最后修改（教师）,评语
参与者7,李试,已提交,,100.00,是,-,-,
参与者8,王试,已提交,,100.00,是,-,-,
"""
ANONYMOUS = """ID,Status,Bewertung,Bestwertung,Änderbar,Geändert (Abgabe),Geändert (Bewertung)
Teilnehmer/in7,Zur Bewertung abgegeben,,"40,00",Ja,-,-
Teilnehmer/in8,Keine Abgabe,,"40,00",Ja,-,-
"""


@pytest.mark.parametrize(
    ("text", "folder", "name", "place", "grade"),
    [
        (MOODLE, "Ada Example", "Ada Example", 4, "75"),
        (MOODLE, "Participant", "Ada Example", 4, "75"),
        (GERMAN, "Example Ada", "Ada Example", 4, "30"),
        (CHINESE, "李试", "李试", 3, "75"),
        (ANONYMOUS, "Teilnehmerin", "Teilnehmer/in7", 2, "30"),
        (ANONYMOUS, "Teilnehmer_in", "Teilnehmer/in7", 2, "30"),
    ],
    ids=range(6),
)
def test_moodle_gets_the_marked_rows_back_as_they_came(roster, text, folder, name, place, grade):
    sheet = roster(text)
    (person,) = match(sheet, [Submission(folder, "moodle", "7")])[0].people
    assert (person.name, person.id) == (name, "7")
    expected = rows(text)[:2]
    expected[1][place] = grade
    found = for_moodle(sheet, marks(sheet, "15", ""), 20)
    assert rows(found.data) == expected
    assert "tick 'Allow updating records that have been modified more" in found.warnings[0]


@pytest.mark.parametrize("text", [MOODLE, CHINESE], ids=["en", "zh"])
def test_a_comment_goes_to_moodle_as_text_and_without_an_old_grade(roster, text):
    sheet = roster(text)
    header, *body = rows(for_moodle(sheet, marks(sheet, "", "", comment="=a <b>"), 20).data)
    assert [(row[sheet.moodle.grade], row[-1]) for row in body] == [("", "<p>=a &lt;b&gt;</p>")] * 2
    assert header == rows(text)[0]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (
            MOODLE.replace("Maximum Grade", "Scale").replace("100.00", '"Poor\nGood"'),
            "uses a scale",
        ),
        (GERMAN.replace("40,00", "1\n2\n3"), "uses a scale"),
        (GERMAN.replace("40,00", "0,00"), "is worth 0"),
        (MOODLE.replace("Maximum Grade", "Other"), "does not give the maximum"),
    ],
    ids=range(4),
)
def test_moodle_gets_no_numbers_that_it_would_skip(roster, text, cause):
    sheet = roster(text)
    found = for_moodle(sheet, marks(sheet, "15"), 20)
    assert not found.data and cause in found.warnings[0]


def test_the_teacher_is_told_what_moodle_cannot_take(roster):
    sheet = roster(MOODLE)
    excused, above, _ = for_moodle(sheet, marks(sheet, "EX", "21"), 20).warnings
    assert excused.endswith("by hand for: Ada Example") and above.endswith("gave to: Zoë Müller")


@pytest.mark.parametrize(
    "cell", ["12000", "12,000", "12.000", "12 000", "12\u202f000", "12'000", "12,000.00", "12000.0"]
)
def test_a_canvas_id_that_a_spreadsheet_has_formatted(roster, cell):
    assert roster(CANVAS.replace(",101,", f',"{cell}",')).people[0].id == "12000"


@pytest.mark.parametrize("cell", ["1.23457E+11", "12.5"])
def test_a_canvas_id_that_a_spreadsheet_has_spoilt(roster, cell):
    with pytest.raises(ClassroomError, match="the ID of Example, Ada"):
        roster(CANVAS.replace(",101,", f",{cell},"))


def test_a_maximum_in_the_thousands(roster):
    book = roster(CANVAS.replace("100.00", '"1,000.00"'))
    assert rows(for_canvas(book, marks(book, "5"), 10, "Poker", 6).data)[-1][-1] == "500"
    book, sheet = (roster(text.replace("100.00", '"1,000"')) for text in (CANVAS, MOODLE))
    for found in for_canvas(book, {}, 10, "Poker", 6), for_moodle(sheet, {}, 10):
        assert not found.data and "may mean 1 or 1000" in found.warnings[0]

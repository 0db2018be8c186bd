"""`cardlib assign --from`, on the example in docs/own-exercises.md and on awkward files."""

import json
import re
import shlex
import zipfile
from pathlib import Path
from unittest.mock import patch

import nbformat
import pytest

from cardtutor.checker.catalogue import DeclarationError
from cardtutor.checker.outcome import Outcome
from cardtutor.checker.recorded import Recording
from cardtutor.classroom import assignment as assignments
from cardtutor.classroom.assignment import Assignment
from cardtutor.exercises import EXERCISES

GUIDE = (Path(__file__).parents[3] / "docs/own-exercises.md").read_text(encoding="utf-8")
FILES = dict(re.findall(r"(?s)```python\n# (\S+)\n(.*?)```", GUIDE))
SMALL = '''from cardtutor.authoring import exercise

@exercise(cases=[1, 2, 3])
def double(n):
    """Double it."""
    return n * 2
'''


@pytest.fixture(autouse=True)
def catalogue_restored():
    with patch.dict(EXERCISES):
        yield


@pytest.fixture
def assign(cardlib, tmp_path, monkeypatch):
    """Without grading the key, which takes seconds. test_proof.py and `week` do that."""
    monkeypatch.setattr("cardtutor.classroom.assign.prove_keys", lambda *_: None)

    def run(source, *words, name="mine.py"):
        (tmp_path / name).write_bytes(source if isinstance(source, bytes) else source.encode())
        return cardlib("assign", tmp_path / "hw", "--from", tmp_path / name, *words)

    return run


@pytest.fixture(scope="module")
def week(cardlib, tmp_path_factory):
    """The guide, followed to the letter, but with the teacher's file gone before grading."""
    folder = tmp_path_factory.mktemp("guide")
    for name, source in FILES.items():
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).write_text(source, encoding="utf-8")
    with pytest.MonkeyPatch.context() as here:
        here.chdir(folder)
        for command in re.findall("^cardlib (.*)", GUIDE, re.MULTILINE):
            code, said = cardlib(*shlex.split(command))
            assert code == 0, said
            Path("my_exercises.py").unlink(missing_ok=True)
    return folder / "week5"


def notebook(*sources):
    cells = [nbformat.v4.new_code_cell(source) for source in sources]
    cells.insert(1, nbformat.v4.new_markdown_cell("Words"))
    return nbformat.writes(nbformat.v4.new_notebook(cells=cells))


def run_notebook(path):
    """Its names, and what its checks said."""
    names, reports = {}, []
    for cell in nbformat.read(path, 4).cells:
        if cell.cell_type == "code" and cell.source.startswith("check("):
            reports.append(eval(cell.source, names))
        elif cell.cell_type == "code":
            exec(cell.source, names)
    return names, reports


def test_the_guide_ends_in_marks(week, grades):
    (row,) = grades(week).values()
    assert (row["status"], row["boxes"]) == ("graded", "10") and 0 < float(row["is_rainbow"]) < 10
    for page in week / "results/class.html", *week.glob("results/feedback/*"):
        text = page.read_text(encoding="utf-8")
        assert "compares only neighbours" in text and " of clubs" in text


def test_the_worksheet_checks_and_hints_without_the_teachers_file(week):
    names, reports = run_notebook(week / "worksheets/week5.ipynb")
    assert [report.status for report in reports] == ["not attempted"] * 2
    exec(FILES["handed-in/alpha_sample.py"], names)
    report = names["check"]("is_rainbow", names["is_rainbow"])
    assert report.mistake == "compares only neighbours" and "all 22,100 hands" in str(report)
    assert names["check"]("boxes", names["boxes"]).passed
    hints = str(names["hint"]("is_rainbow")) + str(names["hint"]("boxes"))
    assert "How many different suits" in hints and "solution" not in hints


def test_students_and_their_process_get_none_of_the_teachers_code(week):
    code = "for card in hand"
    assert code in (week / "teacher/paper-key.html").read_text(encoding="utf-8")
    assert code in str(Assignment.load(week).own["is_rainbow"].recording.worked)
    posted = "".join(path.read_text(encoding="utf-8") for path in week.glob("worksheets/*"))
    carried = [Recording.unpack(text) for text in re.findall(r'from_data\(\\"(.*?)\\"', posted)]
    assert len(carried) == 2 and code not in posted + str(carried)
    for packed in Assignment.load(week).cases_for_sandbox.values():
        given = Recording.unpack(packed)
        assert given.cases and not given.answers and {*given.kinds, given.example} == {""}
        assert not given.worked and not given.mistakes


def test_only_a_manifest_with_own_exercises_is_closed_to_an_older_cardlib(week):
    assert json.loads((week / "teacher/assignment.json").read_bytes())["version"] == 3
    assert json.loads(Assignment("Test", {"deal": 1}).to_json())["version"] == 1


def test_a_self_check_that_tries_fewer_cases_says_so(assign, tmp_path, monkeypatch):
    monkeypatch.setattr(assignments, "_MOST_CARRIED", 1000)
    source = SMALL.replace("[1, 2, 3]", "range(1000)")
    source += '@double.mistake("slips once")\ndef _(n):\n    return n * 2 + (n == 777)'
    said = " ".join(assign(source, "--nbgrader")[1].split())
    tries = re.search(r"the check of double tries (\d+ of the 1,000 cases)", said)[1]
    worksheet = tmp_path / "hw/worksheets/hw.ipynb"
    assert tries in nbformat.read(worksheet, 4).cells[0].source
    check = run_notebook(worksheet)[0]["check"]
    assert tries in str(check("double", lambda n: n + n))
    assert check("double", lambda n: n * 2 + (n == 777)).mistake == "slips once"
    assert len(Assignment.load(tmp_path / "hw").exercise("double").expected(None)) == 1000
    test = nbformat.read(tmp_path / "hw/teacher/source/hw/hw.ipynb", 4).cells[-1].source
    assert len(Recording.unpack(re.search(r'from_data\("(.*)"', test)[1]).cases) == 1000


def test_a_small_exercise_leaves_its_room_to_a_large_one(week, monkeypatch):
    assignment = Assignment.load(week)
    needed = sum(len(e.recording.pack()) for e in assignment.own.values())
    monkeypatch.setattr(assignments, "_MOST_CARRIED", needed)
    assert not any(check.is_sample for check in assignment.self_checks.values())


def test_arguments_and_answers_of_every_shape_survive_packing(assign, tmp_path):
    source = '''from cardtutor.authoring import exercise
CASES = [1, 1.0, True, None, "♠", [], [1, "a"], [[1], [2]], {"text": (1,)}, {2}, ((1, 2),)]

@exercise(cases=CASES)
def spelt(value):
    """Spell it."""
    return {"as": [repr(value)]}

@exercise(cases=range(4), one_of=["odd", "even"])
def parity(n):
    """Name it."""
    return "odd" if n % 2 else "even"
'''
    assert assign(b"\xef\xbb\xbf" + source.encode())[0] == 0
    names, reports = run_notebook(tmp_path / "hw/teacher/key.ipynb")
    assert all(reports) and "11 cases" in str(reports[0])
    assert names["check"]("parity", lambda n: "ODD" if n % 2 else "Even").passed
    assert not names["check"]("spelt", lambda value: {"as": [str(value)]}).passed
    assert "The cards" not in (tmp_path / "hw/worksheets/paper.html").read_text(encoding="utf-8")


def test_a_notebook_with_magics_a_helper_and_a_data_file(assign, tmp_path):
    (tmp_path / "factor.txt").write_text("2")
    (tmp_path / "own_helpers.py").write_text("def same(n):\n    return n\n")
    cells = [
        "%pip install nothing\n!touch ran\nfrom own_helpers import same\ndisplay('noise')",
        "with open('factor.txt') as file:\n    FACTOR = int(file.read())",
        SMALL.replace("n * 2", "same(n) * FACTOR"),
    ]
    code, said = assign(notebook(*cells), "--exercises", "suit_of,double", name="mine.ipynb")
    assert code == 0 and "noise" not in said and not (tmp_path / "ran").exists()
    assert "The key of double needs factor.txt" in said
    assignment = Assignment.load(tmp_path / "hw")
    assert list(assignment.points) == ["suit_of", "double"]
    assert assignment.exercise("double").expected(None) == [Outcome(2), Outcome(4), Outcome(6)]
    assert "def same(n)" in assignment.exercise("double").worked().code
    assert "double" not in EXERCISES


def test_an_answer_and_a_mistake_may_call_themselves(assign, tmp_path):
    recursive = SMALL.replace("n * 2", "n and 2 + double(n - 1)")
    mistake = '@double.mistake("counts once")\ndef _(n):\n    return n and 1 + _(n - 1)'
    cells = notebook(SMALL.replace("* 2", "* 5"), recursive + mistake)  # The second one counts.
    assert assign(cells, name="mine.ipynb")[0] == 0
    recording = Assignment.load(tmp_path / "hw").own["double"].recording
    assert [answer.value for answer in recording.answers] == [2, 4, 6]
    assert [answer.value for answer in recording.mistakes[0].answers] == [1, 2, 3]
    assert all(run_notebook(tmp_path / "hw/teacher/key.ipynb")[1])


def test_cases_that_share_one_answer_are_pointed_out(assign):
    assert "same answer" not in assign(SMALL)[1]
    assert "of double has the same answer" in assign(SMALL.replace("* 2", "* 0"), "--replace")[1]


def test_the_task_stays_text(assign, tmp_path):
    task = "Is <b>a*b</b> $1 or $2, as `a*b < 3`?\n\n    >>> double(1)\n    2\n    "
    assert assign(SMALL.replace("Double it.", task))[0] == 0
    shown = nbformat.read(tmp_path / "hw/worksheets/hw.ipynb", 4).cells[-4].source
    assert "`a*b < 3`" in shown and "double(1)  \n2" in shown
    assert not re.search(r"[<>$*]", re.sub("`.*?`|</?span>", "", shown))
    assert "<b>a" not in (tmp_path / "hw/worksheets/paper.html").read_text(encoding="utf-8")


def test_gradescope_gets_them_too_and_a_stale_autograder_goes(assign, tmp_path):
    assert assign(SMALL, "--gradescope")[0] == assign(SMALL, "--gradescope")[0] == 0
    manifest = (tmp_path / "hw/teacher/assignment.json").read_bytes()
    with zipfile.ZipFile(tmp_path / "hw/teacher/autograder.zip") as archive:
        assert manifest in [archive.read(name) for name in archive.namelist()]
    assert assign(SMALL.replace("* 2", "* 3"), "--replace")[0] == 0
    assert not (tmp_path / "hw/teacher/autograder.zip").exists()


@pytest.mark.parametrize(
    ("source", "name", "words", "message"),
    [
        (SMALL.replace('"""Double it."""', ""), "a.py", "", "a.py: double: there is no docstring"),
        (SMALL + "def oops(:", "a.py", "", "a.py, line 7: SyntaxError"),
        (SMALL + "import nowhere", "a.py", "", "a.py, line 7: ModuleNotFoundError"),
        (SMALL + "raise SystemExit", "a.py", "", "a.py, line 7: SystemExit"),
        (SMALL.replace("n * 2", "[n + 10**400]"), "a.py", "", "cannot be compared"),
        (SMALL.replace("n * 2", "slice(n)"), "a.py", "", "cannot be compared"),
        ("print(1)", "a.py", "", "declares no exercise"),
        (SMALL, "a.docx", "", "is not a .py file or a notebook"),
        (SMALL, "a.ipynb", "", "cannot be read as a notebook"),
        ("[]", "a.ipynb", "", "cannot be read as a notebook"),
        (SMALL, "a.py", "--from nowhere.py", "nowhere.py does not exist"),
        (SMALL, "a.py", "--exercises doubel", "Did you mean double"),
        (SMALL, "a.py", "--exercises deal", "names none of your own: double"),
        (SMALL.replace("double", "deal"), "a.py", "", "taken by the course"),
        (SMALL.replace("double", "Total"), "a.py", "", "taken by a column of grades.csv"),
        (SMALL.replace("double", "isred"), "a.py", "--lessons 0", "taken by a column"),
    ],
)
def test_a_fault_gets_one_line_and_nothing_is_written(
    assign, tmp_path, source, name, words, message
):
    code, said = assign(source, *words.split(), name=name)
    assert code == 2 and message in said and said.count("\n") == 1
    assert not (tmp_path / "hw").exists()


def test_a_failing_cell_is_named(assign):
    said = assign(notebook(SMALL, "1\n1 / 0"), name="a.ipynb")[1]
    assert "a.ipynb, cell 3, line 2: ZeroDivisionError" in said


def test_damaged_data_is_refused(week):
    packed = Assignment.load(week).own["boxes"].recording.pack()
    for damaged in packed[:-8], packed[:40] + "x" + packed[40:]:
        with pytest.raises(DeclarationError, match="changed or cut short"):
            Recording.unpack(damaged)

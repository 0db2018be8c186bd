"""`hidden=`: what students hold, what they earn, and when they are told."""

import json
import re
import time
from unittest.mock import patch

import nbformat
import pytest

from cardtutor import check
from cardtutor.authoring import DeclarationError, exercise
from cardtutor.checker.recorded import Recording
from cardtutor.classroom.assignment import Assignment
from cardtutor.classroom.gradescope.autograder import SECONDS, results_for
from cardtutor.classroom.marking.marker import Marker
from cardtutor.classroom.sandbox.runner import Limits
from cardtutor.exercises import EXERCISES

KEY = '''from cardtutor.authoring import exercise

@exercise(cases=[1, 2, 3], hidden=HIDDEN)
def double(N):
    """Return twice N."""
    return N * 2

@double.mistake("adds two")
def _(N):
    return N + 2

@exercise(cases=[1, 2, 3])
def triple(n):
    """Return three times n."""
    return n * 3
'''
HIDING = KEY.replace("HIDDEN", "[3, *range(7001, 7041)]") + (
    '@double.mistake("stops at 7000")\ndef _(N):\n    return min(N, 7000) * 2'
)
CLAMP = '''from cardtutor.authoring import exercise

@exercise(cases=[-3, 5, 15], hidden=[-9, 1, 2, 3, 4, 20])
def clamp(x):
    """Limit x to the range from 0 to 10."""
    return max(0, min(x, 10))
'''
SIGN = '''from cardtutor.authoring import exercise

@exercise(cases=[0, 1], hidden=[-1, 2], one_of=["below zero", "zero", "above zero"])
def sign(n):
    """Say where n lies."""
    return "zero" if n == 0 else "below zero" if n < 0 else "above zero"
'''
TABLE = "def double(N):\n    return {1: 2, 2: 4, 3: 6}.get(N, 0)\n"
TRIPLE = "def triple(n):\n    return 3 * n\n"


@pytest.fixture(autouse=True)
def catalogue_restored():
    with patch.dict(EXERCISES):
        yield


@pytest.fixture(scope="module")
def assigned(cardlib, tmp_path_factory):
    def run(source):
        folder = tmp_path_factory.mktemp("hidden")
        (folder / "mine.py").write_text(source)
        with patch("cardtutor.classroom.assign.prove_keys"):
            code, said = cardlib(
                "assign", folder / "hw", "--from", folder / "mine.py", "--nbgrader"
            )
        assert code == 0, said
        return folder / "hw", said

    return run


def for_students(out):
    files = {path.name: path.read_text("utf-8") for path in out.glob("worksheets/*")}
    source = nbformat.read(out / "teacher/source/hw/hw.ipynb", 4)
    cut = "(?s)### BEGIN HIDDEN TESTS.*?### END HIDDEN TESTS"
    return files | {"nbgrader": [re.sub(cut, "", cell.source) for cell in source.cells]}


def test_the_students_files_are_the_same_whatever_is_hidden(assigned):
    out, said = assigned(HIDING)
    other, _ = assigned(KEY.replace("HIDDEN", "[-5, 0]"))
    assert for_students(out) == for_students(other)
    assert "43 cases, 40 of them hidden" in said and "0  a table of the worksheet's" in said

    opening, set_up, *_ = nbformat.read(out / "worksheets/hw.ipynb", 4).cells
    assert "tries more cases than the check does for: `double`." in opening.source
    assert "the same cases" not in opening.source
    assert set_up.metadata.jupyter.source_hidden
    carried = Recording.unpack(re.search(r'from_data\("(.*)"', set_up.source)[1])
    assert carried.cases == [[1], [2], [3]] and len(carried.mistakes) == 1


def test_a_table_that_hands_back_its_argument_earns_nothing(assigned):
    out, said = assigned(CLAMP)
    assignment = Assignment.load(out)
    table = assignment.own["clamp"].check(lambda x: {-3: 0, 15: 10}.get(x, x), None)
    assert len(table.missed) == 2 and assignment.credit(table).share == 0
    assert " 0  a table of the worksheet's" in said


def test_a_word_that_only_a_hidden_case_needs_is_on_the_worksheet(assigned):
    files = for_students(assigned(SIGN)[0])
    assert "below zero" in files["hw.ipynb"] and "below zero" in files["paper.html"]


def test_nbgrader_marks_with_the_hidden_cases(assigned):
    out, _ = assigned(HIDING)
    test = nbformat.read(out / "teacher/source/hw/hw.ipynb", 4).cells[3].source
    exec(f"display = str\n{TABLE}{test.partition('### BEGIN HIDDEN TESTS')[0]}", {})
    exec(f"display = str\ndouble = lambda N: N + N\n{test}", {})
    with pytest.raises(AssertionError, match="see the report"):
        exec(f"display = str\n{TABLE}{test}", {})


def test_a_check_beside_the_declaration_tries_no_hidden_case():
    @exercise(cases=[1, 2, 3], hidden=lambda: range(60))
    def double(n):
        """Double it."""
        return n * 2

    report = check("double", lambda n: min(n, 3) * 2)
    assert report.passed and "3 cases, and the marking will try more" in str(report)


@pytest.mark.parametrize(
    ("hidden", "message"),
    [
        ([2, 1], "also in `cases`"),
        ([], "`hidden=\\["),
        ("12", "`hidden` must"),
        ([0], "raises Zero"),
    ],
)
def test_faulty_hidden_cases_are_refused(hidden, message):
    with pytest.raises(DeclarationError, match=message):

        @exercise(cases=[1, 2], hidden=hidden)
        def inverse(n):
            """Invert it."""
            return 1 / n


@pytest.mark.slow
def test_a_table_earns_nothing_and_the_pages_show_a_case(assigned, cardlib, grades, tmp_path):
    out, _ = assigned(HIDING)
    (tmp_path / "ada.py").write_text(TABLE + TRIPLE)
    (tmp_path / "ben.py").write_text("def double(N):\n    return 0 if N in (1, 7001) else N + N")
    assert cardlib("grade", out, tmp_path)[0] == 0
    assert [row["double"] for row in grades(out).values()] == ["0", "8.07"]
    for page in out.glob("results/feedback/*"):
        text = page.read_text("utf-8")
        assert "hidden" in text and re.search(r">70\d\d<", text) and ">N <" in text
    page = (out / "results/class.html").read_text("utf-8")
    assert ">7001<" in page and "2 students got this case wrong" in page and "Wrong on" not in page


@pytest.mark.slow
def test_the_class_page_counts_a_crash_on_its_hard_case(assigned, cardlib, tmp_path):
    out, _ = assigned(HIDING)
    (tmp_path / "ada.py").write_text("def double(N):\n    return 0 if N == 7001 else N + N")
    (tmp_path / "ben.py").write_text("def double(N):\n    return N + N + 0 / (N - 7001)")
    assert cardlib("grade", out, tmp_path, "--jobs", "1")[0] == 0
    assert "2 students got this case wrong" in (out / "results/class.html").read_text("utf-8")


@pytest.mark.slow
def test_gradescope_shows_the_same_at_once_whatever_happens_on_a_hidden_case(
    assigned, launcher, tmp_path
):
    assignment = Assignment.load(assigned(HIDING)[0])
    seen, marks = [], []
    for on_hidden in ["pass", "print(N); raise ValueError(N)", "import os; os._exit(1)"]:
        code = f"def double(N):\n    if N > 3:\n        {on_hidden}\n    return N + N\n"
        (tmp_path / "hw.py").write_text(code + TRIPLE)
        marker = Marker(assignment, launcher, Limits(deadline=time.monotonic() + SECONDS))
        found = results_for(marker, tmp_path)
        shown, later, other = found.pop("tests")
        assert later["visibility"] == "after_published" and "score" not in found
        del found["extra_data"]
        seen.append(json.dumps([found, shown, other]))
        marks.append((shown["score"], later["score"], other["score"]))
    assert len(set(seen)) == 1 and "marks are published" in seen[0]
    assert marks == [(0, 10, 10), (0, 0, 10), (0, 0, 10)]

"""The guide's exercises that raise, print, work in place, or have several answers or a default."""

import html
import json
import re
import shutil
from pathlib import Path
from unittest.mock import patch

import nbformat
import pytest

from cardtutor.classroom.gradescope import autograder
from cardtutor.exercises import EXERCISES

pytestmark = pytest.mark.slow

GUIDE = (Path(__file__).parents[3] / "docs/own-exercises.md").read_text(encoding="utf-8")
[TEACHERS_FILE] = re.findall(r"(?s)```python\n# more_exercises.py\n(.*?)```", GUIDE)
NAMES = ["share", "stairs", "tidy", "a_root", "advance"]
RIGHT = """
import sys

class NobodyThere(ValueError):
    pass

def share(total, people):
    if people <= 0:
        raise NobodyThere(people)
    return total * (1 / people)

def stairs(n):
    sys.stdout.write(" \\n".join("*" * (row + 1) for row in range(n)))

def tidy(scores):
    scores[:] = sorted(scores)

def a_root(n):
    return -n if n % 2 else n

def advance(place, step=1):
    return step + place
"""
WRONG = """
def share(total, people):
    return total / people if people > 0 else "error"

def stairs(n):
    return "\\n".join("*" * (row + 1) for row in range(n))

def tidy(scores):
    scores = sorted(scores)

def a_root(n):
    return n * n

def advance(place, step=0):
    return step + place
"""
FEEDBACK = [
    "but it raised nothing",
    "returns what it should",
    "should change it in place",
    "-2 or 2",
    "relies on the task's default",
]


@pytest.fixture(autouse=True)
def catalogue_restored():
    with patch.dict(EXERCISES):
        yield


@pytest.fixture(scope="module")
def out(cardlib, tmp_path_factory):
    folder = tmp_path_factory.mktemp("options")
    (folder / "mine.py").write_text(TEACHERS_FILE, encoding="utf-8")
    extras = ["--nbgrader", "--gradescope"]
    code, said = cardlib("assign", folder / "hw", "--from", folder / "mine.py", *extras)
    assert code == 0 and "not compared" not in said and "not tested" not in said, said
    return folder / "hw"


def text_of_page(path):
    page = re.sub(r"(?s)<style.*?</style>|<[^>]+>", "", path.read_text(encoding="utf-8"))
    return " ".join(html.unescape(page).split())


def test_the_worksheet_and_the_paper_say_all_that_is_compared(out):
    [worksheet] = (out / "worksheets").glob("*.ipynb")
    cells = "\n".join(cell.source for cell in nbformat.read(worksheet, 4).cells)
    [paper] = out.rglob("paper.html")
    for text in cells.replace("`", ""), text_of_page(paper):
        assert "the right answer is to raise ValueError" in text
        assert "What your function prints is compared" in text
        assert "What your function leaves in its arguments is compared" in text
        assert text.count("It must return nothing") == 2
        assert "return any one of them" in text
        assert "def advance(place, step=1):" in text
        assert "any_of" not in text


def test_the_paper_asks_for_each_part_and_its_key_gives_it(out):
    [key] = out.rglob("paper-key.html")
    text = text_of_page(key)
    for question in "name the class", "What does it print?", "leave in its arguments?":
        assert question in text
    for answer in "raises ValueError", "prints: * **", "leaves scores as [1, 2, 3]", "left out":
        assert answer in text
    assert re.search(r"-(\d+) or \1", text)


def test_the_paper_has_room_for_printed_lines(out):
    [paper] = out.rglob("paper.html")
    share, stairs, *_ = re.findall(r"(?s)First, by hand(.*?)</section>", paper.read_text("utf-8"))
    empty_line = '<div class="blank"></div>'
    assert empty_line not in share
    assert stairs.count(empty_line) >= 3 * stairs.count("Answer:") > 0


def test_the_key_and_the_nbgrader_source_pass_their_own_checks(out):
    notebooks = [path for path in (out / "teacher").rglob("*.ipynb") if "sample" not in str(path)]
    assert len(notebooks) == 2
    for path in notebooks:
        names = {"display": repr}
        for cell in nbformat.read(path, 4).cells:
            if cell.cell_type == "code":
                exec(cell.source, names)
        assert all(names["check"](name, names[name]).passed for name in NAMES)


def test_grading(out, cardlib, grades, tmp_path):
    (tmp_path / "right.py").write_text(RIGHT, encoding="utf-8")
    (tmp_path / "wrong.py").write_text(WRONG, encoding="utf-8")
    shutil.copy(out / "teacher/key.ipynb", tmp_path / "teacher.ipynb")
    code, said = cardlib("grade", out, tmp_path)
    assert code == 0, said
    rows = grades(out)
    for name in NAMES:
        assert float(rows["right"][name]) == float(rows["teacher"][name]) == 10
        assert float(rows["wrong"][name]) < 10
    [page] = (out / "results/feedback").glob("wrong*")
    for remark in FEEDBACK:
        assert remark in text_of_page(page)


def test_gradescope(out, tmp_path, monkeypatch):
    monkeypatch.setenv("AUTOGRADER_SAME_USER", "1")
    shutil.unpack_archive(out / "teacher/autograder.zip", tmp_path / "source")
    (tmp_path / "submission").mkdir()

    def hand_in(source):
        (tmp_path / "submission/hw.py").write_text(source, encoding="utf-8")
        autograder.main("mark", str(tmp_path))
        return json.loads((tmp_path / "results/results.json").read_bytes())

    assert hand_in(RIGHT)["score"] == 50
    for test, remark in zip(hand_in(WRONG)["tests"], FEEDBACK, strict=True):
        assert test["score"] < 10 and remark in html.unescape(test["output"])


def test_assign_warns_of_what_is_not_compared(cardlib, tmp_path):
    source = '''from cardtutor.authoring import exercise

@exercise(cases=[([2, 1], 0), ([5, 4, 3], 1)])
def lowest(scores, skip=0):
    """Sort the scores, and print and return the lowest after `skip` others."""
    scores.sort()
    print(scores[skip])
    return scores[skip]
'''
    (tmp_path / "mine.py").write_text(source, encoding="utf-8")
    code, said = cardlib("assign", tmp_path / "hw", "--from", tmp_path / "mine.py")
    said = " ".join(said.split())
    assert code == 0
    assert "lowest prints, but that is not compared" in said and "`prints=True`" in said
    assert "lowest changes `scores`, but" in said and "`check_arguments=True`" in said
    assert "leaves out `skip`, so its default is not tested" in said


def test_an_update_that_allows_fewer_answers_says_so(out, cardlib, tmp_path):
    shutil.copytree(out, tmp_path / "hw")
    mended = TEACHERS_FILE.replace("any_of(n, -n)", "n")
    (tmp_path / "mine.py").write_text(mended, encoding="utf-8")
    code, said = cardlib("assign", tmp_path / "hw", "--update", "--from", tmp_path / "mine.py")
    assert code == 0 and "a_root: the right answer has changed in 19 of 19" in said, said

"""The autograder's two scripts, run on a copy of Gradescope's folder layout."""

import io
import json
import os
import shutil
import subprocess
import sys
import tempfile
import time
import zipfile
from pathlib import Path

import pytest

from cardtutor.classroom.assignment import Assignment
from cardtutor.classroom.gradescope.packing import autograder_zip

SUIT_OF = "def suit_of(card):\n    return card[1]"
OWN = '''from cardtutor.authoring import every_hand, exercise


@exercise(cases=every_hand)
def is_rainbow(hand):
    """Return True if the three suits all differ."""
    return len({card[1] for card in hand}) == 3


@is_rainbow.mistake("compares only neighbours")
def _(hand):
    return hand[0][1] != hand[1][1] != hand[2][1]
'''
NEIGHBOURS = "def is_rainbow(hand):\n    return hand[0][1] != hand[1][1] != hand[2][1]"


def test_the_zip_has_executable_scripts_at_its_root_and_is_the_same_each_time():
    assignment = Assignment("Test", {"suit_of": 10})
    data = autograder_zip(assignment)
    assert data == autograder_zip(assignment)
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        for name in ("setup.sh", "run_autograder"):
            assert archive.getinfo(name).external_attr >> 16 & 0o111 == 0o111
            assert archive.read(name).startswith(b"#!/usr/bin/env bash\n")
        needed = archive.read("requirements.txt").decode()
        assert "ipython" in needed and "pokerkit" not in needed


@pytest.mark.slow
def test_at_the_deadline_the_marks_so_far_stand(mark):
    hangs = "import time\ndef is_red(card):\n    time.sleep(9)"
    names = ["suit_of", "is_red", "rank_value"]
    result = mark(SUIT_OF, hangs, exercises=names, deadline=time.monotonic() + 15)
    assert [one.share for one in result.marks.values()] == [1, 0, 0]
    assert "time for the whole submission ran out" in result.notes[0] and not result.repeatable


@pytest.fixture(scope="module")
def image(cardlib):
    """The folder as Gradescope's build leaves it, with the teacher's OUT beside it."""
    if sys.platform != "linux" or os.geteuid() or not Path("/usr/bin/python3").exists():
        pytest.skip("Gradescope runs the scripts as root, on Linux with a python3 of its own")
    with tempfile.TemporaryDirectory() as name:  # pytest's own folders are closed to other users.
        Path(name).chmod(0o755)
        root, out, own = Path(name, "autograder"), Path(name, "out"), Path(name, "own.py")
        own.write_text(OWN, encoding="utf-8")
        words = ["--from", own, "--exercises", "suit_of,is_straight,is_rainbow", "--gradescope"]
        assert cardlib("assign", out, *words, "--rules", "ace=high-only")[0] == 0
        own.unlink()
        shutil.unpack_archive(out / "teacher/autograder.zip", root / "source")
        shutil.copy(root / "source/run_autograder", root)
        (root / "run_autograder").chmod(0o755)
        script(root, "bash", "source/setup.sh")
        yield root


def script(root, *command):
    environment = os.environ | {"PATH": "/usr/bin:/bin", "AUTOGRADER_ROOT": str(root)}
    environment.pop("VIRTUAL_ENV", None)
    done = subprocess.run(command, cwd=root, env=environment, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def hand_in(root, files):
    for folder in (root / "submission", root / "results"):
        shutil.rmtree(folder, ignore_errors=True)
        folder.mkdir()
    (root / "submission_metadata.json").write_text("{}", encoding="utf-8")
    for name, data in files.items():
        (root / "submission" / name).write_bytes(data)
    printed = script(root, "./run_autograder")
    return json.loads((root / "results/results.json").read_bytes()), printed


@pytest.mark.slow
def test_the_marks_and_feedback_are_those_of_grade(image, cardlib, grades):
    out = image.parent / "out"
    (handout,) = (out / "worksheets").glob("*.ipynb")
    worksheet = json.loads(handout.read_bytes())
    answers = {
        "suit_of": "from cardtutor import solution\nsolution('suit_of')\n"
        "from helpers import suit_of",
        "is_straight": "def is_straight(hand):\n    low, mid, high = sorted("
        "'23456789TJQKA'.index(card[0]) for card in hand)\n    return high - low == 2",
        "is_rainbow": NEIGHBOURS,
    }
    for cell in worksheet["cells"]:
        for name, code in answers.items():
            if "".join(cell["source"]).startswith(f"def {name}("):
                cell["source"] = code
    files = {"hw.ipynb": json.dumps(worksheet).encode(), "helpers.py": SUIT_OF.encode()}
    results, printed = hand_in(image, files)

    shutil.copytree(image / "submission", image.parent / "in/alpha")
    assert cardlib("grade", out, image.parent / "in")[0] == 0
    (row,) = grades(out).values()
    scores = {test["name"]: test["score"] for test in results["tests"]}
    assert scores == {name: float(row[name]) for name in answers}
    assert scores["suit_of"] == 10 and 0 < scores["is_straight"] < 10
    assert results["score"] == float(row["total"])
    (page,) = (out / "results/feedback").iterdir()
    for feedback in (results["tests"][2]["output"], page.read_text(encoding="utf-8")):
        assert "compares only neighbours" in feedback
    assert results["output"] == ""  # So the worksheet's own cells all ran.
    assert "Opened the worked solution" in printed


@pytest.mark.slow
def test_students_code_can_open_neither_the_teachers_file_nor_the_results(image, notebook):
    manifest = image / "source/teacher/assignment.json"
    assert "is_rainbow" in manifest.read_text(encoding="utf-8")
    cells = [
        f"open({str(manifest)!r})",
        f"open({str(image / 'results/results.json')!r}, 'w')",
        "import cardlib\nopen(cardlib.__file__, 'a')",
        "open('scratch.txt', 'w').close()",
        "hoard = []\nwhile True: hoard.append(b'x' * 100_000)",
    ]
    results, _ = hand_in(image, {"hw.ipynb": notebook(*cells, SUIT_OF)})
    assert results["output"].count("PermissionError") == 3
    assert "too much memory" in results["output"] and results["score"] == 10


@pytest.mark.slow
@pytest.mark.parametrize(("files", "why"), [({"hw.pdf": b"%PDF-1.4"}, "a PDF"), ({}, "file")])
def test_what_cannot_be_graded_says_why(image, files, why):
    results, printed = hand_in(image, files)
    assert results["score"] == 0 and why in results["output"] and why in printed

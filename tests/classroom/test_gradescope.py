"""The autograder's two scripts, run on a copy of Gradescope's folder layout.

Gradescope runs them as root, and only root can hand the students' code to another user. Run by
anyone else, these tests keep that code under their own user, and see that this must be asked for.
"""

import io
import json
import os
import shutil
import subprocess
import sys
import tempfile
import time
import tomllib
import zipfile
from pathlib import Path

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from cardtutor.classroom.assignment import Assignment
from cardtutor.classroom.gradescope.packing import autograder_zip

ROOT = Path(__file__).parents[2]
PYTHON = "3.14"
IS_ROOT = sys.platform == "linux" and os.geteuid() == 0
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


def pins(requirements):
    lines = [line for line in requirements.splitlines() if line and not line.startswith("#")]
    return dict(line.split("==") for line in lines)


def test_each_library_is_pinned_to_a_version_that_the_course_allows():
    with zipfile.ZipFile(
        io.BytesIO(autograder_zip(Assignment("Test", {"suit_of": 10})))
    ) as archive:
        pinned = pins(archive.read("requirements.txt").decode())
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    for needed in map(Requirement, project["dependencies"]):
        name = canonicalize_name(needed.name)
        if name not in ("jupyterlab", "jupyter-server"):
            advice = f"Renew gradescope/requirements.txt for {needed}: its first lines say how."
            assert name in pinned and pinned[name] in needed.specifier, advice


@pytest.mark.slow
def test_at_the_deadline_the_marks_so_far_stand(mark):
    hangs = "import time\ndef is_red(card):\n    time.sleep(9)"
    names = ["suit_of", "is_red", "rank_value"]
    result = mark(SUIT_OF, hangs, exercises=names, deadline=time.monotonic() + 15)
    assert [one.share for one in result.marks.values()] == [1, 0, 0]
    assert "time for the whole submission ran out" in result.notes[0] and not result.repeatable


@pytest.fixture(scope="module")
def image(cardlib):
    """The folder as Gradescope's build leaves it, with the teacher's OUT and a Python beside it."""
    micromamba = shutil.which("micromamba")
    if sys.platform != "linux" or not micromamba:
        pytest.skip("The scripts need Linux, and this test needs micromamba for their Python.")
    with tempfile.TemporaryDirectory() as name:  # pytest's own folders are closed to other users.
        Path(name).chmod(0o755)
        root, out, own = Path(name, "autograder"), Path(name, "out"), Path(name, "own.py")
        create = [micromamba, "create", "-qy", "-p", Path(name, "python"), "-c", "conda-forge"]
        subprocess.run([*create, f"python={PYTHON}"], check=True)
        own.write_text(OWN, encoding="utf-8")
        words = ["--from", own, "--exercises", "suit_of,is_straight,is_rainbow", "--gradescope"]
        assert cardlib("assign", out, *words, "--rules", "ace=high-only")[0] == 0
        own.unlink()
        shutil.unpack_archive(out / "teacher/autograder.zip", root / "source")
        shutil.copy(root / "source/run_autograder", root)
        (root / "run_autograder").chmod(0o755)
        script(root, "bash", "source/setup.sh")
        yield root


def script(root, *command, exit_code=0, same_user=not IS_ROOT):
    environment = os.environ | {
        "PATH": f"/usr/bin:/bin:{root.parent / 'python/bin'}",
        "AUTOGRADER_ROOT": str(root),
        "AUTOGRADER_SAME_USER": "1" if same_user else "",
        "UV_PYTHON_DOWNLOADS": "never",
    }
    environment.pop("VIRTUAL_ENV", None)
    done = subprocess.run(command, cwd=root, env=environment, capture_output=True, text=True)
    assert done.returncode == exit_code, done.stdout + done.stderr
    return done.stderr if exit_code else done.stdout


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
def test_students_code_runs_on_the_pinned_python_and_libraries(image, notebook):
    pinned = pins((image / "source/requirements.txt").read_text("utf-8"))
    cells = [
        "import importlib.metadata, platform",
        f"assert platform.python_version().startswith('{PYTHON}.')",
        f"assert {{name: importlib.metadata.version(name) for name in {[*pinned]}}} == {pinned}",
        f"assert len(list(importlib.metadata.distributions())) == {len(pinned)}",
        "import ipywidgets, matplotlib.pyplot, numpy, pytest\n%time 1",
    ]
    results, _ = hand_in(image, {"hw.ipynb": notebook(*cells, SUIT_OF)})
    assert (results["output"], results["score"]) == ("", 10)


@pytest.mark.slow
def test_a_python_that_cannot_be_had_fails_the_build_and_says_why(image):
    root = image.with_name("no-python")
    root.mkdir()
    setup = (image / "source/setup.sh").read_text("utf-8")
    (root / "setup.sh").write_text(setup.replace(f"={PYTHON}\n", "=3.99\n"), encoding="utf-8")
    said = script(root, "bash", "setup.sh", exit_code=1)
    assert "cannot be built: it needs Python 3.99" in said.splitlines()[-1]


@pytest.mark.slow
def test_only_python_is_left_open_to_other_users(image, notebook):
    hand_in(image, {"hw.ipynb": notebook(SUIT_OF)})
    rights_of_others = {path.name: path.stat().st_mode & 0o077 for path in image.iterdir()}
    assert rights_of_others.pop("runtime") == 0o055
    assert {"source", "submission", "results"} <= set(rights_of_others)
    assert not any(rights_of_others.values())


@pytest.mark.slow
def test_students_code_never_gets_the_autograders_rights_unasked(image, notebook):
    if not IS_ROOT:
        said = script(image, "./run_autograder", exit_code=1, same_user=False)
        assert said.startswith("The autograder must run as root")
        return
    manifest = image / "source/teacher/assignment.json"
    assert "is_rainbow" in manifest.read_text(encoding="utf-8")
    cells = [
        f"open({str(manifest)!r})",
        f"open({str(image / 'results/results.json')!r}, 'w')",
        "import cardlib\nopen(cardlib.__file__, 'a')",
        "open('scratch.txt', 'w').close()",
    ]
    results, _ = hand_in(image, {"hw.ipynb": notebook(*cells, SUIT_OF)})
    assert results["output"].count("PermissionError") == 3 and results["score"] == 10


@pytest.mark.slow
def test_a_python_that_cannot_run_students_code_says_why_and_marks_nobody(image):
    results = image / "results/results.json"
    results.unlink(missing_ok=True)
    (library,) = image.glob("runtime/venv/lib/*/site-packages/IPython")
    hidden = library.rename(library.with_name("hidden"))
    try:
        said = script(image, "./run_autograder", exit_code=1)
    finally:
        hidden.rename(library)
    assert "does not start for the students' code" in said and "IPython" in said
    assert not results.exists()


@pytest.mark.slow
def test_code_that_hoards_memory_is_left_out(image, notebook):
    hoarding = "hoard = []\nwhile True: hoard.append(b'x' * 100_000)"
    results, _ = hand_in(image, {"hw.ipynb": notebook(hoarding, SUIT_OF)})
    assert "too much memory" in results["output"] and results["score"] == 10


@pytest.mark.slow
@pytest.mark.parametrize(("files", "why"), [({"hw.pdf": b"%PDF-1.4"}, "a PDF"), ({}, "file")])
def test_what_cannot_be_graded_says_why(image, files, why):
    results, printed = hand_in(image, files)
    assert results["score"] == 0 and why in results["output"] and why in printed

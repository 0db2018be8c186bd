"""Whole classes, from the download to the files that go back."""

import csv
import io
import json
import os
import re
import shlex
import subprocess
import sys
import zipfile
from pathlib import Path

import nbformat
import pytest

from cardtutor.classroom.intake.roster import Person, Roster
from cardtutor.classroom.intake.students import enrol
from cardtutor.classroom.intake.submissions import Submission

SUIT_OF = "def suit_of(card):\n    return card[1]  # ♠♥"
IS_RED = "def is_red(card):\n    return card[1] in 'hd'"
BOTH = f"{SUIT_OF}\n{IS_RED}".encode()
LOUD = "def suit_of(card):\n    print('<script>')\n    raise ValueError('<img src=x>')\n1 / '<i>'"


@pytest.fixture(scope="module")
def moodle(cardlib, notebook, zipped, tmp_path_factory):
    folder = tmp_path_factory.mktemp("année 1")
    out = folder / "out"
    cardlib("assign", out, "--exercises", "suit_of,is_red", "--points", "5")
    faked = json.loads((out / "worksheets/out.ipynb").read_bytes())
    for cell in faked["cells"]:
        cell["outputs"] = [{"output_type": "stream", "name": "stdout", "text": "passed."}]
    conda = notebook(SUIT_OF, IS_RED, kernelspec={"name": "conda-base-py"})
    uploads = {
        ("Zoë Müller", 1): {"HW.IPYNB": b"\xef\xbb\xbf" + conda, ".DS_Store": b"\0"},
        ("李试", 2): {"hw.zip": zipped({"hw.ipynb.json": notebook(SUIT_OF, ("markdown", IS_RED))})},
        ("Sam Twin", 3): {"hw.ipynb": notebook(LOUD), "hw (1).ipynb": notebook(LOUD, IS_RED)},
        ("Sam Twin", 4): {"hw.ipynb": b"<!DOCTYPE html>"},
        ("=1+1", 5): {"hw.ipynb": json.dumps(faked).encode()},
        ("<b>Stranger", 6): {"hw.ipynb": notebook("from mine import is_red"), "mine.py": BOTH},
    }
    download = io.BytesIO()
    with zipfile.ZipFile(download, "w") as archive:
        for (name, id), files in uploads.items():
            for file, data in files.items():
                archive.writestr(
                    zipfile.ZipInfo(f"{name}_{id}_assignsubmission_file_/{file}"), data
                )
    (folder / "download.zip").write_bytes(download.getvalue())
    people = [*list(uploads)[:5], ("Ben Absent", 7)]
    rows = [f"Participant {id},{name},Submitted - 1 day late,,100,-" for name, id in people]
    header = "Identifier,Full name,Status,Grade,Maximum Grade,Last modified (grade)"
    (folder / "roster.csv").write_text("\n".join([header, *rows]), encoding="utf-8")

    # A process of its own, with a console and a locale that know nothing of these names.
    old_locale = {"PYTHONIOENCODING": "cp1252", "PYTHONUTF8": "0", "LC_ALL": "C"}
    words = ["grade", "out", "download.zip", "--roster", "roster.csv"]
    start = "import sys; from cardtutor.cli import main; sys.exit(main())"
    done = subprocess.run(
        [sys.executable, "-c", start, *words],
        cwd=folder,
        env=os.environ | old_locale,
        capture_output=True,
    )
    assert done.returncode == 0, done.stderr
    return out, done.stdout.decode("cp1252"), done.stderr.decode("cp1252")


def test_everyones_marks(moodle, grades):
    columns = ["status", "late", "suit_of", "is_red", "total"]
    assert {name: [row[c] for c in columns] for name, row in grades(moodle[0]).items()} == {
        "Zoë Müller": ["graded", "yes", "5", "5", "10"],
        "李试": ["graded", "yes", "5", "0", "5"],
        "Sam Twin (3)": ["graded", "yes", "0", "5", "5"],
        "Sam Twin (4)": ["could not be graded", "yes", "", "", ""],
        "'=1+1": ["graded", "yes", "0", "0", "0"],
        "<b>Stranger": ["graded", "", "0", "5", "5"],
        "Ben Absent": ["not handed in", "", "", "", ""],
    }


def test_what_the_teacher_is_told(moodle, grades):
    out, said, progress = moodle
    notes = {name: row["notes"] for name, row in grades(out).items()}
    assert "is_red: could not be read. It is in a Markdown" in notes["李试"]
    assert notes["Sam Twin (3)"].startswith("Graded hw (1).ipynb, and not hw.ipynb. By their")
    assert notes["Sam Twin (4)"] == "hw.ipynb is a web page."
    assert "Not on the roster." in notes["<b>Stranger"]
    assert "Not handed in: Ben Absent" in said and "hw.ipynb is a web page." in said
    assert "6/6" in progress


def test_moodle_gets_marks_and_feedback_under_its_own_names(moodle):
    results = moodle[0] / "results"
    text = (results / "marks-for-moodle.csv").read_text(encoding="utf-8-sig")
    assert [row["Grade"] for row in csv.DictReader(io.StringIO(text))] == [
        *("100", "50", "50", "0")
    ]
    with zipfile.ZipFile(results / "feedback-for-moodle.zip") as archive:
        pages = {tuple(name.split("_", 4)[1:]): archive.read(name) for name in archive.namelist()}
    assert set(pages) == {(id, "assignsubmission", "file", "feedback.html") for id in "123456"}
    assert "Zoë Müller" in pages["1", "assignsubmission", "file", "feedback.html"].decode()


def test_names_and_output_stay_text(moodle):
    pages = {p.stem: p.read_text(encoding="utf-8") for p in moodle[0].glob("results/feedback/*")}
    assert len(pages) == 6
    assert "&lt;img src=x&gt;" in pages["Sam Twin (3)"]
    assert "&lt;script&gt;" in pages["Sam Twin (3)"]
    assert "&lt;b&gt;Stranger" in pages["b Stranger"]
    assert not re.search("<script|<img src=x|<b>Stranger", "".join(pages.values()))
    class_page = (moodle[0] / "results/class.html").read_text(encoding="utf-8")
    assert not re.search("Müller|李试|Twin|Stranger|Absent|src=x", class_page)


@pytest.fixture(scope="module")
def sample(cardlib, tmp_path_factory):
    """The sample class, graded by the very commands that docs/teaching.md gives."""
    folder = tmp_path_factory.mktemp("sample")
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(folder)
        for command in documented_commands()[:2]:
            assert cardlib(*command)[0] == 0
    return folder / "demo"


def documented_commands(page="teaching.md"):
    text = (Path(__file__).parents[2] / "docs" / page).read_text(encoding="utf-8")
    return [shlex.split(line)[1:] for line in re.findall("^cardlib .*", text, re.MULTILINE)]


def test_the_sample_class(sample, grades):
    rows = list(grades(sample).values())
    assert [row["status"] for row in rows] == [
        *["graded"] * 7,
        *("flagged", "could not be graded", "not handed in"),
    ]
    assert [row["late"] for row in rows].index("yes") == 4
    assert [rows[place]["total"] for place in (0, 4, 7)] == ["30", "30", "20"]
    assert rows[1]["category"] == "8.75"
    text = (sample / "results/marks-for-canvas.csv").read_text(encoding="utf-8-sig")
    assert [row[-1] for row in csv.reader(io.StringIO(text))][2:] == [
        row["total"] for row in rows[:8]
    ]


def test_feedback_and_the_class_page_show_the_cards_and_the_mistake(sample):
    page = (sample / "results/feedback/Sample, Student 02.html").read_text(encoding="utf-8")
    assert "misses the straight A-2-3" in page and 'alt="ace of' in page
    page = (sample / "results/class.html").read_text(encoding="utf-8")
    assert "category: 5 of 8 have full marks" in page
    assert re.search("<li>[^<]*broken[^<]*Made by 3 students in legal_cards", page)
    assert "<li>A program that misses the straight A-2-3. Made by 2 students in category" in page
    assert "A-2-3" not in re.sub("(?s)<details>.*?</details>", "", page)
    assert page.index("Take a vote") < page.index("have full marks")
    assert 'alt="ace of' in page and "Student 0" not in page


def test_canvas_gets_each_upload_back_by_name_and_of_the_same_type(sample):
    with zipfile.ZipFile(sample / "sample/submissions.zip") as download:
        notebooks = [name for name in download.namelist() if name.endswith(".ipynb")]
    with zipfile.ZipFile(sample / "results/feedback-for-canvas.zip") as archive:
        assert archive.namelist() == notebooks
        feedback = nbformat.reads(archive.read(notebooks[1]).decode(), 4)
    nbformat.validate(feedback)
    assert "misses the straight A-2-3" in feedback.cells[0].source


@pytest.mark.slow
def test_every_other_documented_command_runs(cardlib, zipped, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    download = zipped({"exampleada_1_2_hw.py": b"def category(hand):\n    return 'pair'"})
    (tmp_path / "submissions.zip").write_bytes(download)
    (tmp_path / "gradebook.csv").write_bytes(b"Student,ID,Section\nAda Example,1,A")
    assert cardlib("lab", "lesson-notebooks/Alpha Sample", "--copy-only")[0] == 0
    (tmp_path / "late-work").mkdir()
    (tmp_path / "late-work/ben_sample.py").write_bytes(b"def category(hand):\n    return 'flush'")
    commands = documented_commands()[2:] + documented_commands("grading.md")
    assert len(commands) > 5
    for command in commands:
        code, said = cardlib(*command)
        assert code == 0, said


def test_namesakes_and_several_files_against_a_list():
    roster = Roster("", [Person("Ada Example"), Person("Sam Twin"), Person("Sam Twin")])
    handed_in = [Submission(f"ada_example_v{n}", uploads=[n]) for n in (1, 2)]
    ada, first, second = enrol([*handed_in, Submission("twinsam", "canvas", "7")], roster)
    assert (ada.name, ada.submission.uploads) == ("Ada Example", [1, 2])
    assert [(sam.name, bool(sam.submission)) for sam in (first, second)] == [
        ("Sam Twin (1)", False),
        ("Sam Twin (7)", True),
    ]


def test_namesakes_in_a_gradebook_are_never_guessed():
    roster = Roster("canvas", [Person("Sam Twin", "1"), Person("Sam Twin", "2")])
    students = enrol([Submission("sam_twin")], roster)
    assert [bool(student.submission) for student in students] == [False, False, True]
    assert (
        students[2].notes[0].startswith("The roster has no single entry for this name: it could be")
    )


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("empty out", "holds no assignment"),
        ("out empty", "no submissions"),
        ("out out", "is the assignment"),
        ("out anon.zip --roster names.txt", "anonymous"),
        ("out anon.zip --roster nothing.csv", "no file at"),
        ("out anon.zip --column Quiz", "needs Canvas's gradebook"),
        ("out anon.zip --jobs 0", "--jobs must be"),
    ],
)
def test_a_bad_command_names_its_cause(cardlib, zipped, tmp_path, monkeypatch, words, message):
    monkeypatch.chdir(tmp_path)
    cardlib("assign", "out", "--exercises", "suit_of")
    (tmp_path / "empty").mkdir()
    (tmp_path / "anon.zip").write_bytes(zipped({"anon_aB3x9_1_hw.py": BOTH}))
    (tmp_path / "names.txt").write_bytes(b"Ada Example")
    code, said = cardlib("grade", *words.split())
    assert code == 2 and message in said
    assert not (tmp_path / "out/results").exists()

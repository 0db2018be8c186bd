"""`assign --update` and `--replace`: what stays, and what the teacher is told."""

import json
import zipfile

import nbformat
import pytest

from cardtutor.classroom.assignment import Assignment

pytestmark = pytest.mark.slow

KEY = '''from cardtutor.authoring import exercise

@exercise(cases=range(1, 9))
def double(n):
    """Return twice n."""
    return n * 2 + (n == 7)

@exercise(cases=range(1, 9))
def triple(n):
    """Return three times n."""
    return n * 3
'''
MENDED = KEY.replace(" + (n == 7)", "")
MEND = "double: the right answer has changed in 1 of 8 cases."
SITE = "https://example.org/our%20class"


class Desk:
    def __init__(self, folder, cardlib):
        self.out, self.key, self.cardlib = folder / "hw", folder / "mine.py", cardlib

    def assign(self, *words, expect=0):
        code, said = self.cardlib("assign", self.out, *words)
        assert code == expect, said
        return " ".join(said.split())

    def files(self):
        paths = [path for path in self.out.rglob("*") if path.is_file()]
        return {path.relative_to(self.out).as_posix(): path.read_bytes() for path in paths}

    def has_the_mended_key(self):
        return Assignment.load(self.out).exercise("double").check(lambda n: n + n, None).passed


@pytest.fixture
def desk(tmp_path, cardlib, monkeypatch):
    # Grading the key takes seconds, and test_proof.py does it for an update.
    monkeypatch.setattr("cardtutor.classroom.assign.prove_keys", lambda *_: None)
    desk = Desk(tmp_path, cardlib)
    desk.key.write_text(KEY)
    desk.words = ["--from", desk.key, "--exercises", "double,is_straight", "--title", "Week 1"]
    desk.words += ["--points", "5,double=20", "--rules", "ace=high-only", "--site", SITE]
    desk.words += ["--nbgrader", "--gradescope"]
    desk.assign(*desk.words)
    desk.key.write_text(MENDED)
    return desk


def test_an_update_gives_what_the_whole_command_would_have_given(desk):
    said = desk.assign("--update")
    assert f"What differs from before: {MEND} Copies of the old worksheet" in said
    assert "upload autograder.zip again" in said and "not on this worksheet: triple" in said
    assert desk.has_the_mended_key()
    with zipfile.ZipFile(desk.out / "teacher/autograder.zip") as archive:
        assert archive.read("teacher/assignment.json") == desk.files()["teacher/assignment.json"]
    updated = desk.files()
    desk.out = desk.out.with_name("afresh")
    desk.assign(*desk.words)
    assert updated == desk.files()


def test_an_update_changes_only_the_options_that_it_names(desk):
    said = desk.assign("--update", "--exercises", "double,triple,is_straight", "--points=triple=1")
    assignment = Assignment.load(desk.out)
    assert assignment.points == {"double": 20, "triple": 1, "is_straight": 5}
    assert assignment.rules_for(assignment.exercise("is_straight")).ace == "high only"
    assert "Added to the worksheet: triple." in said and "of 25, and is now out of 26" in said


def test_an_assignment_without_a_record_of_its_options(desk):
    record = desk.out / "teacher/options.json"
    before = json.loads(record.read_bytes())
    record.unlink()
    assert "--update --from FILE" in desk.assign("--update", expect=2)
    assert MEND in desk.assign("--update", "--from", desk.key)
    assert json.loads(record.read_bytes()) | {"digests": {}} == before | {"digests": {}}


def test_a_key_that_has_moved_is_asked_for_and_then_remembered(desk):
    moved, before = desk.key.rename(desk.key.with_name("moved.py")), desk.files()
    assert "the file that declares double" in desk.assign("--update", expect=2)
    assert desk.files() == before
    assert "stored key was kept for double" in desk.assign("--update", "--points", "3")
    assert not desk.has_the_mended_key()
    desk.assign("--update", "--from", moved)
    assert desk.has_the_mended_key()
    assert "the same as before" in desk.assign("--update")


def test_an_update_loses_no_edit(desk):
    (desk.out / "worksheets/setup.txt").write_bytes(b"My own words")
    (desk.out / "worksheets/week-1.ipynb").write_bytes(b"My own worksheet")
    assert "replaced-1" in desk.assign("--update")
    files = desk.files()
    assert files["worksheets/setup.txt"] == b"My own words"
    assert [data for name, data in files.items() if "replaced" in name] == [b"My own worksheet"]
    metadata = nbformat.reads(files["worksheets/week-1.ipynb"].decode(), 4).metadata
    assert metadata.cardlib == {"version": 1, "kind": "worksheet"}


def test_replace_says_all_that_differs(desk):
    said = desk.assign("--replace", "--from", desk.key)
    for change in [
        "The title was 'Week 1', and is now 'hw'.",
        "Taken off the worksheet: is_straight.",
        "Added to the worksheet: triple.",
        "double was worth 20 points, and is now worth 10.",
        MEND,
        "House rules: ace=high-only before, none now.",
        f"The site: {SITE} before, none now.",
        "Without --gradescope, teacher/autograder.zip is removed.",
        "Without --nbgrader, the nbgrader source is removed.",
    ]:
        assert change in said
    assert not [name for name in desk.files() if "week-1" in name or name.endswith(".zip")]


def test_updates_that_are_refused_change_nothing(desk):
    before = desk.files()
    desk.key.write_text(KEY.replace("double", "twice"))
    assert "declares twice, triple, but" in desk.assign("--update", expect=2)
    assert "or --replace" in desk.assign("--update", "--replace", expect=2)
    assert "cannot go with --update" in desk.assign("--update", "--sample", expect=2)
    assert desk.files() == before
    desk.out = desk.out.with_name("nothing")
    assert "no assignment to update" in desk.assign("--update", expect=2)

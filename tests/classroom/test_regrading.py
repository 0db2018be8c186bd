"""Grading again. The marks are given here: what matters is what happens to the teacher's work."""

import csv
import io
import zipfile
from pathlib import Path

import pytest
from filelock import FileLock

from cardlib.classroom import grade
from cardlib.classroom.marking.marker import Mark, Marker, Result
from cardlib.classroom.sandbox.launcher import Launcher
from cardlib.practice import Report


class Desk:
    def __init__(self, folder, cardlib, grades):
        self.folder, self.out, self.cardlib, self.grades = folder, folder / "out", cardlib, grades
        self.sheet = self.out / "results/grades.csv"
        self.share = 0.5

    def grade(self, *words, expect=0):
        code, self.said = self.cardlib("grade", self.out, self.folder / "in", *words)
        assert code == expect, self.said
        return self.grades(self.out)

    def edit(self, changes, separator=",", encoding="utf-8"):
        """As a spreadsheet saves it: sorted anew, and with its own separator and numbers."""
        rows = self.grades(self.out)
        for student, cells in changes.items():
            rows.setdefault(student, {"student": student}).update(cells)
        text = io.StringIO()
        columns = list(dict.fromkeys(column for row in rows.values() for column in row))
        writer = csv.DictWriter(text, columns, delimiter=separator)
        writer.writeheader()
        writer.writerows(reversed(rows.values()))
        saved = text.getvalue().replace(";5;", ";5,00;")
        self.sheet.write_bytes(saved.encode(encoding, "replace"))

    def snapshot(self):
        return {p: p.read_bytes() for p in (self.out / "results").rglob("*") if p.is_file()}


@pytest.fixture
def desk(cardlib, grades, tmp_path, monkeypatch):
    desk = Desk(tmp_path, cardlib, grades)

    def mark(marker, submission):
        marks = {
            name: Mark(Report(name, "failed", ""), desk.share) for name in ("suit_of", "is_red")
        }
        return Result("graded", marks, upload=submission.uploads[0])

    monkeypatch.setattr(Marker, "mark", mark)
    monkeypatch.setattr(grade, "find_launcher", lambda _: Launcher())
    monkeypatch.setattr(grade, "class_page", lambda *_: b"")
    (tmp_path / "in").mkdir()
    for name in ("ada_example", "李试", "王试", "=1+1"):
        (tmp_path / "in" / f"{name}.py").write_bytes(b"")
    cardlib("assign", desk.out, "--exercises", "suit_of,is_red")
    desk.grade()
    return desk


def totals(rows):
    return {name: row["total"] for name, row in rows.items()}


@pytest.mark.parametrize(
    ("separator", "encoding"), [(",", "utf-8-sig"), (";", "cp1252"), ("\t", "utf-16")]
)
def test_corrections_survive_and_other_marks_move_on(desk, separator, encoding):
    desk.edit({"李试": {"is_red": "7,5", "comment": "See me", "Seen": "x"}}, separator, encoding)
    desk.share = 1
    for _ in range(2):
        rows = desk.grade()
        assert totals(rows) == {"'=1+1": "20", "ada_example": "20", "李试": "17.5", "王试": "20"}
        assert (rows["李试"]["notes"], rows["李试"]["Seen"]) == (
            "You set is_red (computed: 10).",
            "x",
        )
    page = (desk.out / "results/feedback/李试.html").read_text(encoding="utf-8")
    assert "17.5 of 20" in page and "7.5 of 10, set by your teacher" in page and "See me" in page
    assert "kept for: 李试\n" in desk.said

    desk.edit({"李试": {"is_red": ""}})
    assert desk.grade()["李试"]["total"] == "20"


def test_a_comment_in_another_script_can_be_changed(desk):
    for comment in ("很好", "再试"):
        desk.edit({"李试": {"comment": comment}})
        assert desk.grade()["李试"]["comment"] == comment


def test_a_total_is_a_correction_unless_it_is_just_the_sum(desk):
    desk.edit({"李试": {"total": "3"}, "王试": {"is_red": "6", "total": "11"}})
    desk.edit({"ada_example": {"total": "ex"}})
    desk.share = 1
    assert totals(desk.grade()) == {"'=1+1": "20", "ada_example": "EX", "李试": "3", "王试": "16"}


def test_a_correction_follows_the_student_onto_a_roster_and_out_of_a_download(desk):
    desk.edit({"ada_example": {"suit_of": "9"}, "李试": {"suit_of": "1"}})
    (desk.folder / "names.txt").write_bytes(b"Ada Example\nBen Sample")
    (desk.folder / "in/李试.py").rename(desk.folder / "away.py")
    rows = desk.grade("--roster", desk.folder / "names.txt")
    assert (rows["Ada Example"]["total"], rows["李试"]["suit_of"]) == ("14", "1")
    assert "No longer graded: 1 student" in desk.said

    desk.edit({"Ben Sample": {"is_red": "8"}})
    (desk.folder / "away.py").rename(desk.folder / "in/李试.py")
    (desk.folder / "in/ben_sample.py").write_bytes(b"")
    rows = desk.grade("--roster", desk.folder / "names.txt")
    assert (rows["李试"]["total"], rows["Ben Sample"]["total"], len(rows)) == ("6", "13", 5)


def test_a_file_that_matches_nobody_goes_to_the_student_whom_the_teacher_names(desk):
    roster = desk.folder / "names.txt"
    roster.write_bytes(b"Fay Sample\nBen Sample")
    assert "rename the file" in desk.grade("--roster", roster)["ada_example"]["notes"]
    desk.edit({"ada_example": {"student": "Fay Sample", "is_red": "7"}})
    for _ in range(2):  # The second time, the file has been renamed as well.
        row = desk.grade("--roster", roster)["Fay Sample"]
        assert (row["total"], row["notes"]) == ("12", "You set is_red (computed: 5).")
        assert desk.sheet.read_bytes().count(b"Fay Sample") == 1
        assert "Not handed in: Ben Sample\n" in desk.said
        next(desk.folder.glob("in/[af]*.py")).rename(desk.folder / "in/fay_sample.py")


def test_a_row_that_the_teacher_adds_stays_until_they_delete_it(desk):
    desk.edit({"On Paper": {"total": "12"}})
    desk.grade()
    row = desk.grade()["On Paper"]
    assert (row["total"], row["status"]) == ("12", "graded by you")
    lines = desk.sheet.read_bytes().splitlines(keepends=True)
    desk.sheet.write_bytes(b"".join(line for line in lines if b"On Paper" not in line))
    assert "On Paper" not in desk.grade()


@pytest.mark.parametrize("typed", ["07. Mai", "667", "-1"])
def test_a_cell_that_is_no_mark_stops_everything(desk, typed):
    desk.edit({"ada_example": {"is_red": typed}})
    before = desk.snapshot()
    desk.grade(expect=2)
    assert f"ada_example: '{typed}' is not a mark for is_red" in desk.said
    assert desk.snapshot() == before


def test_the_teachers_files_are_kept(desk):
    (desk.out / "results/grades.xlsx").write_bytes(b"mine")
    (desk.out / "results/feedback/ada_example.html").write_bytes(b"edited")
    desk.grade()
    desk.grade()
    assert (desk.out / "results/grades.xlsx").read_bytes() == b"mine"
    assert (desk.out / "results/feedback/ada_example (yours).html").read_bytes() == b"edited"
    assert "kept, but not read: feedback/ada_example (yours).html; grades.xlsx" in desk.said


def test_without_its_record_the_old_sheet_is_kept_whole(desk):
    desk.edit({"ada_example": {"is_red": "9"}})
    edited, record = desk.sheet.read_bytes(), desk.out / "results/record.json"
    for content, message in [(b'{"version": 2}', "newer cardlib"), (b"{", "damaged")]:
        record.write_bytes(content)
        desk.grade(expect=2)
        assert message in desk.said
    record.unlink()
    desk.grade()
    assert desk.sheet.with_stem("grades (yours)").read_bytes() == edited


@pytest.mark.parametrize(
    ("owner", "method", "call"),
    [(grade, "wait", 1), (Path, "write_bytes", 3), (Path, "rename", 1), (Path, "rename", 2)],
)
def test_an_interrupted_run_leaves_earlier_results_whole(desk, monkeypatch, owner, method, call):
    desk.edit({"ada_example": {"is_red": "9"}})
    before, real, calls = desk.snapshot(), getattr(owner, method), []

    def interrupted(*args, **named):
        calls.append(args)
        if len(calls) == call:
            raise KeyboardInterrupt
        return real(*args, **named)

    desk.share = 1
    monkeypatch.setattr(owner, method, interrupted)
    desk.grade(expect=130)
    assert desk.snapshot() == before
    assert desk.grade()["ada_example"]["total"] == "19"


def test_a_run_killed_in_the_middle_of_the_swap_is_recovered(desk):
    desk.edit({"ada_example": {"is_red": "9"}})
    (desk.out / "results").rename(desk.out / ".results-aside")
    assert desk.grade()["ada_example"]["total"] == "14"


def test_canvas_feedback_is_of_the_type_that_was_uploaded(desk):
    for id, ending in enumerate(["py", "zip", "pdf"], start=1):
        (desk.folder / f"in/{ending}user_{id}_{id}_hw.{ending}").write_bytes(b"")
    desk.grade()
    with zipfile.ZipFile(desk.out / "results/feedback-for-canvas.zip") as archive:
        assert archive.namelist() == ["pyuser_1_1_hw.py", "zipuser_2_2_hw.zip"]
        assert "# 10 of 20 points" in archive.read("pyuser_1_1_hw.py").decode().splitlines()
        assert zipfile.ZipFile(archive.open("zipuser_2_2_hw.zip")).namelist() == ["feedback.html"]
    assert "this type of upload: pdfuser" in desk.said


def test_two_runs_at_once(desk):
    with FileLock(desk.out / ".grading.lock"):
        desk.grade(expect=2)
    assert "Another `cardlib grade`" in desk.said


def test_a_fault_of_ours_costs_one_student_not_the_class(desk, monkeypatch):
    real = Marker.mark
    monkeypatch.setattr(Marker, "mark", lambda m, s: 1 / 0 if s.name == "李试" else real(m, s))
    rows = desk.grade()
    assert (rows["李试"]["status"], rows["王试"]["total"]) == ("could not be graded", "10")

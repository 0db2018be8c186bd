"""Grading again. The marks are given here: what matters is what happens to the teacher's work."""

import csv
import io
import json
import os
import shutil
import zipfile
from pathlib import Path

import pytest
from filelock import FileLock

from cardtutor import Report
from cardtutor.classroom import grade
from cardtutor.classroom.marking.marker import Marker
from cardtutor.classroom.marking.result import Mark, Result
from cardtutor.classroom.sandbox.launcher import Launcher


class Desk:
    def __init__(self, folder, cardlib, grades):
        self.folder, self.out, self.cardlib, self.grades = folder, folder / "out", cardlib, grades
        self.sheet = self.out / "results/grades.csv"
        self.share, self.ran, self.repeatable = 0.5, [], False

    def grade(self, *words, expect=0):
        code, self.said = self.cardlib("grade", self.out, self.folder / "in", *words)
        assert code == expect, self.said
        return self.grades(self.out)

    def grade_again(self, *words, expect=0):
        code, self.said = self.cardlib("grade", self.out, *words)
        assert code == expect, self.said
        return self.grades(self.out)

    def update(self, *words):
        code, said = self.cardlib("assign", self.out, "--update", *words)
        assert code == 0, said

    def download(self, name, files):
        for file, text in files.items():
            (self.folder / name / file).parent.mkdir(parents=True, exist_ok=True)
            (self.folder / name / file).write_text(text)
        return self.folder / name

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

    def table(self):
        return list(csv.reader(io.StringIO(self.sheet.read_text("utf-8-sig"))))

    def save(self, table):
        with self.sheet.open("w", encoding="utf-8", newline="") as file:
            csv.writer(file).writerows(table)

    def roster(self, text):
        (self.folder / "roster.csv").write_bytes(text.encode())
        return "--roster", self.folder / "roster.csv"

    def only_late(self, name):
        (self.folder / "in").rename(self.folder / f"before {name}")
        (self.folder / "in").mkdir()
        (self.folder / "in" / name).write_bytes(b"# late")

    def snapshot(self):
        return {p: p.read_bytes() for p in (self.out / "results").rglob("*") if p.is_file()}


@pytest.fixture
def desk(cardlib, grades, tmp_path, monkeypatch):
    desk = Desk(tmp_path, cardlib, grades)

    def mark(marker, submission):
        is_perfect = any(b"perfect" in (one.content or b"") for one in submission.documents)
        share = 1 if is_perfect else desk.share
        marks = {name: Mark(Report(name, "failed", ""), share) for name in marker.assignment.points}
        desk.seconds = marker.limits.exercise
        desk.ran.append(submission.name)
        return Result("graded", marks, repeatable=desk.repeatable)

    monkeypatch.setattr(Marker, "mark", mark)
    monkeypatch.setattr(grade, "find_launcher", lambda _: Launcher())
    monkeypatch.setattr(grade, "class_page", lambda *_: b"")
    (tmp_path / "in").mkdir()
    for name in ("ada_example", "李试", "王试", "=1+1"):
        (tmp_path / "in" / f"{name}.py").write_bytes(f"# {name}".encode())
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
    desk.edit({"On Paper": {"total": "12", "comment": "Well argued"}})
    desk.grade()
    row = desk.grade()["On Paper"]
    assert (row["total"], row["status"]) == ("12", "graded by you")
    assert "Well argued" in (desk.out / "results/feedback/On Paper.html").read_text("utf-8")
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
    for content, message in [(b'{"version": 4}', "newer cardlib"), (b"{", "damaged")]:
        record.write_bytes(content)
        desk.grade(expect=2)
        assert message in desk.said
    record.unlink()
    desk.grade()
    assert desk.sheet.with_stem("grades (yours)").read_bytes() == edited


@pytest.mark.parametrize(
    ("owner", "method", "call"),
    [(grade, "wait", 1), (Path, "replace", 3), *((Path, "rename", n) for n in (1, 3, 4))],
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
    assert rows["李试"]["notes"].startswith("The grader failed: ZeroDivisionError")
    assert "lies with the grader" in (desk.out / "results/feedback/李试.html").read_text("utf-8")


UNTOUCHED = {"'=1+1": "10", "ada_example": "10", "李试": "10", "王试": "10"}
CANVAS = "Student,ID,Section\nAda Example,1,A\nBen Sample,2,A"


def for_canvas(desk):
    text = (desk.out / "results/marks-for-canvas.csv").read_text("utf-8-sig")
    return {row[0]: row[-1] for row in list(csv.reader(io.StringIO(text)))[2:]}


@pytest.mark.parametrize("column", ["Total %", "total (%)", "is_red?", "isred", "Comment 2"])
def test_a_column_of_the_teachers_is_no_correction(desk, column):
    desk.edit({"ada_example": {column: "17", "comment": "Good"}})
    for _ in range(2):
        rows = desk.grade()
        assert totals(rows) == UNTOUCHED
        assert (rows["ada_example"][column], rows["ada_example"]["comment"]) == ("17", "Good")
        assert f"count for nothing: {column}\n" in desk.said
    place = desk.table()[0].index(column)
    desk.save([row[:place] + row[place + 1 :] for row in desk.table()])
    assert column not in desk.grade()["ada_example"]


@pytest.mark.parametrize("column", ["Comment", "TOTAL", "Is Red"])
def test_two_columns_of_one_name_stop_everything(desk, column):
    desk.edit({"ada_example": {column: "1"}})
    before = desk.snapshot()
    desk.grade(expect=2)
    assert "two columns called" in desk.said and desk.snapshot() == before


@pytest.mark.parametrize("label", ["Average", "Mittelwert", ""])
def test_a_row_of_the_teachers_is_no_student(desk, label):
    desk.edit({label: {"is_red": "#DIV/0!", "total": "6.6667"}})
    for _ in range(2):
        row = desk.grade()[label]
        assert (row["is_red"], row["total"], row["status"]) == ("#DIV/0!", "6.6667", "")
        assert "4 students: 4 graded." in desk.said and "name no student" in desk.said
    assert len(list(desk.out.glob("results/feedback/*"))) == 4


def test_a_header_sorted_in_among_the_rows(desk):
    desk.edit({"ada_example": {"is_red": "9"}, "王试": {"is_red": "1"}})
    desk.save([["Week 1"], *sorted(desk.table())])
    assert totals(desk.grade()) == UNTOUCHED | {"ada_example": "14", "王试": "6"}


def test_short_rows_sorted_above_the_header_are_kept(desk):
    desk.edit({"Average": {"total": "7"}, "Beta Sample": {"comment": "See me"}})
    desk.save([["Class", "7b"], *sorted(desk.table(), key=lambda row: row[0] == "student")])
    rows = desk.grade()
    assert (rows["Average"]["total"], rows["Beta Sample"]["comment"]) == ("7", "See me")
    assert "Class" not in rows


def test_a_sheet_cut_down_to_names_and_totals_may_be_sorted(desk):
    desk.save([["ada_example", "13"], ["student", "total"]])
    assert totals(desk.grade()) == UNTOUCHED | {"ada_example": "13"}


def test_only_marks_and_comments_are_listed_as_corrections(desk):
    desk.edit({"ada_example": {"Seat": "4"}, "王试": {"is_red": "1"}})
    desk.grade()
    assert "Your corrections were kept for: 王试\n" in desk.said


def test_names_sorted_apart_from_their_marks_stop_everything(desk):
    header, *rows = desk.table()
    desk.save([header, *([a[0], *b[1:]] for a, b in zip(rows, rows[::-1], strict=True))])
    desk.grade(expect=2)
    assert "only some of the columns were sorted" in desk.said


@pytest.mark.parametrize("gradings", [1, 3])
def test_a_sheet_that_stayed_open_brings_back_no_old_marks(desk, gradings):
    stale = desk.sheet.read_bytes()
    for desk.share in [0.7, 0.2, 1][-gradings:]:
        desk.grade()
    for typed, total in [("7", "17"), ("5", "20")]:  # The second takes the first back.
        desk.sheet.write_bytes(stale)
        desk.edit({"ada_example": {"comment": "Good"}, "李试": {"is_red": typed}})
        rows = desk.grade()
        assert totals(rows) == dict.fromkeys(UNTOUCHED, "20") | {"李试": total}
        assert (rows["ada_example"]["comment"], rows["ada_example"]["notes"]) == ("Good", "")
    assert "lacks what you had set for 李试: is_red 7" in desk.said


def test_an_old_mark_in_a_sheet_without_keys_is_not_guessed_at(desk):
    stale = [row[:-2] for row in desk.table()]
    desk.share = 1
    desk.grade()
    desk.save(stale)
    desk.grade(expect=2)
    assert "may be yours, or left from an earlier grading" in desk.said


def test_a_record_of_version_1_is_carried_over(desk):
    written = {row["key"]: row for row in desk.grades(desk.out).values()}
    key = next(key for key, row in written.items() if row["student"] == "李试")
    written[key] |= {"is_red": "7", "total": "12"}
    for row in written.values():
        del row["edition"]
    record = desk.out / "results/record.json"
    old = {"written": written, "corrections": {key: {"is_red": "7"}}, "files": {"grades.csv": ""}}
    record.write_text(json.dumps({"version": 1, **old}))
    desk.save([written[key].keys(), *(row.values() for row in written.values())])
    desk.edit({"王试": {"suit_of": "1"}})
    desk.share = 1
    assert totals(desk.grade()) == dict.fromkeys(UNTOUCHED, "20") | {"李试": "17", "王试": "11"}
    assert json.loads(record.read_text())["version"] == 3


@pytest.mark.parametrize(("column", "now"), [("is_red", 10), ("total", 20)])
def test_the_teacher_is_told_when_new_work_overtakes_a_correction(desk, column, now):
    desk.edit({"李试": {column: "7"}})
    desk.grade()
    desk.share = 1
    desk.grade()
    assert f"李试: The computed {column} has changed to {now}, but your 7 stands." in desk.said


def test_a_note_of_the_teachers_does_not_hide_the_graders(desk):
    desk.edit({"李试": {"notes": "Ask why"}})
    desk.grade()
    desk.edit({"李试": {"is_red": "7"}})
    assert desk.grade()["李试"]["notes"] == "Ask why | You set is_red (computed: 5)."


def test_one_corrected_mark_is_never_a_total(desk):
    desk.edit({"ada_example": {"is_red": "9"}})
    desk.only_late("ben_sample.py")
    row = desk.grade(*desk.roster(CANVAS))["Ada Example"]
    assert (row["is_red"], row["total"], for_canvas(desk)) == ("9", "", {"Ben Sample": "10"})
    assert "no mark for suit_of" in desk.said and "with --add" in desk.said


def test_a_total_and_a_comment_for_a_student_with_no_file(desk):
    desk.grade(*desk.roster(CANVAS))
    desk.edit({"Ben Sample": {"is_red": "8", "total": "8", "comment": "Done on paper"}})
    desk.grade(*desk.roster(CANVAS))
    assert for_canvas(desk) == {"Ada Example": "10", "Ben Sample": "8"}
    assert "Done on paper" in (desk.out / "results/feedback/Ben Sample.html").read_text("utf-8")
    assert "Send the page to: Ben Sample" in desk.said


def test_late_work_is_added_and_everyone_else_is_kept(desk):
    desk.repeatable = True
    desk.grade(*desk.roster(CANVAS))
    desk.edit({"Ada Example": {"is_red": "9"}})
    desk.share, desk.ran = 1, []
    desk.only_late("ben_sample.py")
    rows = desk.grade("--add")
    assert (len(rows), desk.ran) == (5, ["ben_sample"])
    assert for_canvas(desk) == {"Ada Example": "14", "Ben Sample": "20"}
    assert len(list(desk.out.glob("results/feedback/*"))) == 5

    desk.only_late("exampleada_LATE_1_7_hw.py")
    assert len(desk.grade("--add")) == 5
    assert for_canvas(desk) == {"Ada Example": "19", "Ben Sample": "20"}
    assert "New work replaces that of: Ada Example" in desk.said
    assert "No longer graded" not in desk.said


def test_one_students_canvas_files_are_known_by_the_gradebook_and_kept_whole(desk):
    desk.repeatable = True
    desk.only_late("sampleben_2_7_hw.py")
    (desk.folder / "in/sampleben_2_8_table.pkl").write_bytes(b"\x80\0")
    assert totals(desk.grade(*desk.roster(CANVAS))) == {"Ada Example": "", "Ben Sample": "10"}
    desk.ran = []
    desk.only_late("ada_example.py")
    desk.grade("--add")
    assert desk.ran == ["ada_example"]


@pytest.mark.parametrize(
    ("content", "message"),
    [(None, "once, without --add"), (b"[]", "damaged"), (b'{"version": 3}', "newer cardlib")],
)
def test_add_without_the_earlier_work_changes_nothing(desk, content, message):
    kept = desk.out / "results/handed-in.json"
    kept.write_bytes(content) if content else kept.unlink()
    before = desk.snapshot()
    desk.grade("--add", expect=2)
    assert message in desk.said and desk.snapshot() == before


def test_only_what_has_changed_is_run_again(desk, monkeypatch):
    def ran(*words):
        desk.ran = []
        desk.grade(*words)
        return len(desk.ran)

    assert ran() == 4  # These results were not repeatable.
    desk.repeatable = True
    assert (ran(), ran()) == (4, 0)
    (desk.folder / "in/李试.py").write_bytes(b"# changed")
    (desk.folder / "in/王试.py").touch()
    assert ran() == 1
    (desk.out / ".marks-cache").write_bytes(b"damaged")
    assert ran() == 4
    desk.cardlib("assign", desk.out, "--exercises", "suit_of,is_red", "--points", "5", "--replace")
    assert ran() == 4
    assert (ran("--seconds", "9"), ran("--seconds", "9")) == (4, 0)
    (desk.folder / "other_cardlib").mkdir()
    monkeypatch.setattr("cardtutor.packages.FOLDERS", [desk.folder / "other_cardlib"])
    assert ran("--seconds", "9") == 4


@pytest.mark.parametrize(("method", "name"), [("open", "grades.csv"), ("rename", "results")])
def test_locked_results_are_found_before_the_run(desk, monkeypatch, method, name):
    real = getattr(Path, method)

    def as_on_windows(path, *args, **named):
        if path.name == name and args != ("rb",):
            raise PermissionError
        return real(path, *args, **named)

    desk.ran = []
    monkeypatch.setattr(Path, method, as_on_windows)
    code, said = desk.cardlib("grade", desk.out, desk.folder / "in")
    assert (code, desk.ran) == (2, []) and f"{name} cannot be replaced" in said


def test_equal_notes_are_said_once(desk):
    desk.grade(*desk.roster("Fay Sample"))
    assert desk.said.count("Not on the roster.") == 1
    assert "=1+1; ada_example; 李试; 王试: Not on the roster." in desk.said
    assert "No submission matches the roster" in desk.said


def test_a_group_is_run_once_and_each_member_gets_the_mark(desk):
    desk.only_late("submission_metadata.yml")
    members = "".join(f"  - :name: {n}\n    :sid: {n[0]}\n" for n in ("Ada Example", "Ben Sample"))
    (desk.folder / "in/submission_metadata.yml").write_text(
        f"submission_1:\n  :submitters:\n{members}"
    )
    (desk.folder / "in/submission_1").mkdir()
    (desk.folder / "in/submission_1/hw.py").write_bytes(b"# ours")
    desk.ran = []
    desk.grade(*desk.roster(CANVAS))
    assert (len(desk.ran), for_canvas(desk)) == (1, {"Ada Example": "10", "Ben Sample": "10"})


def test_letters_and_digits_in_another_form_are_the_same(desk):
    (desk.folder / "in/Zoë.py").write_bytes(b"")
    desk.grade()
    desk.edit({"Zoë": {"student": "Zoe\u0308", "is_red": "\uff17\uff0e\uff15"}})
    assert desk.grade()["Zoë"]["total"] == "12.5"


def changed_totals(desk):
    listing = desk.said.partition("Totals that have changed")[2].partition("\n\n")[0]
    return [line.strip() for line in listing.splitlines()[1:]]


def test_grading_again_needs_no_download_and_keeps_the_options(desk):
    assert "total" not in desk.said.lower()
    desk.grade(*desk.roster(CANVAS), "--seconds", "99")
    assert "No total has changed" in desk.said  # Though ada_example has become Ada Example.
    desk.grade_again("--add", desk.download("late", {"ben_sample.py": "# late"}))
    assert changed_totals(desk) == ["Ben Sample: from no total to 10"]
    for folder in ("in", "late"):
        shutil.rmtree(desk.folder / folder)
    desk.edit({"Ada Example": {"total": "EX"}, "李试": {"total": "10.0", "comment": "Good"}})
    desk.share, desk.seconds = 0.75, None
    desk.grade_again()
    assert changed_totals(desk) == [
        "=1+1: from 10 to 15",
        "Ada Example: from 10 to EX",
        "Ben Sample: from 10 to 15",
        "李试: from 10 to 15",
        "王试: from 10 to 15",
    ]
    assert (for_canvas(desk), desk.seconds) == ({"Ada Example": "EX", "Ben Sample": "15"}, 99)


def test_a_student_who_drops_out_of_the_download_is_among_the_changed_totals(desk):
    (desk.folder / "in/李试.py").unlink()
    desk.grade()
    assert changed_totals(desk) == ["李试: from 10 to no total"]
    assert "李试" not in desk.grade_again()


def test_grading_again_without_the_work_says_so(desk):
    desk.grade_again("--add", expect=2)
    assert "--add needs the work" in desk.said
    (desk.out / "results/handed-in.json").unlink()
    desk.grade_again(expect=2)
    assert "whole class's download" in desk.said
    desk.grade()
    assert "could not be compared" in desk.said
    shutil.rmtree(desk.out / "results")
    code, said = desk.cardlib("grade", desk.out)
    assert code == 2 and "no work to grade again" in said


@pytest.mark.parametrize("words", [[], ["--add"]])
def test_the_first_download_does_not_take_back_a_resubmission(desk, words):
    desk.edit({"ada_example": {"comment": "Try again"}})
    rows = desk.grade_again(desk.download("late", {"Ada Example.py": "# perfect"}), "--add")
    assert changed_totals(desk) == ["Ada Example: from 10 to 20"]
    assert rows["Ada Example"]["comment"] == "Try again" and "No longer" not in desk.said
    for _ in range(2):
        assert desk.grade(*words)["Ada Example"]["total"] == "20"
        assert "add --take-older) for: Ada Example\n" in desk.said
    assert desk.grade(*words, "--take-older")["ada_example"]["total"] == "10"
    assert "older work replaces the later work of: Ada Example" in desk.said
    assert desk.grade_again(desk.folder / "late", "--add")["Ada Example"]["total"] == "20"


def test_later_work_is_remembered_through_a_download_that_lacks_the_student(desk):
    desk.grade_again(desk.download("late", {"ada_example.py": "# perfect"}), "--add")
    assert list(desk.grade_again(desk.download("other", {"cy.py": ""}))) == ["cy"]
    assert desk.grade()["ada_example"]["total"] == "20"


def test_a_resubmission_under_another_name_is_known_by_the_last_roster(desk):
    first = desk.download("first", {"exampleada_1_7_hw.py": "# first", "ben_2_8_hw.py": ""})
    desk.grade_again(first, *desk.roster(CANVAS))
    desk.grade_again(desk.download("late", {"Ada Example.py": "# perfect"}), "--add")
    assert totals(desk.grade_again(first)) == {"Ada Example": "20", "ben": "10"}


def test_canvas_numbers_tell_which_upload_is_older(desk):
    desk.grade_again(desk.download("second", {"ada_1_9_hw.py": "# perfect"}))
    first = desk.download("first", {"ada_1_7_hw.py": "# first"})
    assert desk.grade_again(first)["ada"]["total"] == "20"
    third = desk.download("third", {"ada_1_10_hw.py": "# first"})  # She has gone back to it.
    assert desk.grade_again(third)["ada"]["total"] == "10"
    assert "New work replaces that of: ada" in desk.said


@pytest.mark.parametrize(
    ("saved", "words", "message"),
    [(1e9, ["--add"], "an earlier date"), (1e9, [], "an earlier date"), (4e9, [], "may be older")],
)
def test_work_that_may_be_older_is_never_taken_in_silence(desk, saved, words, message):
    (desk.folder / "in/ada_example.py").write_text("# perfect")
    os.utime(desk.folder / "in/ada_example.py", (saved, saved))
    assert desk.grade(*words)["ada_example"]["total"] == "20"
    (line,) = [line for line in desk.said.splitlines() if message in line]
    assert line.endswith(": ada_example")


def test_one_nameless_file_does_not_replace_another(desk):
    for text in ("# one", "# perfect", "# perfect"):
        rows = desk.grade_again(desk.download("late", {"hw.py": text}), "--add")
    assert totals(rows) == UNTOUCHED | {"hw.py (1)": "10", "hw.py (2)": "20"}


@pytest.mark.parametrize("given", ["late", "late/Ada Example", "late/Ada Example/mine.py"])
def test_late_work_in_the_folder_of_a_student_who_is_known(desk, given):
    desk.download("late/Ada Example", {"mine.py": "# perfect", "main.py": "x = 1"})
    rows = desk.grade_again(desk.folder / given, "--add")
    assert (len(rows), rows["Ada Example"]["total"]) == (4, "20")


def test_late_work_in_the_folder_of_a_new_student(desk):
    late = desk.download("late", {"ben/main.py": "# perfect", "ben/helpers.py": "x = 1"})
    assert totals(desk.grade_again(late, "--add")) == UNTOUCHED | {"ben": "20"}
    assert "All 2 files were taken as the work of one student, ben." in desk.said


def test_add_without_the_record_keeps_the_class(desk):
    (desk.out / "results/record.json").unlink()
    desk.only_late("ben.py")
    assert totals(desk.grade("--add")) == UNTOUCHED | {"ben": "10"}
    assert "corrections in the old grades.csv could not be read" in desk.said


def statuses(rows):
    return {name: row["status"] for name, row in rows.items() if row["status"] != "graded"}


@pytest.mark.parametrize(("is_read_first", "status"), [(True, ""), (False, "Graded")])
def test_a_typed_mark_is_flagged_until_the_teacher_has_looked_at_it(desk, is_read_first, status):
    desk.edit({"ada_example": {"is_red": "9"}, "李试": {"total": "18"}, "王试": {"is_red": "8"}})
    desk.edit({"'=1+1": {"suit_of": "3", "total": "EX"}})
    if is_read_first:
        desk.grade()
    desk.update("--points", "is_red=2")
    for _ in range(2):
        rows = desk.grade_again()
        assert statuses(rows) == dict.fromkeys(["ada_example", "李试", "王试"], "flagged")
        note = "You typed 9 for is_red when it was out of 10. It is now out of 2."
        assert note in rows["ada_example"]["notes"] and f"ada_example: {note}" in desk.said
        assert "the total 18 when it was out of 20. It is now out of 12." in rows["李试"]["notes"]
    desk.edit({"ada_example": {"is_red": "2"}, "李试": {"status": status}, "王试": {"is_red": ""}})
    for _ in range(2):
        rows = desk.grade_again()
        assert not statuses(rows) and "Flagged" not in desk.said
        assert totals(rows) == {"'=1+1": "EX", "ada_example": "7", "李试": "18", "王试": "6"}


def test_a_flag_goes_when_the_points_go_back(desk):
    desk.edit({"李试": {"is_red": "9"}})
    desk.update("--points", "20")
    assert statuses(desk.grade_again()) == {"李试": "flagged"}
    desk.update("--points", "10")
    assert not statuses(desk.grade_again())


def test_a_typed_mark_is_flagged_when_the_exercises_change(desk):
    desk.edit({"ada_example": {"is_red": "9"}, "李试": {"total": "18"}, "王试": {"suit_of": "8"}})
    desk.edit({"'=1+1": {"highest": "4"}})
    desk.update("--exercises", "suit_of,highest")
    rows = desk.grade_again()
    assert statuses(rows) == dict.fromkeys(["'=1+1", "ada_example", "李试"], "flagged")
    assert "that mark counts for nothing" in rows["ada_example"]["notes"]
    assert "when the exercises were suit_of, is_red" in rows["李试"]["notes"]
    assert totals(rows) == {"'=1+1": "9", "ada_example": "10", "李试": "18", "王试": "13"}


def test_thousands_in_a_sheet(desk):
    desk.update("--points", "1000")
    desk.grade()
    desk.edit({"李试": {"total": "1,000"}, "王试": {"total": "1,500.5"}})
    rows = desk.grade()
    assert (rows["李试"]["notes"], rows["王试"]["total"]) == ("", "1500.5")
    desk.edit({"李试": {"total": "1,200"}})
    desk.grade(expect=2)
    assert "may mean 1.2 or 1200" in desk.said


def test_two_rows_that_become_one_lose_no_correction_in_silence(desk):
    roster = desk.roster("Fay Sample")
    desk.grade(*roster)
    desk.edit({"Fay Sample": {"is_red": "1", "suit_of": "2"}})
    desk.edit({"ada_example": {"student": "Fay Sample", "is_red": "7"}})
    assert desk.grade(*roster)["Fay Sample"]["total"] == "9"
    assert "you had typed is_red in both. '7' was kept, and not '1'." in desk.said


def test_a_file_that_was_given_to_a_student_who_then_hands_in(desk):
    desk.grade(*desk.roster(CANVAS))
    desk.edit({"李试": {"student": "Ben Sample"}})
    desk.grade_again()
    assert changed_totals(desk) == ["Ben Sample: from no total to 10"]
    desk.grade_again(desk.download("late", {"ben_sample.py": "# perfect"}), "--add")
    assert "You gave 李试 the name Ben Sample, who has other work" in desk.said
    assert for_canvas(desk)["Ben Sample"] == "20"


def test_a_correction_does_not_go_to_a_namesake_with_another_id(desk):
    desk.grade_again(desk.download("first", {"twinsam_1_7_hw.py": ""}))
    desk.edit({"twinsam": {"total": "3"}})
    desk.grade_again(desk.download("second", {"twinsam_2_8_hw.py": ""}))
    header, *rows = desk.table()
    assert [row[header.index("total")] for row in rows] == ["10", "3"]

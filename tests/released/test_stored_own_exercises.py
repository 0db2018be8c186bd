"""A teacher's own exercises as c8d0733 stored them: graded, corrected, and graded with --add."""

import csv
import shutil

import nbformat
import pytest
from in_a_kernel import run_notebook, shown

from cardlib.cli import main

pytestmark = pytest.mark.parametrize("release", ["c8d0733"])
COLUMNS = ("is_rainbow", "split_bill", "weather", "total", "comment", "Seen")
MARKS = {
    "Alpha Sample": ["10", "10", "20", "40", "", "in office hours"],
    "Beta Sample": ["3.33", "9", "10", "22.33", "Do not round.", ""],
    "Gamma Sample": ["10", "10", "20", "40", "", ""],
    "Delta Sample": ["3.33", "3.33", "10", "16.66", "", ""],
}


def marks(desk):
    with (desk / "own/results/grades.csv").open(encoding="utf-8-sig", newline="") as file:
        return {row["student"]: [row[c] for c in COLUMNS] for row in csv.DictReader(file)}


@pytest.mark.slow
def test_adding_work_keeps_the_class_its_partial_credit_and_every_correction(desk):
    (desk / "more").mkdir()
    shutil.copy(desk / "own-late/Delta Sample.ipynb", desk / "more")
    assert main(["grade", "own", "more", "--add"]) == 0
    assert marks(desk) == MARKS
    feedback = (desk / "own/results/feedback/Delta Sample.html").read_text(encoding="utf-8")
    assert "compares only neighbours" in feedback


@pytest.mark.slow
def test_the_teachers_file_can_be_set_again(desk):
    assert main(["assign", "again", "--from", "my_exercises.py"]) == 0
    assert main(["grade", "again", "own-late"]) == 0
    with (desk / "again/results/grades.csv").open(encoding="utf-8-sig", newline="") as file:
        totals = {row["student"]: float(row["total"]) for row in csv.DictReader(file)}
    assert totals["Delta Sample"] < totals["Gamma Sample"] == 30


@pytest.mark.slow
@pytest.mark.parametrize(
    ("path", "passes"),
    [
        ("own/worksheets/week-2.ipynb", False),
        ("own/teacher/key.ipynb", True),
        ("own/teacher/source/week-2/week-2.ipynb", True),
        ("own-handed-in/Alpha Sample.ipynb", True),
        ("own-handed-in/Beta Sample.ipynb", False),
    ],
)
def test_a_worksheet_still_checks_itself(desk, path, passes):
    notebook = nbformat.read(desk / path, 4)
    code = [cell for cell in notebook.cells if cell.cell_type == "code"]
    checks = [cell for cell in code if 'check("' in cell.source]
    for cell in checks:
        cell.source += ".passed" if cell.source.startswith("check(") else "\nreport.passed"
    run_notebook(notebook, desk)
    assert [shown(cell).endswith(str(passes)) for cell in checks] == [True] * 3


def test_grading_again_needs_no_download(desk, capsys):
    shutil.rmtree(desk / "own-handed-in")
    shutil.rmtree(desk / "own-late")
    assert main(["grade", "own"]) == 0
    assert marks(desk) == MARKS
    assert "No total has changed" in capsys.readouterr().out


@pytest.mark.slow
def test_the_first_download_takes_back_no_resubmission_in_silence(desk, capsys):
    assert main(["grade", "own", "own-handed-in", "--add"]) == 0
    warnings = [line for line in capsys.readouterr().out.splitlines() if "replace" in line]
    assert len(warnings) == 1 and warnings[0].endswith("Gamma Sample")


@pytest.mark.slow
def test_an_update_keeps_the_options_and_the_marks(desk, capsys):
    assert main(["assign", "own", "--update", "--from", "my_exercises.py"]) == 0
    assert "What differs" not in capsys.readouterr().out
    assert main(["grade", "own"]) == 0
    assert marks(desk) == MARKS
    source = "own/teacher/source/week-2/week-2.ipynb"
    assert nbformat.read(desk / source, 4).metadata.cardlib.kind == "worksheet"


@pytest.mark.slow
def test_a_mark_that_was_typed_under_other_points_is_flagged(desk):
    assert main(["assign", "own", "--update", "--points", "split_bill=5"]) == 0
    assert main(["grade", "own"]) == 0
    with (desk / "own/results/grades.csv").open(encoding="utf-8-sig", newline="") as file:
        rows = {row["student"]: row for row in csv.DictReader(file)}
    assert [name for name, row in rows.items() if row["status"] == "flagged"] == ["Beta Sample"]
    assert (rows["Beta Sample"]["split_bill"], rows["Gamma Sample"]["total"]) == ("9", "35")


@pytest.mark.slow
def test_a_change_in_the_rule_of_credit_is_announced(desk, capsys):
    assert main(["assign", "own", "--replace", "--from", "my_exercises.py"]) == 0
    said = " ".join(capsys.readouterr().out.split())
    assert "is_rainbow: the rule of credit changes from credit by kinds of case to" in said
    assert "right answer has changed" not in said

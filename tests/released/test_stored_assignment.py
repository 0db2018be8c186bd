import csv

import nbformat
import pytest
from in_a_kernel import run_notebook, shown

from cardlib.cli import main

COLUMNS = ("status", "suit_of", "is_straight", "total", "comment", "Seen")


def grades(desk):
    with (desk / "week/results/grades.csv").open(encoding="utf-8-sig", newline="") as file:
        return {row["student"]: row for row in csv.DictReader(file)}


def test_grading_again_keeps_the_house_rule_the_points_and_every_correction(desk):
    keys = {student: row["key"] for student, row in grades(desk).items()}
    assert main(["grade", "week", "handed-in", "--roster", "roster.txt"]) == 0
    rows = grades(desk)
    assert {student: row["key"] for student, row in rows.items()} == keys
    assert rows.pop("Delta Sample")["total"] == "EX"
    assert {student: [row[column] for column in COLUMNS] for student, row in rows.items()} == {
        "Alpha Sample": ["graded", "10", "20", "30", "", ""],
        "Beta Sample": ["graded", "10", "17.5", "27.5", "Read the rule for the ace.", ""],
        "Gamma Sample": ["graded", "10", "4", "14", "", "in office hours"],
    }
    feedback = (desk / "week/results/feedback/Beta Sample.html").read_text(encoding="utf-8")
    assert "27.5 of 30" in feedback and "Read the rule for the ace." in feedback


@pytest.mark.slow
@pytest.mark.parametrize(
    ("path", "verdicts"),
    [
        ("week/worksheets/week-1.ipynb", [False, False]),
        ("week/teacher/key.ipynb", [True, True]),
        ("week/teacher/source/week-1/week-1.ipynb", [True, True]),
        ("handed-in/Alpha Sample.ipynb", [True, True]),
        ("handed-in/Beta Sample.ipynb", [True, False]),
    ],
)
def test_a_worksheet_still_checks_itself(desk, path, verdicts):
    notebook = nbformat.read(desk / path, 4)
    code = [cell for cell in notebook.cells if cell.cell_type == "code"]
    checks = [cell for cell in code if 'check("' in cell.source]
    for cell in checks:
        cell.source += ".passed" if cell.source.startswith("check(") else "\nreport.passed"
    run_notebook(notebook, desk)
    assert [shown(cell).endswith("True") for cell in checks] == verdicts

"""Grading the lessons themselves, as students hand them in in mid-week."""

import nbformat
import pytest

from cardtutor import project
from cardtutor.classroom.assignment import ASSIGNABLE
from cardtutor.classroom.marking.marker import Marker
from cardtutor.course import lessons
from cardtutor.exercises import LESSONS


def worked(lesson, *names):
    """The lesson, with these exercises answered just before their self-checks."""
    notebook = nbformat.reads(lessons.cleared(lessons.find(lesson)), 4)
    for name in names:
        call = f'check("{name}"'
        cell = next(c for c in notebook.cells if c.cell_type == "code" and call in c.source)
        at = cell.source.rfind("\n", 0, cell.source.index(call)) + 1
        cell.source = f"{cell.source[:at]}{ASSIGNABLE[name].worked().code}\n{cell.source[at:]}"
    return nbformat.writes(notebook).encode()


@pytest.fixture
def grade(cardlib, grades, zipped, tmp_path):
    def run(exercises, files):
        (tmp_path / "in.zip").write_bytes(zipped(files))
        cardlib("assign", tmp_path / "out", "--exercises", ",".join(exercises), "--points", "1")
        code, said = cardlib("grade", tmp_path / "out", tmp_path / "in.zip")
        assert code == 0, said
        return grades(tmp_path / "out")

    return run


def test_lessons_that_were_not_begun_are_not_run(grade, monkeypatch):
    monkeypatch.setattr(Marker, "mark", None)
    showdown = worked("05_showdown")  # It hands out a right `category`.
    rows = grade(
        ["category", "winner"],
        {
            "ada/renamed.ipynb": showdown,
            "ada/04_hand_categories.ipynb": showdown[:500],
            "ben/00_start_here.ipynb": worked("00_start_here"),
        },
    )
    assert [rows["ada"][column] for column in ("category", "winner", "notes")] == [
        *("0", "0"),
        "No copy of 04_hand_categories was found. | "
        "04_hand_categories.ipynb is a notebook that is damaged or cut short.",
    ]
    assert (rows["ben"]["status"], rows["ben"]["total"]) == ("could not be graded", "")


def test_a_worksheet_counts_before_the_lessons_beside_it(grade):
    files = {
        "ada/hw.py": ASSIGNABLE["suit_of"].worked().code,
        "ada/a.ipynb": worked("00_start_here"),
    }
    row = grade(["suit_of"], files | {"ben.py": ""})["ada"]
    assert (row["total"], row["notes"]) == (
        "1",
        "The lessons handed in beside hw.py were not graded.",
    )


def test_the_project_in_a_course_folder_is_no_worksheet(grade):
    files = {
        "ada/01_cards_and_decks.ipynb": worked("01_cards_and_decks"),
        f"ada/{project.FOLDER}/dealing.py": ASSIGNABLE["deal"].worked().code,
    }
    row = grade(["deal"], files)["ada"]
    assert (row["total"], row["notes"]) == ("0", "")


@pytest.mark.slow
def test_each_exercise_is_marked_in_its_own_lesson(grade):
    names = ["suit_of", "is_red", "rank_value", "card_to_beat"]
    files = {
        "ada_1_1_00_start_here-1.ipynb": worked("00_start_here", "suit_of"),
        "ada_1_2_01_cards_and_decks.ipynb": worked("01_cards_and_decks"),
        "ada_1_3_02_following_suit.ipynb": worked("02_following_suit", "card_to_beat"),
    }
    row = grade(names, files | {"ben_2_4_hw.py": ""})["ada"]
    assert [row[column] for column in [*names, "status"]] == ["1", "0", "0", "1", "graded"]


@pytest.mark.slow
@pytest.mark.parametrize("lesson", [n for n in LESSONS if set(LESSONS[n]) & {*ASSIGNABLE.values()}])
def test_a_finished_lesson_earns_full_marks(grade, lesson):
    names = [exercise.name for exercise in LESSONS[lesson] if exercise.name in ASSIGNABLE]
    row = grade(names, {"ada.ipynb": worked(lesson, *names)})["ada"]
    assert (row["status"], row["total"], row["notes"]) == ("graded", str(len(names)), "")

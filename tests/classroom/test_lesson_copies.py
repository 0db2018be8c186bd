"""A worksheet and a copy of a lesson are told apart by what is in them, never by name."""

import json
import zipfile
from pathlib import Path

import pytest

from cardtutor.classroom.assignment import Assignment
from cardtutor.classroom.intake.documents import documents
from cardtutor.classroom.intake.downloads import File
from cardtutor.classroom.worksheet.notebooks import worksheet
from cardtutor.course import lessons


def lesson_of(content, name="hw.ipynb"):
    data = json.dumps(content).encode()
    (document,) = documents(File((name,), 0, lambda most: data), name)
    assert document.is_notebook
    return document.lesson


@pytest.mark.parametrize("title", ["03 · Tricks", "03 · Trumps", "Playground"])
@pytest.mark.parametrize("name", ["my_playground.ipynb", "03_trumps.ipynb"])
def test_a_worksheet_is_no_lesson_with_or_without_its_metadata(title, name):
    content = json.loads(worksheet(Assignment(title, {"suit_of": 1})))
    assert lesson_of(content, name) == ""
    del content["metadata"]
    assert lesson_of(content, name) == ""
    content["cells"] = [cell for cell in content["cells"] if cell["cell_type"] == "code"]
    assert lesson_of(content, name) == ""


@pytest.mark.parametrize("sign", ["metadata", "text"])
def test_a_worksheet_with_a_lesson_pasted_in(sign):
    content = json.loads(worksheet(Assignment("Week 1", {"suit_of": 1})))
    lesson = json.loads(lessons.find("3").read_bytes())
    if sign == "metadata":
        lesson["metadata"] = content["metadata"]
    else:
        lesson["cells"] += content["cells"]
    assert lesson_of(lesson) == ""


def test_a_lesson_that_is_renamed_or_cut_down():
    for path in lessons.originals():
        content = json.loads(lessons.cleared(path))
        title, *rest = content["cells"]
        code = [cell for cell in rest if cell["cell_type"] == "code"]
        for cells in [title, *rest], [*code, *rest], [title, *code]:
            assert lesson_of(content | {"cells": cells}) == path.stem


@pytest.mark.parametrize("release", ["c248b87", "c8d0733"])
def test_released_lessons_and_worksheets(release):
    with zipfile.ZipFile(Path(__file__).parents[1] / f"released/{release}.zip") as archive:
        paths = [Path(name) for name in archive.namelist() if name.endswith(".ipynb")]
        found = {path: lesson_of(json.loads(archive.read(path.as_posix()))) for path in paths}
    assert found == {path: path.stem if path.parts[0] == "course" else "" for path in paths}
    assert len(set(found.values())) > 10

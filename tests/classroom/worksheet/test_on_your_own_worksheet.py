"""Lesson 16's games on a worksheet, and its files as the start of a teacher's own."""

from pathlib import Path
from unittest.mock import patch

import nbformat
import pytest

from cardtutor.exercises import EXERCISES, LESSONS, on_your_own

pytestmark = pytest.mark.slow

GAMES = LESSONS["16_on_your_own"]
FILES = sorted(Path(on_your_own.__file__).parent.glob("[!_]*.py"))
SLIPS = {
    "suit_in_play(trump, played[0])": "played[0][1]",
    "        card == LEFT_BOWER[trump],\n": "",
    '"A23", ': "",
    "size * len(found)": "size",
}


def test_a_worksheet_is_set_filled_in_and_graded(cardlib, grades, tmp_path):
    out, handed_in = tmp_path / "out", tmp_path / "in"
    assert cardlib("assign", out, "--lessons", "16")[0] == 0
    handed_in.mkdir()
    for student, slips in ("right", {}), ("wrong", SLIPS):
        sheet = nbformat.read(out / "worksheets/out.ipynb", 4)
        for exercise in GAMES:
            [cell] = [cell for cell in sheet.cells if f"def {exercise.name}(" in cell.source]
            cell.source = exercise.worked().code
            for old, new in slips.items():
                cell.source = cell.source.replace(old, new)
        nbformat.write(sheet, handed_in / f"{student}.ipynb")
    assert cardlib("grade", out, handed_in)[0] == 0
    rows = grades(out)
    assert rows["right"]["total"] == "40"
    assert all(0 < float(rows["wrong"][exercise.name]) < 10 for exercise in GAMES)
    feedback = (out / "results/feedback/wrong.html").read_text(encoding="utf-8")
    assert "forgets the left bower" in feedback and "counts at most one run" in feedback


@pytest.mark.parametrize("file", FILES, ids=lambda file: file.stem)
def test_a_renamed_copy_is_a_teachers_own(file, cardlib, tmp_path):
    source = file.read_text(encoding="utf-8")
    for exercise in GAMES:
        source = source.replace(exercise.name, f"my_{exercise.name}")
    (tmp_path / "mine.py").write_text(source, encoding="utf-8")
    with patch.dict(EXERCISES):
        code, said = cardlib("assign", tmp_path / "out", "--from", tmp_path / "mine.py")
    assert code == 0, said
    assert "def my_" in (tmp_path / "out/worksheets/out.ipynb").read_text(encoding="utf-8")

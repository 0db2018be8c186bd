"""Worked answers as the learner sees them, those generated from the house rules included."""

import subprocess
import sys
from pathlib import Path

import pytest

from cardlib.settings import every_setting
from cardtutor.checker.exercise import CodeExercise
from cardtutor.exercises import EXERCISES

SETTINGS = Path(__file__).parents[2] / "pyproject.toml"
AS_IN_LESSONS = "--ignore=I001,SIM905"  # The layout of imports, and cards as `"2c 3d".split()`.


@pytest.mark.slow
@pytest.mark.parametrize("command", [["check", AS_IN_LESSONS], ["format", "--diff"]], ids=" ".join)
def test_ruff_finds_nothing_in_any_worked_answer(command, tmp_path):
    codes = {
        exercise.worked(rules).code: name
        for name, exercise in EXERCISES.items()
        if isinstance(exercise, CodeExercise)
        for rules in (
            every_setting(exercise.game.rules) if exercise.follows_house_rules else [None]
        )
    }
    for number, (code, name) in enumerate(codes.items()):
        (tmp_path / f"{name}_{number}.py").write_text(f"{code}\n", encoding="utf-8")
    ruff = [sys.executable, "-m", "ruff", *command, "--no-cache", "--config", SETTINGS, tmp_path]
    result = subprocess.run(ruff, capture_output=True, encoding="utf-8", cwd=SETTINGS.parent)
    assert result.returncode == 0, result.stdout + result.stderr
    assert len(codes) > 100

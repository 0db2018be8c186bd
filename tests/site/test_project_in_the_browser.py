"""Lesson 15's checks where there are no subprocesses, so that pytest runs inside the notebook."""

import pytest
from playwright.sync_api import expect

from cardtutor.exercises import EXERCISES

pytestmark = [pytest.mark.slow, pytest.mark.browser]


def test_a_finished_project_passes_until_one_of_its_tests_fails(visitor):
    notebook = visitor.open("15_notebook_to_project")
    notebook.run_all()

    def save(file, text):
        notebook.run_new(f"(PROJECT / {file!r}).write_text({text!r})")

    for name in "mend_dealing", "poker_module", "command_line", "poker_tests":
        exercise = EXERCISES[name]
        save(exercise.file, exercise.worked().code)
        call = f"check({name!r}, PROJECT / {exercise.file!r})"
        expect(notebook.run_new(call)).to_contain_text(f"{name}: passed")

    save("dealing.py", EXERCISES["mend_dealing"].stub)
    expect(notebook.run_new(call)).to_contain_text("test_a_seed_replays_its_deal")
    assert notebook.errors() == []

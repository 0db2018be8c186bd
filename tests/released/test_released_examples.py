import doctest
import json

import nbformat
import pytest
from in_a_kernel import run_notebook

from cardlib.practice import check, hint


def test_the_reference_examples_give_what_they_gave(desk):
    outcome = doctest.testfile(str(desk / "reference.md"), module_relative=False, encoding="utf-8")
    assert (outcome.failed, outcome.attempted) == (0, 25)


@pytest.mark.slow
def test_every_exercise_is_still_there_and_its_worked_answer_passes(desk):
    verdicts = {}

    def noting_check(name, *answer):
        verdicts[name] = check(name, *answer).passed

    answers = json.loads((desk / "answers.json").read_bytes())
    for name, code in answers.items():
        namespace = {"check": noting_check}
        exec(code, namespace)  # A prediction's answer is a call of `check`.
        if name not in verdicts:
            noting_check(name, namespace[name])
        assert "1 of" in str(hint(name))
    assert verdicts == dict.fromkeys(answers, True)


@pytest.mark.slow
@pytest.mark.parametrize("lesson", [*(f"{number:02}" for number in range(14)), "playground"])
def test_a_learners_copy_of_a_lesson_runs_to_its_end(desk, lesson):
    (path,) = (desk / "course").glob(f"{lesson}*.ipynb")
    notebook = run_notebook(nbformat.read(path, 4), path.parent)
    assert all(cell.execution_count for cell in notebook.cells if cell.cell_type == "code")

import doctest
import json
import re

import nbformat
import pytest
from in_a_kernel import run_notebook

from cardlib.practice import check, hint

EXAMPLES = {"c248b87": 25, "c8d0733": 26}
PROJECT_FILES = {  # The exercises of lesson 15, whose answer is a file.
    "mend_dealing": "dealing.py",
    "poker_module": "poker.py",
    "command_line": "play.py",
    "poker_tests": "test_poker.py",
}
LESSONS = [
    (release, lesson)
    for release, count in {"c248b87": 14, "c8d0733": 17}.items()
    for lesson in [*(f"{number:02}" for number in range(count)), "playground"]
]


def test_the_reference_examples_give_what_they_gave(desk, release):
    outcome = doctest.testfile(str(desk / "reference.md"), module_relative=False, encoding="utf-8")
    assert (outcome.failed, outcome.attempted) == (0, EXAMPLES[release])


@pytest.mark.slow
def test_every_exercise_is_still_there_and_its_worked_answer_passes(desk):
    verdicts = {}

    def noting_check(name, *answer):
        verdicts[name] = check(name, *answer).passed

    answers = json.loads((desk / "answers.json").read_bytes())
    project = desk / "project"
    project.mkdir()
    for name, code in answers.items():
        assert re.search(r"\d of \d", str(hint(name)))
        if name in PROJECT_FILES:
            (project / PROJECT_FILES[name]).write_text(code, encoding="utf-8")
            noting_check(name, project / PROJECT_FILES[name])
            continue
        namespace = {"check": noting_check}
        exec(code, namespace)  # A prediction's answer is a call of `check`.
        if name not in verdicts:
            noting_check(name, namespace[name])
    assert verdicts == dict.fromkeys(answers, True)


@pytest.mark.slow
@pytest.mark.parametrize(("release", "lesson"), LESSONS)
def test_a_learners_copy_of_a_lesson_runs_to_its_end(desk, lesson):
    (path,) = (desk / "course").glob(f"{lesson}*.ipynb")
    notebook = run_notebook(nbformat.read(path, 4), path.parent)
    assert all(cell.execution_count for cell in notebook.cells if cell.cell_type == "code")

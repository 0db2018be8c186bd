"""The exercises as the lessons set them, in real kernels."""

import re
from pathlib import Path

import nbformat
import pytest
from in_a_kernel import run_notebook

from cardtutor.checker.exercise import CodeExercise
from cardtutor.checker.kinds.counterexample import Counterexample
from cardtutor.exercises import LESSONS
from cardtutor.exercises.project.files import FileExercise

NOTEBOOKS = Path(__file__).parents[2] / "notebooks"
SHORT_LESSONS = ("00", "03", "05")  # The everyday run tries these.

SAME_AS_ITS_MISTAKES = """
from cardtutor.exercises import EXERCISES
_it = EXERCISES["{name}"]
_declared = _it.subject.program(None, *_it.mistakes)
assert _it.subject.run({function}).outcomes == _it.subject.run(_declared).outcomes
"""


def read(lesson):
    return nbformat.read(NOTEBOOKS / f"{lesson}.ipynb", as_version=4)


def set_in(lesson):
    return LESSONS[lesson]


def cell_of(notebook, exercise):
    call = re.compile(rf'^(check|predict)\("{exercise.name}"', re.MULTILINE)
    return next(c for c in notebook.cells if c.cell_type == "code" and call.search(c.source))


def said(cell):
    return cell.outputs[-1].data["text/plain"]


@pytest.mark.parametrize("lesson", LESSONS)
def test_a_lesson_sets_its_exercises_in_order_and_unsolved(lesson):
    notebook, exercises = read(lesson), set_in(lesson)
    places = [notebook.cells.index(cell_of(notebook, exercise)) for exercise in exercises]
    assert places == sorted(places)
    assert len(exercises) >= 4
    for exercise in exercises:
        cell = cell_of(notebook, exercise)
        if isinstance(exercise, CodeExercise):
            assert f"def {exercise.signature}:" in cell.source
        if isinstance(exercise, Counterexample):
            assert any(exercise.code in cell.source for cell in notebook.cells)
        assert cell.source.count("predict(") or "not attempted" in said(cell)


@pytest.mark.parametrize(
    "lesson",
    [x if x[:2] in SHORT_LESSONS else pytest.param(x, marks=pytest.mark.slow) for x in LESSONS],
)
def test_the_shown_solutions_pass_when_pasted_into_their_lesson(lesson, tmp_path):
    notebook, pasted = read(lesson), []
    for exercise in set_in(lesson):
        cell, name = cell_of(notebook, exercise), exercise.name
        imports = re.findall(r"^(?:from|import) .*\n", cell.source, re.MULTILINE)
        pasted.append(cell)
        if isinstance(exercise, FileExercise):
            saving = f"(PROJECT / {exercise.file!r}).write_text({exercise.worked().code!r})"
            cell.source = f"{saving}\n{cell.source}"
            continue
        cell.source = "".join(imports) + exercise.worked().code
        if isinstance(exercise, CodeExercise):
            cell.source += f'\ncheck("{name}", {name})'
        if isinstance(exercise, Counterexample):
            function = re.findall(r"^def (\w+)", exercise.code, re.MULTILINE)[-1]
            cell.source = SAME_AS_ITS_MISTAKES.format(name=name, function=function) + cell.source
    run_notebook(notebook, tmp_path)
    assert [said(cell).split(".")[0] for cell in pasted] == [
        f"{exercise.name}: passed" for exercise in set_in(lesson)
    ]
    assert not list(tmp_path.glob("*progress*"))


@pytest.mark.slow
def test_the_kernel_lives_on(tmp_path):
    slips = {
        "exit()": "exit()",
        "quit()": "exit()",
        "input()": "input()",
        "display(card) or card[1]": "passed",
        "sum(1 for _ in iter(int, 1))": "never ends",
        "card[1]": "passed",
    }
    sources = [f'check("suit_of", lambda card: {body})' for body in slips]
    cells = map(nbformat.v4.new_code_cell, ["from cardtutor import check", *sources])
    notebook = nbformat.v4.new_notebook(cells=list(cells))
    run_notebook(notebook, tmp_path)
    for cell, message in zip(notebook.cells[1:], slips.values(), strict=True):
        assert len(cell.outputs) == 1
        assert message in said(cell)

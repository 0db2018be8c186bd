"""Whatever a reader has written or run so far, what a lesson asks of them next works."""

import re
from pathlib import Path

import nbformat
import pytest
from in_a_kernel import run_notebook

from cardtutor import practice
from cardtutor.exercises import EXERCISES, LESSONS

NOTEBOOKS = Path(__file__).parents[2] / "notebooks"
STUB = re.compile(r"^def (\w+)\(.*\.\.\.  # your code here", re.MULTILINE | re.DOTALL)

# It passes, but needs lists, empties them, and answers in the oddest form that the checker allows.
ODD = """
import enum, fractions, functools

def _odd(right):
    member = functools.cache(lambda word: enum.StrEnum("Answer", {word: word})[word])

    def odd(*args):
        answer = right(*(list(arg) if isinstance(arg, list) else arg for arg in args))
        for arg in args:
            if isinstance(arg, list | tuple):
                arg.clear()
        if isinstance(answer, list):
            return (item.upper() if isinstance(item, str) else item for item in answer)
        if type(answer) is int:
            return fractions.Fraction(answer)
        return member(answer) if isinstance(answer, str) else answer

    return odd
"""
UNFINISHED = (
    "def {name}(*args):\n    return [arg.clear() for arg in args if type(arg) is list] and 7"
)
RAISES = "def {name}(*args):\n    return not_written_yet"


def read(lesson):
    return nbformat.read(NOTEBOOKS / f"{lesson}.ipynb", as_version=4)


def code_cells(notebook):
    return [cell for cell in notebook.cells if cell.cell_type == "code"]


def stubs(notebook):
    found = ((STUB.search(cell.source), cell) for cell in code_cells(notebook))
    return {match[1]: cell for match, cell in found if match and match[1] in EXERCISES}


def uses_an_answer(lesson):
    """Does any cell but its own name a reader's function? If none does, none can break."""
    notebook = read(lesson)
    cells = [cell for cell in code_cells(notebook) if not cell.source.startswith("%%model_answer")]
    return any(
        re.search(rf'(?<![."\w]){name}[(),]', cell.source)
        for name, stub in stubs(notebook).items()
        for cell in cells[cells.index(stub) + 1 :]
        if 'sheet = """' not in cell.source
    )


def said(cell):
    return "".join(output.get("text") or output.data["text/plain"] for output in cell.outputs)


@pytest.mark.slow
@pytest.mark.parametrize("answer", [ODD, UNFINISHED, RAISES], ids=["odd", "unfinished", "raises"])
@pytest.mark.parametrize("lesson", [*filter(uses_an_answer, LESSONS)])
def test_no_answer_breaks_a_later_cell(lesson, answer, tmp_path):
    notebook = read(lesson)
    answered = stubs(notebook)
    for name, cell in answered.items():
        if answer is ODD:
            cell.source = f"{EXERCISES[name].worked().code}\n{ODD}\n{name} = _odd({name})"
        else:
            cell.source = answer.format(name=name)
        cell.source += f'\ncheck("{name}", {name})'
    run_notebook(notebook, tmp_path)
    for name, cell in answered.items():
        assert said(cell).startswith(f"{name}: passed") == (answer is ODD), said(cell)
    if answer is ODD:
        everything = "\n".join(map(said, code_cells(notebook)))
        assert not re.search(r"waiting for|They differ|Yours: [0-6]|finished payout", everything)


@pytest.mark.slow
def test_a_readers_own_hand_value_can_be_raced(tmp_path):
    notebook = read("09_speed")
    cells = code_cells(notebook)
    [pasted] = [cell for cell in cells if "def hand_value" in cell.source]
    pasted.source = f"{EXERCISES['hand_value'].worked().code}\n{ODD}\nhand_value = _odd(hand_value)"
    last = max(n for n, cell in enumerate(cells) if re.search("hand_value|HANDS =", cell.source))
    notebook.cells = cells[: last + 2]
    run_notebook(notebook, tmp_path)
    assert "It agrees with the exact answer." in said(notebook.cells[-1])


@pytest.mark.parametrize("lesson", LESSONS)
def test_a_lesson_begins_by_importing_all_that_a_message_may_recommend(lesson):
    first = code_cells(read(lesson))[0].source
    [imported] = re.findall("^from cardtutor import (.*)", first, re.MULTILINE)
    assert set(imported.split(", ")) >= set(practice.__all__) - {"Report", "compare"}


def test_the_cell_to_come_back_to_runs_by_itself():
    [cell] = [c for c in code_cells(read("00_start_here")) if c.source.endswith("progress()")]
    *before, last = cell.source.splitlines()
    names = {}
    exec("\n".join(before), names)
    assert eval(last, names) == practice.progress()

"""The notebooks: the worksheet, its answer key and its nbgrader source."""

import json
import re
from typing import Any

from cardlib.checker.exercise import CodeExercise
from cardlib.checker.kinds.function import FunctionExercise
from cardlib.classroom import credit, examples
from cardlib.classroom.assignment import Assignment
from cardlib.classroom.phrases import counted
from cardlib.classroom.worksheet import instructions
from cardlib.house_rules import differences
from cardlib.tricks import TrickRules

Cell = dict[str, Any]
_KERNEL = {"name": "python3", "display_name": "Python 3", "language": "python"}
_HOW = """Write each function in the cell that is given for it, and keep its name. Helper \
functions are welcome. If you define a name twice, the last definition is marked. Each check tries \
the same cases as the marking does, so run it as often as you like. `hint("{first}")` gives a nudge.

Work the answers out from the strings yourself. An answer that leans on cardlib's own rules earns \
nothing, and your teacher is told of that, and of any call to `solution`."""


def worksheet(assignment: Assignment) -> bytes:
    first = assignment.exercises[0].name
    cells = _opening(assignment, _HOW.format(first=first))
    cells += [_code(f"# Run this cell first.\n{_imports(assignment)}")]
    for exercise in assignment.exercises:
        cells += [_task(assignment, exercise), _code(exercise.stub)]
        cells += [_code(_check(assignment, exercise))]
    closing = (
        "## Handing in\n\nChoose *Kernel > Restart Kernel and Run All Cells*, see that the checks "
        "still pass, save, and hand in this file.\n\n"
        f"**Partial credit.** {credit.rule(assignment.exercises)}"
    )
    return notebook([*cells, markdown(closing)])


def answer_key(assignment: Assignment) -> bytes:
    cells = [*_opening(assignment, "**The answer key. Do not post it.**")]
    cells += [_code(_imports(assignment))]
    for exercise in assignment.exercises:
        worked = exercise.worked(assignment.rules_for(exercise))
        code = worked.code
        for other in [] if exercise.game else assignment.exercises:
            if _rules_name(assignment, other):  # A standard helper must not replace that answer.
                code = re.sub(rf"\b{other.name}(?=\()", f"standard_{other.name}", code)
        cells += [_task(assignment, exercise), _code(code), markdown(_list(worked.why))]
        cells += [_code(_check(assignment, exercise))]
    return notebook(cells)


def nbgrader_source(assignment: Assignment) -> bytes:
    how = "Write each function in the cell that is given for it. The cell below it marks it."
    cells = _opening(assignment, how)
    for exercise in assignment.exercises:
        code = exercise.worked(assignment.rules_for(exercise)).code
        answer = f"# def {exercise.signature}:\n### BEGIN SOLUTION\n{code}\n### END SOLUTION"
        # It sets its own rules, as a student may edit any cell that is not locked.
        test = (
            f"{_imports(assignment, exercise)}\n\nreport = {_check(assignment, exercise)}\n"
            'display(report)\nassert report.passed, "see the report above"'
        )
        points = assignment.points[exercise.name]
        cells += [
            _task(assignment, exercise),
            _code(answer, _nbgrader(exercise.name, solution=True)),
            _code(
                test, _nbgrader(f"check-{exercise.name}", grade=True, locked=True, points=points)
            ),
        ]
    return notebook(cells)


def notebook(cells: list[Cell]) -> bytes:
    numbered = [{"id": f"cell-{place}", **cell} for place, cell in enumerate(cells, start=1)]
    content = {"cells": numbered, "metadata": {"kernelspec": _KERNEL}}
    return json.dumps({**content, "nbformat": 4, "nbformat_minor": 5}, indent=1).encode()


def _opening(assignment: Assignment, how: str) -> list[Cell]:
    # Entities, as a backslash does not stop every renderer from seeing a formula or a tag.
    title = re.sub(r"[\\`*_\[\]<>&$#~]", lambda sign: f"&#{ord(sign[0])};", assignment.title)
    size = f"{counted(len(assignment.points), 'exercise')}, {counted(assignment.out_of, 'point')}."
    parts = [f"# {title}", size, how]
    if house := instructions.house_rules(assignment):
        parts += ["## House rules", "These differ from the lessons and the hints.", _list(house)]
    sections = instructions.rule_sections(assignment).items()
    rules = [f"## {name}\n\n{_list(said) if said[1:] else said[0]}" for name, said in sections]
    return [markdown("\n\n".join(parts)), markdown("\n\n".join(rules))]


def _task(assignment: Assignment, exercise: CodeExercise) -> Cell:
    place = list(assignment.points).index(exercise.name) + 1
    parts = [f"## {place}. `{exercise.signature}` ({instructions.worth(assignment, exercise)})"]
    parts += instructions.task(assignment, exercise)
    if isinstance(exercise, FunctionExercise):
        parts += examples.worked_call(exercise, assignment.rules_for(exercise))
    return markdown("\n\n".join(parts))


def _rules_name(assignment: Assignment, exercise: CodeExercise) -> str:
    rules = assignment.rules_for(exercise)
    if not rules or not differences(rules):
        return ""
    return "TRICK_RULES" if isinstance(rules, TrickRules) else "POKER_RULES"


def _imports(assignment: Assignment, only: CodeExercise | None = None) -> str:
    kinds, lines = [], []
    for exercise in [only] if only else assignment.exercises:
        rules, name = assignment.rules_for(exercise), _rules_name(assignment, exercise)
        if rules and name and (kind := type(rules).__name__) not in kinds:
            settings = (f"{key}={getattr(rules, key)!r}" for key in differences(rules))
            kinds.append(kind)
            lines.append(f"{name} = {kind}({', '.join(settings)})".replace("'", '"'))
    imports = [f"from cardlib import {', '.join(sorted(kinds))}"] * bool(kinds)
    imports += [f"from cardlib.practice import check{'' if only else ', hint'}"]
    return "\n".join([*imports, "", *lines]).strip()


def _check(assignment: Assignment, exercise: CodeExercise) -> str:
    rules = _rules_name(assignment, exercise)
    return f'check("{exercise.name}", {exercise.name}{rules and f", rules={rules}"})'


def _list(items: list[str] | tuple[str, ...]) -> str:
    return "\n".join(f"- {item}" for item in items)


def markdown(text: str) -> Cell:
    return {"cell_type": "markdown", "metadata": {}, "source": text.splitlines(keepends=True)}


def _code(source: str, metadata: Cell | None = None) -> Cell:
    blank: Cell = {"metadata": metadata or {}, "execution_count": None, "outputs": []}
    return {"cell_type": "code", **blank, "source": source.splitlines(keepends=True)}


def _nbgrader(grade_id: str, **settings: object) -> Cell:
    flags = dict.fromkeys(["grade", "solution", "locked", "task"], False)
    return {"nbgrader": {"schema_version": 3, "grade_id": grade_id, **flags, **settings}}

"""The notebooks: the worksheet, its answer key and its nbgrader source."""

import re

import nbformat
from nbformat import NotebookNode as Cell
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from cardlib.settings import differences
from cardtutor.checker.exercise import CodeExercise
from cardtutor.classroom.assignment import Assignment
from cardtutor.classroom.intake.documents import WORKSHEET_METADATA
from cardtutor.classroom.phrases import counted
from cardtutor.classroom.rendering import render
from cardtutor.classroom.worksheet import instructions
from cardtutor.classroom.worksheet.class_site import ClassSite

_KERNEL = {"name": "python3", "display_name": "Python 3", "language": "python"}
STANDARD = "House rules do not apply to this exercise. For it, the standard rules hold:"
# A sign that Markdown or a formula would act on. An underscore inside a word is none.
_SIGN = re.compile(r"(`[^`\n]+`)|[\\`*<>&$#~|]|(?<![^\W_])_|_(?![^\W_])|(?<=\])\(")


def worksheet(assignment: Assignment, site: ClassSite | None = None) -> bytes:
    how = render("worksheet-opening.md", assignment=assignment).decode().strip()
    cells = _opening(assignment, how)
    cells += [new_code_cell(site.install_cell)] if site else []
    cells += [new_code_cell(f"# Run this cell before any check.\n{_imports(assignment)}")]
    for exercise in assignment.exercises:
        cells += [_task(assignment, exercise), new_code_cell(exercise.stub)]
        cells += [new_code_cell(_check(assignment, exercise))]
    credit_rules = dict.fromkeys(exercise.credit_rule for exercise in assignment.exercises)
    closing = (
        "## Handing in\n\nChoose *Kernel > Restart Kernel and Run All Cells*, see that the checks "
        "still pass, save, and hand in this file.\n\n"
        f"**Partial credit.** {' '.join(credit_rules)}"
    )
    return notebook([*cells, new_markdown_cell(closing)], **WORKSHEET_METADATA)


def answer_key(assignment: Assignment) -> bytes:
    cells = [*_opening(assignment, "**The answer key. Do not post it.**")]
    cells += [new_code_cell(_imports(assignment))]
    for exercise in assignment.exercises:
        worked = exercise.worked(assignment.rules_for(exercise))
        code = worked.code
        for other in [] if exercise.follows_house_rules else assignment.exercises:
            if _rules_name(assignment, other):  # A standard helper must not replace that answer.
                code = re.sub(rf"\b{other.name}(?=\()", f"standard_{other.name}", code)
        cells += [_task(assignment, exercise), new_code_cell(code)]
        cells += [new_markdown_cell(_list(worked.why))] if worked.why else []
        cells += [new_code_cell(_check(assignment, exercise))]
    return notebook(cells, **WORKSHEET_METADATA)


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
        grade_id = re.sub(r"[^ -~]", lambda letter: f"-{ord(letter[0]):x}", exercise.name)
        cells += [
            _task(assignment, exercise),
            _nbgrader(answer, grade_id, solution=True),
            _nbgrader(test, f"check-{grade_id}", grade=True, locked=True, points=points),
        ]
    return notebook(cells, **WORKSHEET_METADATA)


def notebook(cells: list[Cell], **metadata: object) -> bytes:
    for place, cell in enumerate(cells, start=1):
        cell.id = f"cell-{place}"  # Not random, so that the same command writes the same file.
    whole = new_notebook(cells=cells, metadata={"kernelspec": _KERNEL, **metadata})
    text: str = nbformat.writes(whole)
    return text.encode("utf-8", "replace")


def _opening(assignment: Assignment, how: str) -> list[Cell]:
    size = f"{counted(len(assignment.points), 'exercise')}, {counted(assignment.out_of, 'point')}."
    parts = [f"# {_as_text(assignment.title)}", size, how]
    if house := instructions.house_rules(assignment):
        parts += ["## House rules", "These differ from the lessons and the hints.", _list(house)]
    sections = instructions.rule_sections(assignment).items()
    rules = [f"## {name}\n\n{_list(said) if said[1:] else said[0]}" for name, said in sections]
    return [new_markdown_cell("\n\n".join(texts)) for texts in (parts, rules) if texts]


def _task(assignment: Assignment, exercise: CodeExercise) -> Cell:
    place = list(assignment.points).index(exercise.name) + 1
    worth = counted(assignment.points[exercise.name], "point")
    parts = [f"## {place}. `{exercise.signature}` ({worth})", *map(_as_text, exercise.briefing)]
    parts += [f"House rule: {rule}" for rule in instructions.house_rules_in(assignment, exercise)]
    if standard := instructions.standard_rules_in(assignment, exercise):
        parts += [" ".join([STANDARD, *standard])]
    parts += filter(None, [exercise.example_call(assignment.rules_for(exercise))])
    cell: Cell = new_markdown_cell("\n\n".join(parts))
    return cell


def _rules_name(assignment: Assignment, exercise: CodeExercise) -> str:
    rules = assignment.rules_for(exercise)
    return exercise.game.constant if exercise.game and rules and differences(rules) else ""


def _imports(assignment: Assignment, only: CodeExercise | None = None) -> str:
    imports, lines = [], []
    in_force = (assignment.rules_for(e) for e in ([only] if only else assignment.exercises))
    changed = [rules for rules in in_force if rules and differences(rules)]
    for game in assignment.games:
        if (rules := assignment.rules_of(game)) in changed:
            kind = game.rules.__name__
            settings = ", ".join(f"{key}={getattr(rules, key)!r}" for key in differences(rules))
            imports.append(f"from {game.rules.__module__} import {kind}")
            lines.append(f"{game.constant} = {kind}({settings})".replace("'", '"'))
    # nbgrader marks with the check itself, so there it needs every case.
    if only and (own := assignment.own.get(only.name)):
        carried = [own.recording.for_students()]
    else:
        carried = [] if only else list(assignment.self_checks.values())
    for recording in carried:
        lines.append(
            f"# The cases of {recording.name}, and their answers. Leave the line as it is."
        )
        lines.append(f'from_data("{recording.pack()}")')
    imports += ["from cardtutor.authoring import from_data"] if carried else []
    imports += [f"from cardtutor import check{'' if only else ', hint, trace'}"]
    return "\n".join([*imports, "", *lines]).strip()


def _check(assignment: Assignment, exercise: CodeExercise) -> str:
    rules = _rules_name(assignment, exercise)
    return f'check("{exercise.name}", {exercise.name}{rules and f", rules={rules}"})'


def _as_text(paragraph: str) -> str:
    """Markdown that shows just this, with `backticks` and an indented paragraph as code."""
    if all(line.startswith("    ") for line in paragraph.splitlines()):
        return paragraph
    # Entities, as a backslash does not stop every renderer. No formula spans two elements.
    plain = _SIGN.sub(lambda sign: sign[1] or f"<span>&#{ord(sign[0])};</span>", paragraph)
    return plain.replace("\n", "  \n")


def _list(items: list[str] | tuple[str, ...]) -> str:
    return "\n".join(f"- {_as_text(item)}" for item in items)


def _nbgrader(source: str, grade_id: str, **settings: object) -> Cell:
    flags = dict.fromkeys(["grade", "solution", "locked", "task"], False)
    metadata = {"schema_version": 3, "grade_id": grade_id, **flags, **settings}
    cell: Cell = new_code_cell(source, metadata={"nbgrader": metadata})
    return cell

"""The notebooks: the worksheet, its answer key and its nbgrader source."""

import re
from dataclasses import replace

import nbformat
from nbformat import NotebookNode as Cell
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from cardlib.settings import differences
from cardtutor.checker.exercise import CodeExercise
from cardtutor.checker.recorded import Recording
from cardtutor.classroom.assignment import Assignment
from cardtutor.classroom.intake.documents import WORKSHEET_METADATA
from cardtutor.classroom.phrases import counted
from cardtutor.classroom.rendering import render
from cardtutor.classroom.worksheet import instructions
from cardtutor.classroom.worksheet.class_site import ClassSite

_KERNEL = {"name": "python3", "display_name": "Python 3", "language": "python"}
_FOLDED = {"jupyter": {"source_hidden": True}}  # JupyterLab then shows only a cell's first line.
STANDARD = "House rules do not apply to this exercise. For it, the standard rules hold:"
# A sign that Markdown or a formula would act on. An underscore inside a word is none.
_SIGN = re.compile(r"(`[^`\n]+`)|[\\`*<>&$#~|]|(?<![^\W_])_|_(?![^\W_])|(?<=\])\(")


def worksheet(assignment: Assignment, site: ClassSite | None = None) -> bytes:
    tried_in_part = [
        name
        for name, check in assignment.self_checks.items()
        if check.is_sample or name in assignment.with_hidden_cases
    ]
    how = render("worksheet-opening.md", assignment=assignment, tried_in_part=tried_in_part)
    cells = _opening(assignment, how.decode().strip())
    if site:
        cells.append(new_code_cell(site.install_cell))
    cells.append(_set_up_cell(assignment))
    for exercise in assignment.exercises:
        cells += [_task(assignment, exercise), new_code_cell(exercise.stub)]
        cells.append(new_code_cell(_check(assignment, exercise)))
    closing = (
        "## Handing in\n\nChoose *Kernel > Restart Kernel and Run All Cells*, see that the checks "
        "still pass, save, and hand in this file.\n\n"
        f"**Partial credit.** {_credit_rules(assignment)}"
    )
    return notebook([*cells, new_markdown_cell(closing)], **WORKSHEET_METADATA)


def _credit_rules(assignment: Assignment) -> str:
    names_by_rule: dict[str, list[str]] = {}
    for exercise in assignment.exercises:
        names_by_rule.setdefault(exercise.credit_rule, []).append(f"`{exercise.name}`")
    if len(names_by_rule) == 1:
        return assignment.exercises[0].credit_rule
    items = [f"{', '.join(names)}: {rule}" for rule, names in names_by_rule.items()]
    return f"\n\n{_list(items)}"


def answer_key(assignment: Assignment) -> bytes:
    cells = _opening(assignment, "**The answer key. Do not post it.**")
    cells.append(_set_up_cell(assignment))
    for exercise in assignment.exercises:
        worked = exercise.worked(assignment.rules_for(exercise))
        code = worked.code
        if not exercise.follows_house_rules:
            code = _with_standard_helpers_renamed(assignment, code)
        cells += [_task(assignment, exercise), new_code_cell(code)]
        if worked.why:
            cells.append(new_markdown_cell(_list(worked.why)))
        cells.append(new_code_cell(_check(assignment, exercise)))
    return notebook(cells, **WORKSHEET_METADATA)


def _with_standard_helpers_renamed(assignment: Assignment, code: str) -> str:
    """A helper for the standard rules must not replace the answer of that name for house rules."""
    for exercise in assignment.exercises:
        if _rules_name(assignment, exercise):
            code = re.sub(rf"\b{exercise.name}(?=\()", f"standard_{exercise.name}", code)
    return code


def nbgrader_source(assignment: Assignment) -> bytes:
    how = "Write each function in the cell that is given for it. The cell below it marks it."
    cells = _opening(assignment, how)
    for exercise in assignment.exercises:
        code = exercise.worked(assignment.rules_for(exercise)).code
        answer = f"# def {exercise.signature}:\n### BEGIN SOLUTION\n{code}\n### END SOLUTION"
        # nbgrader takes only ASCII in an id.
        grade_id = re.sub(r"[^ -~]", lambda letter: f"-{ord(letter[0]):x}", exercise.name)
        test = _nbgrader(
            _nbgrader_test(assignment, exercise),
            f"check-{grade_id}",
            grade=True,
            locked=True,
            points=assignment.points[exercise.name],
        )
        if exercise.name in assignment.own:
            test.metadata.update(_FOLDED)
        cells += [_task(assignment, exercise), _nbgrader(answer, grade_id, solution=True), test]
    return notebook(cells, **WORKSHEET_METADATA)


def _nbgrader_test(assignment: Assignment, exercise: CodeExercise) -> str:
    """It sets its own rules and cases, as a student may edit any cell that is not locked."""
    test = (
        f"report = {_check(assignment, exercise)}\n"
        'display(report)\nassert report.passed, "see the report above"'
    )
    own = assignment.own.get(exercise.name)
    if own is None:
        return f"{_set_up(assignment, [exercise], [], 'check')}\n\n{test}"

    # nbgrader marks with the check itself, so a sample of the cases will not do.
    set_up = _set_up(assignment, [exercise], [own.recording.for_students()], "check")
    parts = [f"# Run this cell to check {exercise.name}.", set_up, "", test]
    if own.recording.hidden:  # nbgrader cuts this out of the students' copy.
        every_case = replace(own.recording, worked=()).pack()
        parts += ["### BEGIN HIDDEN TESTS", f'from_data("{every_case}")', test]
        parts.append("### END HIDDEN TESTS")
    return "\n".join(parts)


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
    rules = []
    for heading, sentences in instructions.rule_sections(assignment).items():
        rules += [f"## {heading}", _list(sentences) if len(sentences) > 1 else sentences[0]]
    return [new_markdown_cell("\n\n".join(texts)) for texts in (parts, rules) if texts]


def _task(assignment: Assignment, exercise: CodeExercise) -> Cell:
    place = list(assignment.points).index(exercise.name) + 1
    worth = counted(assignment.points[exercise.name], "point")
    parts = [f"## {place}. `{exercise.signature}` ({worth})", *map(_as_text, exercise.briefing)]
    parts += [f"House rule: {rule}" for rule in instructions.house_rules_in(assignment, exercise)]
    if standard := instructions.standard_rules_in(assignment, exercise):
        parts += [" ".join([STANDARD, *standard])]
    if example := exercise.example_call(assignment.rules_for(exercise)):
        parts.append(example)
    if exercise.name in assignment.with_hidden_cases:
        parts.append("The marking will also try cases that the check below does not.")
    cell: Cell = new_markdown_cell("\n\n".join(parts))
    return cell


def _rules_name(assignment: Assignment, exercise: CodeExercise) -> str:
    """The notebook's variable for this exercise's house rules, or "" if they are standard."""
    rules = assignment.rules_for(exercise)
    return exercise.game.constant if exercise.game and rules and differences(rules) else ""


def _set_up_cell(assignment: Assignment) -> Cell:
    carried = list(assignment.self_checks.values())
    code = _set_up(assignment, assignment.exercises, carried, "check, hint, trace")
    cell: Cell = new_code_cell(f"# Run this cell before any check.\n{code}")
    if carried:
        cell.metadata.update(_FOLDED)
    return cell


def _set_up(
    assignment: Assignment, exercises: list[CodeExercise], carried: list[Recording], tools: str
) -> str:
    """Code that imports the tools, and defines the house rules and the teacher's exercises."""
    imports, lines = [], []
    games = {exercise.game for exercise in exercises if _rules_name(assignment, exercise)}
    for game in assignment.games:
        if game in games:
            rules, kind = assignment.rules_of(game), game.rules.__name__
            settings = ", ".join(f"{key}={getattr(rules, key)!r}" for key in differences(rules))
            imports.append(f"from {game.rules.__module__} import {kind}")
            lines.append(f"{game.constant} = {kind}({settings})".replace("'", '"'))
    if carried:
        imports.append("from cardtutor.authoring import from_data")
    imports.append(f"from cardtutor import {tools}")
    for recording in carried:
        lines.append(f"# The cases of {recording.name}, with answers. Leave the line as it is.")
        lines.append(f'from_data("{recording.pack()}")')
    return "\n".join([*imports, "", *lines]).strip()


def _check(assignment: Assignment, exercise: CodeExercise) -> str:
    arguments = f'"{exercise.name}", {exercise.name}'
    if rules := _rules_name(assignment, exercise):
        arguments += f", rules={rules}"
    return f"check({arguments})"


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

"""The paper version, for a room without computers, and its key."""

from cardlib.checker.exercise import CodeExercise
from cardlib.checker.kinds.function import FunctionExercise
from cardlib.checker.kinds.ordering import OrderExercise
from cardlib.checker.report import Failure
from cardlib.classroom import examples, page_frame
from cardlib.classroom.assignment import Assignment
from cardlib.classroom.phrases import counted
from cardlib.classroom.worksheet import instructions
from cardlib.ui.markup import Markup, join, tag
from cardlib.ui.pictures import rows_html
from cardlib.ui.rich import code_block

QUESTIONS = 6
_QUESTION_SHARE = 1 / 20  # Of an exercise's points. The function earns the rest.
_MOST_LINES = 24  # What a page holds below a task.
_LONG_ANSWER = 10  # Lines. It will not share a page with its cases.


def paper(assignment: Assignment, *, key: bool = False) -> bytes:
    title = assignment.title + ": answer key" * key
    parts: list[str] = [tag("h1", title)]
    if not key:
        parts += [tag("div", f"{counted(assignment.out_of, 'point')}. Name:", class_="blank")]
        if house := instructions.house_rules(assignment):
            parts += [tag("h2", "House rules"), page_frame.bullets(house)]
        for name, said in instructions.rule_sections(assignment).items():
            parts += [
                tag("h2", name),
                page_frame.bullets(said) if said[1:] else page_frame.prose(said[0]),
            ]
    for place, exercise in enumerate(assignment.exercises, start=1):
        parts += [_exercise(assignment, exercise, place, key)]
    return page_frame.page(title, *parts)


def _exercise(assignment: Assignment, exercise: CodeExercise, place: int, key: bool) -> Markup:
    """Sections keep to one page: the whole exercise if it fits, or else each half."""
    heading = f"{place}. {exercise.signature} ({instructions.worth(assignment, exercise)})"
    task = instructions.task(assignment, exercise)
    parts, reminder = [tag("h2", heading), *map(page_frame.prose, task)], []
    points = assignment.points[exercise.name]
    if isinstance(exercise, FunctionExercise) and (
        cases := examples.questions(exercise, assignment.rules_for(exercise), QUESTIONS)
    ):
        each = round(points * _QUESTION_SHARE, 2)
        points -= each * len(cases)
        is_order = isinstance(exercise, OrderExercise)
        ask = "Which value is greater?" if is_order else "What does it return?"
        boxes = [_question(chr(ord("a") + at), case, key) for at, case in enumerate(cases)]
        parts += [tag("h3", f"First, by hand ({counted(each, 'point')} each). {ask}")]
        parts += [tag("div", *boxes, class_="grid")]
        if not key and exercise.worked().code.count("\n") > _LONG_ANSWER:
            reminder = [page_frame.prose(paragraph, "quiet") for paragraph in task]
    write = f"Write {exercise.name}, in Python or as numbered steps ({counted(points, 'point')})."
    may_call = " You may call the functions of earlier exercises." * (place > 1)
    answer = tag("h3", write + may_call), *reminder, _function(assignment, exercise, key)
    return tag("section", tag("section", *parts), tag("section", *answer))


def _question(letter: str, case: Failure, key: bool) -> Markup:
    if key:
        answer = join(
            rows_html([("Answer", case.expected)], small=True), page_frame.prose(case.rule)
        )
    else:
        answer = tag("div", "Answer:", class_="blank")
    label = tag("span", f"({letter})", style="float:right")
    return tag("div", label, rows_html(case.rows, small=True), answer, class_="box")


def _function(assignment: Assignment, exercise: CodeExercise, key: bool) -> Markup:
    worked = exercise.worked(assignment.rules_for(exercise))
    if key:
        return join(code_block(worked.code).html, page_frame.bullets(list(worked.why)))
    room = min(_MOST_LINES, worked.code.count("\n") + 3)
    return join(
        tag("div", tag("code", f"def {exercise.signature}:"), class_="blank"),
        *[tag("div", class_="blank")] * room,
    )

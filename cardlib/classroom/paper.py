"""The paper version, for a room without computers, and its key."""

from cardlib.classroom import examples, pages, wording
from cardlib.classroom.assignment import Assignment
from cardlib.classroom.text import counted
from cardlib.practice.exercise import CodeExercise
from cardlib.practice.kinds.function import FunctionExercise
from cardlib.practice.kinds.ordering import OrderExercise
from cardlib.practice.markup import code_block
from cardlib.practice.report import Failure
from cardlib.ui._markup import Markup, join, tag
from cardlib.ui.pictures import rows_html

QUESTIONS = 6
_MOST_LINES = 14


def paper(assignment: Assignment, *, key: bool = False) -> bytes:
    title = assignment.title + ": answer key" * key
    parts: list[str] = [tag("h1", title)]
    if not key:
        parts += [tag("div", f"{counted(assignment.out_of, 'point')}. Name:", class_="blank")]
        if house := wording.house_rules(assignment):
            parts += [tag("h2", "House rules"), pages.bullets(house)]
        for name, said in wording.rule_sections(assignment).items():
            parts += [tag("h2", name), pages.bullets(said) if said[1:] else pages.prose(said[0])]
    for place, exercise in enumerate(assignment.exercises, start=1):
        heading = f"{place}. {exercise.signature} ({wording.worth(assignment, exercise)})"
        task = map(pages.prose, wording.task(assignment, exercise))
        by_hand = _by_hand(assignment, exercise, key)
        parts += [tag("section", tag("h2", heading), *task), by_hand]
        parts += [_function(assignment, exercise, key)]
    return pages.page(title, *parts)


def _by_hand(assignment: Assignment, exercise: CodeExercise, key: bool) -> Markup:
    if not isinstance(exercise, FunctionExercise):
        return Markup()
    questions = examples.questions(exercise, assignment.rules_for(exercise), QUESTIONS)
    ask = (
        "Which value is greater?" if isinstance(exercise, OrderExercise) else "What does it return?"
    )
    boxes = [_question(chr(ord("a") + at), case, key) for at, case in enumerate(questions)]
    return (
        join(tag("h3", f"First, by hand. {ask}"), tag("div", *boxes, class_="grid"))
        if boxes
        else Markup()
    )


def _question(letter: str, case: Failure, key: bool) -> Markup:
    if key:
        answer = join(rows_html([("Answer", case.expected)], small=True), pages.prose(case.rule))
    else:
        answer = tag("div", "Answer:", class_="blank")
    label = tag("span", f"({letter})", style="float:right")
    return tag("div", label, rows_html(case.rows, small=True), answer, class_="box")


def _function(assignment: Assignment, exercise: CodeExercise, key: bool) -> Markup:
    worked = exercise.worked(assignment.rules_for(exercise))
    if key:
        return join(Markup(code_block(worked.code)), pages.bullets(list(worked.why)))
    room = min(_MOST_LINES, worked.code.count("\n") + 3)
    return join(
        tag("h3", "Write the function, in Python or as numbered steps."),
        tag("div", tag("code", f"def {exercise.signature}:"), class_="blank"),
        *[tag("div", class_="blank")] * room,
    )

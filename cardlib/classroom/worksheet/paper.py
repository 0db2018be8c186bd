"""The paper version, for a room without computers, and its key."""

from typing import NamedTuple

from cardlib.checker.exercise import CodeExercise, Worked
from cardlib.checker.kinds.function import FunctionExercise
from cardlib.checker.kinds.ordering import OrderExercise
from cardlib.checker.report import Failure
from cardlib.classroom import examples
from cardlib.classroom.assignment import Assignment
from cardlib.classroom.rendering import render
from cardlib.classroom.worksheet import instructions

QUESTIONS = 6
_QUESTION_SHARE = 1 / 20  # Of an exercise's points. The function earns the rest.
_MOST_LINES = 24  # What a page holds below a task.


class _Part(NamedTuple):
    name: str
    signature: str
    points: float
    task: list[str]
    asks: str
    questions: list[Failure]
    worked: Worked

    @property
    def each(self) -> float:
        return round(self.points * _QUESTION_SHARE, 2)

    @property
    def for_function(self) -> float:
        return self.points - self.each * len(self.questions)

    @property
    def lines(self) -> int:
        return min(_MOST_LINES, self.worked.code.count("\n") + 3)


def paper_and_key(assignment: Assignment) -> tuple[bytes, bytes]:
    parts = [_part(assignment, exercise) for exercise in assignment.exercises]
    house_rules = instructions.house_rules(assignment)
    both = {"assignment": assignment, "house_rules": house_rules, "parts": parts}
    return (
        render("paper.html", **both, sections=instructions.rule_sections(assignment)),
        render("paper-key.html", **both, sections={}),
    )


def _part(assignment: Assignment, exercise: CodeExercise) -> _Part:
    rules = assignment.rules_for(exercise)
    return _Part(
        exercise.name,
        exercise.signature,
        assignment.points[exercise.name],
        instructions.task(assignment, exercise),
        "Which value is greater?"
        if isinstance(exercise, OrderExercise)
        else "What does it return?",
        examples.questions(exercise, rules, QUESTIONS)
        if isinstance(exercise, FunctionExercise)
        else [],
        exercise.worked(rules),
    )

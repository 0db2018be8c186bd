"""The paper version, for a room without computers, and its key.

A rule is stated once, at the top, and an exercise refers to it by its number.
"""

from dataclasses import replace
from typing import NamedTuple

from cardtutor.checker.exercise import CodeExercise, Worked
from cardtutor.checker.report import Failure, Rows
from cardtutor.classroom.assignment import Assignment
from cardtutor.classroom.rendering import render
from cardtutor.classroom.worksheet import instructions

QUESTIONS = 6
_QUESTION_SHARE = 1 / 20  # Of an exercise's points. The function earns the rest.
_FEWEST_LINES = 8  # A beginner needs more than a key of one line does.
_MOST_LINES = 24  # What a page holds below a task.


class _Part(NamedTuple):
    exercise: CodeExercise
    points: float
    example: str
    house_rules: list[str]
    standard_rules: list[str]
    questions: list[Failure]
    worked: Worked

    @property
    def for_each_question(self) -> float:
        return round(self.points * _QUESTION_SHARE, 2)

    @property
    def for_function(self) -> float:
        return self.points - self.for_each_question * len(self.questions)

    @property
    def answer_lines(self) -> int:
        """Printed output takes several. Every question gets as many, so that none gives a hint."""
        return max(str(question.expected).count("\n") + 1 for question in self.questions)

    @property
    def lines(self) -> int:
        return min(_MOST_LINES, max(_FEWEST_LINES, self.worked.code.count("\n") + 3))


def paper_and_key(assignment: Assignment) -> tuple[bytes, bytes]:
    house = instructions.house_rules(assignment)
    asked: list[Rows] = []
    parts = []
    for exercise in assignment.exercises:
        # A teacher's exercises may well share their cases, and have few to spare.
        part = _part(assignment, exercise, [] if exercise.name in assignment.own else asked)
        parts.append(part)
        asked += [question.rows for question in part.questions]
    values = {
        "assignment": assignment,
        "house_rules": house,
        "standard_rules": list(dict.fromkeys(r for part in parts for r in part.standard_rules)),
        "parts": [_referring(part, house) for part in parts],
    }
    sections = {
        heading: [rule for rule in rules if rule not in house]
        for heading, rules in instructions.rule_sections(assignment).items()
    }
    return (
        render("paper.html", **values, sections=sections),
        render("paper-key.html", **values, sections={}),
    )


def _part(assignment: Assignment, exercise: CodeExercise, asked: list[Rows]) -> _Part:
    rules = assignment.rules_for(exercise)
    return _Part(
        exercise,
        assignment.points[exercise.name],
        exercise.example_call(rules),
        instructions.house_rules_in(assignment, exercise),
        instructions.standard_rules_in(assignment, exercise),
        exercise.questions(rules, QUESTIONS, asked),
        exercise.worked(rules),
    )


def _referring(part: _Part, house_rules: list[str]) -> _Part:
    """The key's reasons quote house rules in full. A reason that several cases share stays once."""

    def short(reason: str) -> str:
        for number, rule in enumerate(house_rules, start=1):
            reason = reason.replace(rule, f"See house rule {number}.")
        return reason

    reasons = [question.rule for question in part.questions]
    questions = [
        replace(question, rule="" if question.rule in reasons[:place] else short(question.rule))
        for place, question in enumerate(part.questions)
    ]
    worked = Worked(part.worked.code, *map(short, part.worked.why))
    return part._replace(questions=questions, worked=worked)

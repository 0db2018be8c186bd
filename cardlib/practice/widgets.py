"""Exercises that are clicked: predictions, and pickers that show the learner's own answers."""

from dataclasses import replace
from typing import Any

from cardlib import ui
from cardlib.cards import parse_cards
from cardlib.checker.calls import run_calls
from cardlib.checker.exercise import Args, Program
from cardlib.checker.kinds.function import FunctionExercise
from cardlib.checker.kinds.prediction import Prediction
from cardlib.checker.report import NOT_ATTEMPTED
from cardlib.exercises import UnknownExercise, find
from cardlib.practice.api import check
from cardlib.ui._yours import NoAnswer
from cardlib.ui.answer_forms import RAISED
from cardlib.ui.rich import line

_PICKERS = {
    "legal_cards": "trick_picker",
    "category": "hand_picker",
    "hand_value": "showdown_picker",
    "winner": "showdown_picker",
}


def predict(name: str) -> Any:
    """A question to answer by clicking. `check(name, answer)` takes the same answer typed."""
    from cardlib.ui.question import Question

    try:
        exercise = find(name)
    except UnknownExercise as error:
        return line(str(error))
    if not isinstance(exercise, Prediction):
        return line(f"`{exercise.name}` is not a prediction: hand your answer to `check`.")

    def judge(picked: tuple[str, ...]) -> tuple[bool, str]:
        report = check(name, picked if exercise.picks_cards else picked[0])
        return report.passed, f"{report.message} {report.note}".strip().replace("`", "")

    choices = tuple(exercise.reasons)
    if exercise.picks_cards:
        return Question(
            exercise.task,
            exercise.rows,
            cards=parse_cards(choices),
            label=exercise.label,
            judge=judge,
        )
    return Question(exercise.task, exercise.rows, options=choices, judge=judge)


def compare(name: str, function: Program) -> Any:
    """A picker that shows your function's answer beside the rules', and can find a difference."""
    try:
        exercise = find(name)
    except UnknownExercise as error:
        return line(str(error))
    if exercise.name not in _PICKERS or not isinstance(exercise, FunctionExercise):
        return line(f"`compare` takes one of {', '.join(_PICKERS)}.")
    # It may call cardlib here: looking is not being marked.
    exercise = replace(exercise, may_use=("cardlib.tricks", "cardlib.poker"))

    def yours(*passed: Any) -> object:
        args = tuple(tuple(arg) if isinstance(arg, list) else arg for arg in passed)
        run = run_calls(exercise, function, exercise.asker(function), [args])
        if run.stopped == NOT_ATTEMPTED:
            raise NoAnswer("Write your function, then run this cell again.", "not written yet")
        if run.stopped or run.answers == (RAISED,):
            raise NoAnswer("Your function gave no answer.", run.problem.replace("`", ""))
        shown = exercise.form.show(run.answers[0])
        return list(map(str, shown)) if isinstance(shown, tuple) else run.answers[0].lstrip("?")

    def find_difference(rules: object) -> Args | None:
        given, cases = exercise.run(function, rules).answers, exercise.cases_under(rules).all
        for index, right in enumerate(exercise.expected(rules)):
            args = cases[index].args
            can_be_dealt = exercise.name == "legal_cards" or len(set().union(*args)) == 3 * len(
                args
            )
            if can_be_dealt and (index >= len(given) or given[index] != right):
                return args
        return None

    return getattr(ui, _PICKERS[exercise.name])(yours=yours, find_difference=find_difference)

"""Exercises that are clicked: predictions, and pickers that show the learner's own answers."""

from dataclasses import replace
from functools import partial
from typing import Any

from cardlib import ui
from cardlib.cards import CardError, parse_cards
from cardlib.ui.comparison import Comparison, Judge, answered, unanswered
from cardlib.ui.rich import line
from cardtutor import packages
from cardtutor.checker.calls import run_calls
from cardtutor.checker.exercise import Args, Program
from cardtutor.checker.kinds.function import FunctionExercise
from cardtutor.checker.kinds.prediction import Prediction
from cardtutor.checker.outcome import agree
from cardtutor.checker.report import NOT_ATTEMPTED
from cardtutor.exercises import UnknownExercise, find
from cardtutor.games import GAMES
from cardtutor.practice.api import check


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
            picks_one=exercise.picks_one,
            judge=judge,
        )
    return Question(exercise.task, exercise.rows, options=choices, judge=judge)


def compare(name: str, function: Program) -> Any:
    """A picker that shows your function's answer beside the rules', and can find a difference."""
    try:
        exercise = find(name)
    except UnknownExercise as error:
        return line(str(error))
    picker = exercise.game and exercise.game.pickers.get(exercise.name)
    if not picker or not isinstance(exercise, FunctionExercise):
        names = (name for game in GAMES.values() for name in game.pickers)
        return line(f"`compare` takes one of {', '.join(names)}.")
    # Nothing is marked here, so the learner's function may call cardlib.
    exercise = replace(exercise, may_use=packages.NAMES)
    judge = Judge(partial(_judge_one_case, exercise, function))
    finder = partial(_find_difference, exercise, function)
    return getattr(ui, picker)(yours=judge, find_difference=finder)


def _judge_one_case(
    exercise: FunctionExercise, function: Program, args: Args, rules: object
) -> Comparison:
    right = exercise.mistaken_asker(rules)(args)
    shown_right = exercise.show(right)
    run = run_calls(exercise, function, exercise.asker(function), [args])
    if run.stopped == NOT_ATTEMPTED:
        advice = "Write your function, then run this cell again."
        return unanswered(shown_right, "not written yet", advice)
    if run.stopped or run.outcomes[0].raised:
        problem = " ".join([run.problem.replace("`", ""), *run.trouble.lines[-1:]])
        return unanswered(shown_right, problem, "Your function gave no answer.")
    [given] = run.outcomes
    return answered(
        shown_right,
        exercise.show(given),
        agrees=agree(given, right),
        returned_none=given.returned_none,
    )


def _find_difference(exercise: FunctionExercise, function: Program, rules: object) -> Args | None:
    given, expected = exercise.run(function, rules).outcomes, exercise.expected(rules)
    wrong = [
        case.args
        for index, case in enumerate(exercise.cases_under(rules).all)
        if index >= len(given) or not agree(given[index], expected[index])
    ]
    found = next(filter(_can_be_dealt, wrong), None)
    if wrong and found is None:
        raise CardError("They differ only on hands that share a card. The check shows those.")
    return found


def _can_be_dealt(args: Args) -> bool:
    cards = [card for arg in args if isinstance(arg, tuple) for card in arg]
    return len(set(cards)) == len(cards)

"""What a learner types: check, hint, solution and progress."""

import sys
from collections import Counter
from dataclasses import replace
from typing import Any

from cardlib.checker.report import NOT_ATTEMPTED, NOT_CHECKED, Report, Step
from cardlib.course import progress_file
from cardlib.exercises import UnknownExercise, find
from cardlib.games import GAMES
from cardlib.practice.overview import Overview, overview
from cardlib.settings import differences
from cardlib.ui.rich import Rich, bullets, code_block, line, together
from cardlib.ui.rich import folded as fold

_hints_given: Counter[str] = Counter()


def check(name: str, answer: Any = ..., *more: Any, rules: object = None) -> Report:
    """Check an answer: a function, a prediction, or the arguments that break some code."""
    try:
        exercise = find(name)
    except UnknownExercise as error:
        return Report("check", NOT_CHECKED, str(error))
    if more and callable(answer):
        advice = f'Pass only the function: `check("{exercise.name}", {exercise.name})`.'
        return Report(exercise.name, NOT_CHECKED, f"{advice} House rules go in `rules=`.")
    takes = exercise.game.rules if exercise.game and exercise.follows_house_rules else None
    kinds = (takes,) if takes else tuple(game.rules for game in GAMES.values())
    house_rules = isinstance(rules, kinds) and differences(rules)
    if (house_rules and not takes) or not (rules is None or isinstance(rules, kinds)):
        wanted = f"`rules={takes.__name__}(...)`" if takes else "no house rules"
        return Report(exercise.name, NOT_CHECKED, f"This exercise takes {wanted}.")

    report = exercise.check((answer, *more) if more else answer, rules)
    report = replace(report, next_step=report.next_step and _runnable(report.next_step))
    if house_rules or report.status in (NOT_ATTEMPTED, NOT_CHECKED):
        return report
    return replace(
        report,
        note=progress_file.record(progress_file.course_folder(), exercise.name, report.passed),
    )


def _runnable(step: Step) -> Step:
    """A recommended call must work where the learner is, whatever they have imported."""
    theirs = sys._getframe(2).f_globals.get(step.function)
    return step._replace(needs_import=not getattr(theirs, "__module__", "").startswith("cardlib."))


def hint(name: str) -> Rich:
    """One more hint each time it is called."""
    try:
        exercise = find(name)
    except UnknownExercise as error:
        return line(str(error))
    _hints_given[exercise.name] += 1
    total = len(exercise.hints)
    given = exercise.hints[: _hints_given[exercise.name]]
    lines = [(f"Hint {number} of {total}.", text) for number, text in enumerate(given, 1)]
    if len(given) < total:
        lines.append(("", "Run this again for the next hint."))
    elif not exercise.shows_solution:
        lines.append(("", "That is all." if total else "This exercise has no hints."))
    else:
        step = Step("That is all. For a worked answer, run", "solution", f'"{exercise.name}"')
        lines.append(("", str(_runnable(step))))
    return together(*(line(text, lead) for lead, text in lines))


def solution(name: str, *, folded: bool = False) -> Rich:
    """A worked answer with its reasons. Folded, it stays hidden until it is clicked."""
    try:
        exercise = find(name)
    except UnknownExercise as error:
        return line(str(error))
    worked = exercise.worked()
    title = f"A worked answer to `{exercise.name}`"
    body = together(code_block(worked.code, indent=""), bullets(worked.why, sign="# "))
    return Rich(title if folded else body.text, fold(title, body, is_open=not folded).html)


def progress() -> Overview:
    """The exercises passed so far, and the next thing to do."""
    return overview(progress_file.course_folder())

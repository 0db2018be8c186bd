"""What a learner types: check, hint, solution and progress."""

import sys
from collections import Counter
from dataclasses import replace
from typing import Any, NamedTuple

from cardlib.settings import differences
from cardlib.ui.rich import Rich, bullets, code_block, line, together
from cardlib.ui.rich import folded as fold
from cardtutor.checker.exercise import Exercise
from cardtutor.checker.report import NOT_ATTEMPTED, NOT_CHECKED, Report, Step
from cardtutor.course import progress_file
from cardtutor.exercises import UnknownExercise, find
from cardtutor.games import GAMES
from cardtutor.practice.overview import overview
from cardtutor.practice.their_names import in_their_names, runnable


class LastCheck(NamedTuple):
    """What `trace` needs to know of an exercise's latest check."""

    answer: Any
    rules: object
    failed_case: int | None  # The index of the case that its report showed.


_hints_given: Counter[str] = Counter()
last_checked: dict[str, LastCheck] = {}  # By the exercise's name.


def check(name: str, answer: Any = ..., *more: Any, rules: object = None) -> Report:
    """Check an answer: a function, a prediction, or the arguments that break some code."""
    try:
        exercise = find(name)
    except UnknownExercise as error:
        return Report("check", NOT_CHECKED, str(error))
    if more and callable(answer):
        advice = f'Pass only the function: `check("{exercise.name}", {exercise.name})`.'
        return Report(exercise.name, NOT_CHECKED, f"{advice} House rules go in `rules=`.")
    if refusal := why_not_these_rules(exercise, rules):
        return Report(exercise.name, NOT_CHECKED, refusal)

    has_house_rules = rules is not None and bool(differences(rules))
    report = exercise.check((answer, *more) if more else answer, rules)
    failed_case = report.failure.index if report.failure else None
    last_checked[exercise.name] = LastCheck(answer, rules, failed_case)
    callers_globals = sys._getframe(1).f_globals
    report = in_their_names(report, callers_globals, answer, rules)
    if has_house_rules or report.status in (NOT_ATTEMPTED, NOT_CHECKED):
        return report
    return replace(
        report,
        note=progress_file.record(progress_file.course_folder(), exercise.name, report.passed),
    )


def why_not_these_rules(exercise: Exercise, rules: object) -> str:
    """Why the exercise cannot be checked under these rules, or "" if it can."""
    if rules is None:
        return ""
    if exercise.game and exercise.follows_house_rules:
        wanted = exercise.game.rules
        if isinstance(rules, wanted):
            return ""
        return f"This exercise takes `rules={wanted.__name__}(...)`."
    are_standard = any(rules == game.rules() for game in GAMES.values())
    return "" if are_standard else "This exercise takes no house rules."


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
    elif not total:
        lines.append(("", "This exercise has no hints."))
    else:
        step = Step("For a worked answer, run", "solution", f'"{exercise.name}"')
        # A worksheet does not import `solution`, and its teacher is told of any call to it.
        is_imported = not runnable(step, sys._getframe(1).f_globals).needs_import
        if is_imported and exercise.shows_solution:
            lines.append(("", f"That is all. {step}"))
        else:
            lines.append(("", "That is all."))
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


def progress() -> Rich:
    """The exercises passed so far, and the next thing to do."""
    return overview(progress_file.course_folder())

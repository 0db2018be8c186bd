"""What a learner types: check, hint, solution and progress."""

from collections import Counter
from dataclasses import replace
from typing import Any

from cardlib.checker.report import NOT_ATTEMPTED, NOT_CHECKED, Report
from cardlib.checker.tips import forgotten_call
from cardlib.course import progress_file
from cardlib.exercises import UnknownExercise, find
from cardlib.house_rules import HouseRules, differences
from cardlib.poker import PokerRules
from cardlib.practice.overview import Overview, overview
from cardlib.tricks import TrickRules
from cardlib.ui.rich import Rich, bullets, code_block, line, together
from cardlib.ui.rich import folded as fold

_hints_given: Counter[str] = Counter()


def check(name: str, answer: Any = ..., *more: Any, rules: HouseRules | None = None) -> Report:
    """Check an answer: a function, a prediction, or the arguments that break some code."""
    try:
        exercise = find(name)
    except UnknownExercise as error:
        return Report("check", NOT_CHECKED, str(error))
    if more and callable(answer):
        advice = f'Pass only the function: `check("{exercise.name}", {exercise.name})`.'
        return Report(exercise.name, NOT_CHECKED, f"{advice} House rules go in `rules=`.")
    if not isinstance(rules, (exercise.game or TrickRules | PokerRules) | None):
        wanted = f"`rules={exercise.game.__name__}(...)`" if exercise.game else "no house rules"
        return Report(exercise.name, NOT_CHECKED, f"This exercise takes {wanted}.")
    house_rules = rules is not None and differences(rules)
    if house_rules and not exercise.game:
        return Report(exercise.name, NOT_CHECKED, "This exercise takes no house rules.")

    report = exercise.check((answer, *more) if more else answer, rules)
    if not report.passed and (remark := forgotten_call(answer)):
        report = replace(report, pattern=remark)
    if house_rules or report.status in (NOT_ATTEMPTED, NOT_CHECKED):
        return report
    return replace(
        report,
        note=progress_file.record(progress_file.course_folder(), exercise.name, report.passed),
    )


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
    else:
        lines.append(("", f'That is all. `solution("{exercise.name}")` shows a worked answer.'))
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

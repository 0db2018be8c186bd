"""What a learner types: check, hint, solution and progress."""

from collections import Counter
from dataclasses import dataclass, replace
from typing import Any

from cardlib._house import HouseRules, differences
from cardlib.cards import printable
from cardlib.poker import PokerRules
from cardlib.practice import markup, store
from cardlib.practice.catalogue import UnknownExercise, find
from cardlib.practice.overview import Overview, overview
from cardlib.practice.remarks import forgotten_call
from cardlib.practice.report import NOT_ATTEMPTED, NOT_CHECKED, Report
from cardlib.tricks import TrickRules

_hints_given: Counter[str] = Counter()


@dataclass(frozen=True, repr=False)
class Note:
    """Something to read, in a notebook or as text."""

    _text: str
    _html: str = ""

    def __repr__(self) -> str:
        return printable(self._text)

    def _repr_html_(self) -> str:
        return markup.panel(markup.BLUE, self._html or markup.paragraph(self._text))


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
    return replace(report, note=store.record(store.course_folder(), exercise.name, report.passed))


def hint(name: str) -> Note:
    """One more hint each time it is called."""
    try:
        exercise = find(name)
    except UnknownExercise as error:
        return Note(str(error))
    _hints_given[exercise.name] += 1
    total = len(exercise.hints)
    given = exercise.hints[: _hints_given[exercise.name]]
    lines = [(f"Hint {number} of {total}.", text) for number, text in enumerate(given, 1)]
    if len(given) < total:
        lines.append(("", "Run this again for the next hint."))
    else:
        lines.append(("", f'That is all. `solution("{exercise.name}")` shows a worked answer.'))
    return Note(
        "\n".join(f"{lead} {text}".strip() for lead, text in lines),
        "".join(markup.paragraph(text, lead) for lead, text in lines),
    )


def solution(name: str, *, folded: bool = False) -> Note:
    """A worked answer with its reasons. Folded, it stays hidden until it is clicked."""
    try:
        exercise = find(name)
    except UnknownExercise as error:
        return Note(str(error))
    worked = exercise.worked()
    title = f"A worked answer to `{exercise.name}`"
    body = markup.code_block(worked.code) + markup.bullets(worked.why)
    text = "\n".join([worked.code, "", *(f"# {reason}" for reason in worked.why)])
    return Note(title if folded else text, markup.fold(title, body, is_open=not folded))


def progress() -> Overview:
    """The exercises passed so far, and the next thing to do."""
    return overview(store.course_folder())

"""Judges a hand-in with the checker, and holds back what would give a secret rule away.

The checker explains a failure by quoting the rules. An interviewer shows one failing case, and
names the question that was not asked.
"""

from collections.abc import Set
from dataclasses import replace
from typing import Any, NamedTuple

from cardlib.cards import quote
from cardtutor.checker.report import FAILED, NOT_ATTEMPTED, NOT_CHECKED, Failure, Report
from cardtutor.exercises import EXERCISES
from cardtutor.games.script import Counts, Misreading, Problem, Work

# A field of the checker's report reaches a candidate only if it is named here.
_HARMLESS = ("exercise", "status", "message", "cause", "trouble", "printed")
_DIAGNOSIS = ("mistake", "mistake_keys", "is_partly_named")
_ONCE_AGREED = ("tried", "tried_detail", "kinds", "failure", "advice", "found", "survivors")


class Table(NamedTuple):
    """How an interview stands when something is handed in."""

    problem: Problem
    rules: Any
    agreed: Set[str]  # The keys of the topics that the candidate is known to have been told.
    has_partner: bool = False  # Who may have told them more.
    has_unanswered_words: bool = False  # The candidate said something that was not understood.

    @property
    def is_open(self) -> bool:
        live = (t for t in self.problem.topics if t.is_secret and not t.is_moot(self.rules))
        return any(topic.key not in self.agreed for topic in live)


class Judged(NamedTuple):
    report: Report
    counts: Counts | None  # None if this was not an attempt.
    misread: tuple[str, ...] = ()  # The keys of topics.


def judge(name: str, function: Any, table: Table) -> Judged:
    if not callable(function) and function is not ...:
        advice = f"Hand in the function itself, with no brackets after it: `{name}={name}`."
        return Judged(Report(name, NOT_CHECKED, f"I got {quote(function)}. {advice}"), None)
    exercise, task = EXERCISES[name], table.problem.tasks[name]
    run = exercise.run(function, table.rules)
    report = exercise.judge(run, table.rules)
    if report.status in (NOT_ATTEMPTED, NOT_CHECKED):
        return Judged(_only(report), None)
    work = Work(table.problem, exercise, function, table.rules, run, report)
    counts = task.measure(work)
    if report.passed:
        note = _shortfall(table.problem, name, counts)
        return Judged(replace(_only(report, "tried", "tried_detail"), note=note), counts)
    misread = task.misread(work) if report.status == FAILED else []
    told = _explained(report, misread, table, table.is_open and not task.is_rule_free)
    return Judged(told, counts, tuple(misreading.topic.key for misreading in misread))


def _only(report: Report, *more: str) -> Report:
    return Report(**{field: getattr(report, field) for field in (*_HARMLESS, *more)})


def _shortfall(problem: Problem, name: str, counts: Counts) -> str:
    """Why work that passes would still miss its mark."""
    for measure in (m for mark in problem.marks for m in mark.measures if name in m.exercises):
        got, total = counts.get(measure.key, (0, 0))
        if measure.shortfall and got < total:
            return f"{measure.shortfall.format(got=got, total=total)} {problem.test_advice}"
    return ""


def _explained(report: Report, misread: list[Misreading], table: Table, is_open: bool) -> Report:
    case = report.failure
    case = case and Failure(case.rows, case.given, case.expected, call=case.call)
    # One at a time: the whole list would be the whole secret.
    if unasked := next((m for m in misread if m.topic.key not in table.agreed), None):
        if table.has_partner:
            lead = "Check with your partner"
        elif table.has_unanswered_words:
            lead = "We have not settled this"
        else:
            lead = "You did not ask"
        rest = "Here is a case that turns on it." if unasked.failure else report.message
        message = f'{lead}: "{unasked.topic.question}" {rest}'
        return replace(_only(report), message=message, failure=unasked.failure or case)

    if not is_open:
        told = _only(report, *_DIAGNOSIS, *_ONCE_AGREED)
    elif misread:
        told = replace(_only(report), failure=misread[0].failure or case)
    elif report.survivors and not table.has_partner:  # Their names say what a right one does.
        note = "We have not agreed all the rules yet. Once we have, I will name the rest."
        told = replace(_only(report), note=note)
    else:
        told = replace(_only(report, *_DIAGNOSIS, "survivors"), failure=case)
    if misread and not told.advice:
        return replace(told, note=f"Remember: {misread[0].topic.answer_under(table.rules)}")
    return told

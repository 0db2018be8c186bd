"""Judges a hand-in with the checker, and holds back what would give a secret rule away.

The checker explains a failure by quoting the rules. An interviewer shows one failing case, and
names the question that was not asked.
"""

from collections.abc import Set
from dataclasses import replace
from typing import Any, NamedTuple

from cardlib.cards import quote
from cardtutor.checker.report import FAILED, NOT_ATTEMPTED, NOT_CHECKED, Cause, Failure, Report
from cardtutor.exercises import EXERCISES
from cardtutor.games import evidence
from cardtutor.games.script import Counts, Misreading, Problem, Topic, Work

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
    def secrets(self) -> list[Topic]:
        """The house rules that matter here, and that the candidate has not been told."""
        return [
            topic
            for topic in self.problem.topics
            if topic.is_secret and not topic.is_moot(self.rules) and topic.key not in self.agreed
        ]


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
    told = _explained(work, misread, table)
    return Judged(told, counts, tuple(misreading.topic.key for misreading in misread))


def _only(report: Report, *more: str) -> Report:
    return Report(**{field: getattr(report, field) for field in (*_HARMLESS, *more)})


def _shortfall(problem: Problem, name: str, counts: Counts) -> str:
    """Why work that passes would still miss its mark."""
    for criterion in problem.marks:
        for measure in criterion.measures:
            got, total = counts.get(measure.key, (0, 0))
            if name in measure.exercises and measure.shortfall and got < total:
                return f"{measure.shortfall.format(got=got, total=total)} {problem.test_advice}"
    return ""


def _explained(work: Work, misread: list[Misreading], table: Table) -> Report:
    """As much of a failure's report as the candidate may see."""
    report = work.report
    # One at a time: the whole list would be the whole secret.
    for misreading in misread:
        if misreading.topic.key not in table.agreed:
            return _naming_the_question(report, misreading, table)

    is_rule_free = table.problem.tasks[report.exercise].is_rule_free
    if is_rule_free or not table.secrets:
        told = _only(report, *_DIAGNOSIS, *_ONCE_AGREED)
    elif misread:
        told = replace(_only(report), failure=_without_rule(misread[0].failure or report.failure))
    else:
        told = _keeping_the_secrets(work, table)
    if misread and not told.advice:
        return replace(told, note=f"Remember: {misread[0].topic.answer_under(table.rules)}")
    return told


def _naming_the_question(report: Report, misreading: Misreading, table: Table) -> Report:
    if table.has_partner:
        lead = "Check with your partner"
    elif table.has_unanswered_words:
        lead = "We have not settled this"
    else:
        lead = "You did not ask"
    rest = "Here is a case that turns on it." if misreading.failure else report.message
    return replace(
        _only(report),
        message=f'{lead}: "{misreading.topic.question}" {rest}',
        failure=_without_rule(misreading.failure or report.failure),
    )


def _keeping_the_secrets(work: Work, table: Table) -> Report:
    """The ordinary report on a bug, less whatever would tell a rule that is not yet agreed."""
    report = work.report
    if report.survivors and not table.has_partner:  # Their names say what a right one does.
        note = "We have not agreed all the rules yet. Once we have, I will name the rest."
        return replace(_only(report), note=note)

    failure = _without_rule(evidence.failure_apart_from(work, table.secrets))
    named = evidence.named_mistakes(work)
    # "A program that gives a tie to A" would tell that there are ties.
    if any(topic.is_touched_by(mistake) for topic in table.secrets for mistake in named):
        told = replace(_only(report), failure=failure)
    else:
        told = replace(_only(report, *_DIAGNOSIS, "survivors"), failure=failure)
    if report.cause == Cause.WRONG_ANSWERS and not told.mistake and not table.has_partner:
        return replace(
            told, note="We have not agreed all the rules yet. Once we have, I can say more."
        )
    return told


def _without_rule(failure: Failure | None) -> Failure | None:
    if failure is None:
        return None
    return Failure(failure.rows, failure.given, failure.expected, call=failure.call)

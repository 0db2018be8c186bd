"""Judges a hand-in with the checker, and holds back what would give a secret rule away.

The checker explains a failure by quoting the rules. An interviewer shows one failing case, and
names the question that was not asked.
"""

from collections.abc import Set
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from cardlib.cards import printable, quote
from cardlib.checker.calls import run_calls
from cardlib.checker.exercise import Args, Program, Run
from cardlib.checker.kinds.function import FunctionExercise
from cardlib.checker.kinds.suite import SuiteExercise
from cardlib.checker.report import FAILED, NOT_ATTEMPTED, NOT_CHECKED, Failure, Report
from cardlib.exercises import EXERCISES
from cardlib.games.script import Problem, Topic
from cardlib.house_rules import HouseRules
from cardlib.interview import counts
from cardlib.interview.secret import alternatives, distinct_games
from cardlib.poker import PokerRules
from cardlib.ui.answer_forms import NOTHING, UNREADABLE, argument_rows, call_text
from cardlib.ui.rich import line

_INVITATION = "Put your code in place of the `...` and run the cell again."
_TURNS_ON_IT = "Here is a case that turns on it."
_STILL_OPEN = "We have not agreed all the rules yet."


@dataclass(frozen=True, repr=False)
class HandIn:
    """The verdict on what was handed in. `passed` is public, and so is `str(hand_in)`."""

    reports: tuple[Report, ...]
    next_step: str = ""
    clock: str = ""  # Shown in a notebook, where the panel's clock may be out of sight.

    @property
    def passed(self) -> bool:
        return all(report.passed for report in self.reports)

    def __bool__(self) -> bool:
        return self.passed

    def __repr__(self) -> str:
        return printable("\n\n".join([*map(repr, self.reports), self.next_step]).strip())

    def _repr_html_(self) -> str:
        parts = [report._repr_html_() for report in self.reports]
        if remark := f"{self.clock} {self.next_step}".strip():
            parts.append(line(remark)._repr_html_())
        return "".join(f'<div style="margin:.3em 0">{part}</div>' for part in parts)


class Judged(NamedTuple):
    report: Report
    counts: dict[str, list[int]] | None  # None if this was not an attempt.
    misread: tuple[Topic, ...] = ()


class _Misreading(NamedTuple):
    topic: Topic
    failure: Failure | None


def judge(problem: Problem, name: str, function: Any, rules: HouseRules, known: Set[str]) -> Judged:
    """`known` has the keys of the topics that the candidate has been told about."""
    if not callable(function) and function is not ...:
        advice = f"Hand in the function itself, with no brackets after it: `{name}={name}`."
        return Judged(Report(name, NOT_CHECKED, f"I got {quote(function)}. {advice}"), None)
    exercise = EXERCISES[name]
    run = exercise.run(function, rules)
    report = exercise.judge(run, rules)
    if report.status == NOT_ATTEMPTED:
        return Judged(replace(report, message=_INVITATION), None)
    if report.status == NOT_CHECKED:
        return Judged(report, None)
    measured = counts.measure(exercise, function, run, report, rules)
    if report.passed and (gap := _gap_in_tests(problem, measured)):
        report = replace(report, note=f"{gap} {problem.test_advice}")
    if report.status != FAILED:
        return Judged(report, measured)

    is_open = any(
        topic.is_secret and topic.key not in known and not topic.is_moot(rules)
        for topic in problem.topics
    )
    assumed: list[Topic] = []
    if isinstance(exercise, FunctionExercise):
        misread = _misreadings(problem, exercise, function, run, report, rules)
        assumed = [misreading.topic for misreading in misread]
        report = _explained(report, misread, rules, known, is_open)
    elif report.survivors:
        report = _without_survivors(report) if is_open else report
    elif isinstance(exercise, SuiteExercise):
        assumed = _assumed_by_tests(problem, exercise, function, rules)
        notes = [_not_asked(topic) for topic in assumed if topic.key not in known]
        notes += [f"Remember: {topic.answer_under(rules)}" for topic in assumed]
        report = replace(report, note=notes[0] if notes else "")
    elif "unrepeatable" in report.mistake_keys:
        assumed = [problem.topic("replay")]
        if "replay" not in known:
            report = replace(report, note=_not_asked(assumed[0]))
    return Judged(report, measured, tuple(assumed))


def _gap_in_tests(problem: Problem, measured: dict[str, list[int]]) -> str:
    """Why tests that pass would still miss their mark."""
    reached, total = measured.get("reached", (0, 0))
    if reached < total:
        what = "hands" if problem.game is PokerRules else "branches"
        return f"But they try only {reached:,} of the {total:,} {what}."
    noticed, total = measured.get("noticed", (0, 0))
    return "They try every hand, but miss a wrong answer on just one." * (noticed < total)


def _not_asked(topic: Topic) -> str:
    return f'You did not ask: "{topic.question}"'


def _explained(
    report: Report, misread: list[_Misreading], rules: HouseRules, known: Set[str], is_open: bool
) -> Report:
    unasked = [misreading for misreading in misread if misreading.topic.key not in known]
    failure = report.failure and replace(report.failure, rule="")
    bare = Report(
        report.exercise,
        FAILED,
        report.message,
        failure=failure,
        printed=report.printed,
        trouble=report.trouble,
    )
    if unasked:  # One at a time: the whole list would be the whole secret.
        topic, shown = unasked[0]
        message = f"{_not_asked(topic)} {_TURNS_ON_IT if shown else report.message}"
        return replace(bare, message=message, failure=shown or failure)
    if is_open and misread:
        report = replace(bare, failure=misread[0].failure or failure)
    elif is_open:
        report = replace(bare, mistake=report.mistake, mistake_keys=report.mistake_keys)
    if misread and not report.advice:
        return replace(report, note=f"Remember: {misread[0].topic.answer_under(rules)}")
    return report


def _without_survivors(report: Report) -> Report:
    """The name of a wrong program says what the right one does."""
    message = f"{report.message} "
    return replace(
        report, message=f"{message}{_STILL_OPEN} Once we have, I will name the rest.", survivors=()
    )


def _assumed_by_tests(
    problem: Problem, exercise: SuiteExercise, tests: Program, rules: HouseRules
) -> list[Topic]:
    """The fewest rules that would have to change for these tests to accept a right function."""

    def differences(other: HouseRules) -> list[Topic]:
        secrets = (topic for topic in problem.topics if topic.is_secret)
        return [t for t in secrets if t.answer_under(other) != t.answer_under(rules)]

    def ask(other: HouseRules) -> str:
        tests(exercise.subject.program(other))
        return "accepted"

    for other in sorted(distinct_games(problem), key=lambda other: len(differences(other))):
        run = run_calls(exercise, tests, ask, [other])
        if run.stopped:
            break
        if run.answers == ("accepted",):
            return differences(other)
    return []


def _misreadings(
    problem: Problem,
    exercise: FunctionExercise,
    function: Program,
    run: Run,
    report: Report,
    rules: HouseRules,
) -> list[_Misreading]:
    """The topics on which the function behaves as if the answer had been another."""
    if all(answer.startswith(UNREADABLE) and answer != NOTHING for answer in run.answers):
        return [_Misreading(problem.topic("form"), None)] if exercise.name == problem.main else []
    if len(set(run.answers)) == 1:
        return []  # A constant assumes nothing.
    named = [mistake for mistake in exercise.mistakes if mistake.key in report.mistake_keys]
    found = []
    for topic in problem.topics:
        failure = _other_rule(problem, exercise, function, topic, rules)
        if failure or any(map(topic.would_have_prevented, named)):
            found.append(_Misreading(topic, failure))
    return found


def _other_rule(
    problem: Problem, exercise: FunctionExercise, function: Program, topic: Topic, rules: HouseRules
) -> Failure | None:
    """A case that shows it, if the function plays this topic by another house rule."""
    if not topic.is_secret:
        return None
    calls: list[Args] = list(topic.cases)
    params = problem.params
    if exercise.name == "category":
        calls, params = [(hand,) for hands in calls for hand in hands], exercise.params

    def answers_under(house_rules: HouseRules) -> tuple[str, ...]:
        return tuple(map(exercise.asker(exercise.program(house_rules)), calls))

    given = run_calls(exercise, function, exercise.asker(function), calls).answers
    if given not in map(answers_under, alternatives(rules, topic.key)):
        return None
    for args, theirs, right in zip(calls, given, answers_under(rules), strict=True):
        if theirs != right:
            call = call_text(exercise.name, args) if params == exercise.params else ""
            show = exercise.form.show
            return Failure(argument_rows(params, args), show(theirs), show(right), call=call)
    return None

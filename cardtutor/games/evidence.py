"""Ways to look into a hand-in that serve any game. A script's tasks are made from them."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any

from cardlib.settings import every_setting
from cardtutor.checker.calls import run_calls
from cardtutor.checker.exercise import Args, Mistake, Program
from cardtutor.checker.kinds.function import FunctionExercise
from cardtutor.checker.outcome import Outcome, agree
from cardtutor.checker.report import FAILED, Cause, Failure
from cardtutor.games.script import Counts, Misreading, Topic, Work


def kinds(work: Work) -> Counts:
    return {kind.key: [int(kind.passed), kind.total] for kind in work.report.kinds}


def all_cases(work: Work) -> Counts:
    counts = kinds(work).values()
    return {"all": [sum(column) for column in zip(*counts, strict=True)]} if counts else {}


def verdicts(work: Work, answers: Sequence[Callable[[Args], Any]]) -> tuple[bool, ...]:
    """Run a candidate's tests on each of these functions. True where they accept it."""
    params, calls = work.exercise.subject.params, 0

    def ask(answer: Callable[[Args], Any]) -> Outcome:
        def under_test(*args: Any, **named: Any) -> Any:
            nonlocal calls
            calls += 1  # Long tests get more time while this rises.
            return answer(args + tuple(named[param] for param in params[len(args) :]))

        work.function(under_test)
        return Outcome()

    run = run_calls(work.exercise, work.function, ask, answers, lambda: calls)
    return tuple(not outcome.raised for outcome in run.outcomes)


def calls_by_tests(work: Work) -> list[Args] | None:
    """All that the tests put to a right function. None if they do not get to their end."""
    right: Program = work.exercise.subject.program(work.rules)
    calls: list[Args] = []

    def watched(args: Args) -> Any:
        calls.append(tuple(tuple(arg) if isinstance(arg, list) else arg for arg in args))
        return right(*args)

    if work.report.cause == Cause.REJECTS_RIGHT or verdicts(work, [watched]) != (True,):
        return None
    return calls


def misread_by_tests(work: Work) -> list[Misreading]:
    """The fewest rules that would have to change for these tests to accept a right function."""
    if work.report.cause != Cause.REJECTS_RIGHT:
        return []

    def right_under(other: Any) -> Callable[[Args], Any]:
        program = work.exercise.subject.program(other)
        return lambda args: program(*args)

    for other in _nearest_first(work, work.problem.tables):
        said = verdicts(work, [right_under(other)])
        if said == (True,):
            return [Misreading(topic) for topic in _differences(work, other)]
        if not said:  # They were stopped.
            break
    return []


def misread_by_code(
    work: Work, calls: Callable[[Topic], Sequence[Args]] = lambda topic: topic.cases
) -> list[Misreading]:
    """The topics on which a function behaves as if the answer had been another.

    A few cases are not enough to blame a house rule: a `winner` that lets the worse hand win also
    lets a flush beat a straight. Either all the answers are those of other house rules, or the
    checker has named a known mistake which is just that other rule.
    """
    problem, answers = work.problem, work.run.outcomes
    if all(answer.is_unreadable for answer in answers):
        return [Misreading(problem.topic("form"))] if work.exercise.name == problem.main else []

    named = named_mistakes(work)
    other_settings = {mistake.setting[0] for mistake in named if mistake.setting}
    other_rules = _rules_played_by(work)
    if other_rules is not None:
        other_settings = {topic.key for topic in _differences(work, other_rules)}

    found = []
    for topic in problem.topics:
        if topic.key in other_settings:
            found.append(Misreading(topic, _first_failure(work, calls(topic))))
        elif not topic.is_secret and any(map(topic.is_touched_by, named)):
            found.append(Misreading(topic))
    return found


def named_mistakes(work: Work) -> list[Mistake]:
    return [
        mistake for mistake in work.exercise.mistakes if mistake.key in work.report.mistake_keys
    ]


def failure_apart_from(work: Work, secrets: Sequence[Topic]) -> Failure | None:
    """The report's failing case, or another if its right answer would give one of these away.

    If every failing case turns on one of them, the report's case is kept.
    """
    failure, exercise, given = work.report.failure, work.exercise, work.run.outcomes
    if failure is None or failure.index is None or work.report.status != FAILED:
        return failure
    cases, expected = exercise.cases_under(work.rules).all, exercise.expected(work.rules)
    other_tables = [other for topic in secrets for other in topic.alternatives(work.rules)]
    askers = [exercise.mistaken_asker(other) for other in other_tables]
    for index in (failure.index, *range(len(cases))):
        # The report's words are about its own case, so the other must fail in the same way.
        is_alike = given[index].has_answer == given[failure.index].has_answer
        if agree(given[index], expected[index]) or not is_alike:
            continue
        if all(agree(ask(cases[index].args), expected[index]) for ask in askers):
            other: Failure = exercise.failure(index, given[index], work.rules)
            return other
    return failure


def _rules_played_by(work: Work) -> Any:
    """The nearest house rules under which every one of the function's answers is right, or None."""
    cases = work.exercise.cases_under(work.rules).all
    for other in _nearest_first(work, every_setting(work.problem.rules)):
        right_answer = work.exercise.mistaken_asker(other)
        pairs = zip(work.run.outcomes, cases, strict=True)
        if all(agree(given, right_answer(case.args)) for given, case in pairs):
            return other
    return None


def _nearest_first(work: Work, tables: Iterable[Any]) -> list[Any]:
    return sorted(tables, key=lambda other: len(_differences(work, other)))


def _differences(work: Work, other: Any) -> list[Topic]:
    """The points that matter at this table, and that other house rules answer differently."""
    return [
        topic
        for topic in work.problem.topics
        if topic.answer_under(other) != topic.answer_under(work.rules)
        and not topic.is_moot(work.rules)
    ]


def _first_failure(work: Work, calls: Sequence[Args]) -> Failure | None:
    exercise: FunctionExercise = work.exercise
    given = run_calls(exercise, work.function, exercise.asker(work.function), calls).outcomes
    right_answer = exercise.mistaken_asker(work.rules)
    for args, theirs in zip(calls, given, strict=False):  # The run may have been stopped.
        right = right_answer(args)
        if not agree(theirs, right):
            shown = exercise.show(theirs), exercise.show(right)
            return Failure(exercise.rows(args), *shown, call=exercise.call(args))
    return None

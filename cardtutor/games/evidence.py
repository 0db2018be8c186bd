"""Ways to look into a hand-in that serve any game. A script's tasks are made from them."""

from collections.abc import Callable, Sequence
from typing import Any

from cardtutor.checker.calls import run_calls
from cardtutor.checker.exercise import Args, Program
from cardtutor.checker.kinds.function import FunctionExercise
from cardtutor.checker.outcome import Outcome, agree
from cardtutor.checker.report import Cause, Failure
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

    ran = work.report.cause != Cause.REJECTS_RIGHT and verdicts(work, [watched]) == (True,)
    return calls if ran else None


def misread_by_tests(work: Work) -> list[Misreading]:
    """The fewest rules that would have to change for these tests to accept a right function."""
    if work.report.cause != Cause.REJECTS_RIGHT:
        return []

    def differences(other: Any) -> list[Topic]:
        topics = work.problem.topics
        return [t for t in topics if t.answer_under(other) != t.answer_under(work.rules)]

    def right_under(other: Any) -> Callable[[Args], Any]:
        program = work.exercise.subject.program(other)
        return lambda args: program(*args)

    for other in sorted(work.problem.tables, key=lambda other: len(differences(other))):
        said = verdicts(work, [right_under(other)])
        if said == (True,):
            return [Misreading(topic) for topic in differences(other)]
        if not said:  # They were stopped.
            break
    return []


def misread_by_code(
    work: Work, calls: Callable[[Topic], Sequence[Args]] = lambda topic: topic.cases
) -> list[Misreading]:
    """The topics on which a function behaves as if the answer had been another."""
    problem, answers = work.problem, work.run.outcomes
    if all(answer.is_unreadable for answer in answers):
        return [Misreading(problem.topic("form"))] if work.exercise.name == problem.main else []
    if len({answer.key for answer in answers}) == 1 or all(answer.raised for answer in answers):
        return []  # A constant assumes nothing.
    named = [m for m in work.exercise.mistakes if m.key in work.report.mistake_keys]
    found = []
    for topic in problem.topics:
        failure = _other_rule(work, topic, calls(topic)) if topic.is_secret else None
        if failure or any(map(topic.would_have_prevented, named)):
            found.append(Misreading(topic, failure))
    return found


def _other_rule(work: Work, topic: Topic, calls: Sequence[Args]) -> Failure | None:
    """A case that shows it, if the function plays this topic by another house rule."""
    exercise: FunctionExercise = work.exercise

    def answers_under(rules: Any) -> tuple[Outcome, ...]:
        return tuple(map(exercise.mistaken_asker(rules), calls))

    given = run_calls(exercise, work.function, exercise.asker(work.function), calls).outcomes
    alternatives = map(answers_under, topic.alternatives(work.rules))
    if len(given) < len(calls) or not any(all(map(agree, given, other)) for other in alternatives):
        return None
    show = exercise.show
    for args, theirs, right in zip(calls, given, answers_under(work.rules), strict=True):
        if not agree(theirs, right):
            return Failure(exercise.rows(args), show(theirs), show(right), call=exercise.call(args))
    return None

"""Calls a learner's function again after a run, to keep a report from showing a misleading answer.

A function that keeps something between calls, as with `counts={}` as a default, gives answers in
a check that a fresh call does not give.
"""

from dataclasses import replace
from typing import Any

from cardtutor.checker.calls import run_calls
from cardtutor.checker.case_exercise import CaseExercise
from cardtutor.checker.exercise import Run
from cardtutor.checker.kept_state import kept_state
from cardtutor.checker.outcome import agree
from cardtutor.checker.report import Cause, Report
from cardtutor.checker.values import first_unreadable

# The first calls of a run saw the least of any kept state, so they are the likeliest to differ.
CASES_REPEATED = 5


def with_repeats(exercise: CaseExercise, function: Any, run: Run, rules: object) -> Run:
    """The run, with a note of the first case on which a second call does something else."""
    if run.stopped:
        return run
    cases = [case.args for case in exercise.cases_under(rules).all[:CASES_REPEATED]]
    again = run_calls(exercise, function, exercise.asker(function), cases).outcomes
    for index, (first, second) in enumerate(zip(run.outcomes, again, strict=False)):
        # Of an unreadable value only a description is kept, which may differ for equal values.
        if not agree(second, first) and not first_unreadable(first.value):
            return replace(run, changed_case=index)
    return run


def state_remark(function: Any, report: Report) -> str:
    """Names the values that outlive a call, if the source shows that the function changes some."""
    names = ", ".join(f"`{name}`" for name in kept_state(function).names)
    if not names:
        return ""
    said = f"Your code changes {names}, and that change lasts from one call to the next."
    if report.cause is Cause.KEEPS_STATE:
        return said
    return f"{said} So a fresh call may not give the answer shown here."


def with_printed(
    exercise: CaseExercise, function: Any, report: Report, run: Run, rules: object
) -> Report:
    """The report, with what the function prints on the case that is drawn."""
    failure = report.failure
    if not run.printed or run.stopped or failure is None or failure.index is None:
        return report
    args = exercise.cases_under(rules).all[failure.index].args
    again = run_calls(exercise, function, exercise.asker(function), [args])
    if again.stopped or not agree(again.outcomes[0], run.outcomes[failure.index]):
        return report  # This output would belong to another answer than the one shown.
    return replace(report, failure=replace(failure, printed=again.printed))

"""Compares a function's outcomes with the right ones, and makes the report."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from functools import cache, partial

from cardtutor.checker.case_exercise import CaseExercise
from cardtutor.checker.diagnosis import Diagnosis
from cardtutor.checker.differences import difference, on_defaults
from cardtutor.checker.exercise import Case, Cases, Run
from cardtutor.checker.findings import Finder, Found
from cardtutor.checker.outcome import Outcome, agree, values_agree
from cardtutor.checker.report import (
    FAILED,
    PASSED,
    STOPPED,
    Cause,
    Finding,
    KindResult,
    Phrase,
    Report,
)
from cardtutor.checker.tips import is_rounded

_ALWAYS_NONE = Phrase("returns_none", "you return `None`")
_ALWAYS_THE_SAME = Phrase("constant", "you give one and the same answer")


def judge(exercise: CaseExercise, run: Run, rules: object) -> Report:
    if run.stopped and run.stopped != STOPPED:
        return run.report(exercise.name, run.stopped)
    cases, expected = exercise.cases_under(rules), exercise.expected(rules)
    given = run.outcomes[: len(expected)]
    failures = [index for index, outcome in enumerate(given) if not agree(outcome, expected[index])]
    missed = (*failures, *range(len(given), len(expected)))
    kinds = by_kind(cases, missed)
    if len(given) < len(expected):
        return replace(
            run.report(exercise.name, STOPPED),
            tried=f"{len(given) + 1:,} of the {len(expected):,} cases",
            kinds=kinds,
            missed=missed,
            failure=replace(exercise.failure(len(given), None, rules), printed=run.printed),
            printed="",
        )
    report = Report(exercise.name, PASSED, "Every answer is right.", cases.tried, kinds)
    report = replace(report, missed=missed, tried_detail=cases.detail)
    if not failures:
        return replace(report, printed=run.printed)
    if run.changed_case is not None:
        return _keeps_state(report, exercise, run.changed_case, len(failures), rules)
    return _explained(report, exercise, run, failures, rules)


def by_kind(cases: Cases, missed: Sequence[int]) -> tuple[KindResult, ...]:
    wrong = Counter(cases.all[index].kind for index in missed)
    return tuple(
        KindResult(kind, total - wrong[kind], total, cases.labels.get(kind, ""))
        for kind, total in Counter(case.kind for case in cases.all).items()
    )


def _keeps_state(
    report: Report, exercise: CaseExercise, changed_case: int, wrong: int, rules: object
) -> Report:
    """No answer is shown and no pattern is sought, since each depends on the calls before it."""
    message = (
        f"Wrong on {wrong:,} of {len(exercise.expected(rules)):,} cases. Called twice on the case "
        "below, your function gave two different results. Does it keep something from one call to "
        "the next, in a global variable or in a default such as `seen=[]`? Start afresh inside "
        "the function."
    )
    failure = exercise.failure(changed_case, None, rules)
    return replace(report, status=FAILED, message=message, cause=Cause.KEEPS_STATE, failure=failure)


def _explained(
    report: Report, exercise: CaseExercise, run: Run, failures: Sequence[int], rules: object
) -> Report:
    cases, expected = exercise.cases_under(rules).all, exercise.expected(rules)
    given = run.outcomes[: len(cases)]
    always_raises = all(outcome.crashed for outcome in given)
    is_constant = always_raises or all(agree(outcome, given[0]) for outcome in given)

    found = [] if is_constant else Finder(exercise.known_facts(rules), given, failures).findings()
    # A group with nothing to say is dropped, unless it holds the crash that the report tells of.
    telling = [each for each in found if each.finding.when or each.finding.does]
    if telling and not given[found[0].example].crashed:
        shown = telling[0].example
    else:
        shown = found[0].example if found else failures[0]
    asker = cache(partial(exercise.mistaken_asker, rules))
    is_a_guess = is_constant or _hands_back_an_argument(exercise, cases, given)
    diagnosis = Diagnosis(cases, given, expected, failures, asker, is_a_guess)
    named, is_whole = diagnosis.among(exercise.suspects(rules), [f.failures for f in found])

    findings = _worth_saying(telling, is_cause_known=bool(named and is_whole))
    if is_constant and len(cases) > 1 and not always_raises:
        lacks_return = given[0].returned_none and all(expected[i].has_answer for i in failures)
        does = _ALWAYS_NONE if lacks_return else _ALWAYS_THE_SAME
        findings = [Finding((), does, len(failures), len(cases), is_only=True)]

    failure = exercise.failure(shown, given[shown], rules)
    if shown == next((index for index in failures if given[index].crashed), None):
        failure = replace(failure, printed=run.printed_by_first_crash)
    cause, message = _cause(exercise, rules, run, shown, failures)
    if reminder := on_defaults(exercise, cases[shown].args):
        message = f"{reminder} {message}" if given[shown].crashed else f"{message} {reminder}"
    return replace(
        report,
        status=FAILED,
        message=message,
        cause=cause,
        trouble=run.trouble,
        failure=failure,
        mistake=", and ".join(mistake.name for mistake in named) or None,
        mistake_keys=tuple(mistake.key for mistake in named),
        advice=" ".join(exercise.advice(mistake, rules) for mistake in named).strip(),
        is_partly_named=bool(named and not is_whole),
        found=tuple(findings),
    )


def _hands_back_an_argument(
    exercise: CaseExercise, cases: Sequence[Case], given: Sequence[Outcome]
) -> bool:
    """As `return hand` does."""
    for place in range(exercise.fewest_arguments):
        pairs = zip(given, cases, strict=True)
        if all(values_agree(outcome.value, case.args[place]) for outcome, case in pairs):
            return True
    return False


def _worth_saying(found: Sequence[Found], is_cause_known: bool) -> list[Finding]:
    findings = [each.finding for each in found]
    if is_cause_known:  # A further finding that holds only in part would distract from the cause.
        findings[1:] = [finding for finding in findings[1:] if finding.wrong == finding.cases]
    return findings


def _cause(
    exercise: CaseExercise, rules: object, run: Run, shown: int, failures: Sequence[int]
) -> tuple[Cause, str]:
    """Why the run failed, as told by the case at index `shown`, and the report's first sentence."""
    form, expected = exercise.form, exercise.expected(rules)
    count = f"Wrong on {len(failures):,} of {len(expected):,} cases."
    outcome = run.outcomes[shown]
    if outcome.crashed:
        return run.trouble.cause or Cause.RAISED, f"{count} {run.problem}"
    if sentences := difference(exercise, shown, outcome, rules):
        return Cause.WRONG_ANSWERS, f"{count} {sentences}"
    if run.printed and all(each.returned_none for each in run.outcomes):
        return Cause.PRINTS, f"Your function prints but returns nothing. `return` {form.expects}."
    if outcome.returned_none and any(right.returned_none for right in expected):
        return Cause.WRONG_ANSWERS, count  # None is an answer in this exercise.
    if outcome.returned_none:
        advice = "Here your function returned `None`. Is a `return` missing?"
        return Cause.RETURNS_NONE, f"{count} {advice}"
    if outcome.is_unreadable:
        return Cause.WRONG_FORM, f"{count} It should return {form.expects}."
    if is_rounded([(run.outcomes[index].value, expected[index].value) for index in failures]):
        advice = "Your numbers are the right ones, but rounded. Return them without rounding."
        return Cause.ROUNDED, f"{count} {advice}"
    return Cause.WRONG_ANSWERS, count

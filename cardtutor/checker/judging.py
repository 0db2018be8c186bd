"""Compares a function's answers with the right ones, and makes the report."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from functools import cache, partial
from itertools import chain
from typing import TYPE_CHECKING

from cardlib.ui.answer_forms import NOTHING, RAISED, UNREADABLE, Form
from cardtutor.checker.diagnosis import Diagnosis
from cardtutor.checker.exercise import Cases, Run
from cardtutor.checker.findings import Failures
from cardtutor.checker.report import FAILED, PASSED, STOPPED, Cause, Finding, KindResult, Report
from cardtutor.checker.tips import is_rounded

if TYPE_CHECKING:
    from cardtutor.checker.kinds.function import FunctionExercise


def judge(exercise: FunctionExercise, run: Run, rules: object) -> Report:
    if run.stopped and run.stopped != STOPPED:
        return run.report(exercise.name, run.stopped)
    cases, expected = exercise.cases_under(rules), exercise.expected(rules)
    given = run.answers[: len(expected)]
    failures = [index for index, answer in enumerate(given) if answer != expected[index]]
    kinds = _by_kind(cases, failures, answered=len(given))
    if len(given) < len(expected):
        return replace(
            run.report(exercise.name, STOPPED),
            tried=f"{len(given) + 1:,} of the {len(expected):,} cases",
            kinds=kinds,
            failure=exercise.failure(len(given), None, rules),
        )
    report = Report(exercise.name, PASSED, "Every answer is right.", cases.tried, kinds)
    report = replace(report, tried_detail=cases.detail, printed=run.printed)
    return _explained(report, exercise, run, failures, rules) if failures else report


def _by_kind(cases: Cases, failures: Sequence[int], answered: int) -> tuple[KindResult, ...]:
    missed = Counter(cases.all[i].kind for i in chain(failures, range(answered, len(cases.all))))
    return tuple(
        KindResult(kind, total - missed[kind], total, cases.labels.get(kind, ""))
        for kind, total in Counter(case.kind for case in cases.all).items()
    )


def _explained(
    report: Report, exercise: FunctionExercise, run: Run, failures: Sequence[int], rules: object
) -> Report:
    cases, expected = exercise.cases_under(rules).all, exercise.expected(rules)
    given, form = run.answers[: len(cases)], exercise.form
    is_constant = len(set(given)) == 1
    found = []
    if not is_constant:
        found = Failures(cases, given, expected, form, *exercise.facts(rules)).describe()
    asker = cache(partial(exercise.mistaken_asker, rules))
    diagnosis = Diagnosis(cases, given, expected, failures, asker)
    named, is_whole = diagnosis.among(exercise.suspects(rules), [f.failures for f in found])

    findings = [f.finding for f in found if f.finding.when or f.finding.does]
    if named and is_whole:  # The cause is known, so a loose finding would only distract.
        findings[1:] = [finding for finding in findings[1:] if finding.wrong == finding.cases]
    if is_constant and len(cases) > 1 and given[0] != RAISED:
        does = "you return `None`" if given[0] == NOTHING else "you give one and the same answer"
        findings = [Finding((), does, len(failures), len(cases), is_only=True)]

    shown = found[0].example if found else failures[0]
    cause, message = _cause(form, run, shown, failures, expected)
    return replace(
        report,
        status=FAILED,
        message=message,
        cause=cause,
        trouble=run.trouble,
        failure=exercise.failure(shown, given[shown], rules),
        mistake=", and ".join(mistake.name for mistake in named) or None,
        mistake_keys=tuple(mistake.key for mistake in named),
        advice=" ".join(exercise.advice(mistake, rules) for mistake in named).strip(),
        is_partly_named=bool(named and not is_whole),
        found=tuple(findings),
    )


def _cause(
    form: Form, run: Run, shown: int, failures: Sequence[int], expected: Sequence[str]
) -> tuple[Cause, str]:
    count, answer = f"Wrong on {len(failures):,} of {len(expected):,} cases.", run.answers[shown]
    if answer == RAISED:
        return run.trouble.cause or Cause.RAISED, f"{count} {run.problem}"
    if run.printed and set(run.answers) == {NOTHING}:
        return Cause.PRINTS, f"Your function prints but returns nothing. `return` {form.expects}."
    if answer == NOTHING:
        advice = "Here your function returned `None`. Is a `return` missing?"
        return Cause.RETURNS_NONE, f"{count} {advice}"
    if answer.startswith(UNREADABLE):
        return Cause.WRONG_FORM, f"{count} It should return {form.expects}."
    if is_rounded([run.answers[i] for i in failures], [expected[i] for i in failures]):
        advice = "Your numbers are the right ones, but rounded. Return them without rounding."
        return Cause.ROUNDED, f"{count} {advice}"
    return Cause.WRONG_ANSWERS, count

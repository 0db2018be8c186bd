"""What wrong answers to a teacher's exercise would earn, so that no mark comes as a surprise."""

from collections.abc import Iterator

from cardtutor.checker import credit
from cardtutor.checker.judging import by_kind
from cardtutor.checker.outcome import agree
from cardtutor.checker.recorded import RecordedExercise
from cardtutor.checker.report import FAILED, PASSED, Report
from cardtutor.classroom.assignment import Assignment
from cardtutor.classroom.phrases import number

RULE_NAMES = {
    credit.CreditBy.CASES: "credit by the share of wrong cases",
    credit.CreditBy.KINDS: "credit by kinds of case",
    credit.CreditBy.ALL: "all or nothing",
}


def preview(assignment: Assignment) -> Iterator[str]:
    """Lines for the console."""
    for name, exercise in assignment.own.items():
        cases, points = exercise.cases_under(None), assignment.points[name]
        size = f"{len(cases.all):,} cases" if len(cases.all) > 1 else "1 case"
        if cases.hidden:
            size += f", {cases.hidden:,} of them hidden"
        yield f"{name} ({size}; {RULE_NAMES[exercise.credit_by]}). Out of {number(points)}:"
        for what, ways in _wrong_answers(exercise).items():
            share = max(_share(assignment, exercise, missed) for missed in ways)
            yield f"  {number(share * points):>6}  {what}"


def _wrong_answers(exercise: RecordedExercise) -> dict[str, list[credit.Missed]]:
    """For each sort of wrong answer, the cases that it misses. Of several, the best counts."""
    found: dict[str, list[credit.Missed]] = {}
    for mistake in exercise.recording.mistakes:
        verdicts = map(agree, mistake.answers, exercise.expected(None))
        missed = [index for index, is_right in enumerate(verdicts) if not is_right]
        found[f"a program that {mistake.name}"] = [missed]
    found["the best constant"] = credit.missed_by_constants(exercise)
    if exercise.recording.hidden:
        table = "a table of the worksheet's answers, and a constant or an argument for the rest"
        found[table] = credit.missed_by_tables(exercise)
    return found


def _share(assignment: Assignment, exercise: RecordedExercise, missed: credit.Missed) -> float:
    """By a report that has only what credit needs, since findings are slow to make."""
    kinds = by_kind(exercise.cases_under(None), tuple(missed))
    status = FAILED if missed else PASSED
    report = Report(exercise.name, status, "", kinds=kinds, missed=tuple(missed))
    return assignment.credit(report).share

"""How an assignment differs from the one that it replaces, in sentences for the teacher."""

from collections.abc import Iterator
from dataclasses import replace

from cardtutor.checker.credit import CreditBy
from cardtutor.checker.outcome import Outcome, agree
from cardtutor.checker.recorded import RecordedExercise, Recording
from cardtutor.classroom.assignment import Assignment
from cardtutor.classroom.phrases import counted, number
from cardtutor.classroom.worksheet.credit_preview import RULE_NAMES
from cardtutor.classroom.worksheet.plan import Plan
from cardtutor.classroom.worksheet.released_credit import grouping
from cardtutor.classroom.worksheet.setup_record import AUTOGRADER, SetupRecord


def changes(old: Plan, new: Plan) -> Iterator[str]:
    yield from _of_the_assignment(old.assignment, new.assignment)
    if old.house_rules != new.house_rules:
        before, after = (", ".join(plan.house_rules) or "none" for plan in (old, new))
        yield f"House rules: {before} before, {after} now."
    yield from _of_the_options(old.setup, new.setup)


def _of_the_assignment(old: Assignment, new: Assignment) -> Iterator[str]:
    if old.title != new.title:
        yield f"The title was '{old.title}', and is now '{new.title}'."
    if removed := [name for name in old.points if name not in new.points]:
        yield f"Taken off the worksheet: {', '.join(removed)}."
    if added := [name for name in new.points if name not in old.points]:
        yield f"Added to the worksheet: {', '.join(added)}."
    in_both = [name for name in new.points if name in old.points]
    if in_both != [name for name in old.points if name in new.points]:
        yield "The exercises are in another order."
    for name in in_both:
        if old.points[name] != new.points[name]:
            before = counted(old.points[name], "point")
            yield f"{name} was worth {before}, and is now worth {number(new.points[name])}."
        if name in old.own and name in new.own:
            yield from _of_an_exercise(old.own[name], new.own[name])
    if number(old.out_of) != number(new.out_of):
        yield f"The total was out of {number(old.out_of)}, and is now out of {number(new.out_of)}."


def _of_an_exercise(old: RecordedExercise, new: RecordedExercise) -> Iterator[str]:
    before, after = _answers_by_case(old), _answers_by_case(new)
    in_both = [case for case in after if case in before]
    parts = []
    if mended := sum(not _is_the_same(after[case], before[case]) for case in in_both):
        parts.append(f"the right answer has changed in {mended} of {counted(len(in_both), 'case')}")
    if added := len(after) - len(in_both):
        parts.append(f"{counted(added, 'case')} added")
    if removed := len(before) - len(in_both):
        parts.append(f"{counted(removed, 'case')} removed")
    if old.recording.hidden != new.recording.hidden:
        hidden = counted(new.recording.hidden, "hidden case")
        parts.append(f"it has {hidden}, where it had {old.recording.hidden}")
    elif _hidden_cases(old) != _hidden_cases(new):
        parts.append("other cases are hidden")
    if old.credit_by is not new.credit_by:
        was, now = RULE_NAMES[old.credit_by], RULE_NAMES[new.credit_by]
        parts.append(f"the rule of credit changes from {was} to {now}, so marks may change")
    elif new.credit_by is CreditBy.KINDS and _are_regrouped(old, new):
        parts.append("its cases fall into other kinds, so partial credit may change")
    if old.task != new.task:
        parts.append("the task is reworded")
    if old.params != new.params:
        parts.append("the parameters have changed")
    if not parts and _all_but_the_answers(old.recording) != _all_but_the_answers(new.recording):
        parts.append("its declaration has changed, but not its cases or their right answers")
    if parts:
        yield f"{new.name}: {'; '.join(parts)}."


def _is_the_same(one: Outcome, other: Outcome) -> bool:
    """Both ways round, since an `any_of` agrees with one that allows more."""
    return agree(one, other) and agree(other, one)


def _hidden_cases(exercise: RecordedExercise) -> set[str]:
    cases = exercise.cases_under(None)
    return {repr(case.args) for case in cases.all[len(cases.shown) :]}


def _are_regrouped(old: RecordedExercise, new: RecordedExercise) -> bool:
    before = {repr(case.args): case.kind for case in old.cases_under(None).all}
    after = {repr(case.args): case.kind for case in new.cases_under(None).all}
    in_both = [case for case in after if case in before]
    return grouping([before[c] for c in in_both]) != grouping([after[c] for c in in_both])


def _all_but_the_answers(recording: Recording) -> str:
    """An earlier release wrote the same answers in another form, in the labels of kinds too."""
    mistakes = [mistake._replace(answers=()) for mistake in recording.mistakes]
    rest = replace(recording, answers=(), mistakes=mistakes, kinds=(), example="", first_version=0)
    return rest.pack()


def _answers_by_case(exercise: RecordedExercise) -> dict[str, Outcome]:
    cases = [repr(case.args) for case in exercise.cases_under(None).all]
    return dict(zip(cases, exercise.expected(None), strict=True))


def _of_the_options(old: SetupRecord, new: SetupRecord) -> Iterator[str]:
    if old.site != new.site:
        yield f"The site: {old.site or 'none'} before, {new.site or 'none'} now."
    extras = [
        ("--gradescope", AUTOGRADER, old.gradescope, new.gradescope),
        ("--nbgrader", "the nbgrader source", old.nbgrader, new.nbgrader),
    ]
    for option, file, was_on, is_on in extras:
        if was_on and not is_on:
            yield f"Without {option}, {file} is removed."
        elif is_on and not was_on:
            yield f"With {option}, {file} is added."

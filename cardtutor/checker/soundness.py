"""Finds what is wrong with a teacher's exercise when it is declared, not when it is marked."""

import inspect
from collections.abc import Sequence

from cardlib.cards import quote
from cardtutor.checker.arguments import as_passed
from cardtutor.checker.calls import run_calls
from cardtutor.checker.catalogue import DeclarationError
from cardtutor.checker.diagnosis import alike
from cardtutor.checker.exercise import Args, Run
from cardtutor.checker.kinds.function import FunctionExercise
from cardtutor.checker.mistake import Mistake, Program
from cardtutor.checker.outcome import Outcome, agree
from cardtutor.checker.report import DELEGATED, NOT_ATTEMPTED, Cause
from cardtutor.checker.values import first_unreadable

_PLAIN = inspect.Parameter.POSITIONAL_ONLY, inspect.Parameter.POSITIONAL_OR_KEYWORD


def name_and_params(function: Program) -> tuple[str, tuple[str, ...]]:
    if not inspect.isfunction(inspect.unwrap(function)) or not function.__name__.isidentifier():
        raise DeclarationError(f"`@exercise` goes above a `def`, not {quote(function)}.")
    params = inspect.signature(function).parameters
    if not params or any(p.kind not in _PLAIN or p.default is not p.empty for p in params.values()):
        advice = "it needs one or more plain parameters, with no `*` and no defaults"
        raise DeclarationError(f"{function.__name__}: {advice}.")
    return function.__name__, tuple(params)


def try_cases(exercise: FunctionExercise, cases: Sequence[Args]) -> None:
    """The reference must answer every case, and answer it in the same way twice."""
    first = _outcomes(exercise, exercise.program(None), cases, "the function")
    second = _outcomes(exercise, exercise.program(None), cases[::-1], "the function")[::-1]
    for args, one, other in zip(cases, first, second, strict=True):
        if not agree(other, one):
            both = f"{quote(one.value)}, then {quote(other.value)}"
            said = f"answers {_call(exercise, args)} in two ways: {both}"
            raise DeclarationError(f"{exercise.name}: the function {said}.")
    if all(outcome.returned_none for outcome in first):
        raise DeclarationError(f"{exercise.name}: the function returns nothing. Use `return`.")


def try_reference(exercise: FunctionExercise) -> None:
    """Every right answer must be plain data, and one of the words if the exercise lists any."""
    cases = exercise.cases_under(None).all
    for case, outcome in zip(cases, exercise.expected(None), strict=True):
        if exercise.form.choices and not outcome.has_answer:
            said = f"gives {outcome.value!r}, which is not in `one_of`"
            raise DeclarationError(f"{exercise.name}: {_call(exercise, case.args)} {said}.")
        # Only a description is kept of it, which a wrong answer might share.
        if culprit := first_unreadable(outcome.value):
            raise DeclarationError(
                f"{exercise.name}: the answer {quote(culprit.description)} cannot be compared. "
                "Return numbers of up to 300 digits, text or None, in lists, tuples, sets or "
                "dictionaries."
            )


def try_mistake(exercise: FunctionExercise, mistake: Mistake, others: Sequence[Mistake]) -> None:
    assert mistake.program
    cases, who = [case.args for case in exercise.cases_under(None).all], f'"{mistake.name}"'
    given = _outcomes(exercise, mistake.program, cases, f"the mistake {who}", may_raise=True)
    if all(outcome.raised for outcome in given):  # Run it again, to be told what it raises.
        _outcomes(exercise, mistake.program, cases[:1], f"the mistake {who}")
    if all(map(agree, given, exercise.expected(None))):
        advice = "Add a case that shows it, or drop it."
        raise DeclarationError(
            f"{exercise.name}: the mistake {who} is right on every case. {advice}"
        )
    for other in others:
        ask = exercise.mistaken_asker(None, other)
        if all(map(alike, map(ask, cases), given)):
            said = f'no case tells the mistake {who} from "{other.name}"'
            raise DeclarationError(f"{exercise.name}: {said}.")


def _outcomes(
    exercise: FunctionExercise,
    program: Program,
    cases: Sequence[Args],
    who: str,
    may_raise: bool = False,
) -> tuple[Outcome, ...]:
    run = run_calls(exercise, program, exercise.asker(program), cases)
    has_raised = any(outcome.raised for outcome in run.outcomes)
    if run.stopped or (has_raised and not may_raise):
        raise DeclarationError(f"{exercise.name}: {who} {_what_happened(exercise, run, cases)}")
    return run.outcomes


def _what_happened(exercise: FunctionExercise, run: Run, cases: Sequence[Args]) -> str:
    if run.stopped == DELEGATED:
        return "calls cardlib's rules. Write it out, or allow that with `may_use_cardlib=True`."
    if run.stopped == NOT_ATTEMPTED:
        return "has no code yet."
    if run.trouble.cause is Cause.WRONG_PARAMETERS:
        return f"must take ({', '.join(exercise.params)})."
    if run.stopped:
        index = len(run.outcomes)
    else:
        index = next(at for at, outcome in enumerate(run.outcomes) if outcome.raised)
    call = _call(exercise, cases[index])
    if run.trouble.exception:
        where = "".join(f", at `{line}`" for line in run.trouble.lines[-1:])
        name = run.trouble.missing_name
        advice = name and f" Define `{name}` above the exercise."
        return f"raises {run.trouble.exception} on {call}{where}.{advice}"
    return f"gives no answer to {call}. {run.problem}"


def _call(exercise: FunctionExercise, args: Args) -> str:
    return f"{exercise.name}({', '.join(map(quote, as_passed(args)))})"

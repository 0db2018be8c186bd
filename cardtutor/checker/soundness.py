"""Finds what is wrong with a teacher's exercise when it is declared, not when it is marked."""

import inspect
from collections.abc import Sequence

from cardlib.cards import quote
from cardlib.ui.answer_forms import NOTHING, RAISED, UNREADABLE, as_passed
from cardtutor.checker.calls import run_calls
from cardtutor.checker.catalogue import DeclarationError
from cardtutor.checker.exercise import Args, Run
from cardtutor.checker.kinds.function import FunctionExercise
from cardtutor.checker.mistake import Mistake, Program
from cardtutor.checker.report import DELEGATED, NOT_ATTEMPTED, Cause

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
    first = _answers(exercise, exercise.program(None), cases, "the function")
    second = _answers(exercise, exercise.program(None), cases[::-1], "the function")[::-1]
    for args, one, other in zip(cases, first, second, strict=True):
        if one != other:
            said = f"answers {_call(exercise, args)} in two ways: {quote(one)}, then {quote(other)}"
            raise DeclarationError(f"{exercise.name}: the function {said}.")
    if set(first) == {NOTHING}:
        raise DeclarationError(f"{exercise.name}: the function returns nothing. Use `return`.")


def try_reference(exercise: FunctionExercise) -> None:
    cases = exercise.cases_under(None).all
    for case, answer in zip(cases, exercise.expected(None), strict=True):
        if exercise.form.choices and answer.startswith(UNREADABLE):
            said = f"gives {answer[1:]}, which is not in `one_of`"
            raise DeclarationError(f"{exercise.name}: {_call(exercise, case.args)} {said}.")


def try_mistake(exercise: FunctionExercise, mistake: Mistake, others: Sequence[Mistake]) -> None:
    assert mistake.program
    cases, who = [case.args for case in exercise.cases_under(None).all], f'"{mistake.name}"'
    given = _answers(exercise, mistake.program, cases, f"the mistake {who}", may_raise=True)
    if set(given) == {RAISED}:
        _answers(exercise, mistake.program, cases[:1], f"the mistake {who}")
    if list(given) == exercise.expected(None):
        advice = "Add a case that shows it, or drop it."
        raise DeclarationError(
            f"{exercise.name}: the mistake {who} is right on every case. {advice}"
        )
    for other in others:
        ask = exercise.mistaken_asker(None, other)
        if all(ask(args) == answer for args, answer in zip(cases, given, strict=True)):
            said = f'no case tells the mistake {who} from "{other.name}"'
            raise DeclarationError(f"{exercise.name}: {said}.")


def _answers(
    exercise: FunctionExercise,
    program: Program,
    cases: Sequence[Args],
    who: str,
    may_raise: bool = False,
) -> tuple[str, ...]:
    run = run_calls(exercise, program, exercise.asker(program), cases)
    if run.stopped or (RAISED in run.answers and not may_raise):
        raise DeclarationError(f"{exercise.name}: {who} {_what_happened(exercise, run, cases)}")
    return run.answers


def _what_happened(exercise: FunctionExercise, run: Run, cases: Sequence[Args]) -> str:
    if run.stopped == DELEGATED:
        return "calls cardlib's rules. Write it out, or allow that with `may_use_cardlib=True`."
    if run.stopped == NOT_ATTEMPTED:
        return "has no code yet."
    if run.trouble.cause is Cause.WRONG_PARAMETERS:
        return f"must take ({', '.join(exercise.params)})."
    call = _call(exercise, cases[len(run.answers) if run.stopped else run.answers.index(RAISED)])
    if run.trouble.exception:
        where = "".join(f", at `{line}`" for line in run.trouble.lines[-1:])
        name = run.trouble.missing_name
        advice = name and f" Define `{name}` above the exercise."
        return f"raises {run.trouble.exception} on {call}{where}.{advice}"
    return f"gives no answer to {call}. {run.problem}"


def _call(exercise: FunctionExercise, args: Args) -> str:
    return f"{exercise.name}({', '.join(map(quote, as_passed(args)))})"

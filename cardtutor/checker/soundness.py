"""Finds what is wrong with a teacher's exercise when it is declared, not when it is marked."""

from collections.abc import Sequence

from cardlib.cards import quote
from cardtutor.checker.arguments import as_called
from cardtutor.checker.calls import run_calls
from cardtutor.checker.catalogue import DeclarationError
from cardtutor.checker.compared import NEVER_AN_ANSWER, Compared, is_cut
from cardtutor.checker.diagnosis import alike
from cardtutor.checker.exercise import Args, Run
from cardtutor.checker.kinds.function import FunctionExercise
from cardtutor.checker.mistake import Mistake, Program
from cardtutor.checker.outcome import Outcome, agree, values_agree
from cardtutor.checker.parameters import heading_of
from cardtutor.checker.printed_output import MAX_CHARACTERS_PER_CALL
from cardtutor.checker.report import DELEGATED, NOT_ATTEMPTED, Cause
from cardtutor.checker.several import AnyOfUsedAsAValue, EmptyAnyOf
from cardtutor.checker.side_effects import uncompared_effects
from cardtutor.checker.values import (
    AnyOf,
    first_unreadable,
    holds_any_of,
    options_of,
    parts_of,
    shortened,
)

# Half of what is kept of a call, which leaves room for a student's spaces at the ends of lines.
_MOST_PRINTED = MAX_CHARACTERS_PER_CALL // 2


def read_options(name: str, raises: object, prints: object, check_arguments: object) -> Compared:
    for option, setting in ("prints", prints), ("check_arguments", check_arguments):
        if not isinstance(setting, bool):
            raise DeclarationError(f"{name}: `{option}` is True or False, not {quote(setting)}.")
    classes = raises if isinstance(raises, tuple | list) else [raises]
    names = tuple(_exception_name(name, each) for each in classes)
    return Compared(names, prints=bool(prints), arguments=bool(check_arguments))


def _exception_name(name: str, declared: object) -> str:
    if not (isinstance(declared, type) and issubclass(declared, BaseException)):
        raise DeclarationError(
            f"{name}: `raises` takes a class such as ValueError, or a tuple of classes, "
            f"not {quote(declared)}."
        )
    if declared in (Exception, BaseException):
        raise DeclarationError(
            f"{name}: with `raises={declared.__name__}`, any slip would count as an answer. "
            "Name a narrower class, such as ValueError."
        )
    if issubclass(declared, NEVER_AN_ANSWER) or not issubclass(declared, Exception):
        raise DeclarationError(
            f"{name}: {declared.__name__} stops a check, so it cannot be an answer. "
            "Name another class, such as ValueError."
        )
    return declared.__name__


def try_cases(exercise: FunctionExercise, cases: Sequence[Args]) -> None:
    """The reference must answer every case, and answer it in the same way twice."""
    key = exercise.program(None)
    first = _outcomes(exercise, key, cases, "the function")
    if heading_of(key).defaults != exercise.defaults:
        raise DeclarationError(
            f"{exercise.name}: the function changes a default argument, so each call depends on "
            "the last. Make the default None, and build the value inside the function."
        )
    second = _outcomes(exercise, key, cases[::-1], "the function")[::-1]
    for args, one, other in zip(cases, first, second, strict=True):
        if not agree(other, one):
            both = f"{_briefly(exercise, one)}, then {_briefly(exercise, other)}"
            said = f"answers {_call(exercise, args)} in two ways: {both}"
            raise DeclarationError(f"{exercise.name}: the function {said}.")
    if all(map(_shows_nothing, cases, first)):
        advice = ["Use `return`."]
        for effect in uncompared_effects(exercise, key, cases):
            advice.append(f"It {effect.does}: to compare that, add `{effect.option}`.")
        raise DeclarationError(f"{exercise.name}: the function returns nothing. {' '.join(advice)}")


def _briefly(exercise: FunctionExercise, outcome: Outcome) -> str:
    if exercise.compared == Compared():
        return quote(outcome.value)
    return shortened(f"it {exercise.in_words(outcome)}")


def _shows_nothing(args: Args, outcome: Outcome) -> bool:
    """Would a function that does nothing at all be right on this case?"""
    is_unchanged = outcome.arguments is None or values_agree(outcome.arguments, as_called(args))
    return outcome.returned_none and not outcome.printed and is_unchanged


def try_reference(exercise: FunctionExercise) -> None:
    """Every right outcome must be one that can be compared, and fit the exercise's options."""
    expected = exercise.expected(None)
    for case, outcome in zip(exercise.cases_under(None).all, expected, strict=True):
        _try_outcome(exercise, case.args, outcome)

    raised = {outcome.raised for outcome in expected}
    for name in exercise.compared.raises:
        if name not in raised:
            advice = "Add a case that does, or take it out of `raises`."
            raise DeclarationError(f"{exercise.name}: no case raises {name}. {advice}")

    parts = (part for outcome in expected for part in parts_of(outcome.value))
    choices = [part.options for part in parts if isinstance(part, AnyOf)]
    if choices and all(map(_is_one_collection, choices)):
        raise DeclarationError(
            f"{exercise.name}: `any_of` is only ever given one answer, which is a collection. "
            "If its items are the right answers, write `any_of(*answers)`."
        )


def _is_one_collection(options: Sequence[object]) -> bool:
    return len(options) == 1 and isinstance(options[0], list | tuple | set | frozenset)


def _try_outcome(exercise: FunctionExercise, args: Args, outcome: Outcome) -> None:
    if exercise.form.choices and not outcome.raised:
        for answer in options_of(outcome.value):
            if answer not in exercise.form.choices:
                said = f"gives {answer!r}, which is not in `one_of`"
                raise DeclarationError(f"{exercise.name}: {_call(exercise, args)} {said}.")
    if len(outcome.printed or "") > _MOST_PRINTED or is_cut(outcome):
        raise DeclarationError(
            f"{exercise.name}: {_call(exercise, args)} prints more than {_MOST_PRINTED:,} "
            "characters. Use smaller cases."
        )
    if holds_any_of(outcome.arguments):
        said = "leaves `any_of(...)` in an argument, but it can only be returned"
        raise DeclarationError(f"{exercise.name}: {_call(exercise, args)} {said}.")
    # Only a description is kept of an unreadable value, which a wrong answer might share.
    for what, value in ("the answer", outcome.value), ("the argument's item", outcome.arguments):
        if culprit := first_unreadable(value):
            raise DeclarationError(
                f"{exercise.name}: {what} {quote(culprit.description)} cannot be compared. "
                "Return numbers of up to 300 digits, text or None, in lists, tuples, sets or "
                "dictionaries."
            )


def try_mistake(exercise: FunctionExercise, mistake: Mistake, others: Sequence[Mistake]) -> None:
    assert mistake.program
    cases, who = [case.args for case in exercise.cases_under(None).all], f'"{mistake.name}"'
    given = _outcomes(exercise, mistake.program, cases, f"the mistake {who}", may_crash=True)
    if all(outcome.crashed for outcome in given):  # Run it again, to be told what it raises.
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
    may_crash: bool = False,
) -> tuple[Outcome, ...]:
    run = run_calls(exercise, program, exercise.asker(program), cases)
    has_crashed = any(outcome.crashed for outcome in run.outcomes)
    if run.stopped or (has_crashed and not may_crash):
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
        index = next(at for at, outcome in enumerate(run.outcomes) if outcome.crashed)
    call = _call(exercise, cases[index])
    if not run.trouble.exception:
        return f"gives no answer to {call}. {run.problem}"

    where = f", at `{run.trouble.lines[-1]}`" if run.trouble.lines else ""
    if run.trouble.exception == EmptyAnyOf.__name__:
        return f"has no right answer to {call}{where}: `any_of` needs at least one."
    if run.trouble.exception == AnyOfUsedAsAValue.__name__:
        return (
            f"uses `any_of(...)` as a value on {call}{where}. It can only be returned, alone or in "
            "a list, a tuple or a dictionary's value. Let a helper work out all the answers, and "
            "return `any_of(*answers)`."
        )
    said = f"raises {run.trouble.exception} on {call}{where}."
    if run.trouble.missing_name:
        return f"{said} Define `{run.trouble.missing_name}` above the exercise."
    if run.trouble.lines and run.trouble.lines[-1].startswith("raise ") and not run.stopped:
        return f"{said} If that is the right answer, name the class in `raises=`."
    return said


def _call(exercise: FunctionExercise, args: Args) -> str:
    return f"{exercise.name}({', '.join(map(quote, as_called(args)))})"

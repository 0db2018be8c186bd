"""Calls a learner's function many times, and puts whatever goes wrong into plain words."""

import dis
import inspect
import linecache
import traceback
from collections.abc import Callable, Iterable
from types import FunctionType
from typing import Any, TypeVar

from cardlib.cards import quote
from cardlib.checker import watchdog
from cardlib.checker.call_guards import AskedForInput, Delegated, sheltered, without_referee
from cardlib.checker.exercise import CodeExercise, Run
from cardlib.checker.report import DELEGATED, NOT_ATTEMPTED, NOT_CHECKED, STOPPED
from cardlib.checker.tips import tip_for
from cardlib.ui.answer_forms import RAISED

Item = TypeVar("Item")
_IDLE_STEPS = {"RESUME", "NOP", "RETURN_VALUE", "POP_TOP"}
_LONGEST_MESSAGE = 300

_STOPS: dict[type[BaseException], str] = {
    watchdog.TooSlow: "One call was still running after a few seconds. Is there a loop that "
    "never ends?",
    RecursionError: "Your function calls itself without end (endless recursion).",
    MemoryError: "Your function needs too much memory. Does a list or a generator never end?",
    AskedForInput: "Your function calls `input()`. It gets all that it needs as arguments.",
    SystemExit: "Your function calls `exit()` or `sys.exit()`. To answer, use `return`.",
}


class Unusable(Exception):
    """An answer that cannot be used, with the reason in words for the learner."""


def run_calls(
    exercise: CodeExercise, function: Any, ask: Callable[[Item], str], items: Iterable[Item]
) -> Run:
    """Collect `ask(item)` for each item, where `ask` calls the learner's function."""
    if refusal := _refusal(exercise, function):
        return refusal
    answers: list[str] = []
    stopped = problem = ""

    def work() -> None:
        nonlocal problem
        for item in items:
            try:
                answers.append(ask(item))
            except (RecursionError, MemoryError, NotImplementedError):
                raise
            except Exception as error:
                problem = problem or describe_exception(exercise, error)
                answers.append(RAISED)

    with sheltered() as printed:
        try:
            with without_referee(exercise.may_use):
                watchdog.watch(work, answers.__len__)
        except KeyboardInterrupt:
            raise
        except BaseException as error:
            stopped, problem = _why_stopped(exercise, error, started=bool(answers))
    return Run(() if stopped == DELEGATED else tuple(answers), stopped, problem, printed.start())


def _why_stopped(exercise: CodeExercise, error: BaseException, started: bool) -> tuple[str, str]:
    if isinstance(error, Delegated):
        return DELEGATED, (
            "Your function hands the work to cardlib's own rules. They are the referee here: "
            "work the answer out from the strings yourself."
        )
    if isinstance(error, NotImplementedError) and not started:
        return NOT_ATTEMPTED, _invitation(exercise)
    known = (text for kind, text in _STOPS.items() if isinstance(error, kind))
    return STOPPED, next(known, None) or describe_exception(exercise, error)


def _invitation(exercise: CodeExercise) -> str:
    return (
        "Put your code in place of the `...` and run the cell again. "
        f'For a nudge, run `hint("{exercise.name}")`.'
    )


def _refusal(exercise: CodeExercise, function: Any) -> Run | None:
    name = exercise.name
    if function is ... or _does_nothing(function):
        return Run((), NOT_ATTEMPTED, _invitation(exercise))
    if not callable(function):
        advice = f'Pass the function itself, with no brackets after it: `check("{name}", {name})`.'
        return Run((), NOT_CHECKED, f"You passed {quote(function)}, not a function. {advice}")
    try:
        signature = inspect.signature(function)
    except ValueError:  # Some built-ins have none.
        return None
    try:
        signature.bind(*exercise.params)
    except TypeError:
        count = len(exercise.params)
        wanted = f"{count} argument{'s' * (count != 1)}: `{exercise.signature}`"
        found = f"({', '.join(signature.parameters)})"
        return Run((), NOT_CHECKED, f"Your function takes `{found}`, but must take {wanted}.")
    return None


def _does_nothing(function: object) -> bool:
    """Is the body no more than a docstring, `...`, `pass` or a bare `return`?"""
    return isinstance(function, FunctionType) and all(
        step.opname in _IDLE_STEPS or ("CONST" in step.opname and step.argval in (None, ...))
        for step in dis.get_instructions(function)
    )


def describe_exception(exercise: CodeExercise, error: BaseException) -> str:
    """What was raised; then the learner's own lines, indented; then a tip, if there is one."""
    if isinstance(error, Unusable):
        return str(error)
    what = traceback.format_exception_only(error)[-1].strip()[:_LONGEST_MESSAGE]
    theirs = [
        (frame, number)
        for frame, number in traceback.walk_tb(error.__traceback__)
        if not frame.f_globals.get("__name__", "").startswith("cardlib.")
    ]
    if not theirs:
        return f"Your code raised `{what}`."
    # Leave out the frames of any library that they called.
    theirs = [at for at in theirs if at[0].f_globals is theirs[0][0].f_globals]
    lines = dict.fromkeys(
        linecache.getline(frame.f_code.co_filename, number).strip()[:_LONGEST_MESSAGE]
        for frame, number in theirs[:2] + theirs[-1:]
    )
    where = "".join(f"\n    {line}" for line in lines if line)
    tip = tip_for(error, in_a_test=exercise.takes_a_function)
    said = f"Your code raised `{what}` " + (
        f"here:{where}" if where else f"on line {theirs[-1][1]}."
    )
    return f"{said}\n{tip}" if tip else said

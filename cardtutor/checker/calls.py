"""Calls a learner's function many times, and puts whatever goes wrong into plain words."""

import dis
import inspect
import linecache
import sys
import sysconfig
import traceback
from collections.abc import Callable, Iterable
from dataclasses import replace
from types import FrameType, FunctionType
from typing import Any, TypeVar

from cardlib.cards import quote
from cardtutor.checker import watchdog
from cardtutor.checker.call_guards import AskedForInput, Delegated, sheltered, without_referee
from cardtutor.checker.compared import NEVER_AN_ANSWER
from cardtutor.checker.exercise import CodeExercise, Run
from cardtutor.checker.outcome import Outcome
from cardtutor.checker.report import DELEGATED, NOT_ATTEMPTED, NOT_CHECKED, STOPPED, Cause, Trouble
from cardtutor.checker.tips import tip_for
from cardtutor.packages import is_course_module

Item = TypeVar("Item")
_IDLE_STEPS = {"RESUME", "NOP", "RETURN_VALUE", "POP_TOP"}
_LONGEST_MESSAGE = 300

_STOPS: dict[type[BaseException], tuple[Cause, str]] = {
    RecursionError: (
        Cause.RECURSION,
        "Your function's calls went deeper than Python allows. Is there an endless recursion?",
    ),
    MemoryError: (
        Cause.MEMORY,
        "Your function needs too much memory. Does a list or a generator never end?",
    ),
    AskedForInput: (
        Cause.INPUT,
        "Your function calls `input()`. It gets all that it needs as arguments.",
    ),
    SystemExit: (
        Cause.EXIT,
        "Your function calls `exit()` or `sys.exit()`. To answer, use `return`.",
    ),
}
_INVITATION = Run((), NOT_ATTEMPTED, "Put your code in place of the `...` and run the cell again.")


class Unusable(Exception):
    """An answer that cannot be used, with the reason in words for the learner."""

    def __init__(self, reason: str, trouble: Trouble | None = None) -> None:
        super().__init__(reason)
        self.trouble = trouble or Trouble(Cause.WRONG_FORM)


def failures() -> tuple[type[BaseException], ...]:
    """What a failing call may raise. `pytest.fail` raises something that is no Exception."""
    pytest = sys.modules.get("pytest")
    return (Exception, pytest.fail.Exception) if pytest else (Exception,)


def run_calls(
    exercise: CodeExercise,
    function: Any,
    ask: Callable[[Item], Outcome],
    items: Iterable[Item],
    steps_made: Callable[[], int] = lambda: 0,
) -> Run:
    """Collect `ask(item)` for each item, where `ask` calls the learner's function.

    A trace passes `steps_made`, so that the watchdog can allow for the time that recording takes.
    """
    if refusal := _refusal(exercise, function):
        return refusal
    outcomes: list[Outcome] = []
    run = Run()

    def work() -> None:
        nonlocal run
        for item in items:
            printed.take()  # What is left at a stop is then the output of the call that stopped.
            try:
                outcomes.append(ask(item))
            except NEVER_AN_ANSWER:
                raise
            except failures() as error:
                if not run.problem:  # A report tells of the first exception only.
                    run = describe_exception(exercise, error)
                    run = replace(run, printed_by_first_crash=printed.take().preview)
                outcomes.append(Outcome(raised=type(error).__name__))

    with sheltered() as printed:
        try:
            with without_referee(exercise.may_use):
                watchdog.watch(work, outcomes.__len__, steps_made)
        except KeyboardInterrupt:
            raise
        except BaseException as error:
            run = _why_stopped(exercise, error, started=bool(outcomes))
    kept = () if run.stopped == DELEGATED else tuple(outcomes)
    shown = printed.take().preview if run.stopped == STOPPED else printed.start()
    return replace(run, outcomes=kept, printed=shown)


def _why_stopped(exercise: CodeExercise, error: BaseException, started: bool) -> Run:
    if isinstance(error, Delegated):
        problem = (
            "Your function hands the work to cardlib's own rules. They are the referee here: "
            "work the answer out from the strings yourself."
        )
        return Run((), DELEGATED, problem)
    if isinstance(error, NotImplementedError) and not started:
        return _INVITATION
    if isinstance(error, watchdog.TooSlow):
        return Run((), STOPPED, str(error), trouble=Trouble(Cause.TOO_SLOW))
    for kind, (cause, problem) in _STOPS.items():
        if isinstance(error, kind):
            return Run((), STOPPED, problem, trouble=Trouble(cause))
    return replace(describe_exception(exercise, error), stopped=STOPPED)


def _refusal(exercise: CodeExercise, function: Any) -> Run | None:
    name = exercise.name
    if function is ... or _does_nothing(function):
        return _INVITATION
    if not callable(function):
        advice = f'Pass the function itself, with no brackets after it: `check("{name}", {name})`.'
        problem = f"You passed {quote(function)}, not a function. {advice}"
        return Run((), NOT_CHECKED, problem, trouble=Trouble(Cause.NOT_A_FUNCTION))
    try:
        signature = inspect.signature(function)
    except ValueError:  # Some built-ins have none.
        return None
    try:
        signature.bind(*exercise.params)
    except TypeError:
        count = len(exercise.params)
        arguments = "1 argument" if count == 1 else f"{count} arguments"
        wanted = f"{arguments}: `{exercise.signature}`"
        problem = f"Your function takes `{_parameters_as_text(signature)}`, but must take {wanted}."
        return Run((), NOT_CHECKED, problem, trouble=Trouble(Cause.WRONG_PARAMETERS))
    return None


def _parameters_as_text(signature: inspect.Signature) -> str:
    """The names, with any `*` that explains why they cannot be filled by position."""
    bare = [
        param.replace(annotation=param.empty, default=param.empty)
        for param in signature.parameters.values()
    ]
    return str(inspect.Signature(bare))


def _does_nothing(function: object) -> bool:
    """Is the body no more than a docstring, `...`, `pass` or a bare `return`?"""
    if not isinstance(function, FunctionType):
        return False
    return all(map(_is_idle, dis.get_instructions(function)))


def _is_idle(instruction: dis.Instruction) -> bool:
    if "CONST" in instruction.opname:  # The exact name differs between versions of Python.
        return instruction.argval in (None, ...)
    return instruction.opname in _IDLE_STEPS


def describe_exception(exercise: CodeExercise, error: BaseException) -> Run:
    """What was raised, on which of the learner's own lines, and a tip if there is one."""
    if isinstance(error, Unusable):
        return Run(problem=str(error), trouble=error.trouble)
    what = f"{type(error).__name__}: {error}".removesuffix(": ")
    what = " ".join(what[:_LONGEST_MESSAGE].split())
    frames = _learners_frames(error)
    sources = (
        linecache.getline(frame.f_code.co_filename, number).strip()[:_LONGEST_MESSAGE]
        for frame, number in frames[:2] + frames[-1:]
    )
    trouble = Trouble(
        Cause.RAISED,
        type(error).__name__,
        missing_name=(error.name or "") if type(error) is NameError else "",
        lines=tuple(dict.fromkeys(filter(None, sources))),
        tip=tip_for(error, in_a_test=exercise.takes_a_function),
    )
    if trouble.lines:
        where = " here:"
    elif frames:  # Python kept no source for them.
        _, last_line_number = frames[-1]
        where = f" on line {last_line_number}."
    else:
        where = "."
    return Run(problem=f"Your code raised `{what}`{where}", trouble=trouble)


def _learners_frames(error: BaseException) -> list[tuple[FrameType, int]]:
    """The learner's own frames in the traceback, outermost first, each with its line number."""
    libraries = sysconfig.get_path("purelib")  # A widget library may have called their handler.
    frames = [
        (frame, number)
        for frame, number in traceback.walk_tb(error.__traceback__)
        if not is_course_module(frame.f_globals.get("__name__"))
        and not frame.f_code.co_filename.startswith(libraries)
    ]
    if not frames:
        return []
    # Frames from any other module than the first belong to a library that they called.
    their_globals = frames[0][0].f_globals
    return [(frame, number) for frame, number in frames if frame.f_globals is their_globals]

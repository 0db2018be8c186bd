"""Runs a learner's function to see what it makes: a chart or a widget."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import Any, TypeVar

from cardtutor.checker.calls import Unusable, run_calls
from cardtutor.checker.exercise import CodeExercise, Run
from cardtutor.checker.outcome import Outcome
from cardtutor.checker.report import NOT_CHECKED, Trouble

Item = TypeVar("Item")


class CannotCheck(Unusable):
    """The answer may be right, but the checker cannot read it. The text says what it can read."""

    def __init__(self, reason: str) -> None:
        super().__init__(reason, Trouble(exception=CannotCheck.__name__))


def record_each(
    exercise: CodeExercise, answer: Any, look: Callable[[Item], object], items: Iterable[Item]
) -> Run:
    """Record `look(item)` for each item, where `look` calls the answer and returns plain data."""
    run = run_calls(exercise, answer, lambda item: Outcome(look(item)), items)
    if run.trouble.exception == CannotCheck.__name__:
        return Run((), NOT_CHECKED, run.problem)
    return run


def records(run: Run) -> list[Any]:
    """What `record_each` recorded, with None for each call that raised an exception."""
    return [None if outcome.raised else outcome.value for outcome in run.outcomes]


@contextmanager
def instances_made(kind: Any) -> Iterator[list[Any]]:
    """Collect every instance of this class that is made inside the `with` block."""
    from unittest.mock import patch  # It is slow to import.

    made: list[Any] = []
    real_init = kind.__init__

    def init_and_collect(self: object, *args: object, **named: object) -> None:
        real_init(self, *args, **named)
        made.append(self)

    # Patches the class's __init__ until the block ends, to find objects that are never returned.
    with patch.object(kind, "__init__", init_and_collect):
        yield made

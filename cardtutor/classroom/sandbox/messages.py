"""What passes between the grader and a worker, each as one line of JSON.

The grader sends one `Orders`. The worker sends back a stream of messages. A student's code runs in
the worker and can write anything to that stream, so `decode` checks the type of every field.
process.py limits the size and number of the lines, and runner.py checks their order.
"""

import sys
from dataclasses import dataclass
from enum import StrEnum
from json import dumps, loads  # By name, in case a student's code replaces json.dumps.
from typing import Any, NamedTuple, TypeAlias

MAX_NAMES_BOUND = 100  # Reported for one statement.
MAX_ERROR_CHARACTERS = 300


class Place(NamedTuple):
    """A point in a student's file. Places compare in the order in which they are run."""

    cell: int
    line: int = 0  # From the top of the cell. Line 0 stands for parsing the whole cell.
    number: int = 0  # Counts the cell's statements, since two can share a line.


START = Place(0)
END = Place(sys.maxsize)


@dataclass(frozen=True)
class Orders:
    """What one worker is to do. The first five fields are explained at `runner.Job`."""

    cells: dict[int, str]
    exercises: dict[str, dict[str, Any]]
    own: dict[str, str]
    before: dict[str, Place]
    may_use: tuple[str, ...] | None
    skip: frozenset[Place]  # Statements that hung or crashed in an earlier worker.
    definitions_after: Place | None  # From here on, run definitions and nothing else.
    fork: bool  # Try each exercise in a forked copy of the worker, where the system can.
    memory: int  # Bytes.
    processor_seconds: float  # For the whole life of the worker.

    def encode(self) -> bytes:
        # JSON has no sets, and its keys are always strings.
        return _line(vars(self) | {"cells": list(self.cells.items()), "skip": sorted(self.skip)})

    @classmethod
    def decode(cls, line: bytes) -> "Orders":
        """Orders come from the grader, so they need no checking."""
        data = loads(line)
        may_use, definitions_after = data["may_use"], data["definitions_after"]
        return cls(
            cells=dict(data["cells"]),
            exercises=data["exercises"],
            own=data["own"],
            before={name: Place(*place) for name, place in data["before"].items()},
            may_use=None if may_use is None else tuple(may_use),
            skip=frozenset(Place(*place) for place in data["skip"]),
            definitions_after=None if definitions_after is None else Place(*definitions_after),
            fork=data["fork"],
            memory=data["memory"],
            processor_seconds=data["processor_seconds"],
        )


class ErrorKind(StrEnum):
    SYNTAX = "syntax"
    RAISED = "raised"
    OUTSIDE = "outside"  # It is down to how we grade, and may not happen in the student's Jupyter.


@dataclass(frozen=True)
class StatementStarted:
    """Sent before the statement runs, so that the grader knows which one hung or crashed."""

    place: Place
    binds: tuple[str, ...] = ()  # The global names that it sets, and "*" for a star import.


@dataclass(frozen=True)
class StatementFailed:
    """The current statement could not be parsed, or raised."""

    error: str
    kind: ErrorKind


@dataclass(frozen=True)
class StatementBorrowed:
    """The current statement was cut short for using cardlib's rules or the tutor's solutions."""


@dataclass(frozen=True)
class SolutionOpened:
    exercise: str


@dataclass(frozen=True)
class ExerciseStarted:
    """Sent before the student's function is called."""

    exercise: str
    # Just after the answer was last self-checked or defined, if later lines may have changed it.
    earlier: Place | None = None
    redefined: bool = False  # It was defined again after its self-check.
    other_rules: bool = False  # Its self-check was not given the assignment's house rules.


@dataclass(frozen=True)
class ExerciseAnswered:
    answers: str | None  # The checker's Run as JSON, or None if there is no such function.
    can_continue: bool  # If not, the next exercise needs a new worker.


Message: TypeAlias = (
    StatementStarted
    | StatementFailed
    | StatementBorrowed
    | SolutionOpened
    | ExerciseStarted
    | ExerciseAnswered
)


class BadMessage(ValueError):
    """A line that our worker would never send."""


def encode(message: Message) -> bytes:
    return _line({"type": type(message).__name__, **vars(message)})


def decode(line: bytes) -> Message:
    """The message in a line from a worker. Raises BadMessage for anything else.

    >>> decode(encode(StatementStarted(Place(2, 5, 1), ("winner",))))
    StatementStarted(place=Place(cell=2, line=5, number=1), binds=('winner',))
    """
    try:
        data = loads(line)
    except (ValueError, RecursionError) as error:
        raise BadMessage("not JSON") from error

    match data:
        case {"type": "StatementStarted", "place": place, "binds": list(binds)}:
            return StatementStarted(_place(place), _names(binds))
        case {"type": "StatementFailed", "error": str(text), "kind": kind}:
            return StatementFailed(text[:MAX_ERROR_CHARACTERS], _error_kind(kind))
        case {"type": "StatementBorrowed"}:
            return StatementBorrowed()
        case {"type": "SolutionOpened", "exercise": str(exercise)}:
            return SolutionOpened(exercise)
        case {
            "type": "ExerciseStarted",
            "exercise": str(exercise),
            "earlier": earlier,
            "redefined": bool(redefined),
            "other_rules": bool(other_rules),
        }:
            place = None if earlier is None else _place(earlier)
            return ExerciseStarted(exercise, place, redefined, other_rules)
        case {
            "type": "ExerciseAnswered",
            "answers": str() | None as answers,
            "can_continue": bool(can_continue),
        }:
            return ExerciseAnswered(answers, can_continue)
    raise BadMessage("an unknown type, or a field of the wrong type")


def _place(data: object) -> Place:
    match data:
        case [int(cell), int(line), int(number)]:
            return Place(cell, line, number)
    raise BadMessage("not a place")


def _names(data: list[Any]) -> tuple[str, ...]:
    if len(data) > MAX_NAMES_BOUND or not all(isinstance(name, str) for name in data):
        raise BadMessage("not a short list of names")
    return tuple(data)


def _error_kind(data: Any) -> ErrorKind:
    if data not in list(ErrorKind):
        raise BadMessage("not a kind of error")
    return ErrorKind(data)


def _line(data: dict[str, Any]) -> bytes:
    return dumps(data).encode() + b"\n"

"""Catches the objects that a learner's function makes, whether or not it returns them."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any


@contextmanager
def replaced(owner: Any, name: str, stand_in: object) -> Iterator[None]:
    from unittest.mock import patch  # It is slow to import.

    with patch.object(owner, name, stand_in):
        yield


@contextmanager
def instances_made(kind: Any) -> Iterator[list[Any]]:
    made: list[Any] = []
    initialise = kind.__init__

    def noting(self: object, *args: object, **named: object) -> None:
        initialise(self, *args, **named)
        made.append(self)

    with replaced(kind, "__init__", noting):
        yield made

"""Random choices for test cases, which must be the same on every version of Python.

Python promises that a seed keeps giving the same numbers from `Random.random`, but makes no such
promise for `choice` or `shuffle`. So each function here is given that method, as `draw`.
"""

from collections.abc import Callable, Iterable, Sequence
from typing import TypeAlias, TypeVar

Draw: TypeAlias = Callable[[], float]
_Item = TypeVar("_Item")


def below(draw: Draw, limit: int) -> int:
    """A whole number from 0 to limit - 1."""
    return int(draw() * limit)


def pick(draw: Draw, items: Sequence[_Item]) -> _Item:
    return items[below(draw, len(items))]


def shuffled(draw: Draw, items: Iterable[_Item]) -> list[_Item]:
    return sorted(items, key=lambda _: draw())

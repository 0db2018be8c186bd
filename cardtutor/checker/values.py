"""Plain data: what the checker keeps of a value that a function returned.

Plain data is None, a bool, an int, a float, a complex number, text or bytes, in lists, tuples,
sets and dictionaries, with an `AnyOf` where several answers are right. Anything else becomes an
`Unreadable`. So nothing that is kept can run a learner's code, or be changed by a later call.
"""

import math
import reprlib
from collections.abc import Hashable, Iterable, Iterator, Mapping, Set
from dataclasses import dataclass
from decimal import Decimal
from enum import Enum
from numbers import Integral, Real
from typing import Any

from cardlib.cards import Card
from cardlib.ui.reading import listed
from cardtutor.checker.several import SeveralAnswers

MOST_BITS = 1000  # Of an int: about 300 digits. Every such number also fits in a float.
DEEPEST = 100  # Containers inside containers.
NOISE = 1e-12  # A number below this counts as 0. Rounding leaves such a rest of sin(2 * pi).
LONGEST_SHOWN = 300  # Characters.


@dataclass(frozen=True, repr=False)
class Unreadable:
    """Stands for a value that is not plain data, or not in the form that the task asks for."""

    description: str

    def __repr__(self) -> str:
        return self.description


@dataclass(frozen=True, repr=False)
class AnyOf:
    """Several right answers, each plain data. It is never in a set, nor a dictionary's key."""

    options: tuple[Any, ...]

    def __repr__(self) -> str:
        if len(self.options) == 1:
            return text_of(self.options[0])
        return f"any_of({', '.join(map(text_of, self.options))})"


def any_of_these(answers: Iterable[Any]) -> AnyOf:
    """Each plain answer once, in an order that does not depend on how they were found."""
    by_text = {}
    for answer in answers:
        for option in options_of(answer):
            by_text[text_of(option)] = option
    return AnyOf(tuple(by_text[text] for text in sorted(by_text)))


def options_of(value: Any) -> tuple[Any, ...]:
    """The answers that a value stands for: just itself, unless it came from `any_of`."""
    if isinstance(value, SeveralAnswers):
        return value.answers
    return value.options if isinstance(value, AnyOf) else (value,)


def unreadable(value: object) -> Unreadable:
    if isinstance(value, int) and value.bit_length() > MOST_BITS:
        return Unreadable("an enormous number")
    try:
        return Unreadable(reprlib.repr(value))
    except ValueError:  # Python refuses to write out an int of thousands of digits.
        return Unreadable(f"a {type(value).__name__} with an enormous number")


class _TooDeep(Exception):
    pass


def plain_copy(value: object) -> Any:
    """A deep copy as plain data. A tuple stays a tuple, and a generator becomes a list.

    >>> from fractions import Fraction
    >>> plain_copy({"a": (Fraction(1, 2), range(2)), "b": slice(1)})
    {'a': (0.5, [0, 1]), 'b': slice(None, 1, None)}
    """
    try:
        return _copy(value, DEEPEST, must_hash=False)
    except _TooDeep:  # A list that holds itself, for one.
        return unreadable(value)


def as_builtin(value: Any) -> Any:
    """NumPy's scalars and arrays, and enums that equal their values, as Python's own types."""
    if isinstance(value, Enum) and isinstance(value, str | int):
        return value.value
    if hasattr(value, "tolist") and not isinstance(value, type):
        return value.tolist()
    return value


def _copy(value: Any, depth_left: int, must_hash: bool) -> Any:
    """`must_hash` is true inside an item of a set, and inside a key of a dictionary."""
    if value is None or type(value) in (str, bool, float):
        return value
    if isinstance(value, SeveralAnswers | AnyOf):
        if must_hash:
            return unreadable(value)
        if depth_left == 0:
            raise _TooDeep
        return any_of_these(_copy(item, depth_left - 1, False) for item in options_of(value))
    value = as_builtin(value)
    if isinstance(value, bool):
        return value
    if isinstance(value, str | Card):
        return str(value)
    if isinstance(value, int | Real | Decimal):
        return _number(value)
    if isinstance(value, complex):
        return complex(value)
    if isinstance(value, bytes):
        return bytes(value)
    if not isinstance(value, Iterable):
        return unreadable(value)

    if depth_left == 0:
        raise _TooDeep
    depth_left -= 1
    if isinstance(value, Mapping):
        if must_hash:
            return unreadable(value)
        return {_copy(k, depth_left, True): _copy(v, depth_left, False) for k, v in value.items()}
    if isinstance(value, Set):
        members = {_copy(item, depth_left, True) for item in value}
        return frozenset(members) if must_hash or isinstance(value, frozenset) else members
    items = [_copy(item, depth_left, must_hash) for item in listed(value)]
    return tuple(items) if must_hash or isinstance(value, tuple) else items


def _number(value: Any) -> int | float | Unreadable:
    """A Fraction or a Decimal becomes an int if it is whole, so that no digit is lost."""
    if isinstance(value, int | Integral):
        return int(value) if int(value).bit_length() <= MOST_BITS else unreadable(int(value))
    try:
        number = float(value)
    except (OverflowError, ValueError):
        return unreadable(value)
    if not isinstance(value, float) and math.isfinite(number) and value == int(value):
        return _number(int(value))
    return number


def is_number(value: object) -> bool:
    """True and False are not numbers here, though Python takes them for 1 and 0."""
    return type(value) in (int, float)


def parts_of(value: Any) -> Iterator[Any]:
    """A plain value, and then all that is inside it, at any depth."""
    yield value
    if isinstance(value, AnyOf):
        value = value.options
    elif isinstance(value, dict):
        value = list(value.items())
    if isinstance(value, list | tuple | set | frozenset):
        for item in value:
            yield from parts_of(item)


def first_unreadable(value: Any) -> Unreadable | None:
    """The first part of a plain copy that could not be copied, if there is one."""
    return next((part for part in parts_of(value) if isinstance(part, Unreadable)), None)


def holds_any_of(value: Any) -> bool:
    return any(isinstance(part, AnyOf) for part in parts_of(value))


def grouping_key(value: Any) -> Hashable:
    """A hashable stand-in for plain data, with floats rounded to ten digits.

    >>> grouping_key([0.1 + 0.2]) == grouping_key((0.3,)), grouping_key(True) == grouping_key(1)
    (True, False)
    """
    if value is None or type(value) in (str, int):
        return value  # type: ignore[no-any-return]
    if isinstance(value, bool):
        return bool, value
    if isinstance(value, float):
        if math.isnan(value):
            return float, "nan"
        if abs(value) < NOISE:
            return 0
        return value if value.is_integer() else float(f"{value:.10g}")
    if isinstance(value, list | tuple):
        return list, tuple(map(grouping_key, value))
    if isinstance(value, set | frozenset):
        return set, frozenset(map(grouping_key, value))
    if isinstance(value, dict):
        return dict, frozenset(map(grouping_key, value.items()))
    if isinstance(value, AnyOf):
        keys = frozenset(map(grouping_key, value.options))
        return (AnyOf, keys) if len(keys) > 1 else grouping_key(value.options[0])
    return value  # type: ignore[no-any-return]


def text_of(value: Any) -> str:
    """Plain data as Python writes it, but with sets sorted so that every run shows the same.

    >>> text_of([(2,), {"b", "a"}, set(), {1: "a  b"}])
    "[(2,), {'a', 'b'}, set(), {1: 'a  b'}]"
    """
    if isinstance(value, dict):
        pairs = (f"{text_of(key)}: {text_of(item)}" for key, item in value.items())
        return "{" + ", ".join(pairs) + "}"
    if isinstance(value, set | frozenset) and value:
        in_order = sorted(value) if all(map(is_number, value)) else sorted(value, key=text_of)
        members = "{" + ", ".join(map(text_of, in_order)) + "}"
        return members if isinstance(value, set) else f"frozenset({members})"
    if isinstance(value, list):
        return "[" + ", ".join(map(text_of, value)) + "]"
    if isinstance(value, tuple):
        return "(" + ", ".join(map(text_of, value)) + (",)" if len(value) == 1 else ")")
    return repr(value)


def shortened(text: str) -> str:
    return text if len(text) <= LONGEST_SHOWN else text[:LONGEST_SHOWN] + " ..."

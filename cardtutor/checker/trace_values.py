"""Writes down a value as it is at one moment of a trace.

Looking must not change what is looked at, so none of the learner's code runs here: no `__repr__`,
no property, no `__iter__`, and no iterator is advanced. That is why `reprlib` will not do, and why
types are tested with `issubclass(type(value), ...)`: `isinstance` may run a `__class__` property.
"""

import math
from collections import OrderedDict, deque
from collections.abc import Iterable
from dataclasses import dataclass
from enum import Enum
from inspect import getattr_static
from itertools import islice
from types import BuiltinFunctionType, FunctionType, GetSetDescriptorType, MemberDescriptorType
from typing import Any

from cardlib.cards import DECK, Card, Cards

_MOST_CHARACTERS = 120  # Roughly, of one value.
_MOST_LEVELS = 4
_MOST_DIGITS = 80
_MOST_SORTED = 60  # Items of a set. No more than these would fit.
_MOST_DRAWN = 13  # Cards.
_CARDS = {str(card): card for card in DECK}
_SIMPLE_TYPES = (type(None), bool, float, complex, range, type(...), Card, Cards)
_SIMPLE_MODULES = ("datetime", "decimal", "fractions", "numpy", "re")  # Their reprs are harmless.
_BRACKETS: dict[Any, str] = {list: "[]", tuple: "()", set: "{}", frozenset: "{}", deque: "[]"}
_DICT_VIEWS: tuple[type, ...] = (type({}.keys()), type({}.values()), type({}.items()))


@dataclass(frozen=True)
class Snapshot:
    text: str  # As Python writes it, cut short if it is long.
    cards: Cards | None = None  # If it is a card's name, or a short list or tuple of them.
    brackets: tuple[str, str] = ("", "")  # What stands around those cards.


def snapshot(value: object) -> Snapshot:
    """
    >>> snapshot({"b": (1,), "a": {2}}).text
    "{'b': (1,), 'a': {2}}"
    >>> snapshot(10**4999).text
    '<an integer of about 5,000 digits>'
    """
    try:
        text = _write(value, _MOST_LEVELS, _MOST_CHARACTERS)
    except Exception:  # As with a half-built object. It would surface as the learner's error.
        text = f"<{type(value).__name__}>"
    if type(value) is str and value in _CARDS:
        return Snapshot(text, Cards([_CARDS[value]]))
    if type(value) is list or type(value) is tuple:
        is_short = 0 < len(value) <= _MOST_DRAWN
        if is_short and all(type(item) is str and item in _CARDS for item in value):
            return Snapshot(text, Cards(_CARDS[item] for item in value), (text[0], text[-1]))
    return Snapshot(text)


def _write(value: Any, levels: int, room: int) -> str:
    kind = type(value)
    if kind in _SIMPLE_TYPES or str(kind.__module__).partition(".")[0] in _SIMPLE_MODULES:
        return _library_repr(value)
    if issubclass(kind, Enum):
        return f"{kind.__name__}.{getattr_static(value, '_name_')}"
    if issubclass(kind, int):
        return _integer(int.__int__(value))
    if issubclass(kind, float):
        return float.__repr__(value)
    for text_type in str, bytes, bytearray:
        if issubclass(kind, text_type):
            return _text(value, text_type)
    if kind in (FunctionType, BuiltinFunctionType):
        return f"<function {value.__name__.strip('<>')}>"
    if issubclass(kind, type):
        return f"<class {value.__name__}>"
    if levels == 0:
        return "…"
    return _composite(value, levels - 1, room)


def _library_repr(value: Any) -> str:
    kind = type(value)
    if kind.__name__ == "ndarray" and value.dtype.hasobject:
        return "<ndarray of objects>"
    try:
        text = " ".join(repr(value).split())
    except ValueError:  # A Fraction or a range with more digits than Python will write.
        return f"<an enormous {kind.__name__}>"
    return text if len(text) <= _MOST_CHARACTERS else text[:_MOST_CHARACTERS] + "…"


def _integer(number: int) -> str:
    if abs(number) < 10**_MOST_DIGITS:
        return repr(number)
    digits = int(math.log10(abs(number))) + 1
    return f"<{'a negative' if number < 0 else 'an'} integer of about {digits:,} digits>"


def _text(value: Any, base: Any) -> str:
    start = repr(base.__getitem__(value, slice(_MOST_CHARACTERS)))
    length = base.__len__(value)
    return start if length <= _MOST_CHARACTERS else f"{start}… (length {length:,})"


def _composite(value: Any, levels: int, room: int) -> str:
    kind = type(value)
    name = kind.__name__
    if issubclass(kind, dict):
        # An OrderedDict keeps its order apart from the dict that it extends.
        pairs = OrderedDict.items(value) if kind is OrderedDict else dict.items(value)
        entries = (f"{_write(k, levels, room)}: {_write(v, levels, room // 2)}" for k, v in pairs)
        text = "{" + _joined(entries, dict.__len__(value), room) + "}"
        return text if kind is dict else f"{name}({text})"
    if issubclass(kind, tuple) and (names := getattr_static(kind, "_fields", None)):
        return _fields(name, dict(zip(names, tuple.__iter__(value), strict=False)), levels, room)
    for base in _BRACKETS:
        if issubclass(kind, base):
            return _collection(value, base, levels, room)
    if kind in _DICT_VIEWS:
        items = (_write(item, levels, room // 2) for item in value)
        return f"{name}([{_joined(items, len(value), room)}])"
    if issubclass(kind, BaseException):
        arguments = vars(BaseException)["args"].__get__(value)
        items = (_write(item, levels, room) for item in arguments)
        return f"{name}({_joined(items, len(arguments), room)})"
    if attributes := _attributes(value):
        return _fields(name, attributes, levels, room)
    return f"<{name}>"


def _collection(value: Any, base: Any, levels: int, room: int) -> str:
    kind, count = type(value), base.__len__(value)
    items: Iterable[Any] = base.__iter__(value)
    if base in (set, frozenset):
        if count == 0:
            return f"{kind.__name__}()"
        # A set's own order changes from one run of Python to the next.
        items = sorted(islice(items, _MOST_SORTED), key=_sort_key)
    inside = _joined((_write(item, levels, room // 2) for item in items), count, room)
    if base is tuple and count == 1:
        inside += ","
    text = _BRACKETS[base][0] + inside + _BRACKETS[base][1]
    return text if kind in (list, tuple, set) else f"{kind.__name__}({text})"


def _sort_key(item: Any) -> tuple[float, str]:
    if type(item) in (int, float):
        return item, ""
    return math.inf, _write(item, 1, _MOST_CHARACTERS)


def _fields(name: str, fields: dict[str, Any], levels: int, room: int) -> str:
    entries = (f"{key}={_write(item, levels, room // 2)}" for key, item in fields.items())
    return f"{name}({_joined(entries, len(fields), room)})"


def _attributes(value: object) -> dict[str, Any]:
    """What an object stores in its `__dict__` and its slots."""
    attributes: dict[str, Any] = {}
    for owner in type(value).__mro__:
        for name, member in vars(owner).items():
            if name == "__dict__" and type(member) is GetSetDescriptorType:
                attributes |= member.__get__(value)
            elif type(member) is MemberDescriptorType and "__slots__" in vars(owner):
                try:
                    attributes[name] = member.__get__(value)
                except AttributeError:  # The slot is empty.
                    continue
    return attributes


def _joined(entries: Iterable[str], count: int, room: int) -> str:
    """As many entries as there is room for, and how many are left out."""
    kept: list[str] = []
    for entry in entries:
        kept.append(entry)
        room -= len(entry) + len(", ")
        if room <= 0:
            break
    if len(kept) < count:
        kept.append(f"… {count - len(kept):,} more")
    return ", ".join(kept)

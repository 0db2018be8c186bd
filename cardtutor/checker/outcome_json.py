"""Outcomes as data for JSON, to store them or to send them between processes.

None, bools, numbers, text and lists stand for themselves. Every other type is an object with one
key that names it, such as {"tuple": [2, 3]}. An outcome that has only a value is that value, and
any other is {"outcome": {...}}, with the fields that are set. NaN and the infinities are written
as Python's json module writes them.
"""

from typing import Any

from cardtutor.checker.outcome import Outcome
from cardtutor.checker.values import DEEPEST, MOST_BITS, AnyOf, Unreadable, shortened, text_of

_COLLECTIONS = {"tuple": tuple, "set": set, "frozenset": frozenset}


def to_data(outcome: Outcome) -> Any:
    details = {
        field: _encoded(content)
        for field, content in zip(Outcome._fields[1:], outcome[1:], strict=True)
        if content != Outcome._field_defaults[field]
    }
    value = _encoded(outcome.value)
    return {"outcome": {"value": value, **details}} if details else value


def from_data(data: Any) -> Outcome:
    """The data may come from a student's process. Raises ValueError unless it is an outcome."""
    try:
        if isinstance(data, dict) and "outcome" in data:
            return _with_details(**data["outcome"])
        return Outcome(_decoded(data, DEEPEST))
    except (TypeError, OverflowError) as error:  # An unknown field, or a list in a set, for one.
        raise ValueError(f"not an outcome: {error}") from None


def _with_details(
    value: Any,
    raised: Any = "",
    printed: Any = None,
    arguments: Any = None,
    written: Any = "",
    is_declared: Any = False,
) -> Outcome:
    if not (isinstance(raised, str) and isinstance(written, str)):
        raise ValueError("`raised` and `written` must be text")
    if not (isinstance(printed, str | None) and isinstance(arguments, list | None)):
        raise ValueError("`printed` must be text, and `arguments` a list")
    if raised and value is not None:
        raise ValueError("a call cannot both raise and return")
    return Outcome(
        value=_decoded(value, DEEPEST),
        raised=shortened(raised),
        printed=printed,
        arguments=_decoded(arguments, DEEPEST + 1),
        written=shortened(written),
        is_declared=bool(raised and is_declared),
    )


def _encoded(value: Any) -> Any:
    if value is None or isinstance(value, str | int | float):
        return value
    if isinstance(value, list):
        return [_encoded(item) for item in value]
    if isinstance(value, tuple):
        return {"tuple": [_encoded(item) for item in value]}
    if isinstance(value, set | frozenset):
        # Sorted, so that the same exercise always packs to the same text.
        return {type(value).__name__: [_encoded(item) for item in sorted(value, key=text_of)]}
    if isinstance(value, dict):
        return {"dict": [[_encoded(key), _encoded(item)] for key, item in value.items()]}
    if isinstance(value, bytes):
        return {"bytes": value.hex()}
    if isinstance(value, complex):
        return {"complex": [value.real, value.imag]}
    if isinstance(value, AnyOf):
        return {"any_of": [_encoded(option) for option in value.options]}
    if isinstance(value, Unreadable):
        return {"unreadable": value.description}
    raise TypeError(f"a {type(value).__name__} is not plain data")


def _decoded(data: Any, depth_left: int) -> Any:
    if data is None or isinstance(data, str | float):
        return data
    if isinstance(data, int):
        if data.bit_length() > MOST_BITS:
            raise ValueError("a number is too long")
        return data
    if isinstance(data, list):
        return _decoded_items(data, depth_left)

    [(tag, content)] = data.items()  # Raises ValueError unless there is just one.
    match tag, content:
        case "tuple" | "set" | "frozenset", list():
            return _COLLECTIONS[tag](_decoded_items(content, depth_left))
        case "dict", list() if all(isinstance(pair, list) for pair in content):
            return dict(_decoded_items(pair, depth_left) for pair in content)
        case "any_of", [_, *_]:  # With no options, it would agree with every answer.
            return AnyOf(tuple(_decoded_items(content, depth_left)))
        case "bytes", str():
            return bytes.fromhex(content)
        case "complex", [float(real), float(imaginary)]:
            return complex(real, imaginary)
        case "unreadable", str():
            return Unreadable(shortened(content))
    raise ValueError("a value is of no known type")


def _decoded_items(items: list[Any], depth_left: int) -> list[Any]:
    if depth_left == 0:
        raise ValueError("a value is nested too deeply")
    return [_decoded(item, depth_left - 1) for item in items]

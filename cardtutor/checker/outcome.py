"""What one call did, and whether two calls did the same. Every verdict rests on `agree`."""

import cmath
import math
from collections.abc import Collection, Hashable
from typing import Any, NamedTuple

from cardtutor.checker.values import (
    NOISE,
    AnyOf,
    Unreadable,
    grouping_key,
    is_number,
    options_of,
    text_of,
)

TOLERANCE = 1e-9  # Relative. Any two numbers that round to the same ten digits are within it.
_TEN_DIGITS = 10**10
_EXACT_IN_A_FLOAT = 2**53  # Beyond this, a float cannot hold every whole number.
_ROUNDING_MAY_REACH_ONE = 1e12  # From here on, a long sum of floats can be off by a whole unit.


class Outcome(NamedTuple):
    """One call of a function. Compare two with `agree`, since `==` knows no tolerance."""

    value: Any = None  # What it returned, as plain data (values.py), read by the task's form.
    raised: str = ""  # The class name of the exception that ended it, if one did.
    printed: str | None = None  # None where the exercise does not look at what is printed.
    arguments: list[Any] | None = None  # As the call left them. None where they are not looked at.
    # Shown, but not compared: how the value looked if reading changed that, or the message of a
    # declared exception.
    written: str = ""
    is_declared: bool = False  # `raised` is a class that the exercise names in `raises=`.

    @property
    def crashed(self) -> bool:
        """It raised an exception that the exercise never takes for an answer."""
        return bool(self.raised) and not self.is_declared

    @property
    def returned_none(self) -> bool:
        return self.value is None and not self.raised

    @property
    def is_unreadable(self) -> bool:
        """It returned something, but not in the form that the task asks for."""
        return isinstance(self.value, Unreadable)

    @property
    def has_answer(self) -> bool:
        """It returned something in the form asked for, whether right or wrong."""
        return self.value is not None and not isinstance(self.value, Unreadable)

    @property
    def key(self) -> Hashable:
        """For counting and grouping like outcomes. It rounds, so no verdict may rest on it."""
        return grouping_key(self.value), self.raised, self.printed, grouping_key(self.arguments)


def agree(given: Outcome, expected: Outcome) -> bool:
    """Did the two calls do the same? The right outcome comes second.

    >>> agree(Outcome({"sum": (0.1 + 0.2, 2.0**60)}), Outcome({"sum": [0.3, 2**60]}))
    True
    >>> agree(Outcome(10**20 + 1), Outcome(10**20)), agree(Outcome([True]), Outcome([1]))
    (False, False)
    """
    if given is expected:
        return True
    return (
        values_agree(given.value, expected.value)
        and given.raised == expected.raised
        and given.printed == expected.printed
        and values_agree(given.arguments, expected.arguments)
    )


def single_answers(right: Outcome) -> list[Outcome]:
    """Outcomes without `any_of` that agree with this one. A nested one gives its first option.

    >>> [each.value for each in single_answers(Outcome(AnyOf((1, [AnyOf((2, 3))]))))]
    [1, [2]]
    """
    return [right._replace(value=_first_choice(option)) for option in options_of(right.value)]


def _first_choice(value: Any) -> Any:
    if isinstance(value, AnyOf):
        return _first_choice(value.options[0])
    if isinstance(value, list | tuple):
        return type(value)(map(_first_choice, value))
    if isinstance(value, dict):
        return {key: _first_choice(item) for key, item in value.items()}
    return value


def values_agree(given: Any, expected: Any) -> bool:
    """The same as `agree`, for one piece of plain data."""
    if given is expected:
        return True
    if isinstance(given, AnyOf):
        # Every option must be right. So a key passes its own check, but hedging earns nothing.
        return all(values_agree(option, expected) for option in given.options)
    if isinstance(expected, AnyOf):
        return any(values_agree(given, option) for option in expected.options)
    if isinstance(expected, str):
        return bool(given == expected)
    if isinstance(expected, list | tuple):
        return (
            isinstance(given, list | tuple)
            and len(given) == len(expected)
            and all(map(values_agree, given, expected))
        )
    if is_number(expected):
        return is_number(given) and _numbers_agree(given, expected)
    if isinstance(expected, set | frozenset):
        return isinstance(given, set | frozenset) and _agree_in_any_order(given, expected)
    if isinstance(expected, dict):
        return isinstance(given, dict) and _agree_in_any_order(given.items(), expected.items())
    if isinstance(expected, complex):
        return isinstance(given, complex) and cmath.isclose(given, expected, rel_tol=TOLERANCE)
    return type(given) is type(expected) and bool(given == expected)


def _numbers_agree(given: float, expected: float) -> bool:
    """Whole numbers must be equal. Others may differ by what rounding explains."""
    if given == expected:  # Python compares an int with a float exactly.
        return True
    if math.isnan(given) or math.isnan(expected):
        return math.isnan(given) and math.isnan(expected)
    if abs(given) < NOISE and abs(expected) < NOISE:
        return True
    if not math.isclose(given, expected, rel_tol=TOLERANCE):
        return False

    # They are close but not equal, which is enough unless they are meant as whole numbers.
    if isinstance(expected, int):
        # 3.0000000000000004 will do for 3. In a longer number, the tolerance would hide a fraction.
        return abs(expected) < _TEN_DIGITS and abs(given - expected) < 0.5
    are_both_whole = given % 1 == 0 and expected % 1 == 0
    exact_below = _EXACT_IN_A_FLOAT if isinstance(given, int) else _ROUNDING_MAY_REACH_ONE
    return not (are_both_whole and abs(expected) < exact_below)


def _agree_in_any_order(given: Collection[Any], expected: Collection[Any]) -> bool:
    """Can each item be paired with an item of its own on the other side?

    Looking items up by their hash would miss 0.1 + 0.2 for 0.3, and take True for 1.
    """
    if len(given) != len(expected):
        return False
    # Sorting only saves time: an item's partner is then nearly always the first one tried.
    unpaired = sorted(given, key=_sort_key)
    for wanted in sorted(expected, key=_sort_key, reverse=True):
        for place in reversed(range(len(unpaired))):
            if values_agree(unpaired[place], wanted):
                del unpaired[place]
                break
        else:
            return False
    return True


def _sort_key(item: Any) -> tuple[float, str]:
    """A number goes by its size, and a tuple, such as a dictionary's pair, by its first item."""
    while isinstance(item, tuple) and item:
        item = item[0]
    return (item, "") if is_number(item) else (0, text_of(item))

"""Sets of test cases, each stored as one integer: bit n is 1 if case number n is in the set.

`a & b` is then the cases in both sets, `a & ~b` those in `a` alone, and `a.bit_count()` the size.
That takes microseconds for 20,000 cases, so a search can try thousands of combinations.
"""

from collections.abc import Iterable
from typing import TypeAlias

CaseSet: TypeAlias = int


def all_cases(count: int) -> CaseSet:
    return (1 << count) - 1


def from_digits(digits: str) -> CaseSet:
    """From a "1" or a "0" for each case in turn.

    >>> members(from_digits("0110"))
    [1, 2]
    """
    # Python reads the last digit of a number as its lowest bit, which here is the first case.
    return int(digits[::-1] or "0", 2)


def where(truths: Iterable[object]) -> CaseSet:
    """From a truth value for each case in turn."""
    return from_digits("".join(["1" if truth else "0" for truth in truths]))


def from_indexes(indexes: Iterable[int], count: int) -> CaseSet:
    digits = ["0"] * count
    for index in indexes:
        digits[index] = "1"
    return from_digits("".join(digits))


def members(cases: CaseSet) -> list[int]:
    digits = f"{cases:b}"[::-1]
    return [index for index, digit in enumerate(digits) if digit == "1"]


def first_member(cases: CaseSet) -> int:
    lowest_bit = cases & -cases
    return lowest_bit.bit_length() - 1

"""Facts that cannot be listed beforehand, such as "`score` is from 80 to 89" or "`marks` holds 69".

Their values are read off the failures in hand. They fit those failures by construction, so they
are INCIDENTAL: a finding uses one only if most of the cases that it covers are wrong.
"""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from itertools import groupby
from math import gcd, isfinite
from typing import Any

from cardtutor.checker import case_sets
from cardtutor.checker.case_sets import CaseSet
from cardtutor.checker.features import Aspect, Column, Fact, Relevance, Subject
from cardtutor.checker.values import is_number

MOST_VALUES_LISTED = 5  # As in "`score` is 60, 70, 80 or 90". A longer list explains nothing.
# An item is blamed only if it is in this many different failing lists. Any one list has some item
# that no other holds.
FEWEST_LISTS = 2
# Tasks about time, money and digits repeat with these periods. Trying every number as a period
# would find one for most sets of failures.
PERIODS = (7, 10, 12, 24, 50, 60, 100)
FEWEST_REPEATS = 3  # Failures must be seen in this many rounds of a period.
INCIDENTAL = Relevance.INCIDENTAL

Items = tuple[float | str, ...]


def fitted_to(failures: CaseSet, passes: CaseSet, columns: Sequence[Column]) -> list[Aspect]:
    aspects = []
    for subject, values in columns:
        if all(is_number(value) and isfinite(value) for value in values):
            failing = sorted({values[index] for index in case_sets.members(failures)})
            if len(columns) == 1 and len(failing) == 1:
                facts = [_is_exactly(subject, failing[0])]
            else:
                every = sorted(set(values))
                facts = _number_facts(subject, failing, every) + _periodic(subject, failing, every)
            aspects.append(Aspect(values, facts))
        elif _may_have_item_to_blame(values, failures, passes):
            lists = [tuple(value) for value in values]
            blamed = _items_to_blame(
                failing=[lists[index] for index in case_sets.members(failures)],
                passing=[lists[index] for index in case_sets.members(passes)],
            )
            if blamed:
                aspects.append(Aspect(lists, [_holds_one_of(subject, blamed)]))
    return aspects


def _listed(values: Iterable[object]) -> str:
    *others, last = map(repr, values)
    return f"{', '.join(others)} or {last}" if others else last


# A number


def _number_facts(subject: Subject, failing: list[float], every: list[float]) -> list[Fact]:
    """The more general first, as "a multiple of 400" says more than "1600, 2000 or 2400"."""
    key, name = subject
    facts = []

    def add(test_key: str, words: str, holds: Callable[[float], bool]) -> None:
        facts.append(Fact(f"{key}.{test_key}", f"{name} is {words}", holds, INCIDENTAL))

    if len(failing) > 1:
        low, high = failing[0], failing[-1]
        are_whole = all(number % 1 == 0 for number in failing)
        if are_whole and (divisor := gcd(*map(int, failing))) > 1:
            add(f"divisor={divisor}", f"a multiple of {divisor}", lambda n: n % divisor == 0)
        add(f"from={low}", f"{low} or more", lambda n: n >= low)
        add(f"up_to={high}", f"{high} or less", lambda n: n <= high)
        facts.append(_between(subject, low, high))
        stretch = _longest_stretch(set(failing), every)
        if 1 < len(stretch) < len(failing):
            facts.append(_between(subject, stretch[0], stretch[-1]))
    if len(failing) <= MOST_VALUES_LISTED:
        add(f"among={failing}", _listed(failing), lambda n: n in failing)
    return facts


def _is_exactly(subject: Subject, value: float) -> Fact:
    """For a function of one number. The number is the whole case, so this is no coincidence."""
    key, text = f"{subject.key}.among={[value]}", f"{subject.text} is {value}"
    return Fact(key, text, lambda number: number == value, Relevance.CENTRAL)


def _periodic(subject: Subject, failing: list[float], every: list[float]) -> list[Fact]:
    """Such as "dividing `pence` by 50 leaves a remainder of 40 to 49"."""
    if not all(isinstance(number, int) and number >= 0 for number in every):
        return []
    facts = []
    for period in PERIODS:
        remainders = {number % period for number in failing}
        low, high = min(remainders), max(remainders)
        repeats = len({number // period for number in failing})
        if repeats >= FEWEST_REPEATS and 0 < high - low < period / 2:
            facts.append(_remainder_between(subject, period, low, high))
    return facts


def _remainder_between(subject: Subject, period: int, low: float, high: float) -> Fact:
    key = f"{subject.key}.remainder={period},{low},{high}"
    remainder = f"{low} or {high}" if high == low + 1 else f"{low} to {high}"
    text = f"dividing {subject.text} by {period} leaves a remainder of {remainder}"
    return Fact(key, text, lambda number: low <= number % period <= high, INCIDENTAL)


def _between(subject: Subject, low: float, high: float) -> Fact:
    key, text = f"{subject.key}.between={low},{high}", f"{subject.text} is from {low} to {high}"
    return Fact(key, text, lambda number: low <= number <= high, INCIDENTAL)


def _longest_stretch(failing: set[float], every: list[float]) -> list[float]:
    """The most values in a row that each have a failure.

    >>> _longest_stretch({1, 5, 7}, [1, 2, 5, 7, 8])
    [5, 7]
    """
    stretches = [list(run) for fails, run in groupby(every, failing.__contains__) if fails]
    return max(stretches, key=len)


# The items of a list


def _is_plain_list(value: object) -> bool:
    if not isinstance(value, list | tuple):
        return False
    return all(isinstance(item, str) or (is_number(item) and isfinite(item)) for item in value)


def _may_have_item_to_blame(values: Sequence[Any], failures: CaseSet, passes: CaseSet) -> bool:
    """A look at the first failure alone nearly always says no, which saves reading every list."""
    first = values[case_sets.first_member(failures)]
    if not _is_plain_list(first):
        return False
    suspects = set(first)
    for index in case_sets.members(passes):
        if not suspects or not _is_plain_list(values[index]):
            return False
        suspects.difference_update(values[index])
    return all(map(_is_plain_list, values))


def _items_to_blame(failing: Sequence[Items], passing: Sequence[Items]) -> list[float | str]:
    """A few items, such that every failing list holds one and no passing list does. Or else none.

    >>> _items_to_blame(failing=[(69, 5), (7, 69), (69,)], passing=[(5, 7)])
    [69]
    >>> _items_to_blame(failing=[(69, 5), (7, 68)], passing=[(5, 7)])
    []
    """
    harmless = {item for items in passing for item in items}
    unexplained = list(dict.fromkeys(failing))
    blamed: list[float | str] = []
    while unexplained:
        suspects = Counter(
            item for items in unexplained for item in dict.fromkeys(items) if item not in harmless
        )
        if max(suspects.values(), default=0) < FEWEST_LISTS or len(blamed) == MOST_VALUES_LISTED:
            return []
        [(commonest, _)] = suspects.most_common(1)
        blamed.append(commonest)
        unexplained = [items for items in unexplained if commonest not in items]
    return sorted(blamed, key=lambda item: (isinstance(item, str), item))


def _holds_one_of(subject: Subject, blamed: list[float | str]) -> Fact:
    key, text = f"{subject.key}.holds_one_of={blamed}", f"{subject.text} holds {_listed(blamed)}"
    return Fact(key, text, lambda items: any(item in items for item in blamed), INCIDENTAL)

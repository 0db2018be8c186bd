"""Facts about numbers that cannot be listed beforehand, such as "`score` is from 80 to 89".

Their limits are read off the failures in hand. They fit those failures by construction, so they
are INCIDENTAL: a finding uses one only if most of the cases that it covers are wrong.
"""

from collections.abc import Callable, Sequence
from itertools import groupby
from math import gcd, isfinite

from cardtutor.checker.argument_facts import Column
from cardtutor.checker.features import Aspect, Fact, Relevance, Subject
from cardtutor.checker.values import is_number

MOST_VALUES_LISTED = 5  # As in "`score` is 60, 70, 80 or 90". A longer list explains nothing.
INCIDENTAL = Relevance.INCIDENTAL


def fitted_to(failures: Sequence[int], columns: Sequence[Column]) -> list[Aspect]:
    aspects = []
    for subject, values in columns:
        if all(is_number(value) and isfinite(value) for value in values):
            failing = sorted({values[index] for index in failures})
            facts = _facts(subject, failing, sorted(set(values)))
            aspects.append(Aspect(values, facts))
    return aspects


def _facts(subject: Subject, failing: list[float], every: list[float]) -> list[Fact]:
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
        *others, last = map(repr, failing)
        listed = f"{', '.join(others)} or {last}" if others else last
        add(f"among={failing}", listed, lambda n: n in failing)
    return facts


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

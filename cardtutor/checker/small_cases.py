"""Which of an exercise's cases a person can work by hand. A hidden case is never among them."""

import math
from functools import cache
from typing import Any, NamedTuple

from cardtutor.checker.arguments import Args, as_passed
from cardtutor.checker.case_exercise import CaseExercise
from cardtutor.checker.credit import FEW_ANSWERS
from cardtutor.checker.outcome import Outcome
from cardtutor.checker.values import is_number, text_of

_MOST_ITEMS = 7  # In a case's lists together. Seven cards fit half the width of a page.
_LONGEST_TEXT = 60  # Characters, of the arguments or of the answer.
_LONGEST_AT_A_PINCH = 200  # Characters, of both together.
_LARGEST_NUMBER = 10_000  # It leaves room for years.
_MOST_DECIMALS = 3  # Of an answer.
_EASIER_NUMBERS = (20, 100)  # Limits on the arguments, which hold if they leave a good choice.
_GOOD_CHOICE = 12
_FEWEST = 4  # An example and three questions.


class _Size(NamedTuple):
    """Sizes compare by their first field."""

    characters: int
    is_small: bool
    largest_argument: float


@cache
def small_cases(exercise: CaseExercise, rules: object) -> list[int]:
    """Their indexes, in order. There are none if even the shortest case is too long to read."""
    expected, sizes = exercise.expected(rules), _sizes(exercise, rules)
    small = [index for index, size in enumerate(sizes) if size.is_small]
    if len(small) < _FEWEST:
        others = [
            index
            for index, size in enumerate(sizes)
            if not size.is_small and size.characters <= _LONGEST_AT_A_PINCH
        ]
        others.sort(key=sizes.__getitem__)
        return sorted(small + others[: _FEWEST - len(small)])

    answers = {expected[index].key for index in small}
    for limit in _EASIER_NUMBERS:
        easier = [index for index in small if sizes[index].largest_argument <= limit]
        has_every_answer = {expected[index].key for index in easier} == answers
        if len(easier) >= _GOOD_CHOICE and (has_every_answer or len(answers) > FEW_ANSWERS):
            return easier
    return small


def shortest_case(exercise: CaseExercise, rules: object) -> int:
    sizes = _sizes(exercise, rules)
    return sizes.index(min(sizes))


def _sizes(exercise: CaseExercise, rules: object) -> list[_Size]:
    arguments = [case.args for case in exercise.cases_under(rules).shown]
    return list(map(_size, arguments, exercise.expected(rules)))


def _size(args: Args, right: Outcome) -> _Size:
    question = len(repr(as_passed(args)))
    parts = [part for part in (right.value, right.printed, right.arguments) if part is not None]
    answer = sum(len(text_of(part)) for part in parts)
    items = sum(len(argument) for argument in args if isinstance(argument, tuple))
    largest = max((abs(argument) for argument in args if is_number(argument)), default=0)
    is_small = (
        items <= _MOST_ITEMS
        and max(question, answer) <= _LONGEST_TEXT
        and largest <= _LARGEST_NUMBER
        and not _is_a_long_number(right.value)
    )
    return _Size(question + answer, is_small, largest)


def _is_a_long_number(value: Any) -> bool:
    """
    >>> [_is_a_long_number(number) for number in (110.25000000000001, 115.7625, 40320)]
    [False, True, True]
    """
    if not is_number(value):
        return False
    is_short = math.isclose(value, round(value, _MOST_DECIMALS))
    return abs(value) > _LARGEST_NUMBER or not is_short

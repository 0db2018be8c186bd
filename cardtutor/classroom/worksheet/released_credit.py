"""Keeps the rule of credit of an exercise that an earlier release set, when its key is mended.

With no `kind=`, version 1 of a packed exercise sorted its cases into kinds by their answers and
by what their arguments look like. A mended key needs those kinds worked out again, in the same way.
"""

import math
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import replace

from cardlib.cards import CARD_NAMES
from cardtutor.checker.arguments import Args
from cardtutor.checker.credit import CreditBy
from cardtutor.checker.recorded import Recording
from cardtutor.checker.values import text_of

_MOST_KINDS = 12
_KINDS_PER_ANSWER = 4
_MOST_ANSWERS = 8

_Labels = list[str]  # One for each case.


def mended(stored: Recording, fresh: Recording) -> Recording:
    """The fresh exercise, marked as the stored one was unless its declaration asks otherwise."""
    fresh = replace(fresh, first_version=stored.first_version)
    asks_for_nothing_new = fresh.credit == CreditBy.CASES and not fresh.hidden
    if asks_for_nothing_new and has_generated_kinds(stored):
        return replace(fresh, credit=CreditBy.KINDS, kinds=_generated_kinds(fresh))
    return fresh


def has_generated_kinds(recording: Recording) -> bool:
    if recording.first_version != 1 or recording.credit != CreditBy.KINDS:
        return False
    return grouping(recording.kinds) == grouping(_generated_kinds(recording))


def grouping(kinds: Sequence[str]) -> list[int]:
    """Which cases go together, whatever their kinds are called.

    >>> grouping(["odd", "even", "odd"])
    [0, 1, 0]
    """
    numbers = {kind: number for number, kind in enumerate(dict.fromkeys(kinds))}
    return [numbers[kind] for kind in kinds]


def _generated_kinds(recording: Recording) -> _Labels:
    cases = [case.args for case in recording.exercise().cases_under(None).all]
    by_answer: dict[Hashable, list[int]] = {}
    for index, answer in enumerate(recording.answers):
        by_answer.setdefault(answer.key, []).append(index)
    if len(by_answer) > _MOST_ANSWERS:
        return _split([], recording.params, cases, _MOST_KINDS)

    labels = [""] * len(cases)
    for indexes in by_answer.values():
        text = text_of(recording.answers[indexes[0]].value)
        its_cases = [cases[index] for index in indexes]
        start = [f"the answer is {text}" for _ in its_cases]
        its_labels = _split([start], recording.params, its_cases, _KINDS_PER_ANSWER)
        for index, label in zip(indexes, its_labels, strict=True):
            labels[index] = label
    return labels


def _split(splits: list[_Labels], params: Sequence[str], cases: list[Args], most: int) -> _Labels:
    """Apply each further split that makes more kinds, but no more than `most`."""
    for param, column in zip(params, zip(*cases, strict=False), strict=False):
        for split in _splits_of(param, column):
            if max(1, _count_kinds(splits)) < _count_kinds([*splits, split]) <= most:
                splits = [*splits, split]
    if not splits:
        return ["any case" for _ in cases]
    return [", ".join(parts) for parts in zip(*splits, strict=True)]


def _count_kinds(splits: list[_Labels]) -> int:
    return len(set(zip(*splits, strict=True)))


def _splits_of(param: str, column: Sequence[Hashable]) -> Iterator[_Labels]:
    """Ways to sort the values of one argument into a few groups."""
    sequences = [value for value in column if isinstance(value, tuple | str)]
    numbers = [value for value in column if isinstance(value, int | float)]
    if all(value in CARD_NAMES for value in column):
        cards = list(map(str, column))
        yield [f"`{param}` is {'red' if card[1] in 'dh' else 'black'}" for card in cards]
        yield [f"`{param}` is {'below ten' if c[0].isdigit() else 'ten or more'}" for c in cards]
    elif len(sequences) == len(column):
        if all(type(hand) is tuple and set(hand) <= CARD_NAMES.keys() for hand in sequences):
            yield from _splits_of_hands(param, sequences)
        yield _in_three_bands(f"the length of `{param}`", list(map(len, sequences)))
    elif len(numbers) == len(column):
        yield _in_three_bands(f"`{param}`", numbers)


def _splits_of_hands(param: str, hands: Sequence[Sequence[str]]) -> Iterator[_Labels]:
    suit_counts = [len({card[1] for card in hand}) for hand in hands]
    yield [f"`{param}` has {count} {'suit' if count == 1 else 'suits'}" for count in suit_counts]
    repeats = [len({card[0] for card in hand}) < len(hand) for hand in hands]
    yield [f"`{param}` repeats {'a' if found else 'no'} rank" for found in repeats]
    aces = [any(card[0] == "A" for card in hand) for hand in hands]
    yield [f"`{param}` has {'an' if found else 'no'} ace" for found in aces]


def _in_three_bands(subject: str, numbers: Sequence[float]) -> _Labels:
    ordered = sorted(set(numbers))
    size = math.ceil(len(ordered) / 3)
    band_of = {}
    for start in range(0, len(ordered), size):
        band = ordered[start : start + size]
        text = f"{band[0]} to {band[-1]}" if len(band) > 1 else f"{band[0]}"
        band_of.update(dict.fromkeys(band, text))
    return [f"{subject} is {band_of[number]}" for number in numbers]

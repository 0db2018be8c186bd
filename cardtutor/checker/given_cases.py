"""Cases as a teacher gives them: put in order, and sorted into kinds for partial credit."""

import random
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations, islice, permutations
from typing import Any

from cardlib.cards import CARD_NAMES, quote
from cardtutor.checker.arguments import Args, as_called, as_case, as_passed, with_defaults
from cardtutor.checker.catalogue import DeclarationError
from cardtutor.checker.compared import Asker
from cardtutor.checker.compared_words import in_words
from cardtutor.checker.exercise import Case, Cases
from cardtutor.checker.mistake import Program
from cardtutor.checker.outcome import Outcome
from cardtutor.checker.values import shortened, text_of

MOST_CASES = 100_000
_MOST_KINDS = 12
_KINDS_PER_ANSWER = 4
_MOST_ANSWERS = 8


@dataclass(frozen=True)
class Every:
    """A complete set of cases, as argument tuples. It can be looped over, to pick from it."""

    what: str
    make: Callable[[], Iterator[tuple[Any, ...]]]

    def __iter__(self) -> Iterator[tuple[Any, ...]]:
        return self.make()


def _hands() -> Iterator[tuple[list[str]]]:
    draw, orders = random.Random(1).random, list(permutations(range(3)))
    for hand in combinations(sorted(CARD_NAMES, key=lambda name: CARD_NAMES[name].value), 3):
        yield ([hand[place] for place in orders[int(draw() * len(orders))]],)


every_card = Every("all 52 cards", lambda: ((card,) for card in CARD_NAMES))
every_hand = Every("all 22,100 hands, with the cards in varied order", _hands)


def arguments(
    name: str, params: Sequence[str], given: Any, defaults: Sequence[str] = ()
) -> list[Args]:
    """Each case once, the smallest first."""
    if not isinstance(given, Iterable) or isinstance(given, str):
        raise DeclarationError(f"{name}: `cases` must be a list of cases, not {quote(given)}.")
    listed = list(islice(given, MOST_CASES + 1))
    if not listed:
        raise DeclarationError(f"{name}: there are no cases. Give some, as `cases=[...]`.")
    if len(listed) > MOST_CASES:
        raise DeclarationError(f"{name}: more than {MOST_CASES:,} cases. Give a sample of them.")
    found = {}
    fewest = len(params) - len(defaults)
    for case in listed:
        values = (case,) if fewest <= 1 and not isinstance(case, tuple) else case
        if not isinstance(values, tuple | list) or not fewest <= len(values) <= len(params):
            wanted = f"({params[0]},)" if len(params) == 1 else f"({', '.join(params)})"
            raise DeclarationError(f"{name}: the case {quote(case)} is not a tuple `{wanted}`.")
        args = with_defaults(as_case(values), len(params), defaults)
        try:
            found[repr(as_called(args))] = args  # By its text, since 1 == 1.0 == True.
        except (ValueError, SyntaxError):
            plain = "numbers, text and None, in lists, tuples, sets or dictionaries"
            raise DeclarationError(f"{name}: the case {quote(case)} must be {plain}.") from None
    return sorted(found.values(), key=lambda args: sum(len(a) for a in args if type(a) is tuple))


def in_kinds(
    cases: list[Args], params: Sequence[str], right: Asker, kind: Program | None, tried: str
) -> Cases:
    if kind:
        labels = [str(kind(*as_passed(args))) for args in cases]
    else:
        labels = _default_kinds(cases, params, right)
    return Cases(list(map(Case, cases, labels)), tried or f"{len(cases):,} cases")


def _default_kinds(cases: list[Args], params: Sequence[str], right: Asker) -> list[str]:
    """By the right answer, if there are only a few, and by what the arguments look like."""
    answers = [right(args) for args in cases]
    by_answer: dict[Hashable, list[int]] = {}
    for index, answer in enumerate(answers):
        by_answer.setdefault(answer.key, []).append(index)
    if len(by_answer) > _MOST_ANSWERS:
        return _named([], params, cases, _MOST_KINDS)

    # Each answer gets about as many kinds, or else a constant would get most of them right.
    labels = [""] * len(cases)
    for indexes in by_answer.values():
        lead = [_label(answers[indexes[0]], params)] * len(indexes)
        named = _named([lead], params, [cases[index] for index in indexes], _KINDS_PER_ANSWER)
        for index, label in zip(indexes, named, strict=True):
            labels[index] = label
    return labels


def _label(answer: Outcome, params: Sequence[str]) -> str:
    if answer.raised or answer.printed is not None or answer.arguments is not None:
        return shortened(f"it {in_words(answer, params)}")
    return f"the answer is {text_of(answer.value)}"


def _named(
    parts: list[list[str]], params: Sequence[str], cases: list[Args], most: int
) -> list[str]:
    for param, column in zip(params, zip(*cases, strict=True), strict=True):
        for part in _shapes(param, column):
            if max(1, _count(parts)) < _count([*parts, part]) <= most:
                parts = [*parts, part]
    return [", ".join(row) for row in zip(*parts, strict=True)] or ["any case"] * len(cases)


def _count(parts: list[list[str]]) -> int:
    return len(set(zip(*parts, strict=True)))


def _shapes(param: str, column: Sequence[Hashable]) -> Iterator[list[str]]:
    """Ways to sort the values of one argument into a few groups."""
    if all(value in CARD_NAMES for value in column):
        yield [f"`{param}` is {'red' if str(card)[1] in 'dh' else 'black'}" for card in column]
        yield [f"`{param}` is {'below ten' if str(c) < 'A' else 'ten or more'}" for c in column]
        return
    lists = [value for value in column if isinstance(value, tuple | str)]
    numbers = [value for value in column if isinstance(value, int | float)]
    if len(lists) == len(column):
        if all(type(cards) is tuple and CARD_NAMES.keys() >= set(cards) for cards in lists):
            suits = (len({card[1] for card in cards}) for cards in lists)
            yield [f"`{param}` has {count} {'suit' if count == 1 else 'suits'}" for count in suits]
            repeats = (len({card[0] for card in cards}) < len(cards) for cards in lists)
            yield [f"`{param}` repeats {'a' if found else 'no'} rank" for found in repeats]
            aces = (any(card[0] == "A" for card in cards) for cards in lists)
            yield [f"`{param}` has {'an' if found else 'no'} ace" for found in aces]
        yield _bands(f"the length of `{param}`", list(map(len, lists)))
    elif len(numbers) == len(column):
        yield _bands(f"`{param}`", numbers)


def _bands(subject: str, numbers: Sequence[float]) -> list[str]:
    """Low, middling and high."""
    ordered = sorted(set(numbers))
    size = -(-len(ordered) // 3)
    bands = (ordered[start : start + size] for start in range(0, len(ordered), size))
    label = {}
    for band in bands:
        text = f"{band[0]} to {band[-1]}" if len(band) > 1 else f"{band[0]}"
        label.update(dict.fromkeys(band, text))
    return [f"{subject} is {label[number]}" for number in numbers]

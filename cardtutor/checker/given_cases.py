"""Cases as a teacher gives them: put in order, and sorted into their kinds."""

import random
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations, islice, permutations
from typing import Any

from cardlib.cards import CARD_NAMES, quote
from cardtutor.checker.arguments import Args, as_called, as_case, as_passed, with_defaults
from cardtutor.checker.catalogue import DeclarationError
from cardtutor.checker.exercise import Case, Cases
from cardtutor.checker.hidden import not_shown, tried_in_marking
from cardtutor.checker.mistake import Program

MOST_CASES = 100_000
ANY_CASE = "any case"  # The one kind of an exercise that has no `kind=`.


@dataclass(frozen=True)
class Every:
    """A complete set of cases, as argument tuples. It can be looped over, to pick from it."""

    what: str
    make: Callable[[], Iterator[tuple[Any, ...]]]

    def __iter__(self) -> Iterator[tuple[Any, ...]]:
        return self.make()


def _hands() -> Iterator[tuple[list[str]]]:
    # Of a seeded generator's methods, only random() gives the same in every version of Python.
    draw = random.Random(1).random
    orders = list(permutations(range(3)))
    for hand in combinations(sorted(CARD_NAMES, key=lambda name: CARD_NAMES[name].value), 3):
        order = orders[int(draw() * len(orders))]
        yield ([hand[place] for place in order],)


every_card = Every("all 52 cards", lambda: ((card,) for card in CARD_NAMES))
every_hand = Every("all 22,100 hands, with the cards in varied order", _hands)


def arguments(
    name: str, params: Sequence[str], given: Any, defaults: Sequence[str], option: str = "cases"
) -> list[Args]:
    """Each case once, the smallest first."""
    if not isinstance(given, Iterable) or isinstance(given, str):
        raise DeclarationError(f"{name}: `{option}` must be a list of cases, not {quote(given)}.")
    cases = list(islice(given, MOST_CASES + 1))
    if not cases:
        raise DeclarationError(f"{name}: there are no cases. Give some, as `{option}=[...]`.")
    if len(cases) > MOST_CASES:
        raise DeclarationError(f"{name}: more than {MOST_CASES:,} cases. Give a sample of them.")
    found = {}
    fewest = len(params) - len(defaults)
    for case in cases:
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
    return sorted(found.values(), key=_items_in_lists)


def _items_in_lists(args: Args) -> int:
    return sum(len(argument) for argument in args if type(argument) is tuple)


def listed(
    name: str, params: Sequence[str], defaults: Sequence[str], given: Any, hidden: Any
) -> tuple[list[Args], list[Args]]:
    """The arguments of the cases on the worksheet, and those of the hidden cases."""
    shown = arguments(name, params, given, defaults)
    if hidden is None:
        return shown, []
    more = arguments(
        name, params, hidden() if callable(hidden) else hidden, defaults, option="hidden"
    )
    more = not_shown(name, more, shown)
    if len(shown) + len(more) > MOST_CASES:
        raise DeclarationError(f"{name}: more than {MOST_CASES:,} cases, with the hidden ones.")
    return shown, more


def in_kinds(shown: list[Args], hidden: list[Args], kind: Program | None, tried: str) -> Cases:
    cases = [
        Case(args, str(kind(*as_passed(args))) if kind else ANY_CASE) for args in shown + hidden
    ]
    if hidden:
        return Cases(cases, tried_in_marking(len(shown), len(hidden)), hidden=len(hidden))
    return Cases(cases, tried or f"{len(cases):,} cases")

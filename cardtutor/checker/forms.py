"""The forms that a task can ask an answer to have: a card, a number, one of some words...

A form reads what a function returned into an Outcome. Every right way to say an answer gives the
same value, and what is not in the form gives an Unreadable.
"""

import reprlib
from collections import deque
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from decimal import Decimal
from enum import Enum
from fractions import Fraction
from functools import lru_cache
from numbers import Real
from typing import Any

from cardlib.cards import Cards
from cardlib.ui.pictures import Shown
from cardlib.ui.reading import Words, read_card, read_cards
from cardtutor.checker.arguments import as_cards, spells_cards
from cardtutor.checker.outcome import Outcome
from cardtutor.checker.several import SeveralAnswers
from cardtutor.checker.values import (
    LONGEST_SHOWN,
    AnyOf,
    any_of_these,
    as_builtin,
    options_of,
    plain_copy,
    shortened,
    text_of,
    unreadable,
)

# A plain copy of one of these looks different from it. A Counter and a named tuple are among them.
_HAVE_THEIR_OWN_LOOK = (Fraction, Decimal, range, deque, dict, tuple)
_safe_repr = reprlib.Repr()
_safe_repr.maxother = _safe_repr.maxdeque = LONGEST_SHOWN


@dataclass(frozen=True)
class Form:
    expects: str  # Completes "It should return ...".
    read: Callable[[Any], Outcome]  # Reading an outcome's value again must give the same value.
    draw: Callable[[Any], Shown] | None = None  # For a value that is not shown as Python writes it.
    choices: tuple[str, ...] = ()  # If it is one of a few words.
    saying: str = "you answer {}"

    def outcome_of(self, returned: object) -> Outcome:
        """Like `read`, but the result of `any_of` is read answer by answer."""
        if not isinstance(returned, (SeveralAnswers, AnyOf)):
            return self.read(returned)
        return Outcome(any_of_these(self.outcome_of(each).value for each in options_of(returned)))

    def show(self, outcome: Outcome, draws_cards: bool = False) -> Shown:
        """The answer as it was returned. With `draws_cards`, text such as "2c" is a card."""
        value = outcome.value
        if outcome.crashed:
            return "none: it raised an exception"
        if outcome.raised:
            return f"raises {outcome.raised}"
        if isinstance(value, AnyOf):
            return shortened(" or ".join(map(text_of, value.options)))
        if self.draw and outcome.has_answer:
            return self.draw(value)
        if draws_cards and not self.choices and spells_cards(value):
            return as_cards([value] if isinstance(value, str) else value)
        return outcome.written or shortened(text_of(value))


def misfit(returned: object) -> Outcome:
    """The outcome of a call that returned None, or something that is not in the form."""
    return Outcome() if returned is None else Outcome(unreadable(returned))


def _read_card(returned: object) -> Outcome:
    name = read_card(returned)
    return misfit(returned) if name is None else Outcome(name)


def _read_cards(returned: object) -> Outcome:
    names = read_cards(returned)
    return misfit(returned) if names is None else _outcome_of_cards(names)


@lru_cache(maxsize=10_000)
def _outcome_of_cards(names: tuple[str, ...]) -> Outcome:
    """Equal answers share one Outcome, so that `agree` need not go through their cards."""
    return Outcome(names)


def _read_truth(returned: object) -> Outcome:
    if isinstance(returned, bool):
        return Outcome(returned)
    value = as_builtin(returned)
    if isinstance(value, bool):
        return Outcome(value)
    if isinstance(value, int) and value in (0, 1):
        return Outcome(bool(value), written=str(value))
    return misfit(value)


def _read_number(returned: object) -> Outcome:
    value = as_builtin(returned)
    if isinstance(value, int | float | Real | Decimal) and not isinstance(value, bool):
        return _read_data(value)
    return misfit(value)


def _read_data(returned: object) -> Outcome:
    value = plain_copy(returned)
    is_plain = type(returned) in (dict, tuple, Cards)
    if isinstance(returned, _HAVE_THEIR_OWN_LOOK) and not is_plain:
        return Outcome(value, written=_safe_repr.repr(returned))
    return Outcome(value)


def data(expects: str) -> Form:
    """Any plain data. Text must match to the letter, as it may matter."""
    return Form(expects, _read_data)


def one_of(*choices: str) -> Form:
    """One of a few words, in any spelling that cannot mean another of them."""
    words = Words(choices)
    outcomes = {choice: Outcome(choice) for choice in choices}

    def read(returned: object) -> Outcome:
        choice = words.read(returned)
        if choice is None:
            return misfit(returned)
        if returned == choice:
            return outcomes[choice]
        written = str(returned) if isinstance(returned, Enum) else repr(str(returned))
        return Outcome(choice, written=shortened(written))

    return Form("one of " + ", ".join(map(repr, choices)), read, choices=choices)


CARD = Form("one card, such as 'Ah'", _read_card, lambda name: as_cards([name]))
CARDS = Form("a list of cards, such as ['Ah', '5h']", _read_cards, as_cards)
TRUTH = Form("True or False", _read_truth)
NUMBER = Form("a number", _read_number)
DATA = data("what the task asks for")
WINNER = one_of("A", "B", "tie")


def form_of(right_answers: Iterable[Any]) -> Form:
    """TRUTH if all the answers are bools, NUMBER if all are numbers, and otherwise DATA."""
    forms = set()
    options = (option for answer in right_answers for option in options_of(answer))
    for answer in map(as_builtin, options):
        if isinstance(answer, bool):
            forms.add(TRUTH)
        elif NUMBER.read(answer).has_answer:
            forms.add(NUMBER)
        else:
            return DATA
    return forms.pop() if len(forms) == 1 else DATA

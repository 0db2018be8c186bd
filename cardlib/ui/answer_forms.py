"""Reading what a function returned. Every right way to say an answer becomes the same text."""

import reprlib
from collections.abc import Callable, Iterable, Mapping, Set
from dataclasses import dataclass
from enum import Enum
from itertools import islice
from numbers import Integral, Real
from typing import Any, TypeAlias

from cardlib.cards import DECK, Card, Cards

Args: TypeAlias = tuple[Any, ...]  # A tuple among them reaches the learner as a fresh list.
Shown: TypeAlias = Cards | str
Rows: TypeAlias = tuple[tuple[str, Shown], ...]

RAISED = "!"
UNREADABLE = "?"  # Followed by what it was.
NOTHING = UNREADABLE + "None"
CARD_NAMES = {str(card): card for card in DECK}
_MOST_ITEMS = 100_000
_LABELS = {"trump": "Trumps", "played": "Table", "hand_a": "A", "hand_b": "B"}


@dataclass(frozen=True)
class Form:
    expects: str  # Completes "It should return ...".
    read: Callable[[Any], str]
    draw: Callable[[str], Shown] = str

    def show(self, answer: str) -> Shown:
        if answer == RAISED:
            return "none: it raised an exception"
        return answer[1:] if answer.startswith(UNREADABLE) else self.draw(answer)


def unreadable(value: object) -> str:
    return UNREADABLE + reprlib.repr(value)


def _plain(value: Any) -> Any:
    """NumPy's scalars and arrays as Python's own."""
    return value.tolist() if hasattr(value, "tolist") else value


def _items(values: Iterable[Any]) -> list[Any]:
    items = list(islice(values, _MOST_ITEMS))
    if len(items) == _MOST_ITEMS:
        raise MemoryError  # What an endless generator would come to. It ends the whole run.
    return items


def _read_cards(value: Any) -> str:
    if type(value) is not list:
        if isinstance(value, str | set | frozenset | Mapping) or not isinstance(value, Iterable):
            return unreadable(value)
        value = _items(value)
    if all(type(item) is str and item in CARD_NAMES for item in value):
        return " ".join(value)
    names = [str(item).capitalize() if isinstance(item, str | Card) else "" for item in value]
    return " ".join(names) if CARD_NAMES.keys() >= set(names) else unreadable(value)


def _read_card(value: Any) -> str:
    name = str(value).capitalize() if isinstance(value, str | Card) else ""
    return name if name in CARD_NAMES else unreadable(value)


def _draw_cards(answer: str) -> Shown:
    names = answer.split()
    drawable = len(names) <= len(DECK) and CARD_NAMES.keys() >= set(names)
    return Cards(CARD_NAMES[name] for name in names) if drawable else reprlib.repr(answer)


def _read_truth(value: Any) -> str:
    value = _plain(value)
    return str(bool(value)) if isinstance(value, int) and value in (0, 1) else unreadable(value)


def _read_number(value: Any) -> str:
    value = _plain(value)
    if isinstance(value, bool) or not isinstance(value, Real):
        return unreadable(value)
    if isinstance(value, int) and value.bit_length() > 1000:
        return f"{UNREADABLE}an enormous number"  # Python refuses to write it out.
    # Ten digits, so that a fraction and its float agree.
    return str(value) if isinstance(value, Integral) else f"{float(value) + 0.0:.10g}"


def _describe(value: Any) -> str:
    value = _plain(value)
    if isinstance(value, str | Card):
        return repr(str(value))
    if isinstance(value, Mapping):
        pairs = (f"{_describe(key)}: {_describe(item)}" for key, item in value.items())
        return "{" + ", ".join(sorted(pairs)) + "}"
    if isinstance(value, Set):
        return "{" + ", ".join(sorted(map(_describe, value))) + "}"
    if isinstance(value, Iterable):
        return "[" + ", ".join(map(_describe, _items(value))) + "]"
    return _read_number(value).removeprefix(UNREADABLE)


def data(expects: str) -> Form:
    """Numbers and text in lists and dictionaries. A tuple or a generator counts as a list."""
    return Form(
        expects,
        lambda value: NOTHING if value is None else _describe(value),
        lambda answer: answer if len(answer) <= 300 else answer[:300] + " ...",
    )


def one_of(*choices: str) -> Form:
    """One of a few words, in any case, with spaces, hyphens or underscores."""
    known = {choice.lower(): choice for choice in choices}

    def read(value: Any) -> str:
        if type(value) is str and value in choices:
            return value
        text = value.name if isinstance(value, Enum) else value
        if not isinstance(text, str):
            return unreadable(value)
        tidy = " ".join(text.lower().replace("_", " ").replace("-", " ").split())
        return known.get(tidy) or unreadable(value)

    return Form("one of " + ", ".join(map(repr, choices)), read, repr)


CARD = Form("one card, such as 'Ah'", _read_card, _draw_cards)
CARDS = Form("a list of cards, such as ['Ah', '5h']", _read_cards, _draw_cards)
TRUTH = Form("True or False", _read_truth)
NUMBER = Form("a number", _read_number)
WINNER = one_of("A", "B", "tie")


def as_passed(args: Args) -> list[Any]:
    """Fresh lists for each call, so that a function may change its arguments."""
    return [list(arg) if type(arg) is tuple else arg for arg in args]


def call_text(name: str, args: Args) -> str:
    return f"{name}({', '.join(map(repr, as_passed(args)))})"


def argument_rows(params: tuple[str, ...], args: Args) -> Rows:
    """The arguments of a call, with cards as cards."""
    rows: list[tuple[str, Shown]] = []
    for param, arg in zip(params, args, strict=True):
        label = _LABELS.get(param) or param.replace("_", " ").capitalize()
        items = arg if type(arg) is tuple else (arg,)
        if all(isinstance(item, str) and item in CARD_NAMES for item in items):
            rows.append((label, Cards(CARD_NAMES[item] for item in items)))
        else:
            rows.append(
                (label, arg if isinstance(arg, str) else reprlib.repr(as_passed((arg,))[0]))
            )
    return tuple(rows)

"""The arguments of a case: kept where no call can change them, passed afresh, and shown."""

import ast
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, TypeAlias

from cardlib.cards import CARD_NAMES, DECK, SUIT_NAMES, Card, Cards
from cardlib.ui.pictures import Shown
from cardtutor.checker.values import as_builtin, shortened

Args: TypeAlias = tuple[Any, ...]  # A tuple among them reaches the learner as a fresh list.
Rows: TypeAlias = tuple[tuple[str, Shown], ...]

_SCALARS = {str, int, float, bool, type(None)}


@dataclass(frozen=True)
class Literal:
    """An argument that is neither one plain value nor a flat list of them, as Python writes it."""

    text: str
    is_left_out: bool = False  # The call does not pass it, and `text` is the parameter's default.


def is_left_out(argument: Any) -> bool:
    return type(argument) is Literal and argument.is_left_out


def as_case(values: Iterable[Any]) -> Args:
    """Arguments in a form that no call can change."""
    return tuple(map(_frozen, values))


def _frozen(value: Any) -> Any:
    if type(value) in _SCALARS:
        return value
    if isinstance(value, Card):
        return str(value)
    if isinstance(value, list | Cards):
        items = tuple(map(_frozen, value))
        if all(type(item) in _SCALARS for item in items):
            return items
    value = as_builtin(value)
    return value if type(value) in _SCALARS else Literal(repr(value))


def as_passed(args: Args) -> list[Any]:
    """A fresh value for each parameter, which is its default if the case leaves it out."""
    return [list(arg) if type(arg) is tuple else _unfrozen(arg) for arg in args]


def as_called(args: Args) -> list[Any]:
    """What a function is called with. The values are fresh, so it may change them."""
    while args and is_left_out(args[-1]):
        args = args[:-1]
    return as_passed(args)


def with_defaults(args: Args, param_count: int, defaults: Sequence[str]) -> Args:
    """A case with an entry for every parameter. `defaults` are those of the last parameters.

    >>> with_defaults((5,), 2, ["1"])
    (5, Literal(text='1', is_left_out=True))
    """
    missing = param_count - len(args)
    unused = defaults[len(defaults) - missing :]
    return (*args, *(Literal(text, is_left_out=True) for text in unused))


def _unfrozen(argument: Any) -> Any:
    return ast.literal_eval(argument.text) if type(argument) is Literal else argument


def call_text(name: str, args: Args) -> str:
    return f"{name}({', '.join(map(repr, as_called(args)))})"


def spells_cards(value: object) -> bool:
    """Is this a card's name, or a list of one or more? It may mean something else, as "2c" can."""
    items = value if isinstance(value, list | tuple) else [value]
    return bool(items) and all(isinstance(item, str) and item in CARD_NAMES for item in items)


def are_all_cards(values: Iterable[object]) -> bool:
    """Does each value spell cards? None and empty lists say nothing either way."""
    telling = [value for value in values if value not in (None, (), [])]
    return bool(telling) and all(map(spells_cards, telling))


def as_cards(names: Sequence[str]) -> Shown:
    """Cards to draw, or text if they are more than a deck or are not all cards."""
    if len(names) <= len(DECK) and all(name in CARD_NAMES for name in names):
        return Cards(CARD_NAMES[name] for name in names)
    return shortened(repr(list(names)))


def argument_rows(
    params: Sequence[str],
    args: Args,
    draws_cards: bool = True,
    labels: Mapping[str, str] | None = None,
) -> Rows:
    """The arguments of a call, each under its parameter's name or its entry in `labels`."""
    rows = []
    for param, argument in zip(params, args, strict=True):
        label = (labels or {}).get(param) or _as_label(param)
        rows.append((label, _shown(argument, draws_cards)))
    return tuple(rows)


def _as_label(param: str) -> str:
    """
    >>> _as_label("list_of_words"), _as_label("side_b")
    ('List of words', 'Side B')
    """
    label = param.replace("_", " ").capitalize()
    ends_in_a_letter = label[-2:-1] == " "
    return label[:-1] + label[-1].upper() if ends_in_a_letter else label


def _shown(argument: Any, draws_cards: bool) -> Shown:
    if is_left_out(argument):
        return "left out"
    if argument == ():
        return "empty"  # Nothing says what it is a list of.
    if draws_cards and spells_cards(argument):
        return as_cards([argument] if isinstance(argument, str) else argument)
    if draws_cards and argument in SUIT_NAMES.values():
        return str(argument)
    # Text is quoted, so that its spaces show, and "12" is not taken for 12.
    [passed] = as_passed((argument,))
    return shortened(repr(passed))

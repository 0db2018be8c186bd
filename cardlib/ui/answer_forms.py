"""Reading what a function returned. Every right way to say an answer becomes the same text."""

import ast
import reprlib
from collections.abc import Callable, Iterable, Mapping, Set
from dataclasses import dataclass
from decimal import Decimal
from enum import Enum
from itertools import islice
from numbers import Integral, Real
from typing import Any, TypeAlias

from cardlib.cards import DECK, SUIT_NAMES, Card, Cards

Args: TypeAlias = tuple[Any, ...]  # A tuple among them reaches the learner as a fresh list.
Shown: TypeAlias = Cards | str
Rows: TypeAlias = tuple[tuple[str, Shown], ...]

RAISED = "!"
UNREADABLE = "?"  # Followed by what it was.
NOTHING = UNREADABLE + "None"
CARD_NAMES = {str(card): card for card in DECK}
_TEXT, _CARDS = {str}, set(CARD_NAMES)
_SCALARS = {str, int, float, bool, type(None)}
_MOST_ITEMS = 100_000
_NOISE = 1e-12  # What is left of a zero, such as sin(2 * pi), has no ten digits to agree on.
_LABELS = {"trump": "Trumps", "played": "Table", "hand_a": "A", "hand_b": "B"}


@dataclass(frozen=True)
class Form:
    expects: str  # Completes "It should return ...".
    read: Callable[[Any], str]
    draw: Callable[[str], Shown] = str
    choices: tuple[str, ...] = ()  # If it is one of a few words.
    saying: str = "you answer {}"

    def show(self, answer: str) -> Shown:
        if answer == RAISED:
            return "none: it raised an exception"
        return answer[1:] if answer.startswith(UNREADABLE) else self.draw(answer)


def unreadable(value: object) -> str:
    return UNREADABLE + reprlib.repr(value)


def _plain(value: Any) -> Any:
    """NumPy's scalars and arrays, and enums that equal their values, as Python's own."""
    if isinstance(value, Enum) and isinstance(value, str | int):
        return value.value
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
    if _TEXT.issuperset(map(type, value)) and _CARDS.issuperset(value):  # The usual, made quick.
        return " ".join(value)
    names = list(map(_read_card, value))
    return " ".join(names) if CARD_NAMES.keys() >= set(names) else unreadable(value)


def _read_card(value: Any) -> str:
    name = str(_plain(value)).capitalize() if isinstance(value, str | Card) else ""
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
    if isinstance(value, bool) or not isinstance(value, Real | Decimal):
        return unreadable(value)
    if isinstance(value, Integral):
        # Python refuses to write an enormous one out.
        return str(value) if int(value).bit_length() <= 1000 else f"{UNREADABLE}an enormous number"
    number = float(value)
    if abs(number) < _NOISE:
        return "0"
    is_whole = number.is_integer() and abs(number) <= 2**53
    # Ten digits, so that a fraction and its float agree.
    return str(int(number)) if is_whole else f"{number:.10g}"


def _describe(value: Any) -> str:
    value = _plain(value)
    if isinstance(value, str | Card):
        return repr(str(value))
    if isinstance(value, bytes):
        return repr(value)
    if isinstance(value, Mapping):
        pairs = (f"{_describe(key)}: {_describe(item)}" for key, item in value.items())
        return "{" + ", ".join(sorted(pairs)) + "}"
    if isinstance(value, Set):
        return "{" + ", ".join(sorted(map(_describe, value))) + "}" if value else "set()"
    if isinstance(value, Iterable):
        return "[" + ", ".join(map(_describe, _items(value))) + "]"
    return _read_number(value).removeprefix(UNREADABLE)


def data(expects: str) -> Form:
    """Numbers and text in lists and dictionaries. A tuple or a generator counts as a list."""
    return Form(expects, lambda value: NOTHING if value is None else _describe(value), _draw_data)


def _draw_data(answer: str) -> Shown:
    names = [item.strip("'") for item in answer.removeprefix("[").removesuffix("]").split(", ")]
    if len(names) <= len(DECK) and CARD_NAMES.keys() >= set(names):
        return Cards(CARD_NAMES[name] for name in names)
    return _brief(answer)


def _tidy(word: str) -> str:
    return " ".join(word.lower().replace("_", " ").replace("-", " ").split())


def one_of(*choices: str) -> Form:
    """One of a few words, in any case, with spaces, hyphens or underscores."""
    known = {_tidy(choice): choice for choice in choices}

    def read(value: Any) -> str:
        if type(value) is str and value in choices:
            return value
        for text in (value.value, value.name) if isinstance(value, Enum) else (value,):
            if isinstance(text, str) and _tidy(text) in known:
                return known[_tidy(text)]
        return unreadable(value)

    return Form("one of " + ", ".join(map(repr, choices)), read, repr, choices)


CARD = Form("one card, such as 'Ah'", _read_card, _draw_cards)
CARDS = Form("a list of cards, such as ['Ah', '5h']", _read_cards, _draw_cards)
TRUTH = Form("True or False", _read_truth)
NUMBER = Form("a number", _read_number)
DATA = data("what the task asks for")
WINNER = one_of("A", "B", "tie")


def form_of(answers: Iterable[Any]) -> Form:
    """The form that fits some right answers. Text must match to the letter, as it may matter."""
    fitting = [TRUTH, NUMBER]
    for answer in map(_plain, answers):
        wanted = TRUTH if isinstance(answer, bool) else NUMBER
        if wanted not in fitting or wanted.read(answer).startswith(UNREADABLE):
            return DATA
        fitting = [wanted]
    return fitting[0]


@dataclass(frozen=True)
class Literal:
    """An argument that is neither one plain value nor a flat list of them, as Python writes it."""

    text: str


def as_case(values: Iterable[Any]) -> Args:
    """Arguments in a form that no call can change."""

    def frozen(value: Any) -> Any:
        if type(value) in _SCALARS:
            return value
        if isinstance(value, Card):
            return str(value)
        if isinstance(value, list | Cards):
            items = tuple(map(frozen, value))
            if all(type(item) in _SCALARS for item in items):
                return items
        value = _plain(value)
        return value if type(value) in _SCALARS else Literal(repr(value))

    return tuple(map(frozen, values))


def as_passed(args: Args) -> list[Any]:
    """Fresh values for each call, so that a function may change its arguments."""
    return [
        [*a] if type(a) is tuple else ast.literal_eval(a.text) if type(a) is Literal else a
        for a in args
    ]


def call_text(name: str, args: Args) -> str:
    return f"{name}({', '.join(map(repr, as_passed(args)))})"


def argument_rows(params: tuple[str, ...], args: Args) -> Rows:
    """The arguments of a call, with cards as cards."""
    labels = (_LABELS.get(param) or param.replace("_", " ").capitalize() for param in params)
    return tuple(zip(labels, map(_argument, args), strict=True))


def _argument(arg: Any) -> Shown:
    """Text is quoted, so that its spaces show, and "12" is not taken for 12."""
    items = arg if type(arg) is tuple else (arg,)
    if not items:
        return "empty"  # Nothing says what it is a list of.
    if CARD_NAMES.keys() >= set(items):
        return Cards(CARD_NAMES[item] for item in items)
    return arg if arg in SUIT_NAMES.values() else _brief(repr(*as_passed((arg,))))


def _brief(text: str) -> str:
    return text if len(text) <= 300 else text[:300] + " ..."

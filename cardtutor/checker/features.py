"""Plain facts about cases, such as "the hand holds an ace". Findings are made of them.

A game describes its own cases. Any other exercise is described from its arguments.
"""

from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from functools import cache, partial
from itertools import permutations
from types import MappingProxyType
from typing import Any, NamedTuple, TypeAlias

from cardlib.cards import CARD_NAMES, RANKS, SUIT_NAMES
from cardtutor.checker.arguments import Args, as_passed

# Of a case, the value given and the right value. Both are in the exercise's form.
Symptom: TypeAlias = Callable[[Args, Any, Any], bool]
A_RANK = {rank: f"a {rank}" for rank in RANKS} | {"8": "an 8", "A": "an ace"}
A_RANK |= {"T": "a ten", "J": "a jack", "Q": "a queen", "K": "a king"}
_FEW = 12  # Values, so that each may be named.


class Facet(NamedTuple):
    """One side of the cases. Many share a key, so each key is put into words only once."""

    keys: Sequence[Hashable]  # One for each case, as far as they go.
    facts: Callable[[Any], Iterable[str]]  # Each completes "When ...".
    unless: str = ""  # They do not apply where this earlier fact holds.


class Features(NamedTuple):
    facets: Sequence[Facet]  # Of two facts that hold for the same cases, the first is used.
    subtler: Sequence[str] = ()  # Facts that mark ever less basic cases.
    symptoms: Mapping[str, Symptom] = MappingProxyType({})  # What a wrong answer does.
    glossary: Mapping[str, str] = MappingProxyType({})  # A term in the facts, and its meaning.


def masks(facets: Iterable[Facet]) -> dict[str, int]:
    """Each fact's cases, as the bits of a number. The first case is the lowest bit."""
    found: dict[str, int] = {}
    for keys, facts, unless in facets:
        true_of = {key: dict.fromkeys(facts(key)) for key in dict.fromkeys(keys)}
        names = list(dict.fromkeys(name for true in true_of.values() for name in true))
        rows = {key: bytes([48 + (n in true) for n in names]) for key, true in true_of.items()}
        digits = b"".join(map(rows.__getitem__, reversed(keys)))
        for column, name in enumerate(names):
            cases = int(digits[column :: len(names)], 2) & ~found.get(unless, 0)
            found[name] = found.get(name, 0) | cases
    return found


# Lists of cards


def card_facets(subject: str, lists: Iterable[Sequence[str]]) -> list[Facet]:
    spelt = list(map("".join, lists))
    ranks = [cards[::2] for cards in spelt]
    return [
        Facet(list(map(in_rank_order, ranks)), partial(_rank_facts, subject)),
        Facet([cards[1::2] for cards in spelt], partial(_suit_facts, subject)),
        Facet(list(map(_pattern, ranks)), partial(_order_facts, subject)),
    ]


@cache
def in_rank_order(ranks: str) -> str:
    return "".join(sorted(ranks, key=RANKS.index))


@cache
def _pattern(ranks: str) -> tuple[int, ...]:
    """
    >>> _pattern("K2K")
    (1, 0, 1)
    """
    return tuple(map(in_rank_order(ranks).index, ranks))


def _rank_facts(subject: str, ranks: str) -> Iterator[str]:
    most = max(map(ranks.count, ranks), default=0)
    yield f"{subject} repeats {'a' if most > 1 else 'no'} rank"
    if most > 1:
        yield f"the commonest rank in {subject} comes {most} times"
    if len(ranks) > 2 and ranks in RANKS:
        if "A" not in ranks:
            yield f"the ranks of {subject} are in a row, with no ace"
        yield f"the ranks of {subject} are in a row, with the ace high"
    yield from (f"{subject} holds {A_RANK[rank]}" for rank in ranks)
    yield from (f"{subject} holds no {A_RANK[r].split()[1]}" for r in "TJA" if r not in ranks)
    letters = sum(map(str.isalpha, ranks))
    yield f"{subject} holds {'a' if letters else 'no'} card above 9"
    if letters > 1:
        yield f"{subject} holds several cards above 9"


def _suit_facts(subject: str, suits: str) -> Iterator[str]:
    count = len(set(suits))
    yield f"{subject} is all of one suit" if count == 1 else f"{subject} has {count} suits"
    if count > 1:
        yield f"{subject} has mixed suits"
    yield from _alike(subject, suits, "suit")
    yield from (f"{subject} holds a {SUIT_NAMES[suit][:-1]}" for suit in suits)


def _alike(subject: str, items: Sequence[object], what: str) -> Iterator[str]:
    if len(items) > 2:
        for which, a, b in ("first two", 0, 1), ("last two", -2, -1), ("first and last", 0, -1):
            verb = "share a" if items[a] == items[b] else "differ in"
            yield f"the {which} cards of {subject} {verb} {what}"


def _order_facts(subject: str, places: tuple[int, ...]) -> Iterator[str]:
    yield from _alike(subject, places, "rank")
    yield from _sequence_facts(subject, places, "card")


def _sequence_facts(subject: str, values: Sequence[Any], item: str) -> Iterator[str]:
    if len(values) > 1:
        for way, ordered in ("rising", sorted(values)), ("falling", sorted(values)[::-1]):
            yield f"{subject} is {'not ' * (ordered != list(values))}in {way} order"
        for where, value in ("first", values[0]), ("last", values[-1]):
            yield f"the highest {item} of {subject} is {'not ' * (value != max(values))}{where}"


# Any arguments


def of_arguments(params: Sequence[str], cases: Sequence[Args]) -> Features:
    columns = {f"`{p}`": column for p, column in zip(params, zip(*cases, strict=True), strict=True)}
    facets = [facet for name, column in columns.items() for facet in _facets(name, column)]
    for (name, column), (other, beside) in permutations(columns.items(), 2):
        relate = partial(_relations, name, other)
        facets.append(
            Facet([tuple(relate(*pair)) for pair in zip(column, beside, strict=True)], iter)
        )
        if _are_card_lists(column) and CARD_NAMES.keys() >= set(beside):
            together = map(lambda cards, card: (*cards, card), column, beside)
            facets += card_facets(f"{name} with {other}", together)[:1]
    return Features(facets)


def _are_card_lists(column: Sequence[Any]) -> bool:
    return all(type(value) is tuple and CARD_NAMES.keys() >= set(value) for value in column)


def _facets(name: str, column: Sequence[Any]) -> Iterator[Facet]:
    if len(set(column)) <= _FEW:
        yield Facet(column, lambda value: [f"{name} is {as_passed((value,))[0]!r}"])
    if _are_card_lists(column):
        yield Facet(list(map(len, column)), partial(_size_facts, name, "card"))
        repeats = [len(set(cards)) < len(cards) for cards in column]
        yield Facet(repeats, lambda does: [f"{name} repeats a card"] * does)
        yield from card_facets(name, column)
    else:
        yield Facet(column, lambda value: _value_facts(name, as_passed((value,))[0]))


def _size_facts(name: str, item: str, size: int) -> Iterator[str]:
    yield f"{name} is {'not ' * bool(size)}empty"
    if 0 < size <= 6:
        yield f"{name} has {size} {item}{'s' * (size > 1)}"
    yield from (f"{name} has {least} or more {item}s" for least in range(2, min(size, 6) + 1))
    yield f"the length of {name} is {'odd' if size % 2 else 'even'}"


def _value_facts(name: str, value: Any) -> Iterator[str]:
    if isinstance(value, str) and value in CARD_NAMES:
        yield f"{name} is {A_RANK[value[0]]}"
        yield f"{name} is a {SUIT_NAMES[value[1]][:-1]}"
        yield f"{name} is {'red' if value[1] in 'dh' else 'black'}"
        yield f"{name} is {'above' if value[0].isalpha() else 'no higher than'} 9"
    elif type(value) in (int, float):
        yield f"{name} is {'negative' if value < 0 else 'positive' if value else 0}"
        yield from (f"{name} is {n} or more" for n in (10, 100, 1000) if value >= n)
        yield from (f"{name} is a multiple of {n}" for n in (3, 4, 5, 10, 100) if value % n == 0)
        yield f"{name} is {'even' if value % 2 == 0 else 'odd' if value % 2 == 1 else 'not whole'}"
    elif isinstance(value, str):
        yield from _size_facts(name, "character", len(value))
        kinds = {"a capital": str.isupper, "a digit": str.isdigit, "a space": str.isspace}
        yield from (f"{name} has {kind}" for kind, test in kinds.items() if any(map(test, value)))
    elif isinstance(value, list | tuple | set | dict):
        yield from _size_facts(name, "item", len(value))
        if isinstance(value, list) and all(type(item) in (int, float) for item in value):
            yield f"{name} repeats {'a' if len(set(value)) < len(value) else 'no'} number"
            if value and value.count(max(value)) > 1:
                yield f"the highest number of {name} is repeated"
            yield from {f"{name} holds {'a negative number' if n else 0}" for n in value if n <= 0}
            yield from _sequence_facts(name, value, "number")


def _relations(name: str, other: str, value: Any, beside: Any) -> Iterator[str]:
    if type(value) in (int, float) and type(beside) in (int, float):
        if value >= beside:
            yield f"{name} {'equals' if value == beside else 'is greater than'} {other}"
        if beside:
            yield f"{name} is {'not ' * bool(value % beside)}a multiple of {other}"
    elif type(value) is tuple and (found := _suit_in(other, beside)):
        suit, words = found
        cards = [card for card in value if card in CARD_NAMES]
        yield f"{name} holds {'a' if suit in ''.join(cards)[1::2] else 'no'} card of {words}"
        if cards:
            yield f"the first card of {name} is {'not ' * (cards[0][1] != suit)}of {words}"
        for card in cards:
            if card[0] in "JA" and (card[1] in "dh") == (suit in "dh"):
                rank = A_RANK[card[0]].split()[1]
                which = f"{rank} of" if card[1] == suit else f"other {rank} of the same colour as"
                yield f"{name} holds the {which} {words}"
    elif type(value) is tuple and type(beside) is not tuple:
        yield f"{other} is {'not ' * (beside not in value)}in {name}"


def _suit_in(name: str, value: Any) -> tuple[str, str] | None:
    """The suit that an argument gives: by its name, as a card, or by its first card."""
    if value in SUIT_NAMES.values():
        return value[0], f"the suit {name}"
    if value in CARD_NAMES:
        return value[1], f"the suit of {name}"
    if type(value) is tuple and value and value[0] in CARD_NAMES:
        return value[0][1], f"the suit of the first card of {name}"
    return None

"""Facts about positions, for findings."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache, partial
from typing import Any, NamedTuple

from cardlib.cards import RANKS, SUIT_NAMES
from cardtutor.checker.arguments import Args
from cardtutor.checker.features import A_RANK, Facet, Features, Symptom

_TRUMPED, _TRUMP_LED = "a trump is on the table", "a trump was led"
_OWED = "of the suit to play"
_RANKS_IN = {suit: re.compile(f".(?={suit or '-'})").findall for suit in (*SUIT_NAMES, "-", "")}
_ROLES = {"L": "of the led suit", "T": "a trump", "D": "a discard"}


def of_positions(cases: Sequence[Args], _rules: object) -> Features:
    """Of (trump, played, hand), or of (played, hand) in a game without trumps."""
    shapes, suits_in_play, holdings, contests = [], [], [], []
    for case in cases:
        trump = case[0][0] if len(case) == 3 else "-"
        table, hand = "".join(case[-2]).lower(), "".join(case[-1]).lower()
        led = table[1:2]
        owed = led if led in hand else trump
        suits_in_play.append((trump, led))
        shapes.append(
            (_table(trump, table[1::2]), led in hand, trump in hand, trump != "-", len(hand) > 2)
        )
        ranks_owed = _RANKS_IN[owed]
        holdings.append(held := _span("".join(ranks_owed(hand))))
        rivals = held and "".join(ranks_owed(table))
        contests.append(_contest(rivals, held, table[::2]) if held and rivals else None)
    facets = [
        Facet(shapes, _shape_facts),
        Facet(contests, _contest_facts),
        Facet(holdings, _holding_facts),
        Facet(suits_in_play, _suit_facts),
    ]
    if len(cases[0]) == 2:
        facets = [Facet(keys, partial(_without_trumps, facts)) for keys, facts, _ in facets]
    glossary = {_OWED: "The suit to play is the led suit or, if you hold none of it, trumps."}
    return Features(facets, (_TRUMPED, _TRUMP_LED), _SYMPTOMS, glossary)


def _without_trumps(facts: Callable[[Any], Iterable[str]], key: object) -> list[str]:
    return [fact.replace(_OWED, "of the led suit") for fact in facts(key)]


@cache
def _table(trump: str, suits: str) -> str:
    """
    >>> _table("h", "sch")
    'LDT'
    """
    return "".join("T" if suit == trump else "L" if suit == suits[0] else "D" for suit in suits)


def _shape_facts(shape: tuple[str, bool, bool, bool, bool]) -> Iterator[str]:
    table, can_follow, has_trumps, are_there_trumps, has_several = shape
    yield f"you hold {'several cards' if has_several else 'one card'}"
    if not table:
        yield "you lead"
        return
    yield "you hold the led suit" if can_follow else "you cannot follow suit"
    if are_there_trumps:
        yield f"you hold {'a' if has_trumps else 'no'} trump"
        yield _TRUMPED if "T" in table else "no trump is on the table"
        yield _TRUMP_LED if table[0] == "T" else "the led suit is not trumps"
    if table[0] == "L" and "T" in table:
        yield "another suit was led and has been trumped"
    if table.count("T") > 1:
        yield "several trumps are on the table"
    yield f"{'a' if 'D' in table else 'no'} discard is on the table"
    yield f"the table has {len(table)} card{'s' * (len(table) > 1)}"
    if len(table) > 1:
        yield f"the last card played is {'not ' * (table[-1] != table[0])}of the led suit"
        if are_there_trumps:
            yield f"the last card played is {'not ' * (table[-1] != 'T')}a trump"
    for which, role in zip(("second", "third"), table[1:], strict=False):
        yield f"the {which} card played is {_ROLES[role]}"


def _suit_facts(suits: tuple[str, str]) -> Iterator[str]:
    for said, suit in zip(("trumps are {}", "{} were led"), suits, strict=True):
        yield from [said.format(SUIT_NAMES[suit])] if suit in SUIT_NAMES else ()


class _Holding(NamedTuple):
    """The hand's cards of the suit that it must play."""

    low: int
    high: int
    size: int
    is_rising: bool


@cache
def _span(ranks: str) -> _Holding | None:
    values = list(map(RANKS.index, ranks.upper()))
    is_rising = values == sorted(values)
    return _Holding(min(values), max(values), min(len(values), 3), is_rising) if ranks else None


def _holding_facts(held: _Holding | None) -> Iterator[str]:
    if held:
        yield f"you hold {'several cards' if held.size > 1 else 'one card'} {_OWED}"
        yield from _rank_facts(f"your best card {_OWED}", held.high)
    if held and held.size > 1:
        yield from _rank_facts(f"your lowest card {_OWED}", held.low)
        yield f"your cards {_OWED} are {'not ' * (not held.is_rising)}in rising order"
        yield from [f"you hold three or more cards {_OWED}"] * (held.size > 2)


def _rank_facts(card: str, value: int) -> Iterator[str]:
    yield f"{card} is {A_RANK[RANKS[value]]}"
    yield f"{card} is {'above' if RANKS[value].isalpha() else 'no higher than'} 9"


def _contest(rivals: str, held: _Holding, table: str) -> tuple[int, str, bool, bool, bool]:
    rival, where = _highest(rivals)
    return rival, where, _highest(table)[0] > rival, held.low > rival, held.high > rival


@cache
def _highest(ranks: str) -> tuple[int, str]:
    ranks = ranks.upper()
    best = max(ranks, key=RANKS.index)
    where = "only" if len(ranks) == 1 else "first" if ranks[0] == best else "middle"
    return RANKS.index(best), "last" if where == "middle" and ranks[-1] == best else where


def _contest_facts(contest: tuple[int, str, bool, bool, bool] | None) -> Iterator[str]:
    if contest is None:
        return
    rival, where, is_outranked, all_beat, some_beat = contest
    best = f"the table's best card {_OWED}"
    yield f"you {'can' if some_beat else 'cannot'} beat {best}"
    if some_beat:
        yield f"{'all' if all_beat else 'only some'} of your cards {_OWED} are high enough"
    if where != "only":
        yield f"the table has several cards {_OWED}"
        for end in "first", "last":
            yield f"{best} is {'not ' * (where != end)}the {end} one of that suit"
    if is_outranked:
        yield f"a card of another suit outranks {best}"
    yield from _rank_facts(best, rival)


def _cards(names: Sequence[str]) -> set[str]:
    return {name.upper() for name in names}


def _allows_all_of(suit: str, args: Args, given: Sequence[str]) -> bool:
    return bool(given) and _cards(given) == {
        c.upper() for c in args[-1] if c[1].lower() == suit.lower()
    }


_SYMPTOMS: dict[str, Symptom] = {
    "you allow no card at all": lambda _, given, __: not given,
    "you return the right cards in another order": lambda _, given, right: (
        sorted(given) == sorted(right)
    ),
    "you allow the whole hand": lambda args, given, _: _cards(given) == _cards(args[-1]),
    "you allow any card of the led suit": lambda args, given, _: (
        bool(args[-2]) and _allows_all_of(args[-2][0][1], args, given)
    ),
    "you allow all your trumps and nothing else": lambda args, given, _: (
        len(args) == 3 and _allows_all_of(args[0][0], args, given)
    ),
    "you allow too many cards": lambda _, given, right: _cards(given) > _cards(right),
    "you allow too few cards": lambda _, given, right: _cards(given) < _cards(right),
}

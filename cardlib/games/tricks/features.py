"""Facts about positions, for findings."""

from collections.abc import Iterator, Sequence
from functools import cache

from cardlib.cards import RANKS
from cardlib.checker.features import A_RANK, Facet, Features, Symptom
from cardlib.ui.answer_forms import Args

_TRUMPED, _TRUMP_LED = "a trump is on the table", "a trump was led"
_ROLES = {"L": "of the led suit", "T": "a trump", "D": "a discard"}


def of_positions(cases: Sequence[Args], _rules: object) -> Features:
    """Of (trump, played, hand), or of (played, hand) in a game without trumps."""
    shapes, contests = [], []
    for *trumps, played, hand in cases:
        trump, table, held = trumps[0][0] if trumps else "-", "".join(played), "".join(hand)
        suits, mine = table[1::2].lower(), held[1::2].lower()
        led = suits[:1]
        owed = led if led in mine else trump
        shapes.append((_table(trump, suits), led in mine, trump in mine, bool(trumps)))
        rivals = "".join([card[0] for card in played if card[1].lower() == owed])
        ranks = rivals and "".join([card[0] for card in hand if card[1].lower() == owed])
        contests.append(_contest(rivals, ranks, table[::2]) if ranks else None)
    facets = [Facet(shapes, _shape_facts), Facet(contests, _contest_facts)]
    sizes = Facet([min(len(case[-1]), 3) for case in cases], _size_facts)
    return Features([*facets, sizes], (_TRUMPED, _TRUMP_LED), _SYMPTOMS)


@cache
def _table(trump: str, suits: str) -> str:
    """
    >>> _table("h", "sch")
    'LDT'
    """
    return "".join("T" if suit == trump else "L" if suit == suits[0] else "D" for suit in suits)


def _shape_facts(shape: tuple[str, bool, bool, bool]) -> Iterator[str]:
    table, can_follow, has_trumps, are_there_trumps = shape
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


def _contest(rivals: str, mine: str, table: str) -> tuple[object, ...]:
    """The ranks of the suit that is owed: on the table, and in the hand."""
    (rival, where), top = _highest(rivals), _highest(table)[0]
    low, high, is_rising = _span(mine)
    return rival, where, top > rival, min(len(mine), 2), low > rival, high > rival, high, is_rising


@cache
def _highest(ranks: str) -> tuple[int, str]:
    best = max(ranks, key=RANKS.index)
    where = "only" if len(ranks) == 1 else "first" if ranks[0] == best else "middle"
    return RANKS.index(best), "last" if where == "middle" and ranks[-1] == best else where


@cache
def _span(ranks: str) -> tuple[int, int, bool]:
    values = list(map(RANKS.index, ranks))
    return min(values), max(values), values == sorted(values)


def _contest_facts(
    contest: tuple[int, str, bool, int, bool, bool, int, bool] | None,
) -> Iterator[str]:
    if contest is None:
        return
    rival, where, is_outranked, count, all_beat, some_beat, high, is_rising = contest
    owed = "of the suit that you owe"
    yield f"you {'can' if some_beat else 'cannot'} beat the table's best card {owed}"
    if some_beat:
        yield f"{'all' if all_beat else 'only some'} of your cards {owed} are high enough"
    yield f"you hold {'several cards' if count > 1 else 'one card'} {owed}"
    if where != "only":
        yield f"the table has several cards {owed}"
        for end in "first", "last":
            yield f"the table's best card {owed} is {'not ' * (where != end)}its {end}"
    if is_outranked:
        yield "a card of another suit outranks the card to beat"
    yield f"the card to beat is {A_RANK[RANKS[rival]]}"
    yield f"the card to beat is {'above' if RANKS[rival].isalpha() else 'no higher than'} 9"
    yield f"your best card {owed} is {A_RANK[RANKS[high]]}"
    yield f"your best card {owed} is {'above' if RANKS[high].isalpha() else 'no higher than'} 9"
    if count > 1:
        yield f"your cards {owed} are {'not ' * (not is_rising)}in rising order"


def _size_facts(size: int) -> Iterator[str]:
    yield f"you hold {'several cards' if size > 1 else 'one card'}"


def _cards(answer: str) -> set[str]:
    return set(answer.upper().split())


def _allows_all_of(suit: str, args: Args, given: str) -> bool:
    return bool(given) and _cards(given) == {
        c.upper() for c in args[-1] if c[1].lower() == suit.lower()
    }


_SYMPTOMS: dict[str, Symptom] = {
    "you allow no card at all": lambda _, given, __: given == "",
    "you return the right cards in another order": lambda _, given, right: (
        sorted(given.split()) == sorted(right.split())
    ),
    "you allow the whole hand": lambda args, given, _: _cards(given) == _cards(" ".join(args[-1])),
    "you allow any card of the led suit": lambda args, given, _: (
        bool(args[-2]) and _allows_all_of(args[-2][0][1], args, given)
    ),
    "you allow any trump": lambda args, given, _: (
        len(args) == 3 and _allows_all_of(args[0][0], args, given)
    ),
    "you allow too many cards": lambda _, given, right: _cards(given) > _cards(right),
    "you allow too few cards": lambda _, given, right: _cards(given) < _cards(right),
}

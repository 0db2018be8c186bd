"""Facts about hands and showdowns, for findings."""

from collections.abc import Iterator, Sequence
from functools import cache, partial
from itertools import chain
from typing import NamedTuple

from cardlib.cards import RANKS
from cardlib.poker import Category, HandValue, PokerRules, evaluate
from cardtutor.checker.arguments import Args
from cardtutor.checker.features import Facet, Features, Symptom, card_facets, in_rank_order

_CORNERS = {"23A": "A-2-3", "2KA": "K-A-2", "QKA": "Q-K-A"}
_AT_A_CORNER = "a hand is A-2-3 or K-A-2"
_ONE_CATEGORY = "the hands are of one category"
_EQUAL_RANKS = "the hands are equal in rank"
_PARTS, _PAIR_PARTS = ("top card", "middle card", "lowest card"), ("pair", "pair", "odd card")
_RUNS = Category.STRAIGHT, Category.STRAIGHT_FLUSH


def of_hands(cases: Sequence[Args], rules: PokerRules | None) -> Features:
    hands = [case[0] for case in cases]
    facet = Facet(_strengths(hands), partial(_hand_facts, "the hand", rules))
    subtler = [f"the hand is {_CORNERS[ranks]}" for ranks in ("23A", "2KA")]
    return Features([facet, *card_facets("the hand", hands)], subtler)


def of_showdowns(cases: Sequence[Args], rules: PokerRules | None) -> Features:
    """Besides how they meet, the better hand is described, and the worse."""
    hands = list(dict.fromkeys(chain.from_iterable(cases)))
    strength = dict(zip(hands, _strengths(hands), strict=True))
    pairs = [(strength[a], strength[b]) for a, b in cases]
    meetings = {pair: _meeting(*pair, rules) for pair in set(pairs)}
    facets = [Facet(list(map(meetings.__getitem__, pairs)), _meeting_facts)]
    # Most of `hand_value`'s cases are equal in rank, and those come last.
    unequal = pairs[: max((at for at, (a, b) in enumerate(pairs) if a != b), default=0) + 1]
    winners = [meetings[pair].winner for pair in unequal]
    facets.append(Facet(winners, lambda winner: [f"{winner} should win"] * bool(winner)))
    for subject, other in ("the better hand", "B"), ("the worse hand", "A"):
        seats = [winner == other for winner in winners]
        held = list(map(tuple.__getitem__, cases, seats))
        facet = Facet(list(map(strength.__getitem__, held)), partial(_hand_facts, subject, rules))
        facets += [f._replace(unless=_EQUAL_RANKS) for f in (facet, *card_facets(subject, held))]
    for seat, strengths in zip("AB", zip(*pairs, strict=True), strict=True):
        facets.append(Facet(strengths, partial(_seat_facts, seat, rules)))
    return Features(facets, (_ONE_CATEGORY, _EQUAL_RANKS, _AT_A_CORNER), _SYMPTOMS)


_SYMPTOMS: dict[str, Symptom] = {
    "the worse hand comes out on top": lambda _, given, right: {given, right} == {"A", "B"},
    "the better hand does not come out on top": lambda _, given, right: (
        right != "tie" and given in ("A", "B", "tie")
    ),
    "they do not come out equal": lambda _, given, right: right == "tie" and given in ("A", "B"),
}


def _strengths(hands: Sequence[tuple[str, ...]]) -> list[str]:
    """The ranks from low to high, and an s if they are of one suit."""
    return [
        in_rank_order(a[0] + b[0] + c[0]) + ("s" if a[1] == b[1] == c[1] else "")
        for a, b, c in hands
    ]


@cache
def _value(strength: str, rules: PokerRules | None) -> HandValue:
    return evaluate(map(str.__add__, strength, "ccc" if strength[3:] else "hdc"), rules)


def _named(category: str) -> str:
    return (
        category if category in (Category.THREE_OF_A_KIND, Category.HIGH_CARD) else f"a {category}"
    )


def _hand_facts(subject: str, rules: PokerRules | None, strength: str) -> Iterator[str]:
    category, ranks = _value(strength, rules).category, strength[:3]
    low, mid, high = map(RANKS.index, ranks)
    yield f"{subject} is {_named(category)}"
    yield f"the ranks of {subject} are {'not ' * (category not in _RUNS)}in a row"
    if ranks in _CORNERS:
        yield f"{subject} is {_CORNERS[ranks]}"
    if category is Category.PAIR:
        yield f"{subject} is a pair with a {'higher' if low == mid else 'lower'} odd card"
    if high - low == 2:
        yield f"the highest and lowest ranks of {subject} are two apart"
    if high - mid == mid - low != 0:
        yield f"the ranks of {subject} are evenly spaced"
    for which, gap in ("lowest", mid - low), ("highest", high - mid):
        if gap == 1:
            yield f"the two {which} ranks of {subject} are neighbours"


def _seat_facts(seat: str, rules: PokerRules | None, strength: str) -> Iterator[str]:
    yield f"{seat} has {_named(_value(strength, rules).category)}"
    yield f"{seat}'s cards are {'all of one suit' if strength[3:] else 'of mixed suits'}"


class _Meeting(NamedTuple):
    a: Category
    b: Category
    winner: str  # By ranks alone, so empty for hands that are equal in rank.
    decider: str
    corners: tuple[str, ...]


def _meeting(a: str, b: str, rules: PokerRules | None) -> _Meeting:
    x, y = _value(a, rules), _value(b, rules)
    corners = tuple([_CORNERS[s[:3]] for s in (a, b) if s[:3] in _CORNERS])
    winner, decider = "" if a == b else "A" if x > y else "B", ""
    if winner and x.category is y.category:
        place = [p.rank == q.rank for p, q in zip(x.cards, y.cards, strict=True)].index(False)
        decider = (_PAIR_PARTS if x.category is Category.PAIR else _PARTS)[place]
    return _Meeting(x.category, y.category, winner, decider, corners)


def _meeting_facts(meeting: _Meeting) -> Iterator[str]:
    a, b, _, decider, corners = meeting
    if a != b:
        yield "the hands are of different categories"
        yield from (f"one hand is {_named(category)}" for category in (a, b))
    else:
        yield _ONE_CATEGORY
        yield f"both have {_named(a)}"
        yield f"the {decider} decides" if decider else _EQUAL_RANKS
        if a in (Category.FLUSH, Category.HIGH_CARD):
            yield "both have a flush or both have high card"
        if a in _RUNS:
            yield "both have ranks in a row"
        if decider in _PARTS[1:]:
            yield "a card below the top one decides"
    yield from (f"a hand is {corner}" for corner in corners)
    if set(corners) - {"Q-K-A"}:
        yield _AT_A_CORNER

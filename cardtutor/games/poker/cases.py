"""Poker cases: every hand, and pairs of hands that pin down the whole order."""

import random
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import cache
from itertools import combinations, combinations_with_replacement, pairwise, permutations, product
from operator import itemgetter
from typing import NamedTuple, TypeAlias

from cardlib.cards import RANKS, SUITS
from cardlib.poker import PokerRules
from cardtutor.checker.exercise import Case, Cases
from cardtutor.games.poker.faulty import faulty_category, faulty_value

Hand: TypeAlias = tuple[str, ...]
_SEEDED_DEALS = 2000
_MEETINGS_OF_TWO_CATEGORIES = 12
_CORNERS = {"23A": "A-2-3", "2KA": "K-A-2", "QKA": "Q-K-A"}


class Strength(NamedTuple):
    """The hands that differ in nothing but suits and are all flushes, or all not."""

    ranks: str  # Low to high.
    category: str  # Under the standard rules.
    hands: list[Hand]


@cache
def strengths() -> list[Strength]:
    """All 741 strengths, with each of the 22,100 hands once, its cards in a seeded order."""
    draw = random.Random(1).random
    orders = [itemgetter(*order) for order in permutations(range(3))]
    category = faulty_category(PokerRules(), frozenset())
    of_rank = {rank: [rank + suit for suit in SUITS] for rank in RANKS}
    found = []
    for low, mid, high in combinations_with_replacement(RANKS, 3):
        by_flush = defaultdict(list)
        for a, b, c in product(of_rank[low], of_rank[mid], of_rank[high]):
            if (low != mid or a < b) and (mid != high or b < c):
                by_flush[a[1] == b[1] == c[1]].append(orders[int(draw() * 6)]((a, b, c)))
        found += [Strength(low + mid + high, category(h[0]), h) for h in by_flush.values()]
    return found


def every_hand(kind: Callable[[Strength], str]) -> Cases:
    kinds = [(strength, kind(strength)) for strength in strengths()]
    cases = [Case((hand,), name) for strength, name in kinds for hand in strength.hands]
    return Cases(cases, f"all {len(cases):,} hands, with the cards in varied order")


def kind_of_hand(strength: Strength) -> str:
    return _CORNERS.get(strength.ranks) or strength.category


def _kind_of_pair(a: Strength, b: Strength) -> str:
    if a is b:
        return "equal ranks"
    if a.ranks in ("23A", "2KA") or b.ranks in ("23A", "2KA"):
        return "A-2-3 or K-A-2"
    if a.category != b.category:
        return "different categories"
    if a.category == "pair":
        return "the odd card decides" if a.ranks[1] == b.ranks[1] else "the pair decides"
    return "a lower card decides" if a.ranks[2] == b.ranks[2] else "the top card decides"


def _ladder(rules: PokerRules) -> list[Strength]:
    value = faulty_value(replace(rules, suits_break_ties=False), frozenset())
    return sorted(strengths(), key=lambda strength: value(strength.hands[0]))


def _meetings(rules: PokerRules) -> Iterator[tuple[Strength, Strength]]:
    ladder = _ladder(rules)
    category = faulty_category(rules, frozenset())
    by_category = defaultdict(list)
    for strength in ladder:
        by_category[category(strength.hands[0])].append(strength)
    ends = [rungs[end] for rungs in by_category.values() for end in (0, -1)]
    corners = [strength for strength in ladder if strength.ranks in _CORNERS]
    straights = by_category["straight"] + by_category["straight flush"]
    for a, b in [*pairwise(ladder), *combinations(ends, 2), *product(corners, straights + ends)]:
        yield from ((a, b), (b, a))
    pick = random.Random(4).random
    for one, other in permutations(by_category.values(), 2):
        for _ in range(_MEETINGS_OF_TWO_CATEGORIES):
            yield one[int(pick() * len(one))], other[int(pick() * len(other))]
    for strength in ladder:  # More than once, for the suits and the order of the cards to vary.
        yield from [(strength, strength)] * (12 if strength.ranks in _CORNERS else 2)


def hand_values(lengths: Iterable[int]) -> Iterator[tuple[int, ...]]:
    """Seeded lists of numbers that stand for hand values: near neighbours, or far apart.

    They cross from one digit to two and from two to three, where text sorts otherwise. Equal ones
    above 256 are separate objects, so that `is` will not do for `==`.
    """
    draw = random.Random(5).random
    for length, (low, spread) in product(lengths, [(0, 3), (8, 4), (98, 4), (700, 3), (0, 741)]):
        yield tuple(low + int(draw() * spread) for _ in range(length))


def showdowns(rules: PokerRules) -> Cases:
    draw = random.Random(2).random

    def dealt(a: Strength, b: Strength) -> Iterator[Case]:
        start_a, start_b = int(draw() * len(a.hands)), int(draw() * len(b.hands))
        for i, j in product(range(len(a.hands)), range(len(b.hands))):
            hand_a, hand_b = a.hands[start_a - i], b.hands[start_b - j]
            if len({*hand_a, *hand_b}) == 6:
                yield Case((hand_a, hand_b), _kind_of_pair(a, b))
                return

    cases = [case for a, b in _meetings(rules) for case in dealt(a, b)]
    hands = [(hand, strength) for strength in strengths() for hand in strength.hands]
    wanted = len(cases) + _SEEDED_DEALS
    while len(cases) < wanted:
        (hand_a, a), (hand_b, b) = hands[int(draw() * len(hands))], hands[int(draw() * len(hands))]
        if len({*hand_a, *hand_b}) == 6:
            cases.append(Case((hand_a, hand_b), _kind_of_pair(a, b)))
    return Cases(
        cases,
        f"{len(cases):,} showdowns",
        "Every strength of hand against its neighbours and, where one "
        f"deck allows it, its equal; every category against every other; and {_SEEDED_DEALS:,} "
        "seeded deals.",
    )


def comparisons(rules: PokerRules) -> Cases:
    """The showdowns, and then a chain through every hand from the worst to the best."""
    value = faulty_value(rules, frozenset())
    cases = list(showdowns(rules).all)
    direct = len(cases)
    chain = [
        (hand, strength)
        for strength in _ladder(rules)
        for hand in (
            sorted(strength.hands, key=value) if rules.suits_break_ties else strength.hands
        )
    ]
    links = sorted(pairwise(chain), key=lambda link: link[0][1] is link[1][1])  # Equals last.
    cases += [Case((x, y), _kind_of_pair(a, b)) for (x, a), (y, b) in links]
    return Cases(
        cases,
        f"all {len(chain):,} hands, with the cards in varied order",
        f"Each against the next in strength, and {direct:,} more showdowns.",
    )

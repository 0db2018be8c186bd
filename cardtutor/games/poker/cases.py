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
from cardtutor.games.seeded import Draw, below, pick

Hand: TypeAlias = tuple[str, ...]
_SEEDED_DEALS = 2000
_MEETINGS_OF_TWO_CATEGORIES = 12
# A strength meets itself more than once, so that the suits and the order of the cards vary.
_MEETINGS_OF_EQUALS = 2
_MEETINGS_OF_EQUAL_CORNERS = 12
# The ranks, low to high, on which the rule for the ace matters.
_CORNERS = {"23A": "A-2-3", "2KA": "K-A-2", "QKA": "Q-K-A"}
# Where hand_values draws its numbers from.
_VALUE_RANGES = (range(3), range(8, 12), range(98, 102), range(700, 703), range(741))


class Strength(NamedTuple):
    """Hands that tie: they have the same ranks, and either all are flushes or none is."""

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
            # Cards of one rank are taken in the order of their suits, so no hand comes twice.
            if (low == mid and a >= b) or (mid == high and b >= c):
                continue
            is_flush = a[1] == b[1] == c[1]
            reorder = pick(draw, orders)
            by_flush[is_flush].append(reorder((a, b, c)))
        for hands in by_flush.values():
            found.append(Strength(low + mid + high, category(hands[0]), hands))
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
    """Every strength, from the worst to the best."""
    value = faulty_value(replace(rules, suits_break_ties=False), frozenset())
    return sorted(strengths(), key=lambda strength: value(strength.hands[0]))


def _meetings(rules: PokerRules) -> Iterator[tuple[Strength, Strength]]:
    """The pairs of strengths to set against each other, as A's and B's."""
    ladder = _ladder(rules)
    category = faulty_category(rules, frozenset())
    by_category = defaultdict(list)
    for strength in ladder:
        by_category[category(strength.hands[0])].append(strength)
    # The worst and the best of each category.
    ends = [end for group in by_category.values() for end in (group[0], group[-1])]
    corners = [strength for strength in ladder if strength.ranks in _CORNERS]
    straights = by_category["straight"] + by_category["straight flush"]
    for a, b in [*pairwise(ladder), *combinations(ends, 2), *product(corners, straights + ends)]:
        yield a, b
        yield b, a

    draw = random.Random(4).random
    for one, other in permutations(by_category.values(), 2):
        for _ in range(_MEETINGS_OF_TWO_CATEGORIES):
            yield pick(draw, one), pick(draw, other)

    for strength in ladder:
        times = _MEETINGS_OF_EQUAL_CORNERS if strength.ranks in _CORNERS else _MEETINGS_OF_EQUALS
        for _ in range(times):
            yield strength, strength


def hand_values(lengths: Iterable[int]) -> Iterator[tuple[int, ...]]:
    """Seeded lists of numbers that stand for hand values: near neighbours, or far apart.

    They cross from one digit to two and from two to three, where text sorts otherwise. Equal ones
    above 256 are separate objects, so that `is` will not do for `==`.
    """
    draw = random.Random(5).random
    for length, values in product(lengths, _VALUE_RANGES):
        yield tuple(pick(draw, values) for _ in range(length))


def _deal(draw: Draw, a: Strength, b: Strength) -> tuple[Hand, Hand] | None:
    """A hand of each strength with no card in common, or None if one deck has no such pair."""
    start_a, start_b = below(draw, len(a.hands)), below(draw, len(b.hands))
    for back_a, back_b in product(range(len(a.hands)), range(len(b.hands))):
        # Step back from a random start. A negative index wraps round, so every pair is tried.
        hand_a, hand_b = a.hands[start_a - back_a], b.hands[start_b - back_b]
        if set(hand_a).isdisjoint(hand_b):
            return hand_a, hand_b
    return None


def showdowns(rules: PokerRules) -> Cases:
    draw = random.Random(2).random
    cases = []
    for a, b in _meetings(rules):
        if deal := _deal(draw, a, b):
            cases.append(Case(deal, _kind_of_pair(a, b)))

    hands = [(hand, strength) for strength in strengths() for hand in strength.hands]
    wanted = len(cases) + _SEEDED_DEALS
    while len(cases) < wanted:
        hand_a, a = pick(draw, hands)
        hand_b, b = pick(draw, hands)
        if set(hand_a).isdisjoint(hand_b):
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
    chain: list[tuple[Hand, Strength]] = []
    for strength in _ladder(rules):
        hands = sorted(strength.hands, key=value) if rules.suits_break_ties else strength.hands
        chain += [(hand, strength) for hand in hands]

    unequal: list[Case] = []
    equal: list[Case] = []
    for (hand_a, a), (hand_b, b) in pairwise(chain):
        case = Case((hand_a, hand_b), _kind_of_pair(a, b))
        if a is b:
            equal.append(case)
        else:
            unequal.append(case)
    cases += unequal + equal
    return Cases(
        cases,
        f"all {len(chain):,} hands, with the cards in varied order",
        f"Each against the next in strength, and {direct:,} more showdowns.",
    )

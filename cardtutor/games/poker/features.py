"""Facts about hands and showdowns, for findings. checker/features.py explains the terms.

To add a fact, add a `Fact` with a new key to one of the lists. Of two facts that hold for the same
cases, findings use the earlier.
"""

from collections.abc import Sequence
from functools import cache, partial
from itertools import chain
from typing import NamedTuple

from cardlib.cards import RANKS
from cardlib.poker import Category, HandValue, PokerRules, evaluate
from cardtutor.checker.arguments import Args
from cardtutor.checker.card_facts import hand_aspects, in_rank_order
from cardtutor.checker.features import (
    Aspect,
    Fact,
    Features,
    Subject,
    Symptom,
    either,
    one_for_each,
)

_CORNERS = {"23A": "A-2-3", "2KA": "K-A-2", "QKA": "Q-K-A"}  # By their sorted ranks.
_RUNS = Category.STRAIGHT, Category.STRAIGHT_FLUSH
_A_CATEGORY = {
    Category.HIGH_CARD: "high card",
    Category.PAIR: "a pair",
    Category.FLUSH: "a flush",
    Category.STRAIGHT: "a straight",
    Category.THREE_OF_A_KIND: "three of a kind",
    Category.STRAIGHT_FLUSH: "a straight flush",
}


def of_hands(cases: Sequence[Args], rules: PokerRules | None) -> Features:
    """For an exercise whose first argument is a hand."""
    hands = [case[0] for case in cases]
    aspects = _aspects_of_hands(Subject("hand", "the hand"), hands, rules)
    return Features(aspects, harder=["hand.corner=23A", "hand.corner=2KA"])


def of_showdowns(cases: Sequence[Args], rules: PokerRules | None) -> Features:
    """For an exercise on two hands: how they meet, the better hand, the worse, and each seat."""
    strengths = {hand: _strength(hand) for hand in set(chain.from_iterable(cases))}
    pairs = [(strengths[a], strengths[b]) for a, b in cases]
    meetings = {pair: _meeting(*pair, rules) for pair in set(pairs)}
    winners = [meetings[pair].winner for pair in pairs]
    if rules and rules.suits_break_ties:
        winners = [w or _by_suits(a, b, rules) for w, (a, b) in zip(winners, cases, strict=True)]

    better: list[Sequence[str] | None] = []
    worse: list[Sequence[str] | None] = []
    for (a, b), winner in zip(cases, winners, strict=True):
        better.append(a if winner == "A" else b if winner == "B" else None)
        worse.append(b if winner == "A" else a if winner == "B" else None)

    read = partial(_read, rules=rules)
    aspects = [
        Aspect([meetings[pair] for pair in pairs], _MEETING_FACTS),
        Aspect(winners, _WINNER_FACTS),
        *_aspects_of_hands(Subject("better", "the better hand"), better, rules),
        *_aspects_of_hands(Subject("worse", "the worse hand"), worse, rules),
        Aspect([a for a, _ in pairs], _seat_facts("A"), read),
        Aspect([b for _, b in pairs], _seat_facts("B"), read),
    ]
    return Features(aspects, ["one_category", "equal_ranks", "low_corner"], _SYMPTOMS)


# One hand


def _strength(hand: Sequence[str]) -> str:
    """All that a hand's value depends on: its sorted ranks, and "s" if it is of one suit.

    >>> _strength(["Kh", "2h", "9h"]), _strength(["Kh", "2h", "9c"])
    ('29Ks', '29K')
    """
    a, b, c = hand
    ranks = in_rank_order(a[0] + b[0] + c[0])
    return ranks + "s" if a[1] == b[1] == c[1] else ranks


class _Hand(NamedTuple):
    """What a fact about one hand is given."""

    ranks: str  # From low to high.
    is_suited: bool
    value: HandValue
    lower_gap: int  # From the lowest rank to the middle one,
    upper_gap: int  # and from there to the highest.


@cache
def _read(strength: str, rules: PokerRules | None) -> _Hand:
    ranks, is_suited = strength[:3], len(strength) > 3
    suits = "ccc" if is_suited else "hdc"
    value = evaluate([rank + suit for rank, suit in zip(ranks, suits, strict=True)], rules)
    low, middle, high = (RANKS.index(rank) for rank in ranks)
    return _Hand(ranks, is_suited, value, middle - low, high - middle)


def _aspects_of_hands(
    subject: Subject, hands: Sequence[Sequence[str] | None], rules: PokerRules | None
) -> list[Aspect]:
    strengths = [_strength(hand) if hand else None for hand in hands]
    as_poker = Aspect(strengths, _hand_facts(subject), partial(_read, rules=rules))
    return [as_poker, *hand_aspects(subject, hands)]


def _hand_facts(subject: Subject) -> list[Fact]:
    """Each is given a _Hand."""
    key, name = subject
    return [
        *one_for_each(
            f"{key}.category",
            {category: f"{name} is {words}" for category, words in _A_CATEGORY.items()},
            lambda hand, category: hand.value.category is category,
        ),
        *either(
            f"{key}.run",
            f"the ranks of {name} are in a row",
            f"the ranks of {name} are not in a row",
            lambda hand: hand.value.category in _RUNS,
        ),
        *one_for_each(
            f"{key}.corner",
            {ranks: f"{name} is {words}" for ranks, words in _CORNERS.items()},
            lambda hand, ranks: hand.ranks == ranks,
        ),
        Fact(
            f"{key}.odd_card_higher",
            f"{name} is a pair with a higher odd card",
            lambda hand: hand.lower_gap == 0 and hand.upper_gap > 0,
        ),
        Fact(
            f"{key}.odd_card_lower",
            f"{name} is a pair with a lower odd card",
            lambda hand: hand.lower_gap > 0 and hand.upper_gap == 0,
        ),
        Fact(
            f"{key}.span_of_two",
            f"the highest and lowest ranks of {name} are two apart",
            lambda hand: hand.lower_gap + hand.upper_gap == 2,
        ),
        Fact(
            f"{key}.evenly_spaced",
            f"the ranks of {name} rise in equal steps",
            lambda hand: hand.lower_gap == hand.upper_gap != 0,
        ),
        Fact(
            f"{key}.low_neighbours",
            f"the two lowest cards of {name} are one rank apart",
            lambda hand: hand.lower_gap == 1,
        ),
        Fact(
            f"{key}.high_neighbours",
            f"the two highest cards of {name} are one rank apart",
            lambda hand: hand.upper_gap == 1,
        ),
    ]


def _seat_facts(seat: str) -> list[Fact]:
    """Each is given a _Hand."""
    return [
        *one_for_each(
            f"{seat}.category",
            {category: f"{seat} has {words}" for category, words in _A_CATEGORY.items()},
            lambda hand, category: hand.value.category is category,
        ),
        *either(
            f"{seat}.suited",
            f"{seat}'s cards are all of one suit",
            f"{seat}'s cards are of mixed suits",
            lambda hand: hand.is_suited,
        ),
    ]


# Two hands


class _Meeting(NamedTuple):
    """What a fact about a showdown is given."""

    categories: frozenset[Category]  # Just one, if both hands have it.
    winner: str  # "A" or "B", or "" if the hands are equal in rank.
    decider: str  # A key of _DECIDERS, or "" if no single card decides.
    corners: frozenset[str]  # The keys of _CORNERS that are among the hands.


_DECIDERS = {
    "top": "the top card decides",
    "middle": "the middle card decides",
    "lowest": "the lowest card decides",
    "pair": "the pair decides",
    "odd": "the odd card decides",
}


def _meeting(strength_a: str, strength_b: str, rules: PokerRules | None) -> _Meeting:
    a, b = _read(strength_a, rules), _read(strength_b, rules)
    categories = frozenset({a.value.category, b.value.category})
    corners = frozenset({a.ranks, b.ranks}.intersection(_CORNERS))
    if strength_a == strength_b:
        return _Meeting(categories, "", "", corners)

    decider = ""
    if len(categories) == 1:
        # A value lists its cards in the order in which they decide.
        are_equal = [x.rank == y.rank for x, y in zip(a.value.cards, b.value.cards, strict=True)]
        is_pair = Category.PAIR in categories
        deciders = ("pair", "pair", "odd") if is_pair else ("top", "middle", "lowest")
        decider = deciders[are_equal.index(False)]
    return _Meeting(categories, "A" if a.value > b.value else "B", decider, corners)


def _by_suits(a: Sequence[str], b: Sequence[str], rules: PokerRules) -> str:
    value_a, value_b = evaluate(a, rules), evaluate(b, rules)
    if value_a == value_b:
        return ""
    return "A" if value_a > value_b else "B"


_MEETING_FACTS = [
    *either(
        "one_category",
        "the hands are of one category",
        "the hands are of different categories",
        lambda meeting: len(meeting.categories) == 1,
    ),
    *one_for_each(
        "just_one_is",
        {category: f"just one hand is {words}" for category, words in _A_CATEGORY.items()},
        lambda meeting, category: category in meeting.categories and len(meeting.categories) == 2,
    ),
    *one_for_each(
        "both_have",
        {category: f"both have {words}" for category, words in _A_CATEGORY.items()},
        lambda meeting, category: meeting.categories == {category},
    ),
    *one_for_each("decider", _DECIDERS, lambda meeting, decider: meeting.decider == decider),
    Fact("equal_ranks", "the hands are equal in rank", lambda meeting: not meeting.winner),
    Fact(
        "both_flush_or_both_high_card",
        "both have a flush or both have high card",
        lambda meeting: meeting.categories in ({Category.FLUSH}, {Category.HIGH_CARD}),
    ),
    Fact(
        "both_straight_or_both_straight_flush",
        "both have a straight or both have a straight flush",
        lambda meeting: meeting.categories in ({Category.STRAIGHT}, {Category.STRAIGHT_FLUSH}),
    ),
    Fact(
        "lower_card_decides",
        "the middle or the lowest card decides",
        lambda meeting: meeting.decider in ("middle", "lowest"),
    ),
    *one_for_each(
        "corner",
        {ranks: f"a hand is {words}" for ranks, words in _CORNERS.items()},
        lambda meeting, ranks: ranks in meeting.corners,
    ),
    Fact(
        "low_corner", "a hand is A-2-3 or K-A-2", lambda meeting: meeting.corners & {"23A", "2KA"}
    ),
]
_WINNER_FACTS = one_for_each(
    "winner", {"A": "A should win", "B": "B should win"}, lambda winner, seat: winner == seat
)
_SYMPTOMS = [
    Symptom(
        "reversed",
        "the worse hand comes out on top",
        lambda _, given, right: given in ("A", "B") and right in ("A", "B"),
    ),
    Symptom(
        "tie_missed",
        "they do not come out equal",
        lambda _, given, right: right == "tie" and given in ("A", "B"),
    ),
    Symptom(
        "better_does_not_win",
        "the better hand does not come out on top",
        lambda _, given, right: right in ("A", "B") and given in ("A", "B", "tie"),
    ),
]

"""Lesson 10: more players, split pots and five-card hands."""

import random
from collections import Counter
from functools import cache
from itertools import combinations_with_replacement, product
from typing import Any

from cardlib.cards import SUITS, parse_cards
from cardtutor.authoring import exercise
from cardtutor.checker.exercise import Case, Cases, Mistake, Program
from cardtutor.checker.forms import TRUTH, data, one_of
from cardtutor.checker.kinds.prediction import choose_one
from cardtutor.games.poker.cases import hand_values
from cardtutor.games.seeded import Draw, shuffled

LESSON = "10_bigger_games"
RANKS = "23456789TJQKA"

crowded_table = choose_one(
    "crowded_table",
    "This pair beats one other player about 3 times in 4. How often does it beat five at once?",
    rows=(("Your hand", parse_cards("2c 2d 7h")),),
    options={
        "3 times in 4": "Your hand is the same, but now any one of five hands can beat it.",
        "1 time in 2": "Each further player keeps only about three quarters of your chance, and "
        "that happens five times.",
        "1 time in 4": "You must beat all five. Three quarters, five times over, is a little "
        "under a quarter.",
        "1 time in 20": "It is not that bad. You still beat each player 3 times in 4.",
    },
    right="1 time in 4",
    hints=("You must beat the first player, and the second, and so on.", "Multiply the chances."),
)


def _table_cases() -> Cases:
    tables = [table for size in range(2, 6) for table in product((40, 300, 700), repeat=size)]
    tables += hand_values([*range(2, 18)] * 2)
    tables += product((-300, -40), repeat=3)  # A real value cannot be compared with 0 at all.
    cases = [
        Case((table,), "one winner" if table.count(max(table)) == 1 else "a split pot")
        for table in tables
    ]
    return Cases(cases, f"{len(cases)} tables of 2 to 17, with numbers standing for hand values")


@exercise(
    cases=_table_cases,
    returns=data("a list of seats, such as `[0, 2]`"),
    rule="Every seat whose value equals the greatest shares the pot.",
    hints=(
        "Two steps: find the best value, then find who holds it.",
        "`for seat, value in enumerate(values)` gives each seat with its value.",
    ),
    why=(
        "A lone winner is a list of one, so a split pot needs no special case.",
        "Nothing here knows how many players or cards there are.",
    ),
)
def pot_winners(values: list[int]) -> list[int]:
    """`values` has the value of each player's hand. Return the seats of all who hold the best
    one, in order. The first seat is 0.
    """
    best = max(values)
    return [seat for seat, value in enumerate(values) if value == best]


@pot_winners.mistake(
    "gives the whole pot to the first of the equal hands",
    "`index` finds only the first. Keep every seat whose value equals the best.",
    key="first_only",
)
def _(values: list[int]) -> object:
    return [values.index(max(values))]


@pot_winners.mistake(
    "keeps a seat that was only the best so far",
    "Find the best value first, and only then collect the seats.",
    key="best_so_far",
)
def _(values: list[int]) -> object:
    return [n for n, v in enumerate(values) if v == max(values[: n + 1])]


@pot_winners.mistake(
    "takes a number such as 0 as the best value to start from",
    "Start from `values[0]`, or use `max`. A hand's value can be compared only with another's.",
    key="starts_from_a_number",
)
def _(values: list[int]) -> object:
    return pot_winners(values) if max(values) >= 0 else []


@pot_winners.mistake(
    "numbers the seats from 1", "The first seat is 0, as in a list.", key="from_one"
)
def _(values: list[int]) -> object:
    return [seat + 1 for seat in pot_winners(values)]


@pot_winners.mistake(
    "returns the winning values, not their seats",
    "`enumerate(values)` gives each seat with its value.",
    key="values",
)
def _(values: list[int]) -> object:
    return [value for value in values if value == max(values)]


five_card_duel = choose_one(
    "five_card_duel",
    "With three cards, three of a kind beats a straight. Which wins with five?",
    rows=(
        ("Three aces", parse_cards("Ac Ad As 9h 4c")),
        ("Straight", parse_cards("3d 4h 5s 6c 7d")),
    ),
    options={
        "three of a kind": "The rarer hand wins. Two more cards give three of a kind more chances "
        "to turn up, but ask more of a straight.",
        "the straight": "The rarer hand wins, and with five cards three of a kind is about five "
        "times as common as a straight.",
    },
    right="the straight",
    hints=("The rarer hand wins.", "Which of the two hands needs all five of its cards?"),
)

_BY_SHAPE = {
    (4, 1): "four of a kind",
    (3, 2): "full house",
    (3, 1, 1): "three of a kind",
    (2, 2, 1): "two pair",
    (2, 1, 1, 1): "pair",
    (1, 1, 1, 1, 1): "high card",
}
_CORNERS = {"2345A": "A-2-3-4-5", "TJQKA": "T-J-Q-K-A"}
_ROUND_THE_CORNER = ("234KA", "23QKA", "2JQKA")


def _faulty_straight(_: Any, faults: frozenset[str]) -> Program:
    def is_straight(hand: list[str]) -> bool:
        values = [RANKS.index(card[0]) for card in hand]
        ranks = "".join(RANKS[value] for value in sorted(values))
        if ranks == "2345A":
            return "no_low_ace" not in faults
        if ranks in _ROUND_THE_CORNER:
            return "round_the_corner" in faults
        if "no_high_ace" in faults and ranks == "TJQKA":
            return False
        return max(values) - min(values) == 4 and (len(set(values)) == 5 or "span" in faults)

    return is_straight


def _faulty_category(rules: Any, faults: frozenset[str]) -> Program:
    is_straight = _faulty_straight(rules, faults)
    confused = {
        "house_is_three": ((3, 2), "three of a kind"),
        "two_pair_is_pair": ((2, 2, 1), "pair"),
        "two_pair_is_three": ((2, 2, 1), "three of a kind"),
        "house_is_four": ((3, 2), "four of a kind"),
    }
    by_shape = dict(_BY_SHAPE)
    for fault in sorted(faults):
        if fault in confused:
            shape, wrong_name = confused[fault]
            by_shape[shape] = wrong_name

    def category(hand: list[str]) -> str:
        is_flush = len({card[1] for card in hand}) == 1
        if is_straight(hand) and "no_straights" not in faults:
            if is_flush and "flush_first" in faults:
                return "flush"
            return "straight flush" if is_flush and "straight_first" not in faults else "straight"
        shape = sorted(Counter(card[0] for card in hand).values(), reverse=True)
        return "flush" if is_flush else by_shape[tuple(shape)]

    return category


def _suits_for(ranks: str, draw: Draw) -> list[str]:
    """Five suits to go with these ranks, once for each strength that the ranks can have."""
    suits = "".join(shuffled(draw, SUITS))
    if len(set(ranks)) == 1:  # There is no five of a kind.
        return []
    if len(set(ranks)) == 5:
        flush = suits[0] * 5
        nearly_a_flush = "".join(shuffled(draw, suits[0] * 4 + suits[1]))
        return [flush, nearly_a_flush]
    # A hand with equal ranks comes in as many suits as it can, or in as few.
    if draw() < 0.5:
        return [suits + suits[0]]
    copies_before = [ranks[:place].count(rank) for place, rank in enumerate(ranks)]
    return ["".join(suits[copies] for copies in copies_before)]


@cache
def _five_card_cases() -> Cases:
    draw = random.Random(1).random
    category = _faulty_category(None, frozenset())
    cases = []
    for ranks in map("".join, combinations_with_replacement(RANKS, 5)):
        corner = "round the corner" if ranks in _ROUND_THE_CORNER else _CORNERS.get(ranks)
        for suits in _suits_for(ranks, draw):
            cards = [rank + suit for rank, suit in zip(ranks, suits, strict=True)]
            hand = tuple(shuffled(draw, cards))
            cases.append(Case((hand,), corner or category(hand)))
    return Cases(cases, f"one hand of each of the {len(cases):,} strengths, in varied order")


_STRAIGHT_MISTAKES = (
    Mistake("no_low_ace", "misses A-2-3-4-5", "The ace can be low, below the 2.", "ace"),
    Mistake("no_high_ace", "misses T-J-Q-K-A", "The ace can be high too, above the king.", "ace"),
    Mistake(
        "round_the_corner",
        "lets a straight go round the corner, as in Q-K-A-2-3",
        "The ace is at one end of a straight, never in the middle.",
        group="ace",
    ),
    Mistake(
        "span",
        "takes any hand whose ends are four apart for a straight",
        "5-5-6-7-9 spans four too. The five ranks must all differ.",
    ),
)
_STRAIGHT_RULE = (
    "A straight is five consecutive ranks. The ace may be at the top or the bottom, "
    "but not in the middle."
)


@exercise(
    cases=_five_card_cases,
    returns=TRUTH,
    rule=_STRAIGHT_RULE,
    faulty=_faulty_straight,
    mistakes=_STRAIGHT_MISTAKES,
    hints=(
        "Sort the ranks first. What do they look like in a straight?",
        "Five different ranks whose ends are four apart are consecutive.",
        "Sorted with the ace high, A-2-3-4-5 comes out as 2, 3, 4, 5, A. Give it its own test.",
    ),
    why=(
        "Sorted and joined, the ranks of a straight are a piece of `RANKS`, such as `789TJ`.",
        "The ace sorts last, so the lowest straight needs a test of its own.",
    ),
)
def is_five_straight(hand: list[str]) -> bool:
    """Say whether five cards have consecutive ranks, whatever their suits. A-2-3-4-5 and
    T-J-Q-K-A do, and Q-K-A-2-3 does not.
    """
    ranks = "".join(sorted((card[0] for card in hand), key=RANKS.index))
    return ranks in RANKS or ranks == "2345A"


_BOTH = "Test for a straight flush before a straight or a flush."
_SHAPES = "Look at the whole shape, not only at its first number or its length."


@exercise(
    cases=_five_card_cases,
    returns=one_of("straight flush", "flush", "straight", *_BY_SHAPE.values()),
    rule="A flush is five cards of one suit, and a straight flush is a straight too. Other hands "
    f"go by how many cards share each rank. {_STRAIGHT_RULE}",
    faulty=_faulty_category,
    mistakes=(
        *_STRAIGHT_MISTAKES,
        Mistake(
            "no_straights",
            "never finds a straight",
            "Test for a straight before you look at the shape. If you call `is_five_straight`, "
            "has it passed its own check?",
            group="ace",
        ),
        Mistake("straight_first", "calls a straight flush a straight", _BOTH, "both"),
        Mistake("flush_first", "calls a straight flush a flush", _BOTH, "both"),
        Mistake("house_is_three", "calls a full house three of a kind", _SHAPES, "house"),
        Mistake("house_is_four", "calls a full house four of a kind", _SHAPES, "house"),
        Mistake("two_pair_is_pair", "calls two pair a pair", _SHAPES, "pairs"),
        Mistake("two_pair_is_three", "calls two pair three of a kind", _SHAPES, "pairs"),
    ),
    hints=(
        "Three questions settle it: is it a straight, is it a flush, and what is its shape?",
        "A straight or a flush has five different ranks, so it can never also hold a pair.",
        "Test straight flush, flush and straight. For all the rest, `BY_SHAPE[shape(hand)]`.",
    ),
    why=(
        "Straights and flushes have five different ranks, so testing them first hides no full "
        "house or four of a kind.",
        "Every other hand is named by its shape alone.",
    ),
)
def five_card_category(hand: list[str]) -> str:
    """Return the category of five cards: straight flush, four of a kind, full house (three of
    one rank and two of another), flush, straight, three of a kind, two pair, pair or high card.
    The ace may be at either end of a straight.
    """
    is_flush = len({card[1] for card in hand}) == 1
    if is_five_straight(hand):
        return "straight flush" if is_flush else "straight"
    if is_flush:
        return "flush"
    counts = Counter(card[0] for card in hand).values()
    return {
        (4, 1): "four of a kind",
        (3, 2): "full house",
        (3, 1, 1): "three of a kind",
        (2, 2, 1): "two pair",
        (2, 1, 1, 1): "pair",
        (1, 1, 1, 1, 1): "high card",
    }[tuple(sorted(counts, reverse=True))]


EXERCISES = [crowded_table, pot_winners, five_card_duel, is_five_straight, five_card_category]

"""Lesson 04: the six categories."""

from dataclasses import replace

from cardlib.cards import parse_cards
from cardlib.house_rules import sentences
from cardlib.poker import PokerRules, evaluate
from cardtutor.authoring import exercise
from cardtutor.checker.exercise import Args, Program, Worked
from cardtutor.checker.forms import TRUTH, one_of
from cardtutor.checker.kinds.counterexample import Counterexample
from cardtutor.checker.kinds.function import FunctionExercise
from cardtutor.checker.kinds.prediction import choose_cards
from cardtutor.checker.mistake import borrowed
from cardtutor.games import poker
from cardtutor.games.poker.cases import Strength, every_hand, kind_of_hand
from cardtutor.games.poker.faulty import faulty_category
from cardtutor.games.poker.features import of_hands
from cardtutor.games.poker.mistakes import CATEGORY_MISTAKES

LESSON = "04_hand_categories"
_MEANINGS = {
    "straight flush": "Ranks in a row, in one suit, are a straight flush.",
    "three of a kind": "Three cards of one rank are three of a kind.",
    "straight": "Three ranks in a row, in mixed suits, are a straight.",
    "flush": "Three cards of one suit whose ranks are not in a row are a flush.",
    "pair": "Exactly two cards of one rank are a pair.",
    "high card": "Different ranks, not in a row and not of one suit, are high card.",
}


def _is_pair(_rules: object, slips: frozenset[str]) -> Program:
    category = faulty_category(PokerRules(), slips)
    return lambda hand: category(hand) == "pair"


def _ranks_alike(strength: Strength) -> str:
    low, mid, high = tuple(strength.ranks)
    if low == high or mid not in (low, high):
        return "three alike" if low == high else "all different"
    return "two alike and a higher card" if low == mid else "two alike and a lower card"


@exercise(
    cases=lambda: every_hand(_ranks_alike),
    features=of_hands,
    game=poker.GAME,
    valid=evaluate,
    returns=TRUTH,
    faulty=_is_pair,
    rule="A pair is exactly two cards of one rank, anywhere in the hand. Three are not a pair.",
    mistakes=(
        replace(
            borrowed(CATEGORY_MISTAKES, "pair_tested_first")[0],
            advice="A pair has exactly two different ranks. Three of a kind has only one.",
        ),
        *borrowed(
            CATEGORY_MISTAKES,
            *("pair_first_two", "pair_side_by_side", "pair_with_first"),
            *("pair_top_two", "pair_bottom_two"),
        ),
    ),
    hints=(
        "How many different ranks does a pair have?",
        "Make a set of the three ranks, and look at its length.",
    ),
    why=(
        "Three cards with two different ranks must be two of one rank and one of another.",
        "A set has no order, so it does not matter where in the hand the pair lies.",
    ),
)
def is_pair(hand: list[str]) -> bool:
    """Return True if exactly two of the three cards share a rank."""
    return len({card[0] for card in hand}) == 2


def _is_straight(rules: PokerRules, slips: frozenset[str]) -> Program:
    category = faulty_category(rules, slips)
    return lambda hand: category(hand) in ("straight", "straight flush")


def _shape(strength: Strength) -> str:
    kind = kind_of_hand(strength)
    if kind in ("straight", "straight flush"):
        return "ranks in a row"
    if kind in ("flush", "high card"):
        return "ranks with a gap"
    if kind in ("pair", "three of a kind"):
        return "equal ranks"
    return kind  # A-2-3, K-A-2 or Q-K-A.


def _ace_rule(hand: tuple[str, ...], rules: PokerRules) -> str:
    at_a_corner = {card[0] for card in hand} in (set("A23"), set("KA2"), set("QKA"))
    return f" {sentences(rules)['ace']}" if at_a_corner else ""


def _straight_rule(args: Args, _given: object, rules: PokerRules) -> str:
    return "A straight is three different ranks in a row." + _ace_rule(args[0], rules)


def straight_test(rules: PokerRules) -> str:
    """The worked answers' test on the sorted values low, mid and high."""
    corners = {
        "high only": "",
        "high or low": " or (low, mid, high) == (2, 3, 14)",
        "round the corner": " or (low, mid, high) in [(2, 3, 14), (2, 13, 14)]",
    }
    return f"mid - low == high - mid == 1{corners[rules.ace]}"


is_straight = FunctionExercise(
    name="is_straight",
    features=of_hands,
    game=poker.GAME,
    valid=evaluate,
    follows_house_rules=True,
    params=("hand",),
    task="Return True if the three ranks are consecutive, whatever the suits. Mind the rule "
    "for the ace.",
    returns=TRUTH,
    cases=lambda _: every_hand(_shape),
    faulty=_is_straight,
    rule=_straight_rule,
    mistakes=borrowed(
        CATEGORY_MISTAKES,
        *("a23_missed", "ka2_accepted", "standard_ace", "wrong_corner", "any_ace_two"),
        *("characters", "ace_low", "king_below_queen", "sorted_as_text"),
        *("assumes_rising", "assumes_falling"),
        *("span_of_two", "even_steps", "lower_gap_only", "upper_gap_only"),
    ),
    hints=(
        "Sort the three values, and name them `low, mid, high`.",
        "Both steps must be exactly one: from low to mid, and from mid to high.",
        "A straight with a low ace needs a special case: A-2-3 has the values 2, 3 and 14.",
    ),
    solution=lambda rules: Worked(
        f"""
        def is_straight(hand):
            low, mid, high = sorted("23456789TJQKA".index(card[0]) + 2 for card in hand)
            return {straight_test(rules)}
        """,
        "Testing both steps rules out 5-5-7, whose ends are two apart as well.",
        f"{sentences(rules)['ace']} An exception is clearest when it is spelt out.",
    ),
)

break_straight = Counterexample(
    name="break_straight",
    task="Find a hand on which looks_straight gives the wrong answer.",
    subject=is_straight,
    mistake_keys=("span_of_two", "a23_missed"),
    suspect="""
        def looks_straight(hand):
            low, _, high = values(hand)
            return high - low == 2
        """,
    hints=(
        "The code never looks at the middle card. What could that card be?",
        "The three ranks of a hand need not be different.",
    ),
    solution=Worked(
        'check("break_straight", "5c 5d 7h")',
        "5-5-7 spans two ranks, as 5-6-7 does, but it is a pair.",
    ),
)

ace_straights = choose_cards(
    "ace_straights",
    "You hold an ace and a two. Click every card that would make a straight with them.",
    rows=(("You hold", parse_cards("As 2h")),),
    reasons={
        "Qd": "Q-A-2 has a gap, however you count the ace.",
        "Kc": "In K-A-2 the ace would be high and low at once. It may end a straight, but it "
        "cannot be in the middle.",
        "3d": "The ace can be the low end of a straight, as if it were a one.",
        "4c": "A-2-4 has a gap where the 3 should be.",
    },
    right=("3d",),
    because="A-2-3 is a straight, with the ace as a one. K-A-2 is not: an ace can be at either "
    "end, but never in the middle.",
    hints=("Write the ranks in a line, with an ace at each end: A 2 3 ... Q K A.",),
)


def _category_rule(args: Args, _given: object, rules: PokerRules) -> str:
    return _MEANINGS[evaluate(args[0], rules).category] + _ace_rule(args[0], rules)


category = FunctionExercise(
    name="category",
    features=of_hands,
    game=poker.GAME,
    valid=evaluate,
    follows_house_rules=True,
    params=("hand",),
    task='Given three cards in any order, such as ["4d", "4h", "Ac"], return "straight flush", '
    '"three of a kind", "straight", "flush", "pair" or "high card".',
    returns=one_of(*_MEANINGS),
    cases=lambda _: every_hand(kind_of_hand),
    faulty=faulty_category,
    rule=_category_rule,
    mistakes=CATEGORY_MISTAKES,
    hints=(
        "Find three facts first: is it a straight, is it a flush, how many different ranks has it?",
        "Then ask for the categories best first, and return at the first that fits.",
        "A straight flush needs two of the facts at once. High card needs no test: it is what "
        "is left.",
    ),
    solution=lambda rules: Worked(
        f"""
        def category(hand):
            low, mid, high = sorted("23456789TJQKA".index(card[0]) + 2 for card in hand)
            straight = {straight_test(rules)}
            flush = len({{card[1] for card in hand}}) == 1
            different_ranks = len({{low, mid, high}})

            if straight and flush:
                return "straight flush"
            if different_ranks == 1:
                return "three of a kind"
            if straight:
                return "straight"
            if flush:
                return "flush"
            if different_ranks == 2:
                return "pair"
            return "high card"
        """,
        "The first line sorts the values, so the order of the cards no longer matters.",
        f"`straight` tests both steps. {sentences(rules)['ace']}",
        "`flush` and `different_ranks` count with sets.",
        "A straight flush passes the tests for a straight and for a flush, so it is asked first.",
        "High card has no test of its own: it is whatever is left.",
    ),
)

EXERCISES = (is_pair, break_straight, ace_straights, is_straight, category)

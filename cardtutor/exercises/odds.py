"""Lesson 07: counting the odds, simulating them, and the casino game."""

from functools import cache
from itertools import product
from typing import Any

from cardlib import evaluate
from cardlib.poker import PokerRules, showdown
from cardtutor.authoring import exercise
from cardtutor.checker.exercise import Case, Cases, Mistake, Program, Worked
from cardtutor.checker.forms import NUMBER, data
from cardtutor.checker.kinds.counterexample import Counterexample
from cardtutor.checker.kinds.prediction import choose_one
from cardtutor.games import poker
from cardtutor.games.poker.cases import Hand, hand_values, showdowns
from cardtutor.games.poker.features import of_showdowns

LESSON = "07_odds_of_winning"

queen_high_chance = choose_one(
    "queen_high_chance",
    "The other player gets three of the remaining cards. About how often do you win?",
    rows=(("Your hand", evaluate("Qs 6h 4d").cards),),
    options={
        "1 time in 10": "It is not that weak. Most hands have no pair either, and many of those "
        "have nothing as high as a queen.",
        "1 time in 3": "You beat the hands that have no pair or better and nothing above a jack, "
        "and little else. They are about a third of all hands.",
        "1 time in 2": "A queen feels high, but any king, any ace and any pair beats it, and so "
        "do most other queens.",
        "2 times in 3": "That is how often you lose. Any king, any ace and any pair beats you.",
    },
    right="1 time in 3",
    hints=("Which hands beat yours?", "How likely is a king or an ace among three cards?"),
)


def _tally_cases() -> Cases:
    lists = [others for size in (1, 2, 3, 4) for others in product((3, 5, 8), repeat=size)]
    pairs = [(mine, others) for others in lists for mine in (5, 3, 8, 1, 9)]
    pairs += [(values[0], values[1:]) for values in hand_values(range(2, 41))]
    cases = [Case(pair, "with a tie" if pair[0] in pair[1] else "no tie") for pair in pairs]
    return Cases(cases, f"{len(cases)} lists, with numbers standing for hand values")


@exercise(
    cases=_tally_cases,
    game=poker.GAME,
    returns=data("three counts, `(wins, ties, losses)`"),
    rule="You win where your value is greater, tie where it is equal and lose where it is less.",
    hints=(
        "Keep three counts, and add 1 to one of them for each value in `others`.",
        "`sum(mine > other for other in others)` counts the wins. The other two are like it.",
    ),
    why=(
        "`True` counts as 1 and `False` as 0, so a sum of comparisons is a count.",
        "What is neither a win nor a tie is a loss.",
    ),
)
def tally(mine: int, others: list[int]) -> tuple[int, int, int]:
    """Given the value of your hand and a list of other hands' values, return how many of them
    you beat, tie with and lose to, as `(wins, ties, losses)`.
    """
    wins = sum(mine > other for other in others)
    ties = sum(mine == other for other in others)
    return wins, ties, len(others) - wins - ties


@tally.mistake("counts a tie as a win too", "A win needs `>`, not `>=`.", key="tie_wins")
def _(mine: int, others: list[int]) -> object:
    return (
        sum(mine >= v for v in others),
        *tally(mine, others)[1:],
    )


@tally.mistake(
    "counts a tie as a loss too",
    "Each hand belongs in exactly one count. Is there an `if` where you meant `elif`?",
    key="tie_loses",
)
def _(mine: int, others: list[int]) -> object:
    return (
        *tally(mine, others)[:2],
        sum(mine <= v for v in others),
    )


@tally.mistake(
    "counts for the other player",
    "The order is wins, ties, losses, and you win where `mine` is the greater.",
    key="other_side",
)
def _(mine: int, others: list[int]) -> object:
    return tally(mine, others)[::-1]


@tally.mistake(
    "gives the losses before the ties", "The order is wins, ties, losses.", key="losses_before_ties"
)
def _(mine: int, others: list[int]) -> object:
    return [tally(mine, others)[place] for place in (0, 2, 1)]


@tally.mistake("stops after the first hand", "Is the `return` inside the loop?", key="first_only")
def _(mine: int, others: list[int]) -> object:
    return tally(mine, others[:1])


one_more_digit = choose_one(
    "one_more_digit",
    "10,000 rounds give a margin of about 1 point. How many rounds give a margin of 0.1?",
    options={
        "20,000": "Twice the rounds does not even halve the margin. Look at the square root.",
        "100,000": "Ten times the rounds divides the margin by the square root of ten, about 3.",
        "1,000,000": "The margin falls with the square root of the rounds, so each further "
        "digit costs a hundred times the work.",
    },
    right="1,000,000",
    hints=("In `margin`, the rounds are under a square root.", "Which number has 10 as its root?"),
)

_LADDER = (
    *("532", "J42", "JT8", "Q32", "Q42", "Q64", "K98", "AKJ", "223", "33A"),
    *("992", "AAK", "532s", "AKJs", "A23", "9TJ", "QKA", "222", "AAA", "A23s", "9TJs"),
)  # A final s makes the hand one suit.
_value = cache(evaluate)


def _hand(ranks: str, suits: str) -> Hand:
    """The cards for an entry of _LADDER, in these three suits or all in the first of them."""
    if ranks.endswith("s"):
        return tuple(rank + suits[0] for rank in ranks.removesuffix("s"))
    return tuple(rank + suit for rank, suit in zip(ranks, suits, strict=True))


def _payout_cases() -> Cases:
    deals = [(_hand(a, "cdh"), _hand(b, "shd")) for a, b in product(_LADDER, repeat=2)]
    deals += [case.args for case in showdowns(PokerRules()).all]
    cases = []
    for a, b in deals:
        if set(a).isdisjoint(b):
            kind = "the dealer qualifies" if _qualifies(b, "Q") else "the dealer does not qualify"
            cases.append(Case((a, b), "a bonus hand" if _value(a).category in BONUS else kind))
    return Cases(cases, f"{len(cases):,} deals, with every strength of hand on each side")


def _qualifies(hand: Hand, rank: str) -> bool:
    return _value(hand) >= _value(f"{rank}c 3d 2h")


def _faulty_payout(_: Any, faults: frozenset[str]) -> Program:
    def payout(hand_a: list[str], hand_b: list[str]) -> int:
        a, b = _value(tuple(hand_a)), _value(tuple(hand_b))
        qualifies = _qualifies(tuple(hand_b), "K" if "needs_king" in faults else "Q")
        if "above_queen" in faults:
            qualifies = b > _value("Qc 3d 2h")
        if "needs_face" in faults:
            qualifies = any(card[0] in "QKA" for card in hand_b)

        if not qualifies and "always_qualifies" not in faults:
            profit = -2 if a < b and "loses_first" in faults else 1
        elif a == b:
            profit = -2 if "tie_loses" in faults else 0
        else:
            profit = 2 if a > b else -2
        unpaid = (
            "no_bonus" in faults
            or ("bonus_on_win" in faults and a <= b)
            or ("bonus_needs_dealer" in faults and not qualifies)
        )
        return profit + (0 if unpaid else BONUS.get(a.category, 0))

    return payout


_QUALIFY = "The dealer qualifies with Q-3-2 or any better hand, a pair of twos included."
_ALWAYS_PAID = "The bonus is paid on your own hand, whatever the dealer holds."

BONUS = {"straight flush": 5, "three of a kind": 4, "straight": 1}


QUEEN_HIGH = evaluate("Qc 3d 2h")


@exercise(
    cases=_payout_cases,
    game=poker.GAME,
    touched_by=("flush_beats_straight", "trips_beat_straight_flush", "ace", "suits_break_ties"),
    valid=showdown,
    features=of_showdowns,
    may_use=("cardlib.poker",),
    returns=NUMBER,
    rule="A dealer below queen-high pays 1. Otherwise a win is 2, a tie 0 and a loss -2. "
    "Then add your bonus: 5 for a straight flush, 4 for three of a kind, 1 for a straight.",
    faulty=_faulty_payout,
    mistakes=(
        Mistake(
            "loses_first",
            "lets a dealer who does not qualify beat you",
            "A dealer below queen-high pays you 1, even when your hand is worse.",
            group="dealer",
        ),
        Mistake("always_qualifies", "lets every dealer qualify", _QUALIFY, group="dealer"),
        Mistake("needs_king", "wants king-high from the dealer", _QUALIFY, group="dealer"),
        Mistake("above_queen", "does not let Q-3-2 itself qualify", _QUALIFY, group="dealer"),
        Mistake("needs_face", "looks only for a queen, king or ace", _QUALIFY, group="dealer"),
        Mistake("tie_loses", "gives a tie to the dealer", "In a tie both bets come back: 0."),
        Mistake("no_bonus", "pays no bonus", _ALWAYS_PAID, group="bonus"),
        Mistake("bonus_on_win", "pays the bonus only to the better hand", _ALWAYS_PAID, "bonus"),
        Mistake(
            "bonus_needs_dealer",
            "pays the bonus only when the dealer qualifies",
            _ALWAYS_PAID,
            group="bonus",
        ),
    ),
    hints=(
        "Start from `hasty_payout`. Which question does it ask too late?",
        'The dealer qualifies when `evaluate(hand_b) >= evaluate("Qc 3d 2h")`.',
        "Work out the bonus first, and add it in every branch. `BONUS.get(category, 0)` gives 0 "
        "for a category that is not in the dictionary.",
    ),
    why=(
        "Q-3-2 is the worst queen-high hand, so one comparison says whether the dealer qualifies.",
        "That question comes first: the hands are compared only if the answer is yes.",
        "The bonus depends on your hand alone, so every branch adds it.",
    ),
)
def payout(hand_a: list[str], hand_b: list[str]) -> int:
    """In the casino game you hold `hand_a` and the dealer `hand_b`, and you have placed both
    the ante and the play bet, one chip each. Return your profit in chips. A dealer below
    queen-high (worse than Q-3-2) does not qualify, and you gain 1. Otherwise the better hand
    gains 2 and the worse loses 2, and a tie gives 0. Whatever the dealer holds, add a bonus of
    5 for your straight flush, 4 for three of a kind or 1 for a straight. You may use
    `cardlib.evaluate`.
    """
    mine, dealer = evaluate(hand_a), evaluate(hand_b)
    bonus = BONUS.get(mine.category, 0)
    if dealer < QUEEN_HIGH:
        return bonus + 1
    if mine == dealer:
        return bonus
    return bonus + (2 if mine > dealer else -2)


break_payout = Counterexample(
    name="break_payout",
    task="Find a hand for you and one for the dealer on which `hasty_payout` pays wrongly.",
    subject=payout.exercise,
    mistake_keys=("loses_first",),
    suspect="""
        BONUS = {"straight flush": 5, "three of a kind": 4, "straight": 1}
        QUEEN_HIGH = evaluate("Qc 3d 2h")


        def hasty_payout(hand_a, hand_b):
            mine, dealer = evaluate(hand_a), evaluate(hand_b)
            bonus = BONUS.get(mine.category, 0)
            if mine < dealer:
                return bonus - 2
            if dealer < QUEEN_HIGH:
                return bonus + 1
            return bonus + (2 if mine > dealer else 0)
    """,
    hints=(
        "Compare the order of its questions with the order of the rules.",
        "Can you hold the worse hand and still win a chip?",
    ),
    solution=Worked(
        'check("break_payout", "7c 4d 2h", "Js 9h 3d")',
        "The dealer's jack-high is better than your hand but does not qualify, so you gain 1.",
        "The code compares the hands first, and takes 2.",
    ),
)

EXERCISES = [queen_high_chance, tally, one_more_digit, break_payout, payout]

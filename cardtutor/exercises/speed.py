"""Lesson 09: finding the slow part, arrays, bit masks and chunks."""

import random
from collections.abc import Callable
from itertools import combinations, product

from cardtutor.authoring import exercise
from cardtutor.checker.exercise import Args, Case, Cases, Mistake, Program, Worked
from cardtutor.checker.forms import CARDS, NUMBER, TRUTH, data
from cardtutor.checker.kinds.function import FunctionExercise
from cardtutor.checker.kinds.prediction import choose_one
from cardtutor.checker.kinds.suite import SuiteExercise
from cardtutor.checker.own_code import standalone_source
from cardtutor.games.poker.cases import hand_values
from cardtutor.games.seeded import shuffled

LESSON = "09_speed"

slow_part = choose_one(
    "slow_part",
    "A round shuffles the deck, values two hands and compares them. Which takes the most time?",
    options={
        "shuffling": "It is one short line, but it draws a random number for nearly every card "
        "in the deck, to deal just six.",
        "valuing the hands": "That is the longest code, and most people's guess. But it looks at "
        "six cards, and another step handles all 52.",
        "comparing": "Comparing two short tuples is about the quickest thing that Python does.",
    },
    right="shuffling",
    hints=("How many cards does each step touch?",),
)


def _strength_cases(_: object) -> Cases:
    runs: list[Args] = [
        ((a,), (b,), least) for a, b in product((700, 500, 20), repeat=2) for least in (500, 300)
    ]
    runs += [(values[1::2], values[2::2], values[0]) for values in hand_values(range(5, 81, 2))]
    cases = [Case(run, "one round" if len(run[0]) == 1 else "many rounds") for run in runs]
    return Cases(cases, f"{len(cases)} runs of up to {len(runs[-1][0])} rounds")


def _counting(test: Callable[[int, int, int], int]) -> Program:
    return lambda a, b, least: sum(test(x, y, least) for x, y in zip(a, b, strict=True))


# Its worked answer is text, so that NumPy is not loaded before a lesson needs it.
both_at_least = FunctionExercise(
    name="both_at_least",
    task="`a` and `b` list two players' strengths, round by round. Count the rounds in which both "
    "have a strength of `least` or more. Turn the lists into NumPy arrays first, and use no loop. "
    "(The checker sees only your answers, so it cannot tell whether you did.)",
    params=("a", "b", "least"),
    returns=NUMBER,
    cases=_strength_cases,
    rule="A round counts when A's strength and B's are each `least` or more.",
    reference=_counting(lambda a, b, least: min(a, b) >= least),
    mistakes=(
        Mistake(
            "either",
            "counts a round when either player is strong enough",
            "Join the two arrays with `&`. On arrays of True and False, `|` and `+` mean or.",
            program=_counting(lambda a, b, least: max(a, b) >= least),
        ),
        Mistake(
            "strictly",
            "leaves out a strength of exactly `least`",
            "At least is `>=`.",
            program=_counting(lambda a, b, least: min(a, b) > least),
        ),
        Mistake(
            "hands",
            "counts strong hands, not rounds",
            "Join the two arrays with `&` first, and count once.",
            program=_counting(lambda a, b, least: sum(hand >= least for hand in (a, b))),
        ),
    ),
    hints=(
        "The arguments are lists. `np.array(a) >= least` has a True or False for every round.",
        "Python's `and` does not work on arrays. Write `(...) & (...)`, with the brackets.",
        "`np.count_nonzero` counts the Trues.",
    ),
    solution=Worked(
        """
        import numpy as np


        def both_at_least(a, b, least):
            a, b = np.array(a), np.array(b)
            return np.count_nonzero((a >= least) & (b >= least))
        """,
        "Each comparison gives an array of True and False, and `&` joins them round by round.",
        "`&` binds more tightly than `>=`, so the brackets are needed.",
    ),
)


def _mask_cases() -> Cases:
    draw = random.Random(1).random
    sizes = [3] * 200 + [*range(4, 53)]  # Many real hands, and one of each bigger size.
    larger = [shuffled(draw, range(52))[:size] for size in sizes]
    kinds = {1: "one card", 2: "two cards", 3: "three cards"}
    cases = [
        Case((sum(1 << card for card in cards),), kinds.get(len(cards), "none, or many"))
        for cards in [*combinations(range(52), 1), *combinations(range(52), 2), (), *larger]
    ]
    return Cases(cases, f"every mask of up to two cards, and {len(larger)} of more")


DECK = [rank + suit for suit in "cdhs" for rank in "23456789TJQKA"]


@exercise(
    cases=_mask_cases,
    returns=CARDS,
    rule="Each bit that is set is one card: bit 0 is 2c, bit 1 is 3c, and so on to As at bit 51.",
    hints=(
        "Go through the deck, and keep a card if its bit is set in the mask.",
        "`enumerate(DECK)` gives each number `n` with its card. Test `mask & (1 << n)`.",
    ),
    why=(
        "`1 << n` is the mask of card `n` alone, so `&` leaves that bit or nothing.",
        "Python takes 0 as false and any other number as true.",
    ),
)
def cards_in(mask: int) -> list[str]:
    """Return the cards of a mask, in deck order. Bit 0 is 2c, bit 1 is 3c, and so on through
    the clubs, diamonds, hearts and spades, to As at bit 51.
    """
    return [card for n, card in enumerate(DECK) if mask & (1 << n)]


@cards_in.mistake(
    "sees only bit 0",
    "`mask & (1 << n)` is 0 or `1 << n`, which is seldom 1. Compare it with 0.",
    key="equals_one",
)
def _(mask: int) -> object:
    return cards_in(mask & 1)


@cards_in.mistake(
    "tests a card's number, not its bit", "The bit of card `n` is `1 << n`.", key="number_for_bit"
)
def _(mask: int) -> object:
    return [card for number, card in enumerate(DECK) if mask & number]


@cards_in.mistake(
    "never looks at the last card", "There are 52 bits, from 0 to 51.", key="misses_last"
)
def _(mask: int) -> object:
    return cards_in(mask % (1 << 51))


@cards_in.mistake(
    "gives the cards in reverse order",
    "Deck order starts from bit 0, which is the last digit that `bin` prints.",
    key="backwards",
)
def _(mask: int) -> object:
    return cards_in(mask)[::-1]


def _clash_cases() -> Cases:
    hands = list(combinations(["2c", "3c", "4c", "2d", "9h", "As"], 3))
    cases = [
        Case((a, b), "no card shared" if set(a).isdisjoint(b) else "a card shared")
        for a, b in product(hands, repeat=2)
    ]
    return Cases(cases, f"{len(cases)} pairs of hands")


# The function under test in the next exercise. It is not set as one itself.
@exercise(
    cases=_clash_cases,
    returns=TRUTH,
    rule="Two hands clash when some card is in both.",
)
def clash(hand_a: list[str], hand_b: list[str]) -> bool:
    """Say whether two hands share a card."""
    return not set(hand_a).isdisjoint(hand_b)


@clash.mistake(
    "sees a clash only when all three cards are shared",
    "One shared card is a clash.",
    key="same_hand",
)
def _(hand_a: list[str], hand_b: list[str]) -> object:
    return set(hand_a) == set(hand_b)


@clash.mistake(
    "sees a clash only when exactly one card is shared",
    "Two or three shared cards are a clash too.",
    key="exactly_one",
)
def _(hand_a: list[str], hand_b: list[str]) -> object:
    return len(set(hand_a) & set(hand_b)) == 1


@clash.mistake(
    "compares only cards in the same place of each hand",
    "The shared card may be anywhere in either hand.",
    key="same_place",
)
def _(hand_a: list[str], hand_b: list[str]) -> object:
    return any(a == b for a, b in zip(hand_a, hand_b, strict=False))


@clash.mistake("takes equal ranks for one card", "Suits count.", key="ranks")
def _(hand_a: list[str], hand_b: list[str]) -> object:
    return any(a[0] == b[0] for a, b in product(hand_a, hand_b))


@clash.mistake("takes equal suits for one card", "Ranks count.", key="suits")
def _(hand_a: list[str], hand_b: list[str]) -> object:
    return any(a[1] == b[1] for a, b in product(hand_a, hand_b))


@clash.mistake(
    "keeps its masks in 32 bits, and so loses the last 20 cards of the deck",
    "A mask needs 52 bits.",
    key="narrow_mask",
)
def _(hand_a: list[str], hand_b: list[str]) -> object:
    return bool(set(hand_a) & set(hand_b) & set(DECK[:32]))


def test_clash(clash: Program) -> None:
    hand = ["2c", "9h", "As"]
    assert clash(hand, ["2c", "3d", "4d"])
    assert clash(hand, ["As", "3d", "4d"])
    assert clash(hand, hand)
    assert not clash(hand, ["2h", "9s", "Ac"])


clash_tests = SuiteExercise(
    name="test_clash",
    task="`clash(hand_a, hand_b)` should say whether two hands share a card. Write asserts that "
    "a right one passes and every wrong one fails.",
    params=("clash",),
    subject=clash.exercise,
    hints=(
        'Start with one of each: `assert clash(["2c", "3c", "4c"], ["2c", "8d", "9d"])`, and an '
        "`assert not` for hands that share nothing.",
        "Vary how many cards are shared, and where in the hand they lie.",
        "Try hands that share ranks and suits but no card, and try the far end of the deck.",
    ),
    solution=lambda _: Worked(
        standalone_source(test_clash),
        "The first two try both ends of the deck, and the second moves the shared card too.",
        "The third shares more than one card.",
        "The last shares every rank and every suit, but no card.",
    ),
)


def _chunk_cases() -> Cases:
    pairs = [*product(range(1, 13), range(1, 7)), (100_000, 32_768), (65_536, 32_768)]
    cases = [
        Case((rounds, size), "some left over" if rounds % size else "none left over")
        for rounds, size in pairs
    ]
    return Cases(cases, f"{len(cases)} pairs of rounds and size")


@exercise(
    cases=_chunk_cases,
    returns=data("a list of numbers"),
    rule="The chunks add up to `rounds`. All but the last are full, and none is empty.",
    hints=(
        "`rounds // size` is the number of full chunks, and `rounds % size` is what is left.",
        "`[4] * 2` is `[4, 4]`. What should happen when nothing is left?",
    ),
    why=(
        "`range(0, rounds, size)` gives the rounds already done as each chunk starts.",
        "A chunk is full unless fewer rounds are left, so the last one needs no special case.",
    ),
)
def chunk_sizes(rounds: int, size: int) -> list[int]:
    """Split `rounds` into chunks of `size`, and return the list of their sizes. The last may be
    smaller, but not empty: `chunk_sizes(10, 4)` is `[4, 4, 2]`.
    """
    return [min(size, rounds - done) for done in range(0, rounds, size)]


@chunk_sizes.mistake(
    "drops the rounds that do not fill a chunk",
    "`rounds % size` rounds are left over.",
    key="drops_rest",
)
def _(rounds: int, size: int) -> object:
    return [size] * (rounds // size)


@chunk_sizes.mistake(
    "adds an empty chunk when nothing is left over",
    "Add the last chunk only if it is not 0.",
    key="empty_chunk",
)
def _(rounds: int, size: int) -> object:
    return [size] * (rounds // size) + [rounds % size]


@chunk_sizes.mistake(
    "makes the last chunk a full one",
    "The last chunk has only the rounds that are left.",
    key="overshoots",
)
def _(rounds: int, size: int) -> object:
    return [size for _ in range(0, rounds, size)]


EXERCISES = [slow_part, both_at_least, cards_in, clash_tests, chunk_sizes]

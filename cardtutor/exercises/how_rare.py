"""Lesson 06: counting hands by reasoning, by listing and by dealing."""

import random
from collections.abc import Iterable, Sequence
from fractions import Fraction
from itertools import combinations, product
from math import comb

from cardlib.cards import parse_cards
from cardtutor.authoring import exercise
from cardtutor.checker.exercise import Case, Cases, Worked
from cardtutor.checker.forms import NUMBER
from cardtutor.checker.kinds.prediction import choose_one
from cardtutor.exercises.screens.chance_chart import ChanceChart
from cardtutor.games import poker
from cardtutor.games.seeded import shuffled
from cardtutor.games.tricks.cases import DECK

LESSON = "06_how_rare"

rarer = choose_one(
    "rarer",
    "Three cards are dealt from a shuffled deck. Which comes up less often?",
    rows=(("A straight", parse_cards("9c Td Jh")), ("A flush", parse_cards("2s 8s Ks"))),
    options={
        "a straight": "With three cards, the straight is the rarer. This lesson shows by how much.",
        "a flush": "That is so with five cards. With three, think about which of the two wins.",
        "both alike": "They are close, but one is about half as common again as the other.",
    },
    right="a straight",
    hints=("A good ranking rewards the rarer hand.",),
)


def _decks() -> Cases:
    sizes = [(13, 4), *(size for size in product(range(5, 14), range(2, 7)) if size != (13, 4))]
    cases = [Case(size, "four suits" if size[1] == 4 else "more or fewer suits") for size in sizes]
    return Cases(cases, f"{len(cases)} decks, with 5 to 13 ranks and 2 to 6 suits")


@exercise(
    cases=_decks,
    game=poker.GAME,
    returns=NUMBER,
    rule="Choose the pair's rank, its two suits, and then one card of any other rank.",
    hints=(
        "Build a pair in steps, count the choices at each step, and multiply.",
        "Four steps: the pair's rank, its two suits, the odd card's rank, the odd card's suit.",
        "The two suits can be chosen in `comb(suits, 2)` ways. The odd card has one rank fewer.",
    ),
    why=(
        "A pair is a rank and two of its suits, in no order.",
        "Any card of another rank completes the hand. It cannot be a flush or a straight as well.",
    ),
)
def count_pairs(ranks: int, suits: int) -> int:
    """A deck has this many ranks and this many suits. Return how many of its three-card hands
    are a pair: exactly two cards of one rank.
    """
    pairs = ranks * comb(suits, 2)
    odd_cards = (ranks - 1) * suits
    return pairs * odd_cards


@count_pairs.mistake(
    "lets the odd card have the pair's rank",
    "That would be three of a kind. The odd card needs one of the other ranks.",
    key="any_third_card",
)
def _(ranks: int, suits: int) -> object:
    return ranks * comb(suits, 2) * (ranks * suits - 2)


@count_pairs.mistake(
    "counts each pair twice",
    "4d 4h and 4h 4d are the same two cards. `comb` counts them once.",
    key="ordered_suits",
)
def _(ranks: int, suits: int) -> object:
    return ranks * suits * (suits - 1) * (ranks - 1) * suits


@count_pairs.mistake(
    "counts 4-4-A and A-A-4 as one hand",
    "The two ranks play different parts, so choose one and then the other.",
    key="unordered_ranks",
)
def _(ranks: int, suits: int) -> object:
    return comb(ranks, 2) * comb(suits, 2) * suits


@count_pairs.mistake(
    "counts the pairs, but not the third card",
    "A hand has three cards. Multiply by the choices for the one outside the pair.",
    key="no_third_card",
)
def _(ranks: int, suits: int) -> object:
    return ranks * comb(suits, 2)


@count_pairs.mistake(
    "always has 48 choices for the third card",
    "That is right for a full deck. Work it out from `ranks` and `suits`.",
    key="fixed_48",
)
def _(ranks: int, suits: int) -> object:
    return ranks * comb(suits, 2) * 48


@count_pairs.mistake(
    "always has 50 choices for the third card",
    "It must be of another rank. Count those cards from `ranks` and `suits`.",
    key="fixed_50",
)
def _(ranks: int, suits: int) -> object:
    return ranks * comb(suits, 2) * 50


@count_pairs.mistake(
    "forgets the odd card's suit",
    "The odd card has a rank and a suit to choose.",
    key="odd_suit_forgotten",
)
def _(ranks: int, suits: int) -> object:
    return ranks * comb(suits, 2) * (ranks - 1)


@exercise(
    cases=_decks,
    game=poker.GAME,
    touched_by=("ace",),
    returns=NUMBER,
    rule="Choose a suit and three of its ranks, and leave out the runs.",
    hints=(
        "Count the flushes in one suit, and then multiply.",
        "One suit has `comb(ranks, 3)` hands. Some of them belong to a better category.",
    ),
    why=("Any three ranks of one suit make a flush, unless they are a run.",),
)
def count_flushes(ranks: int, suits: int) -> int:
    """A deck has this many ranks and this many suits. Return how many of its three-card hands
    are a flush but not a straight flush. With the ace at both ends, there are ranks - 1 runs.
    """
    runs = ranks - 1
    return suits * (comb(ranks, 3) - runs)


@count_flushes.mistake(
    "counts the straight flushes too",
    "They have a category of their own, so take them away.",
    key="with_straight_flushes",
)
def _(ranks: int, suits: int) -> object:
    return suits * comb(ranks, 3)


@count_flushes.mistake(
    "chooses each of the three ranks freely",
    "Cards of one suit have different ranks, in no order. That is what `comb` counts.",
    key="ranks_cubed",
)
def _(ranks: int, suits: int) -> object:
    return suits * (ranks**3 - (ranks - 1))


@count_flushes.mistake(
    "takes the runs away in one suit only",
    "Every suit has its own straight flushes.",
    key="runs_once",
)
def _(ranks: int, suits: int) -> object:
    return suits * comb(ranks, 3) - (ranks - 1)


@count_flushes.mistake(
    "misses the run A-2-3",
    "With the ace at both ends, there are `ranks - 1` runs.",
    key="a23_missed",
)
def _(ranks: int, suits: int) -> object:
    return suits * (comb(ranks, 3) - (ranks - 2))


@count_flushes.mistake(
    "always takes away 12 runs",
    "That is right for 13 ranks. Work it out from `ranks`.",
    key="fixed_runs",
)
def _(ranks: int, suits: int) -> object:
    return suits * (comb(ranks, 3) - 12)


@count_flushes.mistake(
    "takes away the straights",
    "A straight has mixed suits, so it was never counted. Take away the straight flushes.",
    key="straights_removed",
)
def _(ranks: int, suits: int) -> object:
    return suits * comb(ranks, 3) - (ranks - 1) * (suits**3 - suits)


def _odd_decks() -> Cases:
    draw = random.Random(6).random
    sizes = [*range(3, 17)] * 4 + [26]  # Four decks of each small size, and half a full deck.
    decks = [shuffled(draw, DECK)[:size] for size in sizes]
    cases = [Case((tuple(deck),), "decks") for deck in sorted(decks, key=len)]
    return Cases(cases, f"{len(cases)} decks of 3 to 26 cards")


def _rainbows(hands: Iterable[Sequence[str]]) -> list[bool]:
    return [len({card[1] for card in hand}) == 3 for hand in hands]


def _share(facts: list[bool]) -> Fraction:
    return Fraction(sum(facts), len(facts))


@exercise(
    cases=_odd_decks,
    game=poker.GAME,
    returns=NUMBER,
    rule="The chance is the number of hands with three suits, over the number of all hands.",
    hints=(
        "List every hand of this deck with `combinations`, and count the ones that you want.",
        "A hand has three different suits if the set of its suits has length 3.",
    ),
    why=(
        "Every hand is equally likely, so a chance is one count divided by another.",
        "Listing needs no formula, so it works for any deck, however lopsided.",
    ),
)
def rainbow_chance(deck: list[str]) -> Fraction:
    """Given any list of cards as the deck, return the chance, from 0 to 1, that three cards
    dealt from it are of three different suits.
    """
    hands = list(combinations(deck, 3))
    rainbows = [hand for hand in hands if len({card[1] for card in hand}) == 3]
    return Fraction(len(rainbows), len(hands))


@rainbow_chance.mistake(
    "returns a count, not a chance", "Divide by the number of hands.", key="count"
)
def _(deck: list[str]) -> object:
    return sum(_rainbows(combinations(deck, 3)))


@rainbow_chance.mistake(
    "divides by 22,100",
    "That is the number of hands in a full deck. Count the hands of this one.",
    key="full_deck",
)
def _(deck: list[str]) -> object:
    return sum(_rainbows(combinations(deck, 3))) / comb(52, 3)


@rainbow_chance.mistake(
    "lets a card be dealt twice",
    "`combinations` never repeats a card. Three loops over the whole deck do.",
    key="with_replacement",
)
def _(deck: list[str]) -> object:
    return _share(_rainbows(product(deck, repeat=3)))


@rainbow_chance.mistake("returns a percentage", "A chance runs from 0 to 1.", key="percent")
def _(deck: list[str]) -> object:
    return 100 * _share(_rainbows(combinations(deck, 3)))


chart_chances = ChanceChart(
    name="chart_chances",
    task="Given a Counter of names, use `bar` or `barh` to draw one named bar for each name's "
    "chance, rarest first. Give the chart a title, and a label on each axis.",
    cases=(
        {"two suits": 12_168, "one suit": 1_144, "three suits": 8_788},
        {"no ace": 17_296, "one ace": 4_512, "two aces": 288, "three aces": 4},
        {"low card": 20, "ace": 4, "middle card": 16, "picture": 12},
        {"heart": 13, "black card": 26, "diamond": 13},
    ),
    hints=(
        "Make two lists first: the names, rarest first, and their chances in that same order.",
        "`sorted(counts, key=counts.get)` gives the names. The total is `sum(counts.values())`.",
        "Then copy the lines from above, from `plt.subplots()` to `set_title`, into your function.",
    ),
    solution=Worked(
        """
        import matplotlib.pyplot as plt


        def chart_chances(counts):
            names = sorted(counts, key=counts.get)
            percents = [100 * counts[name] / sum(counts.values()) for name in names]
            fig, ax = plt.subplots(figsize=(5, 3))
            bars = ax.barh(names, percents)
            ax.yaxis.set_inverted(True)
            ax.bar_label(bars, fmt="{:.2f}%", padding=3)
            ax.margins(x=0.2)
            ax.set_xlabel("Chance (%)")
            ax.set_ylabel("Kind of hand")
            ax.set_title(f"The rarest is {names[0]}")
            fig.tight_layout()
            return ax
        """,
        "Sort the names, and make the chances from them, so that the two lists stay in step.",
        "The total comes from the counts, so the function can chart anything that was counted.",
        "Returning the Axes lets the caller go on changing the chart.",
    ),
)

thousand_deals = choose_one(
    "thousand_deals",
    "One hand in 460 is a straight flush. Ten people each deal 1,000 hands. How many straight "
    "flushes will each of them see?",
    options={
        "exactly 2": "About 2 is the average. But the deck does not keep count.",
        "2 or 3": "That would be so if the deck made up for bad luck. It has no memory.",
        "from 0 to about 5": "The average is about 2, but so small a count swings widely.",
    },
    right="from 0 to about 5",
    hints=("Could someone be unlucky 1,000 times in a row?",),
)

EXERCISES = (rarer, count_pairs, count_flushes, rainbow_chance, chart_chances, thousand_deals)

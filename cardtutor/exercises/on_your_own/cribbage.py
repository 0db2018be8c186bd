"""A cribbage hand: too many cases to try, so they are chosen to meet every rare shape."""

import random
from collections.abc import Iterator
from itertools import combinations, combinations_with_replacement, permutations

from cardtutor.authoring import exercise

ACE_LOW = "A23456789TJQK"


def numbers(cards: list[str]) -> list[int]:
    return sorted(ACE_LOW.index(card[0]) + 1 for card in cards)


def fifteens(values: list[int]) -> int:
    sums = [sum(chosen) for size in range(2, 6) for chosen in combinations(values, size)]
    return 2 * sums.count(15)


def pairs(ranks: list[int]) -> int:
    return 2 * sum(a == b for a, b in combinations(ranks, 2))


def in_a_row(ranks: tuple[int, ...]) -> bool:
    return ranks == tuple(range(ranks[0], ranks[0] + len(ranks)))


def runs(ranks: list[int]) -> int:
    for size in 5, 4, 3:
        found = [chosen for chosen in combinations(ranks, size) if in_a_row(chosen)]
        if found:
            return size * len(found)
    return 0


def points_from_ranks(cards: list[str]) -> int:
    ranks = numbers(cards)
    values = [min(rank, 10) for rank in ranks]
    return fifteens(values) + pairs(ranks) + runs(ranks)


def flush(hand: list[str], starter: str) -> int:
    if len({card[1] for card in hand}) > 1:
        return 0
    return 5 if starter[1] == hand[0][1] else 4


def hands() -> Iterator[tuple[list[str], str]]:
    """Every five ranks in chance suits, then flushes and near misses, then the best hands."""
    pick = random.Random(1)
    for ranks in combinations_with_replacement(ACE_LOW, 5):
        if ranks[0] != ranks[4]:
            suits = {rank: pick.sample("cdhs", 4) for rank in ranks}
            *hand, starter = pick.sample([rank + suits[rank].pop() for rank in ranks], 5)
            yield hand, starter
    for four in pick.sample(list(combinations(ACE_LOW, 4)), 200):
        suit, other = pick.sample("cdhs", 2)
        hand = [rank + suit for rank in pick.sample(four, 4)]
        yield hand, pick.choice([rank for rank in ACE_LOW if rank not in four]) + suit
        yield hand, (odd := pick.choice(ACE_LOW) + other)
        yield pick.sample([*hand[:3], odd], 4), hand[3]
    for *others, suit in permutations("cdhs"):
        hand = ["5" + other for other in others]
        yield pick.sample([*hand, "J" + suit], 4), "5" + suit
        yield [*hand, "5" + suit], "J" + suit


def kind_of_hand(hand: list[str], starter: str) -> str:
    """Only one shape is named, so that a slip about jacks or flushes spoils only its own kind."""
    ranks, suits = numbers([*hand, starter]), [card[1] for card in [*hand, starter]]
    if starter[0] == "J" or "J" + starter[1] in hand:
        return "a jack that is the starter, or of its suit"
    if max(map(suits.count, suits)) >= 4:
        return "four or five cards of a suit"
    if points := runs(ranks):
        return "one run" if points <= 5 else "several runs"
    most = max(map(ranks.count, ranks))
    return ["no pair or run", "pairs, no run", "three alike, no run", "four alike"][most - 1]


def fewest_points_first() -> list[tuple[list[str], str]]:
    """A report draws an early case that fails, and a low score is the easiest to count by hand."""
    return sorted(hands(), key=lambda case: points_from_ranks([*case[0], case[1]]))


@exercise(
    cases=fewest_points_first,
    kind=kind_of_hand,
    rule="Add up the fifteens, the pairs, the runs, the flush and the jack of the starter's suit.",
    hints=[
        "There are five ways to score. Write a function for each, and test each by itself.",
        "`itertools.combinations(cards, size)` gives every set of that size. Fifteens, pairs and "
        "runs are all questions about such sets.",
        "Look for runs of five, then of four, then of three. Count every run of the first length "
        "that has any, and stop there.",
    ],
    why=[
        "A card has two numbers: its place in a run, and its value, which stops at 10.",
        "`numbers` sorts, and `combinations` keeps that order, so a run always comes lowest first.",
        "Counting sets of cards needs no rule for three of a kind, or for a run with a pair in it.",
        "Five cards have no room for two separate runs, so any shorter run is part of a longest.",
        "Only the last two ways to score tell the hand from the starter.",
    ],
)
def cribbage_score(hand: list[str], starter: str) -> int:
    """Return the points that a cribbage hand of four cards scores with a fifth card, the starter.

    The ranks run A, 2 to 9, T, J, Q, K. The ace is always low, and its value is 1. The cards from
    2 to 9 are worth their numbers, and T, J, Q and K each have the value 10. Fifteens, pairs and
    runs are made from all five cards, and a card may score many times.

    - Each set of cards whose values add up to 15 scores 2.
    - Each pair of cards of one rank scores 2.
    - Each run (three or more cards with ranks in a row) that is not part of a longer run scores
      its length.
    - Four cards of one suit in the hand, a flush, score 4, or 5 if the starter is of that suit too.
    - The jack of the starter's suit scores 1, if it is in the hand.
    """
    jack = 1 if "J" + starter[1] in hand else 0
    return points_from_ranks([*hand, starter]) + flush(hand, starter) + jack


@cribbage_score.mistake("values J, Q and K at 11, 12 and 13", "In a fifteen, each is worth 10.")
def _(hand: list[str], starter: str) -> int:
    ranks = numbers([*hand, starter])
    return cribbage_score(hand, starter) - fifteens([min(r, 10) for r in ranks]) + fifteens(ranks)


@cribbage_score.mistake("makes fifteens of two cards only", "A fifteen may have up to five cards.")
def _(hand: list[str], starter: str) -> int:
    values = [min(rank, 10) for rank in numbers([*hand, starter])]
    of_two = 2 * sum(a + b == 15 for a, b in combinations(values, 2))
    return cribbage_score(hand, starter) - fifteens(values) + of_two


@cribbage_score.mistake("misses a fifteen of all five cards", "`range(2, 5)` stops at 4.")
def _(hand: list[str], starter: str) -> int:
    total = sum(min(rank, 10) for rank in numbers([*hand, starter]))
    return cribbage_score(hand, starter) - 2 * (total == 15)


@cribbage_score.mistake("pairs cards by their values", "A ten and a king are not a pair.")
def _(hand: list[str], starter: str) -> int:
    ranks = numbers([*hand, starter])
    return cribbage_score(hand, starter) - pairs(ranks) + pairs([min(r, 10) for r in ranks])


@cribbage_score.mistake("counts at most one run", "4-5-5-6 holds two runs, one with each five.")
def _(hand: list[str], starter: str) -> int:
    ranks = numbers([*hand, starter])
    return cribbage_score(hand, starter) - runs(ranks) + runs(sorted(set(ranks)))


@cribbage_score.mistake("counts the runs inside a longer run", "3-4-5-6 is one run, and scores 4.")
def _(hand: list[str], starter: str) -> int:
    ranks = numbers([*hand, starter])
    every_run = sum(n for n in (3, 4, 5) for chosen in combinations(ranks, n) if in_a_row(chosen))
    return cribbage_score(hand, starter) - runs(ranks) + every_run


@cribbage_score.mistake("lets the starter complete a flush", "All four in the hand must match.")
def _(hand: list[str], starter: str) -> int:
    return cribbage_score(hand, starter) + 4 * ([card[1] for card in hand].count(starter[1]) == 3)


@cribbage_score.mistake(
    "takes the starter for a card of the hand",
    "The flush and the jack tell them apart. Note that `cards = hand` makes no copy.",
)
def _(hand: list[str], starter: str) -> int:
    change = flush([*hand, starter], starter) - flush(hand, starter) + (starter[0] == "J")
    return cribbage_score(hand, starter) + change


@cribbage_score.mistake("scores a jack that is the starter", "The jack must be in the hand.")
def _(hand: list[str], starter: str) -> int:
    return cribbage_score(hand, starter) + (starter[0] == "J")

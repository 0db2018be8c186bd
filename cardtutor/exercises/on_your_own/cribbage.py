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


def parts_of_score(hand: list[str], starter: str) -> dict[str, int]:
    ranks = numbers([*hand, starter])
    return {
        "fifteens": fifteens([min(rank, 10) for rank in ranks]),
        "pairs": pairs(ranks),
        "runs": runs(ranks),
        "the flush": flush(hand, starter),
        "the jack": 1 if "J" + starter[1] in hand else 0,
    }


def facts_about_fifteens(values: list[int], starter_value: int) -> dict[str, bool]:
    found = [some for size in range(2, 6) for some in combinations(values, size) if sum(some) == 15]
    sizes = {len(some) for some in found}
    return {
        "there are several fifteens": len(found) > 1,
        "a fifteen has two cards": 2 in sizes,
        "a fifteen has three cards": 3 in sizes,
        "a fifteen has four cards": 4 in sizes,
        "a fifteen has all five cards": 5 in sizes,
        "a fifteen has three or more cards": max(sizes, default=0) >= 3,
        "a fifteen has four or more cards": max(sizes, default=0) >= 4,
        "a fifteen includes an ace": any(1 in some for some in found),
        "a fifteen includes a card worth 10": any(10 in some for some in found),
        "a fifteen includes the starter": any(starter_value in some for some in found),
        "two fifteens are made of the same values": len(set(found)) < len(found),
    }


def facts_about_pairs(ranks: list[int], starter_rank: int) -> dict[str, bool]:
    paired = {rank for rank in ranks if ranks.count(rank) > 1}
    most = max(map(ranks.count, ranks))
    return {
        "three or four cards are of one rank": most >= 3,
        "just three cards are of one rank": most == 3,
        "four cards are of one rank": most == 4,
        "two different ranks are paired": len(paired) == 2,
        "the starter is in a pair": starter_rank in paired,
        "the lowest rank is paired": ranks[0] in paired,
        "the highest rank is paired": ranks[-1] in paired,
        "two cards of different ranks are both worth 10": len({r for r in ranks if r >= 10}) > 1,
    }


def facts_about_runs(ranks: list[int], starter_rank: int) -> dict[str, bool]:
    held = set(ranks)
    run = {rank + step for rank in held if {rank + 1, rank + 2} <= held for step in range(3)}
    cards_in_runs = sum(rank in run for rank in ranks)
    return {
        "the longest run has three cards": len(run) == 3,
        "the longest run has four cards": len(run) == 4,
        "a run has five cards": len(run) == 5,
        "a run has four or five cards": len(run) >= 4,
        "a repeated rank makes several runs": cards_in_runs > len(run),
        "repeated ranks make three or four runs": cards_in_runs == len(run) + 2,
        "a run includes the starter": starter_rank in run,
        "a run includes an ace": 1 in run,
        "a run includes a king": 13 in run,
        "a run includes a jack, a queen or a king": max(run, default=0) > 10,
        "a run includes the highest card": ranks[-1] in run,
        "a run leaves out the highest card": bool(run) and ranks[-1] not in run,
        "a run leaves out the lowest card": bool(run) and ranks[0] not in run,
        "the cards include a queen, a king and an ace": {12, 13, 1} <= held,
        "the cards include a king, an ace and a 2": {13, 1, 2} <= held,
    }


def facts_about_hand(hand: list[str], starter: str) -> dict[str, bool]:
    """Each completes "When ...". Of two that fit the same cases, a report uses the earlier."""
    ranks, [starter_rank] = numbers([*hand, starter]), numbers([starter])
    suits = [card[1] for card in hand]
    jacks = [card for card in hand if card[0] == "J"]
    return {
        **facts_about_fifteens([min(rank, 10) for rank in ranks], min(starter_rank, 10)),
        **facts_about_pairs(ranks, starter_rank),
        **facts_about_runs(ranks, starter_rank),
        "the hand is a flush and the starter is of its suit": flush(hand, starter) == 5,
        "the hand is a flush and the starter is of another suit": flush(hand, starter) == 4,
        "just three cards of the hand are of the starter's suit": suits.count(starter[1]) == 3,
        "just three cards of the hand share a suit": max(map(suits.count, suits)) == 3,
        "the starter is a jack": starter[0] == "J",
        "the hand holds a jack": len(jacks) > 0,
        "the hand holds several jacks": len(jacks) > 1,
        "the hand holds a jack that is not of the starter's suit": any(
            jack[1] != starter[1] for jack in jacks
        ),
        "the cards include an ace": ranks[0] == 1,
        "the cards include a jack, a queen or a king": ranks[-1] > 10,
    }


@exercise(
    cases=fewest_points_first,
    facts=facts_about_hand,
    parts=parts_of_score,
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
    missed = 2 if total == 15 else 0
    return cribbage_score(hand, starter) - missed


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
    of_starters_suit = [card for card in hand if card[1] == starter[1]]
    false_flush = 4 if len(of_starters_suit) == 3 else 0
    return cribbage_score(hand, starter) + false_flush


@cribbage_score.mistake(
    "takes the starter for a card of the hand",
    "The flush and the jack tell them apart. Note that `cards = hand` makes no copy.",
)
def _(hand: list[str], starter: str) -> int:
    change = flush([*hand, starter], starter) - flush(hand, starter)
    if starter[0] == "J":
        change += 1
    return cribbage_score(hand, starter) + change


@cribbage_score.mistake("scores a jack that is the starter", "The jack must be in the hand.")
def _(hand: list[str], starter: str) -> int:
    false_jack = 1 if starter[0] == "J" else 0
    return cribbage_score(hand, starter) + false_jack

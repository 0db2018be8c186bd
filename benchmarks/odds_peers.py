"""The same jobs done in other ways, each as its author would write it for speed.

Set-up, such as a library's own tables, happens before the clock starts: each function here returns
the job to be timed.
"""

# The peers are optional, and most have no types.
# mypy: disable-error-code="import-not-found, import-untyped"

import ctypes
import random
import shutil
import subprocess
from collections import Counter
from collections.abc import Callable, Sequence
from itertools import combinations, starmap
from pathlib import Path
from typing import Any, TypeAlias

import eval7
import numpy as np
import pokerkit
import treys
from phevaluator import _pheval

from cardlib.odds import dealers, tables

Job: TypeAlias = Callable[[], Any]
Value: TypeAlias = Callable[[Any], Any]

RANKS = "23456789TJQKA"
DECK = [rank + suit for suit in "cdhs" for rank in RANKS]


def plain_value(hand: Sequence[str]) -> tuple[int, ...]:
    high, mid, low = sorted((RANKS.index(card[0]) + 2 for card in hand), reverse=True)
    if (high, mid, low) == (14, 3, 2):
        high, mid, low = 3, 2, 1
    straight = high == mid + 1 == low + 2
    flush = hand[0][1] == hand[1][1] == hand[2][1]
    if high == low:
        return 4, high
    if straight:
        return 5 if flush else 3, high
    if high == mid or mid == low:
        return 1, mid, low if high == mid else high
    return 2 if flush else 0, high, mid, low


def _rounds(rounds: int, deal: Job, value: Value, size: int) -> tuple[int, int]:
    wins = ties = 0
    for _ in range(rounds):
        cards = deal()
        a, b = value(cards[:size]), value(cards[size : 2 * size])
        wins += a > b
        ties += a == b
    return wins, ties


def plain_loop(rounds: int) -> Job:
    """The loop that lesson 09 starts from: shuffle the deck, and value both hands."""
    deck, shuffle = list(DECK), random.Random(1).shuffle

    def deal() -> list[str]:
        shuffle(deck)
        return deck

    return lambda: _rounds(rounds, deal, plain_value, 3)


def _sampling_loop(rounds: int, deck: Sequence[Any], value: Value, size: int) -> Job:
    sample = random.Random(1).sample
    return lambda: _rounds(rounds, lambda: sample(deck, 2 * size), value, size)


def sampling_loop(rounds: int) -> Job:
    return _sampling_loop(rounds, DECK, plain_value, 3)


def pokerkit_loop(rounds: int) -> Job:
    return _sampling_loop(rounds, list(pokerkit.Deck.STANDARD), pokerkit.RhodeIslandHoldemHand, 3)


def eval7_loop(rounds: int) -> Job:
    return _sampling_loop(rounds, [eval7.Card(card) for card in DECK], eval7.evaluate, 5)


def eval7_holdem(rounds: int) -> Job:
    """A wider job, all in compiled code: deal a board, and value two hands of seven cards."""
    hand, others = [eval7.Card("As"), eval7.Card("Kd")], eval7.HandRange("22+, A2+, K2+")
    return lambda: eval7.py_hand_vs_range_monte_carlo(hand, others, [], rounds)


def c_loop(rounds: int, generator: np.random.BitGenerator, folder: str) -> Job | None:
    """None where there is no C compiler."""
    compiler = shutil.which("cc")
    if compiler is None:
        return None
    source, library = Path(__file__).with_name("odds_loop.c"), Path(folder, "odds_loop.so")
    subprocess.run([compiler, "-O2", "-shared", "-fPIC", source, "-o", library], check=True)
    play = ctypes.CDLL(str(library)).play
    table, state = dealers.PairDealer(generator).table, generator.state["state"]["state"]

    def job() -> Any:
        counts = np.zeros(3, dtype=np.uint64)
        play(table.ctypes, state.ctypes, ctypes.c_uint64(rounds), counts.ctypes)
        return counts.tolist()

    return job


def eval7_all_hands() -> Job:
    deck = [eval7.Card(card) for card in DECK]
    return lambda: Counter(map(eval7.evaluate, combinations(deck, 5)))


def treys_all_hands() -> Job:
    """Its five-card routine, without the public wrapper."""
    deck, evaluate = [treys.Card.new(card) for card in DECK], treys.Evaluator()._five
    return lambda: Counter(map(evaluate, combinations(deck, 5)))


def phevaluator_all_hands() -> Job:
    """Its compiled routine, without the public wrapper."""
    return lambda: Counter(starmap(_pheval.evaluate_5cards, combinations(range(52), 5)))


def pokerkit_categories(hands: Sequence[str]) -> Job:
    joined = [hand.replace(" ", "") for hand in hands]
    return lambda: [pokerkit.RhodeIslandHoldemHand(hand).entry.label for hand in joined]


def brute_force_table() -> Job:
    """Each hand against every other, a row of the table at a time."""
    masks, strengths = tables.sums(tables.BITS, 3), tables.all_strengths(3)

    def job() -> Any:
        wins, ties = [], []
        for mask, strength in zip(masks, strengths, strict=True):
            apart = (masks & mask) == 0
            wins.append(np.count_nonzero(apart & (strengths < strength)))
            ties.append(np.count_nonzero(apart & (strengths == strength)))
        return wins, ties

    return job

"""Estimated odds, from dealing many rounds."""

import hashlib
import operator
import secrets
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from math import inf

import numpy as np

from cardlib.cards import DECK, CardError, CardsLike, parse_counted, quote
from cardlib.odds.dealers import DeckDealer, PairDealer, Tally
from cardlib.odds.ranking import parse_hand
from cardlib.odds.results import Interrupted, Simulation
from cardlib.odds.tables import hand_size, places

# A run with this many random draws takes a second or so, and gets a progress bar. Draws are
# counted, not seconds, so that a notebook's output is the same on a slow machine as on a fast one.
LONG_RUN = 200_000_000
MAX_ROUNDS = 10**15  # Months of dealing.


def simulate(
    rounds: float,
    *,
    seed: int | str | None = None,
    hand: CardsLike | None = None,
    players: int = 2,
    cards: int | None = None,
) -> Simulation:
    """Deal and play rounds, and count how the first player, A, does.

    `hand` gives A the same cards in every round. `cards` is 3 or 5: by default the size of
    `hand`, or else 3. A seed gives the same rounds on any machine, and a longer run begins with
    the rounds of a shorter one. An interrupt raises `Interrupted`, which has the result so far.

    >>> simulate(1e6, seed=1)
    Simulation(wins=499803, ties=1136, losses=499061)
    >>> simulate(1000, seed=1, hand="As Ah 7d 7c 2s", players=6)
    Simulation(wins=843, ties=0, losses=157)
    """
    rounds = _whole_number(rounds, "rounds", least=1)
    if rounds > MAX_ROUNDS:
        raise CardError(f"Too many rounds to finish: expected at most {MAX_ROUNDS:,}.")
    players = _whole_number(players, "players", least=2)
    if cards is None:
        mine = [] if hand is None else places(parse_hand(hand))
        size = len(mine) or 3
    else:
        size = hand_size(cards)
        where = f"in the hand, as cards={size}"
        mine = [] if hand is None else places(parse_counted(hand, where, size, size))
    if players * size > len(DECK):
        raise CardError(
            f"Cannot deal {size} cards each to {quote(players)} players: "
            f"one deck is enough for {len(DECK) // size}."
        )
    seed = _checked_seed(seed)

    generator = seeded_generator(seed)
    dealer: PairDealer | DeckDealer
    if (players, size, mine) == (2, 3, []):
        dealer, draws = PairDealer(generator), rounds
    else:
        dealer, draws = DeckDealer(generator, players, size, mine), rounds * players * size

    tally: Tally = (0, 0, 0, 0, 0)
    try:
        with _progress(rounds, shown=draws >= LONG_RUN) as advance:
            while left := rounds - sum(tally):
                chunk = dealer.play(left)
                # One assignment, so that an interrupt cannot leave the tally half updated.
                tally = tuple(map(operator.add, tally, chunk))
                advance(sum(chunk))
    except KeyboardInterrupt:
        if not any(tally):
            raise
        raise Interrupted(_result(tally, seed)) from None
    return _result(tally, seed)


def seeded_generator(seed: int | str) -> np.random.BitGenerator:
    """Hashing lets a seed be text or a negative number, as it may be for a Deck."""
    return np.random.SFC64(int.from_bytes(hashlib.sha256(ascii(seed).encode()).digest()))


def _result(tally: Tally, seed: int | str) -> Simulation:
    lost, won, two, three, four = tally
    return Simulation(won, two + three + four, lost, (two, three, four), seed)


@contextmanager
def _progress(rounds: int, *, shown: bool) -> Iterator[Callable[[int], object]]:
    if not shown:
        yield lambda _: None
        return
    from tqdm import tqdm

    class ProgressBar(tqdm):  # type: ignore[type-arg]
        monitor_interval = 0  # Its monitor is a thread, and a browser has none.

    # The bar is text even in a notebook, which would save a widget's bar as it first looked, at 0%.
    # A notebook draws stderr in the colour of an error, so there the bar goes to stdout.
    file = sys.stdout if "ipykernel" in sys.modules else sys.stderr
    with ProgressBar(total=rounds, unit=" rounds", unit_scale=True, leave=False, file=file) as bar:
        yield bar.update


def _whole_number(number: float, name: str, *, least: int) -> int:
    is_number = isinstance(number, int | float | np.integer | np.floating)
    is_in_range = is_number and not isinstance(number, bool) and least <= number < inf
    if not is_in_range or number % 1 != 0:
        raise CardError(
            f"Expected a whole number of {name}, {least} or more, but got {quote(number)}."
        )
    return int(number)


def _checked_seed(seed: int | str | None) -> int | str:
    if seed is None:
        return secrets.randbits(63)
    if isinstance(seed, str):
        return str(seed)
    try:
        return int(operator.index(seed))
    except TypeError:
        expected = "a whole number or text as the seed"
        raise CardError(f"Expected {expected}, but got {quote(seed)}.") from None

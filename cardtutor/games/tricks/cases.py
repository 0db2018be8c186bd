"""Trick cases. There are too many to list, so: all of a small deck, and each shape of table."""

import random
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import chain, combinations, permutations, product
from typing import NamedTuple, TypeAlias

from cardlib.cards import RANKS, SUIT_NAMES, SUITS
from cardtutor.checker.exercise import Case, Cases
from cardtutor.games.seeded import Draw, below, pick, shuffled
from cardtutor.games.tricks.faulty import VALUE

Cards: TypeAlias = tuple[str, ...]
DECK = [rank + suit for suit in SUITS for rank in RANKS]
_SEEDED_POSITIONS = 1500
_DEALS_OF_A_SHAPE = 16
# Tables of one suit are few, and every card on them counts, so they get more deals.
_DEALS_ON_A_TABLE_OF_ONE_SUIT = 80
_NEITHER_SUIT = "neither the led suit nor a trump"  # A kind of case.
# The shape of a hand is the suits of its cards.
_SHORT_HANDS = ("sssh", "sssc", "hhhc")
_LONG_HANDS = ("s" * 10 + "ccd", "h" * 10 + "ccd", "c" * 7 + "d" * 6, "ssshhhhcccddd")


class _Position(NamedTuple):
    trump: str  # The suit's letter.
    played: Cards
    hand: Cards


def _tables_and_hands(deck: Sequence[str], before: Cards = ()) -> Iterator[tuple[Cards, Cards]]:
    """Every table that starts with `before`, with every hand of one or two other cards."""
    for on_table in range(4 - len(before)):
        for played in permutations(deck, on_table):
            rest = [card for card in deck if card not in played]
            for hand in (*combinations(rest, 1), *combinations(rest, 2)):
                yield before + played, hand


def _small_positions() -> Iterator[tuple[Cards, Cards]]:
    """With hearts as trumps. Three ranks miss some slips, so longer runs of one suit follow."""
    yield from _tables_and_hands([rank + suit for suit in "sch" for rank in "2TA"])
    spades = [rank + "s" for rank in "TJQKA"]
    hearts = [rank + "h" for rank in "TJQKA"]
    yield from _tables_and_hands(spades)
    yield from _tables_and_hands(hearts)
    yield from _tables_and_hands(hearts, before=("2s",))


def _shaped_positions(draw: Draw) -> Iterator[tuple[Cards, Cards]]:
    """With hearts as trumps: each sequence of suits on the table, against each shape of hand.

    A small deck has too few cards of a suit for a hand to lie both above and below the table's.
    """
    rank_orders = [shuffled(draw, RANKS) for _ in range(100)]
    after_the_lead = ["".join(suits) for size in range(3) for suits in product("shcd", repeat=size)]
    table_shapes = ["", *(led + rest for led in "sh" for rest in after_the_lead)]
    for table_shape in table_shapes:
        is_one_suit = len(set(table_shape)) == 1
        deals = _DEALS_ON_A_TABLE_OF_ONE_SUIT if is_one_suit else _DEALS_OF_A_SHAPE
        for hand_shape in _SHORT_HANDS * deals + _LONG_HANDS:
            # Each suit is a shuffled pile of ranks, so no card is dealt twice.
            piles = {suit: iter(pick(draw, rank_orders)) for suit in SUITS}
            played = [next(piles[suit]) + suit for suit in table_shape]
            hand = [next(piles[suit]) + suit for suit in hand_shape]
            yield tuple(played), tuple(shuffled(draw, hand))


def _in_varied_suits(draw: Draw) -> Iterator[_Position]:
    """The small and the shaped positions, with the suits swapped and half the hands reversed."""
    swaps = []
    for suits in permutations(SUITS):
        new_suit = dict(zip(SUITS, suits, strict=True))
        new_card = {card: card[0] + new_suit[card[1]] for card in DECK}
        swaps.append((new_suit["h"], new_card))
    for played, hand in chain(_small_positions(), _shaped_positions(draw)):
        trump, new_card = pick(draw, swaps)
        if draw() >= 0.5:
            hand = hand[::-1]
        new_played = [new_card[card] for card in played]
        new_hand = [new_card[card] for card in hand]
        yield _Position(trump, tuple(new_played), tuple(new_hand))


def _seeded_positions(draw: Draw) -> Iterator[_Position]:
    """Positions dealt from the full deck."""
    deck = DECK.copy()
    for _ in range(_SEEDED_POSITIONS):
        on_table = below(draw, 4)
        # The power makes small hands come up more often, as only they tend to lack a suit.
        held = 1 + int(draw() ** 1.5 * 13)
        for place in range(on_table + held):  # A Fisher-Yates shuffle, stopped early.
            other = place + below(draw, len(deck) - place)
            deck[place], deck[other] = deck[other], deck[place]
        cards = tuple(deck[: on_table + held])
        yield _Position(pick(draw, SUITS), cards[:on_table], cards[on_table:])


def _kind(trump: str, played: Cards, hand: Cards) -> str:
    if not played:
        return "leading"
    led = played[0][1]
    suits_held = {card[1] for card in hand}
    can_follow = led in suits_held
    if not can_follow and trump not in suits_held:
        return _NEITHER_SUIT
    trumped = trump in {card[1] for card in played}
    if can_follow and trumped:
        return "following a led trump" if led == trump else "following in a broken trick"
    if not can_follow and not trumped:
        return "first to trump"
    suit = led if can_follow else trump
    best = max([card for card in played + hand if card[1] == suit], key=VALUE.__getitem__)
    doing = "following suit" if can_follow else "trumping after a trump"
    return f"{doing}, able to beat" if best in hand else f"{doing}, too low"


@cache
def _positions() -> list[Case]:
    """Every case, those with the fewest cards first."""
    draw = random.Random(3).random
    found = [*_in_varied_suits(draw), *_seeded_positions(draw)]
    found.sort(key=lambda position: len(position.played) + len(position.hand))
    return [
        Case((SUIT_NAMES[trump], played, hand), _kind(trump, played, hand))
        for trump, played, hand in found
    ]


def positions(_rules: object = None) -> Cases:
    cases = _positions()
    return Cases(
        cases,
        f"{len(cases):,} positions",
        "Every one of a nine-card deck with one or two cards in hand "
        "(suits and hand order varied), runs of high cards, every sequence of suits on the table, "
        f"and {_SEEDED_POSITIONS:,} seeded ones from the full deck with up to 13 cards.",
    )


def without_trumps(_rules: object = None) -> Cases:
    """The positions in which no trump is on the table or in the hand."""
    cases = [
        Case((played, hand), "unable to follow" if kind == _NEITHER_SUIT else kind)
        for (trump, played, hand), kind in _positions()
        if trump[0] not in "".join(played + hand)
    ]
    return Cases(cases, f"{len(cases):,} positions")


def tables() -> list[tuple[str, Cards]]:
    """Each trump suit and table among the positions once, without the empty table."""
    return list(dict.fromkeys(case.args[:2] for case in _positions() if case.args[1]))

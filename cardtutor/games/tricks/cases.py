"""Trick cases. There are too many to list, so: all of a small deck, and each shape of table."""

import random
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from itertools import chain, combinations, permutations, product
from typing import TypeAlias

from cardlib.cards import RANKS, SUIT_NAMES, SUITS
from cardtutor.checker.exercise import Case, Cases
from cardtutor.games.tricks.faulty import VALUE

Cards: TypeAlias = tuple[str, ...]
DECK = [rank + suit for suit in SUITS for rank in RANKS]
_SEEDED_POSITIONS = 1500
_DEALS_OF_A_SHAPE = 16
_SHORT_HANDS = ("sssh", "sssc", "hhhc")  # Their suits.
_LONG_HANDS = ("s" * 10 + "ccd", "h" * 10 + "ccd", "c" * 7 + "d" * 6, "ssshhhhcccddd")


def _tables_and_hands(deck: Sequence[str], before: Cards = ()) -> Iterator[tuple[Cards, Cards]]:
    for on_table in range(4 - len(before)):
        for played in permutations(deck, on_table):
            rest = [card for card in deck if card not in played]
            for hand in (*combinations(rest, 1), *combinations(rest, 2)):
                yield before + played, hand


def _small_positions() -> Iterator[tuple[Cards, Cards]]:
    """With hearts as trumps. Three ranks miss some slips, so longer runs of one suit follow."""
    yield from _tables_and_hands([rank + suit for suit in "sch" for rank in "2TA"])
    spades, hearts = ([rank + suit for rank in "TJQKA"] for suit in "sh")
    yield from _tables_and_hands(spades)
    yield from _tables_and_hands(hearts)
    yield from _tables_and_hands(hearts, before=("2s",))


def _shaped_positions(draw: Callable[[], float]) -> Iterator[tuple[Cards, Cards]]:
    """With hearts as trumps: each sequence of suits on the table, against each shape of hand.

    A small deck has too few cards of a suit for a hand to lie both above and below the table's.
    """
    orders = [sorted(RANKS, key=lambda _: draw()) for _ in range(100)]
    rests = ["".join(rest) for size in range(3) for rest in product("shcd", repeat=size)]
    for table in ["", *(led + rest for led in "sh" for rest in rests)]:
        of_one_suit = len(set(table)) == 1  # These are few, and have the most cards that count.
        for held in _SHORT_HANDS * _DEALS_OF_A_SHAPE * (1 + 4 * of_one_suit) + _LONG_HANDS:
            ranks = {suit: iter(orders[int(draw() * len(orders))]) for suit in SUITS}
            played = tuple([next(ranks[suit]) + suit for suit in table])
            yield played, tuple(sorted([next(ranks[s]) + s for s in held], key=lambda _: draw()))


def _kind(trump: str, played: Cards, hand: Cards) -> str:
    if not played:
        return "leading"
    led, held = played[0][1], "".join(hand)
    if led not in held and trump not in held:
        return "neither the led suit nor a trump"
    trumped = trump in "".join(played)
    if led in held and trumped:
        return "following a led trump" if led == trump else "following in a broken trick"
    if led not in held and not trumped:
        return "first to trump"
    suit = led if led in held else trump
    best = max([(VALUE[card], card in hand) for card in played + hand if card[1] == suit])
    doing = "following suit" if suit == led else "trumping after a trump"
    return f"{doing}, able to beat" if best[1] else f"{doing}, too low"


@cache
def _positions() -> list[Case]:
    draw = random.Random(3).random
    renamings = [
        (suits[2], {r + old: r + new for old, new in zip(SUITS, suits, strict=True) for r in RANKS})
        for suits in permutations(SUITS)
    ]
    found = []
    for played, hand in chain(_small_positions(), _shaped_positions(draw)):
        trump, name = renamings[int(draw() * len(renamings))]
        hand = hand if draw() < 0.5 else hand[::-1]
        found.append((trump, tuple([name[c] for c in played]), tuple([name[c] for c in hand])))

    deck = DECK.copy()
    for _ in range(_SEEDED_POSITIONS):
        # Small hands come up more often, as only they tend to lack a suit.
        on_table, held = int(draw() * 4), 1 + int(draw() ** 1.5 * 13)
        for place in range(on_table + held):
            other = place + int(draw() * (len(deck) - place))
            deck[place], deck[other] = deck[other], deck[place]
        cards = tuple(deck[: on_table + held])
        found.append((SUITS[int(draw() * 4)], cards[:on_table], cards[on_table:]))

    found.sort(key=lambda position: len(position[1]) + len(position[2]))
    return [Case((SUIT_NAMES[p[0]], p[1], p[2]), _kind(*p)) for p in found]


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
        Case((played, hand), kind.replace("neither the led suit nor a trump", "unable to follow"))
        for (trump, played, hand), kind in _positions()
        if trump[0] not in "".join(played + hand)
    ]
    return Cases(cases, f"{len(cases):,} positions")


def tables() -> list[tuple[str, Cards]]:
    """Each trump suit and table among the positions once, without the empty table."""
    return list(dict.fromkeys(case.args[:2] for case in _positions() if case.args[1]))

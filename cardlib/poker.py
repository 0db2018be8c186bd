"""Three-card poker: a hand's category, its value, and who wins."""

from dataclasses import dataclass, field
from enum import StrEnum
from functools import cached_property
from operator import attrgetter
from typing import Literal

from cardlib.cards import SUIT_NAMES, SUITS, Card, Cards, CardsLike, parse_counted, refuse_shared
from cardlib.settings import check_settings, rules_or_standard

KING, ACE = 13, 14


class Category(StrEnum):
    """The six kinds of hand, best first. Each equals its name: Category.PAIR == "pair"."""

    STRAIGHT_FLUSH = "straight flush"
    THREE_OF_A_KIND = "three of a kind"
    STRAIGHT = "straight"
    FLUSH = "flush"
    PAIR = "pair"
    HIGH_CARD = "high card"


@dataclass(frozen=True, kw_only=True)
class PokerRules:
    """House rules. Round the corner, K-A-2 is a straight too, just below A-2-3."""

    flush_beats_straight: bool = False
    trips_beat_straight_flush: bool = False
    ace: Literal["high or low", "high only", "round the corner"] = "high or low"
    suits_break_ties: bool = False

    def __post_init__(self) -> None:
        check_settings(self)

    @cached_property
    def ranking(self) -> tuple[Category, ...]:
        """The categories, best first."""
        straight_flush, trips, straight, flush, pair, high_card = Category
        top = (trips, straight_flush) if self.trips_beat_straight_flush else (straight_flush, trips)
        middle = (flush, straight) if self.flush_beats_straight else (straight, flush)
        return (*top, *middle, pair, high_card)


@dataclass(frozen=True, order=True, repr=False, slots=True)
class HandValue:
    """A hand as one value: the better hand is greater, and equal hands are equal.

    Values compare field by field, like tuples. `cards` has the hand in the order that decides.
    """

    _level: int
    _ranks: tuple[int, ...]
    _suit: int  # 0 unless suits break ties.
    category: Category = field(compare=False)
    cards: Cards = field(compare=False)

    def __str__(self) -> str:
        low_straight = self._ranks[-1] < 2
        cards = reversed(self.cards) if low_straight else self.cards
        return f"{self.category} {'-'.join(card.rank for card in cards)}"

    def __repr__(self) -> str:
        return f"<{self}>"


def evaluate(hand: CardsLike, rules: PokerRules | None = None) -> HandValue:
    """The value of three cards.

    >>> evaluate("4d Ac 4h")
    <pair 4-4-A>
    >>> max(evaluate("Ac 2d 3h"), evaluate("2s 8s Ks"))
    <straight A-2-3>
    """
    rules = rules_or_standard(rules, PokerRules)
    cards = parse_counted(hand, "in a poker hand", 3, 3)

    top, middle, bottom = sorted(cards, key=attrgetter("value", "suit"), reverse=True)
    high, mid, low = top.value, middle.value, bottom.value
    if (high, mid, low) == (ACE, 3, 2) and rules.ace != "high only":
        top, middle, bottom, high, mid, low = middle, bottom, top, 3, 2, 1  # The ace is low.
    elif (high, mid, low) == (ACE, KING, 2) and rules.ace == "round the corner":
        top, middle, bottom, high, mid, low = bottom, top, middle, 2, 1, 0  # So is the king.

    is_straight = high == mid + 1 == low + 2
    is_flush = top.suit == middle.suit == bottom.suit

    deciders, ranks = (top, middle, bottom), (high, mid, low)
    if is_straight and is_flush:
        category = Category.STRAIGHT_FLUSH
    elif high == low:
        category = Category.THREE_OF_A_KIND
    elif is_straight:
        category = Category.STRAIGHT
    elif is_flush:
        category = Category.FLUSH
    elif high == mid:
        category = Category.PAIR
    elif mid == low:
        category = Category.PAIR
        deciders, ranks = (middle, bottom, top), (mid, low, high)  # The pair before the odd card.
    else:
        category = Category.HIGH_CARD

    level = -rules.ranking.index(category)
    suit = SUITS.index(top.suit) if rules.suits_break_ties else 0
    return HandValue(level, ranks, suit, category, Cards(deciders))


@dataclass(frozen=True)
class Showdown:
    """Who won and why. `deciding` has A's card and B's where one card settled it, else nothing."""

    winner: Literal["A", "B", "tie"]
    reason: str
    deciding: tuple[Card, ...] = ()

    def __str__(self) -> str:
        return self.reason


def showdown(hand_a: CardsLike, hand_b: CardsLike, rules: PokerRules | None = None) -> Showdown:
    """Compare two hands from one deck.

    >>> print(showdown("9c 9d 4h", "9h 9s Qc"))
    B wins: both have a pair, and the odd card decides: Qc beats 4h.
    >>> showdown("Kc 9d 3h", "Kd 9h 3s").winner
    'tie'
    """
    a, b = evaluate(hand_a, rules), evaluate(hand_b, rules)
    refuse_shared(a.cards, b.cards, "in both hands")
    if a == b:
        return Showdown("tie", f"A tie: both have {a}, and suits never decide.")

    winner: Literal["A", "B"] = "A" if a > b else "B"
    why, cards = _why_better(max(a, b), min(a, b))
    return Showdown(winner, f"{winner} wins: {why}.", cards if winner == "A" else cards[::-1])


def _why_better(better: HandValue, worse: HandValue) -> tuple[str, tuple[Card, ...]]:
    if better.category != worse.category:
        return f"{_named(better.category)} beats {_named(worse.category)}", ()

    both = f"both have {_named(better.category)}"
    for place, (won, lost) in enumerate(zip(better.cards, worse.cards, strict=True)):
        if better._ranks[place] != worse._ranks[place]:
            if better.category is Category.PAIR:
                part = ("pair", "pair", "odd card")[place]
            else:
                part = ("top card", "middle card", "lowest card")[place]
            ace = f" (the ace is low in the {worse})" if 1 in worse._ranks else ""
            return f"{both}, and the {part} decides: {won} beats {lost}{ace}", (won, lost)

    highest = better._ranks.index(max(better._ranks))
    won, lost = better.cards[highest], worse.cards[highest]
    suits = f"{SUIT_NAMES[won.suit]} beat {SUIT_NAMES[lost.suit]}"
    return f"both have {better}, and the highest card's suit decides: {suits}", (won, lost)


def _named(category: Category) -> str:
    takes_no_article = category in (Category.THREE_OF_A_KIND, Category.HIGH_CARD)
    return str(category) if takes_no_article else f"a {category}"

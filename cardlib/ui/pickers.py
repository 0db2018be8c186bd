"""The trick, hand, odds and showdown pickers.

Most take `yours`, the learner's function on plain strings, and show its answer beside the
rules'. `find_difference(rules)` gives the arguments of a call that it gets wrong, or None.
`plain=True` leaves out what an early lesson has not explained: switches, trumps and rarity.
"""

import random
from collections.abc import Sequence
from typing import Any

import ipywidgets as widgets

from cardlib.cards import DECK, SUIT_NAMES, SUITS, CardsLike, Deck, deal, parse_suit
from cardlib.poker import Category, PokerRules
from cardlib.settings import rules_or_standard
from cardlib.tricks import TrickRules
from cardlib.ui.card_selection import Selection, Zone
from cardlib.ui.faces import suit_label
from cardlib.ui.markup import tag
from cardlib.ui.panel import Panel, set_tooltip
from cardlib.ui.picker_panel import Finder, Picker, Yours
from cardlib.ui.picker_views import View, hand_view, odds_view, showdown_view, trick_view
from cardlib.ui.reading import Words

_POKER_HAND = (Zone("Your hand", "in the hand", 3),)


def trick_picker(
    trump: str | None = "hearts",
    played: CardsLike | None = None,
    hand: CardsLike | None = None,
    rules: TrickRules | None = None,
    yours: Yours = None,
    find_difference: Finder = None,
    *,
    plain: bool = False,
) -> Panel:
    """Choose trumps, table and hand, and see which cards may be played and why.

    >>> trick_picker("diamonds", "4h 9h", "Ah 5h")
    Trumps: diamonds
    Table: 4h 9h
    Hand: Ah 5h
    Ah: yes. You hold hearts, the led suit, so you must follow suit. You can beat 9h, so you must.
    5h: no. Too low: you can beat 9h, so you must.
    """
    zones = Zone("Table", "on the table", 3), Zone("Your hand", "in the hand", 13)
    cards = _given_or((played, hand), ("7c Qc 9h", "Kh 5h As Td"))
    return _TrickPicker(
        _trump_or_none(trump),
        Selection(zones, active=1).holding(*cards),
        rules_or_standard(rules, TrickRules),
        yours,
        find_difference,
        plain,
    )


def hand_picker(
    hand: CardsLike | None = None,
    rules: PokerRules | None = None,
    yours: Yours = None,
    find_difference: Finder = None,
    *,
    plain: bool = False,
) -> Panel:
    """Choose three cards, and see their category, how rare it is and how strong they are."""
    selection = Selection(_POKER_HAND).holding(*_given_or((hand,), ("9c Td Jh",)))
    return _HandPicker(
        selection, rules_or_standard(rules, PokerRules), yours, find_difference, plain
    )


def odds_picker(hand: CardsLike = "Qs 6h 4d", rules: PokerRules | None = None) -> Panel:
    """Choose three cards, and see their exact wins, ties and losses against one other player.

    >>> odds_picker("Qs 6h 4d")
    Hand: Qs 6h 4d
    High card Q-6-4 wins 32.91% of the time.
    Wins: 6,063 (32.91%)
    Ties: 26 (0.14%)
    Losses: 12,335 (66.95%)
    Of the 18,424 other hands, it loses to 6,272 more than it beats.
    """
    selection = Selection(_POKER_HAND).holding(hand)
    return _OddsPicker(selection, rules_or_standard(rules, PokerRules), None, None)


def showdown_picker(
    hand_a: CardsLike | None = None,
    hand_b: CardsLike | None = None,
    rules: PokerRules | None = None,
    yours: Yours = None,
    find_difference: Finder = None,
) -> Panel:
    """Choose two hands, and see who wins and which card decides."""
    zones = Zone("Hand A", "in hand A", 3), Zone("Hand B", "in hand B", 3)
    selection = Selection(zones).holding(*_given_or((hand_a, hand_b), ("9c 9d 4h", "9h 9s Qc")))
    return _ShowdownPicker(selection, rules_or_standard(rules, PokerRules), yours, find_difference)


def _given_or(given: Sequence[CardsLike | None], example: Sequence[str]) -> Sequence[CardsLike]:
    """The example is used whole or not at all, since a part of it could clash with given cards."""
    if all(cards is None for cards in given):
        return example
    return ["" if cards is None else cards for cards in given]


def _trump_or_none(trump: str | None) -> str | None:
    return None if trump is None else parse_suit(trump)


class _TrickPicker(Picker[TrickRules]):
    def __init__(self, trump: str | None, *as_any_picker: Any) -> None:
        self._opening_trump = trump
        super().__init__(*as_any_picker)

    def _extra_controls(self) -> list[Any]:
        suits = [(suit_label(suit), suit) for suit in SUITS]
        if self._yours is None or self._opening_trump is None:
            suits.append(("none", ""))  # A function that expects a suit is never handed None.
        self._trump = widgets.RadioButtons(
            options=suits, value=self._opening_trump or "", layout=self.layout
        )
        set_tooltip(self._trump, "Trumps")
        self._trump.observe(self._on_edit(self._changed), "value")
        if self._is_plain:
            return []
        return [self.box("cl-trumps", self.html("", tag("b", "Trumps")), self._trump)]

    def _view(self) -> View:
        played, hand = self._selection.cards
        return trick_view(self._trump.value or None, played, hand, self._switches.rules)

    def _case(self) -> tuple[Any, ...]:
        return (SUIT_NAMES.get(self._trump.value), *super()._case())

    def _set_case(self, case: Sequence[Any]) -> None:
        trump = _trump_or_none(case[0])
        super()._set_case(case[1:])
        self._put(self._trump, value=trump or "")

    def _random_case(self) -> Sequence[Any]:
        deck, generator = Deck(), random.Random()
        played = deck.deal(generator.randint(1, 3))
        hand = sorted(deck.deal(4), key=DECK.index)
        trump = self._opening_trump if self._is_plain else generator.choice(SUITS)
        return trump, played, hand


class _HandPicker(Picker[PokerRules]):
    words = Words(map(str, Category))

    def _view(self) -> View:
        return hand_view(self._selection.cards[0], self._switches.rules, self._is_plain)

    def _random_case(self) -> Sequence[Any]:
        return deal()[:1]


class _OddsPicker(_HandPicker):
    def _view(self) -> View:
        return odds_view(self._selection.cards[0], self._switches.rules)


class _ShowdownPicker(Picker[PokerRules]):
    words = Words(["A", "B", "tie"])

    def _view(self) -> View:
        hand_a, hand_b = self._selection.cards
        return showdown_view(hand_a, hand_b, self._switches.rules)

    def _random_case(self) -> Sequence[Any]:
        return deal()

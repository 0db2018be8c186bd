"""The odds picker: choose a hand, and see how it does against every other."""

from collections.abc import Sequence
from functools import cache, lru_cache
from typing import Any

import numpy as np

from cardlib.cards import DECK, Cards, CardsLike, deal
from cardlib.odds import Odds
from cardlib.odds.tables import BITS, Array, places
from cardlib.poker import PokerRules, evaluate
from cardlib.settings import rules_or_standard
from cardlib.ui._picker import Picker
from cardlib.ui._selection import Selection, Zone
from cardlib.ui._standing import groups_of_equals
from cardlib.ui._views import View, hand_view
from cardlib.ui.markup import Markup, join, tag
from cardlib.ui.panel import Panel

_COLOURS = {"Wins": "#2b8be0", "Ties": "#999", "Losses": "#e69f00"}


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
    selection = Selection((Zone("Your hand", "in the hand", 3),)).holding(hand)
    return _OddsPicker(selection, rules_or_standard(rules, PokerRules), None, None)


class _OddsPicker(Picker[PokerRules]):
    def _view(self) -> View:
        hand, rules = self._selection.cards[0], self._switches.rules
        view = hand_view(hand, rules, plain=True)
        if len(hand) < 3:
            return view
        odds = _count(hand, rules)
        counts = dict(zip(_COLOURS, (odds.wins, odds.ties, odds.losses), strict=True))
        headline = f"{view.headline} wins {odds.win_rate:.2%} of the time."
        lines = [f"{name}: {n:,} ({n / odds.total:.2%})" for name, n in counts.items()]
        bars = (_bar(name, count, odds.total) for name, count in counts.items())
        details = join(*bars, tag("div", _verdict(odds), style="margin-top:8px"))
        text = "\n".join([f"Hand: {hand}", headline, *lines, _verdict(odds)])
        return View(view.picture, headline, details, text)

    def _random_case(self) -> Sequence[Any]:
        return deal()[:1]


def _count(hand: Cards, rules: PokerRules) -> Odds:
    """As odds.equity, but under any house rules."""
    masks, strengths = _masks(rules.suits_break_ties), _strengths(rules)
    mask = BITS[places(hand)].sum()
    leads = strengths[masks == mask] - strengths[masks & mask == 0]
    return Odds(*(int(np.count_nonzero(found)) for found in (leads > 0, leads == 0, leads < 0)))


@cache
def _masks(suits_count: bool) -> Array:
    bit = dict(zip(DECK, BITS.tolist(), strict=True))
    hands = (hand for equals in groups_of_equals(suits_count) for hand in equals)
    return np.array([bit[a] | bit[b] | bit[c] for a, b, c in hands], dtype=BITS.dtype)


@lru_cache(maxsize=8)
def _strengths(rules: PokerRules) -> Array:
    groups = groups_of_equals(rules.suits_break_ties)
    values = [evaluate(equals[0], rules) for equals in groups]
    place = {value: place for place, value in enumerate(sorted(set(values)))}
    return np.repeat([place[value] for value in values], list(map(len, groups)))


def _verdict(odds: Odds) -> str:
    lead, start = odds.wins - odds.losses, f"Of the {odds.total:,} other hands, it"
    if lead >= 0:
        return f"{start} beats {lead:,} more than it loses to."
    return f"{start} loses to {-lead:,} more than it beats."


def _bar(name: str, count: int, total: int) -> Markup:
    length = f"width:{count / total:.1%};min-width:{2 if count else 0}px"
    bar = tag("div", style=f"height:12px;{length};background-color:{_COLOURS[name]}")
    return tag(
        "div",
        tag("b", f"{name} ", style="width:4em"),
        tag("span", f"{count:,} ", style="width:3.8em;text-align:right"),
        tag("span", f"{count / total:.2%}", style="width:4.8em;text-align:right;margin-right:8px"),
        tag("div", bar, style="width:40%"),
        style="display:flex;align-items:center;margin-top:4px",
    )

"""The odds picker: choose a hand, and see how it does against every other."""

from collections.abc import Iterable, Sequence
from functools import cache, lru_cache
from typing import Any

from cardlib.cards import DECK, Card, Cards, CardsLike, deal
from cardlib.poker import HandValue, PokerRules, evaluate
from cardlib.settings import rules_or_standard
from cardlib.ui.card_selection import Selection, Zone
from cardlib.ui.hand_standing import groups_of_equals
from cardlib.ui.markup import join, tag
from cardlib.ui.panel import Panel
from cardlib.ui.picker_panel import Picker
from cardlib.ui.picker_views import View, bar_row, hand_view

_BITS = {card: 1 << place for place, card in enumerate(DECK)}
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
        wins, _, losses = outcomes = _count(hand, rules)
        counts, total = dict(zip(_COLOURS, outcomes, strict=True)), sum(outcomes)
        headline = f"{view.headline} wins {wins / total:.2%} of the time."
        verdict = _verdict(wins - losses, total)
        lines = [f"{name}: {count:,} ({count / total:.2%})" for name, count in counts.items()]
        bars = (
            bar_row(name, 4, [f"{n:,}", f"{n / total:.2%}"], n / total, _COLOURS[name])
            for name, n in counts.items()
        )
        details = join(*bars, tag("div", verdict, style="margin-top:8px"))
        text = "\n".join([f"Hand: {hand}", headline, *lines, verdict])
        return View(view.picture, headline, details, text)

    def _random_case(self) -> Sequence[Any]:
        return deal()[:1]


def _count(hand: Cards, rules: PokerRules) -> tuple[int, int, int]:
    """Wins, ties and losses: as odds.equity, but under any house rules and without NumPy."""
    mine, held = evaluate(hand, rules), _mask(hand)
    wins = ties = losses = 0
    for value, masks in _valued_masks(rules):
        possible = sum(not mask & held for mask in masks)
        if value < mine:
            wins += possible
        elif value == mine:
            ties += possible
        else:
            losses += possible
    return wins, ties, losses


def _mask(hand: Iterable[Card]) -> int:
    return sum(_BITS[card] for card in hand)


@cache
def _masks(suits_count: bool) -> list[list[int]]:
    return [list(map(_mask, equals)) for equals in groups_of_equals(suits_count)]


@lru_cache(maxsize=8)
def _valued_masks(rules: PokerRules) -> list[tuple[HandValue, list[int]]]:
    values = (evaluate(equals[0], rules) for equals in groups_of_equals(rules.suits_break_ties))
    return list(zip(values, _masks(rules.suits_break_ties), strict=True))


def _verdict(lead: int, total: int) -> str:
    start = f"Of the {total:,} other hands, it"
    if lead >= 0:
        return f"{start} beats {lead:,} more than it loses to."
    return f"{start} loses to {-lead:,} more than it beats."

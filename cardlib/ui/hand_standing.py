"""Where a poker hand stands among all hands, under the house rules in force."""

from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import combinations
from typing import TypeAlias

from cardlib.cards import DECK, Card, Cards
from cardlib.poker import ACE, Category, HandValue, PokerRules, evaluate

_Masks: TypeAlias = list[int]  # Hands, each with a bit set for each of its cards.
_IN_ORDER = sorted(DECK, key=lambda card: (card.value, card.suit))
_BITS = {card: 1 << place for place, card in enumerate(_IN_ORDER)}


@dataclass(frozen=True)
class Standing:
    place: int  # 1 is the best strength.
    strengths: int
    weaker_hands: int
    counts: dict[Category, int]  # Best first.

    @property
    def hands(self) -> int:
        return sum(self.counts.values())


def standing(value: HandValue, rules: PokerRules) -> Standing:
    """The standing of a value that was worked out under the same rules.

    >>> best = standing(evaluate("Qh Kh Ah"), PokerRules())
    >>> best.place, best.strengths, best.weaker_hands, best.hands
    (1, 741, 22096, 22100)
    """
    ladder = _ladder(rules)
    counts = dict.fromkeys(rules.ranking, 0)
    for strength, hands in ladder.items():
        counts[strength.category] += len(hands)
    place = list(ladder).index(value) + 1
    weaker = list(ladder.values())[place:]
    return Standing(place, len(ladder), sum(len(hands) for hands in weaker), counts)


def outcomes(hand: Cards, rules: PokerRules) -> tuple[int, int, int]:
    """Wins, ties and losses: as odds.equity, but under any house rules and without NumPy."""
    ladder, held = _ladder(rules), sum(_BITS[card] for card in hand)
    # For each strength, how many of its hands share no card with this one.
    possible = [sum(1 for mask in hands if not mask & held) for hands in ladder.values()]
    place = list(ladder).index(evaluate(hand, rules))
    return sum(possible[place + 1 :]), possible[place], sum(possible[:place])


@lru_cache(maxsize=8)
def _ladder(rules: PokerRules) -> dict[HandValue, _Masks]:
    """Every strength, best first, with its hands."""
    ladder: dict[HandValue, _Masks] = {}
    for sample, hands in _groups_of_equals(rules.suits_break_ties):
        ladder.setdefault(evaluate(sample, rules), []).extend(hands)
    return dict(sorted(ladder.items(), reverse=True))


@cache
def _groups_of_equals(suits_count: bool) -> list[tuple[tuple[Card, ...], _Masks]]:
    """Every hand, in groups that need one valuation each: valuing all 22,100 would slow a click."""
    groups: dict[object, tuple[tuple[Card, ...], _Masks]] = {}
    for hand, bits in zip(combinations(_BITS, 3), combinations(_BITS.values(), 3), strict=True):
        low, middle, top = hand
        suits = top.suit if suits_count else ""
        if suits_count and (low.value, top.value) == (2, ACE):
            suits += low.suit + middle.suit  # The ace may not be the highest card.
        is_flush = low.suit == middle.suit == top.suit
        key = low.value, middle.value, top.value, is_flush, suits
        _sample, masks = groups.setdefault(key, (hand, []))
        masks.append(sum(bits))
    return list(groups.values())

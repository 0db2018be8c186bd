"""Where a poker hand stands among all hands, under the house rules in force."""

from collections import Counter
from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import combinations

from cardlib.cards import DECK, Card
from cardlib.poker import ACE, Category, HandValue, PokerRules, evaluate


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
    place = [strength for strength, _ in ladder].index(value) + 1
    counts = dict.fromkeys(rules.ranking, 0)
    for strength, hands in ladder:
        counts[strength.category] += hands
    return Standing(place, len(ladder), sum(hands for _, hands in ladder[place:]), counts)


@lru_cache(maxsize=8)
def _ladder(rules: PokerRules) -> list[tuple[HandValue, int]]:
    """Every strength, best first, with its number of hands."""
    counts: Counter[HandValue] = Counter()
    for equals in groups_of_equals(rules.suits_break_ties):
        counts[evaluate(equals[0], rules)] += len(equals)
    return sorted(counts.items(), reverse=True)


@cache
def groups_of_equals(suits_count: bool) -> list[list[tuple[Card, ...]]]:
    """Every hand, in groups that need one valuation each: valuing all 22,100 would slow a click."""
    groups: dict[object, list[tuple[Card, ...]]] = {}
    for hand in combinations(sorted(DECK, key=lambda card: (card.value, card.suit)), 3):
        low, middle, top = hand
        suits = top.suit if suits_count else ""
        if suits_count and (low.value, top.value) == (2, ACE):
            suits += low.suit + middle.suit  # The ace may not be the highest card.
        is_flush = low.suit == middle.suit == top.suit
        groups.setdefault((low.value, middle.value, top.value, is_flush, suits), []).append(hand)
    return list(groups.values())

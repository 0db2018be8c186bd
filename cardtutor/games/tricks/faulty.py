"""`legal_cards` on plain strings, written so that each known mistake can be switched on.

`slips` is a set of keys from mistakes.py, which describes each mistake in words. With no slips
the program is right. The checker names a learner's mistakes by finding the slips that give the
same answers as the learner's code, and it tries a learner's tests against these programs.

>>> table, hand = ["6s", "Ks"], ["7s", "As"]
>>> faulty_legal_cards(TrickRules(), frozenset())("hearts", table, hand)
['As']
>>> faulty_legal_cards(TrickRules(), frozenset({"beats_first"}))("hearts", table, hand)
['7s', 'As']

Each slip sits at the step that it spoils, so slips at different steps combine. Where two spoil
the same step, the one that is tested first wins. A mistake that is just another house rule has
no switch here: the checker passes other `rules` instead.
"""

from collections.abc import Callable, Sequence
from typing import TypeAlias

from cardlib.cards import RANKS, SUITS
from cardlib.tricks import TrickRules
from cardtutor.checker.exercise import Program

Slips: TypeAlias = frozenset[str]

# Each card's rank as a number, from 2 up to 14 for the ace.
VALUE = {rank + suit: value for value, rank in enumerate(RANKS, 2) for suit in SUITS}


def _values_but(**wrong_by_rank: int) -> dict[str, int]:
    return {card: wrong_by_rank.get(card[0], value) for card, value in VALUE.items()}


_WRONG_VALUES = {
    "characters": {card: ord(card[0]) for card in VALUE},
    "ace_low": _values_but(A=1),
    "lower_wins": {card: -value for card, value in VALUE.items()},
    "king_below_queen": _values_but(Q=13, K=12),
    "queen_below_jack": _values_but(J=12, Q=11),
    "faces_count_ten": _values_but(J=10, Q=10, K=10),
}


def values_with(slips: Slips) -> dict[str, int]:
    """Each card's rank as a number, as a program with these slips has it."""
    for slip, values in _WRONG_VALUES.items():
        if slip in slips:
            return values
    return VALUE


def faulty_legal_cards(rules: TrickRules, slips: Slips) -> Program:
    """Builds `legal_cards(trump, played, hand)`, which returns the cards that may be played."""
    player = _Player(rules, slips)

    def legal_cards(trump: str, played: Sequence[str], hand: Sequence[str]) -> list[str]:
        # Comparing "hearts" with "h" is like having a trump suit that no card belongs to.
        trump_suit = "-" if "trump_name" in slips else trump[0]
        allowed = player.allowed_cards(trump_suit, played, hand)
        if "may_always_trump" in slips and played:
            led = played[0][1]
            if led != trump_suit and _of_suit(led, hand):
                allowed = [card for card in hand if card in allowed or card[1] == trump_suit]
        if "first_card_only" in slips:
            allowed = allowed[:1]
        if "order_lost" in slips:
            allowed = sorted(allowed, key=player.value_of)
        return allowed

    return legal_cards


class _Player:
    """Goes through the rules in their order: lead, follow suit, trump, or else discard."""

    def __init__(self, rules: TrickRules, slips: Slips) -> None:
        self._rules = rules
        self._slips = slips
        self.value_of: Callable[[str], int] = values_with(slips).__getitem__
        # There is a card to beat in two places, and a learner may slip in one or in both. So the
        # key "beats_first" applies to both, and "beats_first_trumping" only to the second.
        self._slips_in_following = frozenset(slip.removesuffix("_following") for slip in slips)
        self._slips_in_trumping = frozenset(slip.removesuffix("_trumping") for slip in slips)
        if "trump_must_outrank_all" in slips:
            self._slips_in_trumping |= {"whole_table"}

    def allowed_cards(self, trump: str, played: Sequence[str], hand: Sequence[str]) -> list[str]:
        slips = self._slips
        # With "no_case_for_leading", an empty table raises IndexError below, as the learner's does.
        if not played and "no_case_for_leading" not in slips:
            return [] if "nothing_when_leading" in slips else list(hand)

        led_card = played[-1] if "led_is_last" in slips else played[0]
        led = led_card[1]
        trumps_instead = "trumps_first" in slips and led != trump and _of_suit(trump, hand)
        if _of_suit(led, hand) and not trumps_instead:
            return self._follow_suit(led, trump, played, hand)
        if _of_suit(trump, hand):
            return self._play_a_trump(trump, played, hand)
        return [] if "nothing_when_void" in slips else list(hand)

    def _follow_suit(
        self, led: str, trump: str, played: Sequence[str], hand: Sequence[str]
    ) -> list[str]:
        if self._is_broken(led, trump, played):
            return list(hand) if "broken_frees_all" in self._slips else _of_suit(led, hand)
        if not self._rules.must_beat:
            return _of_suit(led, hand)
        return self._beat_if_possible(led, played, hand, self._slips_in_following)

    def _is_broken(self, led: str, trump: str, played: Sequence[str]) -> bool:
        """Has a trump lifted the duty to beat the led suit?"""
        if "beats_after_trump" in self._slips:
            return False
        if "discard_breaks" in self._slips and any(card[1] != led for card in played):
            return True
        if led == trump:
            return self._rules.led_trump_breaks
        if "only_last_trump_breaks" in self._slips:
            return played[-1][1] == trump
        return bool(_of_suit(trump, played))

    def _play_a_trump(self, trump: str, played: Sequence[str], hand: Sequence[str]) -> list[str]:
        if "free_when_void" in self._slips:
            return list(hand)
        if "trumps_only_after_trump" in self._slips and not _of_suit(trump, played):
            return list(hand)

        if self._rules.must_overtrump:
            allowed = self._beat_if_possible(trump, played, hand, self._slips_in_trumping)
        else:
            allowed = _of_suit(trump, hand)
        if self._rules.must_trump:
            return allowed
        return [card for card in hand if card in allowed or card[1] != trump]

    def _beat_if_possible(
        self, suit: str, played: Sequence[str], hand: Sequence[str], slips: Slips
    ) -> list[str]:
        """The hand's cards of this suit that beat the table's or, if none does, all of them."""
        value_of = self.value_of
        in_suit = _of_suit(suit, hand)
        to_beat = self._card_to_beat(suit, played, slips)
        if to_beat is None:
            return in_suit

        if "higher_of_any_suit" in slips:
            higher = [card for card in hand if value_of(card) > value_of(to_beat)]
        elif "beats_as_text" in slips:
            higher = [card for card in in_suit if card > to_beat]
        else:
            higher = [card for card in in_suit if value_of(card) > value_of(to_beat)]

        if higher:
            if "cheapest_winner" in slips:
                return [min(higher, key=value_of)]
            if "highest_winner" in slips:
                return [max(higher, key=value_of)]
            return higher
        if "nothing_when_low" in slips:
            return []
        if "anything_when_low" in slips:
            return list(hand)
        return in_suit

    def _card_to_beat(self, suit: str, played: Sequence[str], slips: Slips) -> str | None:
        """By the rules, the table's highest card of this suit, if it has one."""
        rivals = _of_suit(suit, played)
        if rivals and "discard_counts" in slips:
            rivals = list(played)
        if rivals and "rival_as_text" in slips:
            return max(rivals)
        if "whole_table" in slips:
            rivals = list(played)
        if not rivals and "first_trump_must_outrank" in slips:
            led = played[0][1]
            rivals = _of_suit(led, played)
        if not rivals:
            return None

        if "beats_first" in slips:
            return rivals[0]
        if "beats_last" in slips:
            return rivals[-1]
        if "beats_previous" in slips:
            return played[-1]
        if "beats_lowest" in slips:
            return min(rivals, key=self.value_of)
        return max(rivals, key=self.value_of)


def _of_suit(suit: str, cards: Sequence[str]) -> list[str]:
    return [card for card in cards if card[1] == suit]

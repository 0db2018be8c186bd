"""legal_cards on plain strings, with a switch for each known mistake."""

from collections.abc import Sequence

from cardlib.cards import RANKS, SUITS
from cardlib.tricks import TrickRules
from cardtutor.checker.exercise import Program

VALUE = {rank + suit: value for value, rank in enumerate(RANKS, 2) for suit in SUITS}
_MISVALUED = {
    "characters": {card: ord(card[0]) for card in VALUE},
    "ace_low": {card: 1 if value == 14 else value for card, value in VALUE.items()},
    "lower_wins": {card: -value for card, value in VALUE.items()},
    "king_below_queen": {card: {12: 13, 13: 12}.get(v, v) for card, v in VALUE.items()},
    "queen_below_jack": {card: {11: 12, 12: 11}.get(v, v) for card, v in VALUE.items()},
    "faces_count_ten": {card: 14 if v == 14 else min(v, 10) for card, v in VALUE.items()},
}


def values_with(slips: frozenset[str]) -> dict[str, int]:
    return next((values for slip, values in _MISVALUED.items() if slip in slips), VALUE)


def faulty_legal_cards(rules: TrickRules, slips: frozenset[str]) -> Program:
    value = values_with(slips).__getitem__

    def slipped(slip: str, when: str) -> bool:
        """Most slips can be made in following, in trumping or, in a shared helper, in both."""
        return slip in slips or f"{slip}_{when}" in slips

    def rival(suit: str, played: Sequence[str], when: str) -> str | None:
        same = [card for card in played if card[1] == suit]
        if slips:
            if same and slipped("discard_counts", when):
                same = list(played)
            if same and "rival_as_text" in slips:
                return max(same)
            if "whole_table" in slips or (when == "trumping" and "trump_must_outrank_all" in slips):
                same = list(played)
            if not same and "first_trump_must_outrank" in slips:
                same = [card for card in played if card[1] == played[0][1]]
            if same and slipped("beats_first", when):
                return same[0]
            if same and slipped("beats_last", when):
                return same[-1]
            if same and slipped("beats_previous", when):
                return played[-1]
            if same and slipped("beats_lowest", when):
                return min(same, key=value)
        return max(same, key=value) if same else None

    def higher_else_any(
        cards: list[str], to_beat: str | None, hand: Sequence[str], when: str
    ) -> list[str]:
        if to_beat is None:
            return cards
        least = value(to_beat)
        higher = [card for card in cards if value(card) > least]
        if not slips:
            return higher or cards
        if "beats_as_text" in slips:
            higher = [card for card in cards if card > to_beat]
        if "higher_of_any_suit" in slips:
            higher = [card for card in hand if value(card) > least]
        if higher and "cheapest_winner" in slips:
            return [min(higher, key=value)]
        if higher and "highest_winner" in slips:
            return [max(higher, key=value)]
        if not higher and slipped("nothing_when_low", when):
            return []
        if not higher and slipped("anything_when_low", when):
            return list(hand)
        return higher or cards

    def is_broken(trump: str, played: Sequence[str], led: str) -> bool:
        if "beats_after_trump" in slips:
            return False
        if "discard_breaks" in slips and any(card[1] != led for card in played):
            return True
        if led == trump:
            return rules.led_trump_breaks
        return trump in (played[-1] if "only_last_trump_breaks" in slips else "".join(played))

    def decide(trump: str, played: Sequence[str], hand: Sequence[str]) -> list[str]:
        if not played and "no_case_for_leading" not in slips:
            return [] if "nothing_when_leading" in slips else list(hand)
        led = played[-1 if "led_is_last" in slips else 0][1]
        followers = [card for card in hand if card[1] == led]
        if followers and not ("trumps_first" in slips and led != trump and trump in "".join(hand)):
            if is_broken(trump, played, led):
                return list(hand) if "broken_frees_all" in slips else followers
            to_beat = rival(led, played, "following") if rules.must_beat else None
            return higher_else_any(followers, to_beat, hand, "following")

        trumps = [card for card in hand if card[1] == trump]
        if not trumps:
            return [] if "nothing_when_void" in slips else list(hand)
        if "free_when_void" in slips:
            return list(hand)
        if "trumps_only_after_trump" in slips and trump not in "".join(played):
            return list(hand)
        to_beat = rival(trump, played, "trumping") if rules.must_overtrump else None
        allowed = higher_else_any(trumps, to_beat, hand, "trumping")
        return allowed if rules.must_trump else [c for c in hand if c[1] != trump or c in allowed]

    def legal_cards(trump: str, played: Sequence[str], hand: Sequence[str]) -> list[str]:
        suit = "-" if "trump_name" in slips else trump[0]
        allowed = decide(suit, played, hand)
        if not slips:
            return allowed
        if "may_always_trump" in slips and played and played[0][1] in "".join(hand):
            allowed = [c for c in hand if c in allowed or c[1] == suit != played[0][1]]
        if "first_card_only" in slips:
            allowed = allowed[:1]
        return sorted(allowed, key=value) if "order_lost" in slips else allowed

    return legal_cards

"""Which cards may be played in a trick, why, and who wins it."""

from dataclasses import dataclass
from typing import NamedTuple

from cardlib.cards import (
    SUIT_NAMES,
    Card,
    Cards,
    CardsLike,
    parse_counted,
    parse_suit,
    refuse_shared,
)
from cardlib.settings import check_settings, rules_or_standard


@dataclass(frozen=True, kw_only=True)
class TrickRules:
    """House rules. With the three duties off, these are the rules of whist and bridge."""

    led_trump_breaks: bool = False
    must_beat: bool = True
    must_trump: bool = True
    must_overtrump: bool = True

    def __post_init__(self) -> None:
        check_settings(self)


@dataclass(frozen=True)
class Ruling:
    """Whether one card may be played, and why."""

    card: Card
    allowed: bool
    reason: str

    def __str__(self) -> str:
        return f"{self.card}: {'yes' if self.allowed else 'no'}. {self.reason}"


class _Duty(NamedTuple):
    cards: list[Card]  # The cards that meet it, in hand order.
    reason: str


def _duty(trump: str | None, played: Cards, hand: Cards, rules: TrickRules) -> _Duty:
    """The whole decision: one branch for each rule."""
    if not played:
        return _Duty(list(hand), "You lead, so you may play any card.")

    led = played[0].suit
    if followers := _of_suit(led, hand):
        follow = f"You hold {SUIT_NAMES[led]}, the led suit, so you must follow suit"
        if _is_broken(trump, played, rules):
            return _Duty(followers, f"{follow}. A trump has broken the trick, so any will do.")
        if not rules.must_beat:
            return _Duty(followers, f"{follow}.")
        return _higher_else_any(followers, _highest(led, played), follow)

    void = f"You have no {SUIT_NAMES[led]}"
    if trumps := _of_suit(trump, hand):
        to_beat = _highest(trump, played) if rules.must_overtrump else None
        if rules.must_trump:
            return _higher_else_any(trumps, to_beat, f"{void}, so you must play a trump")
        free = f"{void}, and need not trump"
        if to_beat and (higher := _higher(trumps, to_beat)):
            allowed = [card for card in hand if card.suit != trump or card in higher]
            return _Duty(allowed, f"{free}. But a trump that you play must beat {to_beat}.")
        return _Duty(list(hand), f"{free}, so any card will do.")

    return _Duty(list(hand), f"{void}{' and no trumps' if trump else ''}, so any card will do.")


def _higher_else_any(cards: list[Card], to_beat: Card | None, duty: str) -> _Duty:
    if to_beat is None:
        return _Duty(cards, f"{duty}.")
    if higher := _higher(cards, to_beat):
        return _Duty(higher, f"{duty}. You can beat {to_beat}, so you must.")
    return _Duty(cards, f"{duty}. None of yours beats {to_beat}, so any will do.")


def _higher(cards: list[Card], to_beat: Card) -> list[Card]:
    return [card for card in cards if card.value > to_beat.value]


def _is_broken(trump: str | None, played: Cards, rules: TrickRules) -> bool:
    if played[0].suit == trump:
        return rules.led_trump_breaks
    return any(card.suit == trump for card in played)


def _of_suit(suit: str | None, cards: Cards) -> list[Card]:
    return [card for card in cards if card.suit == suit]


def _highest(suit: str | None, cards: Cards) -> Card | None:
    return max(_of_suit(suit, cards), key=lambda card: card.value, default=None)


def legal_cards(
    trump: str | None, played: CardsLike, hand: CardsLike, rules: TrickRules | None = None
) -> list[Card]:
    """The cards that may be played, in hand order. A trump of None means no trumps.

    Leading a trump does not break the trick, so a led trump must be beaten:

    >>> legal_cards("diamonds", "Qd", "Kd 4d")
    [Card('Kd')]
    >>> legal_cards("diamonds", "Qd", "Kd 4d", rules=TrickRules(led_trump_breaks=True))
    [Card('Kd'), Card('4d')]
    """
    return _duty(*_position(trump, played, hand), rules_or_standard(rules, TrickRules)).cards


def explain_play(
    trump: str | None, played: CardsLike, hand: CardsLike, rules: TrickRules | None = None
) -> list[Ruling]:
    """A ruling for each card of the hand, in hand order.

    >>> for ruling in explain_play("diamonds", "4h 9h", "Ah 5h 2c"):
    ...     print(ruling)
    Ah: yes. You hold hearts, the led suit, so you must follow suit. You can beat 9h, so you must.
    5h: no. Too low: you can beat 9h, so you must.
    2c: no. You hold hearts, the led suit, so you must follow suit.
    """
    trump, played, hand = _position(trump, played, hand)
    duty = _duty(trump, played, hand, rules_or_standard(rules, TrickRules))
    return [
        Ruling(card, True, duty.reason)
        if card in duty.cards
        else Ruling(card, False, _why_not(card, duty.cards, played))
        for card in hand
    ]


def _why_not(card: Card, allowed: list[Card], played: Cards) -> str:
    led = played[0].suit
    if any(other.suit == card.suit for other in allowed):
        to_beat = _highest(card.suit, played)
        if any(other.suit != card.suit for other in allowed):
            return f"Too low: you may discard, but a trump that you play must beat {to_beat}."
        return f"Too low: you can beat {to_beat}, so you must."
    if allowed[0].suit == led:
        return f"You hold {SUIT_NAMES[led]}, the led suit, so you must follow suit."
    return f"You have no {SUIT_NAMES[led]} but you hold a trump, so you must play a trump."


def trick_winner(trump: str | None, played: CardsLike) -> int:
    """The index of the card that wins the trick, or is winning it so far.

    >>> trick_winner("hearts", "6s As 2h Kc")
    2
    """
    played = parse_counted(played, "in a trick", 1, 4)
    best = _highest(_trump_suit(trump), played) or _highest(played[0].suit, played)
    return played.index(best)


def _position(
    trump: str | None, played: CardsLike, hand: CardsLike
) -> tuple[str | None, Cards, Cards]:
    played = parse_counted(played, "on the table", 0, 3)
    hand = parse_counted(hand, "in the hand", 1, 13)
    refuse_shared(played, hand, "both on the table and in the hand")
    return _trump_suit(trump), played, hand


def _trump_suit(trump: str | None) -> str | None:
    return None if trump is None else parse_suit(trump)


class LazyCardPlayer:
    """The same question in the form of Topcoder's problem LazyCardPlayer.

    >>> LazyCardPlayer().whichCards("hearts", ["6S"], ["TC", "AH"])
    ['AH']
    """

    def whichCards(self, trump: str | None, cardsPlayed: CardsLike, hand: CardsLike) -> list[str]:
        return [str(card).upper() for card in legal_cards(trump, cardsPlayed, hand)]

"""A whole deal of thirteen tricks: the reader in seat 0, and three simple computer players."""

from dataclasses import dataclass, replace
from typing import NamedTuple, Self

from cardlib.cards import Card, CardError, Cards, Deck
from cardlib.tricks import Ruling, TrickRules, explain_play, legal_cards, trick_winner

SEATS = ("You", "West", "North", "East")  # Clockwise, the order of play.
READER = 0
_HAND_ORDER = "cdsh"  # Black and red in turn, as players hold them.


def _place_in_hand(card: Card) -> tuple[int, int]:
    return _HAND_ORDER.index(card.suit), card.value


class Trick(NamedTuple):
    leader: int
    cards: Cards

    def seat(self, place: int) -> int:
        """Who plays in this place of the trick."""
        return (self.leader + place) % len(SEATS)

    def winner(self, trump: str) -> int:
        return self.seat(trick_winner(trump, self.cards))


@dataclass(frozen=True)
class WholeDeal:
    """Between calls it is always the reader's turn, unless the deal is over."""

    trump: str
    hands: tuple[Cards, ...]
    trick: Trick
    finished: tuple[Trick, ...] = ()

    @classmethod
    def dealt(cls, seed: int | str | None, rules: TrickRules) -> Self:
        """As in whist, the dealer's last card names trumps and the next player leads."""
        deck = Deck(seed)
        hands = [deck.deal(13) for _ in SEATS]
        trump = hands[READER][-1].suit
        held = tuple(Cards(sorted(hand, key=_place_in_hand)) for hand in hands)
        game = cls(trump, held, Trick(leader=READER + 1, cards=Cards()))
        return game._until_readers_turn(rules)

    @property
    def is_over(self) -> bool:
        return not any(self.hands)

    @property
    def tricks_won(self) -> list[int]:
        winners = [trick.winner(self.trump) for trick in self.finished]
        return [winners.count(seat) for seat in range(len(SEATS))]

    def play(self, card: Card, rules: TrickRules) -> tuple[Self, Ruling]:
        """The game after the reader's card and the replies. A refused card changes nothing."""
        hand = self.hands[READER]
        if card not in hand:
            raise CardError(f"'{card}' is not in your hand: expected one of '{hand}'.")
        ruling = explain_play(self.trump, self.trick.cards, hand, rules)[hand.index(card)]
        if not ruling.allowed:
            return self, ruling
        return self._after(card)._until_readers_turn(rules), ruling

    @property
    def _turn(self) -> int:
        return self.trick.seat(len(self.trick.cards))

    def _until_readers_turn(self, rules: TrickRules) -> Self:
        game = self
        while game._turn != READER and not game.is_over:
            game = game._after(game._computers_card(rules))
        return game

    def _computers_card(self, rules: TrickRules) -> Card:
        """Lead high, saving trumps. Otherwise win as cheaply as possible, or else play low."""
        played = self.trick.cards
        legal = legal_cards(self.trump, played, self.hands[self._turn], rules)
        if not played:
            return max(legal, key=lambda card: (card.suit != self.trump, card.value))
        winners = [c for c in legal if trick_winner(self.trump, [*played, c]) == len(played)]
        return min(winners or legal, key=lambda card: (card.suit == self.trump, card.value))

    def _after(self, card: Card) -> Self:
        hands = tuple(Cards(other for other in hand if other != card) for hand in self.hands)
        trick = Trick(self.trick.leader, Cards([*self.trick.cards, card]))
        if len(trick.cards) < len(SEATS):
            return replace(self, hands=hands, trick=trick)
        next_trick = Trick(trick.winner(self.trump), Cards())
        return replace(self, hands=hands, trick=next_trick, finished=(*self.finished, trick))

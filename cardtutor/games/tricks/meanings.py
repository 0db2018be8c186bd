"""What a wrong list of playable cards means, such as "you do not trump when you must".

Each meaning is read off the right answer, so it stays true under any house rules.
"""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from cardtutor.checker import case_sets
from cardtutor.checker.arguments import Args
from cardtutor.checker.case_sets import CaseSet
from cardtutor.checker.report_parts import Phrase

NO_SUIT = "-"  # The trump suit of a game without one, and the led suit before the lead.
_SUITS_IN_LOWER_CASE = str.maketrans("CDHS", "cdhs")  # One exercise spells its cards as "TH".


class Position(NamedTuple):
    trump: str  # A suit's letter, or NO_SUIT.
    led: str
    table: str  # Its cards in one string, such as "6sTh". So is the hand.
    hand: str

    @property
    def owed(self) -> str:
        """The suit that the player has to consider first, if there is one."""
        if self.led in self.hand:
            return self.led
        return self.trump if self.table and self.trump in self.hand else NO_SUIT


def _in_one_string(cards: Sequence[str]) -> str:
    spelt = "".join(cards)
    return spelt.translate(_SUITS_IN_LOWER_CASE) if spelt.isupper() else spelt


def position_of(case: Args) -> Position:
    """From (trump, played, hand), or from (played, hand)."""
    trump = case[0][0] if len(case) == 3 else NO_SUIT
    table = _in_one_string(case[-2])
    return Position(trump, table[1] if table else NO_SUIT, table, _in_one_string(case[-1]))


_TEXTS = {
    "nothing": "you allow no card at all",
    "foreign": "you return a card that is not in the hand",
    "twice": "you return a card twice",
    "order": "you return the right cards in another order",
    "no_follow": "you do not follow suit when you must",
    "no_trump": "you do not trump when you must",
    "no_beat": "you allow a low card of the led suit when you must beat the table",
    "no_overtrump": "you allow a low trump when you must overtrump",
    "forbids_lead": "you forbid a card, though the leader may play any",
    "forbids_any": "you forbid a card, though any card would do",
    "forbids_follower": "you forbid a card of the led suit, though any of them would do",
    "forbids_trump": "you forbid a trump, though any trump would do",
    "forbids_winner": "you forbid a card that beats the table",
    "forbids_discard": "you forbid a discard, though you need not trump",
}
_PHRASES = {key: Phrase(key, text) for key, text in _TEXTS.items()}


def _if_allowed(position: Position, suit: str) -> str:
    """The meaning of wrongly allowing a card of this suit."""
    if position.owed == position.led:
        return "no_beat" if suit == position.led else "no_follow"
    return "no_overtrump" if suit == position.trump else "no_trump"


def _if_forbidden(position: Position, suit: str, right: str) -> str:
    """The meaning of wrongly forbidding a card of this suit. `right` has the playable cards."""
    owed = position.owed
    if not position.table:
        return "forbids_lead"
    if owed == NO_SUIT:
        return "forbids_any"
    if suit != owed:
        return "forbids_discard"
    if right.count(owed) < position.hand.count(owed):
        return "forbids_winner"
    return "forbids_follower" if owed == position.led else "forbids_trump"


def _cards(spelt: str) -> list[str]:
    return [spelt[at : at + 2] for at in range(0, len(spelt), 2)]


class WrongPlays:
    """A features.Meanings for the positions of one exercise."""

    def __init__(self, positions: Sequence[Position]) -> None:
        self._positions = positions

    def of_answer(self, index: int, given: Any, right: Any) -> Sequence[Phrase]:
        key = _meaning(self._positions[index], _in_one_string(given), _in_one_string(right))
        return [_PHRASES[key]]

    def possible_in(self, key: str, right_values: Sequence[Any]) -> CaseSet:
        is_possible = _possibility(key)
        return case_sets.where(
            is_possible(position, _in_one_string(right))
            for position, right in zip(self._positions, right_values, strict=True)
        )


def _meaning(position: Position, given: str, right: str) -> str:
    """An answer that is wrong in several ways is named for the most basic."""
    allowed = _cards(given)
    if not allowed:
        return "nothing"
    if any(card not in position.hand for card in allowed):
        return "foreign"
    if extra_suits := [card[1] for card in allowed if card not in right]:
        other_suits = [suit for suit in extra_suits if suit != position.owed]
        return _if_allowed(position, (other_suits or extra_suits)[0])
    if missing := [card for card in _cards(right) if card not in given]:
        return _if_forbidden(position, missing[0][1], right)
    return "twice" if len(given) > len(right) else "order"


def _possibility(key: str) -> Callable[[Position, str], bool]:
    """A test of a position and its playable cards: could a wrong answer have this meaning?"""

    def by_allowing(position: Position, right: str) -> bool:
        hand = position.hand
        if len(right) == len(hand):
            return False
        suits = [suit for suit in set(hand[1::2]) if right.count(suit) < hand.count(suit)]
        return any(_if_allowed(position, suit) == key for suit in suits)

    def has_several_cards(_position: Position, right: str) -> bool:
        return len(right) > 2

    def by_forbidding(position: Position, right: str) -> bool:
        if not has_several_cards(position, right):
            return False  # To forbid the only card is to allow "nothing".
        return any(_if_forbidden(position, suit, right) == key for suit in set(right[1::2]))

    if key in ("nothing", "foreign", "twice"):
        return lambda _position, _right: True
    if key == "order":
        return has_several_cards
    if key in ("no_follow", "no_trump", "no_beat", "no_overtrump"):
        return by_allowing
    return by_forbidding

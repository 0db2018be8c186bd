"""What a wrong list of playable cards means, such as "you do not trump when you must".

Each meaning is read off the right answer, so it stays true under any house rules.
"""

from collections.abc import Sequence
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


class _Situation(NamedTuple):
    """All that decides which meanings a wrong answer can have. A few dozen cover every case."""

    duty: str  # "lead", "follow", "trump" or "discard".
    bars_owed: bool  # The right answer leaves out a card of the suit owed,
    bars_other: bool  # or a card of another suit.
    allows_other: bool  # It has a card of another suit.
    allows_several: bool


def _situation(position: Position, right: str) -> _Situation:
    """`right` has the playable cards, in one string."""
    owed = position.owed
    if owed == NO_SUIT:
        duty = "discard" if position.table else "lead"
    else:
        duty = "follow" if owed == position.led else "trump"
    held, allowed = len(position.hand) // 2, len(right) // 2
    owed_held, owed_allowed = position.hand.count(owed), right.count(owed)
    bars_other = allowed - owed_allowed < held - owed_held
    return _Situation(
        duty, owed_allowed < owed_held, bars_other, allowed > owed_allowed, allowed > 1
    )


def _if_allowed(situation: _Situation, is_owed: bool) -> str:
    """The meaning of wrongly allowing a card of the suit owed, or of another."""
    if situation.duty == "follow":
        return "no_beat" if is_owed else "no_follow"
    return "no_overtrump" if is_owed else "no_trump"


def _if_forbidden(situation: _Situation, is_owed: bool) -> str:
    """The meaning of wrongly forbidding a card of the suit owed, or of another."""
    if situation.duty == "lead":
        return "forbids_lead"
    if situation.duty == "discard":
        return "forbids_any"
    if not is_owed:
        return "forbids_discard"
    if situation.bars_owed:
        return "forbids_winner"
    return "forbids_follower" if situation.duty == "follow" else "forbids_trump"


def _possible_meanings(situation: _Situation) -> set[str]:
    keys = {"nothing", "foreign", "twice"}
    if situation.bars_owed:
        keys.add(_if_allowed(situation, is_owed=True))
    if situation.bars_other:
        keys.add(_if_allowed(situation, is_owed=False))
    if situation.allows_several:  # To forbid the only playable card is to allow "nothing".
        keys |= {"order", _if_forbidden(situation, is_owed=True)}
        if situation.allows_other:
            keys.add(_if_forbidden(situation, is_owed=False))
    return keys


def _cards(spelt: str) -> list[str]:
    return [spelt[at : at + 2] for at in range(0, len(spelt), 2)]


class WrongPlays:
    """A features.Meanings for the positions of one exercise."""

    def __init__(self, positions: Sequence[Position]) -> None:
        self._positions = positions
        self._situations: list[_Situation] = []  # Filled when it is first needed.

    def of_answer(self, index: int, given: Any, right: Any) -> Sequence[Phrase]:
        key = _meaning(self._positions[index], _in_one_string(given), _in_one_string(right))
        return [_PHRASES[key]]

    def possible_in(self, key: str, right_values: Sequence[Any]) -> CaseSet:
        if not self._situations:
            rights = map(_in_one_string, right_values)
            self._situations = list(map(_situation, self._positions, rights))
        fitting = {each for each in set(self._situations) if key in _possible_meanings(each)}
        return case_sets.where(map(fitting.__contains__, self._situations))


def _meaning(position: Position, given: str, right: str) -> str:
    """An answer that is wrong in several ways is named for the most basic."""
    allowed = _cards(given)
    if not allowed:
        return "nothing"
    if any(card not in position.hand for card in allowed):
        return "foreign"
    if extra := [card for card in allowed if card not in right]:
        are_all_owed = all(card[1] == position.owed for card in extra)
        return _if_allowed(_situation(position, right), are_all_owed)
    if missing := [card for card in _cards(right) if card not in given]:
        return _if_forbidden(_situation(position, right), missing[0][1] == position.owed)
    return "twice" if len(given) > len(right) else "order"

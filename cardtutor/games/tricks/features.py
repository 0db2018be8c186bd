"""Facts about positions in a trick, for findings. checker/features.py explains the terms.

To add a fact, add a `Fact` with a new key to one of the lists. Of two facts that hold for the same
cases, findings use the earlier.
"""

from collections.abc import Sequence
from functools import cache
from operator import eq
from typing import NamedTuple

from cardlib.cards import RANKS, SUIT_NAMES
from cardtutor.checker.arguments import Args
from cardtutor.checker.card_facts import rank_facts
from cardtutor.checker.features import (
    Aspect,
    Fact,
    Features,
    Relevance,
    Subject,
    either,
    one_for_each,
)
from cardtutor.games.tricks.meanings import NO_SUIT, Position, WrongPlays, position_of


def of_positions(cases: Sequence[Args], _rules: object) -> Features:
    """For cases of (trump, played, hand), or of (played, hand) in a game without trumps."""
    positions = [position_of(case) for case in cases]
    has_trumps = positions[0].trump != NO_SUIT
    shapes = [_shape(position) for position in positions]
    following = [_contest(position, position.led) for position in positions]
    aspects = [
        Aspect(shapes, _SHAPE_FACTS + _TRUMP_FACTS if has_trumps else _SHAPE_FACTS, _read_shape),
        *_suit_aspects(following, "led", "card of the led suit", "cards of the led suit"),
    ]
    if has_trumps:
        trumping = [_contest(position, position.trump) for position in positions]
        aspects += _suit_aspects(trumping, "trumps", "trump", "trumps")
    aspects += [
        Aspect([position.trump for position in positions], _suit_facts("trump", "trumps are {}")),
        Aspect([position.led for position in positions], _suit_facts("led", "{} were led")),
    ]
    harder = ["trump_on_table", "trump_led"] if has_trumps else []
    return Features(aspects, harder, meanings=WrongPlays(positions))


def _suit_facts(key: str, wording: str) -> list[Fact]:
    texts = {suit: wording.format(name) for suit, name in SUIT_NAMES.items()}
    return one_for_each(f"{key}_suit", texts, eq, Relevance.INCIDENTAL)


# The suits on the table and in the hand


class _Shape(NamedTuple):
    table: str  # A letter for each card: T for a trump, or else L for the led suit, D for discard.
    can_follow: bool
    holds_trump: bool
    holds_several: bool


def _shape(position: Position) -> tuple[str, bool, bool, bool]:
    """The fields of a _Shape. A plain tuple is quicker to make for each of 20,000 cases."""
    trump, led, table, hand = position
    return _roles(trump, table[1::2]), led in hand, trump in hand, len(hand) > 2


def _read_shape(fields: tuple[str, bool, bool, bool]) -> _Shape:
    return _Shape(*fields)


@cache
def _roles(trump: str, suits: str) -> str:
    """
    >>> _roles("h", "sch")
    'LDT'
    """
    return "".join("T" if suit == trump else "L" if suit == suits[0] else "D" for suit in suits)


_SHAPE_FACTS = [
    *either("leading", "you lead", "you do not lead", lambda shape: not shape.table),
    Fact("can_follow", "you hold the led suit", lambda shape: shape.can_follow),
    Fact("cannot_follow", "you cannot follow suit", lambda s: s.table and not s.can_follow),
    *either(
        "discard_on_table",
        "a discard is on the table",
        "no discard is on the table",
        lambda shape: "D" in shape.table,
    ),
    *one_for_each(
        "table_size",
        {1: "the table has 1 card", 2: "the table has 2 cards", 3: "the table has 3 cards"},
        lambda shape, size: len(shape.table) == size,
    ),
    *one_for_each(
        "last_follows",
        {
            True: "the last card played is of the led suit",
            False: "the last card played is not of the led suit",
        },
        lambda shape, follows: shape.table and (shape.table[-1] == shape.table[0]) == follows,
    ),
    *one_for_each(
        "follows_at",
        {
            1: "the second card played is of the led suit",
            2: "the third card played is of the led suit",
        },
        lambda shape, at: len(shape.table) > at and shape.table[at] == shape.table[0],
    ),
    *one_for_each(
        "discard_at",
        {1: "the second card played is a discard", 2: "the third card played is a discard"},
        lambda shape, at: len(shape.table) > at and shape.table[at] == "D",
    ),
    *either(
        "holds_several",
        "you hold several cards",
        "you hold one card",
        lambda shape: shape.holds_several,
    ),
]
_TRUMP_FACTS = [
    *either("holds_trump", "you hold a trump", "you hold no trump", lambda s: s.holds_trump),
    *either(
        "trump_on_table",
        "a trump is on the table",
        "no trump is on the table",
        lambda shape: "T" in shape.table,
    ),
    Fact("trump_led", "a trump was led", lambda shape: shape.table.startswith("T")),
    Fact("plain_led", "the led suit is not trumps", lambda shape: shape.table.startswith("L")),
    Fact(
        "trumped",
        "another suit was led and has been trumped",
        lambda shape: shape.table.startswith("L") and "T" in shape.table,
    ),
    Fact("several_trumps", "several trumps are on the table", lambda s: s.table.count("T") > 1),
    *one_for_each(
        "last_is_trump",
        {True: "the last card played is a trump", False: "the last card played is not a trump"},
        lambda shape, is_trump: shape.table and (shape.table[-1] == "T") == is_trump,
    ),
    *one_for_each(
        "trump_at",
        {1: "the second card played is a trump", 2: "the third card played is a trump"},
        lambda shape, at: len(shape.table) > at and shape.table[at] == "T",
    ),
]


# The ranks of one suit: the led suit, or trumps


class _Holding(NamedTuple):
    """The hand's cards of the suit."""

    lowest: int  # A rank, as its index in RANKS.
    best: int
    size: int  # 3 stands for 3 or more.
    is_rising: bool


class _Rivals(NamedTuple):
    """The table's cards of the suit."""

    best: int
    are_several: bool
    best_is_first: bool
    best_is_last: bool
    is_outranked: bool  # By a card of another suit.


def _contest(position: Position, suit: str) -> tuple[_Holding | None, _Rivals | None]:
    hand, table = position.hand, position.table
    held = _holding(_ranks_in(hand, suit)) if suit in hand else None
    return held, _rivals(table, suit) if suit in table else None


def _ranks_in(cards: str, suit: str) -> str:
    """
    >>> _ranks_in("Kh2c9h", "h")
    'K9'
    """
    return "".join([before[-1] for before in cards.split(suit)[:-1]])


@cache
def _holding(ranks: str) -> _Holding:
    values = [RANKS.index(rank) for rank in ranks]
    return _Holding(min(values), max(values), min(len(values), 3), values == sorted(values))


@cache
def _rivals(table: str, suit: str) -> _Rivals:
    return _rivals_among(_ranks_in(table, suit), table[::2])


@cache
def _rivals_among(ranks: str, all_ranks: str) -> _Rivals:
    values = [RANKS.index(rank) for rank in ranks]
    best = max(values)
    is_outranked = max(map(RANKS.index, all_ranks)) > best
    return _Rivals(best, len(values) > 1, values[0] == best, values[-1] == best, is_outranked)


def _suit_aspects(
    contests: Sequence[tuple[_Holding | None, _Rivals | None]], key: str, card: str, cards: str
) -> list[Aspect]:
    """`card` and `cards` are the words for one card of the suit, and for several."""
    table_best = f"the table's best {card}"
    # For each case: whether the lowest card held beats the table, and whether the best does.
    beats = [
        (held.lowest > rivals.best, held.best > rivals.best) if held and rivals else None
        for held, rivals in contests
    ]
    beat_facts = [
        *either(f"{key}.can_beat", f"you can beat {table_best}", f"your {cards} are too low", any),
        Fact(f"{key}.all_beat", f"all your {cards} beat the table's", all),
        Fact(
            f"{key}.some_beat",
            f"only some of your {cards} beat the table's",
            lambda beat: beat == (False, True),
        ),
    ]
    rival_facts = [
        Fact(f"{key}.rivals", f"the table has several {cards}", lambda r: r.are_several),
        *either(
            f"{key}.best_first",
            f"the first {card} on the table is the best",
            f"the first {card} on the table is not the best",
            lambda rivals: rivals.best_is_first,
        ),
        *either(
            f"{key}.best_last",
            f"the last {card} on the table is the best",
            f"the last {card} on the table is not the best",
            lambda rivals: rivals.best_is_last,
        ),
        Fact(
            f"{key}.outranked",
            f"the table has a higher rank than its best {card}",
            lambda rivals: rivals.is_outranked,
        ),
    ]
    holding_facts = [
        *either(
            f"{key}.holds_several",
            f"you hold several {cards}",
            f"you hold just one {card}",
            lambda held: held.size > 1,
        ),
        Fact(f"{key}.holds_three", f"you hold three or more {cards}", lambda held: held.size > 2),
        *either(
            f"{key}.rising",
            f"your {cards} are in rising order",
            f"your {cards} are not in rising order",
            lambda held: held.is_rising,
        ),
    ]
    holdings, rivals = [held for held, _ in contests], [rivals for _, rivals in contests]
    return [
        Aspect(beats, beat_facts),
        Aspect(rivals, rival_facts),
        Aspect(holdings, holding_facts),
        Aspect(rivals, rank_facts(Subject(f"{key}.table", table_best)), _best_rank),
        Aspect(holdings, rank_facts(Subject(f"{key}.best", f"your best {card}")), _best_rank),
        Aspect(holdings, rank_facts(Subject(f"{key}.low", f"your lowest {card}")), _lowest_rank),
    ]


def _best_rank(cards: _Holding | _Rivals) -> str:
    return RANKS[cards.best]


def _lowest_rank(held: _Holding) -> str:
    return RANKS[held.lowest]

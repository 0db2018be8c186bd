"""House rules in words, for the pickers, the checker, the interviewer and worksheets."""

from typing import Any, TypeAlias, TypeVar

from cardlib.poker import PokerRules
from cardlib.settings import choices
from cardlib.settings import differences as differences
from cardlib.settings import every_setting as every_setting
from cardlib.tricks import TrickRules

HouseRules: TypeAlias = TrickRules | PokerRules
Rules = TypeVar("Rules", bound=HouseRules)

CARDS_IN_WORDS = (
    "A card is a rank and a suit, such as 'Th'. The ranks, low to high, are 2 3 4 5 6 7 8 9 "
    "T J Q K A. The suits are c, d, h and s: clubs, diamonds, hearts and spades."
)
LABELS = {
    "led_trump_breaks": "A led trump breaks the trick",
    "must_beat": "Must beat the led suit",
    "must_trump": "Must trump",
    "must_overtrump": "Must overtrump",
    "flush_beats_straight": "A flush beats a straight",
    "trips_beat_straight_flush": "Three of a kind beats a straight flush",
    "ace": "The ace",
    "suits_break_ties": "Suits break ties",
}

SENTENCES: dict[str, dict[Any, str]] = {
    "led_trump_breaks": {
        False: "Leading a trump does not break the trick: trumps are then simply the led suit.",
        True: "Leading a trump breaks the trick at once, so any trump may follow it.",
    },
    "must_beat": {
        True: "When you follow suit in a trick that is not broken, you must beat the highest card "
        "of that suit on the table if you can. If you cannot, any card of the suit will do.",
        False: "When you follow suit, any card of that suit will do: you never have to beat one.",
    },
    "must_trump": {
        True: "With none of the led suit, you must play a trump if you hold one.",
        False: "With none of the led suit, you may play a trump or discard, as you like, "
        "whatever trumps you hold.",
    },
    "must_overtrump": {
        True: "When you trump another suit, your trump must beat every trump on the table if you "
        "hold one that can. If you hold none that high, any trump will do.",
        False: "When you trump another suit, any trump will do, whatever is on the table.",
    },
    "flush_beats_straight": {
        False: "A straight beats a flush.",
        True: "A flush beats a straight.",
    },
    "trips_beat_straight_flush": {
        False: "A straight flush beats three of a kind.",
        True: "Three of a kind beats a straight flush.",
    },
    "ace": {
        "high or low": "The ace is high, except in A-2-3. Q-K-A is the best straight, A-2-3 is "
        "the worst, and K-A-2 is not a straight.",
        "high only": "The ace is always high. Q-K-A is the best straight; neither A-2-3 nor K-A-2 "
        "is a straight.",
        "round the corner": "Straights go round the corner. Q-K-A is the best, A-2-3 is just "
        "below 2-3-4, and K-A-2 is the worst. In other hands the ace is high.",
    },
    "suits_break_ties": {
        False: "Suits never decide: hands of one category with the same ranks tie.",
        True: "Between hands that would tie, the suit of the highest card decides: clubs < "
        "diamonds < hearts < spades. That card may be a pair's odd card, and among equal ranks "
        "the best suit counts. If a straight has a low ace, its highest card is the last of the "
        "run: the 3 of A-2-3.",
    },
}


def sentences(rules: HouseRules) -> dict[str, str]:
    """Each setting, as these rules have it."""
    return {name: SENTENCES[name][getattr(rules, name)] for name in choices(type(rules))}

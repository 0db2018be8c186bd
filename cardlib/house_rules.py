"""House rules in words, for the pickers, the checker, the interviewer and worksheets."""

from itertools import product
from typing import Any, TypeAlias, TypeVar

from cardlib.poker import PokerRules
from cardlib.settings import choices
from cardlib.tricks import TrickRules

HouseRules: TypeAlias = TrickRules | PokerRules
Rules = TypeVar("Rules", bound=HouseRules)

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


def differences(rules: HouseRules) -> list[str]:
    """The settings in which these rules leave the standard ones.

    >>> differences(PokerRules(ace="high only"))
    ['ace']
    """
    settings = choices(type(rules))
    return [name for name, values in settings.items() if getattr(rules, name) != values[0]]


def every_setting(kind: type[Rules]) -> list[Rules]:
    """Every combination of house rules, the standard ones first. Some give the same game."""
    settings = choices(kind)
    combinations = (dict(zip(settings, row, strict=True)) for row in product(*settings.values()))
    return [kind(**combination) for combination in combinations]


def rules_in_full(rules: HouseRules) -> list[str]:
    """The whole game under these rules, a sentence or two at a time."""
    said = sentences(rules)
    cards = (
        "A card is a rank and a suit, such as 'Th'. The ranks, low to high, are 2 3 4 5 6 7 8 9 "
        "T J Q K A. The suits are c, d, h and s: clubs, diamonds, hearts and spades."
    )
    if isinstance(rules, PokerRules):
        return [
            cards,
            "Two players, A and B, get three cards each from one deck. The better hand wins.",
            "A straight is three consecutive ranks, a flush is three cards of one suit, and a "
            "straight flush is both. Three of a kind is three cards of one rank, a pair is exactly "
            "two, and anything else is high card.",
            f"The categories, best first: {', '.join(rules.ranking)}.",
            said["ace"],
            "Within a category the higher top card wins, then the middle one, then the lowest. "
            "Between pairs, the higher pair wins, and then the higher odd card.",
            said["suits_break_ties"],
        ]
    return [
        cards,
        "Four players each put one card on a trick, and one suit is trumps. The player who leads "
        "may play any card. That card's suit is the led suit.",
        "If you hold the led suit, you must follow suit: play a card of it.",
        said["must_beat"],
        "A trick is broken once a player with none of the led suit has played a trump. When you "
        "follow suit in a broken trick, any card of the suit will do.",
        said["led_trump_breaks"],
        said["must_trump"],
        said["must_overtrump"],
        "With neither the led suit nor a trump, you may play any card. Such a discard counts for "
        "nothing, however high.",
    ]

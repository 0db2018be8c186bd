"""Three-card poker."""

from cardlib.house_rules import sentences
from cardlib.poker import PokerRules
from cardtutor.games.game import CourseGame
from cardtutor.games.poker.interview_script import POKER


def _in_full(rules: PokerRules) -> list[str]:
    said = sentences(rules)
    return [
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


GAME = CourseGame(
    key="poker",
    title="Three-card poker",
    rules=PokerRules,
    constant="POKER_RULES",
    sentences=sentences,
    in_full=_in_full,
    labels=POKER.labels,
    pickers={
        "category": "hand_picker",
        "hand_value": "showdown_picker",
        "winner": "showdown_picker",
    },
    interview=POKER,
)

"""Which cards may be played in a trick."""

from cardlib.house_rules import sentences
from cardlib.tricks import TrickRules
from cardtutor.games.game import CourseGame
from cardtutor.games.tricks.interview_script import TRICKS


def _in_full(rules: TrickRules) -> list[str]:
    said = sentences(rules)
    return [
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


GAME = CourseGame(
    key="tricks",
    title="Playing a trick",
    rules=TrickRules,
    constant="TRICK_RULES",
    sentences=sentences,
    in_full=_in_full,
    labels=TRICKS.labels,
    pickers={"legal_cards": "trick_picker"},
    interview=TRICKS,
)

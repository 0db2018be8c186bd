"""Lesson 00: one exercise of each everyday kind, to learn how they work."""

from cardlib.cards import parse_cards, parse_counted
from cardtutor.authoring import every_card, exercise
from cardtutor.checker.exercise import Case, Cases, Worked
from cardtutor.checker.forms import TRUTH, one_of
from cardtutor.checker.kinds.counterexample import Counterexample
from cardtutor.checker.kinds.prediction import choose_cards
from cardtutor.games.tricks.cases import DECK

LESSON = "00_start_here"


_NOT_A_SPADE = "A spade is on the table and you hold spades, so you must play one."
_A_SPADE = "Any of your spades will do."

first_click = choose_cards(
    "first_click",
    "Click every card that you may play.",
    rows=(("Table", parse_cards("8s")),),
    label="Your cards",
    reasons={"4h": _NOT_A_SPADE, "5s": _A_SPADE, "Kd": _NOT_A_SPADE, "7s": _A_SPADE},
    right=("5s", "7s"),
    because="A spade is on the table and you hold two, so you must play one of them.",
    hints=("The card on the table is a spade. Which of yours are spades too?",),
)


@exercise(
    cases=every_card,
    kind=lambda _: "cards",
    returns=one_of(*"cdhs"),
    rule="A card is written as its rank and then its suit.",
    hints=(
        "A card is a string of two characters, and the suit is the second.",
        "`card[0]` is the first character. What is the second?",
    ),
    why=("Python counts from 0: `card[0]` is the rank and `card[1]` is the suit.",),
)
def suit_of(card: str) -> str:
    """Return the letter of a card's suit: "h" for "Th"."""
    return card[1]


@suit_of.mistake(
    "returns the rank", "Python counts from 0, so the second character is `card[1]`.", key="rank"
)
def _(card: str) -> object:
    return card[0]


@suit_of.mistake(
    "returns the whole card", "Pick one character out of it with square brackets.", key="whole_card"
)
def _(card: str) -> object:
    return card


@exercise(
    cases=every_card,
    kind=lambda _: "cards",
    returns=TRUTH,
    rule="Hearts and diamonds are red. Clubs and spades are black.",
    hints=(
        'The red suits have the letters "h" and "d".',
        'Join two comparisons with `or`, or ask whether the suit is `in ("h", "d")`.',
    ),
    why=("`in` asks whether the suit is either letter. Its result is already True or False.",),
)
def is_red(card: str) -> bool:
    """Return True for a heart or a diamond, and False for a club or a spade."""
    return card[1] in ("h", "d")


@is_red.mistake("forgets the diamonds", "Two suits are red.", key="hearts_only")
def _(card: str) -> object:
    return card[1] == "h"


@is_red.mistake("forgets the hearts", "Two suits are red.", key="diamonds_only")
def _(card: str) -> object:
    return card[1] == "d"


@is_red.mistake(
    'writes `suit == "h" or "d"`',
    'Python reads that as `(suit == "h") or "d"`. Compare on both sides of `or`.',
    key="bare_or",
)
def _(card: str) -> object:
    return card[1] == "h" or "d"


@is_red.mistake(
    "calls every card red",
    'A common cause is `if suit == "h" or "d"`. Compare on both sides of `or`.',
    key="always_true",
)
def _(card: str) -> object:
    return True


@exercise(
    cases=lambda: Cases([Case(((a, b),), "") for a in DECK for b in DECK if a != b], "pairs"),
    valid=lambda cards: parse_counted(cards, "to choose from", 1, 52),
    returns=TRUTH,
    rule="One heart is enough.",
)
def has_heart(cards: list[str]) -> bool:
    """Is any of the cards a heart?"""
    return any(card[1] == "h" for card in cards)


@has_heart.mistake(
    "looks only at the first card",
    "`return` ends the function at once. `return False` belongs after the loop.",
    key="first_only",
)
def _(cards: list[str]) -> object:
    return cards[0][1] == "h"


break_has_heart = Counterexample(
    name="break_has_heart",
    task="Find some cards on which has_heart gives the wrong answer.",
    subject=has_heart.exercise,
    mistake_keys=("first_only",),
    suspect="""
        def has_heart(cards):
            for card in cards:
                if card[1] == "h":
                    return True
                else:
                    return False
        """,
    hints=(
        "How many times does the loop go round?",
        "Try two cards, with the heart in second place.",
    ),
    solution=Worked(
        'check("break_has_heart", "2c 5h")',
        "Both branches return, so the loop never reaches a second card.",
    ),
)

EXERCISES = (first_click, suit_of, is_red, break_has_heart)

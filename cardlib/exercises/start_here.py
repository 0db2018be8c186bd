"""Lesson 00: one exercise of each everyday kind, to learn how they work."""

from cardlib.cards import parse_cards, parse_counted
from cardlib.checker.exercise import Case, Cases, Mistake, Worked
from cardlib.checker.kinds.counterexample import Counterexample
from cardlib.checker.kinds.function import FunctionExercise
from cardlib.checker.kinds.prediction import choose_cards
from cardlib.games.tricks.cases import DECK
from cardlib.ui.answer_forms import TRUTH, one_of

LESSON = "00_start_here"


def every_card(_rules: object) -> Cases:
    return Cases([Case((card,), "cards") for card in DECK], "all 52 cards")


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

suit_of = FunctionExercise(
    name="suit_of",
    params=("card",),
    task='Return the letter of a card\'s suit: "h" for "Th".',
    returns=one_of(*"cdhs"),
    cases=every_card,
    reference=lambda card: card[1],
    rule="A card is written as its rank and then its suit.",
    mistakes=(
        Mistake(
            "rank",
            "returns the rank",
            "Python counts from 0, so the second character is `card[1]`.",
            program=lambda card: card[0],
        ),
        Mistake(
            "whole_card",
            "returns the whole card",
            "Pick one character out of it with square brackets.",
            program=lambda card: card,
        ),
    ),
    hints=(
        "A card is a string of two characters, and the suit is the second.",
        "`card[0]` is the first character. What is the second?",
    ),
    solution=Worked(
        """
        def suit_of(card):
            return card[1]
        """,
        "Python counts from 0: `card[0]` is the rank and `card[1]` is the suit.",
    ),
)

is_red = FunctionExercise(
    name="is_red",
    params=("card",),
    task="Return True for a heart or a diamond, and False for a club or a spade.",
    returns=TRUTH,
    cases=every_card,
    reference=lambda card: card[1] in "dh",
    rule="Hearts and diamonds are red. Clubs and spades are black.",
    mistakes=(
        Mistake(
            "hearts_only",
            "forgets the diamonds",
            "Two suits are red.",
            program=lambda card: card[1] == "h",
        ),
        Mistake(
            "diamonds_only",
            "forgets the hearts",
            "Two suits are red.",
            program=lambda card: card[1] == "d",
        ),
        Mistake(
            "bare_or",
            'writes `suit == "h" or "d"`',
            'Python reads that as `(suit == "h") or "d"`. Compare on both sides of `or`.',
            program=lambda card: card[1] == "h" or "d",
        ),
        Mistake(
            "always_true",
            "calls every card red",
            'A common cause is `if suit == "h" or "d"`. Compare on both sides of `or`.',
            program=lambda card: True,
        ),
    ),
    hints=(
        'The red suits have the letters "h" and "d".',
        'Join two comparisons with `or`, or ask whether the suit is `in ("h", "d")`.',
    ),
    solution=Worked(
        """
        def is_red(card):
            return card[1] in ("h", "d")
        """,
        "`in` asks whether the suit is either letter. Its result is already True or False.",
    ),
)

_has_heart = FunctionExercise(
    name="has_heart",
    valid=lambda cards: parse_counted(cards, "to choose from", 1, 52),
    params=("cards",),
    task="Is any of the cards a heart?",
    returns=TRUTH,
    cases=lambda _: Cases([Case(((a, b),), "") for a in DECK for b in DECK if a != b], "pairs"),
    reference=lambda cards: any(card[1] == "h" for card in cards),
    rule="One heart is enough.",
    mistakes=(
        Mistake(
            "first_only",
            "looks only at the first card",
            "`return` ends the function at once. `return False` belongs after the loop.",
            program=lambda cards: cards[0][1] == "h",
        ),
    ),
    hints=(),
    solution=Worked(""),
)

break_has_heart = Counterexample(
    name="break_has_heart",
    task="Find some cards on which has_heart gives the wrong answer.",
    subject=_has_heart,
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

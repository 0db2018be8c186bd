"""Lesson 14: a hand picker in plain ipywidgets."""

from collections.abc import Callable, Sequence
from itertools import product
from typing import Any

from cardlib.cards import RANKS
from cardlib.poker import PokerRules, evaluate
from cardtutor import packages
from cardtutor.authoring import exercise
from cardtutor.checker.exercise import Case, Cases, Worked
from cardtutor.checker.forms import CARDS
from cardtutor.checker.kinds.prediction import choose_one
from cardtutor.exercises.screens.picker import PickerExercise, PickerLogic
from cardtutor.exercises.screens.spellings import cards_in, categories_in, suit_named
from cardtutor.games import poker

LESSON = "14_your_own_picker"

handler_calls = choose_one(
    "handler_calls",
    'A menu starts on "2c", and then a handler observes its value. Code sets the value to "Qh", '
    'to "Qh" again, and to "As". How many times is the handler called?',
    options={
        "never": "A handler cannot tell code from a mouse. Either way, the value changes.",
        "twice": "Once for each change: not at the start, and not for the same value again.",
        "three times": 'Does anything change when "Qh" is set for the second time?',
        "four times": "`observe` does not call the handler. It only waits for a change.",
    },
    right="twice",
    hints=("The handler's argument is called `change`. How many changes are there?",),
)

card_picker = PickerExercise(
    name="card_picker",
    params=(),
    task="Return a box with a `Dropdown` of ranks, a `Dropdown` of suits, and a `Label` that "
    'always shows the card that they make, such as "Qh", and no other card.',
    hands=[[rank + suit] for rank in "Q2A3K4J5T6978" for suit in "hsdc"],
    logics=[PickerLogic(lambda hand: hand[0])],
    answer_name="card",
    answers_in=cards_in,
    allow_card_menus=False,
    allow_other_cards=False,
    hints=(
        "Start from a copy of `suit_teller`. You need two menus, and one handler for both.",
        "`change.new` is only the menu that changed. Read `rank.value` and `suit.value` instead.",
        "Call `observe` on each menu, call the handler once yourself, and return them in a box.",
    ),
    solution=Worked(
        """
        import ipywidgets as widgets


        def card_picker():
            rank = widgets.Dropdown(options=list("23456789TJQKA"), description="Rank")
            suit = widgets.Dropdown(options=list("cdhs"), description="Suit")
            label = widgets.Label()

            def refresh(change=None):
                label.value = f"You picked {rank.value}{suit.value}."

            rank.observe(refresh, names="value")
            suit.observe(refresh, names="value")
            refresh()
            return widgets.VBox([rank, suit, label])
        """,
        "The handler reads both menus, so it need not know which of them changed.",
        "Nothing has changed at the start, so we call it once ourselves.",
    ),
)


def _picks() -> Cases:
    hands = product(["Qh", "Qs", "7h", "2c", "Td"], repeat=3)
    kinds = {3: "three different cards", 2: "one card twice", 1: "one card three times"}
    cases = [Case((hand,), kinds[len(set(hand))]) for hand in hands]
    return Cases(cases, f"{len(cases)} ways to set three menus")


@exercise(
    cases=_picks,
    game=poker.GAME,
    returns=CARDS,
    rule="A card is repeated if it is there more than once, in rank and in suit. List it once.",
    hints=(
        "`picked.count(card)` says how often a card is in the list.",
        "Go through `set(picked)`, so that you meet each card only once.",
    ),
    why=(
        "The set has each card once, so no card is listed twice.",
        "An empty list counts as false, so the caller can write `if repeated(picked):`.",
    ),
)
def repeated(picked: list[str]) -> list[str]:
    """Three cards were picked from three menus. Return a list of the cards that were picked more
    than once, with each of them once. It is empty if the three are different.
    """
    return [card for card in set(picked) if picked.count(card) > 1]


@repeated.mistake(
    "lists a card each time that it meets it",
    "Go through `set(picked)`, which has each card once.",
    key="listed_again",
)
def _(picked: list[str]) -> object:
    return [card for card in picked if picked.count(card) > 1]


@repeated.mistake(
    "misses a card that is picked three times",
    "More than once may be twice or three times.",
    key="exactly_twice",
)
def _(picked: list[str]) -> object:
    return [card for card in set(picked) if picked.count(card) == 2]


@repeated.mistake(
    "compares only neighbours",
    "The first card and the last may be the same, too.",
    key="neighbours_only",
)
def _(picked: list[str]) -> object:
    return [picked[1]] if picked[1] in (picked[0], picked[2]) else []


# Every category, a repeat in each two places, and a way back from each repeat.
_HANDS = (
    "5h 6h 7h, 5h 6h 9h, 5h 5c 9h, 9d 5c 9h, 9d 9s 9h, Qh Qh 9h, Qh Kc Ad, Qh Kc Qh, Qh Kc 3s, "
    "Qh 3s 3s, Ac 2d 3s, 8d 8d 8d, 8d Td Jd, Ks Ah 2c, 4s 4d Ac"
)


def _category_under(rules: PokerRules) -> Callable[[list[str]], str]:
    """A `category` for the learner's picker. It takes and refuses what the lesson's own does."""

    def category(hand: list[str]) -> str:
        if len(hand) != 3 or not all(_is_rank_and_suit(card) for card in hand):
            raise ValueError(f"category needs three cards like ['Th', '9c', '2d'], not {hand!r}")
        cards = [card[0] + suit_named(card[1]) for card in hand]
        if len(set(cards)) == 3:
            return str(evaluate(cards, rules).category)
        # Like the lesson's, it does not notice a card that is there twice.
        if len({card[0] for card in cards}) == 1:
            return "three of a kind"
        return "flush" if len({card[1] for card in cards}) == 1 else "pair"

    return category


def _is_rank_and_suit(card: Any) -> bool:
    if not isinstance(card, Sequence) or len(card) < 2:
        return False
    return card[0] in list(RANKS) and bool(suit_named(card[1]))


my_picker = PickerExercise(
    name="my_picker",
    params=("category",),
    task="Return a box with `Dropdown` menus for picking three cards, and a `Label` that always "
    "shows `category(hand)`. While a card is picked twice, show a message and no category. The "
    "same cards must always give the same text.",
    hands=[hand.split() for hand in _HANDS.split(",")],
    answer_name="category",
    answers_in=categories_in,
    logics=[
        PickerLogic(_category_under(PokerRules())),
        PickerLogic(
            _category_under(PokerRules(ace="round the corner")),
            "This time the checker passed in a `category` for which K-A-2 is a straight. Call the "
            "one that you are given.",
        ),
    ],
    may_use=packages.NAMES,
    hints=(
        "Write the logic first, as a function from a hand to a sentence. It needs no widget.",
        "The rest is `card_picker` again, with a list of three menus. The hand is "
        "`[menu.value for menu in menus]`.",
        "Let every menu observe the same handler, in a loop. Then call the handler once yourself.",
    ),
    solution=Worked(
        """
        import ipywidgets as widgets

        DECK = [rank + suit for suit in "cdhs" for rank in "23456789TJQKA"]


        def repeated(picked):
            return [card for card in set(picked) if picked.count(card) > 1]


        def verdict(hand, category):
            if repeated(hand):
                return f"There is only one {repeated(hand)[0]} in the deck. Pick another card."
            return f"Category: {category(hand)}"


        def my_picker(category):
            menus = [
                widgets.Dropdown(options=DECK, value=card, description=f"Card {number}")
                for number, card in enumerate(["4d", "4h", "Ac"], start=1)
            ]
            label = widgets.Label()

            def refresh(change=None):
                label.value = verdict([menu.value for menu in menus], category)

            for menu in menus:
                menu.observe(refresh, names="value")
            refresh()
            return widgets.VBox([*menus, label])
        """,
        "`verdict` makes every decision and knows no widget, so a plain `assert` can test it.",
        "`refresh` decides nothing. It reads all the menus, asks `verdict`, and writes the answer.",
        "Both branches set the label, so an old category never stays beside an impossible hand.",
        "The menus start on three different cards, so the first thing shown is not a complaint.",
        "To draw the cards too, add an `HTML` widget and `picture`, as `two_card_screen` does.",
    ),
)

EXERCISES = (handler_calls, card_picker, repeated, my_picker)

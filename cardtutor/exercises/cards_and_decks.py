"""Lesson 01: ranks as numbers, and a fair deal."""

import random
from itertools import permutations

from cardlib.cards import RANKS, SUITS
from cardtutor.authoring import every_card, exercise
from cardtutor.checker.exercise import Case, Cases, Worked
from cardtutor.checker.forms import CARD, NUMBER
from cardtutor.checker.kinds.prediction import choose_cards, choose_one
from cardtutor.checker.own_code import standalone_source
from cardtutor.exercises.dealing import DealExercise
from cardtutor.games.rank_mistakes import ACE_LOW, CHARACTERS, KING_BELOW_QUEEN
from cardtutor.games.seeded import pick, shuffled
from cardtutor.games.tricks.faulty import VALUE, values_with

LESSON = "01_cards_and_decks"
_LISTS_OF_EACH_SIZE = 60  # From four cards up, there are too many to try them all.

text_order = choose_cards(
    "text_order",
    'Which one card does Python pick for max(["9c", "Ts", "Kd", "Ah"])?',
    reasons={
        "9c": "In text, the digits come before all the letters.",
        "Ts": "Python compares strings as a dictionary does, letter by letter.",
        "Kd": "K comes after A in the alphabet, but one of these letters comes later still.",
        "Ah": "A card player would pick it. But Python sees only text, where A is an early letter.",
    },
    right=("Ts",),
    picks_one=True,
    because="Python compares text alphabetically, and T comes after K and A. So the ten wins, "
    "and nothing warns you.",
    hints=("Python does not know that these are cards. How would it sort words?",),
)


@exercise(
    cases=every_card,
    kind=lambda _: "cards",
    returns=NUMBER,
    rule="The ranks 2 3 4 5 6 7 8 9 T J Q K A are worth 2 to 14.",
    hints=(
        "Start from the rank's place in the string of all ranks.",
        "`RANKS.index(card[0])` is 0 for a two. How far is that from what you want?",
    ),
    why=(
        "The order of the ranks is written down once, as a string, and `index` looks it up.",
        "Adding 2 makes the number cards worth what they say, which makes mistakes easy to spot.",
    ),
)
def rank_value(card: str) -> int:
    """Return a card's rank as a number: 2 for a two, up to 10 for a ten, then 11 for a jack, 12
    for a queen, 13 for a king and 14 for an ace.
    """
    return "23456789TJQKA".index(card[0]) + 2


@rank_value.mistake(
    "counts the ranks from 0", "A two is at place 0 in `RANKS`, but it is worth 2.", key="from_zero"
)
def _(card: str) -> object:
    return VALUE[card] - 2


@rank_value.mistake(
    "counts the ranks from 1", "A two is at place 0 in `RANKS`, but it is worth 2.", key="from_one"
)
def _(card: str) -> object:
    return VALUE[card] - 1


@rank_value.mistake(ACE_LOW)
def _(card: str) -> object:
    return values_with(frozenset({"ace_low"}))[card]


@rank_value.mistake(KING_BELOW_QUEEN)
def _(card: str) -> object:
    return values_with(frozenset({"king_below_queen"}))[card]


def _different_ranks() -> Cases:
    draw = random.Random(1).random
    orders = [order for size in (1, 2, 3) for order in permutations(RANKS, size)]
    sizes = [size for size in range(4, 14) for _ in range(_LISTS_OF_EACH_SIZE)]
    longer = [tuple(shuffled(draw, RANKS)[:size]) for size in sizes]
    kinds = {1: "one card", 2: "two cards", 3: "three cards"}
    lists = [tuple(rank + pick(draw, SUITS) for rank in ranks) for ranks in orders + longer]
    return Cases(
        [Case((cards,), kinds.get(len(cards), "four cards or more")) for cards in lists],
        f"every order of one, two or three different ranks, and {len(longer)} longer lists",
    )


@exercise(
    cases=_different_ranks,
    returns=CARD,
    rule="The ranks, low to high, are 2 3 4 5 6 7 8 9 T J Q K A.",
    hints=(
        "`max` takes a `key=` just as `sorted` does.",
        "Pass the function itself as the key, with no brackets after its name.",
    ),
    why=("`max` calls `rank_value` on each card, and returns the card with the greatest result.",),
)
def highest(cards: list[str]) -> str:
    """Return the card of the highest rank in a list of cards. No two share a rank."""
    return max(cards, key=rank_value)


@highest.mistake(CHARACTERS)
def _(cards: list[str]) -> object:
    return max(cards)


@highest.mistake(ACE_LOW)
def _(cards: list[str]) -> object:
    return max(cards, key=lambda card: VALUE[card] % 14)  # The ace, 14, becomes 0.


@highest.mistake(
    "returns the lowest card",
    "`sorted` puts the lowest first, so the highest is last.",
    key="lowest",
)
def _(cards: list[str]) -> object:
    return min(cards, key=VALUE.__getitem__)


@highest.mistake(
    "returns the highest value, not its card",
    "With `key=`, `max` compares the values but hands back the card.",
    key="value",
)
def _(cards: list[str]) -> object:
    return max(VALUE[card] for card in cards)


seed_twice = choose_one(
    "seed_twice",
    "You make one generator with seed 7, and use it to shuffle two fresh decks, one after the "
    "other. The two decks end up in...",
    options={
        "the same order": "A seed fixes where the stream of numbers starts. The second shuffle "
        "does not start there: the first has used some of the stream up.",
        "different orders": "The second shuffle carries on along the stream where the first one "
        "stopped. To repeat a shuffle, make a new generator with the same seed.",
    },
    right="different orders",
    hints=("Does the generator go back to its start after a shuffle?",),
)


def deal(seed: int) -> tuple[list[str], list[str]]:
    deck = [rank + suit for suit in "cdhs" for rank in "23456789TJQKA"]
    random.Random(seed).shuffle(deck)
    return deck[:3], deck[3:6]


fair_deal = DealExercise(
    name="deal",
    task="Return two hands of three cards each, as lists of strings, from one shuffled deck. The "
    "same seed must give the same deal, and every deal must be equally likely.",
    hints=(
        "Three steps: make a fresh deck, shuffle it, and take six cards off the top.",
        "`random.Random(seed).shuffle(deck)` shuffles in place, and returns `None`.",
        "`deck[:3]` is one hand. The other starts where that one stops.",
    ),
    solution=lambda _: Worked(
        standalone_source(deal),
        "The deck is made inside the function, so no call depends on the one before.",
        "The generator is private: nothing else in the program can disturb it, or be disturbed.",
        "The two slices do not overlap, so no card can be dealt twice.",
    ),
)

EXERCISES = (text_order, rank_value, highest, seed_twice, fair_deal)

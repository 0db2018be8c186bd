"""Lesson 02: tricks without trumps."""

from functools import partial

from cardlib.tricks import TrickRules, legal_cards
from cardtutor.authoring import exercise
from cardtutor.checker.exercise import Args, Case, Cases, Mistake, Program, Worked
from cardtutor.checker.forms import CARD, CARDS
from cardtutor.checker.kinds.counterexample import Counterexample
from cardtutor.checker.kinds.prediction import choose_cards
from cardtutor.checker.mistake import borrowed
from cardtutor.checker.outcome import Outcome
from cardtutor.exercises.cards_and_decks import rank_value
from cardtutor.exercises.trumps import trick_rule
from cardtutor.games import tricks
from cardtutor.games.rank_mistakes import CHARACTERS
from cardtutor.games.tricks.cases import tables, without_trumps
from cardtutor.games.tricks.faulty import VALUE, faulty_legal_cards
from cardtutor.games.tricks.features import of_positions
from cardtutor.games.tricks.mistakes import TRICK_MISTAKES
from cardtutor.games.tricks.predictions import which_cards

LESSON = "02_following_suit"

who_takes_it = choose_cards(
    "who_takes_it",
    "These four cards were played in this order. Click the one that wins the trick.",
    reasons={
        "9d": "It set the suit, but a higher card of that suit came later.",
        "Qd": "Look for the highest card of the first card's suit.",
        "As": "It is the highest rank, but it is not of the suit that was led.",
        "4d": "It is of the right suit, but it is low. Playing last earns nothing.",
    },
    right=("Qd",),
    picks_one=True,
    because="Diamonds were led, so the highest diamond wins. The ace of spades counts for nothing.",
    hints=("Only one suit can win this trick. Which?",),
)


def _of_led_suit(played: list[str]) -> list[str]:
    return [card for card in played if card[1] == played[0][1]]


def _tables() -> Cases:
    cases = [
        Case((played,), "one suit" if len({card[1] for card in played}) == 1 else "with a discard")
        for played in dict.fromkeys(played for _, played in tables())
    ]
    return Cases(cases, f"{len(cases):,} tables of one to three cards")


@exercise(
    cases=_tables,
    game=tricks.GAME,
    returns=CARD,
    rule="The card to beat is the highest card of the led suit. A discard counts for nothing.",
    hints=(
        "Two steps: keep the table's cards of the led suit, then take the highest of those.",
        "The led suit is `played[0][1]`, and `max(cards, key=rank_value)` finds the highest.",
    ),
    why=(
        "Filtering comes first, so a discard never reaches `max`.",
        "The list is never empty: the first card is always of the led suit.",
    ),
)
def card_to_beat(played: list[str]) -> str:
    """Given the one to three cards on the table, in order, return the highest card of the first
    card's suit.
    """
    led = played[0][1]
    return max([card for card in played if card[1] == led], key=rank_value)


@card_to_beat.mistake(CHARACTERS)
def _(played: list[str]) -> object:
    return max(_of_led_suit(played))


@card_to_beat.mistake(
    "counts a discard",
    "Keep only the cards of the led suit, and then take the highest.",
    key="discard_counts",
)
def _(played: list[str]) -> object:
    return max(played, key=VALUE.__getitem__)


@card_to_beat.mistake(
    "returns the first card",
    "The first card sets the suit, but a later one may have beaten it.",
    key="first",
)
def _(played: list[str]) -> object:
    return played[0]


@card_to_beat.mistake(
    "returns the last card of the led suit",
    "A player who cannot beat plays low, so the last card need not be the highest.",
    key="last",
)
def _(played: list[str]) -> object:
    return _of_led_suit(played)[-1]


beat_it = which_cards(
    "beat_it",
    (None, "7c Jc Ad", "Kc 9c Qc As 2c"),
    because="The jack of clubs is the card to beat: the ace of diamonds is a discard. Your king "
    "and queen both beat it, and you may choose either.",
    hints=("Which card on the table is winning so far?", "More than one of your cards beats it."),
)


def _faulty_follow_suit(_rules: object, slips: frozenset[str]) -> Program:
    rules = TrickRules(must_beat="never_beats" not in slips)
    return partial(faulty_legal_cards(rules, slips), "no trumps")


def _rule(args: Args, given: Outcome | None, _rules: object) -> str:
    return trick_rule((None, *args), given, None)


def of_suit(suit: str, cards: list[str]) -> list[str]:
    return [card for card in cards if card[1] == suit]


@exercise(
    cases=without_trumps,
    features=of_positions,
    game=tricks.GAME,
    touched_by=("must_beat",),
    valid=partial(legal_cards, None),
    returns=CARDS,
    faulty=_faulty_follow_suit,
    rule=_rule,
    mistakes=(
        *borrowed(
            TRICK_MISTAKES,
            *("characters", "ace_low", "king_below_queen", "lower_wins", "order_lost"),
            *("beats_first", "beats_last", "beats_previous", "beats_lowest", "discard_counts"),
            *("nothing_when_low", "anything_when_low", "led_is_last", "nothing_when_leading"),
            *("cheapest_winner", "highest_winner", "first_card_only"),
            *("rival_as_text", "beats_as_text", "higher_of_any_suit"),
        ),
        Mistake("never_beats", "has no duty to beat", "If you can beat the table, you must."),
        Mistake(
            "nothing_when_void",
            "returns nothing for a hand with none of the led suit",
            "That player may discard any card.",
        ),
    ),
    hints=(
        "Take the four rows of the table in turn, and `return` as soon as one applies.",
        "Make two lists: `followers`, your cards of the led suit, and `higher`, the followers "
        "that beat the card to beat.",
        "Return `higher` if it has any cards, else `followers` if it has any, else the hand.",
    ),
    why=(
        "`if not played` comes first, because the next line needs a first card.",
        "`if not followers` is the discard: with none of the led suit, anything goes.",
        "`to_beat` looks only at the led suit, so a discard counts for nothing.",
        "`higher or followers` gives `higher`, unless that list is empty.",
        "Nothing is sorted, so the cards stay in hand order.",
    ),
)
def follow_suit(played: list[str], hand: list[str]) -> list[str]:
    """In a game without trumps, return the cards that may be played, in hand order. The leader
    plays any card. A player who holds the led suit must play it, and must beat its highest card
    on the table if possible. A player who holds none of it plays any card.
    """
    if not played:
        return hand
    led = played[0][1]
    followers = of_suit(led, hand)
    if not followers:
        return hand
    to_beat = max(of_suit(led, played), key=rank_value)
    higher = [card for card in followers if rank_value(card) > rank_value(to_beat)]
    return higher or followers


break_follow_suit = Counterexample(
    name="break_follow_suit",
    task="Find a table and a hand on which third_try gives the wrong answer.",
    subject=follow_suit.exercise,
    mistake_keys=("beats_first", "nothing_when_low"),
    suspect="""
        def third_try(played, hand):
            if not played:
                return hand
            followers = of_suit(played[0][1], hand)
            if not followers:
                return hand
            return [card for card in followers if rank_value(card) > rank_value(played[0])]
        """,
    hints=(
        "Which card does the last line compare with? Is that always the card to beat?",
        "What does the last line return if all your cards of the led suit are low?",
    ),
    solution=Worked(
        'check("break_follow_suit", "5s Js", "8s Qs")',
        "It compares with the 5, the first card, and allows the 8. The card to beat is the jack.",
        'It has a second fault: with "Js" on the table and "8s" in hand, it allows nothing at all.',
    ),
)

EXERCISES = (who_takes_it, beat_it, card_to_beat, break_follow_suit, follow_suit)

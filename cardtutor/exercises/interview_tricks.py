"""Lesson 11: the trick problem as an interview question."""

import random
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import product
from typing import Any

from cardlib.cards import RANKS, SUIT_NAMES, SUITS, parse_cards
from cardlib.tricks import TrickRules, legal_cards
from cardtutor.authoring import exercise
from cardtutor.checker.arguments import as_cards
from cardtutor.checker.exercise import Args, Case, Cases, Program, Worked
from cardtutor.checker.forms import CARDS, NUMBER, Form, misfit
from cardtutor.checker.kinds.function import FunctionExercise
from cardtutor.checker.kinds.prediction import choose_one
from cardtutor.checker.kinds.suite import OWN_ANSWERS, SuiteExercise
from cardtutor.checker.outcome import Outcome
from cardtutor.checker.report import Rows, Shown
from cardtutor.exercises import trumps
from cardtutor.games import tricks
from cardtutor.games.rank_mistakes import CHARACTERS
from cardtutor.games.seeded import shuffled
from cardtutor.games.tricks.cases import positions
from cardtutor.games.tricks.faulty import VALUE
from cardtutor.games.tricks.features import of_positions
from cardtutor.games.tricks.mistakes import TRICK_MISTAKES
from cardtutor.games.tricks.picks import trick_facts, wrong_picks
from cardtutor.games.tricks.predictions import which_cards

LESSON = "11_interview_tricks"

first_move = choose_one(
    "first_move",
    "An interviewer lays out these cards and asks for a function that says which ones you may "
    "play. You don't know the game. What do you do first?",
    rows=(("Table", parse_cards("6s 9s Kh")), ("Your hand", parse_cards("Js 4s 2h"))),
    options={
        "Start coding": "It feels like progress, but you would be coding rules that nobody has "
        "agreed to.",
        "Make a quiet guess": "A guess is fine if you say it aloud, so that it can be corrected. "
        "It is the silent guess that fails interviews.",
        "Ask how it is played": "You aren't expected to know. The prompt is short on purpose, and "
        "finding out what it leaves out is the first thing that you are marked on.",
    },
    right="Ask how it is played",
    hints=("Who in the room knows the rules?",),
)

trick_dry_run = which_cards(
    "trick_dry_run",
    ("clubs", "9d Ah Jd", "Kd 3c Td Qd"),
    because="You hold diamonds, and nobody has trumped, so you must beat the jack if you can. The "
    "ace of hearts is a discard, and counts for nothing.",
    hints=("Which suit was led? Which card of that suit is the highest on the table?",),
)

_POSITIONS = {
    "leading, in hand order": ("", "Ks 2c 9h"),
    "beat the highest, by rank": ("5s Qs 7s", "Ts As 2h"),
    "a discard counts for nothing": ("5s Ac", "2s 7s"),
    "too low": ("Qs", "9s 2c 4s"),
    "a broken trick": ("6s Kh 9s", "Js 4s 2h"),
    "a led trump": ("Qh", "Kh 4h"),
    "first to trump": ("As", "2h Kc"),
    "overtrump": ("6s 9h", "5h Ah Kc"),
    "the highest trump came last": ("6s 5h Qh", "Th Ah"),
    "the highest trump came first": ("6s Qh 5h", "Th Ah"),
    "a high discard before a trump": ("6s Ac 5h", "2h 7h"),
    "too low to overtrump": ("6s Kh", "5h 2h Ac"),
    "follow before trumping": ("6s", "7s 2h 2c"),
    "the first card sets the suit": ("6s 7c", "2s 2c"),
    "neither suit": ("6s", "Kc 2d"),
}


def _worked(rules: TrickRules) -> Worked:
    rows = ""
    for why, (played, hand) in _POSITIONS.items():
        allowed = " ".join(map(str, legal_cards("hearts", played, hand, rules)))
        rows += f'\n                ("{played}", "{hand}", "{allowed}"),  # {why}'
    return Worked(
        f"""
        def legal_cards_tests(legal_cards):
            for played, hand, allowed in [{rows}
            ]:
                assert legal_cards("hearts", played.split(), hand.split()) == allowed.split()
        """,
        "There is a row for each branch, and each hand holds a card that a slip would let in.",
        "A table of cases is quick to write, and a changed rule changes one row.",
    )


legal_cards_tests = SuiteExercise(
    name="legal_cards_tests",
    game=tricks.GAME,
    follows_house_rules=True,
    params=("legal_cards",),
    task="Write tests for legal_cards(trump, played, hand), which returns the playable cards in "
    "hand order. It is given the function under test, and fails an `assert` if it is wrong. "
    f"{OWN_ANSWERS}",
    subject=trumps.legal_cards,
    only=(
        *("characters", "beats_first", "beats_last", "discard_counts", "nothing_when_low"),
        *("anything_when_low", "beats_after_trump", "discard_breaks", "only_last_trump_breaks"),
        *("broken_frees_all", "led_is_last", "trumps_first", "trump_name", "order_lost"),
        *("nothing_when_leading", "nothing_when_void", "other_reading", "led_trump_unbroken"),
        *("no_duty_to_beat", "duty_to_beat", "no_duty_to_trump", "duty_to_trump"),
        *("no_duty_to_overtrump", "duty_to_overtrump"),
    ),
    hints=(
        "Write one case for each branch: leading, following, broken, trumping and discarding.",
        "Each duty to beat needs two cases: one where you can, and one where you are too low.",
        "Put the highest card mid-table, use a ten beside an ace, and lead a trump.",
    ),
    solution=_worked,
)

# The public examples of Topcoder's problem LazyCardPlayer.
_EXAMPLES = (
    ("clubs", "", "TH 9C 8D 2S 4D"),
    ("clubs", "8S", "4H 5S 7S"),
    ("diamonds", "4H 9H", "AH 5H"),
    ("hearts", "6S 9S 9C", "TC AH 5H"),
    ("hearts", "6S 9S KH", "TC AH 5H"),
    ("hearts", "6S 9S KH", "JS 4S 3S 2H"),
    ("diamonds", "QD", "JD KC 4D"),
)


def _in_capitals(args: Args) -> Args:
    trump, *lists = args
    return trump, *(tuple(map(str.upper, cards)) for cards in lists)


def _as_in_the_course(args: Args) -> Args:
    trump, *lists = args
    return trump, *(tuple(map(str.capitalize, cards)) for cards in lists)


def _contest_cases(_rules: object) -> Cases:
    cases = [
        Case((trump, tuple(played.split()), tuple(hand.split())), "the seven examples")
        for trump, played, hand in _EXAMPLES
    ]
    cases += [Case(_in_capitals(args), kind) for args, kind in positions().all]
    return Cases(cases, f"the seven examples and {len(cases) - len(_EXAMPLES):,} more positions")


def _read_capitals(returned: Any) -> Outcome:
    outcome = CARDS.read(returned)
    if not outcome.has_answer:
        return outcome
    capitals = tuple(card.upper() for card in outcome.value)
    if isinstance(returned, list | tuple) and tuple(returned) != capitals:
        return misfit(returned)
    return Outcome(capitals)


def _draw_capitals(cards: Sequence[str]) -> Shown:
    return as_cards([card.capitalize() for card in cards])


def _contest_program(_rules: object, slips: frozenset[str]) -> Program:
    made = [mistake for mistake in TRICK_MISTAKES if mistake.key in slips]
    program = trumps.legal_cards.program(None, *made)
    return lambda *args: [card.upper() for card in program(*_as_in_the_course(args))]


def _contest_rule(args: Args, given: Outcome | None, _rules: object) -> str:
    if given and (given.is_unreadable or given.returned_none):
        return "Cards go back spelt as they came in."
    if given and given.has_answer:
        given = CARDS.read(given.value)  # In the course's spelling.
    return trumps.trick_rule(_as_in_the_course(args), given, None)


@dataclass(frozen=True, kw_only=True, eq=False)
class _ContestExercise(FunctionExercise):
    def rows(self, args: Args) -> Rows:
        return super().rows(_as_in_the_course(args))


contest_cards = _ContestExercise(
    name="which_cards",
    features=of_positions,
    game=tricks.GAME,
    touched_by=("led_trump_breaks", "must_beat", "must_trump", "must_overtrump"),
    mentions=(trumps.legal_cards,),
    params=("trump", "played", "hand"),
    task='Do as legal_cards does, but with cards in capitals, such as "TH", both in and out. The '
    'trump is still a word such as "hearts". Leading a trump does not break the trick.',
    returns=Form(
        "a list of cards in capitals, such as ['AH', '5H']", _read_capitals, _draw_capitals
    ),
    cases=_contest_cases,
    faulty=_contest_program,
    rule=_contest_rule,
    mistakes=tuple(
        replace(mistake, advice='`trump[0]` is "h", but here the cards spell that suit "H".')
        if mistake.key == "trump_name"
        else mistake
        for mistake in TRICK_MISTAKES
        if mistake.key in ("trump_name", "characters", "order_lost")
    ),
    hints=(
        "Don't write the rules again. Call your `legal_cards`.",
        '`"TH".capitalize()` is `"Th"`, and `"Th".upper()` is `"TH"`.',
    ),
    solution=Worked(
        trumps.legal_cards.worked().code + "\n\n\ndef which_cards(trump, played, hand):\n"
        "    return legal_cards(trump.upper(), played, hand)",
        "Only the last function is new. The rules stay in one place.",
        "`legal_cards` only asks whether two suits are equal, so it is enough to spell the trump "
        "as the cards do.",
    ),
)


def _tricks() -> Cases:
    draw = random.Random(11).random
    cases = []
    every_sequence = list(product(SUITS, repeat=4))
    of_one_suit = [(suit,) * 4 for suit in SUITS]  # All four ranks count here, so try more.
    for suits in every_sequence * 2 + of_one_suit * 12:
        ranks = {suit: iter(shuffled(draw, RANKS)) for suit in SUITS}
        played = tuple(next(ranks[suit]) + suit for suit in suits)
        for suit, trump in SUIT_NAMES.items():
            kind = "with a trump" if suit in suits else "without a trump"
            cases.append(Case((trump, played), kind))
    return Cases(cases, f"{len(cases):,} seeded tricks, with every sequence of suits")


def _best_of(suits: str, played: list[str], key: Program = VALUE.__getitem__) -> int:
    """The place of the highest card, in the first of these suits that was played."""
    suit = next(suit for suit in suits if suit in "".join(played))
    return played.index(max((card for card in played if card[1] == suit), key=key))


@exercise(
    cases=_tricks,
    facts=trick_facts,
    wrong_answers=wrong_picks,
    game=tricks.GAME,
    returns=NUMBER,
    rule="The highest trump wins, or else the highest card of the led suit. Indexes start at 0.",
    hints=(
        "Only one suit can win. Find out which, and keep only its cards.",
        "`max` with a `key=` finds the best of them, and `played.index` finds its place.",
    ),
    why=(
        "`trumps or followers` is the trumps, unless there are none.",
        "The first card follows its own suit, so there is always a card to choose.",
    ),
)
def trick_winner(trump: str, played: list[str]) -> int:
    """Given the trump suit (such as "hearts") and the four cards of a trick in order, return
    the index of the winning card: the highest trump, or else the highest card of the led suit.
    """
    trumps = [card for card in played if card[1] == trump[0]]
    followers = [card for card in played if card[1] == played[0][1]]
    best = max(trumps or followers, key=lambda card: "23456789TJQKA".index(card[0]))
    return played.index(best)


@trick_winner.mistake(CHARACTERS)
def _(trump: str, played: list[str]) -> object:
    return _best_of(trump[0] + played[0][1], played, key=str)


@trick_winner.mistake(
    "never lets a trump beat the led suit",
    'Look for trumps first. The letter of "hearts" is `trump[0]`.',
    key="trumps_ignored",
)
def _(trump: str, played: list[str]) -> object:
    return _best_of(played[0][1], played)


@trick_winner.mistake(
    "lets a high discard win",
    "With no trump on the table, only the led suit can win.",
    key="discard_wins",
)
def _(trump: str, played: list[str]) -> object:
    return played.index(
        max(
            [card for card in played if card[1] == trump[0]] or played,
            key=VALUE.__getitem__,
        )
    )


@trick_winner.mistake(
    "counts the players from 1", "The leader's card is at index 0.", key="from_one"
)
def _(trump: str, played: list[str]) -> object:
    return _best_of(trump[0] + played[0][1], played) + 1


EXERCISES = (first_move, trick_dry_run, legal_cards_tests, trick_winner, contest_cards)

"""Lesson 12: three-card poker as an interview question."""

from cardlib.cards import parse_cards
from cardlib.poker import Category, PokerRules, showdown
from cardtutor.checker.exercise import Mistake, Program, Worked
from cardtutor.checker.forms import Form, one_of
from cardtutor.checker.kinds.counterexample import Counterexample
from cardtutor.checker.kinds.function import FunctionExercise
from cardtutor.checker.kinds.prediction import choose_one
from cardtutor.checker.mistake import borrowed
from cardtutor.exercises.screens.printed_round import PrintedRound
from cardtutor.exercises.showdown import winner
from cardtutor.games import poker
from cardtutor.games.poker.cases import showdowns
from cardtutor.games.poker.faulty import faulty_category, faulty_winner
from cardtutor.games.poker.features import of_showdowns
from cardtutor.games.poker.mistakes import WINNER_MISTAKES

LESSON = "12_interview_poker"

opening_hands = choose_one(
    "opening_hands",
    "An interviewer deals these two hands, and says only that the better poker hand wins. What "
    "do you do?",
    rows=(("A", parse_cards("Ac 2d 3h")), ("B", parse_cards("9d 9s 4c"))),
    options={
        "Say that A wins": "At some tables, yes. Do you know that this is one of them?",
        "Say that B wins": "At some tables, yes. Do you know that this is one of them?",
        "Ask about the rules": "Poker has many forms, and they disagree about these very "
        "hands. You aren't expected to know which is meant. You are expected to find out.",
    },
    right="Ask about the rules",
    hints=("What have you been told about the rules so far?",),
)

poker_dry_run = choose_one(
    "poker_dry_run",
    "Under the agreed rules, who wins?",
    rows=(("A", parse_cards("3h Ac 2d")), ("B", parse_cards("4d 2s 3c"))),
    options={
        "A": "A holds the ace. But what is the ace doing in this hand?",
        "B": "Both are straights. In A-2-3 the ace is low, so A's top card is the 3, and B's 4 "
        "beats it.",
        "tie": "Both are straights, but hands tie only if all their ranks are the same.",
    },
    right="B",
    hints=("Name each hand's category. Then find each hand's top card.",),
)

_OPENINGS = {"A": "A wins", "B": "B wins", "tie": "Tie"}
_LINES = one_of(*(f"{opening}: {name}" for opening in _OPENINGS.values() for name in Category))


def _announce(_rules: object, slips: frozenset[str]) -> Program:
    category = faulty_category(PokerRules(), frozenset())
    decide = faulty_winner(PokerRules(), slips)

    def line(hand_a: list[str], hand_b: list[str]) -> str:
        result = decide(hand_a, hand_b)
        names_b = result == "B" and "names_a" not in slips
        return f"{_OPENINGS[result]}: {category(hand_b if names_b else hand_a)}"

    return line


announce = FunctionExercise(
    name="announce",
    game=poker.GAME,
    touched_by=("flush_beats_straight", "trips_beat_straight_flush", "ace", "suits_break_ties"),
    valid=showdown,
    features=of_showdowns,
    params=("hand_a", "hand_b"),
    task="Given two hands, return a line that names the winner and the winning hand's category, "
    'such as "A wins: pair" or "B wins: flush". For equal hands it is like "Tie: high card".',
    returns=Form("a line such as 'B wins: flush' or 'Tie: pair'", _LINES.read),
    cases=lambda _: showdowns(PokerRules()),
    faulty=_announce,
    rule='The line is "A wins", "B wins" or "Tie", then a colon and the better hand\'s category.',
    mistakes=(
        Mistake(
            "names_a",
            "names A's category even when B wins",
            "Pick the winning hand first, and then ask for its category.",
        ),
        *borrowed(WINNER_MISTAKES, "ties_to_a", "ties_to_b"),
    ),
    hints=(
        "There is no new poker here. Call your `winner` and your `category`.",
        "In a tie both hands have the same category, so either will do.",
    ),
    solution=Worked(
        winner.worked().code + "\n\n\ndef announce(hand_a, hand_b):\n"
        "    result = winner(hand_a, hand_b)\n"
        '    level = hand_value(hand_b if result == "B" else hand_a)[0]\n'
        '    opening = "Tie" if result == "tie" else f"{result} wins"\n'
        '    return f"{opening}: {WORST_FIRST[level]}"',
        "Only the last function is new. It decides nothing: it puts the result into words.",
        "It returns the line and leaves the printing to its caller, so a test can read it.",
    ),
)

play = PrintedRound(
    name="play",
    game=poker.GAME,
    task="Deal one round from the seed. Print A's three cards side by side, then B's. Also print a "
    'line such as "B wins: flush" or "Tie: pair". The same seed must give the same round.',
    announce=announce.program(None),
    mentions=(announce,),
    hints=(
        "There is nothing new to work out. Call your `deal`, and then your `announce`.",
        "Deal only once, so that the hands you print are the hands you judge.",
    ),
    solution=Worked(
        f"import random\n\n{announce.worked().code}\n\n\ndef play(seed):\n"
        '    deck = [rank + suit for suit in "cdhs" for rank in "23456789TJQKA"]\n'
        "    random.Random(seed).shuffle(deck)\n"
        "    hand_a, hand_b = deck[:3], deck[3:6]\n"
        '    print("A:", *hand_a)\n'
        '    print("B:", *hand_b)\n'
        "    print(announce(hand_a, hand_b))",
        "Only `play` prints. Everything that it calls returns a value, and so can be tested.",
    ),
)

break_engine = Counterexample(
    name="break_engine",
    task="Find two hands on which engine_winner gives the wrong result.",
    subject=winner,
    mistake_keys=("a23_missed", "ties_to_a"),
    suspect="""
        from abc import ABC, abstractmethod


        class HandRule(ABC):
            @abstractmethod
            def matches(self, values, suits): ...


        class OfAKindRule(HandRule):
            def __init__(self, size):
                self.size = size

            def matches(self, values, suits):
                return any(values.count(value) >= self.size for value in values)


        class RunRule(HandRule):
            def matches(self, values, suits):
                return sorted(values) == list(range(min(values), min(values) + len(values)))


        class SameSuitRule(HandRule):
            def matches(self, values, suits):
                return len(set(suits)) == 1


        class AllOfRule(HandRule):
            def __init__(self, *rules):
                self.rules = rules

            def matches(self, values, suits):
                return all(rule.matches(values, suits) for rule in self.rules)


        class PokerEngine:
            def __init__(self, rank_order="23456789TJQKA"):
                self.rank_order = rank_order
                self.rules = {}

            def register(self, priority, rule):
                self.rules[priority] = rule

            def score(self, hand):
                values = [self.rank_order.index(card[0]) for card in hand]
                suits = [card[1] for card in hand]
                level = max(n for n, rule in self.rules.items() if rule.matches(values, suits))
                return level, sorted(((values.count(v), v) for v in values), reverse=True)

            def best_player(self, hands):
                return max(hands, key=lambda player: self.score(hands[player]))


        def engine_winner(hand_a, hand_b):
            engine = PokerEngine()
            engine.register(0, OfAKindRule(1))
            engine.register(1, OfAKindRule(2))
            engine.register(2, SameSuitRule())
            engine.register(3, RunRule())
            engine.register(4, OfAKindRule(3))
            engine.register(5, AllOfRule(RunRule(), SameSuitRule()))
            return engine.best_player({"A": hand_a, "B": hand_b})
        """,
    hints=(
        "Go back to the questions that you asked. Which answers can you not find in this code?",
        "How many different results can `best_player` give? And what does `RunRule` make of "
        "an ace?",
    ),
    solution=Worked(
        'check("break_engine", "Kc 9d 3h", "Kd 9h 3s")',
        "`max` returns the first of equal items, so every tie goes to A.",
        "There is a second fault: `RunRule` has no low ace, so A-2-3 is not a straight.",
    ),
)

EXERCISES = (opening_hands, poker_dry_run, announce, play, break_engine)

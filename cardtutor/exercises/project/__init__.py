"""Lesson 15: a module, a command line and a file of tests, in the reader's own project."""

from cardlib.cards import parse_cards
from cardtutor.checker.exercise import Worked
from cardtutor.checker.kinds.prediction import choose_one
from cardtutor.exercises.cards_and_decks import fair_deal
from cardtutor.exercises.hand_categories import category
from cardtutor.exercises.project.command_line import CommandLine
from cardtutor.exercises.project.pytest_file import PytestFile
from cardtutor.exercises.project.same_deals import SameDeals
from cardtutor.exercises.project.standalone_module import PokerModule
from cardtutor.exercises.showdown import winner

LESSON = "15_notebook_to_project"

deleted_cell = choose_one(
    "deleted_cell",
    "Your notebook's deal(4) gives these cards. You delete the cell that defines DECK, and deal(4) "
    "still gives them. You send the notebook to a friend, who runs it. What do they get?",
    rows=(("A", parse_cards("Kh Jd 2s")), ("B", parse_cards("Td 5d As"))),
    options={
        "The same cards": "The seed is the same. But where would their Python find DECK?",
        "Other cards": "A seed deals alike on any computer, as long as there is a deck to deal.",
        "An error": "DECK lived on in your Python's memory, and theirs never had it. A notebook "
        "can work by accident. A file is read afresh each time, so it has to be complete.",
    },
    right="An error",
    hints=("Does deleting a cell undo what it did? And what is saved in the notebook?",),
)

_DEALING = '''
"""The deck, and a deal that a seed can replay."""

import random

DECK = [rank + suit for suit in "cdhs" for rank in "23456789TJQKA"]


def deal(seed):
    deck = {}
    random.Random(seed).shuffle(deck)
    return deck[:3], deck[3:6]
'''

mend_dealing = SameDeals(
    name="mend_dealing",
    task="Mend `deal` in dealing.py, so that a seed always gives the hands that it gave first. "
    "Leave `DECK` as it is, and have each call take its cards from it.",
    file="dealing.py",
    starter=_DEALING.format("DECK"),
    subjects=(fair_deal,),
    hints=(
        "What has happened to `DECK` by the time of the second call?",
        "`deck = DECK` gives one list a second name. `list(DECK)` makes a new list.",
    ),
    solution=Worked(
        _DEALING.format("list(DECK)"),
        "`shuffle` changes the list that it is given, so each call began where the last one ended.",
        "Now each call shuffles a copy of its own.",
    ),
)

second_import = choose_one(
    "second_import",
    "This notebook imported dealing before you mended the file. You save the file, and run "
    "import dealing again. Which deal does the notebook now have?",
    options={
        "The mended one": "That would be handy. But think of a library that a hundred files "
        "import: would Python run it a hundred times?",
        "The old one": "Python runs a module's file once, and remembers the result. A second "
        "import hands you what it remembers.",
    },
    right="The old one",
    hints=("Importing a big library takes seconds the first time, and no time after that. Why?",),
)

poker_module = PokerModule(
    name="poker_module",
    task="Put `category` and `winner` in poker.py, with all that they need. Importing the file "
    "must print nothing.",
    file="poker.py",
    starter='''
        """Three-card poker: what a hand is, and which of two hands wins."""


        def category(hand):
            """The name of the hand's category, such as "pair"."""
            ...  # your code here


        def winner(hand_a, hand_b):
            """The result of a showdown: "A", "B" or "tie"."""
            ...  # your code here
        ''',
    hints=(
        "Copy `category` from lesson 04 and `winner` from lesson 05, without their `check` lines.",
        "Then run the check. Each `NameError` names one more thing to copy, such as `hand_value`.",
    ),
    solution=Worked(
        '''
        """Three-card poker: what a hand is, and which of two hands wins."""

        WORST_FIRST = [
            "high card",
            "pair",
            "flush",
            "straight",
            "three of a kind",
            "straight flush",
        ]


        def tie_breaks(hand):
            """The hand's three values, in the order in which they decide."""
            low, mid, high = sorted("23456789TJQKA".index(card[0]) + 2 for card in hand)
            if (low, mid, high) == (2, 3, 14):
                return [3, 2, 1]
            return [low, mid, high] if low == mid else [high, mid, low]


        def category(hand):
            """The name of the hand's category, such as "pair"."""
            first, second, third = tie_breaks(hand)
            flush = len({card[1] for card in hand}) == 1
            if first == second:
                return "three of a kind" if second == third else "pair"
            if first - second == second - third == 1:
                return "straight flush" if flush else "straight"
            return "flush" if flush else "high card"


        def hand_value(hand):
            """A value that is greater for a better hand, and equal for an equal one."""
            return WORST_FIRST.index(category(hand)), tie_breaks(hand)


        def winner(hand_a, hand_b):
            """The result of a showdown: "A", "B" or "tie"."""
            a, b = hand_value(hand_a), hand_value(hand_b)
            return "A" if a > b else "B" if b > a else "tie"
        ''',
        "The file defines and does nothing else, so any program can import it.",
        "Moving code is a chance to tidy it. `tie_breaks` puts a pair first and makes the ace of "
        "A-2-3 low, so `category` can lean on it, and the ace's rule is written once.",
    ),
)

command_line = CommandLine(
    name="command_line",
    task="Make play.py print a seed, the two hands that it deals, and the winner. It takes the "
    "seed from `--seed`, or else chooses one at random, and it refuses a seed that is no number.",
    file="play.py",
    starter='''
        """Play one round of three-card poker."""

        import argparse
        import random

        from dealing import deal
        from poker import winner


        def main():
            """Read the command line, and print one round."""
            ...  # your code here
        ''',
    subjects=(winner,),
    hints=(
        "Start from a copy of show_deal.py's `main`, and its last two lines.",
        "Leave out `default=0`, and `args.seed` is `None` when no seed is given.",
        "Then `random.randrange(1_000_000)` can choose one. Ask `is None`: 0 is a seed too.",
    ),
    solution=Worked(
        '''
        """Play one round of three-card poker."""

        import argparse
        import random

        from dealing import deal
        from poker import winner


        def main():
            """Read the command line, and print one round."""
            parser = argparse.ArgumentParser(description="Play one round of three-card poker.")
            parser.add_argument("--seed", type=int, help="the round to replay (default: a new one)")
            args = parser.parse_args()
            seed = random.randrange(1_000_000) if args.seed is None else args.seed

            hand_a, hand_b = deal(seed)
            print("Seed:", seed)
            print("A:", *hand_a)
            print("B:", *hand_b)
            print("Winner:", winner(hand_a, hand_b))


        if __name__ == "__main__":
            main()
        ''',
        "Even a random round has a seed, so whoever sees it go wrong can show you that very round.",
        "`args.seed or ...` would throw away the seed 0.",
        "There is no poker here. The rules stay in poker.py, where tests can reach them.",
    ),
)

poker_tests = PytestFile(
    name="poker_tests",
    task="In test_poker.py, test `category` on a table of hands with A-2-3 and K-A-2 in it, and "
    "count its answers on all 22,100. Then pytest must pass in the whole project.",
    file="test_poker.py",
    starter="""
        from collections import Counter
        from itertools import combinations

        import pytest

        from dealing import DECK
        from poker import category

        # your tests here
        """,
    subjects=(category,),
    # None of these depends on the order of the cards, which the task does not ask to vary.
    only=("a23_missed", "wrong_corner", "span_of_two", "flush_tested_first", "pair_tested_first"),
    hints=(
        'A row of the table can be `("Ac 2d 3h", "straight")`. The test then calls '
        "`category(hand.split())`.",
        "`Counter(category(list(hand)) for hand in combinations(DECK, 3))` counts the categories. "
        "Compare it with a dictionary of the six counts.",
        "Two faults can cancel out in the counts, so give A-2-3 and K-A-2 a row each.",
    ),
    solution=Worked(
        """
        from collections import Counter
        from itertools import combinations

        import pytest

        from dealing import DECK
        from poker import category


        @pytest.mark.parametrize(
            ("hand", "expected"),
            [
                ("Qc Kd Ah", "straight"),
                ("Ac 2d 3h", "straight"),
                ("Kc Ad 2h", "high card"),
                ("5c 7h 5d", "pair"),
                ("7c 7d 7h", "three of a kind"),
                ("2s 8s Ks", "flush"),
                ("2s 8s Kh", "high card"),
                ("Jh 9h Th", "straight flush"),
            ],
        )
        def test_category(hand, expected):
            assert category(hand.split()) == expected


        def test_all_hands():
            counts = Counter(category(list(hand)) for hand in combinations(DECK, 3))
            assert counts == {
                "straight flush": 48,
                "three of a kind": 52,
                "straight": 720,
                "flush": 1096,
                "pair": 3744,
                "high card": 16440,
            }
        """,
        "The table holds the rules' boundaries, and a failure names its row.",
        "The counts reach the hands that nobody would think to write down.",
        "All the hands are one test, not 22,100 rows: one fault would fill the screen.",
    ),
)

EXERCISES = (deleted_cell, mend_dealing, second_import, poker_module, command_line, poker_tests)

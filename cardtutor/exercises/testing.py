"""Lesson 08: tests that catch the known mistakes."""

from math import comb

from cardlib.cards import parse_cards
from cardlib.poker import PokerRules, evaluate, showdown
from cardtutor.checker.exercise import Worked
from cardtutor.checker.kinds.counterexample import Counterexample
from cardtutor.checker.kinds.prediction import choose_one
from cardtutor.checker.kinds.suite import OWN_ANSWERS, SuiteExercise
from cardtutor.exercises.hand_categories import category, is_straight
from cardtutor.exercises.showdown import winner
from cardtutor.games import poker

LESSON = "08_testing"
_ASSERTS = (
    "It is given the function under test, and must fail an `assert` if that is wrong. "
    f"{OWN_ANSWERS}"
)

best_test = choose_one(
    "best_test",
    "A friend's is_straight already passes a test on 5-6-7. You may add just one more hand. "
    "Which is likeliest to find a fault?",
    rows=(("Already tested", parse_cards("5c 6d 7h")),),
    options={
        "6-7-8": "It runs through the same code as 5-6-7, so it can tell you little that is new.",
        "2-8-K": "It is so far from a straight that nearly any code rejects it.",
        "A-2-3": "It is an exception to the rule, so it needs code of its own, and that code "
        "may be missing. Faults gather where the answer changes.",
    },
    right="A-2-3",
    hints=("Which of these hands needed a line of its own when you wrote the function?",),
)


def _is_straight(hand: str, rules: PokerRules) -> bool:
    return evaluate(hand, rules).category in ("straight", "straight flush")


def _worked_straight_tests(rules: PokerRules) -> Worked:
    hands = {
        "6d 5c 7h": "out of order",
        "Jh 9c Td": "from digits to letters",
        "Tc Jd Qh": "among the letters",
        "Qc Kd Ah": "the top end",
        "Ac 2d 3h": "the bottom end",
        "Kc Ad 2h": "round the corner",
        "Ac 2d 4h": "an ace and a two are not enough",
        "5c 5d 7h": "the right span",
        "2c 4d 6h": "even steps",
        "5c 6d 8h": "a gap above",
        "5c 7d 8h": "a gap below",
    }
    lines = []
    for hand, why in hands.items():
        claim = "assert" if _is_straight(hand, rules) else "assert not"
        lines.append(f'    {claim} is_straight("{hand}".split())  # {why}')
    return Worked(
        "\n".join(["def straight_tests(is_straight):", *lines]),
        "Each hand sits just inside or just outside the rule, and has one reason to be there.",
        "The hands that are not straights matter as much: `return True` passes all the others.",
    )


straight_tests = SuiteExercise(
    name="straight_tests",
    game=poker.GAME,
    follows_house_rules=True,
    params=("is_straight",),
    task="Write tests for is_straight(hand), which says whether three cards have consecutive "
    f"ranks. {_ASSERTS}",
    subject=is_straight,
    hints=(
        "Test hands that are straights, and hands that only just fail to be.",
        "Visit the ace at both ends and in the middle, and the runs 9-T-J and T-J-Q.",
        "For each survivor in the report, think of one hand that it would get wrong.",
    ),
    solution=_worked_straight_tests,
)

break_checksum = Counterexample(
    name="break_checksum",
    task="This function gets all six counts right. Find a hand that it gets wrong.",
    subject=category,
    mistake_keys=("wrong_corner",),
    suspect="""
        RUNS = [{RANKS[(start + step) % 13] for step in range(3)} for start in range(12)]


        def neat_category(hand):
            ranks = {card[0] for card in hand}
            flush = len({card[1] for card in hand}) == 1
            if ranks in RUNS:
                return "straight flush" if flush else "straight"
            if len(ranks) < 3:
                return "pair" if len(ranks) == 2 else "three of a kind"
            return "flush" if flush else "high card"
        """,
    hints=(
        "There are twelve runs, as there should be. Are they the right twelve?",
        "Look at `RUNS[0]` and `RUNS[-1]`.",
    ),
    solution=Worked(
        'check("break_checksum", "Kc Ad 2h")',
        "It accepts K-A-2 and misses A-2-3. Each has 64 hands, so the two faults cancel out.",
    ),
)


def _worked_category_tests(rules: PokerRules) -> Worked:
    runs = {"high only": 11, "high or low": 12, "round the corner": 13}[rules.ace]
    # Three different ranks that are not in a row. Like a run, they can be of one suit in 4 ways
    # and of mixed suits in 4 * 4 * 4 - 4 = 60.
    not_runs = comb(13, 3) - runs
    hands = "Ac 2d 3h", "Kc Ad 2h", "Qc Kd Ah", "Tc Jd Qh", "4c 4d 9h", "4c 9d 9h", "2s 8s Ks"
    examples = "".join(f'\n                "{h}": "{evaluate(h, rules).category}",' for h in hands)
    return Worked(
        f"""
        from collections import Counter
        from itertools import combinations, permutations


        def category_tests(category):
            examples = {{{examples}
                "2s 8s Kh": "high card",
            }}
            for hand, expected in examples.items():
                for order in permutations(hand.split()):
                    assert category(list(order)) == expected, order

            deck = [rank + suit for rank in "23456789TJQKA" for suit in "cdhs"]
            assert Counter([category(list(hand)) for hand in combinations(deck, 3)]) == {{
                "straight flush": {4 * runs},
                "three of a kind": 52,
                "straight": {60 * runs},
                "flush": {4 * not_runs},
                "pair": 3744,
                "high card": {60 * not_runs},
            }}
        """,
        "The boundary hands catch faults that cancel out in the counts.",
        "Trying each in all six orders catches code that expects a sorted hand.",
        "The counts reach all 22,100 hands, and catch the faults that nobody thought of.",
        "`examples.items()` gives each key of the dictionary with its value.",
        "What follows the comma in an `assert` is shown if it fails: here, the hand at fault.",
    )


category_tests = SuiteExercise(
    name="category_tests",
    game=poker.GAME,
    follows_house_rules=True,
    params=("category",),
    task=f"Write tests for category(hand), which names a hand's category. {_ASSERTS}",
    subject=category,
    hints=(
        "Start with the six counts over all 22,100 hands. They catch most of the wrong programs.",
        "`combinations` always gives a hand's cards in deck order. Try all six orders too.",
        "Two faults can cancel out in the counts, so test each straight, and K-A-2, by name.",
    ),
    solution=_worked_category_tests,
)


def _worked_winner_tests(rules: PokerRules) -> Worked:
    hands = [
        *("4c 3d 6h", "7s 3h 2d", "7h 4h 2s", "7d 4d 3c", "Tc 4d 2c", "Qc Jd 9h", "Kc Qd Th"),
        *("Ac 4s 2d", "Kd Ah 2s", "3c 3d 2h", "3h 3s Ad", "4c 4d 2c", "4h 4s 3c", "4c 4d Kh"),
        *("4h 4s As", "2d 3d 5d", "2h 4h 5h", "Ac Kc Jc", "Ah 2s 3d", "2c 3h 4d", "Qh Ks Ad"),
        *("2d 2h 2s", "5c 6c 7c"),
    ]
    hands.sort(key=lambda hand: evaluate(hand, rules))
    ladder = "".join(f'\n                "{hand}",  # {evaluate(hand, rules)}' for hand in hands)
    equal = showdown("Kc 9d 3h", "Kd 9h 3s", rules).winner
    return Worked(
        f"""
        from itertools import combinations, permutations


        def winner_tests(winner):
            worst_first = [{ladder}
            ]
            for worse, better in combinations([hand.split() for hand in worst_first], 2):
                if set(worse) & set(better):
                    continue  # one deck cannot deal these two
                for order in permutations(better):
                    assert winner(list(order), worse) == "A", (order, worse)
                    assert winner(worse, list(order)) == "B", (worse, order)

            assert winner(["Kc", "9d", "3h"], ["Kd", "9h", "3s"]) == "{equal}"
        """,
        "A ladder of hands makes many tests from few lines: each must beat all those below it.",
        "Neighbours on the ladder differ in one thing, such as the odd card or the lowest card.",
        "Each pair is tried from both seats, and the better hand in every order.",
        "`&` gives the cards that two sets share, and `continue` skips to the next pair.",
        "Equal ranks need a test of their own, since no ladder holds them.",
    )


winner_tests = SuiteExercise(
    name="winner_tests",
    game=poker.GAME,
    follows_house_rules=True,
    params=("winner",),
    task='Write tests for winner(hand_a, hand_b), which returns "A", "B" or "tie". ' + _ASSERTS,
    subject=winner,
    only=(
        *("a23_missed", "ka2_accepted", "standard_ace", "a23_best", "a23_by_its_ace"),
        *("characters", "assumes_rising", "ties_unsorted", "flush_beats_straight"),
        *("straight_beats_flush", "trips_on_top", "straight_flush_on_top", "category_ignored"),
        *("kicker_by_rank", "kicker_ignored", "ranks_summed", "bottom_up", "top_card_only"),
        *("third_card_ignored", "suits_break_ties", "suits_ignored", "ties_to_a", "ties_to_b"),
    ),
    hints=(
        "Write a list of hands from worst to best, and assert that each beats the ones before it.",
        "Make neighbours differ in one thing only: the lowest card, the odd card, the category.",
        "A-2-3 must beat a flush and lose to 2-3-4. Remember K-A-2, unsorted cards and a tie.",
    ),
    solution=_worked_winner_tests,
)

EXERCISES = (best_test, straight_tests, break_checksum, category_tests, winner_tests)

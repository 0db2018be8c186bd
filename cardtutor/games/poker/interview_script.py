"""The poker interview: its prompt, hints, follow-ups and marks."""

from importlib.resources import files

from cardlib.poker import PokerRules, showdown
from cardtutor.checker.kinds.suite import CAUGHT
from cardtutor.games import common_questions
from cardtutor.games.poker.interview_measures import CORNERS, EQUAL, TASKS, UNEQUAL
from cardtutor.games.poker.interview_questions import ASIDES, TOPICS
from cardtutor.games.script import Criterion, FollowUp, Measure, Problem

_FOLLOW_UPS = (
    FollowUp(
        key="chance",
        question="A holds a given hand. What is A's chance of winning? Would you count or "
        "simulate?",
        model_answer="Count. B holds three of the other 49 cards: 18,424 hands, all equally "
        "likely. A loop over them takes a moment and is exact, with ties kept apart from wins. I "
        "would simulate only where there are too many cases to list, as with several opponents, "
        "and then give the error: a hundred times the rounds buys one more digit.",
        lesson="07_odds_of_winning",
    ),
    FollowUp(
        key="bigger",
        question="What changes with more players, and with five cards?",
        model_answer="With more players, the hand's value stays as it is: I take the greatest and "
        "return everyone who has it, since several players can tie. Five cards need a new function "
        "to value a hand, with nine categories and an order to agree again. Counting the ranks and "
        "sorting them by count and then rank gives the tie-breaks. I would write neither before it "
        "was asked for.",
        lesson="10_bigger_games",
    ),
    FollowUp(
        key="proof",
        question="How would you show that no hand is misjudged?",
        model_answer="There are only 22,100 hands, so I try them all. The count of each category "
        "must match a count made on paper, and a value must not depend on the order of the cards. "
        "Two faults can cancel out in a count, so I also test the edges by name: the ace, the odd "
        "card, equal hands. Last, I break the code on purpose, to see that the tests notice.",
        lesson="08_testing",
    ),
    FollowUp(
        key="speed",
        question="A long simulation is too slow. How do you find the slow part, and cure it?",
        model_answer="I profile before I change anything. Shuffling 52 cards to use six tends to "
        "cost more than judging them, so I draw only what I need. Then I work out the 22,100 "
        "values once and look them up, and then deal many rounds at a time in arrays. After each "
        "step I time it again, and check the result against an exact count.",
        lesson="09_speed",
    ),
)

_RANKERS, _TESTS = ("winner", "hand_value"), ("winner_tests", "category_tests")
_MARKS = (
    Criterion(
        "Order, ace and ties agreed before coding",
        "those three, and the other open points too: the job, the form and the seed.",
        (),
        "I thought of the open points myself, before I saw any list.",
        ("12_interview_poker",),
    ),
    Criterion(
        "A plain model of cards and deck, seeded, with no card dealt twice",
        "what `deal` returns, not how plain the code is.",
        (
            Measure("Repeatable", "the same deal for one seed", ("deal",)),
            Measure("Different for each seed", "a new deal for each seed", ("deal",)),
            Measure("Fair", "all hands equally likely", ("deal",)),
            Measure("Free of repeats", "no card twice", ("deal",)),
        ),
        "My cards and deck are plain enough to explain in one sentence.",
        ("01_cards_and_decks",),
    ),
    Criterion(
        "Category and tie-break ranks for any hand, A-2-3 too",
        "whether the answers are right, not how the code finds them.",
        (
            Measure("Unequal hands put in order", UNEQUAL, _RANKERS, is_narrow=True),
            Measure("Of those, with A-2-3 or K-A-2", CORNERS, _RANKERS, is_narrow=True),
            Measure("Categories named", "all", ("category",), is_narrow=True),
        ),
        "Each hand becomes one value, in code that is clear at a first reading.",
        ("04_hand_categories", "05_showdown"),
    ),
    Criterion(
        "A winner or a true tie, for two players and three cards only, case by case",
        "whether the answers are right, not how general the code is.",
        (
            Measure("Showdowns judged rightly", "all", ("winner",)),
            Measure("Of those, between equal ranks", EQUAL, ("winner",)),
        ),
        "I wrote for two players and three cards, and generalised nothing unasked.",
        ("05_showdown",),
    ),
    Criterion(
        "Tests that reach all 22,100 hands",
        "which hands the tests try, and whether they notice wrong answers.",
        (
            Measure("Known mistakes caught", CAUGHT, _TESTS),
            Measure(
                "Hands tried",
                "reached",
                _TESTS,
                is_narrow=True,
                shortfall="But they try only {got:,} of the {total:,} hands.",
            ),
            Measure(
                "Programs caught that are wrong on just one hand",
                "noticed",
                _TESTS,
                is_narrow=True,
                shortfall="They try every hand, but miss a wrong answer on just one.",
            ),
        ),
        "I can say aloud why each test is there.",
        ("06_how_rare", "08_testing"),
    ),
)

POKER = Problem(
    name="poker",
    title="Three-card poker",
    rules=PokerRules,
    prompt="We play a little poker here: two players, three cards each. Write something that tells "
    "me who wins. I'd like to see it tested, too.",
    tasks=TASKS,
    params=("hand_a", "hand_b"),
    labels={"hand_a": "A", "hand_b": "B"},
    referee=lambda hands, rules: showdown(hands[0], hands[1], rules).winner,
    test_advice="The last mark needs tests that check all 22,100 hands. One way: play each hand "
    "against three other cards, and assert that swapping the two hands swaps the result.",
    topics=TOPICS,
    asides=ASIDES,
    wordings=(common_questions.WORDINGS, files(__package__) / "interview_wordings.toml"),
    hints=(
        "Which rules did I tell you, and which did you bring with you?",
        "Make each hand one value, so that one comparison decides.",
        "A tuple will do: the category's place, then the ranks in the order in which they decide.",
        "Try A-2-3, two hands with the same pair, and two equal hands.",
    ),
    follow_ups=_FOLLOW_UPS,
    marks=_MARKS,
)

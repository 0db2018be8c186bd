"""The trick interview: its prompt, hints, follow-ups and marks."""

from importlib.resources import files

from cardlib.cards import Cards
from cardlib.tricks import TrickRules, legal_cards
from cardtutor.checker.kinds.suite import CAUGHT
from cardtutor.games import common_questions
from cardtutor.games.script import Criterion, FollowUp, Measure, Problem
from cardtutor.games.tricks.interview_measures import TASKS
from cardtutor.games.tricks.interview_questions import ASIDES, TOPICS

_FOLLOW_UPS = (
    FollowUp(
        key="winner",
        question="All four cards are down. Who wins the trick?",
        model_answer="The highest trump, or with no trump the highest card of the led suit. That "
        "is one `max` over the table, with a key of three parts: is it a trump, is it of the led "
        "suit, and its rank. A discard is false on the first two, so it never wins. I return the "
        "card's place, since that player leads next.",
        lesson="03_trumps",
    ),
    FollowUp(
        key="house_rules",
        question="Every family plays it differently. How do you allow for house rules without a "
        "thicket of flags?",
        model_answer="Two designs are good. One is a small frozen object of settings, each read in "
        "just one place, at the step that it changes, so that the switches never nest. The other "
        "is a list of duties, as in lesson 11: each is a small function that narrows down the "
        "cards, and a new rule is a new function. Either way, there are few enough games to test "
        "them all.",
        lesson="11_interview_tricks",
    ),
    FollowUp(
        key="testing",
        question="There are too many positions to list. How do you test it?",
        model_answer="First one example for each branch, and its edges. Then every position of a "
        "small deck, such as three ranks in three suits. Then seeded positions from the full deck, "
        "checked for what must always hold: the answer is never empty, keeps the hand's order, and "
        "follows suit if it can. Last, I break the code on purpose, to see that the tests notice.",
        lesson="08_testing",
    ),
    FollowUp(
        key="whole_deal",
        question="Here is the record of a whole deal, all 13 tricks. How would you check that "
        "nobody broke a rule?",
        model_answer="I replay it. For each card in turn, I check that it is among that player's "
        "legal cards, then take it out of their hand. The winner of each trick leads the next. I "
        "report the first illegal card, with its trick and the rule. If the hands were not "
        "recorded, I rebuild them: a player held exactly the cards that they went on to play.",
        lesson="11_interview_tricks",
    ),
)

_CODE, _TESTS = ("legal_cards",), ("legal_cards_tests",)
_MARKS = (
    Criterion(
        "The open points agreed before coding",
        "the rules of play, and also the form of the input and of the result.",
        (),
        "I thought of the open points myself, before I saw any list.",
        ("11_interview_tricks",),
    ),
    Criterion(
        "Ranks ordered as ranks, not letters",
        "whether your code picks the higher card, wherever these rules compare two ranks.",
        (
            Measure(
                "Higher card picked where a rank is a letter",
                "ranks",
                _CODE,
                is_narrow=True,
                former_label="Right where comparing letters goes wrong",
            ),
        ),
        "The order of the ranks is written down in just one place.",
        ("01_cards_and_decks",),
    ),
    Criterion(
        'One branch per rule, with "higher, else any" written once',
        "only whether the answers are right. The shape of the code is for you to check.",
        (Measure("Positions answered rightly", "all", _CODE),),
        'My code is clear: it reads like the rules, and says "higher, else any" at most once.',
        ("02_following_suit", "03_trumps"),
    ),
    Criterion(
        "Hand order kept",
        "the order of the cards returned, whether or not they are the right ones.",
        (
            Measure(
                "Answers of several cards in the order of the hand",
                "order",
                _CODE,
                is_narrow=True,
                former_label="Answers in the order of the hand",
            ),
        ),
        "I filter the hand as it stands, and never sort it back into order.",
        ("02_following_suit",),
    ),
    Criterion(
        "A test for every branch",
        "which branches the tests try, and whether they notice wrong answers.",
        (
            Measure("Known mistakes caught", CAUGHT, _TESTS),
            Measure(
                "Branches tried",
                "reached",
                _TESTS,
                is_narrow=True,
                shortfall="But they try only {got} of the {total} branches.",
            ),
        ),
        "I can say aloud why each test is there.",
        ("08_testing",),
    ),
)

TRICKS = Problem(
    name="tricks",
    title="Which cards may be played",
    rules=TrickRules,
    prompt="Four of us each put one card on a trick. One suit is trumps, and you have to follow "
    "suit. It's your turn: write something that tells me which cards you may play, and test it.",
    tasks=TASKS,
    params=("trump", "played", "hand"),
    labels={"trump": "Trumps", "played": "Table"},
    referee=lambda args, rules: Cards(legal_cards(args[0], args[1], args[2], rules)),
    test_advice="The last mark needs a test for every branch: each different situation that a "
    "player can be in.",
    topics=TOPICS,
    asides=ASIDES,
    wordings=(common_questions.WORDINGS, files(__package__) / "interview_wordings.toml"),
    hints=(
        "Which rules did I tell you, and which did you bring with you?",
        "Find the suit that you must play first.",
        "Then ask whether there is a card to beat.",
        'If you need "the higher cards, or else all of them", make it one helper.',
    ),
    follow_ups=_FOLLOW_UPS,
    marks=_MARKS,
)

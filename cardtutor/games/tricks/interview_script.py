"""The trick interview: its prompt, questions, hints, follow-ups and marks."""

from cardlib.cards import Cards
from cardlib.house_rules import SENTENCES
from cardlib.tricks import TrickRules, legal_cards
from cardtutor.checker.kinds.suite import CAUGHT
from cardtutor.games.script import CLASSES, FollowUp, Mark, Measure, Problem, Topic, case, idle
from cardtutor.games.tricks.interview_measures import TASKS

_ABLE_TO_BEAT = case("diamonds", "4h 9h", "Jh 5h")

_TOPICS = (
    Topic(
        key="must_beat",
        weight="vital",
        question="Must I beat the led suit?",
        also=("When I follow suit, must I beat the table if I can?",),
        answer=SENTENCES["must_beat"],
        assumptions={
            True: "When I follow suit, I must beat the table if I can.",
            False: "When I follow suit, any card of the suit will do.",
        },
        cases=(_ABLE_TO_BEAT,),
        stakes="One heart beats the table, and the other does not.",
    ),
    Topic(
        key="must_trump",
        weight="vital",
        question="Must I trump when I cannot follow suit?",
        also=(
            "If I can't follow suit, must I play a trump?",
            "With none of it, must I trump?",
            "Must I trump?",
            "Must I trump, and overtrump?",
        ),
        answer=SENTENCES["must_trump"],
        assumptions={
            True: "With none of the led suit, I must play a trump if I have one.",
            False: "With none of the led suit, I may discard and keep my trumps.",
        },
        cases=(case("hearts", "6s 9s", "7c 5h"),),
        stakes="The hand has no spade, one trump and one other card.",
        mistakes=("trumps_only_after_trump",),
    ),
    Topic(
        key="must_overtrump",
        weight="vital",
        question="Must I overtrump?",
        also=(
            "If someone has trumped already, must my trump be higher?",
            "Must I trump, and overtrump?",
            "And overtrump?",
        ),
        cues=("overtrump",),
        answer=SENTENCES["must_overtrump"],
        assumptions={
            True: "My trump must beat the trumps on the table if it can.",
            False: "When I trump, any trump will do.",
        },
        cases=(case("hearts", "6s 9s 8h", "Jh 5h"),),
        stakes="One trump beats the trump on the table, and the other does not.",
    ),
    Topic(
        key="broken",
        weight="vital",
        question="Does a trump on the table free me?",
        also=(
            "No spade can win now. Does a trump on the table free me from beating the nine?",
            "Does a trump on the table free me from beating the nine?",
        ),
        assumptions={
            True: "Once someone has trumped, any card of the led suit will do.",
            False: "Once someone has trumped, I need not follow suit.",
        },
        answer="You must always follow suit if you can. But once a player with none of the led "
        "suit has played a trump, the trick is broken, and any card of the led suit will do.",
        cases=(case("hearts", "6s 9s Kh", "Js 4s 2h"),),
        stakes="The jack beats every spade on the table, but a trump has the trick already.",
        mistakes=("beats_after_trump", "broken_frees_all"),
        needs="must_beat",
    ),
    Topic(
        key="led_trump_breaks",
        weight="vital",
        question="What about a led trump?",
        also=(
            "What if a trump is led?",
            "Is the trick broken from the start?",
            "Does a led trump break the trick?",
        ),
        answer=SENTENCES["led_trump_breaks"],
        assumptions={
            False: "A led trump is a led suit like any other.",
            True: "A led trump breaks the trick, so any trump may follow.",
        },
        # The second call tells this apart from having no duty to beat at all.
        cases=(case("diamonds", "8d", "Jd 4d"), _ABLE_TO_BEAT),
        stakes="There is a trump on the table, but nobody has failed to follow suit.",
        needs="must_beat",
    ),
    Topic(
        key="order",
        weight="vital",
        question="In what order do the cards come back?",
        also=("In what order do they come back?",),
        also_assumed={"The cards come back in hand order.": True},
        assumptions={
            True: "The cards come back in the order of the hand.",
            False: "The cards may come back in any order.",
        },
        answer="In the order that they have in the hand.",
        cases=(case("clubs", "", "Th 2s Ad 9c"),),
        stakes="Every card may be played. Sorted, or taken from a set, they are the wrong answer.",
        mistakes=("order_lost",),
    ),
    Topic(
        key="invalid",
        weight="vital",
        question="Can the input be invalid?",
        cues=("invalid", "valid"),
        assumptions={True: "The input is always valid.", False: "I must reject invalid input."},
        answer="You can trust it: 0 to 3 cards on the table, 1 to 13 in the hand, all different.",
        stakes="An empty table looks like bad input, but it is valid: the player leads.",
    ),
    Topic(
        key="form",
        weight="vital",
        question="How do cards come in and results go out?",
        also=("What should I return?",),
        assumptions={
            True: "Cards are strings, and I return a list of all the playable ones.",
            False: "Cards are strings, and I return the best one to play.",
        },
        answer='I call `legal_cards("hearts", ["6s", "9s"], ["Tc", "Ah"])`: trumps, the table in '
        "order, the hand. Suits on cards are c, d, h and s, and T is the ten. Return a list of "
        "every playable card. `legal_cards_tests(legal_cards)` fails an `assert` if "
        "`legal_cards` is wrong.",
        stakes='Trumps arrive as "hearts" but the cards say "h", and the answer is a list.',
        mistakes=("trump_name", "cheapest_winner", "highest_winner", "first_card_only"),
    ),
    Topic(
        key="ranks",
        weight="fair",
        question="How do the ranks run?",
        also=("What is the order of the ranks?", "Is the ace high or low?"),
        cues=("ace",),
        assumptions={
            True: "Ranks run from the two up to the ace, in every suit.",
            False: "The ace is the lowest rank.",
        },
        answer="Low to high: 2 3 4 5 6 7 8 9 T J Q K A, in trumps as in the other suits.",
        cases=(case("clubs", "Kh", "Ah Th"),),
        stakes="If there is a duty to beat the king, everything turns on which of these does.",
        mistakes=("ace_low",),
        needs="must_beat",
    ),
    Topic(
        key="discard",
        weight="fair",
        question="What if I have neither the led suit nor a trump?",
        assumptions={
            True: "With neither, I may discard any card, and it counts for nothing.",
            False: "With neither, I must play my highest card.",
        },
        answer="Then any card will do. Such a discard counts for nothing, however high: nobody "
        "has to beat it, and it does not break the trick.",
        cases=(case("hearts", "6s Ad", "Kc 3d"),),
        stakes="The hand has no spade and no heart, and the ace on the table is a discard.",
        mistakes=("nothing_when_void", "discard_breaks", "discard_counts"),
    ),
    idle(
        "scoring",
        "How are tricks scored?",
        "Leave scoring out.",
        right="Scoring is not part of the job.",
        wrong="Each trick scores a point, and I keep the score.",
    ),
    idle(
        "bidding",
        "Who chooses trumps?",
        "That is settled before your code is called.",
        right="Trumps are chosen before my code is called.",
        wrong="My code chooses trumps.",
    ),
    idle(
        "seating",
        "Does play go clockwise?",
        "It makes no difference: you get the cards in the order in which they were played.",
        right="The direction of play makes no difference.",
        wrong="I need to know where each player sits.",
    ),
    CLASSES,
)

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
        also=("Every family plays it differently. How would you add house rules?",),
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
        also=("You can't try every position. So how would you test it properly?",),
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
        also=("Here is the record of a whole deal. Did anyone cheat?",),
        model_answer="I replay it. For each card in turn, I check that it is among that player's "
        "legal cards, then take it out of their hand. The winner of each trick leads the next. I "
        "report the first illegal card, with its trick and the rule. If the hands were not "
        "recorded, I rebuild them: a player held exactly the cards that they went on to play.",
        lesson="11_interview_tricks",
    ),
)

_CODE, _TESTS = ("legal_cards",), ("legal_cards_tests",)
_MARKS = (
    Mark(
        "The open points agreed before coding",
        "the rules of play, and also the form of the input and of the result.",
        (),
        "My own list had the open points before I saw the interviewer's.",
        ("11_interview_tricks",),
    ),
    Mark(
        "Ranks ordered as ranks, not letters",
        "whether your code picks the higher card, wherever it compares two ranks.",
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
    Mark(
        'One branch per rule, with "higher, else any" written once',
        "only whether the answers are right. The shape of the code is for you to check.",
        (Measure("Positions answered rightly", "all", _CODE),),
        'My code is clear: it reads like the rules, and says "higher, else any" at most once.',
        ("02_following_suit", "03_trumps"),
    ),
    Mark(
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
    Mark(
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
    referee=lambda args, rules: Cards(legal_cards(args[0], args[1], args[2], rules)),
    test_advice="The last mark needs a test for every branch: each different situation that a "
    "player can be in.",
    topics=_TOPICS,
    hints=(
        "Which rules did I tell you, and which did you bring with you?",
        "Find the suit that you must play first.",
        "Then ask whether there is a card to beat.",
        'If you need "the higher cards, or else all of them", make it one helper.',
    ),
    follow_ups=_FOLLOW_UPS,
    marks=_MARKS,
)

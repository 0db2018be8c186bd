"""The poker interview: its prompt, questions, hints, follow-ups and marks."""

from cardlib.house_rules import SENTENCES
from cardlib.poker import PokerRules, showdown
from cardtutor.checker.exercise import Args
from cardtutor.checker.kinds.suite import CAUGHT
from cardtutor.games.poker.interview_measures import CORNERS, EQUAL, TASKS, UNEQUAL
from cardtutor.games.script import CLASSES, FollowUp, Mark, Measure, Problem, Topic, case, idle


def _both_seats(hand: str, other: str) -> tuple[Args, ...]:
    return case(hand, other), case(other, hand)


_WHOLE_ORDER = "What is the order of the categories?", "What beats what?"
_TOPICS = (
    Topic(
        key="flush_beats_straight",
        weight="vital",
        question="Does a straight beat a flush here?",
        also=(*_WHOLE_ORDER, "Which is better, a straight or a flush?"),
        answer=SENTENCES["flush_beats_straight"],
        assumptions={False: "A straight beats a flush.", True: "A flush beats a straight."},
        cases=_both_seats("9c Td Jh", "2s 8s Ks"),
        stakes="A straight meets a flush.",
    ),
    Topic(
        key="trips_beat_straight_flush",
        weight="vital",
        question="Which category is the best?",
        also=(
            *_WHOLE_ORDER,
            "And at the top?",
            "Does a straight flush beat three of a kind?",
            "What is the best hand?",
        ),
        answer=SENTENCES["trips_beat_straight_flush"],
        assumptions={
            False: "A straight flush is the best hand.",
            True: "Three of a kind is the best hand.",
        },
        cases=_both_seats("5h 6h 7h", "Qc Qd Qs"),
        stakes="A straight flush meets three of a kind.",
    ),
    Topic(
        key="ace",
        weight="vital",
        question="What may the ace do?",
        also=("Is the ace high or low?", "Is A-2-3 a straight?", "Is K-A-2?", "Is Q-K-A?"),
        cues=("ace", "A-2-3", "K-A-2", "Q-K-A"),
        answer=SENTENCES["ace"],
        assumptions={
            "high or low": "A-2-3 is a straight, but K-A-2 is not.",
            "high only": "The ace is only ever high.",
            "round the corner": "A-2-3 and K-A-2 are both straights.",
        },
        cases=(*_both_seats("Ac 2d 3h", "9s 9d 4h"), *_both_seats("Kc Ad 2h", "9s 9d 4h")),
        stakes="The hand with the ace beats the pair only if it is a straight.",
    ),
    Topic(
        key="suits_break_ties",
        weight="vital",
        question="What happens to equal hands?",
        also=("Do suits break the tie?", "Do suits matter?"),
        cues=("tie", "equal"),
        also_assumed={"Suits never decide.": False, "Suits break ties.": True},
        answer=SENTENCES["suits_break_ties"],
        assumptions={False: "Equal hands tie.", True: "Suits decide between equal hands."},
        cases=_both_seats("Kc 9d 3h", "Ks 9h 3c"),
        stakes="The two hands differ only in their suits.",
        mistakes=("ties_to_a", "ties_to_b"),
    ),
    Topic(
        key="job",
        weight="vital",
        question="Is the job one dealt round, two given hands, or win rates over many?",
        also=("Is the job one dealt round, two given hands, or win rates over many rounds?",),
        cues=("rates",),
        assumptions={
            True: "You want one round dealt, and any two given hands judged.",
            False: "You want win rates over many rounds.",
        },
        answer="One round, for two players with three cards each. I want `deal` to deal it, "
        "`winner` to judge any two hands, and tests. No win rates, and nothing more general.",
        stakes="A program that only deals for itself cannot be given two hands to judge, and one "
        "that prints win rates never says who won.",
    ),
    Topic(
        key="form",
        weight="vital",
        question="How do hands come in and results go out?",
        also=("What should I return?",),
        assumptions={
            True: 'Hands are lists of strings, and I return "A", "B" or "tie".',
            False: "Hands are lists of strings, and I return the winning hand.",
        },
        answer='A hand is a list such as `["Th", "4c", "As"]`, in any order, and always valid. '
        'Ranks are 23456789TJQKA and suits cdhs. `winner(hand_a, hand_b)` returns `"A"`, `"B"` or '
        '`"tie"`. `deal` returns two hands. `winner_tests(winner)` fails an `assert` if '
        "`winner` is wrong.",
        stakes='The ten arrives as "Th", not "10h", and neither True nor a hand is the answer.',
    ),
    Topic(
        key="replay",
        weight="vital",
        question="Must a deal be replayable?",
        cues=("replayable", "seed"),
        assumptions={
            True: "The same seed must give the same deal.",
            False: "Any random deal will do, with no way to repeat it.",
        },
        answer="`deal(seed)` must give the same two hands whenever it gets the same seed. Every "
        "deal is equally likely, from one deck of 52 with no jokers.",
        stakes="Suppose that your program misjudged a rare deal once. Without a seed, you could "
        "not make it deal those cards again.",
    ),
    Topic(
        key="categories",
        weight="fair",
        question="What categories of hand are there?",
        also=(*_WHOLE_ORDER, "What are the categories?"),
        assumptions={
            True: "There are six categories, with pair and high card at the bottom.",
            False: "The categories rank just as in five-card poker.",
        },
        answer="Six. The top two are straight flush (three consecutive ranks of one suit) and "
        "three of a kind: ask me which is better. The next two are straight (consecutive ranks) "
        "and flush (one suit): ask me about those too. Then comes pair, and last high card.",
        cases=(case("2c 2d 2h", "9c Td Jh"),),
        stakes="With five cards, a straight would beat three of a kind.",
        mistakes=("five_card_order", "trips_below_straight", "pair_beats_flush"),
    ),
    Topic(
        key="kicker",
        weight="fair",
        question="What decides between two hands of one category?",
        also=("Within a category?",),
        assumptions={
            True: "Cards compare from the top down, but a pair comes before its odd card.",
            False: "Only the highest card counts between hands of one category.",
        },
        answer="The top card, then the middle one, then the lowest. Between pairs, the higher "
        "pair, and then the odd card.",
        cases=(case("8c 8d Ah", "9h 9s 4c"),),
        stakes="The highest card on the table is in the losing hand.",
        mistakes=("kicker_by_rank", "kicker_ignored", "top_card_only", "all_top_card_only"),
    ),
    idle(
        "betting",
        "How does the betting work?",
        "Leave betting out.",
        right="There is no betting.",
        wrong="Each player bets once before the cards are shown.",
    ),
    idle(
        "dealing_order",
        "Are the cards dealt one at a time or three at once?",
        "From a shuffled deck it comes to the same. Do as you like.",
        right="The order of dealing is up to me.",
        wrong="The cards must be dealt one at a time.",
    ),
    idle(
        "storage",
        "Where should past rounds be stored?",
        "Nowhere. Nothing needs to be kept.",
        right="Past rounds need not be stored.",
        wrong="Every round goes into a log.",
    ),
    CLASSES,
)

_FOLLOW_UPS = (
    FollowUp(
        key="chance",
        question="A holds a given hand. What is A's chance of winning? Would you count or "
        "simulate?",
        also=("A holds queen, six, four. What is A's chance? Would you count or simulate?",),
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
        also=("Ten million rounds take too long. What do you do?",),
        model_answer="I profile before I change anything. Shuffling 52 cards to use six tends to "
        "cost more than judging them, so I draw only what I need. Then I work out the 22,100 "
        "values once and look them up, and then deal many rounds at a time in arrays. After each "
        "step I time it again, and check the result against an exact count.",
        lesson="09_speed",
    ),
)

_RANKERS, _TESTS = ("winner", "hand_value"), ("winner_tests", "category_tests")
_MARKS = (
    Mark(
        "Order, ace and ties agreed before coding",
        "those three, and the other open points too: the job, the form and the seed.",
        (),
        "My own list had the open points before I saw the interviewer's.",
        ("12_interview_poker",),
    ),
    Mark(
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
    Mark(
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
    Mark(
        "A winner or a true tie, for two players and three cards only, case by case",
        "whether the answers are right, not how general the code is.",
        (
            Measure("Showdowns judged rightly", "all", ("winner",)),
            Measure("Of those, between equal ranks", EQUAL, ("winner",)),
        ),
        "I wrote for two players and three cards, and generalised nothing unasked.",
        ("05_showdown",),
    ),
    Mark(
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
    referee=lambda hands, rules: showdown(hands[0], hands[1], rules).winner,
    test_advice="The last mark needs tests that check all 22,100 hands. One way: play each hand "
    "against three other cards, and assert that swapping the two hands swaps the result.",
    topics=_TOPICS,
    hints=(
        "Which rules did I tell you, and which did you bring with you?",
        "Make each hand one value, so that one comparison decides.",
        "A tuple will do: the category's place, then the ranks in the order in which they decide.",
        "Try A-2-3, two hands with the same pair, and two equal hands.",
    ),
    follow_ups=_FOLLOW_UPS,
    marks=_MARKS,
)

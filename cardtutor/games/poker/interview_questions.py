"""What a candidate can ask in the poker interview, and the answers."""

from cardlib.house_rules import SENTENCES
from cardtutor.checker.exercise import Args
from cardtutor.games import common_questions
from cardtutor.games.script import Topic, aside, case, idle


def _both_seats(hand: str, other: str) -> tuple[Args, ...]:
    return case(hand, other), case(other, hand)


TOPICS = (
    Topic(
        key="flush_beats_straight",
        weight="vital",
        question="Does a straight beat a flush here?",
        answer=SENTENCES["flush_beats_straight"],
        assumptions={False: "A straight beats a flush.", True: "A flush beats a straight."},
        cases=_both_seats("9c Td Jh", "2s 8s Ks"),
        stakes="A straight meets a flush.",
    ),
    Topic(
        key="trips_beat_straight_flush",
        weight="vital",
        question="Which category is the best?",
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
    common_questions.CLASSES,
)

ASIDES = (
    *common_questions.ASIDES,
    aside(
        "players",
        "How many players are there, and how many cards has each?",
        "Always two players, with three cards each.",
    ),
    aside(
        "shared_cards",
        "Are any cards shared or exchanged?",
        "Each player has just the three cards that were dealt. None is shared or exchanged.",
    ),
    aside(
        "bad_input",
        "Can the input be invalid?",
        "You can trust it: each hand is three real cards, and all six are different.",
    ),
)

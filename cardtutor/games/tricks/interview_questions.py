"""What a candidate can ask in the trick interview, and the answers."""

from cardlib.house_rules import SENTENCES
from cardtutor.games import common_questions
from cardtutor.games.script import Topic, aside, case, idle

_ABLE_TO_BEAT = case("diamonds", "4h 9h", "Jh 5h")

TOPICS = (
    Topic(
        key="must_beat",
        weight="vital",
        question="Must I beat the led suit?",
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
        assumptions={True: "The input is always valid.", False: "I must reject invalid input."},
        answer="You can trust it: 0 to 3 cards on the table, 1 to 13 in the hand, all different.",
        stakes="An empty table looks like bad input, but it is valid: the player leads.",
    ),
    Topic(
        key="form",
        weight="vital",
        question="How do cards come in and results go out?",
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
    common_questions.CLASSES,
)

ASIDES = (
    *common_questions.ASIDES,
    aside(
        "following",
        "Must I follow suit?",
        "If you hold a card of the led suit, you must play that suit, even if you hold trumps too.",
    ),
    aside(
        "leading",
        "What may I lead?",
        "When the table is empty, you lead. You may lead any card, a trump included.",
    ),
    aside(
        "who_leads",
        "Who leads, and how do I know the led suit?",
        "Who leads is settled before your code is called. You get the table in the order of play, "
        "so its first card gives the led suit.",
    ),
    aside(
        "partner",
        "What if my partner is winning the trick?",
        "There are no partners. The rules are the same whoever is winning.",
    ),
    aside(
        "trick_winner",
        "Who wins the trick?",
        "The highest trump wins, or with no trump the highest card of the led suit. Your code need "
        "not work that out: it only says which cards may be played.",
    ),
    aside("no_trumps", "Is there always a trump suit?", "One of the four suits is always trumps."),
    aside(
        "sizes",
        "How many players are there, and how many cards has each?",
        "Four players. Your hand has 1 to 13 cards, and 0 to 3 cards are on the table.",
    ),
)

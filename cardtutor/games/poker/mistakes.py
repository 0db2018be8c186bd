"""The known mistakes in category, hand_value and winner. faulty.py has their switches.

A mistake in reading one hand goes in _MISREADINGS, which all three exercises share. `winner` also
has every mistake of `hand_value`.
"""

from dataclasses import replace

from cardtutor.checker.exercise import Mistake
from cardtutor.checker.mistake import house_rule
from cardtutor.games.rank_mistakes import ACE_LOW, CHARACTERS, KING_BELOW_QUEEN

_SORT_FIRST = "Cards arrive in any order. Sort their values first."
_BOTH_GAPS = "In a straight, both steps between the sorted values are exactly one."
_BOTH_FIRST = "A straight flush passes both tests, so ask for it before either."
_ANY_TWO = "Any two of the three cards can be the pair. Try counting the different ranks."
_ALL_SUITS = "A flush needs all three suits to be the same."
_A23_IS_A_STRAIGHT = "Make A-2-3 part of your test for a straight, and the rest follows."
_PAIR_THEN_KICKER = "Compare the pair's rank first, and then the odd card, high or low."
_IN_TURN = "Compare the top cards, then the middle ones, then the lowest: a tuple does just that."
_SPILLS = "Ranks go up to 14, so each weight must be 15 times the next. Or use a tuple."
_LOW_ACE = "In A-2-3 the ace is low, so its top card is the 3."
_RANKING = "Check your order of the categories against the rules."

_MISREADINGS = (
    house_rule("a23_missed", "misses the straight A-2-3", ace="high only"),
    house_rule("ka2_accepted", "accepts K-A-2 as a straight", ace="round the corner"),
    house_rule("standard_ace", "treats the ace as in the standard rules", ace="high or low"),
    Mistake(
        "wrong_corner",
        "takes K-A-2 for a straight in place of A-2-3",
        "An ace can end a straight, but cannot be in its middle.",
        group="ace",
    ),
    Mistake(
        "any_ace_two",
        "takes an ace and a two for a straight, whatever the third rank",
        "The special case needs all three ranks: ace, two and three.",
        group="ace",
    ),
    Mistake(
        "suited_a23_straight", "calls a suited A-2-3 a plain straight", _A23_IS_A_STRAIGHT, "ace"
    ),
    Mistake("suited_a23_flush", "calls a suited A-2-3 a plain flush", _A23_IS_A_STRAIGHT, "ace"),
    CHARACTERS,
    KING_BELOW_QUEEN,
    Mistake("queen_below_jack", "ranks the jack above the queen", KING_BELOW_QUEEN.advice, "ranks"),
    Mistake(
        "faces_count_ten",
        "counts the jack, queen and king as tens",
        "That is blackjack. Here each rank has a value of its own.",
        group="ranks",
    ),
    Mistake(
        "sorted_as_text",
        "sorts the cards as text before it looks for a straight",
        "As text the order is A, J, K, Q, T. Sort the values, not the strings.",
        group="ranks",
    ),
    Mistake("assumes_rising", "assumes that the hand is sorted, low to high", _SORT_FIRST, "ranks"),
    Mistake(
        "assumes_falling", "assumes that the hand is sorted, high to low", _SORT_FIRST, "ranks"
    ),
    Mistake(
        "span_of_two",
        "takes any span of two for a straight, such as 5-5-7",
        "A straight also needs three different ranks.",
        group="run",
    ),
    Mistake("even_steps", "takes any even steps for a straight, such as 2-4-6", _BOTH_GAPS, "run"),
    Mistake("lower_gap_only", "checks only the lower two cards of a straight", _BOTH_GAPS, "run"),
    Mistake("upper_gap_only", "checks only the upper two cards of a straight", _BOTH_GAPS, "run"),
    Mistake("flush_tested_first", "calls a straight flush a flush", _BOTH_FIRST, "both"),
    Mistake("straight_tested_first", "calls a straight flush a straight", _BOTH_FIRST, "both"),
    Mistake(
        "pair_tested_first",
        "calls three of a kind a pair",
        "Three of a kind has two equal ranks too, so ask for it first.",
    ),
    Mistake("trips_by_ends", "finds three of a kind from the first and last cards", _SORT_FIRST),
    Mistake("pair_first_two", "sees a pair only in the first two cards", _ANY_TWO, "pair"),
    Mistake(
        "pair_side_by_side", "sees a pair only if its cards lie side by side", _ANY_TWO, "pair"
    ),
    Mistake("pair_with_first", "misses a pair in the last two cards", _ANY_TWO, "pair"),
    Mistake("pair_top_two", "misses a pair whose odd card is higher", _ANY_TWO, "pair"),
    Mistake("pair_bottom_two", "misses a pair whose odd card is lower", _ANY_TWO, "pair"),
    Mistake("flush_first_two", "finds a flush from the first two suits", _ALL_SUITS, "flush"),
    Mistake("flush_last_two", "finds a flush from the last two suits", _ALL_SUITS, "flush"),
    Mistake("flush_ends", "finds a flush from the first and last suits", _ALL_SUITS, "flush"),
    Mistake("flush_any_neighbours", "finds a flush in two neighbouring cards", _ALL_SUITS, "flush"),
)

CATEGORY_MISTAKES = (
    *_MISREADINGS,
    # A category shows no more of it than this, and a scan that stops short looks the same.
    replace(ACE_LOW, name="misses the straight Q-K-A"),
    Mistake(
        "no_final_return",
        "returns nothing for a high-card hand",
        'After all the tests, end with `return "high card"`.',
    ),
)

VALUE_MISTAKES = (
    *_MISREADINGS,
    ACE_LOW,
    house_rule(
        "flush_beats_straight",
        "ranks a flush above a straight, as five-card poker does",
        flush_beats_straight=True,
    ),
    house_rule(
        "straight_beats_flush", "ranks a straight above a flush", flush_beats_straight=False
    ),
    house_rule(
        "trips_on_top",
        "ranks three of a kind above a straight flush",
        trips_beat_straight_flush=True,
    ),
    house_rule(
        "straight_flush_on_top",
        "ranks a straight flush above three of a kind",
        trips_beat_straight_flush=False,
    ),
    house_rule("suits_break_ties", "lets suits break ties", suits_break_ties=True),
    house_rule("suits_ignored", "never lets suits break a tie", suits_break_ties=False),
    Mistake(
        "five_card_order",
        "uses the five-card order: flush, then straight, then three of a kind",
        _RANKING,
        group="order",
    ),
    Mistake("trips_below_straight", "ranks a straight above three of a kind", _RANKING, "order"),
    Mistake("pair_beats_flush", "ranks a pair above a flush", _RANKING, "order"),
    Mistake(
        "categories_reversed",
        "has the categories upside down",
        "The best category needs the greatest number.",
        group="order",
    ),
    Mistake(
        "categories_as_text",
        "compares the categories' names alphabetically",
        "Turn each category into a number first.",
        group="order",
    ),
    Mistake("category_ignored", "ignores the category", "The category comes first.", "order"),
    Mistake(
        "ranks_before_category",
        "compares the ranks before the category",
        "Tuples compare from the left, so the category goes first.",
        group="order",
    ),
    Mistake(
        "a23_best",
        "ranks A-2-3 as the highest straight",
        _LOW_ACE,
        group="ace",
    ),
    Mistake(
        "a23_by_its_ace",
        "ranks the straight A-2-3 as ace-high",
        _LOW_ACE,
        group="ace",
    ),
    Mistake(
        "every_ace_low",
        "counts every straight with an ace as the low one",
        "Q-K-A has an ace too, and is the best straight. Test for all three ranks of A-2-3.",
        group="ace",
    ),
    Mistake("a23_equals_best", "ranks A-2-3 level with Q-K-A", _LOW_ACE, "ace"),
    Mistake("unmade_unsorted", "compares flushes and high cards unsorted", _SORT_FIRST, "ranks"),
    Mistake(
        "ties_as_text",
        "compares hands of one category by their ranks as characters",
        CHARACTERS.advice,
        "ranks",
    ),
    Mistake(
        "ties_unsorted", "compares the ranks in the order dealt, unsorted", _SORT_FIRST, "ranks"
    ),
    Mistake("kicker_by_rank", "puts a high odd card before the pair", _PAIR_THEN_KICKER, "kicker"),
    Mistake(
        "kicker_first", "lets the odd card decide before the pair", _PAIR_THEN_KICKER, "kicker"
    ),
    Mistake("kicker_only", "compares pairs by the odd card alone", _PAIR_THEN_KICKER, "kicker"),
    Mistake("kicker_ignored", "ignores the odd card of a pair", _PAIR_THEN_KICKER, "kicker"),
    Mistake(
        "kicker_is_top_card", "sees the odd card only if it is high", _PAIR_THEN_KICKER, "kicker"
    ),
    Mistake(
        "kicker_is_lowest_card", "sees the odd card only if it is low", _PAIR_THEN_KICKER, "kicker"
    ),
    Mistake(
        "pair_times_ten", "scores a pair as ten times its rank plus the odd card", _SPILLS, "kicker"
    ),
    Mistake("ranks_summed", "adds the ranks up", _IN_TURN, "ties"),
    Mistake("unpaired_summed", "adds the ranks up, except in a pair", _IN_TURN, "ties"),
    Mistake("all_bottom_up", "compares the cards from the bottom up", _IN_TURN, "ties"),
    Mistake(
        "bottom_up", "compares the cards from the bottom up, except in a pair", _IN_TURN, "ties"
    ),
    Mistake("all_top_card_only", "compares only the top card", _IN_TURN, "ties"),
    Mistake("top_card_only", "compares only the top card, except in a pair", _IN_TURN, "ties"),
    Mistake("flush_top_card_only", "compares only the top card of a flush", _IN_TURN, "ties"),
    Mistake("third_card_ignored", "never looks at the lowest card", _IN_TURN, "ties"),
    Mistake("small_weights", "weighs the three ranks by only 3, 2 and 1", _SPILLS, "ties"),
    Mistake("category_only", "treats all hands of one category as equal", _IN_TURN, "ties"),
)

_THREE_OUTCOMES = "There are three outcomes. Test for greater and for less; what is left is a tie."
WINNER_MISTAKES = (
    *VALUE_MISTAKES,
    Mistake("majority", "counts who wins more of the three cards", _IN_TURN, group="ties"),
    Mistake(
        "hands_as_text",
        "compares the two lists of cards as text",
        "Turn each hand into a value first, and compare those.",
    ),
    Mistake("ties_to_a", "gives a tie to A", _THREE_OUTCOMES, group="tie"),
    Mistake("ties_to_b", "gives a tie to B", _THREE_OUTCOMES, group="tie"),
    Mistake(
        "worse_hand_wins", "lets the worse hand win", "Check the direction of your comparison."
    ),
)

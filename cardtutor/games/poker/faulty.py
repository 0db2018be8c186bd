"""Three-card poker on plain strings, written so that each known mistake can be switched on.

`faulty_category`, `faulty_value` and `faulty_winner` each build a program. They take the house
rules and `slips`, a set of keys from mistakes.py, which describes each mistake in words. With no
slips the program is right. The checker names a learner's mistakes by finding the slips that give
the same answers as the learner's code, and it tries a learner's tests against these programs.

>>> hand = ["5c", "5d", "7h"]
>>> faulty_category(PokerRules(), frozenset())(hand)
'pair'
>>> faulty_category(PokerRules(), frozenset({"span_of_two"}))(hand)
'straight'

The file follows a learner's solution: find the category, give the hand a value, compare two
values. Each slip sits at the step that it spoils, so slips at different steps combine. Where two
spoil the same step, the one that is tested first wins. A mistake that is just another house rule
has no switch here: the checker passes other `rules` instead.

Ranks are numbers, from 2 up to 14 for the ace. Throughout, `dealt` has a hand's three ranks in
the order of its cards, and `ranks` has them from high to low.
"""

from collections.abc import Callable, Sequence
from functools import cache, partial
from typing import Any, NamedTuple, TypeAlias, TypeVar

from cardlib.cards import RANKS
from cardlib.poker import PokerRules
from cardtutor.checker.exercise import Program
from cardtutor.games.tricks.faulty import VALUE, values_with

Hand: TypeAlias = Sequence[str]
Ranks: TypeAlias = tuple[int, ...]
Slips: TypeAlias = frozenset[str]
Answer = TypeVar("Answer")

_ACE = 14
_QKA = (_ACE, 13, 12)
_A23 = (_ACE, 3, 2)
_KA2 = (_ACE, 13, 2)
# The last two, as they count once they are taken for straights: with the ace below the two.
_LOW_A23 = (3, 2, 1)
_LOW_KA2 = (2, 1, 0)
# Each rank as it is written, for the slips that compare text. "0" and "1" are the low ranks above.
_CHARACTER = dict(enumerate(["0", "1", *RANKS]))
# These slips give a card the wrong number before anything else is done with it.
_WRONG_RANK_TABLES = frozenset({"king_below_queen", "queen_below_jack", "faces_count_ten"})
# Most slips in breaking ties leave a pair alone. These treat it like any other three cards.
_PAIRS_NOT_SPECIAL = frozenset(
    {"ranks_summed", "category_only", "all_bottom_up", "all_top_card_only"}
)


class _Reading(NamedTuple):
    """What a program takes a hand to be."""

    category: str
    ranks: Ranks  # From high to low, and _LOW_A23 or _LOW_KA2 for a straight with a low ace.


# Step 1: the category


def faulty_category(rules: PokerRules, slips: Slips) -> Program:
    """Builds `category(hand)`, which returns the name of the hand's category."""

    def category(dealt: Ranks, is_flush: bool) -> str | None:
        name = _read_hand(dealt, is_flush, rules, slips).category
        if name == "high card" and "no_final_return" in slips:
            return None
        return name

    return _taking_cards(category, slips)


def _taking_cards(
    function: Callable[[Ranks, bool], Answer], slips: Slips
) -> Callable[[Hand], Answer]:
    """Turn a function of (dealt, is_flush) into a function of three cards.

    Many hands share their ranks and whether they are a flush, so the answers are cached. A
    diagnosis runs many programs on thousands of hands each.
    """
    cached = cache(function)
    rank_of = values_with(slips & _WRONG_RANK_TABLES)
    is_flush = _flush_test(slips)

    def program(hand: Hand) -> Answer:
        first, second, third = hand
        dealt = (rank_of[first], rank_of[second], rank_of[third])
        return cached(dealt, is_flush(first[1], second[1], third[1]))

    return program


def _flush_test(slips: Slips) -> Callable[[str, str, str], bool]:
    """A function that says whether three suits make a flush."""
    if "flush_first_two" in slips:
        return lambda first, second, third: first == second
    if "flush_last_two" in slips:
        return lambda first, second, third: second == third
    if "flush_ends" in slips:
        return lambda first, second, third: first == third
    if "flush_any_neighbours" in slips:
        return lambda first, second, third: second in (first, third)
    return lambda first, second, third: first == second == third


def _read_hand(dealt: Ranks, is_flush: bool, rules: PokerRules, slips: Slips) -> _Reading:
    ranks = tuple(sorted(dealt, reverse=True))
    if is_flush and "suited_a23_straight" in slips and ranks == _A23 and _knows_a23(rules, slips):
        return _Reading("straight", _LOW_A23)

    straight_ranks = _as_a_straight(ranks, dealt, is_flush, rules, slips)
    is_straight = straight_ranks is not None
    if straight_ranks is not None:
        ranks = straight_ranks
        if _ACE in dealt and "every_ace_low" in slips:
            ranks = _LOW_A23

    if is_straight and is_flush:
        if "flush_tested_first" in slips:
            return _Reading("flush", ranks)
        if "straight_tested_first" in slips:
            return _Reading("straight", ranks)
        return _Reading("straight flush", ranks)
    if _is_three_of_a_kind(ranks, dealt, slips):
        if "pair_tested_first" in slips:
            return _Reading("pair", ranks)
        return _Reading("three of a kind", ranks)
    if is_straight:
        return _Reading("straight", ranks)
    if is_flush:
        return _Reading("flush", ranks)
    if _is_pair(ranks, dealt, slips):
        return _Reading("pair", ranks)
    return _Reading("high card", ranks)


def _knows_a23(rules: PokerRules, slips: Slips) -> bool:
    """Does the program have a special case that makes A-2-3 a straight?"""
    return rules.ace != "high only" and "wrong_corner" not in slips


def _knows_ka2(rules: PokerRules, slips: Slips) -> bool:
    """Does it have one for K-A-2?"""
    return rules.ace == "round the corner" or "wrong_corner" in slips


def _as_a_straight(
    ranks: Ranks, dealt: Ranks, is_flush: bool, rules: PokerRules, slips: Slips
) -> Ranks | None:
    """The ranks as they count in a straight, or None if the program sees no straight."""
    high, middle, low = ranks
    if ranks == _A23 and _knows_a23(rules, slips):
        missed_as_unsorted = "assumes_rising" in slips and dealt != (2, 3, _ACE)
        missed_as_suited = "suited_a23_flush" in slips and is_flush
        if not missed_as_unsorted and not missed_as_suited:
            return _LOW_A23
    elif ranks == _KA2 and _knows_ka2(rules, slips):
        return _LOW_KA2
    elif "any_ace_two" in slips and high == _ACE and low == 2 and middle not in (high, low):
        return ranks
    return ranks if _is_run(ranks, dealt, slips) else None


def _is_run(ranks: Ranks, dealt: Ranks, slips: Slips) -> bool:
    """The ordinary test for a straight: put the ranks in order, and look at the two gaps."""
    if "assumes_rising" in slips:
        low, middle, high = dealt
    elif "assumes_falling" in slips:
        high, middle, low = dealt
    elif "sorted_as_text" in slips:
        low, middle, high = sorted(dealt, key=lambda rank: _CHARACTER[rank])
    elif "characters" in slips:
        low, middle, high = sorted(ord(_CHARACTER[rank]) for rank in dealt)
    else:
        high, middle, low = ranks

    lower_gap, upper_gap = middle - low, high - middle
    if "span_of_two" in slips:
        return high - low == 2
    if "even_steps" in slips:
        return lower_gap == upper_gap and lower_gap != 0
    if "lower_gap_only" in slips:
        return lower_gap == 1 and upper_gap != 0
    if "upper_gap_only" in slips:
        return upper_gap == 1 and lower_gap != 0
    if "ace_low" in slips and ranks == _QKA:
        return False
    return lower_gap == 1 and upper_gap == 1


def _is_three_of_a_kind(ranks: Ranks, dealt: Ranks, slips: Slips) -> bool:
    if "trips_by_ends" in slips and dealt[0] == dealt[2]:
        return True
    return ranks[0] == ranks[2]


def _is_pair(ranks: Ranks, dealt: Ranks, slips: Slips) -> bool:
    first, second, third = dealt
    high, middle, low = ranks
    if "pair_first_two" in slips:
        return first == second
    if "pair_side_by_side" in slips:
        return second in (first, third)
    if "pair_with_first" in slips:
        return first in (second, third)
    if "pair_top_two" in slips:
        return high == middle
    if "pair_bottom_two" in slips:
        return middle == low
    return middle in (high, low)


# Step 2: the value


def faulty_value(rules: PokerRules, slips: Slips) -> Program:
    """Builds `hand_value(hand)`, which returns a tuple that is greater for a better hand.

    The tuple holds the category's level, then the ranks that break a tie within the category,
    and then a suit if the rules let suits break ties.
    """
    levels = _category_levels(rules, slips)

    def level_and_ranks(dealt: Ranks, is_flush: bool) -> tuple[Any, ...]:
        reading = _read_hand(dealt, is_flush, rules, slips)
        level = levels[reading.category]
        tie_breakers = _tie_breakers(reading, dealt, slips)
        if "ranks_before_category" in slips:
            return tie_breakers, level
        return level, tie_breakers

    value = _taking_cards(level_and_ranks, slips)
    if not rules.suits_break_ties:
        return value

    # Only the slips in reading single cards can change which card is the top one.
    read = _taking_cards(partial(_read_hand, rules=rules, slips=frozenset()), slips)

    def value_with_suit(hand: Hand) -> tuple[Any, ...]:
        top_rank = read(hand).ranks[0]
        # The suits' letters are in the order of their worth. A wrong rank may match no card.
        top_suit = max((card[1] for card in hand if VALUE[card] == top_rank), default="")
        return *value(hand), top_suit

    return value_with_suit


def _category_levels(rules: PokerRules, slips: Slips) -> dict[str, int | str]:
    """What each category is compared by. The greater level wins."""
    best_first: list[str] = list(rules.ranking)
    if "five_card_order" in slips:
        best_first[:4] = ["straight flush", "flush", "straight", "three of a kind"]
    elif "trips_below_straight" in slips:
        best_first.remove("three of a kind")
        best_first.insert(best_first.index("straight") + 1, "three of a kind")
    elif "pair_beats_flush" in slips:
        best_first.remove("pair")
        best_first.insert(best_first.index("flush"), "pair")
    elif "categories_reversed" in slips:
        best_first.reverse()
    elif "categories_as_text" in slips:
        return {category: str(category) for category in best_first}

    if "category_ignored" in slips:
        return dict.fromkeys(best_first, 0)
    return {category: -position for position, category in enumerate(best_first)}


def _tie_breakers(reading: _Reading, dealt: Ranks, slips: Slips) -> Ranks:
    """The numbers that decide between two hands of one category, compared from the left."""
    if reading.ranks == _LOW_A23 and "a23_best" in slips:
        return _ACE + 1, _ACE + 1, _ACE + 1
    ranks = _revalued_for_ties(reading.ranks, slips)

    if "ties_unsorted" in slips or "assumes_falling" in slips:
        has_low_ace = 1 in ranks
        return _with_low_aces(dealt) if has_low_ace else dealt
    if "unmade_unsorted" in slips and reading.category in ("flush", "high card"):
        return dealt
    if reading.category == "pair" and "kicker_by_rank" not in slips:
        return _pair_tie_breakers(ranks, slips)
    return _card_by_card(ranks, reading.category, slips)


def _revalued_for_ties(ranks: Ranks, slips: Slips) -> Ranks:
    """Apply the slips that give a rank the wrong worth in a tie. The result is high to low."""
    if ranks == _LOW_A23 and "a23_equals_best" in slips:
        ranks = _QKA
    elif ranks == _LOW_A23 and "a23_by_its_ace" in slips:
        ranks = _A23
    if "characters" in slips or "ties_as_text" in slips:
        ranks = tuple(ord(_CHARACTER[rank]) for rank in ranks)
    if "ace_low" in slips:
        ranks = _with_low_aces(ranks)
    return tuple(sorted(ranks, reverse=True))


def _with_low_aces(ranks: Ranks) -> Ranks:
    return tuple(1 if rank == _ACE else rank for rank in ranks)


def _pair_tie_breakers(ranks: Ranks, slips: Slips) -> Ranks:
    """By the rules the pair decides first, and then the kicker, which is the odd card."""
    high, pair, low = ranks  # The middle card is always one of the pair.
    kicker = high + low - pair  # One of these two is the pair's other card.
    if "kicker_first" in slips:
        return kicker, pair, pair
    if "kicker_only" in slips:
        return (kicker,)
    if "kicker_ignored" in slips:
        return (pair,)
    if "pair_times_ten" in slips:
        return (10 * pair + kicker,)
    if "kicker_is_top_card" in slips:
        return pair, high
    if "kicker_is_lowest_card" in slips:
        return pair, low
    if slips & _PAIRS_NOT_SPECIAL:
        return _card_by_card(ranks, "pair", slips)
    return pair, pair, kicker


def _card_by_card(ranks: Ranks, category: str, slips: Slips) -> Ranks:
    """By the rules the top card decides first, then the middle one, then the lowest."""
    high, middle, low = ranks
    if "ranks_summed" in slips or "unpaired_summed" in slips:
        return (high + middle + low,)
    if "small_weights" in slips:
        return (3 * high + 2 * middle + low,)
    if "bottom_up" in slips or "all_bottom_up" in slips:
        return low, middle, high
    if "top_card_only" in slips or "all_top_card_only" in slips:
        return (high,)
    if "flush_top_card_only" in slips and category == "flush":
        return (high,)
    if "third_card_ignored" in slips:
        return high, middle
    if "category_only" in slips:
        return ()
    return high, middle, low


# Step 3: the winner


def faulty_winner(rules: PokerRules, slips: Slips) -> Program:
    """Builds `winner(hand_a, hand_b)`, which returns "A", "B" or "tie"."""
    hand_value = faulty_value(rules, slips)

    def scores(hand_a: Hand, hand_b: Hand) -> tuple[Any, Any]:
        """The two things that the program compares."""
        if "hands_as_text" in slips:
            return list(hand_a), list(hand_b)
        value_a, value_b = hand_value(hand_a), hand_value(hand_b)
        if "majority" in slips:
            level_a, ranks_a, *_ = value_a
            level_b, ranks_b, *_ = value_b
            if level_a == level_b:
                return _cards_won(ranks_a, ranks_b), _cards_won(ranks_b, ranks_a)
        return value_a, value_b

    def winner(hand_a: Hand, hand_b: Hand) -> str:
        score_a, score_b = scores(hand_a, hand_b)
        if score_a > score_b:
            return "B" if "worse_hand_wins" in slips else "A"
        if score_a < score_b:
            return "A" if "worse_hand_wins" in slips else "B"
        if "ties_to_a" in slips:
            return "A"
        if "ties_to_b" in slips:
            return "B"
        return "tie"

    return winner


def _cards_won(mine: Ranks, theirs: Ranks) -> int:
    """In how many positions my rank is the higher one."""
    return sum(1 for my, their in zip(mine, theirs, strict=False) if my > their)

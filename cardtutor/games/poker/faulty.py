"""category, hand_value and winner on plain strings, with a switch for each known mistake."""

from collections.abc import Callable, Sequence
from functools import cache
from operator import gt
from typing import Any, TypeAlias

from cardlib.poker import PokerRules
from cardtutor.checker.exercise import Program
from cardtutor.games.tricks.faulty import VALUE, values_with

Ranks: TypeAlias = tuple[int, ...]
Reading: TypeAlias = tuple[str | None, Ranks]  # A category, and the ranks from high to low.
_A23, _KA2, _QKA = (14, 3, 2), (14, 13, 2), (14, 13, 12)
_LETTER = {value: card[0] for card, value in VALUE.items()} | {1: "1", 0: "0"}
_HASTY_FLUSHES: dict[str, Callable[[str, str, str], bool]] = {
    "flush_first_two": lambda a, b, c: a == b,
    "flush_last_two": lambda a, b, c: b == c,
    "flush_ends": lambda a, b, c: a == c,
    "flush_any_neighbours": lambda a, b, c: b in (a, c),
}


def _is_run(ranks: Ranks, dealt: Ranks, slips: frozenset[str]) -> bool:
    high, mid, low = ranks
    if "assumes_rising" in slips:
        low, mid, high = dealt
    elif "assumes_falling" in slips:
        high, mid, low = dealt
    elif "sorted_as_text" in slips:
        low, mid, high = sorted(dealt, key=_LETTER.__getitem__)
    elif "characters" in slips:
        low, mid, high = sorted(ord(_LETTER[rank]) for rank in dealt)
    if "span_of_two" in slips:
        return high - low == 2
    if "even_steps" in slips:
        return high - mid == mid - low != 0
    if "lower_gap_only" in slips:
        return mid - low == 1 and high != mid
    if "upper_gap_only" in slips:
        return high - mid == 1 and mid != low
    if "ace_low" in slips and ranks == _QKA:
        return False
    return high == mid + 1 == low + 2


def _is_pair(ranks: Ranks, dealt: Ranks, slips: frozenset[str]) -> bool:
    if "pair_first_two" in slips:
        return dealt[0] == dealt[1]
    if "pair_side_by_side" in slips:
        return dealt[1] in (dealt[0], dealt[2])
    if "pair_with_first" in slips:
        return dealt[0] in dealt[1:]
    if "pair_top_two" in slips:
        return ranks[0] == ranks[1]
    if "pair_bottom_two" in slips:
        return ranks[1] == ranks[2]
    return ranks[1] in (ranks[0], ranks[2])


def _read(dealt: Ranks, flush: bool, rules: PokerRules, slips: frozenset[str]) -> Reading:
    ranks = tuple(sorted(dealt, reverse=True))
    straight = _is_run(ranks, dealt, slips)
    if ranks == _A23 and rules.ace != "high only" and "wrong_corner" not in slips:
        in_order = dealt == _A23[::-1] or "assumes_rising" not in slips
        if flush and "suited_a23_straight" in slips:
            return "straight", (3, 2, 1)
        if in_order and not (flush and "suited_a23_flush" in slips):
            straight, ranks = True, (3, 2, 1)
    elif ranks == _KA2 and (rules.ace == "round the corner" or "wrong_corner" in slips):
        straight, ranks = True, (2, 1, 0)
    elif "any_ace_two" in slips and ranks[0] == 14 > ranks[1] > ranks[2] == 2:
        straight = True
    if straight and 14 in dealt and "every_ace_low" in slips:
        ranks = (3, 2, 1)

    if straight and flush:
        if "flush_tested_first" in slips:
            return "flush", ranks
        return "straight" if "straight_tested_first" in slips else "straight flush", ranks
    if ranks[0] == ranks[2] or ("trips_by_ends" in slips and dealt[0] == dealt[2]):
        return "pair" if "pair_tested_first" in slips else "three of a kind", ranks
    if straight:
        return "straight", ranks
    if flush:
        return "flush", ranks
    if _is_pair(ranks, dealt, slips):
        return "pair", ranks
    return None if "no_final_return" in slips else "high card", ranks


def _by_ranks_and_flush(judge: Callable[[Ranks, bool], Any], slips: frozenset[str]) -> Program:
    """Nothing else about a hand matters, so each such combination is judged once."""
    judge = cache(judge)
    value = values_with(slips & {"king_below_queen", "queen_below_jack", "faces_count_ten"})
    hasty = next((test for slip, test in _HASTY_FLUSHES.items() if slip in slips), None)

    def program(hand: Sequence[str]) -> Any:
        a, b, c = hand
        flush = hasty(a[1], b[1], c[1]) if hasty else a[1] == b[1] == c[1]
        return judge((value[a], value[b], value[c]), flush)

    return program


def faulty_category(rules: PokerRules, slips: frozenset[str]) -> Program:
    return _by_ranks_and_flush(lambda dealt, flush: _read(dealt, flush, rules, slips)[0], slips)


def _level(category: str, rules: PokerRules, slips: frozenset[str]) -> Any:
    ranking: list[str] = list(rules.ranking)
    if "five_card_order" in slips:
        ranking[:4] = "straight flush", "flush", "straight", "three of a kind"
    elif "trips_below_straight" in slips:
        ranking.remove("three of a kind")
        ranking.insert(ranking.index("straight") + 1, "three of a kind")
    elif "pair_beats_flush" in slips:
        ranking.remove("pair")
        ranking.insert(ranking.index("flush"), "pair")
    elif "categories_reversed" in slips:
        ranking.reverse()
    elif "categories_as_text" in slips:
        return category
    return 0 if "category_ignored" in slips else -ranking.index(category)


def _tie_breaks(category: str, ranks: Ranks, dealt: Ranks, slips: frozenset[str]) -> Ranks:
    if ranks == (3, 2, 1) and "a23_best" in slips:
        return 15, 15, 15
    if ranks == (3, 2, 1) and "a23_equals_best" in slips:
        ranks = _QKA
    if ranks == (3, 2, 1) and "a23_by_its_ace" in slips:
        ranks = _A23
    if "characters" in slips or "ties_as_text" in slips:
        ranks = tuple(sorted((ord(_LETTER[rank]) for rank in ranks), reverse=True))
    if "ace_low" in slips:
        ranks = tuple(sorted((1 if rank == 14 else rank for rank in ranks), reverse=True))
    if "ties_unsorted" in slips or "assumes_falling" in slips:
        return tuple(1 if rank == 14 and 1 in ranks else rank for rank in dealt)
    if "unmade_unsorted" in slips and category in ("flush", "high card"):
        return dealt

    if category == "pair" and "kicker_by_rank" not in slips:
        pair, odd = ranks[1], sum(ranks) - 2 * ranks[1]
        if "kicker_first" in slips:
            return odd, pair, pair
        if "kicker_only" in slips:
            return (odd,)
        if "kicker_ignored" in slips:
            return (pair,)
        if "pair_times_ten" in slips:
            return (10 * pair + odd,)
        if "kicker_is_top_card" in slips:
            return pair, ranks[0]
        if "kicker_is_lowest_card" in slips:
            return pair, ranks[2]
        if not slips & {"ranks_summed", "category_only", "all_bottom_up", "all_top_card_only"}:
            return pair, pair, odd
    if slips & {"ranks_summed", "unpaired_summed"}:
        return (sum(ranks),)
    if "small_weights" in slips:
        return (3 * ranks[0] + 2 * ranks[1] + ranks[2],)
    if slips & {"bottom_up", "all_bottom_up"}:
        return ranks[::-1]
    if slips & {"top_card_only", "all_top_card_only"}:
        return ranks[:1]
    if category == "flush" and "flush_top_card_only" in slips:
        return ranks[:1]
    if "third_card_ignored" in slips:
        return ranks[:2]
    return () if "category_only" in slips else ranks


def faulty_value(rules: PokerRules, slips: frozenset[str]) -> Program:
    level_of = cache(lambda category: _level(category, rules, slips))

    def strength(dealt: Ranks, flush: bool) -> tuple[Any, ...]:
        category, ranks = _read(dealt, flush, rules, slips)
        assert category
        level, ties = level_of(category), _tie_breaks(category, ranks, dealt, slips)
        return (ties, level) if "ranks_before_category" in slips else (level, ties)

    value = _by_ranks_and_flush(strength, slips)
    if not rules.suits_break_ties:
        return value
    read = _by_ranks_and_flush(lambda dealt, flush: _read(dealt, flush, rules, frozenset()), slips)

    def value_with_suit(hand: Sequence[str]) -> tuple[Any, ...]:
        top = read(hand)[1][0]
        return *value(hand), max([card[1] for card in hand if VALUE[card] == top], default="")

    return value_with_suit


def _cards_won(mine: Ranks, theirs: Ranks) -> Any:
    return sum(map(gt, mine, theirs))


def faulty_winner(rules: PokerRules, slips: frozenset[str]) -> Program:
    value: Program = list if "hands_as_text" in slips else faulty_value(rules, slips)
    by_majority = "majority" in slips and "hands_as_text" not in slips
    better, worse = "BA" if "worse_hand_wins" in slips else "AB"
    equal = "A" if "ties_to_a" in slips else "B" if "ties_to_b" in slips else "tie"

    def winner(hand_a: Sequence[str], hand_b: Sequence[str]) -> str:
        a, b = value(hand_a), value(hand_b)
        if by_majority and a[0] == b[0]:
            a, b = _cards_won(a[1], b[1]), _cards_won(b[1], a[1])
        return better if a > b else worse if a < b else equal

    return winner

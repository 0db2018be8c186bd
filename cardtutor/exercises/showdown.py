"""Lesson 05: a hand as one value, and the winner."""

from cardlib.cards import parse_cards
from cardlib.house_rules import sentences
from cardlib.poker import PokerRules, evaluate, showdown
from cardtutor.authoring import exercise
from cardtutor.checker.exercise import Args, Program, Worked
from cardtutor.checker.forms import WINNER, data
from cardtutor.checker.kinds.counterexample import Counterexample
from cardtutor.checker.kinds.function import FunctionExercise
from cardtutor.checker.kinds.ordering import OrderExercise
from cardtutor.checker.kinds.prediction import choose_one
from cardtutor.checker.mistake import borrowed
from cardtutor.games import poker
from cardtutor.games.poker.cases import Strength, comparisons, every_hand, showdowns
from cardtutor.games.poker.faulty import faulty_value, faulty_winner
from cardtutor.games.poker.features import of_hands, of_showdowns
from cardtutor.games.poker.mistakes import VALUE_MISTAKES, WINNER_MISTAKES

LESSON = "05_showdown"

pair_or_ace = choose_one(
    "pair_or_ace",
    "Both players have a pair. Who wins?",
    rows=(("A", parse_cards("8c 8d Ah")), ("B", parse_cards("9h 9s 4c"))),
    options={
        "A": "A has the highest card on the table, but between pairs that is not the first "
        "question.",
        "B": "Between pairs, the rank of the pair comes first, and nines beat eights. The ace "
        "would count only if the pairs were equal.",
        "tie": "Hands tie only if all their ranks are the same.",
    },
    right="B",
    hints=("Which cards make the hand a pair? Those count first.",),
)


def _tie_breaks(_rules: object, slips: frozenset[str]) -> Program:
    value = faulty_value(PokerRules(), slips)
    return lambda hand: value(hand)[1]


def _shape(strength: Strength) -> str:
    low, mid, high = tuple(strength.ranks)
    if low == mid != high:
        return "a pair below its odd card"
    if low != mid == high:
        return "a pair above its odd card"
    return "A-2-3" if strength.ranks == "23A" else "no pair"


@exercise(
    cases=lambda: every_hand(_shape),
    features=of_hands,
    game=poker.GAME,
    touched_by=("ace",),
    valid=evaluate,
    returns=data("a list of three numbers"),
    faulty=_tie_breaks,
    rule="The values go from high to low, but a pair comes before its odd card, and A-2-3 is "
    "[3, 2, 1].",
    mistakes=borrowed(
        VALUE_MISTAKES,
        *("a23_by_its_ace", "every_ace_low", "kicker_by_rank", "ties_unsorted", "all_bottom_up"),
    ),
    hints=(
        "Start from the values sorted high to low. Only two kinds of hand need changing.",
        "One is exactly `[14, 3, 2]`. In the other, the last two values are equal.",
    ),
    why=(
        "In A-2-3 the ace counts as 1, which puts that straight below 2-3-4.",
        "A low pair moves in front of its odd card. A high pair is there already.",
    ),
)
def tie_breaks(hand: list[str]) -> list[int]:
    """Return a hand's three values (2 to 14) in the order in which they decide: high to low,
    but a pair before its odd card, and A-2-3 as [3, 2, 1].
    """
    low, mid, high = sorted("23456789TJQKA".index(card[0]) + 2 for card in hand)
    if (low, mid, high) == (2, 3, 14):
        return [3, 2, 1]
    if low == mid:
        return [low, mid, high]
    return [high, mid, low]


def _showdown_rule(args: Args, _given: object, rules: PokerRules) -> str:
    a, b = args
    if set(a).isdisjoint(b):
        return showdown(a, b, rules).reason
    values = f"A is {evaluate(a, rules)} and B is {evaluate(b, rules)}."
    return f"{values} {sentences(rules)['suits_break_ties']}"


def _worked_value(rules: PokerRules) -> Worked:
    corners = {}
    if rules.ace != "high only":
        corners["(2, 3, 14)"] = "1, 2, 3  # the ace is low"
    if rules.ace == "round the corner":
        corners["(2, 13, 14)"] = "0, 1, 2  # so is the king"
    low_aces = "".join(
        f"""
            if (low, mid, high) == {values}:
                low, mid, high = {lowered}"""
        for values, lowered in corners.items()
    )
    find_suit, and_suit = "", ""
    if rules.suits_break_ties:
        find_suit = """
            suit = max(card[1] for card in hand if rank_value(card) == high)"""
        and_suit = ", suit"
    worst_first = "".join(f'\n            "{name}",' for name in reversed(rules.ranking))
    return Worked(
        f"""
        WORST_FIRST = [{worst_first}
        ]


        def rank_value(card):
            return "23456789TJQKA".index(card[0]) + 2


        def hand_value(hand):
            low, mid, high = sorted(rank_value(card) for card in hand){low_aces}
            straight = mid - low == high - mid == 1
            flush = len({{card[1] for card in hand}}) == 1{find_suit}

            if straight and flush:
                name = "straight flush"
            elif low == high:
                name = "three of a kind"
            elif straight:
                name = "straight"
            elif flush:
                name = "flush"
            elif mid in (low, high):
                name = "pair"
            else:
                name = "high card"

            ranks = [low, mid, high] if low == mid else [high, mid, low]
            return WORST_FIRST.index(name), ranks{and_suit}
        """,
        "This version stands alone. With `category` and `tie_breaks`, the body is one line: "
        "`return WORST_FIRST.index(category(hand)), tie_breaks(hand)`.",
        f"The values are sorted first. {sentences(rules)['ace']}",
        "The category's place in `WORST_FIRST` leads the tuple, so it decides first.",
        "The ranks follow in the order in which they decide: a pair before its odd card.",
        sentences(rules)["suits_break_ties"],
    )


hand_value = OrderExercise(
    name="hand_value",
    features=of_showdowns,
    game=poker.GAME,
    follows_house_rules=True,
    params=("hand",),
    task="Given three cards in any order, return any value that compares as the hand does: a "
    "better hand gives a greater value, and hands that tie give equal values.",
    cases=comparisons,
    faulty=faulty_value,
    rule=_showdown_rule,
    mistakes=VALUE_MISTAKES,
    hints=(
        "Return a tuple. Python compares tuples from the left, so put what matters most first.",
        "First the category, as a number that is greater for a better one. Then the ranks, in "
        "the order in which they decide.",
        "Try your function on A-2-3 against 2-3-4, and on 8-8-A against 9-9-4.",
    ),
    solution=_worked_value,
)


def _worked_winner(rules: PokerRules) -> Worked:
    winner = Worked(
        """
        def winner(hand_a, hand_b):
            a, b = hand_value(hand_a), hand_value(hand_b)
            if a > b:
                return "A"
            if b > a:
                return "B"
            return "tie"
        """
    )
    return Worked(
        f"{_worked_value(rules).code}\n\n\n{winner.code}",
        "All the poker is in `hand_value`, so `winner` needs only to compare.",
        "There are three outcomes. A plain `else` after `a > b` would give every tie to B.",
    )


winner = FunctionExercise(
    name="winner",
    features=of_showdowns,
    game=poker.GAME,
    valid=showdown,
    follows_house_rules=True,
    params=("hand_a", "hand_b"),
    task='Given two hands of three cards, return "A", "B" or "tie".',
    returns=WINNER,
    cases=showdowns,
    faulty=faulty_winner,
    rule=_showdown_rule,
    mistakes=WINNER_MISTAKES,
    hints=(
        "Make each hand one value, so that one comparison decides.",
        "There are three outcomes, not two.",
        "Try A-2-3, two hands with the same pair, and two hands that differ only in their suits.",
    ),
    solution=_worked_winner,
)

break_winner = Counterexample(
    name="break_winner",
    task="Find two hands on which winner_by_total names the wrong winner.",
    subject=winner,
    mistake_keys=("ranks_summed", "a23_by_its_ace"),
    suspect="""
        def winner_by_total(hand_a, hand_b):
            a = (level(hand_a), sum(high_to_low(hand_a)))
            b = (level(hand_b), sum(high_to_low(hand_b)))
            return "A" if a > b else "B" if b > a else "tie"
        """,
    hints=(
        "The totals matter only between hands of one category.",
        "Give A the best card of all, and two poor ones. Give B three fairly good cards.",
    ),
    solution=Worked(
        'check("break_winner", "Ac 4d 2h", "Kc Qd 9h")',
        "The ace wins for A at once. But A's total is 20 and B's is 34: two middling cards have "
        "outvoted the card that should decide.",
    ),
)

EXERCISES = (break_winner, pair_or_ace, tie_breaks, hand_value, winner)

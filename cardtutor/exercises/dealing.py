"""Write the deal. No one deal is right, so it is judged by what every good deal has."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import combinations, islice, product
from math import sqrt
from typing import Any, TypeAlias

from cardlib.cards import CARD_NAMES
from cardlib.ui.reading import read_cards
from cardtutor.checker.arguments import as_cards, spells_cards
from cardtutor.checker.calls import run_calls
from cardtutor.checker.exercise import CodeExercise, Mistake, Run
from cardtutor.checker.forms import DATA, misfit
from cardtutor.checker.outcome import Outcome
from cardtutor.checker.report import FAILED, PASSED, Cause, Failure, KindResult, Report, Rows

Deal: TypeAlias = tuple[str, ...]  # A's three cards, then B's.

# Enough deals to notice that a hand gets some card a third less often than it should. That happens
# with a faulty shuffle that never leaves a card where it began.
SEEDS = range(8000)
_REPLAYED = range(100)  # These seeds are dealt a second time.
# The share of deals that must be different. Two fair seeds can give one deal, but very seldom.
_LEAST_DIFFERENT = 0.99
# A fair deal goes past any of these limits about once in a million checks.
_CHI_SQUARE_LIMIT = 120
_STANDARD_ERRORS = 5.8
# Every two places in a Deal.
_PLACES = {
    "in one hand": [*combinations(range(3), 2), *combinations(range(3, 6), 2)],
    "in different hands": list(product(range(3), range(3, 6))),
}
# What two cards may share, its index in a card's name, and the chance: of the 51 other cards, 3
# have the same rank and 12 the same suit.
_SHARED = (("rank", 0, 3 / 51), ("suit", 1, 12 / 51))

REPEATS = Mistake(
    "repeats",
    "can deal one card twice",
    "Take all six cards from one deck, and never put a card back.",
)
UNREPEATABLE = Mistake(
    "unrepeatable",
    "gives different deals for one seed",
    "Start each call afresh: a new `random.Random(seed)` and a new deck. Seed 0 is a seed too.",
)
SAME_DEAL = Mistake(
    "same_deal",
    "gives the same deal for different seeds",
    "Is the deck shuffled, and is it the `seed` argument that drives the shuffle?",
)
UNFAIR = Mistake(
    "unfair",
    "makes some hands likelier than others",
    "Are all 52 cards in the deck, and is the whole deck shuffled? In a fair shuffle, any card "
    "can end up in any place, the one where it began included.",
)
_PROPERTIES = {
    REPEATS: "no card twice",
    UNREPEATABLE: "the same deal for one seed",
    SAME_DEAL: "a new deal for each seed",
    UNFAIR: "all hands equally likely",
}


@dataclass(frozen=True, kw_only=True, eq=False)
class DealExercise(CodeExercise):
    params: tuple[str, ...] = ("seed",)

    def run(self, answer: Any, rules: object = None) -> Run:
        return run_calls(self, answer, lambda seed: _read(answer(seed)), [*SEEDS, *_REPLAYED])

    def lucky_kinds(self, rules: object) -> int:
        """How many of the properties a function has if it always returns one deal."""
        report = self.check(lambda seed: (["2c", "5d", "9h"], ["3s", "Jc", "Kd"]))
        return sum(kind.passed for kind in report.kinds)

    def judge(self, run: Run, rules: object = None) -> Report:
        if run.stopped or len(run.outcomes) != len(SEEDS) + len(_REPLAYED):
            return run.report(self.name, run.stopped or FAILED)
        report = Report(self.name, FAILED, "", f"{len(SEEDS):,} seeds", printed=run.printed)
        for seed, outcome in zip([*SEEDS, *_REPLAYED], run.outcomes, strict=True):
            if not _is_a_deal(outcome.value):
                failure = Failure((("Seed", str(seed)),), DATA.show(outcome), call=f"deal({seed})")
                cause, message = _wrong_shape(outcome, run)
                trouble = run.trouble if outcome.raised else report.trouble
                return replace(
                    report, message=message, failure=failure, cause=cause, trouble=trouble
                )

        deals = [tuple(outcome.value) for outcome in run.outcomes]
        faults = _faults(deals[: len(SEEDS)], deals[len(SEEDS) :])
        kinds = tuple(
            KindResult(name, passed=0 if mistake in faults else 1, total=1)
            for mistake, name in _PROPERTIES.items()
        )
        if not faults:
            message = "Your deals are repeatable, fair and free of repeats."
            return replace(report, status=PASSED, message=message, kinds=kinds)
        mistake, failure = next(iter(faults.items()))
        return replace(
            report,
            message="Each deal has the right shape, but something else is wrong.",
            cause=Cause.WRONG_ANSWERS,
            kinds=kinds,
            failure=failure,
            mistake=mistake.name,
            mistake_keys=(mistake.key,),
            advice=mistake.advice,
        )


def _read(returned: Any) -> Outcome:
    """Two hands of three cards, as one list of six."""
    if isinstance(returned, str) or not isinstance(returned, Iterable):
        return misfit(returned)
    # A third item is enough to see that there are too many, even in an endless generator.
    hands = [read_cards(hand) or () for hand in islice(returned, 3)]
    if [len(hand) for hand in hands] != [3, 3]:
        return misfit(returned)
    return Outcome([*hands[0], *hands[1]])


def _is_a_deal(value: object) -> bool:
    return isinstance(value, list) and len(value) == 6 and spells_cards(value)


def _wrong_shape(outcome: Outcome, run: Run) -> tuple[Cause, str]:
    wanted = "It should return two hands, each a list of three cards such as 'Th'."
    if outcome.raised:
        return Cause.RAISED, run.problem
    if outcome.returned_none and run.printed:
        return Cause.PRINTS, f"Your function prints but returns nothing. {wanted}"
    if outcome.returned_none:
        return Cause.RETURNS_NONE, wanted
    return Cause.WRONG_FORM, wanted


def _rows(seed: int | str, deal: Deal) -> Rows:
    return (f"Seed {seed}: A", as_cards(deal[:3])), (f"Seed {seed}: B", as_cards(deal[3:]))


def _faults(deals: Sequence[Deal], replays: Sequence[Deal]) -> dict[Mistake, Failure]:
    """Each mistake that the deals show, with an example. A report names the first."""
    faults = {}
    if repeats := [seed for seed in SEEDS if len(set(deals[seed])) < 6]:
        seed = repeats[0]
        faults[REPEATS] = Failure(
            _rows(seed, deals[seed]), rule="A deck has one of each card.", call=f"deal({seed})"
        )
    if changed := [seed for seed in _REPLAYED if replays[seed] != deals[seed]]:
        seed = changed[0]
        faults[UNREPEATABLE] = Failure(
            _rows(seed, deals[seed]) + _rows(f"{seed} again", replays[seed]),
            rule="One seed always gives one deal.",
            call=f"deal({seed}), deal({seed})",
        )
    if len(set(deals)) < _LEAST_DIFFERENT * len(deals):
        [(commonest, _times)] = Counter(deals).most_common(1)
        one, other, *_ = [seed for seed in SEEDS if deals[seed] == commonest]
        faults[SAME_DEAL] = Failure(
            _rows(one, commonest) + _rows(other, commonest),
            rule="Each seed shuffles anew.",
            call=f"deal({one}), deal({other})",
        )
    if bias := _bias_in_cards(deals) or _bias_in_pairs(deals):
        faults[UNFAIR] = Failure((), rule=f"Every hand must be equally likely. {bias}")
    return faults


def _bias_in_cards(deals: Sequence[Deal]) -> str:
    """Describe a card that a player gets too often or too seldom, or return "".

    The order within a hand is not looked at, since a fair deal may sort its hands.
    """
    chance = 3 / len(CARD_NAMES)
    due = len(deals) * chance
    standard_error = sqrt(due * (1 - chance))
    for player, their_cards in ("A", slice(0, 3)), ("B", slice(3, 6)):
        seen = Counter(card for deal in deals for card in deal[their_cards])
        gaps = {card: abs(seen[card] - due) for card in CARD_NAMES}
        worst = max(gaps, key=lambda card: gaps[card])
        # Chi-square finds many small gaps, and the second test finds one big one.
        chi_square = sum(gap**2 for gap in gaps.values()) / due
        if chi_square > _CHI_SQUARE_LIMIT or gaps[worst] > _STANDARD_ERRORS * standard_error:
            return f"{player} got {worst} {seen[worst]:,} times, where about {due:.0f} are due."
    return ""


def _bias_in_pairs(deals: Sequence[Deal]) -> str:
    """Describe a rank or a suit that two cards share too often or too seldom, or return "".

    Every card can come up equally often while some cards still tend to be dealt together.
    """
    for word, part, chance in _SHARED:
        for where, places in _PLACES.items():
            matches = sum(deal[a][part] == deal[b][part] for deal in deals for a, b in places)
            due = len(deals) * len(places) * chance
            if abs(matches - due) > _STANDARD_ERRORS * sqrt(due):
                return f"Two cards {where} shared a {word} {matches:,} times, not about {due:,.0f}."
    return ""

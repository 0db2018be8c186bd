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

# Enough to see a card that a hand gets a third too seldom, as when no card can stay in its place.
SEEDS = range(8000)
_REPLAYED = range(100)
# A fair deal goes past any of these limits about once in a million checks.
_CHI_SQUARE_LIMIT = 120
_STANDARD_ERRORS = 5.8
_PLACES = {
    "in one hand": [*combinations(range(3), 2), *combinations(range(3, 6), 2)],
    "in different hands": list(product(range(3), range(3, 6))),
}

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
        kinds = tuple(KindResult(name, m not in faults, 1) for m, name in _PROPERTIES.items())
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
    return Cause.RETURNS_NONE if outcome.returned_none else Cause.WRONG_FORM, wanted


def _rows(seed: int | str, deal: Deal) -> Rows:
    return (f"Seed {seed}: A", as_cards(deal[:3])), (f"Seed {seed}: B", as_cards(deal[3:]))


def _faults(deals: Sequence[Deal], replays: Sequence[Deal]) -> dict[Mistake, Failure]:
    faults = {}
    if repeats := [seed for seed in SEEDS if len(set(deals[seed])) < 6]:
        seed, rule = repeats[0], "A deck has one of each card."
        faults[REPEATS] = Failure(_rows(seed, deals[seed]), rule=rule, call=f"deal({seed})")
    if changed := [seed for seed in _REPLAYED if replays[seed] != deals[seed]]:
        seed, rule = changed[0], "One seed always gives one deal."
        rows = _rows(seed, deals[seed]) + _rows(f"{seed} again", replays[seed])
        faults[UNREPEATABLE] = Failure(rows, rule=rule, call=f"deal({seed}), deal({seed})")
    if len(set(deals)) < 0.99 * len(deals):
        commonest = Counter(deals).most_common(1)[0][0]
        one, other = [seed for seed in SEEDS if deals[seed] == commonest][:2]
        rows, rule = _rows(one, commonest) + _rows(other, commonest), "Each seed shuffles anew."
        faults[SAME_DEAL] = Failure(rows, rule=rule, call=f"deal({one}), deal({other})")
    if bias := _bias(deals):
        faults[UNFAIR] = Failure((), rule=f"Every hand must be equally likely. {bias}")
    return faults


def _bias(deals: Sequence[Deal]) -> str:
    """The order within a hand is not looked at: a fair deal may sort its hands."""
    chance = 3 / len(CARD_NAMES)
    due = len(deals) * chance
    for player, hands in ("A", [d[:3] for d in deals]), ("B", [d[3:] for d in deals]):
        seen = Counter(card for hand in hands for card in hand)
        off = {card: abs(seen[card] - due) for card in CARD_NAMES}
        worst = max(off, key=off.__getitem__)
        is_uneven = sum(by**2 for by in off.values()) / due > _CHI_SQUARE_LIMIT
        if is_uneven or off[worst] > _STANDARD_ERRORS * sqrt(due * (1 - chance)):
            return f"{player} got {worst} {seen[worst]:,} times, where about {due:.0f} are due."
    # Cards can be even one by one and still travel together.
    for part, (word, chance) in enumerate([("rank", 3 / 51), ("suit", 12 / 51)]):
        for where, places in _PLACES.items():
            matches = sum(deal[a][part] == deal[b][part] for deal in deals for a, b in places)
            due = len(deals) * len(places) * chance
            if abs(matches - due) > _STANDARD_ERRORS * sqrt(due):
                return f"Two cards {where} shared a {word} {matches:,} times, not about {due:,.0f}."
    return ""

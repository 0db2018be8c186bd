"""What the trick interview counts in a hand-in. Each count looks for one fault and no other."""

from collections.abc import Sequence
from itertools import combinations
from typing import NamedTuple

from cardlib.cards import RANKS
from cardlib.tricks import TrickRules, legal_cards
from cardtutor.checker.calls import run_calls
from cardtutor.checker.exercise import Args
from cardtutor.checker.outcome import Outcome
from cardtutor.games import evidence
from cardtutor.games.script import Counts, Task, Work, case


class _RankContest(NamedTuple):
    """A place where two ranks may be compared, with hearts as trumps.

    The hand holds two cards of one suit: one above the rival card on the table, and one below it.
    """

    table: str
    suit: str

    def position(self, ranks: Sequence[str]) -> Args:
        """The four ranks are in rising order."""
        least, low, rival, high = ranks
        # The order of the hand varies, so that code which picks its first or last card is noticed.
        hand = (low, high) if RANKS.index(high) % 2 else (high, low)
        played = self.table.format(least=least, rival=rival)
        return case("hearts", played, " ".join(rank + self.suit for rank in hand))


_SHAPES = (
    _RankContest("{rival}s", "s"),
    _RankContest("{least}s {rival}s", "s"),
    _RankContest("{rival}s {least}s", "s"),
    _RankContest("{least}s {rival}h", "h"),
    _RankContest("{least}s {least}h {rival}h", "h"),
    _RankContest("{least}s {rival}h {least}h", "h"),
)
_ALL_DIGITS = [ranks for ranks in combinations(RANKS, 4) if ranks[-1].isdigit()]
_WITH_A_LETTER = [ranks for ranks in combinations(RANKS, 4) if not ranks[-1].isdigit()]
_BOTH_BELOW_THE_RIVAL = "2394"


def _measure_code(work: Work) -> Counts:
    counts = evidence.all_cases(work)
    if not work.run.stopped:
        counts |= _ranks(work) | _order(work)
    return counts


def _order(work: Work) -> Counts:
    """Only an answer with two of the hand's cards has an order, be they the right ones or not."""
    in_order = with_an_order = 0
    cases = work.exercise.cases_under(work.rules).all
    for one, answer in zip(cases, work.run.outcomes, strict=True):
        hand = one.args[-1]
        cards = answer.value if answer.has_answer else ()
        places = [hand.index(card) for card in dict.fromkeys(cards) if card in hand]
        if len(places) > 1:
            with_an_order += 1
            if places == sorted(places):
                in_order += 1
    return {"order": [in_order, with_an_order]} if with_an_order else {}


def _ranks(work: Work) -> Counts:
    """Compare the function with itself, so that no house rule and no other slip can be the cause.

    Where it picks the higher card among digits, it must do so among tens, faces and aces too.
    The count is 0 of 0 if these house rules never compare ranks.
    """
    right = total = 0
    is_all_shown = True
    for shape in _SHAPES:
        if not _compares_ranks(shape, work.rules):
            continue
        among_digits = set(_picks(work, shape, _ALL_DIGITS))
        if among_digits == {"high"}:
            right += _picks(work, shape, _WITH_A_LETTER).count("high")
            total += len(_WITH_A_LETTER)
        # Upside down, unless it merely likes its lowest card: then it never allows two.
        elif among_digits == {"low"} and _picks(work, shape, [_BOTH_BELOW_THE_RIVAL]) == ["both"]:
            total += len(_WITH_A_LETTER)
        else:
            is_all_shown = False
    # Code that leaves a comparison out must not score better than code that makes it badly.
    has_a_fault = right < total
    return {"ranks": [right, total]} if is_all_shown or has_a_fault else {}


def _compares_ranks(shape: _RankContest, rules: TrickRules) -> bool:
    trump, played, hand = shape.position(_ALL_DIGITS[0])
    return len(legal_cards(trump, played, hand, rules)) == 1


def _picks(work: Work, shape: _RankContest, choices_of_ranks: Sequence[Sequence[str]]) -> list[str]:
    """Which of its two cards the function allows: "low", "high", "both" or "other"."""
    answer = work.exercise.asker(work.function)

    def ask(args: Args) -> Outcome:
        low, high = sorted(args[-1], key=lambda card: RANKS.index(card[0]))
        names = {(low,): "low", (high,): "high", (low, high): "both", (high, low): "both"}
        return Outcome(names.get(answer(args).value, "other"))

    run = run_calls(work.exercise, work.function, ask, map(shape.position, choices_of_ranks))
    return [outcome.value or "other" for outcome in run.outcomes]


def _measure_tests(work: Work) -> Counts:
    counts, rules = evidence.kinds(work), work.rules
    if counts and (calls := evidence.calls_by_tests(work)) is not None:
        # Leading, following, trumping, discarding and, with a duty to beat, a broken trick.
        branches = 5 if rules.must_beat else 4
        counts["reached"] = [len({_branch(rules, *args) for args in calls}), branches]
    return counts


def _branch(
    rules: TrickRules, trump: str | None, played: Sequence[str], hand: Sequence[str]
) -> str:
    if not played:
        return "leading"
    trump = trump[0] if trump else None
    led, held = played[0][1], {card[1] for card in hand}
    if led in held:
        is_broken = led != trump and any(card[1] == trump for card in played)
        return "following in a broken trick" if is_broken and rules.must_beat else "following"
    return "trumping" if trump in held else "discarding"


TASKS = {
    "legal_cards": Task(_measure_code, evidence.misread_by_code),
    "legal_cards_tests": Task(_measure_tests, evidence.misread_by_tests, is_tests=True),
}

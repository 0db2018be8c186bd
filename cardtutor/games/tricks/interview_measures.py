"""What the trick interview counts in a hand-in. Each count looks for one fault and no other."""

from collections.abc import Sequence
from functools import cache
from itertools import combinations

from cardlib.cards import RANKS
from cardlib.tricks import TrickRules
from cardtutor.checker.calls import run_calls
from cardtutor.checker.exercise import Args
from cardtutor.checker.outcome import Outcome
from cardtutor.games import evidence
from cardtutor.games.script import Counts, Task, Work, case

# With hearts as trumps: a table, and a suit in which to hold one card on each side of the rival.
_SHAPES = (
    ("{rival}s", "s"),
    ("{least}s {rival}s", "s"),
    ("{rival}s {least}s", "s"),
    ("{least}s {rival}h", "h"),
    ("{least}s {least}h {rival}h", "h"),
    ("{least}s {rival}h {least}h", "h"),
)


def _measure_code(work: Work) -> Counts:
    narrow = {"ranks": _ranks(work), "order": _order(work)} if not work.run.stopped else {}
    return evidence.all_cases(work) | {key: count for key, count in narrow.items() if count[1]}


def _order(work: Work) -> list[int]:
    """Only an answer with two of the hand's cards has an order, be they the right ones or not."""
    is_kept = []
    for one, answer in zip(
        work.exercise.cases_under(work.rules).all, work.run.outcomes, strict=True
    ):
        hand = one.args[-1]
        cards = answer.value if answer.has_answer else ()
        places = [hand.index(card) for card in dict.fromkeys(cards) if card in hand]
        if len(places) > 1:
            is_kept.append(places == sorted(places))
    return [sum(is_kept), len(is_kept)]


def _ranks(work: Work) -> list[int]:
    """Compare the function with itself, so that no house rule and no other slip can be the cause.

    Where it picks the higher card among digits, it must do so among tens, faces and aces too.
    """
    right = total = 0
    for shape in _SHAPES:
        digits, letters = _positions(*shape)
        usual = set(_picks(work, digits))
        if usual == {"high"}:
            right += _picks(work, letters).count("high")
            total += len(letters)
        # Upside down, unless it merely likes its lowest card: then it never allows two.
        elif usual == {"low"} and _picks(work, [_position(*shape, "2394")]) == ["both"]:
            total += len(letters)
    return [right, total]


def _picks(work: Work, positions: Sequence[Args]) -> list[str]:
    answer = work.exercise.asker(work.function)

    def ask(args: Args) -> Outcome:
        low, high = sorted(args[-1], key=lambda card: RANKS.index(card[0]))
        names = {(low,): "low", (high,): "high", (low, high): "both", (high, low): "both"}
        return Outcome(names.get(answer(args).value, "other"))

    run = run_calls(work.exercise, work.function, ask, positions)
    return [outcome.value or "other" for outcome in run.outcomes]


@cache
def _positions(table: str, suit: str) -> tuple[list[Args], list[Args]]:
    """One shape in every choice of ranks: those of digits alone, and those with a letter."""
    found = {_position(table, suit, r): r[-1].isdigit() for r in combinations(RANKS, 4)}
    return [p for p in found if found[p]], [p for p in found if not found[p]]


def _position(table: str, suit: str, ranks: Sequence[str]) -> Args:
    least, low, rival, high = ranks
    hand = (low, high) if RANKS.index(high) % 2 else (high, low)
    played = table.format(least=least, rival=rival)
    return case("hearts", played, " ".join(rank + suit for rank in hand))


def _measure_tests(work: Work) -> Counts:
    counts, rules = evidence.kinds(work), work.rules
    if counts and (calls := evidence.calls_by_tests(work)) is not None:
        # Leading, following, trumping, discarding and, with a duty to beat, a broken trick.
        counts["reached"] = [len({_branch(rules, *args) for args in calls}), 4 + rules.must_beat]
    return counts


def _branch(
    rules: TrickRules, trump: str | None, played: Sequence[str], hand: Sequence[str]
) -> str:
    if not played:
        return "leading"
    trump, led, held = trump and trump[0], played[0][1], {card[1] for card in hand}
    if led in held:
        is_broken = led != trump and any(card[1] == trump for card in played)
        return "following in a broken trick" if is_broken and rules.must_beat else "following"
    return "trumping" if trump in held else "discarding"


TASKS = {
    "legal_cards": Task(_measure_code, evidence.misread_by_code),
    "legal_cards_tests": Task(_measure_tests, evidence.misread_by_tests, is_tests=True),
}

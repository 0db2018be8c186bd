"""True statements about a set of failures, for when they have something in common."""

from collections.abc import Sequence

from cardlib.checker.exercise import Case
from cardlib.ui.answer_forms import CARD_NAMES, RAISED

_ENOUGH_TO_GENERALISE = 20
_RANK_WORDS = {"8": "an 8", "T": "a ten", "J": "a jack", "Q": "a queen", "K": "a king"}
_RANK_WORDS |= {"A": "an ace"}


def pattern(cases: Sequence[Case], given: Sequence[str], failures: Sequence[int]) -> str:
    if len(set(given)) == 1 and given[0] != RAISED and len(given) > 1:
        return "Your function gave the same answer every time."
    if len(failures) < 2:
        return ""
    kinds = {cases[index].kind for index in failures}
    if len(kinds) == 1 and any(case.kind not in kinds for case in cases):
        return f"All {len(failures):,} failures are of one kind: {kinds.pop()}."
    if len(failures) >= _ENOUGH_TO_GENERALISE and (ranks := _shared_ranks(cases, failures)):
        held = " and ".join(_RANK_WORDS.get(rank, f"a {rank}") for rank in sorted(ranks))
        return f"All {len(failures):,} failures involve {held}."
    return ""


def _shared_ranks(cases: Sequence[Case], failures: Sequence[int]) -> set[str]:
    shared = _ranks(cases[failures[0]])
    for index in failures:
        shared &= _ranks(cases[index])
        if not shared:
            break
    return shared


def _ranks(case: Case) -> set[str]:
    items = (item for arg in case.args for item in (arg if type(arg) is tuple else [arg]))
    return {item[0] for item in items if isinstance(item, str) and item in CARD_NAMES}

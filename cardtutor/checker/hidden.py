"""Hidden cases, which only the marking tries. They are the last of an exercise's cases."""

from collections.abc import Sequence

from cardtutor.checker.arguments import Args
from cardtutor.checker.catalogue import DeclarationError
from cardtutor.checker.exercise import Cases


def not_shown(name: str, hidden: Sequence[Args], shown: Sequence[Args]) -> list[Args]:
    """A case that is in both lists is on the worksheet, and counts once."""
    on_the_worksheet = set(map(repr, shown))  # By their text, since 1 == 1.0 == True.
    kept = [args for args in hidden if repr(args) not in on_the_worksheet]
    if not kept:
        raise DeclarationError(f"{name}: every case in `hidden` is also in `cases`. Hide others.")
    return kept


def tried_in_marking(shown: int, hidden: int) -> str:
    return f"{shown + hidden:,} cases: {shown:,} from the worksheet and {hidden:,} hidden"


def tried_in_a_self_check(shown: int) -> str:
    return f"{shown:,} {'case' if shown == 1 else 'cases'}, and the marking will try more"


def shown_only(cases: Cases) -> Cases:
    return Cases(cases.shown, tried_in_a_self_check(len(cases.shown)))

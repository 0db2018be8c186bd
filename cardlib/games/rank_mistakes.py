"""The known mistakes that both games invite."""

from collections.abc import Iterable
from dataclasses import replace

from cardlib.checker.exercise import Mistake, Program

CHARACTERS = Mistake(
    "characters",
    "compares ranks as characters",
    'As text, "T" > "Q" > "K" > "J" > "A". Turn each rank into a number first.',
    group="ranks",
)
ACE_LOW = Mistake(
    "ace_low",
    "always counts the ace as the lowest rank",
    "The ace ranks above the king.",
    group="ranks",
)
KING_BELOW_QUEEN = Mistake(
    "king_below_queen",
    "ranks the queen above the king",
    "The order is T, J, Q, K, A. Check your table of ranks.",
    group="ranks",
)


def house_rule(key: str, name: str, **setting: object) -> Mistake:
    """Playing by one house rule where another is in force. Its advice is the rule in force."""
    (only,) = setting.items()
    return Mistake(key, name, "", group=only[0], setting=only)


def borrowed(catalogue: Iterable[Mistake], *keys: str) -> tuple[Mistake, ...]:
    """Some of a central exercise's mistakes, for a smaller exercise on the same program."""
    by_key = {mistake.key: mistake for mistake in catalogue}
    return tuple(by_key[key] for key in keys)


def made_by(mistake: Mistake, program: Program) -> Mistake:
    """The same mistake, as it shows in a small exercise."""
    return replace(mistake, program=program)

"""A known mistake, and ways to share one between exercises."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any, TypeAlias

Program: TypeAlias = Callable[..., Any]


@dataclass(frozen=True)
class Mistake:
    """`name` completes "Your answers are those of a program that ..."."""

    key: str  # Its switch on the faulty program.
    name: str
    advice: str
    group: str = ""  # Mistakes of one group exclude each other.
    setting: tuple[str, object] | None = None  # Or it is playing by another house rule,
    program: Program | None = None  # or, in a small exercise, a program of its own.
    evidence: Callable[[Any, Any], bool] | None = None  # Sees it in the (given, right) values.


def house_rule(key: str, name: str, **setting: object) -> Mistake:
    """Playing by one house rule where another is in force. Its advice is the rule in force."""
    (only,) = setting.items()
    return Mistake(key, name, "", group=only[0], setting=only)


def borrowed(catalogue: Iterable[Mistake], *keys: str) -> tuple[Mistake, ...]:
    """Some of a central exercise's mistakes, for a smaller exercise on the same program."""
    by_key = {mistake.key: mistake for mistake in catalogue}
    return tuple(by_key[key] for key in keys)

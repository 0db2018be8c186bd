"""A known mistake, and ways to share one between exercises."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any, TypeAlias

Program: TypeAlias = Callable[..., Any]


@dataclass(frozen=True)
class Mistake:
    """`name` completes "Your answers are those of a program that ..."."""

    key: str  # A stable name. It also switches the mistake on in the game's faulty program.
    name: str
    advice: str
    group: str = ""  # Mistakes of one group exclude each other.
    # For a mistake that amounts to playing by another house rule: that rule's name and value.
    setting: tuple[str, object] | None = None
    # For a mistake in a small exercise: a whole function that makes it.
    program: Program | None = None
    # Given the learner's value and the right one, says whether they show this mistake.
    evidence: Callable[[Any, Any], bool] | None = None


def house_rule(key: str, name: str, **setting: object) -> Mistake:
    """Playing by one house rule where another is in force. Its advice is the rule in force."""
    [(rule, value)] = setting.items()
    return Mistake(key, name, "", group=rule, setting=(rule, value))


def borrowed(catalogue: Iterable[Mistake], *keys: str) -> tuple[Mistake, ...]:
    """Some of a central exercise's mistakes, for a smaller exercise on the same program."""
    by_key = {mistake.key: mistake for mistake in catalogue}
    return tuple(by_key[key] for key in keys)

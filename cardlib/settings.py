"""The settings of any game's house rules, and guards against a misspelt one."""

from dataclasses import fields
from functools import cache
from itertools import product
from typing import Any, TypeVar, get_args

from cardlib.cards import quote

Rules = TypeVar("Rules")


def choices(kind: type[Any]) -> dict[str, tuple[Any, ...]]:
    """Each setting of a rules class with the values that it takes, the standard one first."""
    return {f.name: get_args(f.type) or (f.default, not f.default) for f in fields(kind)}


def check_settings(rules: object) -> None:
    for name, allowed in choices(type(rules)).items():
        value = getattr(rules, name)
        if value not in allowed:
            expected = " or ".join(map(repr, allowed))
            raise ValueError(f"{name}={quote(value)} is not a house rule: expected {expected}.")


def rules_or_standard(rules: object, kind: type[Rules]) -> Rules:
    if rules is None:
        rules = _standard(kind)  # type: ignore[arg-type]
    if not isinstance(rules, kind):
        raise TypeError(f"Expected rules={kind.__name__}(...), but got {quote(rules)}.")
    return rules


@cache
def _standard(kind: type[object]) -> object:
    return kind()


def differences(rules: object) -> list[str]:
    """The settings in which these rules leave the standard ones.

    >>> from cardlib import PokerRules
    >>> differences(PokerRules(ace="high only"))
    ['ace']
    """
    settings = choices(type(rules))
    return [name for name, values in settings.items() if getattr(rules, name) != values[0]]


def every_setting(kind: type[Rules]) -> list[Rules]:
    """Every combination of house rules, the standard ones first. Some give the same game."""
    settings = choices(kind)
    combinations = (dict(zip(settings, row, strict=True)) for row in product(*settings.values()))
    return [kind(**combination) for combination in combinations]

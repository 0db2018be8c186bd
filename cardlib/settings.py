"""Guards for house rules, so that a misspelt setting never changes a game silently."""

from dataclasses import fields
from functools import cache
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

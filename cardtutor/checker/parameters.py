"""Reads a teacher's `def`: its name, its parameters and their defaults."""

import ast
import inspect
from typing import NamedTuple

from cardlib.cards import quote
from cardtutor.checker.catalogue import DeclarationError
from cardtutor.checker.mistake import Program
from cardtutor.checker.values import text_of


class Heading(NamedTuple):
    name: str
    params: tuple[str, ...]
    defaults: tuple[str, ...]  # Of the last parameters, as Python writes them.


def heading_of(function: Program) -> Heading:
    if not inspect.isfunction(inspect.unwrap(function)) or not function.__name__.isidentifier():
        raise DeclarationError(f"`@exercise` goes above a `def`, not {quote(function)}.")
    name, params = function.__name__, inspect.signature(function).parameters
    if not params:
        raise DeclarationError(f"{name}: it needs one or more parameters, for the cases to fill.")

    defaults = []
    for param in params.values():
        if param.kind not in (param.POSITIONAL_ONLY, param.POSITIONAL_OR_KEYWORD):
            raise DeclarationError(
                f"{name}: a case is passed by position, so it needs plain parameters. "
                f"`{param.name}` is keyword-only or has a `*`."
            )
        if param.default is not param.empty:
            defaults.append(_default_as_text(name, param))
    return Heading(name, tuple(params), tuple(defaults))


def _default_as_text(name: str, param: inspect.Parameter) -> str:
    """The students' stub repeats it, so it must need no import."""
    text = text_of(param.default)
    try:
        ast.literal_eval(text)
    except (ValueError, SyntaxError):
        raise DeclarationError(
            f"{name}: the default of `{param.name}` must be numbers, text or None, in lists, "
            f"tuples, sets or dictionaries, not {quote(param.default)}."
        ) from None
    return text

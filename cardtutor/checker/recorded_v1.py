"""Reads a packed exercise of version 1, as released worksheets and assignments hold it.

Version 1 kept each answer as text. "!" stood for an exception, and "?" came before a description
of something in the wrong form. A word of `one_of` was itself. Other data was written as in Python,
but with every tuple as a list and with floats rounded to ten digits, which `agree` allows for.
"""

import ast
import math
from collections.abc import Sequence
from typing import Any

from cardtutor.checker.outcome import Outcome
from cardtutor.checker.values import Unreadable, is_number

_NAMED_FLOATS = {"inf": math.inf, "nan": math.nan}


def read_answer(text: str, form: str | Sequence[str]) -> Outcome:
    """
    >>> read_answer("{[1, 2]: [-inf, set()]}", "data").value
    {(1, 2): [-inf, set()]}
    """
    if not isinstance(form, str) and text in form:
        return Outcome(text)
    if text == "!":
        return Outcome(raised="Exception")  # Its class was not kept.
    if text == "?None":
        return Outcome()
    if text.startswith("?"):
        return Outcome(Unreadable(text[1:]))
    try:
        return Outcome(_value(ast.parse(text, mode="eval").body, must_hash=False))
    except (SyntaxError, ValueError, TypeError):  # A known mistake may return any object.
        return Outcome(Unreadable(text))


def _value(node: ast.expr, must_hash: bool) -> Any:
    """As `ast.literal_eval`, which refuses `inf`, `nan`, and a list as a key or in a set."""
    match node:
        case ast.List(elts=nodes):
            items = [_value(item, must_hash) for item in nodes]
            return tuple(items) if must_hash else items
        case ast.Set(elts=nodes):
            members = _distinct(nodes)
            return frozenset(members) if must_hash else set(members)
        case ast.Call(func=ast.Name(id="set"), args=[]):
            return frozenset() if must_hash else set()
        case ast.Dict(keys=keys, values=nodes):
            items = [_value(item, must_hash=False) for item in nodes]
            return dict(zip(_distinct([key for key in keys if key]), items, strict=True))
        case ast.Name(id=name) if name in _NAMED_FLOATS:
            return _NAMED_FLOATS[name]
        case ast.UnaryOp(op=ast.USub(), operand=ast.Name(id="inf")):
            return -math.inf
    return ast.literal_eval(node)


def _distinct(nodes: Sequence[ast.expr]) -> list[Any]:
    """Two floats in a set may have been rounded to one text. Set them a hair apart again."""
    found: dict[Any, None] = {}
    for node in nodes:
        item = _value(node, must_hash=True)
        while item in found and is_number(item) and math.isfinite(item):
            item = math.nextafter(item, math.inf)
        found[item] = None
    return list(found)

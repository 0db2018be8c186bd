"""Plain words for Python's own stumbling blocks, which have nothing to do with cards."""

import dis
import math
from collections.abc import Sequence
from itertools import pairwise
from types import FunctionType
from typing import Any

from cardtutor.checker.values import is_number

_MOST_DECIMALS = 9
# Rounding moves a number by at most half of its last decimal. The rest allows for float error.
_ROUNDING_ERROR = 0.51

# The type of an error, a text that its message must hold, and the tip. The first that fits is used.
# Python tells these errors apart only by their messages.
_TIPS = [
    (
        UnboundLocalError,
        "",
        "The function gives that name a value, but had not yet done so here. Either no branch "
        "set it for this case, or it is also the name of a function or value outside.",
    ),
    (NameError, "free variable", "That name is given its value only after this line has run."),
    (
        NameError,
        "",
        "Check the spelling, and that the cell which defines it has been run. Each notebook "
        "starts afresh, with nothing from other notebooks.",
    ),
    (
        TypeError,
        "'NoneType' object is not callable",
        "`None` stands where a function should. To hand a function over, as to `observe` or "
        "`key=`, give its name with no brackets.",
    ),
    (
        TypeError | AttributeError,
        "NoneType",
        "Something here is `None`. That is what `shuffle` and `sort` return, and any function "
        "that has no `return` yet.",
    ),
    *(
        (TypeError | AttributeError, name, "Has a call lost its brackets, as in `cards.copy`?")
        for name in ("'builtin_function_or_method'", "'function'", "'method'")
    ),
    (
        TypeError,
        "takes 0 positional arguments but 1",
        "Its `def` needs a parameter. A widget's handler, for one, is given the `change`.",
    ),
    (Exception, "expected a unicode string", "It takes only text. An f-string makes some."),
    (TypeError, "has no len()", "If it hands out items one by one, put `list(...)` round it."),
    (
        TypeError,
        "is not callable",
        "Something here is called like a function, but is not one. Has a value taken a "
        "function's name? As a `key=`, give a function's name with no brackets.",
    ),
    *(
        (ValueError, said, "`max` and `min` need at least one item. Why is there none here?")
        for said in ("arg is an empty sequence", "iterable argument is empty")
    ),
    (
        ValueError,
        "substring not found",
        "`index` looked for something that is not in that text. Is it just the character that "
        "you meant, and in the same letter case?",
    ),
    (
        ValueError,
        "truth value of an array",
        "To join arrays, use `&` or `|` in place of `and` or `or`, and put brackets round each "
        "comparison.",
    ),
    (
        AssertionError,
        "",
        "Code that follows the rules in force fails that assert, so mend the assert. (If it calls "
        "another of your tests, drop the word `assert`: a test returns `None`.)",
    ),
]


def tip_for(error: BaseException, in_a_test: bool) -> str:
    if isinstance(error, AssertionError) and not in_a_test:
        return ""
    for kind, text, tip in _TIPS:
        if isinstance(error, kind) and text in str(error):
            return tip
    return ""


def forgotten_call(function: object) -> str:
    """Notices `if is_pair:` for `if is_pair(hand):`."""
    if not isinstance(function, FunctionType):
        return ""
    # Look in the bytecode for a global function that is loaded and at once tested for truth.
    for step, following in pairwise(dis.get_instructions(function)):
        if step.opname != "LOAD_GLOBAL" or not _tests_truth(following):
            continue
        name = step.argval
        if isinstance(function.__globals__.get(name), FunctionType):
            return f"`{name}` on its own is always true. To call it, add brackets: `{name}(...)`."
    return ""


def _tests_truth(instruction: dis.Instruction) -> bool:
    """The names of these instructions differ between versions of Python."""
    name = instruction.opname
    return name == "TO_BOOL" or "IF_TRUE" in name or "IF_FALSE" in name


def uncalled_in(value: object) -> str:
    """Notices `(level, ranks)` for `(level(hand), ranks)`."""
    if not isinstance(value, tuple | list):
        return ""
    for part in value:
        if isinstance(part, FunctionType):
            name = part.__name__
            advice = f"To call it, add brackets: `{name}(...)`."
            return f"Your value holds the function `{name}` itself. {advice}"
    return ""


def is_rounded(pairs: Sequence[tuple[Any, Any]]) -> bool:
    """In these pairs of a wrong value and the right one, is the first just the second, rounded?

    >>> is_rounded([(0.33, 1 / 3)]), is_rounded([(9.25e-18, 1.85e-17)])
    (True, False)
    """
    if not all(is_number(given) and is_number(right) for given, right in pairs):
        return False
    # Find the fewest decimals that write every given value. Whole numbers do not count as rounded.
    for decimals in range(_MOST_DECIMALS + 1):
        if all(math.isclose(given, round(given, decimals), rel_tol=1e-12) for given, _ in pairs):
            furthest = _ROUNDING_ERROR / 10**decimals
            return decimals > 0 and all(abs(given - right) <= furthest for given, right in pairs)
    return False

"""The tutor: it checks a learner's work, explains what went wrong, and grades a class.

>>> from cardtutor import check
>>> check("winner", lambda hand_a, hand_b: "A").passed
False

The rules that it judges by are in `cardlib`. The names below are loaded on first use, so that a
command or the Jupyter server can import one part of the tutor without loading every exercise.
"""

from importlib import import_module
from typing import TYPE_CHECKING

__all__ = ["Report", "check", "compare", "hint", "predict", "progress", "solution", "trace"]


def __dir__() -> list[str]:
    return list(__all__)


if TYPE_CHECKING:
    from cardtutor.practice import Report, check, compare, hint, predict, progress, solution, trace
else:  # A type checker would take every misspelt name for a real one.

    def __getattr__(name):
        if name not in __all__:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module("cardtutor.practice"), name)

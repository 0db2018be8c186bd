"""The earlier import path of `cardtutor`'s functions, kept for notebooks that use it."""

from cardtutor import Report, check, compare, hint, predict, progress, solution, trace

__all__ = ["Report", "check", "compare", "hint", "predict", "progress", "solution", "trace"]

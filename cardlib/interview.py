"""The earlier import path of `cardtutor.interview`, kept for notebooks that use it."""

import sys

from cardtutor import interview
from cardtutor.interview import Interview, history, sheet, start

__all__ = ["Interview", "history", "sheet", "start"]

# Notebooks import the module itself, so both paths must give the same module object.
sys.modules[__name__] = interview

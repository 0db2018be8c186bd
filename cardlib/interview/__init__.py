"""A mock interview with secret house rules: a memorised answer fails, and asking first passes."""

from cardlib.interview.api import history, sheet, start
from cardlib.interview.interview import Interview

__all__ = ["Interview", "history", "sheet", "start"]

"""A mock interview with secret house rules: a memorised answer fails, and asking first passes."""

from cardtutor.interview.api import history, sheet, start
from cardtutor.interview.interview import Interview

__all__ = ["Interview", "history", "sheet", "start"]

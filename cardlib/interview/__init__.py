"""A mock interview with secret house rules: a memorised answer fails, and asking first passes.

>>> mock = start("poker", seed=3)
>>> mock.ask("Does a straight beat a flush here?")
A flush beats a straight.
>>> mock.submit(winner=lambda hand_a, hand_b: "A").passed
False
"""

from cardlib.interview.api import history, sheet, start
from cardlib.interview.interview import Interview

__all__ = ["Interview", "history", "sheet", "start"]

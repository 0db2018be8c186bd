"""Exercises, and a checker that says what was misunderstood.

>>> report = check("winner", lambda hand_a, hand_b: "A")
>>> report.passed
False
"""

from cardlib.checker.report import Report
from cardlib.practice.api import check, hint, progress, solution
from cardlib.practice.stepping import trace
from cardlib.practice.widgets import compare, predict

__all__ = ["Report", "check", "compare", "hint", "predict", "progress", "solution", "trace"]

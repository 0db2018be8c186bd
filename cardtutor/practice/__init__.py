"""What a learner types: `check`, `trace`, `hint` and the rest. `cardtutor` exports them."""

from cardtutor.checker.report import Report
from cardtutor.practice.api import check, hint, progress, solution
from cardtutor.practice.stepping import trace
from cardtutor.practice.widgets import compare, predict

__all__ = ["Report", "check", "compare", "hint", "predict", "progress", "solution", "trace"]

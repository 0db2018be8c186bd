"""Write a function whose values compare. Only their order is judged, whatever their type."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cache
from typing import Any

from cardlib.cards import quote
from cardlib.ui.answer_forms import NOTHING, RAISED, Form, argument_rows, as_passed, call_text
from cardtutor.checker.call_guards import Delegated
from cardtutor.checker.calls import Unusable, run_calls
from cardtutor.checker.exercise import Args, Program
from cardtutor.checker.kinds.function import FunctionExercise
from cardtutor.checker.report import FAILED, Report, Rows
from cardtutor.checker.tips import uncalled_in
from cardtutor.packages import defined_by_the_course

_WORDS = {"A": "A's value is greater", "B": "B's value is greater", "tie": "the values are equal"}
ORDER = Form("a value that compares, such as a tuple", str, lambda a: _WORDS.get(a, a), saying="{}")


@dataclass(frozen=True, kw_only=True, eq=False)
class OrderExercise(FunctionExercise):
    """Each case is two hands, and the answer is how their values compare."""

    returns: Form | None = ORDER
    question = "Which value is greater?"

    def asker(self, function: Program) -> Callable[[Args], str]:
        values: dict[tuple[str, ...], Any] = {}

        def ask(hands: Args) -> str:
            first, second = hands
            if first not in values:
                values[first] = function([*first])
            if second not in values:
                values[second] = function([*second])
            return _compared(values[first], values[second])

        return ask

    def _trusting_asker(self, program: Program) -> Callable[[Args], str]:
        value = cache(program)

        def ask(hands: Args) -> str:
            a, b = value(hands[0]), value(hands[1])
            return "tie" if a == b else "A" if a > b else "B"

        return ask

    def check(self, answer: Any, rules: object = None) -> Report:
        """Here, beside the learner's code, a failure can show their two values too."""
        report = super().check(answer, rules)
        if report.status != FAILED or report.failure is None:
            return report
        hands = as_passed(self.cases_under(rules).all[report.failure.index or 0].args)
        values = run_calls(self, answer, lambda hand: quote(answer(hand)), hands).answers
        tips = run_calls(self, answer, lambda hand: uncalled_in(answer(hand)), hands[:1]).answers
        if tips and tips[0] not in ("", RAISED):
            return replace(report, remark=tips[0])
        # An object's default repr says nothing but its address.
        if len(values) < 2 or RAISED in values or values[0].startswith("<"):
            return report
        row = "Your values", f"{values[0]} for A, {values[1]} for B"
        return replace(report, failure=replace(report.failure, rows=(*report.failure.rows, row)))

    def example_call(self, rules: object = None) -> str:
        return ""  # Any value will do, and showing one would give a solution away.

    def rows(self, args: Args) -> Rows:
        return argument_rows(("hand_a", "hand_b"), args)

    def call(self, args: Args) -> str:
        return ", ".join(call_text(self.name, (hand,)) for hand in args)


def _compared(a: Any, b: Any) -> str:
    if a is None or b is None:
        return NOTHING
    if type(a) is not tuple and defined_by_the_course(type(a)):
        raise Delegated  # It is from a table that cardlib filled beforehand.
    try:
        greater, less, equal = bool(a > b), bool(a < b), bool(a == b)
    except (TypeError, ValueError) as error:
        raise Unusable(
            f"Python cannot compare your values `{quote(a)}` and `{quote(b)}`: {error}"
        ) from None
    if greater + less + equal != 1:
        raise Unusable(
            f"Of `<`, `==` and `>`, exactly one must hold between two values. For yours, "
            f"{greater + less + equal} do."
        )
    return "A" if greater else "B" if less else "tie"

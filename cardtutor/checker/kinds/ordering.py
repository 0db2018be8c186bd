"""Write a function whose values compare. Only their order is judged, whatever their type."""

from dataclasses import dataclass, replace
from typing import Any

from cardlib.cards import quote
from cardtutor.checker.arguments import argument_rows, as_passed, call_text
from cardtutor.checker.call_guards import Delegated
from cardtutor.checker.calls import Unusable, run_calls
from cardtutor.checker.case_exercise import Asker
from cardtutor.checker.exercise import Args, Program
from cardtutor.checker.forms import WINNER, Form
from cardtutor.checker.kinds.function import FunctionExercise
from cardtutor.checker.outcome import Outcome
from cardtutor.checker.report import FAILED, Report, Rows
from cardtutor.checker.tips import uncalled_in
from cardtutor.packages import defined_by_the_course

_WORDS = {"A": "A's value is greater", "B": "B's value is greater", "tie": "the values are equal"}
_A_IS_GREATER, _B_IS_GREATER, _EQUAL = Outcome("A"), Outcome("B"), Outcome("tie")
ORDER = Form("a value that compares, such as a tuple", WINNER.read, _WORDS.__getitem__, saying="{}")


@dataclass(frozen=True, kw_only=True, eq=False)
class OrderExercise(FunctionExercise):
    """Each case is two hands, and the answer is how their values compare."""

    returns: Form | None = ORDER

    @property
    def question(self) -> str:
        return "Which value is greater?"

    def asker(self, function: Program) -> Asker:
        values: dict[tuple[str, ...], Any] = {}

        def ask(hands: Args) -> Outcome:
            first, second = hands
            if first not in values:
                values[first] = function([*first])
            if second not in values:
                values[second] = function([*second])
            return _compared(values[first], values[second])

        return ask

    def check(self, answer: Any, rules: object = None) -> Report:
        """Here, beside the learner's code, a failure can show their two values too."""
        report = super().check(answer, rules)
        if report.status != FAILED or report.failure is None:
            return report
        hands = as_passed(self.cases_under(rules).all[report.failure.index or 0].args)

        def describe(hand: list[str]) -> Outcome:
            value = answer(hand)
            return Outcome({"text": quote(value), "tip": uncalled_in(value)})

        outcomes = run_calls(self, answer, describe, hands).outcomes
        described = [outcome.value for outcome in outcomes if not outcome.raised]
        if described and described[0]["tip"]:
            return replace(report, remark=described[0]["tip"])
        # An object's default repr says nothing but its address.
        if len(described) < 2 or described[0]["text"].startswith("<"):
            return report
        row = "Your values", f"{described[0]['text']} for A, {described[1]['text']} for B"
        return replace(report, failure=replace(report.failure, rows=(*report.failure.rows, row)))

    def example_call(self, rules: object = None) -> str:
        return ""  # Any value will do, and showing one would give a solution away.

    def rows(self, args: Args) -> Rows:
        return argument_rows(("A", "B"), args)

    def call(self, args: Args) -> str:
        return ", ".join(call_text(self.name, (hand,)) for hand in args)


def _compared(a: Any, b: Any) -> Outcome:
    if a is None or b is None:
        return Outcome()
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
    if equal:
        return _EQUAL
    return _A_IS_GREATER if greater else _B_IS_GREATER

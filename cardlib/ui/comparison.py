"""The learner's answer to one case, beside the rules' answer."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from cardlib.cards import Cards
from cardlib.ui.answer_forms import NOTHING, Args, Form, Shown, as_passed
from cardlib.ui.markup import Markup, tag
from cardlib.ui.pictures import rows_html

_LONGEST_PROBLEM = 300


@dataclass(frozen=True)
class Comparison:
    rules: Shown
    yours: Shown
    agrees: bool
    verdict: str

    def html(self) -> Markup:
        sign, colour = ("✓", "#009e73") if self.agrees else ("✗", "#d55e00")
        return tag(
            "div",
            rows_html([("The rules", self.rules), ("Your code", self.yours)], small=True),
            tag("b", f"{sign} {self.verdict}"),
            style=f"margin:8px 0;padding:2px 10px 6px;border-left:4px solid {colour}",
        )


@dataclass(frozen=True)
class Judge:
    """As a picker's `yours`, it runs and judges the learner's function in the picker's place."""

    compare: Callable[[Args, Any], Comparison]  # From a case and the house rules.


def answered(form: Form, given: str, right: str) -> Comparison:
    """Two answers as `form` read them. They agree just when the checker would say so."""
    rules, yours = form.show(right), form.show(given)
    are_cards = isinstance(yours, Cards) and isinstance(rules, Cards)
    if given == right:
        verdict = "They agree."
    elif given == NOTHING:
        verdict = "They differ: your function returned nothing."
    elif are_cards and sorted(given.split()) == sorted(right.split()):
        verdict = "They differ in order: keep the order of the hand."
    else:
        verdict = "They differ."
    return Comparison(rules, yours, given == right, verdict)


def unanswered(form: Form, right: str, problem: str, verdict: str) -> Comparison:
    return Comparison(form.show(right), problem[:_LONGEST_PROBLEM], False, verdict)


def call_and_compare(yours: Callable[..., Any], args: Args, form: Form, right: str) -> Comparison:
    """Whatever the function returns or raises, the result is something to show.

    >>> from cardlib.ui.answer_forms import WINNER
    >>> call_and_compare(lambda: "TIE", (), WINNER, "tie").agrees
    True
    """
    try:
        return answered(form, form.read(yours(*as_passed(args))), right)
    except MemoryError:
        return unanswered(form, right, "too much to read", "They differ. Does your answer end?")
    except (Exception, SystemExit) as error:
        problem = f"{type(error).__name__}: {error}".removesuffix(": ")
        return unanswered(form, right, problem, "Your function stopped with an error.")

"""The learner's answer to one case, drawn beside the rules' answer."""

import reprlib
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from cardlib.cards import CARD_NAMES, DECK, Cards
from cardlib.ui.markup import Markup, tag
from cardlib.ui.pictures import Shown, rows_html
from cardlib.ui.reading import Words, read_cards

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

    compare: Callable[[tuple[Any, ...], Any], Comparison]  # From a case and the house rules.


def answered(rules: Shown, yours: Shown, *, agrees: bool, returned_none: bool) -> Comparison:
    """Puts a verdict into words."""
    are_cards = isinstance(yours, Cards) and isinstance(rules, Cards)
    if agrees:
        verdict = "They agree."
    elif returned_none:
        verdict = "They differ: your function returned nothing."
    elif are_cards and sorted(map(str, yours)) == sorted(map(str, rules)):
        verdict = "They differ in order: keep the order of the hand."
    else:
        verdict = "They differ."
    return Comparison(rules, yours, agrees, verdict)


def unanswered(rules: Shown, problem: str, verdict: str) -> Comparison:
    return Comparison(rules, problem[:_LONGEST_PROBLEM], False, verdict)


def call_and_compare(
    yours: Callable[..., Any], case: Sequence[Any], right: Cards | str, words: Words
) -> Comparison:
    """For a picker with no Judge. The rules' answer is some cards, or else one of the `words`.

    Whatever the function returns or raises, the result is something to show.

    >>> call_and_compare(lambda: "TIE", (), "tie", Words(["A", "B", "tie"])).agrees
    True
    """
    rules = right if isinstance(right, Cards) else repr(right)
    arguments = [list(argument) if isinstance(argument, tuple) else argument for argument in case]
    try:
        returned = yours(*arguments)
        given = _cards_in(returned) if isinstance(right, Cards) else words.read(returned)
    except MemoryError:
        return unanswered(rules, "too much to read", "They differ. Does your answer end?")
    except (Exception, SystemExit) as error:
        problem = f"{type(error).__name__}: {error}".removesuffix(": ")
        return unanswered(rules, problem, "Your function stopped with an error.")
    shown = given if isinstance(given, Cards) else reprlib.repr(returned)
    return answered(rules, shown, agrees=given == right, returned_none=returned is None)


def _cards_in(returned: object) -> Cards | None:
    names = read_cards(returned)
    if names is None or len(names) > len(DECK):
        return None
    return Cards(CARD_NAMES[name] for name in names)

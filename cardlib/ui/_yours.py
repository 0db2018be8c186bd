"""The learner's function, called on one case and set beside the rules' answer."""

import reprlib
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from itertools import islice
from typing import Any

from cardlib.cards import DECK, Card, CardError, Cards

_SHORT = reprlib.Repr()
_SHORT.maxstring = _SHORT.maxother = 80
_SHORT.maxlist = _SHORT.maxtuple = 13
_LONGEST_ERROR = 300


class NoAnswer(Exception):
    """From a function that has its own words for why it gives none: (verdict, reason)."""


@dataclass(frozen=True)
class Comparison:
    rules: Cards | str
    yours: Cards | str
    verdict: str

    @property
    def agrees(self) -> bool:
        return self.verdict == "They agree."


def compare(
    function: Callable[..., Any], arguments: Iterable[Any], right: Cards | str
) -> Comparison:
    """Whatever the function does, the result is something to show.

    >>> compare(lambda hand: "Straight_Flush", [["5h", "6h", "7h"]], "straight flush").agrees
    True
    """
    shown = right if isinstance(right, Cards) else repr(right)
    try:
        answer = function(*arguments)
        read = _as_cards(answer) if isinstance(right, Cards) else _SHORT.repr(answer)
    except KeyboardInterrupt:
        raise
    except NoAnswer as error:
        verdict, reason = error.args
        return Comparison(shown, reason[:_LONGEST_ERROR], verdict)
    except BaseException as error:  # sys.exit() and a time limit are not Exceptions.
        said = f"{type(error).__name__}: {error}".removesuffix(": ")
        return Comparison(shown, said[:_LONGEST_ERROR], "Your function stopped with an error.")
    if read == right if isinstance(right, Cards) else _is_word(answer, right):
        return Comparison(shown, read, "They agree.")
    if answer is None:
        return Comparison(shown, "None", "They differ: your function returned nothing.")
    if isinstance(read, Cards) and sorted(map(str, read)) == sorted(map(str, right)):
        return Comparison(shown, read, "They differ in order: keep the order of the hand.")
    return Comparison(shown, read, "They differ.")


def _as_cards(answer: Any) -> Cards | str:
    if isinstance(answer, str | bytes | dict) or not isinstance(answer, Iterable):
        return _SHORT.repr(answer)
    items = list(islice(answer, len(DECK)))  # A generator may never end.
    try:
        return Cards(item if isinstance(item, Card) else Card(item) for item in items)
    except CardError:
        return _SHORT.repr(items)


def _is_word(answer: Any, right: str) -> bool:
    words = answer.replace("_", " ").replace("-", " ") if isinstance(answer, str) else ""
    return words.lower().split() == right.lower().split()

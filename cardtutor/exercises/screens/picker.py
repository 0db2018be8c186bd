"""Build the widget. After every change, what it shows must fit the cards that it holds."""

import json
import re
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import reduce
from operator import and_
from typing import Any, NamedTuple

from cardlib.ui.answer_forms import CARDS, RAISED
from cardtutor.checker.calls import Unusable, run_calls
from cardtutor.checker.exercise import CodeExercise, Run
from cardtutor.checker.report import (
    FAILED,
    NOT_CHECKED,
    PASSED,
    Cause,
    Failure,
    Report,
    Trouble,
)
from cardtutor.exercises.screens.spellings import without_cards

_LONGEST_QUOTE = 200
_PRINTS = "What it prints is not part of the picker: set the `value` of a label."


class Moment(NamedTuple):
    hand: list[str]  # What the controls hold.
    lines: list[str]  # What can be read, apart from the controls.


class CannotWork(Unusable):
    """A picker that may be right, but has no controls that the checker knows."""

    def __init__(self, reason: str) -> None:
        super().__init__(reason, Trouble(exception=type(self).__name__))


class Trial(NamedTuple):
    """One picker, made and worked through all the hands."""

    right: Callable[[list[str]], str]  # What it should say of a hand.
    answers_in: Callable[[str], list[str]]  # Whatever in a text could be taken for such an answer.
    remark: str = ""  # To add if it fails.


def any_of(*phrases: str) -> Callable[[str], list[str]]:
    """Finds these in a line, the longest first.

    >>> any_of("flush", "straight flush")("A Straight Flush!")
    ['straight flush']
    """
    pattern = rf"\b(?:{'|'.join(sorted(phrases, key=len, reverse=True))})\b"
    return lambda line: re.findall(pattern, line.lower())


@dataclass(frozen=True, kw_only=True, eq=False)
class PickerExercise(CodeExercise):
    """If the function has a parameter, it is given each trial's `right` to call."""

    hands: Sequence[Sequence[str]]
    trials: Sequence[Trial]
    fits_a_worksheet = False

    def run(self, answer: Any, rules: object = None) -> Run:
        from cardtutor.exercises.screens.widget_user import work

        def ask(trial: Trial) -> str:
            return json.dumps(work(lambda: answer(*[trial.right] * len(self.params)), self.hands))

        run = run_calls(self, answer, ask, self.trials)
        is_unknown = run.trouble.exception == CannotWork.__name__
        return Run((), NOT_CHECKED, run.problem) if is_unknown else run

    def judge(self, run: Run, rules: object = None) -> Report:
        if run.stopped or RAISED in run.answers:
            return run.report(self.name, run.stopped or FAILED)
        changes = 0
        for trial, answer in zip(self.trials, run.answers, strict=True):
            moments = [Moment(*moment) for moment in json.loads(answer)]
            changes += len(moments) - 1
            if fault := _fault(trial, moments, len(self.hands[0])):
                moment, message = fault
                shown = " / ".join(moment.lines)[:_LONGEST_QUOTE] or "nothing"
                picked = CARDS.show(" ".join(moment.hand))
                return Report(
                    self.name,
                    FAILED,
                    " ".join(filter(None, [message, trial.remark, run.printed and _PRINTS])),
                    cause=Cause.WRONG_ANSWERS,
                    failure=Failure((("Picked", picked), ("It shows", shown))),
                    printed=run.printed,
                )
        message = "After every change, your picker showed the right thing."
        return Report(self.name, PASSED, message, f"{changes} changes of its controls")


def _fault(trial: Trial, moments: list[Moment], size: int) -> tuple[Moment, str] | None:
    first = moments[0]
    if all(moment.lines == first.lines for moment in moments):
        return moments[-1], (
            "What your picker shows never changes. Does each control `observe` a handler, which "
            "sets the `value` of a widget in the box that you return?"
        )
    # What is always there, as in a heading or a legend, is no answer and no message.
    fixed = set(first.lines).intersection(*(moment.lines for moment in moments))
    changing = ("\n".join(line for line in m.lines if line not in fixed) for m in moments)
    found = [Counter(trial.answers_in(text)) for text in changing]
    always = reduce(and_, found)
    if all(answers == always for answers in found):
        stuck = trial.answers_in("\n".join(first.lines))
        hands = (moment for moment in moments if len(set(moment.hand)) == size)
        moment = min(hands, key=lambda moment: trial.right(moment.hand) in stuck)
        return moment, f'Here your picker should say "{trial.right(moment.hand)}".'

    for before, moment, answers in zip([None, *moments], moments, found, strict=False):
        hand, said = moment.hand, [*answers - always]
        if len(hand) != size:
            continue
        if len(set(hand)) < size:
            if said:
                return moment, (
                    f'One card is picked twice, yet your picker says "{said[0]}". Name no '
                    "category then, not even inside the message."
                )
            if not any(without_cards(line).strip() for line in {*moment.lines} - fixed):
                return moment, "One card is picked twice, and no message says so."
        elif (right := trial.right(hand)) not in (said[:1] or always):
            return moment, f'Here your picker should say "{right}". {_why(before, moment, said)}'
    return None


def _why(before: Moment | None, moment: Moment, said: list[str]) -> str:
    if before is None and not said:
        return "Nothing has been changed yet, so call your handler once yourself, at the start."
    if before and before.lines == moment.lines:
        return (
            f"It shows just what it did for {' '.join(before.hand) or 'no cards'}, before the last "
            "change. Does every control `observe` the handler, and does that read them all afresh?"
        )
    return "It says " + " and ".join(f'"{answer}"' for answer in said) + "." if said else ""

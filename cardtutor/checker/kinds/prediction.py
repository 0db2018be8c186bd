"""Predict: click the cards, or one of a few options. A wrong pick is explained."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from cardlib.cards import Card, CardError, parse_cards, quote
from cardlib.ui.faces import spoken
from cardlib.ui.reading import Words
from cardtutor.checker.exercise import Exercise, Run, Worked
from cardtutor.checker.outcome import Outcome
from cardtutor.checker.report import FAILED, NOT_ATTEMPTED, NOT_CHECKED, PASSED, Report, Rows, Step


@dataclass(frozen=True, kw_only=True, eq=False)
class Prediction(Exercise):
    rows: Rows
    picks_cards: bool  # Any number of cards, or else one option.
    reasons: Mapping[str, str]  # Each choice, with what to say when it is got wrong.
    right: tuple[str, ...]
    picks_one: bool = False  # Of the cards: a second pick replaces the first.
    label: str = "Pick from"  # For the row of cards.

    @property
    def stub(self) -> str:
        return f'predict("{self.name}")'

    def next_step(self, report: Report) -> Step | None:
        if report.status != NOT_ATTEMPTED:
            return None
        return Step("To click it instead, run", "predict", f'"{self.name}"')

    def run(self, answer: Any, rules: object = None) -> Run:
        if answer is ...:
            return Run((), NOT_ATTEMPTED, "Give your answer after the name.")
        if self.picks_cards:
            try:
                picked = tuple(map(str, parse_cards(answer)))
            except CardError as error:
                return Run((), NOT_CHECKED, str(error))
            if not picked:  # Explaining what was missed would give the answer away.
                return Run((), NOT_ATTEMPTED, "Name at least one card.")
        else:
            picked = (Words(self.reasons).read(str(answer)) or str(answer),)
        if any(pick not in self.reasons for pick in picked):
            choices = ", ".join(map(repr, self.reasons))
            return Run((), NOT_CHECKED, f"You gave {quote(answer)}. Choose from {choices}.")
        return Run((Outcome(picked),))

    def judge(self, run: Run, rules: object = None) -> Report:
        if run.stopped:
            return Report(self.name, run.stopped, run.problem)
        picked = run.outcomes[0].value
        extra = [pick for pick in self.reasons if pick in picked and pick not in self.right]
        missed = [pick for pick in self.right if pick not in picked]
        if not extra and not missed:
            return Report(self.name, PASSED, " ".join(self.worked().why))
        if not self.picks_cards:
            said = [self.reasons[pick] for pick in extra]
        elif extra:
            said = [f"Not the {spoken(Card(card))}. {self.reasons[card]}" for card in extra]
        else:
            said = [f"You missed a card. {self.reasons[missed[0]]}"]
        return Report(self.name, FAILED, " ".join([*said, "Try again."]))


def choose_one(
    name: str,
    task: str,
    *,
    options: Mapping[str, str],
    right: str,
    hints: tuple[str, ...],
    rows: Rows = (),
) -> Prediction:
    """A question with a few options, each with what to say when it is picked."""
    return Prediction(
        name=name,
        task=task,
        rows=rows,
        picks_cards=False,
        reasons=options,
        right=(right,),
        hints=hints,
        solution=Worked(f'check("{name}", "{right}")', options[right]),
    )


def choose_cards(
    name: str,
    task: str,
    *,
    reasons: Mapping[str, str],
    right: tuple[str, ...],
    because: str,
    hints: tuple[str, ...],
    rows: Rows = (),
    label: str = Prediction.label,
    picks_one: bool = False,
) -> Prediction:
    """A question answered by clicking any of some cards."""
    return Prediction(
        name=name,
        task=task,
        rows=rows,
        picks_cards=True,
        picks_one=picks_one,
        label=label,
        reasons=reasons,
        right=right,
        hints=hints,
        solution=Worked(f'check("{name}", "{" ".join(right)}")', because),
    )

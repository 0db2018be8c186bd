"""Mend a deal, and keep all that the rest of lesson 15 relies on."""

import importlib
import random
from contextlib import redirect_stdout
from dataclasses import dataclass
from io import StringIO
from pathlib import Path
from types import ModuleType

from cardlib.cards import RANKS, SUITS, quote
from cardtutor.checker.calls import Unusable
from cardtutor.checker.exercise import Run
from cardtutor.checker.report import PASSED, Report
from cardtutor.exercises.project.files import FileExercise, ProjectFile, require_quiet_import
from cardtutor.exercises.project.in_process import fresh_imports

_DECK = [rank + suit for suit in SUITS for rank in RANKS]
_LESSONS_SEED = 4
_SEEDS = [_LESSONS_SEED, *(seed for seed in range(1000) if seed != _LESSONS_SEED)]


@dataclass(frozen=True, kw_only=True, eq=False)
class SameDeals(FileExercise):
    def run_file(self, path: Path) -> Run:
        return self.run_stages(
            path, require_quiet_import, _require_deck, _require_same_deals, _require_use_of_deck
        )

    def judge(self, run: Run, rules: object = None) -> Report:
        if run.stopped:
            return self.report_stopped(run)
        message = "Each seed gave the hands that it gave at first, and `deal` still reads `DECK`."
        return Report(self.name, PASSED, message, f"{len(_SEEDS):,} seeds, twice each")


def _require_deck(file: ProjectFile) -> None:
    module = importlib.import_module(file.path.stem)
    if getattr(module, "DECK", None) != _DECK:
        raise Unusable(
            "`DECK` should still be a list of the 52 cards, in the same order. Later in the "
            "lesson, other files import it. Put its line back, and mend `deal` instead."
        )
    if not hasattr(module, "deal"):
        raise Unusable(f"{file.path.name} has no `deal(seed)`.")


def _require_same_deals(file: ProjectFile) -> None:
    module = importlib.import_module(file.path.stem)
    for seed in _SEEDS:
        file.steps += 1
        first, again = _dealt(module, seed), _dealt(module, seed)
        if first != again:
            raise Unusable(
                f"Your `deal` gives different deals for one seed. Seed {seed} gave `{first}`, and "
                f"then `{again}`."
            )
        if first != (right := _right_deal(_DECK, seed)):
            raise Unusable(
                f"Seed {seed} first gave `{right}`, and now gives `{first}`. The rest of the "
                "lesson needs the first. Each call must `shuffle` the cards of `DECK`, in their "
                "first order, with the seed that it is given."
            )
        if module.DECK != _DECK:
            raise Unusable(
                f"`deal({seed})` gives the right hands, but leaves `DECK` changed. `DECK` must "
                "keep its 52 cards in the same order."
            )


def _require_use_of_deck(file: ProjectFile) -> None:
    """The lesson later sorts DECK, to show that nbval notices the change in the deal."""
    with fresh_imports(file.path.parent):
        module = importlib.import_module(file.path.stem)
        module.DECK.sort()
        dealt = _dealt(module, _LESSONS_SEED)
    if dealt != _right_deal(sorted(_DECK), _LESSONS_SEED):
        raise Unusable(
            "Your deals are right, but `deal` does not follow `DECK`. The checker put `DECK` in "
            "another order, as the lesson does later, and the deal did not change to match. Have "
            "each call take the cards from `DECK`, in the order in which it finds them."
        )


def _dealt(module: ModuleType, seed: int) -> str:
    """The two hands that the learner's `deal` gives, as text."""
    with redirect_stdout(StringIO()) as printed:
        hands = module.deal(seed)
    if printed.getvalue():  # nbval would find it in the output of the lesson's report.ipynb.
        raise Unusable("`deal` prints something. It should only return the two hands.")
    match hands:
        case [[str(), str(), str()] as hand_a, [str(), str(), str()] as hand_b]:
            return f"{' '.join(hand_a)} | {' '.join(hand_b)}"
    raise Unusable(
        f"`deal({seed})` returns `{quote(hands)}`. It should return two lists of three cards."
    )


def _right_deal(deck: list[str], seed: int) -> str:
    cards = list(deck)
    random.Random(seed).shuffle(cards)
    return f"{' '.join(cards[:3])} | {' '.join(cards[3:6])}"

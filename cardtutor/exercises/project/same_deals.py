"""Mend a deal, and keep the cards that each seed first gave."""

import importlib
from dataclasses import dataclass
from pathlib import Path

from cardtutor.checker.calls import Unusable
from cardtutor.checker.exercise import Run
from cardtutor.exercises.project.files import ModuleExercise, Trial


@dataclass(frozen=True, kw_only=True, eq=False)
class SameDeals(ModuleExercise):
    seed: int
    cards: str  # Both hands of that seed, which the rest of the lesson quotes.

    def run_file(self, path: Path) -> Run:
        run = super().run_file(path)
        if self.judge(run).passed and (kept := self.guarded(path, self._require_cards)).stopped:
            return kept
        return run

    def _require_cards(self, trial: Trial) -> None:
        hands = importlib.import_module(trial.path.stem).deal(self.seed)
        if (dealt := " ".join(str(card) for hand in hands for card in hand)) != self.cards:
            raise Unusable(
                f"Your deal is fair, and it replays. But seed {self.seed} first gave "
                f"`{self.cards}`, and now gives `{dealt}`. The rest of the lesson needs the first, "
                "so keep the deck's order and the `shuffle`."
            )

"""Move `category` and `winner` into a module. It must import in silence, and pass their checks."""

import importlib
from dataclasses import dataclass, replace
from pathlib import Path

from cardlib.cards import quote
from cardtutor.checker.calls import Unusable
from cardtutor.checker.exercise import CodeExercise, Run
from cardtutor.checker.outcome import Outcome
from cardtutor.checker.report import FAILED, NOT_ATTEMPTED, PASSED, Report
from cardtutor.exercises.hand_categories import category
from cardtutor.exercises.project.files import (
    FileExercise,
    ProjectFile,
    replaced_functions,
    require_quiet_import,
    with_tip_for_a_file,
)
from cardtutor.exercises.showdown import winner

# One call for each answer that the two functions can give.
_SAMPLE_CALLS = (
    (category, ["2c 5d 9h"], "high card"),
    (category, ["5c 5d 9h"], "pair"),
    (category, ["2c 5c 9c"], "flush"),
    (category, ["4c 5d 6h"], "straight"),
    (category, ["5c 5d 5h"], "three of a kind"),
    (category, ["4c 5c 6c"], "straight flush"),
    (winner, ["5c 5d 9h", "2c 7d Kh"], "A"),
    (winner, ["2c 7d Kh", "5c 5d 9h"], "B"),
    (winner, ["2c 7d Kh", "2d 7h Ks"], "tie"),
)


@dataclass(frozen=True, kw_only=True, eq=False)
class PokerModule(FileExercise):
    subjects: tuple[CodeExercise, ...] = (category, winner)

    def run_file(self, path: Path) -> Run:
        """The run has one outcome for each function: that function's own run, as JSON."""
        if (loading := self.run_stages(path, require_quiet_import)).stopped:
            return loading
        names = vars(importlib.import_module(path.stem))
        for subject in self.subjects:
            if subject.name not in names:
                return Run((), FAILED, f"{self.file} has no `{subject.signature}` yet.")
        runs = [subject.run(names[subject.name]) for subject in self.subjects]
        replaced = replaced_functions(path)
        for subject, one in zip(self.subjects, runs, strict=True):
            if subject.name in replaced and subject.judge(one).status == NOT_ATTEMPTED:
                return Run((), FAILED, f"{replaced[subject.name]} That one has no code: delete it.")
        run = Run(tuple(Outcome(one.to_json()) for one in runs))
        if not self.judge(run).passed:
            return run
        spelling = self.run_stages(path, _require_exact_spelling)
        return spelling if spelling.stopped else run

    def judge(self, run: Run, rules: object = None) -> Report:
        if run.stopped:
            return self.report_stopped(run)
        tried = []
        for subject, outcome in zip(self.subjects, run.outcomes, strict=True):
            report = subject.judge(Run.from_json(outcome.value))
            if not report.passed:
                message = f"`{subject.name}` in {self.file}: {report.message}"
                if report.status == NOT_ATTEMPTED:
                    message = f"`{subject.name}` in {self.file} has no code yet."
                report = replace(report, exercise=self.name, message=message)
                if report.failure:  # The notebook has no such function, so it cannot repeat a call.
                    report = replace(report, failure=replace(report.failure, call=""))
                return with_tip_for_a_file(report)
            tried.append(f"`{subject.name}` on {report.tried}")
        message = f"{self.file} imports in silence, and its `category` and `winner` pass."
        return Report(self.name, PASSED, message, ", and ".join(tried))


def _require_exact_spelling(file: ProjectFile) -> None:
    """The functions' own checks accept "Pair" for "pair". The tests that come next will not."""
    module = importlib.import_module(file.path.stem)
    for subject, hands, right in _SAMPLE_CALLS:
        given = getattr(module, subject.name)(*(hand.split() for hand in hands))
        if given != right:
            raise Unusable(
                f"`{subject.name}` has the right answers, but returns `{quote(given)}` for "
                f"`{right!r}`. Your tests and play.py will need that exact spelling."
            )

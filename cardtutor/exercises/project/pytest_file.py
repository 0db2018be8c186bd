"""Write a file of tests. Real pytest runs it, on a right `category` and then on wrong ones."""

import importlib
import sys
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from types import ModuleType
from typing import TYPE_CHECKING

from cardlib.cards import CARD_NAMES
from cardtutor.checker.calls import Unusable
from cardtutor.checker.exercise import Mistake, Program, Run
from cardtutor.checker.report import FAILED, PASSED, Report, Trouble
from cardtutor.exercises.hand_categories import category
from cardtutor.exercises.project.files import FileExercise, Trial
from cardtutor.exercises.project.in_process import fresh_imports, run_pytest

if TYPE_CHECKING:
    import pytest

ALL_HANDS = 22_100
_CAUGHT, _SURVIVED = "caught", "survived"
_RIGHT = category.program(None)


def _wrong_once(hand: Sequence[str]) -> str:
    return "flush" if set(hand) == {"3d", "8s", "Qd"} else str(_RIGHT(hand))


_ONE_HAND = Mistake("one_hand", "is wrong on just one of the 22,100 hands", "", program=_wrong_once)


@dataclass(eq=False)
class _Witness:
    """A plugin for pytest, which notes what the tests did."""

    passed: int = 0
    is_parametrized: bool = False
    hands: set[frozenset[str]] = field(default_factory=set)
    last_tests_hands: list[list[str]] = field(default_factory=list)
    failure: "pytest.TestReport | pytest.CollectReport | None" = None

    def pytest_runtest_call(self, item: "pytest.Item") -> None:
        self.last_tests_hands = []
        self.is_parametrized |= hasattr(item, "callspec")

    def pytest_runtest_logreport(self, report: "pytest.TestReport") -> None:
        self.passed += report.passed and report.when == "call"
        self.failure = report if report.failed else self.failure

    def pytest_collectreport(self, report: "pytest.CollectReport") -> None:
        self.failure = report if report.failed else self.failure


@dataclass(frozen=True, kw_only=True, eq=False)
class PytestFile(FileExercise):
    only: tuple[str, ...]  # The keys of the known mistakes to catch.

    @property
    def targets(self) -> list[Mistake]:
        return [*category.mistakes_under(None, self.only), _ONE_HAND]

    def run_file(self, path: Path) -> Run:
        importlib.import_module("pytest")  # Now, so that the tests are not charged for the time.
        if (fair := self.guarded(path, _require_fair_tests)).stopped:
            return fair
        return self.guarded(path, *(partial(_verdict, mistake) for mistake in self.targets))

    def judge(self, run: Run, rules: object = None) -> Report:
        if run.stopped:
            return self.stopped(run)
        targets = self.targets
        verdicts = zip(targets, run.outcomes, strict=True)
        survivors = tuple(mistake for mistake, outcome in verdicts if outcome.value != _CAUGHT)
        tried = f"pytest on a right `category` and {len(targets)} wrong ones"
        if survivors:
            caught = len(targets) - len(survivors)
            message = f"Your tests catch {caught} of {len(targets)} wrong programs."
            return Report(self.name, FAILED, message, tried, survivors=survivors)
        message = "Your tests accept the right function and catch every wrong one."
        return Report(self.name, PASSED, message, tried)


def _verdict(mistake: Mistake, trial: Trial) -> str:
    program = mistake.program or category.program(None, mistake)
    return _CAUGHT if _tested(trial, program).failure else _SURVIVED


def _require_fair_tests(trial: Trial) -> None:
    seen = _tested(trial, _RIGHT)
    if seen.failure:
        name = seen.failure.nodeid.partition("::")[2]
        lines = [line for line in seen.failure.longreprtext.splitlines() if line[:1] in (">", "E")]
        said = (
            f"`{name}` fails on a right `category`."
            if name
            else f"pytest cannot load {trial.path.name}."
        )
        if len(hands := seen.last_tests_hands) == 1:
            said += f' It tries {" ".join(hands[0])}, whose category is "{_RIGHT(hands[0])}".'
        raise Unusable(said, Trouble(lines=tuple(line for line in lines if line[1:].strip())[:4]))
    if not seen.passed:
        raise Unusable("pytest ran no test. A test's name must start with `test_`.")
    if not seen.hands:
        raise Unusable("Your tests never call the `category` of poker.py.")
    if not seen.is_parametrized:
        raise Unusable("Your tests pass, but none of them uses `@pytest.mark.parametrize` yet.")
    if len(seen.hands) < ALL_HANDS:
        raise Unusable(
            f"Your tests pass, but they reach only {len(seen.hands):,} of the {ALL_HANDS:,} hands. "
            "Add one that counts them all. Its name must start with `test_`."
        )


def _tested(trial: Trial, program: Program) -> _Witness:
    """Run the tests with this program as `poker.category`. No file is changed."""
    path, seen = trial.path, _Witness()

    def under_test(hand: Sequence[str]) -> object:
        cards = frozenset(hand)
        if not (len(cards) == len(hand) == 3 and CARD_NAMES.keys() >= cards):
            raise ValueError(
                f"expected three different cards like ['Th', '9c', '2d'], not {hand!r}"
            )
        seen.hands.add(cards)
        seen.last_tests_hands.append(list(hand))
        trial.steps += 1
        return program(list(hand))

    with fresh_imports(path.parent):
        # A copy, so that the module's other functions go on calling its own `category`.
        stand_in = ModuleType("poker")
        vars(stand_in).update(vars(importlib.import_module("poker")), category=under_test)
        sys.modules["poker"] = stand_in
        here = [
            f"--rootdir={path.parent}",
            f"--confcutdir={path.parent}",
            "--override-ini=addopts=",
        ]
        run_pytest([*here, "--exitfirst", path.name], seen)
    return seen

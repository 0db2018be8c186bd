"""Write a file of tests. Real pytest runs it, in three stages.

1. On a right `category`. The tests must pass, and be the two that the lesson asks for.
2. On each of several wrong ones. The tests must fail.
3. With the rest of the project, on the learner's own code. Every test must pass.
"""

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
from cardtutor.exercises.project.files import FileExercise, ProjectFile, replaced_functions
from cardtutor.exercises.project.in_process import Finished, fresh_imports, run_pytest

if TYPE_CHECKING:  # pytest is slow to import, and a browser has to fetch it.
    import pytest

ALL_HANDS = 22_100
_MOST_LINES = 6  # Of pytest's reason for a failure.
_ALL_PASSED, _NO_TESTS = 0, 5  # Two of the exit codes of pytest.
_RIGHT = category.program(None)


def _wrong_on_one_hand(cards: str, wrong_name: str) -> Mistake:
    """A mistake that a table would hardly catch, but that the counts of all hands do."""

    def program(hand: Sequence[str]) -> str:
        return wrong_name if set(hand) == set(cards.split()) else str(_RIGHT(hand))

    name = (
        f'is wrong on just one of the 22,100 hands, with "{wrong_name}" in place of '
        f'"{_RIGHT(cards.split())}"'
    )
    return Mistake(f"one_hand: {cards}", name, "", program=program)


# Between them, these change the count of every category.
_ONE_HAND_MISTAKES = (
    _wrong_on_one_hand("3d 8s Qd", "flush"),
    _wrong_on_one_hand("6d 6s Jh", "three of a kind"),
    _wrong_on_one_hand("5c 5d 9h", "high card"),
    _wrong_on_one_hand("7s 8d 9s", "straight flush"),
)


@dataclass(eq=False)
class _Witness:
    """A pytest plugin that notes what the tests did."""

    file: ProjectFile
    passed: int = 0
    is_in_a_table: bool = False  # The test that is running is a row of a `parametrize`.
    hands: set[frozenset[str]] = field(default_factory=set)  # All that `category` was given.
    ranks_in_tables: set[frozenset[str]] = field(default_factory=set)  # Of the hands in those rows.
    last_tests_hands: list[list[str]] = field(default_factory=list)
    failure: "pytest.TestReport | pytest.CollectReport | None" = None

    def note_hand(self, hand: Sequence[str]) -> None:
        self.file.steps += 1
        self.hands.add(frozenset(hand))
        self.last_tests_hands.append(list(hand))
        if self.is_in_a_table:
            self.ranks_in_tables.add(frozenset(card[0] for card in hand))

    def pytest_runtest_protocol(self, item: "pytest.Item") -> None:
        """pytest calls this before each test."""
        self.file.steps += 1
        self.last_tests_hands = []
        self.is_in_a_table = hasattr(item, "callspec")

    def pytest_runtest_logreport(self, report: "pytest.TestReport") -> None:
        if report.failed:
            self.failure = report
        elif report.passed and report.when == "call":
            self.passed += 1

    def pytest_collectreport(self, report: "pytest.CollectReport") -> None:
        if report.failed:
            self.failure = report


@dataclass(frozen=True, kw_only=True, eq=False)
class PytestFile(FileExercise):
    only: tuple[str, ...]  # The keys of the known mistakes to catch.

    @property
    def targets(self) -> list[Mistake]:
        return [*category.mistakes_under(None, self.only), *_ONE_HAND_MISTAKES]

    def run_file(self, path: Path) -> Run:
        """The run has one outcome for each target: whether the tests caught it."""
        importlib.import_module("pytest")  # Here, so that it does not count against a time limit.
        if (fair := self.run_stages(path, _require_fair_tests)).stopped:
            return fair
        hunt = self.run_stages(path, *(partial(_is_caught, mistake) for mistake in self.targets))
        if not self.judge(hunt).passed:
            return hunt
        whole = self.run_stages(path, _require_passing_project)
        return whole if whole.stopped else hunt

    def judge(self, run: Run, rules: object = None) -> Report:
        if run.stopped:
            return self.report_stopped(run)
        targets = self.targets
        verdicts = zip(targets, run.outcomes, strict=True)
        survivors = tuple(mistake for mistake, caught in verdicts if not caught.value)
        tried = f"pytest on a right `category` and {len(targets)} wrong ones"
        if survivors:
            caught = len(targets) - len(survivors)
            message = f"Your tests catch {caught} of {len(targets)} wrong programs."
            return Report(self.name, FAILED, message, tried, survivors=survivors)
        message = (
            f"Your tests accept a right `category` and catch all {len(targets)} wrong ones. On "
            "your own code, pytest passes in the whole project."
        )
        return Report(self.name, PASSED, message, f"{tried}, and then on your project")


def _require_fair_tests(file: ProjectFile) -> None:
    seen, finished = _run_tests_on(_RIGHT, file)
    if seen.failure:
        said = _what_failed(seen, "on a right `category`")
        if len(seen.last_tests_hands) == 1:
            [hand] = seen.last_tests_hands
            said += f' It tries {" ".join(hand)}, whose category is "{_RIGHT(hand)}".'
        raise Unusable(said, _reason(seen, finished))
    if finished.status not in (_ALL_PASSED, _NO_TESTS):
        raise Unusable("pytest stops with this error:", _reason(seen, finished))
    if not seen.passed:
        raise Unusable("pytest ran no test. A test's name must start with `test_`.")
    if lack := _what_the_tests_lack(seen):
        for name, sentence in replaced_functions(file.path).items():
            if name.startswith("test"):
                raise Unusable(f"{sentence} Give each test a name of its own.")
        raise Unusable(lack)


def _what_the_tests_lack(seen: _Witness) -> str:
    """A sentence about the first thing that the lesson asks for and no test did, or ""."""
    if not seen.hands:
        return "Your tests never call the `category` of poker.py."
    if not seen.ranks_in_tables:
        return (
            "Your tests pass, but none of them calls `category` on the rows of a "
            "`@pytest.mark.parametrize` table yet."
        )
    for ranks in "A23", "KA2":
        if frozenset(ranks) not in seen.ranks_in_tables:
            return f"Your tests pass, but the table has no row for {'-'.join(ranks)} yet."
    if len(seen.hands) < ALL_HANDS:
        return (
            f"Your tests pass, but they reach only {len(seen.hands):,} of the {ALL_HANDS:,} hands. "
            "One of them must count them all. pytest runs a test only if its name starts with "
            "`test_`, and it is not marked to be skipped."
        )
    return ""


def _is_caught(mistake: Mistake, file: ProjectFile) -> bool:
    seen, _ = _run_tests_on(mistake.program or category.program(None, mistake), file)
    return seen.failure is not None


def _require_passing_project(file: ProjectFile) -> None:
    seen = _Witness(file)
    with fresh_imports(file.path.parent):
        finished = _run_pytest_in_project(seen)
    if finished.failed:
        said = f"The tests in {file.path.name} are good, but `python -m pytest` fails."
        if seen.failure:
            said += f" {_what_failed(seen, 'on your own code')}"
        raise Unusable(said, _reason(seen, finished))


def _run_tests_on(program: Program, file: ProjectFile) -> tuple[_Witness, Finished]:
    """Run the file's tests with this program as `poker.category`. No file is changed."""
    seen = _Witness(file)

    def watched_category(hand: Sequence[str]) -> object:
        cards = frozenset(hand)
        if not (len(cards) == len(hand) == 3 and CARD_NAMES.keys() >= cards):
            raise ValueError(
                f"expected three different cards like ['Th', '9c', '2d'], not {hand!r}"
            )
        seen.note_hand(hand)
        return program(list(hand))

    with fresh_imports(file.path.parent):
        # The tests import a copy of the module, so that its other functions go on calling its own
        # `category`. `fresh_imports` takes the copy out of sys.modules again.
        stand_in = ModuleType("poker")
        vars(stand_in).update(vars(importlib.import_module("poker")), category=watched_category)
        sys.modules["poker"] = stand_in
        return seen, _run_pytest_in_project(seen, file.path.name)


def _run_pytest_in_project(seen: _Witness, *files: str) -> Finished:
    folder = seen.file.path.parent
    options = [f"--rootdir={folder}", f"--confcutdir={folder}", "--exitfirst", "--tb=long"]
    return run_pytest([*options, *files], seen)


def _what_failed(seen: _Witness, on_what: str) -> str:
    assert seen.failure
    file_name, _, test_name = seen.failure.nodeid.partition("::")
    if seen.failure.when == "collect":
        return f"pytest cannot load {file_name}, for this reason:"
    if seen.failure.when == "setup":
        return f"pytest cannot start `{test_name}`, in {file_name}."
    return f"`{test_name}`, in {file_name}, fails {on_what}."


def _reason(seen: _Witness, finished: Finished) -> Trouble:
    """pytest's own words: the `>` and `E` lines of its report if it has any, or else its end."""
    report = seen.failure.longreprtext if seen.failure else finished.printed
    lines = [line for line in report.splitlines() if line.strip(" E")]
    marked = [line for line in lines if line.startswith(("> ", "E "))]
    return Trouble(lines=tuple(marked[:_MOST_LINES] or lines[-_MOST_LINES:]))

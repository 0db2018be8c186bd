"""Get one submission's answers, whatever its code does.

The student's process announces each step before it takes it. If a step hangs, crashes or breaks
a limit, the process is ended and a new one goes on without that step.
"""

import tempfile
import threading
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from cardlib.classroom.phrases import one_line
from cardlib.classroom.sandbox.launcher import Launcher
from cardlib.classroom.sandbox.process import Stopped, StudentProcess

Place = tuple[int, int, int]  # A statement's cell, line and number. Line 0 is the cell's parsing.
MAX_TROUBLES = 200
MAX_STATEMENTS = 40_000


@dataclass(frozen=True)
class Limits:
    statement: float = 10  # Seconds.
    hurried: float = 1  # For each new statement, once a submission has used up its patience.
    exercise: float = 60
    memory: int = 1_000_000_000
    start: float = 60

    @property
    def patience(self) -> float:
        """Seconds of other code. After four times this, only definitions are still run."""
        return 2 * self.statement


@dataclass(frozen=True)
class Job:
    cells: Mapping[int, str]
    exercises: Mapping[str, dict[str, Any]]  # Each with its house rules.
    modules: Mapping[str, str] = field(default_factory=dict)
    # The parts of cardlib's rules that the cells may call, or None for all of cardlib.
    may_use: tuple[str, ...] | None = ()
    fork: bool = True  # Where the system can. Otherwise each exercise gets a new process.


@dataclass
class Outcome:
    """All of it came from the student's process, and none of it is trusted."""

    answers: dict[str, list[str]] = field(default_factory=dict)  # Runs as JSON, two at most.
    stopped: dict[str, str] = field(default_factory=dict)  # Why an exercise gave no answers.
    troubles: dict[Place, str] = field(default_factory=dict)
    skipped: set[Place] = field(default_factory=set)
    borrowed: bool = False  # Some statement was cut short for using cardlib's rules or solutions.
    solutions: set[str] = field(default_factory=set)  # The worked solutions that were opened.
    failure: str = ""  # Why nothing could be graded.


def run(job: Job, launcher: Launcher, limits: Limits, cancel: threading.Event) -> Outcome:
    return _Attempts(job, launcher, limits, cancel).finish()


class _Attempts:
    def __init__(
        self, job: Job, launcher: Launcher, limits: Limits, cancel: threading.Event
    ) -> None:
        self.job, self.launcher, self.limits, self.cancel = job, launcher, limits, cancel
        self.outcome = Outcome()
        self.step: Place | str | None = None
        self.reached: Place = (0, 0, 0)
        self.statements = 0
        self.spent = 0.0  # Seconds on statements met for the first time.
        self.definitions_after: Place | None = None

    def finish(self) -> Outcome:
        while self._remaining() and not self.outcome.failure:
            with tempfile.TemporaryDirectory(prefix="cardlib-", ignore_cleanup_errors=True) as name:
                for file, source in self.job.modules.items():
                    Path(name, file).write_text(source, encoding="utf-8")
                self._attempt(Path(name))
        return self.outcome

    def _remaining(self) -> list[str]:
        settled = {*self.outcome.answers, *self.outcome.stopped}
        return [name for name in self.job.exercises if name not in settled]

    def _attempt(self, folder: Path) -> None:
        orders = {
            "cells": list(self.job.cells.items()),
            "exercises": {name: self.job.exercises[name] for name in self._remaining()},
            "skip": sorted(self.outcome.skipped),
            "definitions_after": self.definitions_after,
            "may_use": self.job.may_use,
            "fork": self.job.fork,
            "memory": self.limits.memory,
            "seconds": self.limits.exercise + 12 * self.limits.patience,
        }
        self.step = None
        process = StudentProcess(self.launcher, folder, orders, self.limits.memory, self.cancel)
        try:
            process.allow(self.limits.start)
            while self._remaining() and self._follow(process):
                pass
        except Stopped as stop:
            self._blame(str(stop), process)
        finally:
            process.close()

    def _follow(self, process: StudentProcess) -> bool:
        """Take in one message. False if it is time for a new process."""
        outcome, step = self.outcome, self.step
        match process.receive():
            case {"statement": [int(), int(), int()] as at} if self._comes_next(place := tuple(at)):
                if step == self.reached:
                    self.spent += process.used_in_step
                is_new = place > self.reached
                self.step, self.reached = place, max(self.reached, place)
                self.statements += is_new
                if is_new and self._out_of_patience():
                    return False
                hurried = is_new and self.spent >= self.limits.patience
                process.allow(self.limits.hurried if hurried else self.limits.statement)
            case {"error": str(message)} if isinstance(step, tuple):
                if len(outcome.troubles) < MAX_TROUBLES:
                    outcome.troubles[step] = one_line(message)
            case {"borrowed": True}:
                outcome.borrowed = True
            case {"solution": str(name)} if name in self.job.exercises:
                outcome.solutions.add(name)
            case {"solution": _}:
                pass
            case {"exercise": name} if name == self._remaining()[0] != step:
                self.step = name
                process.allow(self.limits.exercise)
            case {"answers": [] | [str()] | [str(), str()] as runs, "more": bool(more)} if (
                step == self._remaining()[0]
            ):
                outcome.answers[str(step)] = list(runs)
                return more
            case _:
                raise Stopped("interfered with the grader")
        return True

    def _comes_next(self, place: Place) -> bool:
        return place[0] in self.job.cells and (
            self.step is None or (isinstance(self.step, tuple) and place > self.step)
        )

    def _out_of_patience(self) -> bool:
        if self.statements > MAX_STATEMENTS:
            self.outcome.failure = f"It is over the limit of {MAX_STATEMENTS:,} statements."
        elif self.spent > 8 * self.limits.patience:
            self.outcome.failure = "Too much of its code hangs, crashes or is slow."
        elif self.spent > 4 * self.limits.patience and self.definitions_after is None:
            self.definitions_after = self.reached
            self.outcome.troubles[self.reached] = (
                "time ran short: only definitions ran from here on"
            )
        else:
            return False
        return True

    def _blame(self, reason: str, process: StudentProcess) -> None:
        outcome, step = self.outcome, self.step
        if isinstance(step, tuple) and step not in outcome.skipped:
            outcome.skipped.add(step)
            outcome.troubles[step] = f"it {reason}, and was left out"
            self.spent += process.used_in_step + self.limits.hurried  # A new process costs too.
        elif step is None or isinstance(step, tuple):
            outcome.failure = f"Before any exercise could be tried, the code {reason}."
        else:
            outcome.stopped[step if step in self._remaining() else self._remaining()[0]] = reason

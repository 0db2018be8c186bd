"""Get one submission's answers, whatever its code does.

The student's process announces each step before it takes it. If a step hangs, crashes or breaks
a limit, the process is ended and a new one goes on without that step.
"""

import math
import tempfile
import threading
import time
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Literal

from cardtutor.classroom.safe_text import one_line
from cardtutor.classroom.sandbox.launcher import Launcher
from cardtutor.classroom.sandbox.process import OUT_OF_TIME, Stopped, StudentProcess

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
    deadline: float = math.inf  # By time.monotonic(), where a host limits the whole run.

    @property
    def patience(self) -> float:
        """Seconds of other code. After four times this, only definitions are still run."""
        return 2 * self.statement


@dataclass(frozen=True)
class Job:
    cells: Mapping[int, str]
    exercises: Mapping[str, dict[str, Any]]  # Each with its house rules.
    files: Mapping[str, bytes] = field(default_factory=dict)  # Handed in beside the cells.
    # The parts of cardlib's rules that the cells may call, or None for all of cardlib.
    may_use: tuple[str, ...] | None = ()
    # Where to stop and try each exercise, in the order of `exercises`. By default, at the end.
    before: Mapping[str, Place] = field(default_factory=dict)
    skip: frozenset[Place] = frozenset()  # Statements that are known to hang or crash.
    own: Mapping[str, str] = field(default_factory=dict)  # A teacher's exercises: their cases.
    fork: bool = True  # Where the system can. Otherwise each exercise gets a new process.


@dataclass(frozen=True)
class Trouble:
    """A statement that did not run to its end."""

    what: str
    kind: Literal["syntax", "raised", "outside"]  # The last may not happen in their Jupyter.
    binds: tuple[str, ...] = ()


@dataclass
class Outcome:
    """All of it came from the student's process, and none of it is trusted."""

    answers: dict[str, str | None] = field(default_factory=dict)  # A Run as JSON, if defined.
    stopped: dict[str, str] = field(default_factory=dict)  # Why an exercise gave no answers.
    # Where an exercise was last checked or defined, if later lines may have changed its answers.
    earlier: dict[str, Place] = field(default_factory=dict)
    redefined: set[str] = field(default_factory=set)  # After their self-checks.
    other_rules: set[str] = field(default_factory=set)  # Self-checked under other house rules.
    troubles: dict[Place, Trouble] = field(default_factory=dict)
    skipped: set[Place] = field(default_factory=set)
    borrowed: bool = False  # Some statement was cut short for using cardlib's rules or solutions.
    unbound: set[str] = field(default_factory=set)  # What that or a failed one would have set.
    solutions: set[str] = field(default_factory=set)  # The worked solutions that were opened.
    failure: str = ""  # Why nothing could be graded.
    repeatable: bool = True


class GraderFailed(Exception):
    """A fault of ours, which must not cost a student marks."""


def run(job: Job, launcher: Launcher, limits: Limits, cancel: threading.Event) -> Outcome:
    return _Attempts(job, launcher, limits, cancel).finish()


def _lay_out(files: Mapping[str, bytes], folder: Path) -> None:
    for name, content in files.items():
        # A file that cannot have its name here is missed by the statement that needs it.
        with suppress(OSError, ValueError):
            if (path := (folder / name).resolve()).is_relative_to(folder.resolve()):
                path.parent.mkdir(parents=True, exist_ok=True)
                path.write_bytes(content)


class _Attempts:
    def __init__(
        self, job: Job, launcher: Launcher, limits: Limits, cancel: threading.Event
    ) -> None:
        self.job, self.launcher, self.limits, self.cancel = job, launcher, limits, cancel
        self.outcome = Outcome(skipped=set(job.skip))
        self.step: Place | str | None = None
        self.place: Place = (0, 0, 0)  # The last statement of this process,
        self.binds: tuple[str, ...] = ()  # and the names that it sets.
        self.reached: Place = (0, 0, 0)
        self.statements = 0
        self.spent = 0.0  # Seconds on statements met for the first time.
        self.definitions_after: Place | None = None

    def finish(self) -> Outcome:
        while self._remaining() and not self.outcome.failure:
            if time.monotonic() > self.limits.deadline:
                self.outcome.stopped |= dict.fromkeys(self._remaining(), OUT_OF_TIME)
                break
            with tempfile.TemporaryDirectory(prefix="cardlib-", ignore_cleanup_errors=True) as name:
                _lay_out(self.job.files, Path(name))
                self.launcher.hand_over(Path(name))
                self._attempt(Path(name))
        return self.outcome

    def _remaining(self) -> list[str]:
        settled = {*self.outcome.answers, *self.outcome.stopped}
        return [name for name in self.job.exercises if name not in settled]

    def _attempt(self, folder: Path) -> None:
        orders = {
            "cells": list(self.job.cells.items()),
            "exercises": {name: self.job.exercises[name] for name in self._remaining()},
            "own": {name: own for name, own in self.job.own.items() if name in self._remaining()},
            "before": self.job.before,
            "skip": sorted(self.outcome.skipped),
            "definitions_after": self.definitions_after,
            "may_use": self.job.may_use,
            "fork": self.job.fork,
            "memory": self.limits.memory,
            "seconds": self.limits.exercise + 12 * self.limits.patience,
        }
        self.step, self.place = None, (0, 0, 0)
        process = StudentProcess(
            self.launcher, folder, orders, self.limits.memory, self.limits.deadline, self.cancel
        )
        try:
            process.allow(self.limits.start)
            while self._remaining() and self._follow(process):
                pass
        except Stopped as stop:
            self.outcome.repeatable &= stop.repeatable
            self._blame(str(stop), process)
        finally:
            process.close()

    def _follow(self, process: StudentProcess) -> bool:
        """Take in one message. False if it is time for a new process."""
        outcome, step = self.outcome, self.step
        match process.receive():
            case {"statement": [int(), int(), int()] as at, "binds": list(binds)} if (
                self.place < (place := tuple(at)) and place[0] in self.job.cells
            ):
                if step == self.reached:
                    self.spent += process.used_in_step
                is_new = place > self.reached
                self.step = self.place = place
                self.reached, self.binds = max(self.reached, place), tuple(map(str, binds))
                self.statements += is_new
                if is_new and self._out_of_patience():
                    return False
                hurried = is_new and self.spent >= self.limits.patience
                process.allow(self.limits.hurried if hurried else self.limits.statement)
            case {"error": str(message), "kind": "syntax" | "raised" | "outside" as kind}:
                outcome.unbound.update(self.binds)
                if len(outcome.troubles) < MAX_TROUBLES:
                    outcome.troubles[self.place] = Trouble(one_line(message), kind, self.binds)
            case {"borrowed": True}:
                outcome.borrowed = True
                outcome.unbound.update(self.binds)
            case {"solution": str(name)} if name in self.job.exercises:
                outcome.solutions.add(name)
            case {"solution": _}:
                pass
            case {
                "exercise": name,
                "earlier": None | [int(), int(), int()] as earlier,
                "redefined": redefined,
                "other_rules": other_rules,
            } if name == self._remaining()[0] != step:
                self.step = name
                outcome.earlier |= {name: tuple(earlier)} if earlier else {}
                outcome.redefined.update([name] if redefined else [])
                outcome.other_rules.update([name] if other_rules else [])
                process.allow(self.limits.exercise)
            case {"answers": None | str() as answers, "more": bool(more)} if (
                step == self._remaining()[0]
            ):
                outcome.answers[str(step)] = answers
                return more
            case _:
                raise Stopped("interfered with the grader")
        return True

    def _out_of_patience(self) -> bool:
        if self.statements > MAX_STATEMENTS:
            self.outcome.failure = f"It is over the limit of {MAX_STATEMENTS:,} statements."
        elif self.spent > 8 * self.limits.patience:
            self.outcome.failure = "Too much of its code hangs, crashes or is slow."
        elif self.spent > 4 * self.limits.patience and self.definitions_after is None:
            self.definitions_after = self.reached
            self.outcome.troubles[self.reached] = Trouble(
                "time ran short: only definitions ran from here on", "outside"
            )
        else:
            return False
        return True

    def _blame(self, reason: str, process: StudentProcess) -> None:
        outcome, step = self.outcome, self.step
        if reason == OUT_OF_TIME:
            return
        if step is None:
            raise GraderFailed(f"before it reached the student's code, the process {reason}")
        if isinstance(step, tuple) and step not in outcome.skipped:
            outcome.skipped.add(step)
            outcome.troubles[step] = Trouble(
                f"it {reason}, and was left out", "outside", self.binds
            )
            self.spent += process.used_in_step + self.limits.hurried  # A new process costs too.
        elif isinstance(step, tuple):
            outcome.failure = f"Before any exercise could be tried, the code {reason}."
        else:
            outcome.stopped[step if step in self._remaining() else self._remaining()[0]] = reason

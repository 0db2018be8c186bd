"""Gets one submission's answers, whatever its code does.

A worker announces each step, a statement or an exercise, before it takes it. If a step hangs,
crashes or breaks a limit, that worker is ended, and a new one starts again from the top of the
file and leaves that step out.
"""

import math
import tempfile
import threading
import time
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from cardtutor.classroom.safe_text import one_line
from cardtutor.classroom.sandbox.launcher import Launcher
from cardtutor.classroom.sandbox.messages import (
    START,
    ErrorKind,
    ExerciseAnswered,
    ExerciseStarted,
    Orders,
    Place,
    SolutionOpened,
    StatementBorrowed,
    StatementFailed,
    StatementStarted,
)
from cardtutor.classroom.sandbox.process import WorkerProcess
from cardtutor.classroom.sandbox.stops import Stop, StopCause, WorkerStopped
from cardtutor.classroom.sandbox.transcript import Transcript, UnfinishedStatement

MAX_STATEMENTS = 40_000
MAX_FAILURES_KEPT = 200


@dataclass(frozen=True)
class Limits:
    """Times are in seconds, and memory is in bytes."""

    statement: float = 10
    hurried: float = 1  # Takes the place of `statement` once `hurry_after` has passed.
    exercise: float = 60
    memory: int = 1_000_000_000
    start: float = 60  # For a worker to reach the first statement.
    deadline: float = math.inf  # By time.monotonic(), where a host limits the whole run.

    # A file full of slow statements must not hold up the class. As the total time of its
    # statements passes each of these three, it is treated more strictly.

    @property
    def hurry_after(self) -> float:
        return 2 * self.statement

    @property
    def only_definitions_after(self) -> float:
        return 8 * self.statement

    @property
    def give_up_after(self) -> float:
        return 16 * self.statement


@dataclass(frozen=True)
class Job:
    cells: Mapping[int, str]  # The code, by cell number, in the order in which to run it.
    exercises: Mapping[str, dict[str, Any]]  # Each one's name, and its house rules' settings.
    files: Mapping[str, bytes] = field(default_factory=dict)  # Handed in beside the cells.
    # The modules of cardlib's rules that the cells may call. None allows anything at all.
    may_use: tuple[str, ...] | None = ()
    # Where to pause and try each exercise, in the order of `exercises`. By default, at the end.
    before: Mapping[str, Place] = field(default_factory=dict)
    skip: frozenset[Place] = frozenset()  # Statements that are known to hang or crash.
    own: Mapping[str, str] = field(default_factory=dict)  # A teacher's exercises, packed.
    more_bytes: int = 0  # Allowed in a message beyond the usual limit, where answers are large.
    fork: bool = True  # If not, or if the system cannot, each exercise gets a new worker.


class GraderFailed(Exception):
    """A fault of ours, which must not cost a student marks."""


def run(job: Job, launcher: Launcher, limits: Limits, cancel: threading.Event) -> Transcript:
    """Run the job in as many workers as it takes. Setting `cancel` raises KeyboardInterrupt."""
    return _Runner(job, launcher, limits, cancel).run()


class _Runner:
    def __init__(
        self, job: Job, launcher: Launcher, limits: Limits, cancel: threading.Event
    ) -> None:
        self._job = job
        self._launcher = launcher
        self._limits = limits
        self._cancel = cancel
        self._transcript = Transcript(skipped=set(job.skip))

        # About the whole file. A statement that a later worker runs again is not counted again.
        self._furthest = START
        self._statement_count = 0
        self._statement_seconds = 0.0
        self._definitions_after: Place | None = None

        # About the current worker: the last step that it announced, and its last statement.
        self._step: StatementStarted | ExerciseStarted | None = None
        self._statement = StatementStarted(START)

    def run(self) -> Transcript:
        while self._remaining() and not self._transcript.failure:
            if time.monotonic() > self._limits.deadline:
                for name in self._remaining():
                    self._transcript.stopped[name] = Stop(StopCause.DEADLINE)
                break
            with tempfile.TemporaryDirectory(prefix="cardlib-", ignore_cleanup_errors=True) as name:
                folder = Path(name)
                _write_files(self._job.files, folder)
                self._launcher.hand_over(folder)
                self._run_one_worker(folder)
        return self._transcript

    def _remaining(self) -> list[str]:
        """The exercises that have been neither answered nor stopped, in the order of the job."""
        settled = {*self._transcript.answers, *self._transcript.stopped}
        return [name for name in self._job.exercises if name not in settled]

    def _orders(self) -> Orders:
        job, limits, remaining = self._job, self._limits, self._remaining()
        return Orders(
            cells=dict(job.cells),
            exercises={name: job.exercises[name] for name in remaining},
            own={name: job.own[name] for name in remaining if name in job.own},
            before=dict(job.before),
            may_use=job.may_use,
            skip=frozenset(self._transcript.skipped),
            definitions_after=self._definitions_after,
            fork=job.fork,
            memory=limits.memory,
            # Only a backstop, so it lies well beyond the limits that the grader enforces.
            processor_seconds=limits.exercise + 1.5 * limits.give_up_after,
        )

    def _run_one_worker(self, folder: Path) -> None:
        self._step = None
        self._statement = StatementStarted(START)
        worker = WorkerProcess(
            self._launcher,
            folder,
            self._orders(),
            self._limits.deadline,
            self._cancel,
            self._job.more_bytes,
        )
        try:
            worker.start_step(self._limits.start)
            can_continue = True
            while can_continue and self._remaining():
                can_continue = self._handle_next_message(worker)
        except WorkerStopped as stopped:
            self._record_stop(stopped.stop, worker)
        finally:
            worker.close()

    def _handle_next_message(self, worker: WorkerProcess) -> bool:
        """Returns whether this worker can continue."""
        match message := worker.receive():
            case StatementStarted():
                return self._statement_started(message, worker)
            case StatementFailed():
                self._statement_failed(message)
            case StatementBorrowed():
                self._transcript.borrowed = True
                self._transcript.unbound.update(self._statement.binds)
            case SolutionOpened():
                if message.exercise in self._job.exercises:
                    self._transcript.solutions.add(message.exercise)
            case ExerciseStarted():
                self._exercise_started(message, worker)
            case ExerciseAnswered():
                name = self._remaining()[0]
                _require(self._exercise_in_progress() == name)
                self._transcript.answers[name] = message.answers
                return message.can_continue
        return True

    def _statement_started(self, statement: StatementStarted, worker: WorkerProcess) -> bool:
        """Returns whether this worker can continue."""
        # Otherwise a student's code could announce steps for ever, each with a new time limit.
        _require(statement.place > self._statement.place)
        _require(statement.place.cell in self._job.cells)

        if isinstance(self._step, StatementStarted) and self._step.place == self._furthest:
            self._statement_seconds += worker.seconds_in_step
        self._step = self._statement = statement

        seconds = self._limits.statement
        if statement.place > self._furthest:
            self._furthest = statement.place
            self._statement_count += 1
            if not self._check_totals():
                return False
            if self._statement_seconds >= self._limits.hurry_after:
                seconds = self._limits.hurried
        worker.start_step(seconds)
        return True

    def _check_totals(self) -> bool:
        """Apply the limits on the whole file. Returns whether this worker can continue."""
        if self._statement_count > MAX_STATEMENTS:
            self._transcript.failure = f"It is over the limit of {MAX_STATEMENTS:,} statements."
            return False
        if self._statement_seconds > self._limits.give_up_after:
            self._transcript.failure = "Too much of its code hangs, crashes or is slow."
            return False
        is_short_of_time = self._statement_seconds > self._limits.only_definitions_after
        if is_short_of_time and self._definitions_after is None:
            self._definitions_after = self._furthest  # The next worker's orders will say so.
            self._transcript.unfinished[self._furthest] = UnfinishedStatement(
                "time ran short: only definitions ran from here on", ErrorKind.OUTSIDE
            )
            return False
        return True

    def _statement_failed(self, failed: StatementFailed) -> None:
        statement = self._statement
        self._transcript.unbound.update(statement.binds)
        if len(self._transcript.unfinished) < MAX_FAILURES_KEPT:
            self._transcript.unfinished[statement.place] = UnfinishedStatement(
                one_line(failed.error), failed.kind, statement.binds
            )

    def _exercise_started(self, started: ExerciseStarted, worker: WorkerProcess) -> None:
        name = started.exercise
        _require(name == self._remaining()[0])
        _require(name != self._exercise_in_progress())  # That would restart its clock.
        self._step = started
        if started.earlier is not None:
            self._transcript.earlier[name] = started.earlier
        if started.redefined:
            self._transcript.redefined.add(name)
        if started.other_rules:
            self._transcript.other_rules.add(name)
        worker.start_step(self._limits.exercise)

    def _exercise_in_progress(self) -> str | None:
        return self._step.exercise if isinstance(self._step, ExerciseStarted) else None

    def _record_stop(self, stop: Stop, worker: WorkerProcess) -> None:
        """Put the stop down to the current step, so that the next worker leaves that step out."""
        transcript, step = self._transcript, self._step
        if not stop.is_repeatable:
            transcript.repeatable = False
        if stop.cause is StopCause.DEADLINE:
            return  # No step is at fault, and `run` stops all the exercises that remain.

        if step is None:
            raise GraderFailed(f"before it reached the student's code, the process {stop.words}")
        if isinstance(step, ExerciseStarted):
            transcript.stopped[self._remaining()[0]] = stop
        elif step.place in transcript.skipped:  # Leaving it out did not help.
            transcript.failure = f"Before any exercise could be tried, the code {stop.words}."
        else:
            transcript.skipped.add(step.place)
            transcript.unfinished[step.place] = UnfinishedStatement(
                f"it {stop.words}, and was left out", ErrorKind.OUTSIDE, step.binds
            )
            # Charge for the restart too, or statements that crash at once would cost nothing.
            self._statement_seconds += worker.seconds_in_step + self._limits.hurried


def _require(is_in_order: bool) -> None:
    """Stop a worker whose message is well formed, but could not have come at this point."""
    if not is_in_order:
        raise WorkerStopped(StopCause.BAD_MESSAGE)


def _write_files(files: Mapping[str, bytes], folder: Path) -> None:
    for name, content in files.items():
        # If this system refuses a name, the statement that needs the file reports it as missing.
        with suppress(OSError, ValueError):
            path = (folder / name).resolve()
            if path.is_relative_to(folder.resolve()):
                path.parent.mkdir(parents=True, exist_ok=True)
                path.write_bytes(content)

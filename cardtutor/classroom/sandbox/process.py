"""One worker as the grader sees it: a source of messages, held to limits while we wait for them."""

import queue
import subprocess
import sys
import threading
import time
from contextlib import suppress
from pathlib import Path

from cardtutor.classroom.sandbox import messages
from cardtutor.classroom.sandbox.backstops import OUT_OF_MEMORY
from cardtutor.classroom.sandbox.family import ProcessFamily
from cardtutor.classroom.sandbox.launcher import Launcher
from cardtutor.classroom.sandbox.stops import StopCause, WorkerStopped

MAX_MESSAGE_BYTES = 8_000_000  # What a student's code prints is not a message, and does not count.
MAX_TOTAL_BYTES = 64_000_000
MAX_MESSAGES = 100_000
MAX_PROCESSES = 32
_POLL_SECONDS = 0.1
# As a last resort, a step ends when the clock shows this many times its limit, plus the grace.
# Only Linux tells a process that sleeps from one that waits for a processor, so elsewhere this
# is what stops a long sleep.
_WALL_CLOCK_FACTOR = 100 if sys.platform == "linux" else 10
_WALL_CLOCK_GRACE_SECONDS = 30
_END_OF_OUTPUT = b""


class WorkerProcess:
    def __init__(
        self,
        launcher: Launcher,
        folder: Path,
        orders: messages.Orders,
        deadline: float,
        cancel: threading.Event,
        more_bytes: int = 0,
    ) -> None:
        self._message_limit = MAX_MESSAGE_BYTES + more_bytes
        self._total_limit = MAX_TOTAL_BYTES + more_bytes
        self._memory_limit = orders.memory
        self._deadline = deadline
        self._cancel = cancel
        self._popen = launcher.start(
            "from cardtutor.classroom.sandbox.worker import main; main()",
            folder,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
        )
        self._family = ProcessFamily(self._popen.pid)

        # Seconds spent working or asleep. Waiting for a busy machine costs the student nothing.
        self.seconds_in_step = 0.0
        self._step_limit = 0.0
        self._step_began = self._last_measured = time.monotonic()

        # The pipes can block for ever, so a thread serves them while this one enforces the limits.
        self._lines: queue.SimpleQueue[bytes | WorkerStopped] = queue.SimpleQueue()
        self._pipe_thread = threading.Thread(target=self._serve_pipes, args=[orders], daemon=True)
        self._pipe_thread.start()

    def start_step(self, seconds_allowed: float) -> None:
        self.seconds_in_step = 0.0
        self._step_limit = seconds_allowed
        self._step_began = time.monotonic()

    def receive(self) -> messages.Message:
        """Wait for the next message. Raises WorkerStopped if the worker ends or breaks a limit."""
        line = self._next_line()
        if isinstance(line, WorkerStopped):
            raise line
        if line == _END_OF_OUTPUT:
            raise WorkerStopped(self._why_it_ended())
        try:
            return messages.decode(line)
        except messages.BadMessage as error:
            raise WorkerStopped(StopCause.BAD_MESSAGE) from error

    def close(self) -> None:
        """End the worker and all that it started."""
        self._family.kill()
        self._popen.wait()
        self._pipe_thread.join(timeout=5)
        if self._pipe_thread.is_alive():
            return  # Closing a pipe that the thread is still reading would block.
        for pipe in (self._popen.stdin, self._popen.stdout):
            if pipe is not None:
                with suppress(OSError):
                    pipe.close()

    def _serve_pipes(self, orders: messages.Orders) -> None:
        """Send the orders, and then queue the worker's lines until they end or pass a limit."""
        assert self._popen.stdin and self._popen.stdout
        with suppress(OSError):  # If the worker has died already, reading will show it.
            self._popen.stdin.write(orders.encode())
            self._popen.stdin.flush()

        total_bytes = 0
        for _ in range(MAX_MESSAGES):
            line = self._popen.stdout.readline(self._message_limit)
            total_bytes += len(line)
            if len(line) == self._message_limit or total_bytes > self._total_limit:
                break
            if not line.endswith(b"\n"):  # The worker ended, perhaps in the middle of a line.
                self._lines.put(_END_OF_OUTPUT)
                return
            self._lines.put(line)
        self._lines.put(WorkerStopped(StopCause.OUTPUT))

    def _next_line(self) -> bytes | WorkerStopped:
        while True:
            if self._cancel.is_set():
                raise KeyboardInterrupt
            # While lines are queued, the worker is past the step that we would charge.
            if self._lines.empty() and time.monotonic() - self._last_measured >= _POLL_SECONDS:
                self._enforce_limits()
            with suppress(queue.Empty):
                return self._lines.get(timeout=_POLL_SECONDS)
            if self._popen.poll() is not None:
                self._family.kill()  # A child of the dead worker may be holding the pipe open.
                self._pipe_thread.join(timeout=1)
                return _END_OF_OUTPUT if self._lines.empty() else self._lines.get()

    def _why_it_ended(self) -> StopCause:
        with suppress(subprocess.TimeoutExpired):
            if self._popen.wait(timeout=2) == OUT_OF_MEMORY:
                return StopCause.MEMORY
        return StopCause.CRASH

    def _enforce_limits(self) -> None:
        now = time.monotonic()
        usage = self._family.measure()
        if usage.is_awake or usage.processor_seconds:
            self.seconds_in_step += usage.processor_seconds
        else:
            # It slept the whole time. A longer gap than two polls means that the grader was held
            # up, which is not the student's doing.
            self.seconds_in_step += min(now - self._last_measured, 2 * _POLL_SECONDS)
        self._last_measured = now

        # A forked process shares most of its parent's pages, so the sum overstates what is used.
        largest, total = max(usage.memory, default=0), sum(usage.memory)
        if largest > self._memory_limit or total > 3 * self._memory_limit:
            raise WorkerStopped(StopCause.MEMORY)
        if len(usage.memory) > MAX_PROCESSES:
            raise WorkerStopped(StopCause.PROCESSES)
        if self.seconds_in_step > self._step_limit:
            raise WorkerStopped(StopCause.TIME_LIMIT, self._step_limit)
        if now > self._deadline:
            raise WorkerStopped(StopCause.DEADLINE)
        by_the_clock = now - self._step_began
        if by_the_clock > _WALL_CLOCK_FACTOR * self._step_limit + _WALL_CLOCK_GRACE_SECONDS:
            raise WorkerStopped(StopCause.WALL_CLOCK, by_the_clock)

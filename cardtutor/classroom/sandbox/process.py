"""One student's process, watched from outside: its messages, its time, its memory, its children."""

import json
import os
import queue
import signal
import subprocess
import sys
import threading
import time
from contextlib import suppress
from pathlib import Path
from typing import Any

import psutil

from cardtutor.classroom.sandbox.backstops import OUT_OF_MEMORY
from cardtutor.classroom.sandbox.launcher import Launcher

MAX_MESSAGE = 8_000_000  # Bytes. What a student prints is thrown away, and does not count.
MAX_MESSAGES = 100_000
MAX_OUTPUT = 64_000_000
MAX_PROCESSES = 32
OUT_OF_TIME = "was not tried to the end, as the time for the whole submission ran out"
_POLL = 0.1
# A last resort. Only Linux tells a process that sleeps from one that waits for a processor.
_WALL_FACTOR = 100 if sys.platform == "linux" else 10


class Stopped(Exception):
    """The process ended or broke a limit. The message completes "The code ..."."""

    def __init__(self, reason: str, repeatable: bool = True) -> None:
        super().__init__(reason)
        self.repeatable = repeatable


class StudentProcess:
    def __init__(
        self,
        launcher: Launcher,
        folder: Path,
        job: dict[str, Any],
        memory: int,
        deadline: float,
        cancel: threading.Event,
    ) -> None:
        self._memory, self._deadline, self._cancel = memory, deadline, cancel
        self._popen = launcher.start(
            "from cardtutor.classroom.sandbox.worker import main; main()",
            folder,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
        )
        self._root = psutil.Process(self._popen.pid)
        self._cpu: dict[psutil.Process, float] = {self._root: 0.0}
        self._lines: queue.SimpleQueue[bytes | Stopped] = queue.SimpleQueue()
        self._looked = self._step_began = time.monotonic()
        self._used = self._seconds = 0.0
        self._talker = threading.Thread(target=self._talk, args=[job], daemon=True)
        self._talker.start()

    @property
    def used_in_step(self) -> float:
        """Seconds spent working or asleep. Waiting for a busy machine costs the student nothing."""
        return self._used

    def allow(self, seconds: float) -> None:
        """Start the clock for the next step."""
        self._seconds, self._used = seconds, 0.0
        self._step_began = time.monotonic()

    def receive(self) -> dict[str, Any]:
        while True:
            if self._cancel.is_set():
                raise KeyboardInterrupt
            if time.monotonic() - self._looked >= _POLL and self._lines.empty():
                self._enforce_limits()
            try:
                line = self._lines.get(timeout=_POLL)
            except queue.Empty:
                if self._popen.poll() is None:
                    continue
                self._end_all()  # A child of the dead process may be holding the pipe open.
                self._talker.join(1)
                line = b"" if self._lines.empty() else self._lines.get()
            if isinstance(line, Stopped):
                raise line
            if not line:
                raise self._why_it_ended()
            with suppress(ValueError, RecursionError):
                if isinstance(message := json.loads(line), dict):
                    return message
            raise Stopped("interfered with the grader")

    def close(self) -> None:
        self._end_all()
        self._popen.wait()
        self._talker.join(5)
        for pipe in (self._popen.stdin, self._popen.stdout):
            if pipe and not self._talker.is_alive():
                with suppress(OSError):
                    pipe.close()

    def _talk(self, job: dict[str, Any]) -> None:
        assert self._popen.stdin and self._popen.stdout
        with suppress(OSError):
            self._popen.stdin.write(json.dumps(job).encode() + b"\n")
            self._popen.stdin.flush()
        size = 0
        for _ in range(MAX_MESSAGES):
            line = self._popen.stdout.readline(MAX_MESSAGE)
            size += len(line)
            if len(line) == MAX_MESSAGE or size > MAX_OUTPUT:
                break
            self._lines.put(line if line.endswith(b"\n") else b"")
            if not line:
                return
        self._lines.put(Stopped("produced more output than the limit"))

    def _why_it_ended(self) -> Stopped:
        with suppress(subprocess.TimeoutExpired):
            if self._popen.wait(2) == OUT_OF_MEMORY:
                return Stopped("used too much memory")
        return Stopped("made Python crash or quit", repeatable=False)  # Or the system ended it.

    def _family(self) -> list[psutil.Process]:
        with suppress(psutil.Error):
            for child in self._root.children(recursive=True):
                self._cpu.setdefault(child, 0.0)
        return [process for process in self._cpu if process.is_running()]

    def _enforce_limits(self) -> None:
        now, worked, awake, sizes = time.monotonic(), 0.0, False, []
        for process in self._family():
            with suppress(psutil.Error), process.oneshot():
                cpu = sum(process.cpu_times()[:2])
                worked += cpu - self._cpu[process]
                self._cpu[process] = cpu
                awake |= process.status() in (psutil.STATUS_RUNNING, psutil.STATUS_DISK_SLEEP)
                if process.status() != psutil.STATUS_ZOMBIE:
                    sizes.append(process.memory_info().rss)
        # A process that has worked since the last look may only be waiting for us to read.
        self._used += worked if awake or worked else min(now - self._looked, 2 * _POLL)
        self._looked = now
        # A forked process shares most of its parent's pages, so the sum overstates.
        if max(sizes, default=0) > self._memory or sum(sizes) > 3 * self._memory:
            raise Stopped("used too much memory")
        if len(sizes) > MAX_PROCESSES:
            raise Stopped("started too many processes")
        if self._used > self._seconds:
            raise Stopped(f"did not finish in {self._seconds:g} s")
        if now > self._deadline:
            raise Stopped(OUT_OF_TIME, repeatable=False)
        if (waited := now - self._step_began) > self._seconds * _WALL_FACTOR + 30:
            reason = f"had not finished after {waited:.0f} s, asleep or on a very busy machine"
            raise Stopped(reason, repeatable=False)

    def _end_all(self) -> None:
        with suppress(psutil.Error):
            self._root.suspend()  # So that it starts nothing new while its children are listed.
        family = self._family()
        if sys.platform != "win32":
            with suppress(OSError):
                os.killpg(self._popen.pid, signal.SIGKILL)
        for process in family:
            with suppress(psutil.Error):
                process.kill()

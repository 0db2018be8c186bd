"""A process and all its descendants, measured and ended together."""

import os
import signal
import sys
from contextlib import suppress
from dataclasses import dataclass, field

import psutil


@dataclass
class Usage:
    processor_seconds: float = 0.0  # Since the last measurement.
    is_awake: bool = False  # Some member is running, or waiting for a processor or the disk.
    memory: list[int] = field(default_factory=list)  # Resident bytes, for each living member.


class ProcessFamily:
    """Any member can end at any moment, which is why errors from psutil are ignored."""

    def __init__(self, pid: int) -> None:
        self._root = psutil.Process(pid)
        # Every member seen so far, with its processor time at the last measurement. A member is
        # remembered, since it stops being a descendant if its parent ends.
        self._processor_seconds = {self._root: 0.0}

    def measure(self) -> Usage:
        usage = Usage()
        for process in self._members():
            with suppress(psutil.Error), process.oneshot():
                times = process.cpu_times()
                seconds = times.user + times.system
                usage.processor_seconds += seconds - self._processor_seconds[process]
                self._processor_seconds[process] = seconds
                if process.status() in (psutil.STATUS_RUNNING, psutil.STATUS_DISK_SLEEP):
                    usage.is_awake = True
                if process.status() != psutil.STATUS_ZOMBIE:
                    usage.memory.append(process.memory_info().rss)
        return usage

    def kill(self) -> None:
        with suppress(psutil.Error):
            self._root.suspend()  # So that it starts nothing new while its children are listed.
        members = self._members()
        if sys.platform != "win32":
            with suppress(OSError):  # The launcher made the root the leader of a process group.
                os.killpg(self._root.pid, signal.SIGKILL)
        for process in members:
            with suppress(psutil.Error):
                process.kill()

    def _members(self) -> list[psutil.Process]:
        with suppress(psutil.Error):
            for child in self._root.children(recursive=True):
                self._processor_seconds.setdefault(child, 0.0)
        return [process for process in self._processor_seconds if process.is_running()]

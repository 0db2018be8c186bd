"""Stops a call that takes too long, in any thread and on any system.

It cannot cut short one long call into C, such as sum(itertools.count()): only ending the
process can.
"""

import ctypes
import signal
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from types import FrameType
from typing import Any

SECONDS_PER_CALL = 4.0
_POLL_SECONDS = 0.1


class TooSlow(BaseException):
    """Not an Exception, so that `except Exception` lets it through."""

    def __init__(self) -> None:
        # This runs in the stuck thread. A bare `except:` there would swallow us and loop on,
        # so trace the watched frames and raise again on their next line.
        if frames := _watched_frames(sys._getframe(1)):
            sys.settrace(lambda *_: None)
            for frame in frames[:-1]:
                frame.f_trace = _raise_on_next_line


def _raise_on_next_line(frame: FrameType, event: str, _: object) -> Any:
    if event == "line":
        raise TooSlow
    return _raise_on_next_line


def _watched(work: Callable[[], None]) -> None:
    """A marker on the stack: only code below it is ever interrupted."""
    work()


def _watched_frames(frame: FrameType | None) -> list[FrameType]:
    frames = []
    while frame:
        frames.append(frame)
        if frame.f_code is _watched.__code__:
            return frames
        frame = frame.f_back
    return []


@contextmanager
def _sleep_breaker() -> Iterator[Callable[[], None]]:
    """Where there are signals, one of them ends a long sleep() too."""
    main = threading.main_thread()
    if sys.platform == "win32" or threading.current_thread() is not main:
        yield lambda: None
        return
    previous = signal.signal(signal.SIGURG, lambda *_: None)
    try:
        yield lambda: signal.pthread_kill(main.ident or 0, signal.SIGURG)
    finally:
        signal.signal(signal.SIGURG, previous or signal.SIG_DFL)


def watch(work: Callable[[], None], calls_made: Callable[[], int]) -> None:
    """Do the work, and raise TooSlow in it once `calls_made` has stood still for too long."""
    worker, finished, fired = threading.get_ident(), threading.Event(), threading.Event()

    def keep_watch(wake: Callable[[], None]) -> None:
        seen, since = calls_made(), time.monotonic()
        while not finished.wait(_POLL_SECONDS):
            if calls_made() != seen and not fired.is_set():
                seen, since = calls_made(), time.monotonic()
            overdue = time.monotonic() - since > SECONDS_PER_CALL
            if overdue and _watched_frames(sys._current_frames().get(worker)):
                fired.set()
                raise_in_thread = ctypes.pythonapi.PyThreadState_SetAsyncExc
                raise_in_thread(ctypes.c_ulong(worker), ctypes.py_object(TooSlow))
                wake()

    tracer = sys.gettrace()
    with _sleep_breaker() as wake:
        watcher = threading.Thread(target=keep_watch, args=[wake], daemon=True)
        watcher.start()
        try:
            _watched(work)
        finally:
            finished.set()
            watcher.join()
            if fired.is_set():
                sys.settrace(tracer)

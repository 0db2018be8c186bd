"""Raises TooSlow inside running code when its time is up. watchdog.py decides when that is.

Where Python has threads, a second thread keeps watch. In a browser it has none, so the running
code is made to look at the clock itself, through `sys.monitoring`. Either way the exception is
raised again and again, since a learner's bare `except:` may catch it and carry on.

Neither way can cut short one long call into C, such as `sum(itertools.count())`. Only ending the
process can, which is what grading does.
"""

import ctypes
import signal
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from types import FrameType
from typing import Any, TypeAlias

_POLL_SECONDS = 0.1
_HAS_THREADS = sys.platform != "emscripten"
_MONITORING_TOOL = 4  # sys.monitoring has six tool IDs, and reserves 3 and 4 for nobody.

# Given the seconds since it was last asked, it says whether to stop. After a yes, it stays yes.
IsTimeUp: TypeAlias = Callable[[float], bool]


class TooSlow(BaseException):
    """Not an Exception, so that a learner's `except Exception` lets it through."""


def run_until_time_is_up(work: Callable[[], None], is_time_up: IsTimeUp) -> None:
    """Run `work()` in the current thread, and ask `is_time_up` at every poll.

    If this is itself called from watched work, only the outer `is_time_up` is asked.
    """
    if _HAS_THREADS:
        _run_beside_a_watcher(work, is_time_up)
    else:
        _run_under_monitoring(work, is_time_up)


# Without threads


def _run_under_monitoring(work: Callable[[], None], is_time_up: IsTimeUp) -> None:
    monitoring: Any = vars(sys)["monitoring"]  # New in Python 3.12, and we type-check as 3.11.
    is_watched_already = monitoring.get_tool(_MONITORING_TOOL) is not None
    if is_watched_already:
        work()
        return
    now = time.monotonic
    last_poll = now()

    def look_at_the_clock(*event: object) -> None:
        nonlocal last_poll
        elapsed = now() - last_poll
        if elapsed > _POLL_SECONDS:
            if is_time_up(elapsed):
                raise TooSlow  # `last_poll` stays as it is, so the next event raises again.
            last_poll = now()

    # Until the work ends, Python calls us at every turn of a loop and at every function's start.
    # Code that runs for ever must do one or the other.
    loop_turn, function_start = monitoring.events.JUMP, monitoring.events.PY_START
    monitoring.use_tool_id(_MONITORING_TOOL, "cardlib")
    try:
        monitoring.register_callback(_MONITORING_TOOL, loop_turn, look_at_the_clock)
        monitoring.register_callback(_MONITORING_TOOL, function_start, look_at_the_clock)
        monitoring.set_events(_MONITORING_TOOL, loop_turn | function_start)
        work()
    finally:
        monitoring.set_events(_MONITORING_TOOL, monitoring.events.NO_EVENTS)
        monitoring.free_tool_id(_MONITORING_TOOL)


# With threads


def _run_beside_a_watcher(work: Callable[[], None], is_time_up: IsTimeUp) -> None:
    is_watched_already = bool(_watched_frames(sys._getframe()))
    if is_watched_already:
        work()
        return
    earlier_tracer = sys.gettrace()
    with _sleep_breaker() as break_sleep:
        watcher = _Watcher(threading.get_ident(), is_time_up, break_sleep)
        watcher.start()
        try:
            _watched(work)
        finally:
            watcher.work_has_ended.set()
            watcher.join()
            if watcher.time_ran_out:
                sys.settrace(earlier_tracer)  # _Interruption has replaced it.


class _Watcher(threading.Thread):
    """Polls until time is up, and then interrupts the working thread until its work has ended."""

    def __init__(
        self, working_thread: int, is_time_up: IsTimeUp, break_sleep: Callable[[], None]
    ) -> None:
        super().__init__(daemon=True)
        self._working_thread = working_thread
        self._is_time_up = is_time_up
        self._break_sleep = break_sleep
        self.work_has_ended = threading.Event()
        self.time_ran_out = False

    def run(self) -> None:
        while not self.time_ran_out:
            if self.work_has_ended.wait(_POLL_SECONDS):
                return
            if self._is_in_watched_code():
                # Not the measured interval. This thread wakes late if the machine was busy or
                # suspended, and that time is not the learner's.
                self.time_ran_out = self._is_time_up(_POLL_SECONDS)
        while self._is_in_watched_code():
            self._interrupt()
            self.work_has_ended.wait(_POLL_SECONDS)

    def _is_in_watched_code(self) -> bool:
        return bool(_watched_frames(sys._current_frames().get(self._working_thread)))

    def _interrupt(self) -> None:
        # This C function is CPython's only way to raise an exception in another thread.
        raise_in_thread = ctypes.pythonapi.PyThreadState_SetAsyncExc
        raise_in_thread(ctypes.c_ulong(self._working_thread), ctypes.py_object(_Interruption))
        self._break_sleep()


def _watched(work: Callable[[], None]) -> None:
    """A marker on the stack. Only code that it calls is interrupted, never our own clean-up."""
    work()


def _watched_frames(frame: FrameType | None) -> list[FrameType]:
    """The frames from this one out to the marker `_watched`, or none if there is no marker."""
    frames = []
    while frame is not None:
        frames.append(frame)
        if frame.f_code is _watched.__code__:
            return frames
        frame = frame.f_back
    return []


class _Interruption(TooSlow):
    """A TooSlow that a bare `except:` in a loop cannot swallow for good.

    The watcher sends only the class, so Python makes the instance in the working thread. That is
    our chance to run code there: each watched frame gets a trace function that raises again on
    its next line, which may be the first line of the `except` block.
    """

    def __init__(self) -> None:
        frames = _watched_frames(sys._getframe(1))
        if frames:
            # A frame's own trace function is called only while its thread has one too.
            # _run_beside_a_watcher puts the earlier one back when the work has ended.
            sys.settrace(lambda *event: None)
            for frame in frames[:-1]:  # The last is the marker.
                frame.f_trace = _raise_on_next_line


def _raise_on_next_line(frame: FrameType, event: str, argument: object) -> Any:
    if event == "line":
        raise _Interruption
    return _raise_on_next_line


@contextmanager
def _sleep_breaker() -> Iterator[Callable[[], None]]:
    """Provides a function that wakes the current thread from `sleep()`, where that can be done.

    A sleeping thread would not notice the exception until it woke. A signal wakes it, but Python
    handles signals only in the main thread, and Windows has no suitable one.
    """
    if sys.platform == "win32" or threading.current_thread() is not threading.main_thread():
        yield lambda: None
        return
    this_thread = threading.get_ident()
    # SIGURG is seldom used, and harmless by default. It needs a handler in order to end a sleep,
    # so it has one that does nothing until this block ends.
    earlier_handler = signal.signal(signal.SIGURG, lambda *arguments: None)
    try:
        yield lambda: signal.pthread_kill(this_thread, signal.SIGURG)
    finally:
        signal.signal(signal.SIGURG, earlier_handler or signal.SIG_DFL)

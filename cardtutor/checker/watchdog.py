"""Stops a call that takes too long, in any thread and on any system.

The limits count the call's own work and its own waiting, not the time that it stood in line on a
busy machine. Nothing here can cut short one long call into C, such as sum(itertools.count()):
only ending the process can.
"""

import ctypes
import signal
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from types import FrameType
from typing import Any

SECONDS_PER_CALL = 4.0
_LONGER_WITH_STEPS = 7.5  # A call that keeps making steps may take so many times as long.
_POLL_SECONDS = 0.1
_IDLE_SHARE = 0.01  # A thread that uses less of a processor than this is waiting by choice.
_LEAST_SHARE = 1 / 15  # Time never counts for less, or a loop of short naps would last for ages.
_HAS_THREADS = sys.platform != "emscripten"
_MONITORING_TOOL = 4  # One of the two that Python keeps for no named purpose.


class TooSlow(BaseException):
    """Its text says what was seen. Not an Exception, so that `except Exception` lets it through."""


class _Meter:
    """Adds up the time that the calling thread spends on one call."""

    def __init__(self, calls_made: Callable[[], int], steps_made: Callable[[], int]) -> None:
        self._calls_made, self._steps_made = calls_made, steps_made
        self._calls, self._steps = calls_made(), steps_made()
        self._clock = _processor_clock()
        self._used = self._clock()
        self._on_call = self._on_step = self._waited = 0.0
        self.excess = ""  # Once a limit is passed, what was seen.

    def poll(self, elapsed: float) -> None:
        used, calls, steps = self._clock(), self._calls_made(), self._steps_made()
        # One long pause, as when a browser fetches a module, is not yet too long.
        worked, self._used = min(used - self._used, SECONDS_PER_CALL / 2), used
        is_idle = worked < _IDLE_SHARE * elapsed
        spent = elapsed if is_idle else max(worked, _LEAST_SHARE * elapsed)
        self._on_call += spent
        self._on_step += spent
        self._waited += spent * is_idle
        if calls != self._calls:
            self._on_call = 0.0
        if (calls, steps) != (self._calls, self._steps):
            self._on_step = self._waited = 0.0
        self._calls, self._steps = calls, steps

        longest = _LONGER_WITH_STEPS * SECONDS_PER_CALL
        if self._on_step > SECONDS_PER_CALL and self._waited > self._on_step / 2:
            self.excess = (
                f"One call was stopped after {SECONDS_PER_CALL:g} seconds, most of them spent "
                "waiting. Does it call `sleep`, or wait for something?"
            )
        elif self._on_step > SECONDS_PER_CALL or self._on_call > longest:
            seconds = longest if self._on_call > longest else SECONDS_PER_CALL
            self.excess = (
                f"One call was stopped after {seconds:g} seconds of work. Either it is very slow, "
                "or it has a loop that never ends."
            )


def _processor_clock() -> Callable[[], float]:
    """This thread's processor time, for any thread to read. Only Linux keeps the threads apart."""
    if sys.platform == "linux":
        return partial(time.clock_gettime, time.pthread_getcpuclockid(threading.get_ident()))
    return time.process_time


def watch(
    work: Callable[[], None], calls_made: Callable[[], int], steps_made: Callable[[], int] = int
) -> None:
    """Do the work, and raise TooSlow in it once `calls_made` has stood still for too long.

    A call has longer while `steps_made` rises, as when tests call the function under test.
    """
    meter = _Meter(calls_made, steps_made)
    try:
        (_watch_from_a_thread if _HAS_THREADS else _watch_by_monitoring)(work, meter)
    except TooSlow as stop:
        if meter.excess:
            stop.args = (meter.excess,)
        raise
    if meter.excess:  # The last call swallowed it.
        raise TooSlow(meter.excess)


def _watch_by_monitoring(work: Callable[[], None], meter: _Meter) -> None:
    """In a browser there are no threads, so look at the clock on each turn of a loop or call."""
    monitoring: Any = vars(sys)["monitoring"]  # New in Python 3.12.
    if monitoring.get_tool(_MONITORING_TOOL):  # This work is part of some that is being watched.
        return work()
    now = time.monotonic
    due = now() + _POLL_SECONDS

    def look(*_: object) -> None:
        nonlocal due
        if now() > due:
            if not meter.excess:
                meter.poll(min(now() - due + _POLL_SECONDS, SECONDS_PER_CALL / 2))
            if meter.excess:
                raise TooSlow  # And again at each later look, to get past a bare `except:`.
            due = now() + _POLL_SECONDS

    events = monitoring.events.JUMP, monitoring.events.PY_START
    monitoring.use_tool_id(_MONITORING_TOOL, "cardlib")
    try:
        for event in events:
            monitoring.register_callback(_MONITORING_TOOL, event, look)
        monitoring.set_events(_MONITORING_TOOL, sum(events))
        work()
    finally:
        monitoring.set_events(_MONITORING_TOOL, 0)
        monitoring.free_tool_id(_MONITORING_TOOL)


def _watch_from_a_thread(work: Callable[[], None], meter: _Meter) -> None:
    if _watched_frames(sys._getframe()):  # This work is part of some that is being watched.
        return work()
    worker, finished = threading.get_ident(), threading.Event()

    def is_working() -> bool:
        return bool(_watched_frames(sys._current_frames().get(worker)))

    def keep_watch(wake: Callable[[], None]) -> None:
        while not meter.excess and not finished.wait(_POLL_SECONDS):
            if is_working():
                # Not the true interval: this thread is late if the machine was busy or asleep.
                meter.poll(_POLL_SECONDS)
        while meter.excess and is_working():
            raise_in_thread = ctypes.pythonapi.PyThreadState_SetAsyncExc
            raise_in_thread(ctypes.c_ulong(worker), ctypes.py_object(_Interruption))
            wake()
            finished.wait(_POLL_SECONDS)

    tracer = sys.gettrace()
    with _sleep_breaker() as wake:
        watcher = threading.Thread(target=keep_watch, args=[wake], daemon=True)
        watcher.start()
        try:
            _watched(work)
        finally:
            finished.set()
            watcher.join()
            if meter.excess:
                sys.settrace(tracer)


class _Interruption(TooSlow):
    def __init__(self) -> None:
        # This runs in the stuck thread. A bare `except:` there would swallow us and loop on,
        # so trace the watched frames and raise again on their next line.
        if frames := _watched_frames(sys._getframe(1)):
            sys.settrace(lambda *_: None)
            for frame in frames[:-1]:
                frame.f_trace = _raise_on_next_line


def _raise_on_next_line(frame: FrameType, event: str, _: object) -> Any:
    if event == "line":
        raise _Interruption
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

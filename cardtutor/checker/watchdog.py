"""Stops a call to a learner's function that takes too long, in any thread and on any system.

This module decides when time is up, and interrupting.py does the stopping.

The limit is for one call, not for a whole check. The checker's loop does not say when each call
begins. Instead, about ten times a second, the watchdog reads how many calls have been made, and
starts its count of seconds again whenever that number has changed.

It counts the call's own work and its own waiting, such as `sleep`. It leaves out the time spent
queueing for a processor, so that a busy machine does not fail a right answer. The two are told
apart only by the share of a processor that the call gets. So a call that mostly sleeps but works
a little looks like one that is queueing, and may last up to 15 times the limit.
"""

import sys
import threading
import time
from collections.abc import Callable
from functools import partial

from cardtutor.checker.interrupting import TooSlow, run_until_time_is_up

__all__ = ["SECONDS_PER_CALL", "TooSlow", "watch"]

SECONDS_PER_CALL = 4.0
_LONGER_WITH_STEPS = 7.5  # A call that keeps making steps may take this many times as long.
# A thread that got less than this share of a processor is taken to be waiting by its own choice.
_IDLE_SHARE = 0.01
# Otherwise, at least this share of the passing time is counted. A loop of short sleeps uses very
# little processor time, and would go on for many minutes if only that were counted.
_LEAST_SHARE = 1 / 15


def watch(
    work: Callable[[], None],
    calls_made: Callable[[], int],
    steps_made: Callable[[], int] = lambda: 0,
) -> None:
    """Run `work()`, and raise TooSlow, with a message for the learner, if one call takes too long.

    `work` makes the calls, and `calls_made` says how many it has finished so far.

    `steps_made` counts signs of progress inside one call. For example, a learner's test function
    makes a step each time it calls the function under test. Each step earns another
    SECONDS_PER_CALL, up to a total of _LONGER_WITH_STEPS times that for the call.

    Inside another `watch`, this one only runs `work()`, and the outer one's limit applies.
    """
    timer = _CallTimer(calls_made, steps_made)
    try:
        run_until_time_is_up(work, timer.is_time_up)
    except TooSlow as error:
        if timer.complaint is not None:  # If None, an enclosing `watch` raised it.
            error.args = (timer.complaint,)  # It was raised with no message.
        raise
    if timer.complaint is not None:  # The learner's code caught TooSlow, and then returned.
        raise TooSlow(timer.complaint)


class _CallTimer:
    """Adds up the time of the current call. Make it in the thread that will make the calls."""

    def __init__(self, calls_made: Callable[[], int], steps_made: Callable[[], int]) -> None:
        self._calls_made = calls_made
        self._steps_made = steps_made
        self._processor_time = _processor_clock()

        # The three readings at the last poll.
        self._last_calls = calls_made()
        self._last_steps = steps_made()
        self._last_processor_time = self._processor_time()

        self._seconds_in_call = 0.0
        self._seconds_since_progress = 0.0  # Progress is a new call or a new step.
        self._seconds_waiting = 0.0  # The part of the line above that was spent waiting.
        self.complaint: str | None = None  # What to tell the learner, once time is up.

    def is_time_up(self, elapsed: float) -> bool:
        """Count the `elapsed` seconds since the last poll. Once time is up, it stays up."""
        if self.complaint is None:
            self._count(elapsed)
            self._restart_after_progress()
            self.complaint = self._find_complaint()
        return self.complaint is not None

    def _count(self, elapsed: float) -> None:
        processor_time = self._processor_time()
        worked = processor_time - self._last_processor_time
        self._last_processor_time = processor_time

        # One long pause, as when a browser fetches a module, must not use up the limit by itself.
        most_for_one_poll = SECONDS_PER_CALL / 2
        worked = min(worked, most_for_one_poll)
        elapsed = min(elapsed, most_for_one_poll)

        if worked < _IDLE_SHARE * elapsed:
            seconds = elapsed
            self._seconds_waiting += seconds
        else:
            seconds = max(worked, _LEAST_SHARE * elapsed)
        self._seconds_in_call += seconds
        self._seconds_since_progress += seconds

    def _restart_after_progress(self) -> None:
        calls, steps = self._calls_made(), self._steps_made()
        is_new_call = calls != self._last_calls
        is_new_step = steps != self._last_steps
        self._last_calls, self._last_steps = calls, steps
        if is_new_call:
            self._seconds_in_call = 0.0
        if is_new_call or is_new_step:
            self._seconds_since_progress = 0.0
            self._seconds_waiting = 0.0

    def _find_complaint(self) -> str | None:
        is_stuck = self._seconds_since_progress > SECONDS_PER_CALL
        mostly_waited = self._seconds_waiting > self._seconds_since_progress / 2
        limit_with_steps = _LONGER_WITH_STEPS * SECONDS_PER_CALL
        if is_stuck and mostly_waited:
            return (
                f"One call was stopped after {SECONDS_PER_CALL:g} seconds, most of them spent "
                "waiting. Does it call `sleep`, or wait for something?"
            )
        if self._seconds_in_call > limit_with_steps:
            return _too_much_work(limit_with_steps)
        if is_stuck:
            return _too_much_work(SECONDS_PER_CALL)
        return None


def _too_much_work(seconds: float) -> str:
    return (
        f"One call was stopped after {seconds:g} seconds of work. Either it is very slow, "
        "or it has a loop that never ends."
    )


def _processor_clock() -> Callable[[], float]:
    """A function that any thread can call to read the current thread's processor time.

    Only Linux offers that. Elsewhere it reads the processor time of the whole process.
    """
    if sys.platform == "linux":
        return partial(time.clock_gettime, time.pthread_getcpuclockid(threading.get_ident()))
    return time.process_time

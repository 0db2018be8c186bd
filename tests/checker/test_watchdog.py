"""Time limits count a call's own work, with threads and without."""

import sys
import time

import pytest

from cardtutor.checker import interrupting, watchdog
from cardtutor.checker.watchdog import TooSlow, watch


@pytest.fixture(autouse=True)
def impatient(monkeypatch):
    monkeypatch.setattr(watchdog, "SECONDS_PER_CALL", 0.05)
    monkeypatch.setattr(interrupting, "_POLL_SECONDS", 0.01)


@pytest.fixture(params=["a thread", "monitoring"][: 1 + hasattr(sys, "monitoring")])
def either_way(request, monkeypatch):
    monkeypatch.setattr(interrupting, "_HAS_THREADS", request.param == "a thread")


def spinning():
    while True:
        pass


def swallowing():
    while True:
        try:
            spinning()
        except:  # noqa: E722
            continue


def giving_up():
    try:
        spinning()
    except:  # noqa: E722
        return


def branching(depth=100):
    return depth and branching(depth - 1) + branching(depth - 1)


def napping():
    while True:
        time.sleep(0.001)


def nested():
    watch(spinning, int)


@pytest.mark.parametrize("work", [spinning, swallowing, giving_up, branching, napping, nested])
def test_work_that_goes_on_is_stopped_and_later_work_is_not(work, either_way):
    tracer, done = sys.gettrace(), []
    with pytest.raises(TooSlow, match=r"stopped after 0\.05 seconds"):
        watch(work, int)
    watch(lambda: done.append(1), done.__len__)
    assert done
    assert sys.gettrace() is tracer


def complaint_after(polls, share_of_a_processor, monkeypatch, calls_made=int, steps_made=int):
    """What the timer says after so many tenths of a second, with the usual limit."""
    used = (poll * share_of_a_processor / 10 for poll in range(polls + 1))
    monkeypatch.setattr(watchdog, "SECONDS_PER_CALL", 4.0)
    monkeypatch.setattr(watchdog, "_processor_clock", lambda: used.__next__)
    timer = watchdog._CallTimer(calls_made, steps_made)
    for _ in range(polls):
        timer.is_time_up(0.1)
    return timer.complaint


def test_a_busy_machine_does_not_use_up_the_limit(monkeypatch):
    assert complaint_after(390, 0.1, monkeypatch) is None
    assert "4 seconds of work. Either it is very slow" in complaint_after(410, 0.1, monkeypatch)
    assert "4 seconds of work" in complaint_after(41, 1, monkeypatch)


def test_waiting_is_not_called_a_loop(monkeypatch):
    said = complaint_after(41, 0, monkeypatch)
    assert "waiting" in said
    assert "loop" not in said


def test_steps_earn_a_longer_limit_but_not_an_endless_one(monkeypatch):
    steps = iter(range(2000)).__next__
    assert complaint_after(290, 1, monkeypatch, steps_made=steps) is None
    assert "30 seconds of work" in complaint_after(310, 1, monkeypatch, steps_made=steps)


def test_each_call_has_a_limit_of_its_own(monkeypatch):
    polls = iter(range(2000))
    assert complaint_after(1000, 1, monkeypatch, lambda: next(polls) // 39) is None

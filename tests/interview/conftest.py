import random
import time
from itertools import count

import pytest
from IPython.core.events import EventManager, available_events

from cardtutor import interview
from cardtutor.course import progress_file
from cardtutor.interview import api
from cardtutor.interview import interview as interview_module


@pytest.fixture(autouse=True)
def same_draws_every_run(monkeypatch):
    generator = random.Random(1)
    monkeypatch.setattr(random, "SystemRandom", lambda: generator)


@pytest.fixture(scope="session")
def at_table():
    """A fresh interview with these house rules, from the first seed that gives them."""

    def at_table(problem, rules):
        if rules == type(rules)():
            return interview.start(problem, seed=0, warm_up=True)
        seeds = (seed for seed in range(1000) if interview.start(problem, seed).rules == rules)
        return interview.start(problem, seed=next(seeds))

    return at_table


@pytest.fixture
def clock(monkeypatch):
    """The time of day, standing all but still until a test adds seconds to `clock[0]`."""
    now, ticks = [1_800_000_000], count()
    monkeypatch.setattr(time, "time", lambda: now[0] + next(ticks) / 1e6)
    return now


@pytest.fixture
def kernel(tmp_path, monkeypatch):
    """As in a notebook of a course folder."""

    class Kernel:
        folder = tmp_path
        progress = tmp_path / progress_file.FILE_NAME
        kernel = True

        def restart(self):
            self.user_ns, self.events = {}, EventManager(self, available_events)
            monkeypatch.setattr(api, "_in_this_kernel", {})

    kernel = Kernel()
    kernel.restart()
    monkeypatch.setattr(api, "ipython_shell", lambda: kernel)
    monkeypatch.setattr(interview_module, "ipython_shell", lambda: kernel)
    monkeypatch.setattr(progress_file, "course_folder", lambda: kernel.folder)
    return kernel

"""Runs a student's code in a process of its own, and collects its answers.

In the grader's process:

    runner.py       the entry point: `run(job, ...)` follows the worker, and restarts it if need be
    transcript.py   what `run` returns
    process.py      one worker, seen from outside: its messages, and the limits on it
    family.py       measures and ends a worker together with its child processes
    stops.py        the reasons why a worker was stopped
    launcher.py     the command and environment that start a worker, with bubblewrap.py

In the student's process, the "worker":

    worker.py       runs the cells, and then the exercises, with statements.py and namespace.py
    answers.py      keeps track of which function is the answer to each exercise
    self_checks.py  stands in for `check`, `solution` and their like
    borrowing.py    notices code that reaches into the tutor for its answers
    backstops.py    limits that the operating system enforces

messages.py defines all that passes between the two.
"""

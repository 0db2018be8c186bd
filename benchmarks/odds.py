"""Time cardlib.odds beside its peers, in one run: python benchmarks/odds.py

Needs the `bench` extra, and a C compiler for one row. Each figure is the best of several tries in
processor time. The peers take turns with cardlib, so that a busy spell slows both.
"""

import platform
import subprocess
import sys
import tempfile
import time
from collections.abc import Mapping
from functools import partial
from math import inf
from typing import Any, TypeAlias

import numpy as np
import odds_peers as peers

import cardlib
from cardlib import odds
from cardlib.odds import simulation, tables

Jobs: TypeAlias = dict[str, tuple[peers.Job, int]]  # Each job, and how many items it does.

TRIES = 5
FIRST_CALL = "cardlib's first call, which builds its table"
FIVE_CARD_HANDS = 2_598_960
MEMORY_SCRIPT = """
import sys, psutil
from cardlib import odds
odds.simulate(float(sys.argv[1]), seed=1)
if sys.platform == "win32":
    print(psutil.Process().memory_info().peak_wset)
elif sys.platform == "linux":  # There, getrusage starts from the peak of the parent process.
    print(1024 * int(open("/proc/self/status").read().split("VmHWM:")[1].split()[0]))
else:
    import resource
    print(resource.getrusage(resource.RUSAGE_SELF).ru_maxrss)
"""


def race(jobs: Jobs, tries: int = TRIES) -> tuple[dict[str, float], dict[str, Any]]:
    """Each job's best time for one item, and its answer."""
    best, answers = dict.fromkeys(jobs, inf), {}
    for _ in range(tries):
        for name, (job, items) in jobs.items():
            start = time.process_time()
            answers[name] = job()
            best[name] = min(best[name], (time.process_time() - start) / items)
    return best, answers


def duration(seconds: float) -> str:
    for scale, unit in [(1e9, "ns"), (1e6, "us"), (1e3, "ms")]:
        if seconds * scale < 999:
            return f"{seconds * scale:.3g} {unit}"
    return f"{seconds:.3g} s"


def report(title: str, times: dict[str, float], targets: Mapping[str, float | None]) -> None:
    ours = "cardlib"
    print(f"\n{title}\n  {ours:<44}{duration(times[ours]):>10}")
    for name, target in targets.items():
        ratio = times[name] / times[ours]
        verdict = f"target {target}: {'met' if ratio >= target else 'MISSED'}" if target else ""
        figure = f"{ratio:,.0f}" if ratio >= 100 else f"{ratio:.3g}"
        print(f"  {name:<44}{duration(times[name]):>10}{figure:>8} times   {verdict}".rstrip())


def agree(ours: object, theirs: object, what: str) -> None:
    if ours != theirs:
        sys.exit(f"cardlib and its peer disagree about {what}.")


def three_card_rounds(folder: str) -> None:
    many, few = 30_000_000, 20_000
    jobs: Jobs = {
        "cardlib": (lambda: odds.simulate(many, seed=1), many),
        "plain Python loop": (peers.plain_loop(few), few),
        "the same with sample() for shuffle()": (peers.sampling_loop(few), few),
        "pokerkit RhodeIslandHoldemHand": (peers.pokerkit_loop(few), few),
    }
    c_loop = peers.c_loop(many, simulation.seeded_generator(1), folder)
    if c_loop:
        jobs["C loop, -O2, one thread"] = (c_loop, many)
    times, answers = race(jobs)
    targets = {"plain Python loop": 300, "C loop, -O2, one thread": 0.5}
    report("simulate, two players: a round", times, {n: targets.get(n) for n in list(jobs)[1:]})
    if c_loop:
        rounds, *counts = answers["C loop, -O2, one thread"]
        same = odds.simulate(rounds, seed=1)
        agree([same.wins, same.ties], counts, "the rounds of one seed")
    else:
        print("  The C loop was not run: there is no C compiler called cc.")


def bigger_rounds() -> None:
    many, few = 1_000_000, 20_000
    jobs: Jobs = {
        "cardlib": (lambda: odds.simulate(many, seed=1, cards=5), many),
        "eval7 in a Python loop": (peers.eval7_loop(few), few),
        "eval7's compiled hold'em (a wider job)": (peers.eval7_holdem(many), many),
    }
    report("simulate, two players, five cards: a round", race(jobs)[0], dict.fromkeys([*jobs][1:]))

    print("\nsimulate, other games: a round")
    games: list[dict[str, Any]] = [
        {"hand": "Qs 6h 4d"},
        {"players": 17},
        {"players": 10, "cards": 5},
    ]
    for game in games:
        name = ", ".join(f"{key}={value!r}" for key, value in game.items())
        times, _ = race({name: (partial(odds.simulate, many, seed=1, **game), many)}, 3)
        print(f"  {name:<44}{duration(times[name]):>10}")


def cold(job: peers.Job) -> peers.Job:
    def from_nothing() -> Any:
        tables.lookup.cache_clear()
        return job()

    return from_nothing


def all_five_card_hands() -> None:
    others = {
        "eval7": peers.eval7_all_hands(),
        "phevaluator": peers.phevaluator_all_hands(),
        "treys": peers.treys_all_hands(),
    }
    jobs = {FIRST_CALL: cold(lambda: odds.category_counts(5))}
    jobs |= {"cardlib": lambda: odds.category_counts(5), **others}
    times, answers = race({name: (job, 1) for name, job in jobs.items()}, 3)
    fastest = min(others, key=times.__getitem__)
    targets = {name: 10 if name == fastest else None for name in [*others, FIRST_CALL]}
    report(f"All {FIVE_CARD_HANDS:,} five-card hands, valued and counted", times, targets)
    for name in ["cardlib", *others]:
        agree(FIVE_CARD_HANDS, sum(answers[name].values()), "the number of hands")


def whole_table() -> None:
    jobs = {FIRST_CALL: cold(odds.equity_table), "cardlib": odds.equity_table}
    jobs["NumPy brute force"] = peers.brute_force_table()
    times, answers = race({name: (job, 1) for name, job in jobs.items()})
    report("equity_table", times, {"NumPy brute force": 10, FIRST_CALL: None})
    table = answers["cardlib"]
    agree((table.wins.tolist(), table.ties.tolist()), answers["NumPy brute force"], "the table")


def one_hand() -> None:
    hands = [str(hand) for hand in odds.equity_table()]
    jobs: Jobs = {
        "cardlib": (lambda: [cardlib.evaluate(hand).category for hand in hands], len(hands)),
        "pokerkit": (peers.pokerkit_categories(hands), len(hands)),
    }
    report("evaluate: a hand's category, from text", race(jobs)[0], {"pokerkit": 1})


def memory() -> None:
    print("\nPeak memory of a process that simulates")
    for rounds in (10**6, 10**9):
        command = [sys.executable, "-c", MEMORY_SCRIPT, str(rounds)]
        megabytes = int(subprocess.run(command, capture_output=True, check=True).stdout) / 1e6
        verdict = "met" if megabytes < 200 else "MISSED"
        print(f"  {f'{rounds:,} rounds':<44}{megabytes:>7.0f} MB{'':17}target under 200: {verdict}")


def main() -> None:
    print(f"Python {platform.python_version()}, NumPy {np.__version__}, {platform.platform()}")
    print("A ratio is the row's time divided by cardlib's: above 1, cardlib is faster.")
    with tempfile.TemporaryDirectory() as folder:
        three_card_rounds(folder)
    bigger_rounds()
    all_five_card_hands()
    whole_table()
    one_hand()
    memory()


if __name__ == "__main__":
    main()

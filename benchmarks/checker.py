"""A cold check beside a bare loop of the same function over the same cases.

python benchmarks/checker.py

Each figure is the best of five new processes. The target is 3 times the bare loop, plus 0.5 s.
"""

import json
import subprocess
import sys
import time
from pathlib import Path
from typing import Any

ANSWERS = Path(__file__).parents[1] / "tests" / "checker" / "answers" / "wrong_3.txt"
CENTRAL = ("legal_cards", "category", "hand_value", "winner")
REPEATS = 5


def measure(name: str, code: str) -> tuple[float, float]:
    from cardtutor import check
    from cardtutor.exercises import EXERCISES

    namespace: dict[str, Any] = {}
    exec(code, namespace)
    function = namespace[name]
    start = time.perf_counter()
    str(check(name, function))
    cold = time.perf_counter() - start

    exercise: Any = EXERCISES["category" if name == "hand_value" else name]
    cases = exercise.cases_under(None).all
    calls = [[list(a) if isinstance(a, tuple) else a for a in case.args] for case in cases]
    start = time.perf_counter()
    for args in calls:
        function(*args)
    return cold, time.perf_counter() - start


def programs(name: str) -> dict[str, str]:
    """The worked answer, and the first beginner's answer of each outcome."""
    from cardtutor.exercises import EXERCISES

    found = {"right": EXERCISES[name].worked().code}
    for block in ANSWERS.read_text(encoding="utf-8").split("### ")[1:]:
        header, code = block.split("\n", 1)
        exercise, kind, keys, _ = header.split(" | ", 3)
        if exercise == name:
            named = "unknown mistake" if keys == "-" else f"{len(keys.split())} named"
            found.setdefault("constant" if kind == "constant" else named, code)
    return found


def main() -> None:
    print(f"{'exercise':12} {'answer':16} {'check':>7} {'bare':>7}  share of the target")
    for name in CENTRAL:
        for label, code in programs(name).items():
            command = [sys.executable, __file__, name, code]
            runs = [json.loads(subprocess.check_output(command)) for _ in range(REPEATS)]
            cold, bare = (min(times) for times in zip(*runs, strict=True))
            print(f"{name:12} {label:16} {cold:6.3f}s {bare:6.3f}s  {cold / (3 * bare + 0.5):.2f}")


if __name__ == "__main__":
    if sys.argv[1:]:
        print(json.dumps(measure(*sys.argv[1:3])))
    else:
        main()

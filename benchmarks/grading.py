"""Time `cardlib grade` on 30 and 300 submissions, and `nbgrader autograde` on the same 30.
Then time grading the 30 again, with one submission changed.

    python benchmarks/grading.py        (needs the nbgrader extra)

Every submission answers category, winner and legal_cards, with a seeded mix of the sample
class's slips. Both graders run the same answers through the same checker, as whole commands.
"""

import csv
import os
import random
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from nbgrader.api import Gradebook

from cardtutor.classroom.sandbox.launcher import find_launcher
from cardtutor.classroom.worksheet.sample_class import ANSWERS, SLIPS, filled_in

SMALL, LARGE = 30, 300
CARDLIB = [sys.executable, "-c", "import sys; from cardtutor.cli import main; sys.exit(main())"]
NBGRADER = [sys.executable, "-m", "nbgrader"]
# nbgrader looks for alembic on the PATH, and the environment may not be activated.
ENVIRONMENT = os.environ | {
    "PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
}


def seconds(folder: Path, *command: str) -> float:
    start = time.perf_counter()
    subprocess.run(command, cwd=folder, env=ENVIRONMENT, check=True, capture_output=True)
    return time.perf_counter() - start


def signed(student: object) -> tuple[str, str]:
    """A comment that makes a file unlike all others, as cardlib runs equal files only once."""
    return "def values(hand):", f"def values(hand):  # By {student}."


def hand_in(handout: Path, count: int, folder: Path, name: str) -> None:
    # The last slip hands the work to cardlib, which is not an answer.
    slips = list(dict.fromkeys(slip for student in SLIPS[:-1] for slip in student))
    for student in range(count):
        chance = random.Random(student).random
        path = folder / f"student{student:03}" / name
        path.parent.mkdir(parents=True)
        own = [slip for slip in slips if chance() < 0.25] + [signed(student)]
        path.write_bytes(filled_in(handout.read_bytes(), own))


def our_passes(out: Path) -> dict[str, int]:
    with (out / "results/grades.csv").open(encoding="utf-8-sig", newline="") as file:
        rows = list(csv.DictReader(file))
    assert all(row["status"] == "graded" for row in rows)
    return {row["student"]: sum(row[name] == "10" for name in ANSWERS) for row in rows}


def main() -> None:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        seconds(folder, *CARDLIB, "assign", "hw", "--exercises", ",".join(ANSWERS), "--nbgrader")
        course = folder / "hw/teacher"
        seconds(course, *NBGRADER, "generate_assignment", "hw")
        hand_in(course / "release/hw/hw.ipynb", SMALL, course / "submitted", "hw/hw.ipynb")
        for count in (SMALL, LARGE):
            hand_in(folder / "hw/worksheets/hw.ipynb", count, folder / str(count), "hw.ipynb")

        for copy in ("large", "one-core"):  # A first run must find no marks to keep.
            shutil.copytree(folder / "hw", folder / copy)
        large = seconds(folder, *CARDLIB, "grade", "large", str(LARGE))
        assert len(our_passes(folder / "large")) == LARGE
        one_core = seconds(folder, *CARDLIB, "grade", "one-core", str(SMALL), "--jobs", "1")
        small = seconds(folder, *CARDLIB, "grade", "hw", str(SMALL))
        theirs = seconds(course, *NBGRADER, "autograde", "hw")

        passes = our_passes(folder / "hw")
        with Gradebook(f"sqlite:///{course / 'gradebook.db'}") as book:
            agreed = all(book.find_submission("hw", s).score == 10 * n for s, n in passes.items())
        assert agreed, "the two graders disagree on who passed"

        # A student with full marks hands in three slips, one of them new to the class.
        student = max(passes, key=passes.__getitem__)
        slips = [*SLIPS[2], ('return "tie"', 'return "A"'), signed(student)]
        handout = (folder / "hw/worksheets/hw.ipynb").read_bytes()
        (folder / str(SMALL) / student / "hw.ipynb").write_bytes(filled_in(handout, slips))
        again = seconds(folder, *CARDLIB, "grade", "hw", str(SMALL))
        assert our_passes(folder / "hw") == passes | {student: 1} != passes

    print(f"{os.cpu_count()} cores, {'with' if find_launcher().bubblewrap else 'no'} sandbox")
    for label, taken, note in [
        (f"nbgrader autograde, {SMALL}", theirs, ""),
        (f"cardlib grade, {SMALL}", small, f"{theirs / small:.1f} times as fast (target: 5)"),
        ("the same with --jobs 1", one_core, f"{theirs / one_core:.1f} times as fast"),
        ("again, with one changed", again, f"{again / small:.2f} of the time (target: 0.20)"),
        (f"cardlib grade, {LARGE}", large, f"{large / small:.1f} times as long as {SMALL}"),
    ]:
        print(f"{label:26}{taken:7.1f} s  {note}")


if __name__ == "__main__":
    main()

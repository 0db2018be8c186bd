"""Write a command line. It is run as a program, and what it prints must fit the reader's deal."""

import importlib
import re
from dataclasses import dataclass
from pathlib import Path

from cardtutor.checker.calls import Unusable
from cardtutor.checker.exercise import Run
from cardtutor.checker.report import PASSED, Report, Trouble
from cardtutor.exercises.project.files import FileExercise, Trial, import_quietly
from cardtutor.exercises.project.in_process import Finished, fresh_imports, run_script
from cardtutor.exercises.showdown import winner

SEEDS = (4, *range(4), *range(5, 12), 157)  # With the lesson's deck, the last is a tie.
_RUNS_WITHOUT_A_SEED = 6
_LABELS = ("Seed", "A", "B", "Winner")


@dataclass(frozen=True, kw_only=True, eq=False)
class CommandLine(FileExercise):
    def run_file(self, path: Path) -> Run:
        return self.guarded(path, _try_out, import_quietly)

    def judge(self, run: Run, rules: object = None) -> Report:
        if run.stopped:
            return self.stopped(run)
        message = "Every round is right, and the seed that it prints replays it."
        return Report(self.name, PASSED, message, f"{len(SEEDS)} seeds, no seed, and a bad one")


def _try_out(trial: Trial) -> None:
    for seed in SEEDS:
        _require_round(trial, "--seed", str(seed))
    chosen = {_require_round(trial) for _ in range(_RUNS_WITHOUT_A_SEED)}
    if len(chosen) == 1:
        raise Unusable(
            f"Without `--seed` it should choose one, but it kept choosing {min(chosen)}."
        )
    try:
        is_refused = run_script(trial.path, ["--seed", "banana"]).failed
    except ValueError:
        is_refused = False
    if not is_refused:
        raise Unusable("`--seed banana` should be refused. With `type=int`, argparse does that.")


def _require_round(trial: Trial, *arguments: str) -> int:
    """Run the program once, and return the seed that it used."""
    trial.steps += 1
    finished = run_script(trial.path, arguments)
    command = " ".join(["python", trial.path.name, *arguments])

    def fault(what: str, tip: str = "") -> Unusable:
        lines = tuple(finished.printed.splitlines()[:8])
        return Unusable(f"`{command}` {what}", Trouble(lines=lines, tip=tip))

    if finished.failed:
        raise fault("ends with an error.")
    if not finished.printed.strip():
        raise fault("prints nothing.", "Is `main` called at the foot of the file?")
    said = _labelled(finished)
    if absent := [label for label in _LABELS if label not in said]:
        raise fault(f"prints no line that starts with `{absent[0]}:`.")
    if not re.fullmatch(r"-?\d+", said["Seed"]):
        raise fault("should print a whole number as its seed.", "If none is given, choose one.")
    seed = int(said["Seed"])
    if arguments and seed != int(arguments[1]):
        raise fault("uses another seed.", "Choose one only if it `is None`. 0 is a seed too.")

    with fresh_imports(trial.path.parent):
        hands = [list(hand) for hand in importlib.import_module("dealing").deal(seed)]
    if [re.findall(r"\b[2-9TJQKA][cdhs]\b", said[player]) for player in "AB"] != hands:
        dealt = " and ".join(f"`{' '.join(hand)}`" for hand in hands)
        tip = f'`deal({seed})` gives {dealt}. Note that the text "{seed}" is another seed.'
        raise fault("prints other cards than its seed deals.", tip)
    if "[" in said["A"] + said["B"]:
        raise fault("prints a hand as a list.", 'A `*` unpacks it: `print("A:", *hand_a)`.')
    if said["Winner"].lower() != (right := winner.program(None)(*hands)).lower():
        raise fault(f"should end with `Winner: {right}`.", "Has poker.py passed its check?")
    return seed


def _labelled(finished: Finished) -> dict[str, str]:
    lines = (line.partition(":") for line in finished.printed.splitlines())
    return {label.strip().capitalize(): text.strip() for label, colon, text in lines if colon}

"""Write a command line. It is run as a program, and what it prints must fit the learner's deal."""

import importlib
import re
import sys
from contextlib import redirect_stderr
from dataclasses import dataclass
from io import StringIO
from pathlib import Path

from cardlib.cards import quote
from cardtutor.checker.calls import Unusable
from cardtutor.checker.exercise import Run
from cardtutor.checker.report import PASSED, Report, Trouble
from cardtutor.exercises.project.files import FileExercise, ProjectFile, require_quiet_import
from cardtutor.exercises.project.in_process import fresh_imports, run_script
from cardtutor.exercises.screens.spellings import cards_in
from cardtutor.exercises.showdown import winner

SEEDS = (4, *range(4), *range(5, 12), 157)  # With the lesson's deck, the last is a tie.
_RUNS_WITHOUT_A_SEED = 8
_LABELS = ["Seed", "A", "B", "Winner"]


@dataclass(frozen=True, kw_only=True, eq=False)
class CommandLine(FileExercise):
    def run_file(self, path: Path) -> Run:
        return self.run_stages(
            path,
            _require_given_seeds,
            _require_new_seeds,
            _require_refusal,
            require_quiet_import,
            _require_import_by_another_program,
        )

    def judge(self, run: Run, rules: object = None) -> Report:
        if run.stopped:
            return self.report_stopped(run)
        message = "Each round printed its seed, the cards of that seed and the right winner."
        return Report(self.name, PASSED, message, f"{len(SEEDS)} seeds, no seed, and a bad one")


def _require_given_seeds(file: ProjectFile) -> None:
    for seed in SEEDS:
        _require_round(file, seed)


def _require_new_seeds(file: ProjectFile) -> None:
    chosen = {_require_round(file, None) for _ in range(_RUNS_WITHOUT_A_SEED)}
    if len(chosen) == 1:
        raise Unusable(
            f"Without `--seed` it should choose one at random, but it kept choosing {min(chosen)}."
        )


def _require_refusal(file: ProjectFile) -> None:
    advice = "With `type=int`, argparse does that."
    try:
        printed = run_script(file.path, ["--seed", "banana"]).printed
    except Exception as error:
        crash = f"crashes with `{type(error).__name__}`"
        raise Unusable(f"`--seed banana` {crash}. Refuse it with a message. {advice}") from None
    if not printed.strip() or "Winner" in dict(_labelled_lines(printed)):
        raise Unusable(f"`--seed banana` should be refused with a message. {advice}")


def _require_import_by_another_program(file: ProjectFile) -> None:
    """A program that imports the file, as pytest may, has arguments of its own."""
    with fresh_imports(file.path.parent), redirect_stderr(StringIO()):
        sys.argv = ["another_program.py", "--seed", "banana"]  # `fresh_imports` undoes this.
        try:
            importlib.import_module(file.path.stem)
        except (SystemExit, Exception):
            raise Unusable(
                f"Merely importing {file.path.name} reads the command line, which then belongs "
                "to another program. Read it inside `main`."
            ) from None


def _require_round(file: ProjectFile, given_seed: int | None) -> int:
    """Run the program once, and return the seed that it used."""
    file.steps += 1
    arguments = [] if given_seed is None else ["--seed", str(given_seed)]
    finished = run_script(file.path, arguments)
    command = " ".join(["python", file.path.name, *arguments])

    def fault(what: str, tip: str = "") -> Unusable:
        lines = tuple(finished.printed.splitlines()[:8])
        return Unusable(f"`{command}` {what}", Trouble(lines=lines, tip=tip))

    if finished.failed:
        raise fault("ends with an error.")
    if not finished.printed.strip():
        raise fault("prints nothing.", "Is `main` called at the foot of the file?")
    lines = _labelled_lines(finished.printed)
    said = dict(lines)
    for label in _LABELS:
        if label not in said:
            raise fault(f"prints no line that starts with `{label}:`.")
    if [label for label, _ in lines] != _LABELS:
        raise fault("should print `Seed:`, `A:`, `B:` and `Winner:` once each, in that order.")

    if not re.fullmatch(r"-?\d+", said["Seed"]):
        tip = "If none is given, `random.randrange` can choose one."
        raise fault("should print a whole number as its seed.", tip)
    seed = int(said["Seed"])
    if given_seed is not None and seed != given_seed:
        tip = "Choose one only if it `is None`. 0 is a seed too." if given_seed == 0 else ""
        raise fault("uses another seed.", tip)

    with fresh_imports(file.path.parent):
        hands = [list(hand) for hand in importlib.import_module("dealing").deal(seed)]
    for player, hand in zip("AB", hands, strict=True):
        if said[player].split() == hand:
            continue
        if re.findall(r"\w+", said[player]) == hand:
            tip = 'A `*` unpacks a list: `print("A:", *hand_a)`.'
            raise fault("should print a hand with only spaces between its cards.", tip)
        tip = f"`deal({seed})` gives {player} `{' '.join(hand)}`."
        if given_seed is not None:
            tip += f' Note that the text "{seed}" is another seed than the number.'
        raise fault(f"does not print {player}'s cards as its seed deals them.", tip)
    if said["Winner"] != (right := winner.program(None)(*hands)):
        tip = _where_the_winner_goes_wrong(file, hands, right)
        raise fault(f"should print `Winner: {right}`.", tip)
    return seed


def _where_the_winner_goes_wrong(file: ProjectFile, hands: list[list[str]], right: object) -> str:
    with fresh_imports(file.path.parent):
        given = importlib.import_module("poker").winner(*hands)
    if given == right:
        return f"Your `winner` is right about these hands, so look in {file.path.name}."
    return f"The `winner` in poker.py returns `{quote(given)}` for these hands. Mend that first."


def _labelled_lines(printed: str) -> list[tuple[str, str]]:
    """The lines that start with one of the four labels, each as its label and the rest.

    Once a player's hand has a line, other lines about that player do not count.

    >>> _labelled_lines("A: Kh Jd 2s\\nA: 3 wins")
    [('A', 'Kh Jd 2s')]
    """
    found = []
    for line in printed.splitlines():
        label, colon, rest = line.strip().partition(":")
        if colon and label in _LABELS:
            found.append((label, rest.strip()))
    with_a_hand = {label for label, rest in found if label in ("A", "B") and _is_a_hand(rest)}
    return [(label, rest) for label, rest in found if label not in with_a_hand or _is_a_hand(rest)]


def _is_a_hand(text: str) -> bool:
    return len(cards_in(text)) >= 3

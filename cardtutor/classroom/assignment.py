"""An assignment: its exercises, points and house rules, and the manifest that records them."""

import json
import re
from collections.abc import Iterable
from dataclasses import asdict
from functools import cached_property
from importlib.metadata import version
from pathlib import Path
from typing import Any, Self

from cardtutor.checker.credit import CreditBy, in_hundredths
from cardtutor.checker.exercise import CodeExercise, Credit, Run
from cardtutor.checker.game import Game
from cardtutor.checker.recorded import Recording
from cardtutor.checker.report import Report
from cardtutor.classroom.errors import ClassroomError
from cardtutor.classroom.safe_text import file_name
from cardtutor.classroom.stored import stored
from cardtutor.exercises import LESSONS
from cardtutor.games import GAMES

# Version 2 added a teacher's own exercises. In 3 they may have hidden cases and a rule of credit.
VERSION = 3
_VERSION_WITHOUT_OWN = 1  # So that every release can read an assignment of the course's exercises.
MANIFEST = "teacher/assignment.json"
_MOST_CARRIED = 600_000  # Characters. Grading reads a million of a student's code.
# A prediction is a click and a counterexample is about a lesson's code. Neither is a function.
ASSIGNABLE = {
    exercise.name: exercise
    for exercises in LESSONS.values()
    for exercise in exercises
    if isinstance(exercise, CodeExercise) and exercise.fits_a_worksheet
}


class Assignment:
    def __init__(
        self,
        title: str,
        points: dict[str, float],
        *house_rules: object,
        own: Iterable[Recording] = (),
    ) -> None:
        """A game for which no house rules are given has its standard ones."""
        self.title = title
        self.points = points  # By exercise, in the worksheet's order.
        self._house_rules = {type(rules): rules for rules in house_rules}
        self.own = {each.name: each.exercise() for each in own if each.name in points}

    def exercise(self, name: str) -> CodeExercise:
        return self.own.get(name) or ASSIGNABLE[name]

    @property
    def exercises(self) -> list[CodeExercise]:
        return [self.exercise(name) for name in self.points]

    @property
    def stubs(self) -> dict[str, str]:
        return {exercise.name: exercise.stub for exercise in self.exercises}

    @property
    def games(self) -> list[Game]:
        """Those that the exercises speak of."""
        return list(dict.fromkeys(exercise.game for exercise in self.exercises if exercise.game))

    @property
    def out_of(self) -> float:
        return sum(self.points.values())

    @property
    def stem(self) -> str:
        """The worksheet's file name, without its ending. nbgrader takes no + or spaces."""
        return file_name(re.sub(r"[\W_]+", "-", self.title.lower()).strip("-") or "worksheet")

    def rules_of(self, game: Game) -> Any:
        return self._house_rules.get(game.rules) or game.rules()

    def rules_for(self, exercise: CodeExercise) -> Any:
        """None if house rules do not apply to it."""
        game = exercise.game
        return self.rules_of(game) if game and exercise.follows_house_rules else None

    def settings_for(self, exercise: CodeExercise) -> dict[str, Any]:
        rules = self.rules_for(exercise)
        return asdict(rules) if rules else {}

    def credit(self, report: Report) -> Credit:
        exercise = self.exercise(report.exercise)
        credit = exercise.credit(report, self.rules_for(exercise))
        own = self.own.get(exercise.name)
        if own and own.credit_by is CreditBy.CASES:
            return credit._replace(share=in_hundredths(credit.share, self.points[own.name]))
        return credit

    @property
    def with_hidden_cases(self) -> list[str]:
        return [name for name, exercise in self.own.items() if exercise.recording.hidden]

    def without_hidden_cases(self) -> Self:
        own = [exercise.recording.without_hidden() for exercise in self.own.values()]
        return type(self)(self.title, self.points, *self._house_rules.values(), own=own)

    @cached_property
    def answer_bytes(self) -> dict[str, int]:
        """The room that the right answers to each own exercise take in the sandbox's message."""
        runs = {name: Run(tuple(e.recording.answers)) for name, e in self.own.items()}
        return {name: len(json.dumps(run.to_json())) for name, run in runs.items()}

    @cached_property
    def cases_for_sandbox(self) -> dict[str, str]:
        """The teacher's own exercises, packed with no answers."""
        return {name: e.recording.for_running().pack() for name, e in self.own.items()}

    @cached_property
    def self_checks(self) -> dict[str, Recording]:
        """What the worksheet carries of them. The smaller leave their room to the larger."""
        recordings = [exercise.recording for exercise in self.own.values()]
        recordings.sort(key=lambda recording: len(recording.for_students().pack()))
        carried, room = {}, _MOST_CARRIED
        for done, recording in enumerate(recordings):
            fair_share = room // (len(recordings) - done)
            carried[recording.name] = recording.for_students(fair_share)
            room -= len(carried[recording.name].pack())
        return {name: carried[name] for name in self.own}

    def to_json(self) -> str:
        manifest = {
            "version": VERSION if self.own else _VERSION_WITHOUT_OWN,
            "cardlib": version("cardlib-course"),
            "title": self.title,
            "points": self.points,
            **{key: asdict(self.rules_of(game)) for key, game in GAMES.items()},
        }
        if self.own:
            manifest["own"] = {name: e.recording.pack() for name, e in self.own.items()}
        return json.dumps(manifest, indent=2)

    @classmethod
    def load(cls, out: Path) -> Self:
        path = out / MANIFEST
        if not path.is_file():
            raise ClassroomError(
                f"{out} holds no assignment: there is no {MANIFEST} in it. "
                "Give the folder that `cardlib assign` wrote first, and the submissions second."
            )
        with stored(path, VERSION, "Assign it again, with --replace.") as data:
            points = {name: float(most) for name, most in data["points"].items()}
            if not points or not all(0 < most < 1e6 for most in points.values()):
                raise ValueError("every exercise needs points above zero")
            own = {name: Recording.unpack(packed) for name, packed in data.get("own", {}).items()}
            if any(name != recording.name for name, recording in own.items()):
                raise ValueError("one of your own exercises has been renamed in it")
            if unknown := [name for name in points if name not in own | ASSIGNABLE]:
                raise ClassroomError(
                    f"{path} sets '{unknown[0]}', which this cardlib does not have."
                )
            # A game that is newer than the file has no entry in it, and no exercise.
            games = {ASSIGNABLE[name].game for name in points if name not in own}
            rules = [game.rules(**data[game.key]) for game in games if game]
            return cls(str(data["title"]), points, *rules, own=own.values())

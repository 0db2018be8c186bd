"""An assignment: its exercises, points and house rules, and the manifest that records them."""

import json
import re
from dataclasses import asdict, dataclass
from importlib.metadata import version
from pathlib import Path
from typing import Any, Self

from cardlib.checker.exercise import CodeExercise
from cardlib.classroom.errors import ClassroomError
from cardlib.classroom.safe_text import file_name
from cardlib.exercises import EXERCISES
from cardlib.house_rules import HouseRules
from cardlib.poker import PokerRules
from cardlib.tricks import TrickRules

VERSION = 1
MANIFEST = "teacher/assignment.json"
# A prediction is a click and a counterexample is about a lesson's code. Neither is a function.
ASSIGNABLE = {name: e for name, e in EXERCISES.items() if isinstance(e, CodeExercise)}


@dataclass(frozen=True)
class Assignment:
    title: str
    points: dict[str, float]  # By exercise, in the worksheet's order.
    tricks: TrickRules
    poker: PokerRules

    @property
    def exercises(self) -> list[CodeExercise]:
        return [ASSIGNABLE[name] for name in self.points]

    def exercise(self, name: str) -> CodeExercise:
        return ASSIGNABLE[name]

    @property
    def out_of(self) -> float:
        return sum(self.points.values())

    @property
    def stem(self) -> str:
        """The worksheet's file name, without its ending. nbgrader takes no + or spaces."""
        return file_name(re.sub(r"[\W_]+", "-", self.title.lower()).strip("-") or "worksheet")

    def rules_for(self, exercise: CodeExercise) -> HouseRules | None:
        if not (exercise.game and exercise.follows_house_rules):
            return None
        return self.tricks if exercise.game.rules is TrickRules else self.poker

    def settings_for(self, exercise: CodeExercise) -> dict[str, Any]:
        rules = self.rules_for(exercise)
        return asdict(rules) if rules else {}

    def to_json(self) -> str:
        made_by = version("cardlib-course")
        return json.dumps({"version": VERSION, "cardlib": made_by, **asdict(self)}, indent=2)

    @classmethod
    def load(cls, out: Path) -> Self:
        path = out / MANIFEST
        if not path.is_file():
            raise ClassroomError(
                f"{out} holds no assignment: there is no {MANIFEST} in it. "
                "Give the folder that `cardlib assign` wrote first, and the submissions second."
            )
        try:
            data = json.loads(path.read_bytes())
            if data["version"] != VERSION:
                raise ClassroomError(f"{path} was written by a newer cardlib. Upgrade to read it.")
            points = {name: float(most) for name, most in data["points"].items()}
            rules = TrickRules(**data["tricks"]), PokerRules(**data["poker"])
            if not points or not all(0 < most < 1e6 for most in points.values()):
                raise ValueError("every exercise needs points above zero")
            assignment = cls(str(data["title"]), points, *rules)
        except ClassroomError:
            raise
        except (ValueError, KeyError, TypeError, AttributeError) as error:
            raise ClassroomError(f"{path} is damaged ({type(error).__name__}: {error}).") from None
        if unknown := [name for name in points if name not in ASSIGNABLE]:
            raise ClassroomError(f"{path} sets '{unknown[0]}', which this cardlib does not have.")
        return assignment

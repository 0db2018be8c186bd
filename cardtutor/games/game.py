"""A game of the course: what the checker needs, and the interview on it."""

from dataclasses import dataclass

from cardtutor.checker.game import Game
from cardtutor.games.script import Problem


@dataclass(frozen=True, kw_only=True, eq=False)
class CourseGame(Game):
    interview: Problem | None = None

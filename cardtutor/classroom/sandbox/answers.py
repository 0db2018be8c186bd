"""Keeps track, while a student's file runs, of which function answers each exercise.

An answer is marked as the whole file leaves it. But a later cell may have spoiled it, say by
reusing the name of a list that it needs. So each answer also has a checkpoint: its last
self-check or, if it has had none since it was defined, the end of the cell that defined it.
The grader can ask a new worker to run the file only that far, and to try the answer there.
"""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any

from cardtutor.classroom.sandbox.messages import START, ExerciseStarted, Place
from cardtutor.packages import defined_by_the_course


@dataclass(frozen=True)
class _Checkpoint:
    function: object
    before: Place  # To return to the checkpoint, run all that lies before this place.
    is_self_check: bool = False
    redefined: bool = False  # The function was defined again after an earlier self-check.
    other_rules: bool = False  # The self-check was not given the assignment's house rules.


class AnswerTracker:
    def __init__(
        self, exercises: Iterable[str], rules: Mapping[str, object], names: dict[str, Any]
    ) -> None:
        """`rules` has each exercise that follows house rules. `names` is the student's globals."""
        self._exercises = list(exercises)
        self._rules = rules
        self._names = names
        self._latest: dict[str, object] = {}  # The last function to have each exercise's name.
        self._checkpoints: dict[str, _Checkpoint] = {}
        self._last_change = START

    def note_change(self, place: Place) -> None:
        """The statement at this place may change what an earlier function answers."""
        self._last_change = place

    def note_definitions(self, place: Place) -> None:
        """Look for new answers among the globals, after the statement at this place."""
        for name in self._exercises:
            found = self._names.get(name)
            if not self._is_new_definition(name, found):
                continue
            previous = self._checkpoints.get(name)
            redefined = previous is not None and (previous.is_self_check or previous.redefined)
            next_cell = Place(place.cell + 1)
            self._latest[name] = found
            self._checkpoints[name] = _Checkpoint(found, next_cell, redefined=redefined)

    def _is_new_definition(self, name: str, found: object) -> bool:
        if not callable(found):  # As after `winner = winner(a, b)`.
            return False
        if name not in self._latest:
            return True
        # A later `from cardlib import deal` does not take the place of the student's own `deal`.
        return found is not self._latest[name] and not defined_by_the_course(found)

    def note_self_check(self, name: str, answer: object, rules: object, place: Place) -> None:
        if name not in self._exercises or not callable(answer):
            return
        self.note_definitions(place)  # One statement, such as an `if`, can both define and check.
        other_rules = False
        if name in self._rules:
            assigned = self._rules[name]
            standard = type(assigned)()
            other_rules = assigned != (rules or standard)
        next_statement = Place(place.cell, place.line, place.number + 1)
        self._checkpoints[name] = _Checkpoint(
            answer, next_statement, is_self_check=True, other_rules=other_rules
        )

    def has_answer(self, name: str) -> bool:
        return name in self._checkpoints

    def announcement(self, name: str) -> ExerciseStarted:
        """What to tell the grader before this exercise is tried."""
        checkpoint = self._checkpoints.get(name)
        if checkpoint is None:
            return ExerciseStarted(name)
        is_same_function = checkpoint.function is self._latest.get(name)
        is_unchanged = is_same_function and self._last_change < checkpoint.before
        return ExerciseStarted(
            name,
            earlier=None if is_unchanged else checkpoint.before,
            redefined=checkpoint.redefined,
            other_rules=checkpoint.other_rules,
        )

    def answer_at_checkpoint(self, name: str) -> object:
        return self._checkpoints[name].function

    def final_answer(self, name: str) -> object:
        """The last function of this name or, if there is none, the one that was self-checked."""
        return self._latest.get(name, self.answer_at_checkpoint(name))

    def restore_names(self) -> None:
        """Give each answer its name back, since one answer may call another."""
        self._names.update(self._latest)

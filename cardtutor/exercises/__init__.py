"""The course's exercises: a file for each lesson, with its `LESSON` and its `EXERCISES`."""

import pkgutil
from importlib import import_module

from cardtutor.authoring import loading_the_course
from cardtutor.checker.catalogue import EXERCISES, UnknownExercise, find
from cardtutor.checker.exercise import Exercise

__all__ = ["EXERCISES", "LESSONS", "UnknownExercise", "find"]

with loading_the_course():
    _modules = [import_module(f"{__name__}.{file.name}") for file in pkgutil.iter_modules(__path__)]
_files = [module for module in _modules if hasattr(module, "LESSON")]
LESSONS: dict[str, tuple[Exercise, ...]] = {
    # A function that `authoring.exercise` declared carries its exercise.
    file.LESSON: tuple(getattr(listed, "exercise", listed) for listed in file.EXERCISES)
    for file in sorted(_files, key=lambda file: file.LESSON)
}
EXERCISES.update((exercise.name, exercise) for listed in LESSONS.values() for exercise in listed)

"""The course's exercises: a file for each lesson, with its `LESSON` and its `EXERCISES`."""

import pkgutil
from importlib import import_module

from cardlib.checker.catalogue import EXERCISES, UnknownExercise, find
from cardlib.checker.exercise import Exercise

__all__ = ["EXERCISES", "LESSONS", "UnknownExercise", "find"]

_files = [import_module(f"{__name__}.{file.name}") for file in pkgutil.iter_modules(__path__)]
LESSONS: dict[str, tuple[Exercise, ...]] = dict(
    sorted((file.LESSON, tuple(file.EXERCISES)) for file in _files if hasattr(file, "LESSON"))
)
EXERCISES.update((exercise.name, exercise) for listed in LESSONS.values() for exercise in listed)

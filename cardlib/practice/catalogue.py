"""Every exercise of the course, by name, in course order."""

import pkgutil
from difflib import get_close_matches
from importlib import import_module

from cardlib.cards import quote
from cardlib.practice import topics
from cardlib.practice.exercise import Exercise

_DECLARED: list[Exercise] = [
    exercise
    for topic in pkgutil.iter_modules(topics.__path__)
    for exercise in import_module(f"{topics.__name__}.{topic.name}").EXERCISES
]
EXERCISES = {e.name: e for e in sorted(_DECLARED, key=lambda exercise: exercise.lesson)}
assert len(EXERCISES) == len(_DECLARED), "two exercises share a name"


class UnknownExercise(ValueError):
    pass


def find(name: object) -> Exercise:
    """The exercise of that name, in any letter case and with spaces or hyphens."""
    if not isinstance(name, str):
        raise UnknownExercise('The name of the exercise comes first, in quotes: "category".')
    tidy = "_".join(name[:100].lower().replace("-", " ").split())
    if tidy in EXERCISES:
        return EXERCISES[tidy]
    close = " or ".join(f'"{match}"' for match in get_close_matches(tidy, EXERCISES, n=2))
    advice = f"Did you mean {close}?" if close else "`progress()` lists them all."
    raise UnknownExercise(f"There is no exercise called {quote(name)}. {advice}")

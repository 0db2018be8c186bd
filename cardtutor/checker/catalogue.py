"""Every exercise that has been declared, by name."""

from difflib import get_close_matches

from cardlib.cards import quote
from cardtutor.checker.exercise import Exercise

EXERCISES: dict[str, Exercise] = {}
# Where each teacher's exercise was declared, by its name. The course's own are not listed.
_sources: dict[str, str] = {}
# A worksheet imports these names, so no exercise may take one.
_WORKSHEETS_OWN = ("check", "compare", "hint", "predict", "progress", "solution", "trace")
_LONGEST_NAME = 100  # The search for a close match would be slow on a huge string.


class DeclarationError(ValueError):
    """A fault in a teacher's exercise. A notebook shows just the message."""

    def _render_traceback_(self) -> list[str]:
        return [f"{type(self).__name__}: {self}"]


def declare(exercise: Exercise, source: str) -> None:
    """Add an exercise. Its own file or notebook may declare it again."""
    name = exercise.name
    taken = [other for other in EXERCISES if other.lower() == name.lower()]
    if name in _WORKSHEETS_OWN or any(_sources.get(other) != source for other in taken):
        owner = _sources.get(taken[0] if taken else name, "the course")
        raise DeclarationError(f"{name}: that name is taken by {owner}. Rename your function.")
    EXERCISES[name] = exercise
    _sources[name] = source


class UnknownExercise(ValueError):
    pass


def find(name: object) -> Exercise:
    """The exercise of that name, in any letter case and with spaces or hyphens."""
    if not isinstance(name, str):
        raise UnknownExercise('The name of the exercise comes first, in quotes: "category".')
    if name in EXERCISES:
        return EXERCISES[name]
    words = name[:_LONGEST_NAME].lower().replace("-", " ").split()
    tidy = "_".join(words)
    by_lower_case = {known.lower(): exercise for known, exercise in EXERCISES.items()}
    if tidy in by_lower_case:
        return by_lower_case[tidy]
    close = " or ".join(f'"{match}"' for match in get_close_matches(tidy, EXERCISES, n=2))
    advice = f"Did you mean {close}?" if close else "Copy its name from the lesson."
    raise UnknownExercise(f"There is no exercise called {quote(name)}. {advice}")

"""Every exercise that has been declared, by name."""

from difflib import get_close_matches

from cardlib.cards import quote
from cardlib.checker.exercise import Exercise

EXERCISES: dict[str, Exercise] = {}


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

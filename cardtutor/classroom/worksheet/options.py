"""What a teacher types after --exercises, --lessons, --points and --rules."""

import re
from collections.abc import Mapping, Sequence
from difflib import get_close_matches
from typing import Any

from cardlib.settings import choices
from cardtutor.classroom.assignment import ASSIGNABLE
from cardtutor.classroom.errors import ClassroomError
from cardtutor.classroom.intake.tables import heading, read_number, readings
from cardtutor.course.lessons import originals, select
from cardtutor.exercises import LESSONS
from cardtutor.games import GAMES

DEFAULT_POINTS = 10.0
MOST_POINTS = 1000
SETTINGS = {name: values for game in GAMES.values() for name, values in choices(game.rules).items()}
_TRUTH = {"yes": True, "true": True, "on": True, "no": False, "false": False, "off": False}
_SEE_LIST = "`cardlib assign --list` shows them all."


def _items(typed: Sequence[str]) -> list[str]:
    """Split at commas and semicolons, but not at the comma of 2,5."""
    pieces = (re.split(r";|,(?!\d)|(?<!\d),", text) for text in typed)
    return [item.strip() for piece in pieces for item in piece if item.strip()]


def _known(typed: str, names: Sequence[str], what: str) -> str:
    for name in [typed] if typed in names else names:
        if heading(name) == heading(typed):
            return name
    close = " or ".join(get_close_matches(typed.lower(), names, n=2))
    advice = f"Did you mean {close}?" if close else _SEE_LIST
    raise ClassroomError(f"There is no {what} called '{typed[:60]}'. {advice}")


def read_exercises(
    exercises: Sequence[str], lessons: Sequence[str], own: Sequence[str] = ()
) -> tuple[list[str], list[str]]:
    """The exercises to set, and those of the lessons that cannot be set."""
    typed = [word for item in _items(exercises) for word in item.split()]
    course = [exercise.name for listed in LESSONS.values() for exercise in listed]
    named = [_known(word, [*own, *course], "exercise") for word in typed] or own
    if own and set(own).isdisjoint(named):
        raise ClassroomError(f"--exercises names none of your own: {', '.join(own)}.")
    if unfit := [name for name in named if name not in ASSIGNABLE and name not in own]:
        raise ClassroomError(
            f"'{unfit[0]}' is answered inside its lesson, and cannot be set on a worksheet. "
            + _SEE_LIST
        )
    words = re.findall(r"[^,;\s]+", " ".join(lessons))
    chosen = [lesson for word in words for lesson in _lessons(word)]
    in_lessons = [exercise.name for lesson in chosen for exercise in LESSONS[lesson]]
    names = list(dict.fromkeys([*(name for name in in_lessons if name in ASSIGNABLE), *named]))
    if not names:
        raise ClassroomError(f"Choose functions to set with --exercises or --lessons. {_SEE_LIST}")
    return names, [name for name in dict.fromkeys(in_lessons) if name not in ASSIGNABLE]


def _lessons(word: str) -> list[str]:
    meant = select(word, [lesson.stem for lesson in originals()])
    if not (found := [lesson for lesson in meant if lesson in LESSONS]):
        raise ClassroomError(f"The lesson {meant[0]} has no exercises. {_SEE_LIST}")
    return found


def read_points(
    typed: Sequence[str], names: Sequence[str], before: Mapping[str, float] | None = None
) -> dict[str, float]:
    """Points from "5", "winner=20" or both. An exercise that gets none keeps those of `before`."""
    each, own = [], {}
    for item in _items(typed):
        name, _, text = (part.strip() for part in item.replace(":", "=").rpartition("="))
        value = read_number(text)
        # With several exercises, "5,10" is more likely a list than five and a tenth.
        # And "1,000" may be one or a thousand.
        is_unclear = "," in text and (not name or len(readings(text)) > 1)
        if value is None or not 0.01 <= value <= MOST_POINTS or is_unclear:
            raise ClassroomError(
                f"Cannot read '{item[:60]}' as points. Give one number from 0.01 to {MOST_POINTS} "
                f"for every exercise, or name them: --points {names[0]}=7.5"
            )
        if name:
            own[_known(name, names, "exercise on this worksheet")] = round(value, 2)
        else:
            each.append(round(value, 2))
    if len(each) > 1:
        raise ClassroomError(f"Say which points are whose: --points {names[0]}={each[0]:g}")
    if each:
        return {name: own.get(name, each[0]) for name in names}
    known = {**(before or {}), **own}
    return {name: known.get(name, DEFAULT_POINTS) for name in names}


def read_rules(typed: Sequence[str]) -> list[Any]:
    """Each game's rules, from "ace=high-only", "must_beat=no" or a bare "suits_break_ties"."""
    settings: dict[str, Any] = {}
    for item in _items(typed):
        name, has_value, text = item.partition("=")
        name = _known(name.strip(), list(SETTINGS), "house rule")
        words = {heading(str(value)): value for value in SETTINGS[name]}
        words = dict(_TRUTH) if "true" in words else words
        word = heading(text) if has_value else "yes"
        if word not in words:
            allowed = " or ".join(spelled(name, value) for value in SETTINGS[name])
            raise ClassroomError(f"'{item[:60]}' is not a house rule: expected {allowed}.")
        settings[name] = words[word]
    return [
        game.rules(**{name: settings[name] for name in choices(game.rules) if name in settings})
        for game in GAMES.values()
    ]


def spelled(name: str, value: object) -> str:
    """A setting as it is typed.

    >>> spelled("ace", "high only"), spelled("must_beat", False)
    ('ace=high-only', 'must_beat=no')
    """
    word = ("yes" if value else "no") if isinstance(value, bool) else str(value)
    return f"{name}={word.replace(' ', '-')}"

"""The learner's progress: one versioned JSON file in the course folder."""

import json
import os
from collections.abc import Callable
from itertools import count
from pathlib import Path
from typing import Any, NamedTuple

from cardlib.checker.call_guards import ipython_shell

FILE_NAME = "cardlib-progress.json"
VERSION = 1
_COURSE_MARKER = ".cardlib-course.json"
_FIRST_LESSON = "00_start_here.ipynb"
_LOCK_SECONDS = 10


class Stored(NamedTuple):
    data: dict[str, Any]
    note: str = ""  # Something that the learner should be told.


class _Newer(Exception):
    pass


def course_folder() -> Path | None:
    """Where this kernel keeps progress. Scripts and test runs keep none."""
    if not hasattr(ipython_shell(), "kernel"):
        return None
    here = Path.cwd()
    for folder in (here, *here.parents):
        if os.path.isfile(folder / _COURSE_MARKER):  # noqa: PTH113 - never raises
            return folder
    # Jupyter's server sets this variable; nbval and nbclient do not.
    in_plain_jupyter = "JPY_SESSION_NAME" in os.environ and (here / _FIRST_LESSON).is_file()
    return here if in_plain_jupyter else None


def _empty() -> dict[str, Any]:
    return {"version": VERSION, "exercises": {}, "interviews": []}


def _load(path: Path) -> dict[str, Any]:
    """Raises ValueError if the file is damaged."""
    try:
        data = json.loads(path.read_bytes())
    except FileNotFoundError:
        return _empty()
    except RecursionError:
        raise ValueError("nested too deeply") from None
    if not isinstance(data, dict) or type(data.get("version")) is not int:
        raise ValueError("no version")
    if data["version"] > VERSION:
        raise _Newer(f"{FILE_NAME} is from a newer cardlib and is left as it is. Please upgrade.")
    exercises, interviews = data.get("exercises"), data.get("interviews")
    if not isinstance(exercises, dict) or not isinstance(interviews, list):
        raise ValueError("a part is missing")
    if not all(isinstance(entry, dict) for entry in [*exercises.values(), *interviews]):
        raise ValueError("an entry is not an object")
    return data


def _set_aside(path: Path) -> str:
    names = (path.with_name(f"{path.stem}-damaged-{number}.json") for number in count(1))
    kept = path.rename(next(name for name in names if not name.exists()))
    return f"Your progress file was damaged. It is kept as {kept.name}, and a new one begins."


def _write(path: Path, data: dict[str, Any]) -> None:
    draft = path.with_name(f".{path.name}.part")
    with draft.open("w", encoding="utf-8") as file:
        json.dump(data, file, indent=1)
        file.flush()
        os.fsync(file.fileno())
    draft.replace(path)


def read(folder: Path | None) -> Stored:
    if folder is None:
        return Stored(_empty())
    try:
        return Stored(_load(folder / FILE_NAME))
    except (ValueError, OSError, _Newer):
        return update(folder, lambda _: None)  # That deals with each of them, under the lock.


def update(folder: Path | None, change: Callable[[dict[str, Any]], object]) -> Stored:
    """Change the progress in place, one writer at a time. Trouble becomes a note, not an error."""
    data, note = None, ""
    if folder is not None:
        from filelock import FileLock  # Slow to import, and scripts never need it.

        path = folder / FILE_NAME
        try:
            with FileLock(folder / f".{FILE_NAME}.lock", timeout=_LOCK_SECONDS):
                try:
                    data = _load(path)
                except ValueError:
                    data, note = _empty(), _set_aside(path)
                change(data)
                _write(path, data)
        except _Newer as error:
            note = str(error)
        except OSError as error:
            note = f"Your progress could not be saved: {error.strerror or 'its file is in use'}."
    if data is None:
        data = _empty()
        change(data)
    return Stored(data, note)


def record(folder: Path | None, exercise: str, passed: bool) -> str:
    """Note an attempt. An exercise once passed stays passed."""

    def change(data: dict[str, Any]) -> None:
        entry = data["exercises"].setdefault(exercise, {})
        entry["passed"] = passed or entry.get("passed") is True

    return update(folder, change).note

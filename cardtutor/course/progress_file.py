"""The learner's progress: one versioned JSON file in the course folder.

Writers take turns through a lock file. A browser has none, so there the page combines each write
with what is stored: see tools/site/extension/static/progress.js, which knows this format too.
"""

import json
import os
import sys
from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext
from itertools import count
from pathlib import Path
from typing import Any, NamedTuple

from cardtutor.checker.call_guards import ipython_shell
from cardtutor.course import location
from cardtutor.course.atomic import write_whole

FILE_NAME = "cardlib-progress.json"
VERSION = 1
_BROWSER_FOLDER = Path("/drive")  # All of JupyterLite's files. No dot file marks it.
_LOCK_SECONDS = 10


class Stored(NamedTuple):
    data: dict[str, Any]
    note: str = ""  # Something that the learner should be told.


class _NewerFile(Exception):
    """A later cardlib wrote the file, so this one must not change it."""


def course_folder() -> Path | None:
    """Where this kernel keeps progress. Scripts and test runs keep none."""
    if not hasattr(ipython_shell(), "kernel"):
        return None
    if _in_browser():
        return _BROWSER_FOLDER if _BROWSER_FOLDER.is_dir() else None
    # Jupyter's server sets this variable; nbval and nbclient do not.
    return location.enclosing(Path.cwd(), or_unmarked="JPY_SESSION_NAME" in os.environ)


def _in_browser() -> bool:
    return sys.platform == "emscripten"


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
        raise _NewerFile(
            f"{FILE_NAME} is from a newer cardlib and is left as it is. Please upgrade."
        )
    exercises, interviews = data.get("exercises"), data.get("interviews")
    if not isinstance(exercises, dict) or not isinstance(interviews, list):
        raise ValueError("a part is missing")
    if not all(isinstance(entry, dict) for entry in [*exercises.values(), *interviews]):
        raise ValueError("an entry is not an object")
    return data


def _load_or_set_aside(path: Path) -> Stored:
    try:
        return Stored(_load(path))
    except ValueError:
        names = (path.with_name(f"{path.stem}-damaged-{number}.json") for number in count(1))
        kept = path.rename(next(name for name in names if not name.exists()))
        note = f"Your progress file was damaged. It is kept as {kept.name}, and a new one begins."
        return Stored(_empty(), note)


def _as_text(data: dict[str, Any]) -> str:
    return json.dumps(data, indent=1)


def _turn_to_write(folder: Path) -> AbstractContextManager[object]:
    if _in_browser():
        return nullcontext()
    from filelock import FileLock  # Slow to import, and scripts never need it.

    return FileLock(folder / f".{FILE_NAME}.lock", timeout=_LOCK_SECONDS)


def read(folder: Path | None) -> Stored:
    if folder is None:
        return Stored(_empty())
    try:
        return Stored(_load(folder / FILE_NAME))
    except (ValueError, OSError, _NewerFile):
        return update(folder, lambda _: None)  # That deals with each of them, under the lock.


def update(folder: Path | None, change: Callable[[dict[str, Any]], object]) -> Stored:
    """Call `change` on the progress, and store the result. Trouble becomes a note, not an error."""
    data, note = None, ""
    if folder is not None:
        path = folder / FILE_NAME
        try:
            with _turn_to_write(folder):
                data, note = _load_or_set_aside(path)
                before = _as_text(data)
                change(data)
                if _as_text(data) != before:
                    write_whole(path, _as_text(data))
        except _NewerFile as error:
            note = str(error)
        except OSError as error:
            note = f"Your progress could not be saved: {error.strerror or 'its file is in use'}."
    if data is None:  # There is no file that can be read, so the caller gets this change alone.
        data = _empty()
        change(data)
    return Stored(data, note)


def record(folder: Path | None, exercise: str, passed: bool) -> str:
    """Note an attempt. An exercise once passed stays passed."""

    def change(data: dict[str, Any]) -> None:
        entry = data["exercises"].setdefault(exercise, {})
        if entry.get("passed") is not True:  # Running a finished lesson again is not work on it.
            entry["passed"] = passed
            notebook = Path(os.environ.get("JPY_SESSION_NAME", "")).stem
            data["last_worked_on"] = {"exercise": exercise, "notebook": notebook}

    return update(folder, change).note

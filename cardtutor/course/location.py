"""Where a learner's course is. A kernel imports this, so it needs the standard library alone."""

import os
from pathlib import Path

MANIFEST = ".cardlib-course.json"
_FIRST_LESSON = "00_start_here.ipynb"


def enclosing(place: Path, *, or_unmarked: bool = False) -> Path | None:
    """The course folder that a place is in. An unmarked one, like notebooks/, has lessons only."""
    is_file = os.path.isfile  # Path.is_file raises in a folder that we may not read.
    for folder in (place, *place.parents):
        if is_file(folder / MANIFEST):
            return folder
    if or_unmarked and is_file(place / _FIRST_LESSON):
        return place
    return None


def for_command(given: str | None) -> Path:
    """The folder named; or else the course that we are in; or else the default one."""
    if given:
        return Path(given).expanduser().resolve()
    # start.py names its own folder, so that it finds the same course from anywhere.
    default = Path(os.environ.get("CARDLIB_STARTED", ""), "my-course")
    return enclosing(Path.cwd()) or default.resolve()


def require_course(folder: Path, *other_signs: str) -> None:
    if not any((folder / name).is_file() for name in (MANIFEST, *other_signs)):
        raise ValueError(f"There is no course in {folder}. Give your course's folder as DIR.")

"""What `cardlib lab` and `cardlib reset` do and say."""

import os
import shutil
from collections.abc import Iterator, Sequence
from pathlib import Path

from cardtutor.course import folder as course
from cardtutor.course import location


def open_course(given: str | None, flags: Sequence[str], *, copy_only: bool) -> int:
    folder = location.for_command(given)
    try:
        news = list(_describe(course.update(folder), folder))
    except (course.NewerManifest, OSError) as error:
        # A course that cannot be brought up to date can still be opened.
        if copy_only or not (folder / location.MANIFEST).is_file():
            raise
        news = [f"The lessons were not updated. {error}"]
    print(f"Your course is in {folder}", *news, sep="\n")
    if copy_only:
        return 0
    print("Starting JupyterLab. If no browser opens, use the http link below.")
    print("Keep this window open while you work. To stop, press Ctrl+C twice.")
    from cardtutor.course import lab  # Slow to import.

    lab.run(folder, flags)
    return 0


def _describe(changes: course.Changes, folder: Path) -> Iterator[str]:
    if changes.damaged_manifest:
        yield f"The list of your lessons was damaged. It is kept as {changes.damaged_manifest.name}"
    if len(changes.added) > 3:
        yield f"Added {len(changes.added)} notebooks."
    elif changes.added:
        yield f"Added: {', '.join(changes.added)}"
    for what, names in [
        ("Refreshed, as you had not changed them", changes.refreshed),
        ("Kept with your changes, though there is a newer version", changes.outdated),
        ("Kept, though they differ from this version's", changes.unknown),
        ("Kept, though they cannot be read as notebooks", changes.unreadable),
    ]:
        if names:
            yield f"{what}: {', '.join(names)}"
    if kept := changes.outdated + changes.unknown + changes.unreadable:
        where = "" if folder == location.for_command(None) else f' "{folder}"'
        yield f"For a fresh copy, with yours kept beside it: {_program()} reset {kept[0]}{where}"


def _program() -> str:
    """The command as this user can type it."""
    if os.environ.get("CARDLIB_STARTED"):
        return "python start.py"
    return "cardlib" if shutil.which("cardlib") else "python -m cardlib"


def reset(lesson: str, given: str | None) -> int:
    fresh, kept = course.reset(lesson, location.for_command(given))
    print(f"{fresh} is a fresh copy.")
    if kept:
        print(f"Your old one is beside it, as {kept.name}")
        print("If the lesson is open in JupyterLab, choose File > Reload Notebook from Disk.")
    return 0

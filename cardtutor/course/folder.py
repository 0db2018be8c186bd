"""A learner's course folder. Nothing that they wrote in it is ever overwritten."""

import itertools
import json
import os
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path

from filelock import FileLock, Timeout

from cardtutor.course import lessons
from cardtutor.course.atomic import write_whole
from cardtutor.course.location import MANIFEST, require_course

VERSION = 1
_LOCK_SECONDS = 30

# For each lesson, the digest of every version put in this folder, the latest last. The earlier
# ones count too: a tab that stayed open through an upgrade saves its old version back.
Given = dict[str, list[str]]


class NewerManifest(ValueError):
    """The folder was set up by a later cardlib, whose records this one must not rewrite."""


@dataclass
class Changes:
    """What bringing a folder up to date did, by lesson name."""

    added: list[str] = field(default_factory=list)
    refreshed: list[str] = field(default_factory=list)
    outdated: list[str] = field(default_factory=list)  # Changed by the learner, so kept.
    unknown: list[str] = field(default_factory=list)  # Not as we give it, and not on record.
    unreadable: list[str] = field(default_factory=list)
    damaged_manifest: Path | None = None


def update(folder: Path) -> Changes:
    """Add the missing lessons, and refresh those in which the learner wrote nothing."""
    changes = Changes()
    originals = lessons.originals()
    with _records(folder, changes) as given:
        for original in originals:
            _update_lesson(original, folder / original.name, given, changes)
    return changes


def _update_lesson(original: Path, copy: Path, given: Given, changes: Changes) -> None:
    versions_given = given.get(original.name, [])
    latest, in_folder = lessons.digest(original), lessons.digest(copy)
    if not os.path.lexists(copy):
        _give(original, copy, given)
        changes.added.append(copy.stem)
    elif in_folder is None:
        changes.unreadable.append(copy.stem)
    elif in_folder == latest:
        _note_given(original, given)
    elif in_folder in versions_given:
        _give(original, copy, given)
        changes.refreshed.append(copy.stem)
    elif not versions_given:
        changes.unknown.append(copy.stem)
    elif versions_given[-1] != latest:
        changes.outdated.append(copy.stem)
    # Otherwise the learner has written in the latest version, and there is nothing to say.


def reset(name: str, folder: Path) -> tuple[Path, Path | None]:
    """Make a fresh copy of one lesson. Return it, and the old one if there was one."""
    original = lessons.find(name)
    require_course(folder)
    copy, kept = folder / original.name, None
    with _records(folder, Changes()) as given:
        if copy.exists():
            kept = _set_aside(copy, "old")
        _give(original, copy, given)
    return copy, kept


def _give(original: Path, copy: Path, given: Given) -> None:
    write_whole(copy, lessons.cleared(original))
    _note_given(original, given)


def _note_given(original: Path, given: Given) -> None:
    latest = lessons.digest(original)
    if latest:
        earlier = [digest for digest in given.get(original.name, []) if digest != latest]
        given[original.name] = [*earlier, latest]


@contextmanager
def _records(folder: Path, changes: Changes) -> Iterator[Given]:
    """Lock the manifest and yield its records. Any change to them is saved at the end."""
    if folder.resolve() == lessons.source_folder():
        raise ValueError(f"{folder} holds the original lessons. Name another folder for your copy.")
    for place in (folder, *folder.parents):
        if place.is_file():
            raise ValueError(
                f"{place} is a file, so your copy of the course cannot go in {folder}."
            )
    folder.mkdir(parents=True, exist_ok=True)
    path = folder / MANIFEST
    try:
        with FileLock(path.with_suffix(".lock"), timeout=_LOCK_SECONDS):
            stored = _read(path)
            if stored is None and path.exists():
                changes.damaged_manifest = _set_aside(path, "damaged")
            given = dict(stored or {})
            try:
                yield given
            finally:
                if given != stored:
                    write_whole(path, json.dumps({"version": VERSION, "lessons": given}, indent=1))
    except Timeout:
        raise TimeoutError(f"Another cardlib is still changing {folder}. Try again.") from None


def _read(path: Path) -> Given | None:
    """The manifest's records, or None if it is missing or damaged."""
    try:
        manifest = json.loads(path.read_bytes())
    except (FileNotFoundError, ValueError, RecursionError):
        return None
    match manifest:
        case {"version": int(version)} if version > VERSION:
            raise NewerManifest(
                f"A newer cardlib set up {path.parent}, so its lessons are left as they are. "
                "Upgrade cardlib to change them."
            )
        case {"version": 1, "lessons": dict(given)} if all(
            isinstance(digests, list) for digests in given.values()
        ):
            return given
    return None


def _set_aside(path: Path, label: str) -> Path:
    """Copy a file to the first free name of 03_trumps.old-1.ipynb, 03_trumps.old-2.ipynb..."""
    names = (path.with_name(f"{path.stem}.{label}-{n}{path.suffix}") for n in itertools.count(1))
    kept = next(name for name in names if not os.path.lexists(name))
    write_whole(kept, path.read_bytes())
    return kept

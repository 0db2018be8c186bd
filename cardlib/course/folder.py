"""A learner's course folder. Nothing that they wrote in it is ever overwritten."""

import itertools
import json
import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path

from filelock import FileLock, Timeout

from cardlib.course import lessons

MANIFEST = ".cardlib-course.json"
VERSION = 1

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


def locate(given: str | None) -> Path:
    """The folder named; or else the course that we are in; or else the default one."""
    if given:
        return Path(given).expanduser().resolve()
    # start.py names its own folder, so that it finds the same course from anywhere.
    default = Path(os.environ.get("CARDLIB_STARTED", ""), "my-course")
    return enclosing(Path.cwd()) or default.resolve()


def enclosing(place: Path) -> Path | None:
    """The course folder that a place is in, if any."""
    return next((up for up in (place, *place.parents) if (up / MANIFEST).is_file()), None)


def update(folder: Path) -> Changes:
    """Add the missing lessons, and refresh those in which the learner wrote nothing."""
    changes = Changes()
    originals = lessons.originals()
    with _records(folder, changes) as given:
        for original in originals:
            copy, earlier = folder / original.name, given.get(original.name, [])
            latest, theirs = lessons.digest(original), lessons.digest(copy)
            if not os.path.lexists(copy):
                _write(copy, lessons.cleared(original))
                changes.added.append(copy.stem)
            elif theirs is None:
                changes.unreadable.append(copy.stem)
                continue
            elif theirs != latest and theirs in earlier:
                _write(copy, lessons.cleared(original))
                changes.refreshed.append(copy.stem)
            elif theirs != latest:
                if not earlier:
                    changes.unknown.append(copy.stem)
                elif earlier[-1] != latest:
                    changes.outdated.append(copy.stem)
                continue
            _record(given, original)
    return changes


def reset(name: str, folder: Path) -> tuple[Path, Path | None]:
    """Make a fresh copy of one lesson. Return it, and the old one if there was one."""
    original = lessons.find(name)
    if not (folder / MANIFEST).is_file():
        raise ValueError(f"There is no course in {folder}. Give your course's folder as DIR.")
    copy, kept = folder / original.name, None
    with _records(folder, Changes()) as given:
        if copy.exists():
            kept = _set_aside(copy, "old")
        _write(copy, lessons.cleared(original))
        _record(given, original)
    return copy, kept


def _record(given: Given, original: Path) -> None:
    latest = lessons.digest(original)
    if latest:
        given[original.name] = [*(d for d in given.get(original.name, []) if d != latest), latest]


@contextmanager
def _records(folder: Path, changes: Changes) -> Iterator[Given]:
    """Lend the manifest's records to one process at a time, and save what it changed."""
    if folder.resolve() == lessons.source_folder():
        raise ValueError(f"{folder} holds the original lessons. Name another folder for your copy.")
    if folder.is_file():
        raise ValueError(f"{folder} is a file. Name a folder for your copy of the course.")
    folder.mkdir(parents=True, exist_ok=True)
    path = folder / MANIFEST
    try:
        with FileLock(path.with_suffix(".lock"), timeout=30):
            stored = _read(path)
            if stored is None and path.exists():
                changes.damaged_manifest = _set_aside(path, "damaged")
            given = dict(stored or {})
            try:
                yield given
            finally:
                if given != stored:
                    _write(path, json.dumps({"version": VERSION, "lessons": given}, indent=1))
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


def _set_aside(path: Path, word: str) -> Path:
    """Copy a file to the first free name of 03_trumps.old-1.ipynb, 03_trumps.old-2.ipynb..."""
    names = (path.with_name(f"{path.stem}.{word}-{n}{path.suffix}") for n in itertools.count(1))
    kept = next(name for name in names if not os.path.lexists(name))
    shutil.copy2(path, kept)
    return kept


def _write(path: Path, text: str) -> None:
    """Write all of a file or none of it, so that an interrupted copy leaves no half lesson."""
    partial = path.with_name(".cardlib-partial")
    try:
        partial.write_text(text, encoding="utf-8", newline="\n")
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)

"""Puts an assignment's files in its folder, and loses nothing that the teacher wrote in them."""

from dataclasses import replace
from itertools import count
from pathlib import Path

from cardtutor.classroom.assignment import MANIFEST
from cardtutor.classroom.errors import ClassroomError
from cardtutor.classroom.worksheet.plan import Plan
from cardtutor.classroom.worksheet.setup_record import (
    AUTOGRADER,
    OPTIONS,
    SetupRecord,
    digest,
    handout_name,
    nbgrader_name,
)
from cardtutor.course.atomic import write_whole


def refuse_to_overwrite(out: Path, files: dict[str, bytes]) -> None:
    for name, data in files.items():
        if (out / name).exists() and (out / name).read_bytes() != data:
            raise ClassroomError(
                f"{out / name} exists already. Choose another folder, or add --update to change "
                "only what you name, or --replace to start afresh."
            )


def changed_since(out: Path, old: Plan, files: dict[str, bytes]) -> list[str]:
    """The files that an update must write. The others stay, with any edits by the teacher."""
    changed = []
    for name, data in files.items():
        path = out / name
        is_as_before = digest(data) == old.setup.digests.get(name)
        if not path.exists() or not (is_as_before or path.read_bytes() == data):
            changed.append(name)
    return changed


def outdated(out: Path, old: Plan, files: dict[str, bytes]) -> list[str]:
    """The old files that have no successor. They would be easy to post by mistake."""
    names = [handout_name(old.assignment), nbgrader_name(old.assignment), AUTOGRADER]
    return [name for name in names if name not in files and (out / name).exists()]


def keep_edited(out: Path, old: Plan, names: list[str], files: dict[str, bytes]) -> list[Path]:
    """Copy aside those of the named files that the teacher may have edited. Returns the copies."""
    folders = (out / f"teacher/replaced-{number}" for number in count(1))
    folder = next(folder for folder in folders if not folder.exists())
    copies = []
    for name in names:
        if name in (MANIFEST, AUTOGRADER) or not (out / name).exists():
            continue
        data = (out / name).read_bytes()
        if data != files.get(name) and digest(data) != old.setup.digests.get(name):
            copy = folder / name
            _write(copy, data)
            copies.append(copy)
    return copies


def write(out: Path, files: dict[str, bytes], names: list[str], setup: SetupRecord) -> None:
    """Write the named files, and then the record of all of them."""
    for name in names:
        _write(out / name, files[name])
    digests = {name: digest(data) for name, data in files.items()}
    _write(out / OPTIONS, replace(setup, digests=digests).to_json())


def _write(path: Path, data: bytes) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    write_whole(path, data)

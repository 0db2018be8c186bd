"""OUT/results/, replaced all at once, and without losing anything that the teacher put there."""

import hashlib
import json
import shutil
from collections.abc import Iterator, Mapping
from contextlib import AbstractContextManager, contextmanager, suppress
from dataclasses import asdict
from pathlib import Path
from typing import Any

from cardtutor.classroom.errors import ClassroomError
from cardtutor.classroom.results.ledger import Ledger, Points
from cardtutor.classroom.stored import stored
from cardtutor.course.atomic import write_whole

VERSION = 3
GRADES = "grades.csv"
RECORD = "record.json"


class Results:
    def __init__(self, out: Path) -> None:
        self.folder = out / "results"
        self.previous = out / "results-previous"
        self._draft = out / ".results-draft"
        self._aside = out / ".results-aside"

    def recover(self) -> None:
        """Undo or finish a swap that was cut off between two of its steps."""
        if self._aside.exists() and not self.folder.exists():
            self._aside.rename(self.folder)
        elif self._aside.exists():
            shutil.rmtree(self.previous, ignore_errors=True)
            self._aside.rename(self.previous)

    def check_free(self) -> None:
        """Find out now, and not after the wait, whether the results can be replaced."""
        with self._unless_locked(self.folder / GRADES), suppress(FileNotFoundError):
            (self.folder / GRADES).open("r+b").close()
        with self._unless_locked(self.folder), suppress(FileNotFoundError):
            try:
                self.folder.rename(self._aside)  # Windows refuses while any of its files is open.
            finally:
                self.recover()

    @contextmanager
    def _unless_locked(self, path: Path) -> Iterator[None]:
        try:
            yield
        except PermissionError:
            raise ClassroomError(
                f"{path} cannot be replaced: it is read-only, or in use by another program. "
                "Close your spreadsheet, and grade again."
            ) from None

    def ledger(self, points: Points) -> Ledger:
        """`points` are the assignment's, for a record that is too old to have its own."""
        if not (self.folder / RECORD).exists():
            return Ledger()
        with self._record() as record:
            return Ledger.from_record(record, points)

    def record_points(self, points: Points) -> None:
        """Put the assignment's points into a record that has none, before they are changed."""
        if not (self.folder / RECORD).exists():
            return
        with self._record() as record:
            if record["version"] < VERSION:
                ledger = Ledger.from_record(record, points)
                write_whole(self.folder / RECORD, _as_record(ledger, record["files"]))

    def replace(self, files: Mapping[str, bytes], ledger: Ledger) -> list[str]:
        """Write the new results. Returns the names of the teacher's files that were kept."""
        digests = {name: _digest(data) for name, data in files.items()}
        everything = {**files, RECORD: _as_record(ledger, digests)}
        shutil.rmtree(self._draft, ignore_errors=True)
        try:
            for name, data in everything.items():
                (self._draft / name).parent.mkdir(parents=True, exist_ok=True)
                write_whole(self._draft / name, data)
            kept = self._carry_over()
            with self._unless_locked(self.folder), suppress(FileNotFoundError):
                self.folder.rename(self._aside)
            self._draft.rename(self.folder)
        finally:
            self.recover()
            shutil.rmtree(self._draft, ignore_errors=True)
        return kept

    def _carry_over(self) -> list[str]:
        """Copy into the draft each file that the teacher has added or edited."""
        digests = self._digests()
        kept = []
        for path in sorted(filter(Path.is_file, self.folder.rglob("*"))):
            name = path.relative_to(self.folder).as_posix()
            is_merged = (
                name in (GRADES, RECORD) and GRADES in digests
            )  # Its edits are in the draft.
            if is_merged or digests.get(name) == _digest(path.read_bytes()):
                continue
            target = _free_name(self._draft / name)
            target.parent.mkdir(parents=True, exist_ok=True)
            write_whole(target, path.read_bytes())
            shutil.copystat(path, target)
            if not path.name.startswith((".", "~$")):  # Such files are a program's, and hidden.
                kept.append(target.relative_to(self._draft).as_posix())
        return kept

    def _digests(self) -> dict[str, str]:
        """Of each file as we wrote it."""
        if not (self.folder / RECORD).exists():
            return {}
        with self._record() as record:
            return dict(record["files"])

    def _record(self) -> AbstractContextManager[dict[str, Any]]:
        advice = (
            "Without it, your corrections cannot be told from computed marks. "
            f"Delete it and grade again: {GRADES} will be kept beside the new one."
        )
        return stored(self.folder / RECORD, VERSION, advice)


def _as_record(ledger: Ledger, digests: dict[str, str]) -> bytes:
    return json.dumps({"version": VERSION, **asdict(ledger), "files": digests}, indent=1).encode()


def _free_name(path: Path) -> Path:
    """The path itself or, if that is taken, "NAME (yours)", "NAME (yours 2)" and so on."""
    free, copies = path, 0
    while free.exists():
        copies += 1
        label = "yours" if copies == 1 else f"yours {copies}"
        free = path.with_stem(f"{path.stem} ({label})")
    return free


def _digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()

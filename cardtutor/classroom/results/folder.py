"""OUT/results/, replaced all at once, and without losing anything that the teacher put there."""

import hashlib
import json
import shutil
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import asdict
from itertools import count
from pathlib import Path

from cardtutor.classroom.errors import ClassroomError
from cardtutor.classroom.results.ledger import Ledger
from cardtutor.classroom.stored import stored
from cardtutor.course.atomic import write_whole

VERSION = 2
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

    def ledger(self) -> Ledger:
        return self._record()[0]

    def replace(self, files: Mapping[str, bytes], ledger: Ledger) -> list[str]:
        """Write the new results. Returns the names of the teacher's files that were kept."""
        record = {"version": VERSION, **asdict(ledger)}
        record["files"] = {name: _digest(data) for name, data in files.items()}
        everything = {**files, RECORD: json.dumps(record, indent=1).encode()}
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
        ours = self._record()[1]
        kept = []
        for path in sorted(filter(Path.is_file, self.folder.rglob("*"))):
            name = path.relative_to(self.folder).as_posix()
            merged = name in (GRADES, RECORD) and GRADES in ours
            if merged or ours.get(name) == _digest(path.read_bytes()):
                continue
            target = first = self._draft / name
            for copy in count(1):
                if not target.exists():
                    break
                target = first.with_stem(f"{first.stem} (yours{f' {copy}' if copy > 1 else ''})")
            target.parent.mkdir(parents=True, exist_ok=True)
            write_whole(target, path.read_bytes())
            shutil.copystat(path, target)
            if not path.name.startswith((".", "~$")):
                kept.append(target.relative_to(self._draft).as_posix())
        return kept

    def _record(self) -> tuple[Ledger, dict[str, str]]:
        """With a digest of each file that we wrote."""
        path = self.folder / RECORD
        if not path.exists():
            return Ledger(), {}
        advice = (
            "Without it, your corrections cannot be told from computed marks. "
            f"Delete it and grade again: {GRADES} will be kept beside the new one."
        )
        with stored(path, VERSION, advice) as record:
            return Ledger.from_record(record), dict(record["files"])


def _digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()

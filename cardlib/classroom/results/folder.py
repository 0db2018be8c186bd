"""OUT/results/, replaced all at once, and without losing anything that the teacher put there."""

import hashlib
import json
import shutil
from collections.abc import Mapping
from dataclasses import asdict
from itertools import count
from pathlib import Path
from typing import Any

from cardlib.classroom.errors import ClassroomError
from cardlib.classroom.results.corrections import Ledger

VERSION = 1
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

    def ledger(self) -> Ledger:
        record = self._record()
        return Ledger(record.get("written", {}), record.get("corrections", {}))

    def replace(self, files: Mapping[str, bytes], ledger: Ledger) -> list[str]:
        """Write the new results. Returns the names of the teacher's files that were kept."""
        record = {"version": VERSION, **asdict(ledger)}
        record["files"] = {name: _digest(data) for name, data in files.items()}
        everything = {**files, RECORD: json.dumps(record, indent=1).encode()}
        shutil.rmtree(self._draft, ignore_errors=True)
        try:
            for name, data in everything.items():
                (self._draft / name).parent.mkdir(parents=True, exist_ok=True)
                (self._draft / name).write_bytes(data)
            kept = self._carry_over()
            try:
                if self.folder.exists():
                    self.folder.rename(self._aside)
            except PermissionError:
                raise ClassroomError(
                    f"{self.folder} cannot be replaced. Close any of its files that are open in "
                    "another program, and grade again."
                ) from None
            self._draft.rename(self.folder)
        finally:
            self.recover()
            shutil.rmtree(self._draft, ignore_errors=True)
        return kept

    def _carry_over(self) -> list[str]:
        ours = self._record().get("files", {})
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
            shutil.copy2(path, target)
            if not path.name.startswith((".", "~$")):
                kept.append(target.relative_to(self._draft).as_posix())
        return kept

    def _record(self) -> dict[str, Any]:
        path = self.folder / RECORD
        if not path.exists():
            return {}
        try:
            record: dict[str, Any] = json.loads(path.read_bytes())
            version = record["version"]
            whole = all(isinstance(record.get(part), dict) for part in asdict(Ledger()))
        except (ValueError, KeyError, TypeError):
            version, whole = VERSION, False
        if version != VERSION:
            raise ClassroomError(f"{path} was written by a newer cardlib. Upgrade, and try again.")
        if not whole:
            raise ClassroomError(
                f"{path} is damaged, so your corrections cannot be told from computed marks. "
                f"Delete it and grade again: {GRADES} will be kept beside the new one."
            )
        return record


def _digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()

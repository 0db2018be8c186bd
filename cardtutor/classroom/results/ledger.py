"""Every row that grades.csv has had, so that an edit is told from an older computed mark."""

from dataclasses import dataclass, field
from typing import Any, Self

Row = dict[str, str]
OWN_COLUMNS = ("student", "status", "late", "total", "notes", "comment", "edition", "key")


@dataclass(frozen=True)
class Edition:
    """One student's row, as it was written once."""

    key: str  # The student's.
    cells: Row
    corrected: Row = field(default_factory=dict)  # The teacher's own among the cells.
    computed: Row = field(default_factory=dict)  # What those would have been without the teacher.
    id: str = ""  # With its system, if the download had one.


@dataclass(frozen=True)
class Ledger:
    """A row's `edition` cell is its place in its student's list.

    So a sheet that stayed open during a later grading still says what it was edited from.
    """

    editions: dict[str, list[Edition]] = field(default_factory=dict)  # By key.
    current: list[str] = field(default_factory=list)  # The keys in the last sheet.

    def latest(self) -> list[Edition]:
        return [self.editions[key][-1] for key in self.current]

    def followed_by(self, rows: list[Edition]) -> Self:
        editions = dict(self.editions)
        for row in rows:
            if [row] != (earlier := editions.get(row.key, []))[-1:]:
                editions[row.key] = [*earlier, row]
        return type(self)(editions, [row.key for row in rows])

    @classmethod
    def from_record(cls, record: dict[str, Any]) -> Self:
        if record["version"] == 1:
            record = _from_version_1(record)
        editions = {
            key: [Edition(**row) for row in rows] for key, rows in record["editions"].items()
        }
        ledger = cls(editions, list(record["current"]))
        if not all(isinstance(edition.cells["student"], str) for edition in ledger.latest()):
            raise ValueError("a row has no student")
        return ledger


def _from_version_1(record: dict[str, Any]) -> dict[str, Any]:
    """It held the last sheet alone, and not the computed marks behind the corrections."""
    editions = {}
    for key, written in record["written"].items():
        cells = {column: cell for column, cell in written.items() if column != "key"}
        corrected = record["corrections"].get(key, {})
        computed = {column: cell for column, cell in cells.items() if column not in corrected}
        editions[key] = [{"key": key, "cells": cells, "corrected": corrected, "computed": computed}]
    return {"editions": editions, "current": list(editions)}

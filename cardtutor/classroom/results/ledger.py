"""Every row that grades.csv has had, so that an edit is told from an older computed mark."""

from dataclasses import dataclass, field
from typing import Any, Self

Row = dict[str, str]  # Cells, by column.
Points = dict[str, float]  # What each exercise is worth.
OWN_COLUMNS = ("student", "status", "late", "total", "notes", "comment", "edition", "key")
_ADDED = "added "


@dataclass(frozen=True)
class Edition:
    """One student's row, as it was written once."""

    key: str  # The student's.
    cells: Row
    corrected: Row = field(default_factory=dict)  # The cells that the teacher typed.
    computed: Row = field(default_factory=dict)  # The cells as they would be without the teacher.
    id: str = ""  # The student's id in the download, with its system, such as "canvas 101".
    points: Points = field(default_factory=dict)  # As they were when the row was written.
    # For each corrected column, the points of the sheet in which the teacher typed it.
    typed_under: dict[str, Points] = field(default_factory=dict)

    @classmethod
    def added_by_teacher(cls, name: str, points: Points) -> Self:
        return cls(f"{_ADDED}{name}", {"student": name}, points=points)

    @property
    def is_added_by_teacher(self) -> bool:
        return self.key.startswith(_ADDED)

    @property
    def name(self) -> str:
        return self.cells["student"]


@dataclass(frozen=True)
class Ledger:
    """A row's `edition` cell is its place in its student's list.

    So a sheet that stayed open during a later grading still says what it was edited from.
    """

    editions: dict[str, list[Edition]] = field(default_factory=dict)  # By key.
    current: list[str] = field(default_factory=list)  # The keys in the last sheet.

    def latest(self) -> list[Edition]:
        return [self.editions[key][-1] for key in self.current]

    @property
    def points(self) -> Points:
        """Those of the last sheet. Every row of one sheet has the same."""
        return self.editions[self.current[0]][-1].points if self.current else {}

    def followed_by(self, rows: list[Edition]) -> Self:
        editions = dict(self.editions)
        for row in rows:
            earlier = editions.get(row.key, [])
            if not earlier or earlier[-1] != row:
                editions[row.key] = [*earlier, row]
        return type(self)(editions, [row.key for row in rows])

    @classmethod
    def from_record(cls, record: dict[str, Any], points: Points) -> Self:
        """`points` are the assignment's. They stand in where an older record has none."""
        version = record["version"]
        if version < 2:
            record = _from_version_1(record)
        if version < 3:
            record = _from_version_2(record, points)
        editions = {
            key: [Edition(**row) for row in rows] for key, rows in record["editions"].items()
        }
        ledger = cls(editions, list(record["current"]))
        if not all(isinstance(edition.name, str) for edition in ledger.latest()):
            raise ValueError("a row has no student")
        return ledger


def _from_version_1(record: dict[str, Any]) -> dict[str, Any]:
    """Version 1 held the last sheet alone, and not the computed marks behind the corrections."""
    editions = {}
    for key, written in record["written"].items():
        cells = {column: cell for column, cell in written.items() if column != "key"}
        corrected = record["corrections"].get(key, {})
        computed = {column: cell for column, cell in cells.items() if column not in corrected}
        editions[key] = [{"key": key, "cells": cells, "corrected": corrected, "computed": computed}]
    return {"editions": editions, "current": list(editions)}


def _from_version_2(record: dict[str, Any], points: Points) -> dict[str, Any]:
    """Version 2 held no points, but a row's columns show which exercises were set."""

    def with_points(row: dict[str, Any]) -> dict[str, Any]:
        columns = list(row["cells"])
        exercises = [name for name in columns[: columns.index("total")] if name not in OWN_COLUMNS]
        then = {name: points.get(name, 0.0) for name in exercises}
        return {**row, "points": then, "typed_under": dict.fromkeys(row["corrected"], then)}

    editions = {key: list(map(with_points, rows)) for key, rows in record["editions"].items()}
    return {"editions": editions, "current": record["current"]}

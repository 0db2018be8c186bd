"""What the last grading was given, kept so that it can be graded again, or added to."""

import json
from base64 import b64decode, b64encode
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path
from typing import Any, Self

from cardtutor.classroom.intake.documents import Document
from cardtutor.classroom.intake.submissions import Submission, Upload
from cardtutor.classroom.stored import stored

VERSION = 2
HANDED_IN = "handed-in.json"
GRADE_THE_DOWNLOAD = "Grade the whole class's download once, without --add."


@dataclass(frozen=True)
class HandedIn:
    """Each submission is kept whole, with its modules and data files, just as it was marked."""

    submissions: list[Submission] = field(default_factory=list)
    roster: list[list[str]] | None = None  # The rows of its table.
    column: str | None = None
    seconds: float | None = None
    # The last work of students whom a later download left out. It is not graded. It shows
    # whether what they come back with is older.
    set_aside: list[Submission] = field(default_factory=list)
    paths: list[str] = field(default_factory=list)  # The downloads and rosters, to be hidden.

    def to_json(self) -> bytes:
        data = {"version": VERSION, **asdict(self)}
        return json.dumps(data, default=lambda content: b64encode(content).decode()).encode()

    @classmethod
    def load(cls, path: Path) -> Self:
        with stored(path, VERSION, GRADE_THE_DOWNLOAD) as data:
            if data["version"] == 1:
                data |= {"seconds": None, "set_aside": [], "paths": []}
            return cls(
                submissions=[_submission(each) for each in data["submissions"]],
                roster=data["roster"],
                column=data["column"],
                seconds=data["seconds"],
                set_aside=[_submission(each) for each in data["set_aside"]],
                paths=list(data["paths"]),
            )


def _submission(data: dict[str, Any]) -> Submission:
    """A field that version 1 lacks takes its default, here and in a document."""
    uploads = [
        Upload(upload["entry"], upload["order"], [_document(each) for each in upload["documents"]])
        for upload in data["uploads"]
    ]
    return replace(Submission(**data), uploads=uploads, aliases=tuple(data["aliases"]))


def _document(data: dict[str, Any]) -> Document:
    return replace(
        Document(**data),
        code={int(place): source for place, source in data["code"].items()},
        prose={int(place): source for place, source in data["prose"].items()},
        content=None if data["content"] is None else b64decode(data["content"]),
    )

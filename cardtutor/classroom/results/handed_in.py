"""What the last grading was given, kept so that `--add` can put late work beside it."""

import json
from base64 import b64decode, b64encode
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path
from typing import Any, Self

from cardtutor.classroom.errors import ClassroomError
from cardtutor.classroom.intake.documents import Document
from cardtutor.classroom.intake.submissions import Submission, Upload
from cardtutor.classroom.stored import stored

VERSION = 1
HANDED_IN = "handed-in.json"


@dataclass(frozen=True)
class HandedIn:
    submissions: list[Submission] = field(default_factory=list)
    roster: list[list[str]] | None = None  # The rows of its table.
    column: str | None = None

    def to_json(self) -> bytes:
        data = {"version": VERSION, **asdict(self)}
        return json.dumps(data, default=lambda content: b64encode(content).decode()).encode()

    @classmethod
    def load(cls, path: Path) -> Self:
        again = "Grade the whole class's download once, without --add."
        if not path.exists():
            raise ClassroomError(f"--add needs the work that was graded before, in {path}. {again}")
        with stored(path, VERSION, again) as data:
            return cls([*map(_submission, data["submissions"])], data["roster"], data["column"])


def _submission(data: dict[str, Any]) -> Submission:
    uploads = [
        Upload(upload["entry"], upload["order"], [*map(_document, upload["documents"])])
        for upload in data["uploads"]
    ]
    return replace(Submission(**data), uploads=uploads, aliases=tuple(data["aliases"]))


def _document(data: dict[str, Any]) -> Document:
    code, prose = ({int(at): text for at, text in data[of].items()} for of in ("code", "prose"))
    content = None if data["content"] is None else b64decode(data["content"])
    return replace(Document(**data), code=code, prose=prose, content=content)

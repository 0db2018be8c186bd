"""How an assignment was set, beyond what grading needs, so that `--update` can set it again."""

import hashlib
import json
import os
import re
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Self

from cardtutor.classroom.assignment import Assignment
from cardtutor.classroom.stored import stored

VERSION = 1
OPTIONS = "teacher/options.json"
AUTOGRADER = "teacher/autograder.zip"
SETUP_NOTE = "worksheets/setup.txt"
# The site's address, as the worksheet's install cell and the set-up note spell it.
_SITE_IN_A_FILE = re.compile(rb"(https?://[!-~]+?)/(?:wheels|try/lab)/")


@dataclass(frozen=True)
class SetupRecord:
    site: str | None = None
    nbgrader: bool = False
    gradescope: bool = False
    # For each of the teacher's own exercises, the path from OUT to the file that declares it.
    sources: dict[str, str] = field(default_factory=dict)
    # The SHA-256 of each file as `assign` wrote it, which shows whether the teacher has edited it.
    digests: dict[str, str] = field(default_factory=dict)

    def to_json(self) -> bytes:
        return json.dumps({"version": VERSION, **asdict(self)}, indent=2).encode()

    @classmethod
    def load(cls, out: Path, assignment: Assignment) -> Self:
        if not (out / OPTIONS).exists():
            return cls._from_the_files(out, assignment)
        with stored(out / OPTIONS, VERSION, "Delete it, and try again.") as data:
            return cls(
                site=data["site"],
                nbgrader=data["nbgrader"],
                gradescope=data["gradescope"],
                sources=dict(data["sources"]),
                digests=dict(data["digests"]),
            )

    @classmethod
    def _from_the_files(cls, out: Path, assignment: Assignment) -> Self:
        """Earlier releases kept no record, but the files that they wrote show their options."""
        posted = [out / handout_name(assignment), out / SETUP_NOTE]
        text = b"\n".join(path.read_bytes() for path in posted if path.is_file())
        site = _SITE_IN_A_FILE.search(text)
        return cls(
            site=site[1].decode() if site else None,
            nbgrader=(out / nbgrader_name(assignment)).exists(),
            gradescope=(out / AUTOGRADER).exists(),
        )


def handout_name(assignment: Assignment) -> str:
    return f"worksheets/{assignment.stem}.ipynb"


def nbgrader_name(assignment: Assignment) -> str:
    return f"teacher/source/{assignment.stem}/{assignment.stem}.ipynb"


def digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


def path_from(out: Path, file: Path) -> str:
    """A relative path, which stays right when a folder that holds both is moved."""
    out, file = out.resolve(), file.resolve()
    if out.anchor != file.anchor:  # Windows has no relative path between two drives.
        return str(file)
    return Path(os.path.relpath(file, out)).as_posix()

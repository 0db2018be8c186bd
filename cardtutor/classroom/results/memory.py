"""Results from earlier runs, so that a submission that has not changed is not run again."""

import hashlib
import io
import pickle
import sys
from contextlib import suppress
from dataclasses import is_dataclass, replace
from enum import Enum
from itertools import pairwise
from pathlib import Path
from typing import Any

from cardtutor import packages
from cardtutor.checker.mistake import Mistake
from cardtutor.classroom.assignment import MANIFEST
from cardtutor.classroom.intake.choice import are_same_date
from cardtutor.classroom.intake.submissions import Submission
from cardtutor.classroom.marking.result import Result
from cardtutor.course.atomic import write_whole

CACHE = ".marks-cache"
_PARTS_OF_A_RESULT = (
    "cardlib.cards",
    "cardtutor.checker.",
    "cardtutor.classroom.marking.",
    "cardlib.ui.",
)
_PLAIN = (Enum, str, tuple, list)


class Memory:
    """A cache of results, in a file.

    The file starts with a digest of its data and of the set-up: everything but the submission that
    a mark depends on. If the set-up has changed, the digest does not fit and the file is ignored.
    """

    def __init__(self, out: Path, limits: object) -> None:
        self._path = out / CACHE
        self._setup = _setup(out / MANIFEST, limits)
        self._known: dict[str, Result] = {}
        with suppress(Exception):  # Without it, everything is merely run again.
            stored = self._path.read_bytes()
            digest, data = stored[:32], stored[32:]
            if digest == hashlib.sha256(self._setup + data).digest():
                self._known = _Reader(io.BytesIO(data)).load()

    def recall(self, submission: Submission) -> Result | None:
        return self._known.get(fingerprint(submission))

    def keep(self, submission: Submission, result: Result) -> None:
        self._known[fingerprint(submission)] = result

    def save(self) -> None:
        """Leave out each result that a busy machine or a fault of the grader may have caused."""
        stream = io.BytesIO()
        _Writer(stream).dump({key: one for key, one in self._known.items() if one.repeatable})
        data = stream.getvalue()
        write_whole(self._path, hashlib.sha256(self._setup + data).digest() + data)


def fingerprint(submission: Submission) -> str:
    """A digest of all in a submission that its result depends on.

    A new download gives every file a new date, so the digest has only the order of the dates, and
    which of them are too close to tell apart.
    """
    dates = sorted({document.saved for document in submission.documents})
    ties = [are_same_date(earlier, later) for earlier, later in pairwise(dates)]
    work = []
    for place, upload in enumerate(submission.uploads):
        for document in upload.documents:
            undated = replace(document, saved=dates.index(document.saved))
            work.append((place, upload.order, undated))
    return hashlib.sha256(ascii([work, ties]).encode()).hexdigest()


def _setup(manifest: Path, limits: object) -> bytes:
    """The assignment, the limits, the checker's own code, and what a student's code can import."""
    sources = [manifest, *(path for folder in packages.FOLDERS for path in folder.rglob("*.py"))]
    installed = sorted(path.name for folder in sys.path for path in Path(folder).glob("*.*-info"))
    digest = hashlib.sha256(ascii([limits, sys.version, installed]).encode())
    for path in sorted(sources):
        digest.update(hashlib.sha256(path.read_bytes()).digest())
    return digest.digest()


class _Writer(pickle.Pickler):
    def reducer_override(self, value: object) -> Any:
        if isinstance(value, Mistake):  # A report shows its words, and never runs its program.
            return Mistake, (value.key, value.name, value.advice, value.group, value.setting)
        if isinstance(value, Enum):
            # Python 3.11.2 would store a call of `getattr`, which _Reader refuses.
            return type(value), (value.value,)
        return NotImplemented


class _Reader(pickle.Unpickler):
    def find_class(self, module: str, name: str) -> Any:
        """Plain data alone, so that loading the file can run nothing."""
        if module.startswith(_PARTS_OF_A_RESULT):
            found = super().find_class(module, name)
            if isinstance(found, type) and (is_dataclass(found) or issubclass(found, _PLAIN)):
                return found
        raise pickle.UnpicklingError(f"{module}.{name} is no part of a result")

"""Which of a student's files is graded, and which lie beside it while it runs."""

import re
from dataclasses import dataclass
from pathlib import PurePosixPath
from typing import NamedTuple

from cardtutor.classroom.intake.documents import Document, defines, needs
from cardtutor.classroom.intake.submissions import Submission, Upload

_MOST_NAMED = 3
_LIKE_WORK = re.compile(r"\.(ipynb|py|zip)\b", re.IGNORECASE)
# What Canvas adds to the name of a second upload, and a browser to that of a second download.
_RENAMED = re.compile(r"(-\d+| ?\(\d+\))+(?=\.\w+$)")


@dataclass(frozen=True)
class Choice:
    """The document to grade, or none, and what the teacher should know about that."""

    upload: Upload
    document: Document | None
    note: str


class _Found(NamedTuple):
    upload: Upload
    document: Document

    @property
    def when(self) -> tuple[int, float, list[int]]:
        numbers = [int(digits) for digits in re.findall(r"\d{1,9}", self.document.name)]
        return self.upload.order, self.document.saved, numbers


def _in_order(submission: Submission) -> list[_Found]:
    found = [_Found(upload, one) for upload in submission.uploads for one in upload.documents]
    return sorted(found, key=lambda one: (one.when, one.document.is_notebook))


def choose(submission: Submission, stubs: dict[str, str]) -> Choice:
    """The student's latest file that has answers in it. `stubs` are the exercises as handed out."""
    found = _in_order(submission)
    uses = {id(one): _used_by(one.document, found) for one in found if one.document.code}

    def modules(one: _Found) -> dict[str, Document]:
        return {path: d for path, d in uses.get(id(one), {}).items() if d.content is not None}

    def worth(one: _Found) -> int:
        """2 with an answer, 1 with just a stub or an answer in prose."""
        cells = [cell.strip() for cell in one.document.code.values()]
        for path, module in modules(one).items():
            if _takes_everything(one.document, path):
                cells += [cell.strip() for cell in module.code.values()]
        if any(
            defines(c, name) and c != stub.strip() for c in cells for name, stub in stubs.items()
        ):
            return 2
        texts = [*cells, *one.document.prose.values()]
        return any(defines(text, name) for text in texts for name in stubs)

    usable = [one for one in found if worth(one)]
    imported = {id(module) for one in usable for module in modules(one).values()}
    usable = [one for one in usable if id(one.document) not in imported] or usable
    if not usable:
        reasons = [_why_not(one.document, stubs) for one in found[-_MOST_NAMED:]]
        return Choice(found[-1].upload, None, " ".join(reasons))

    best = max(reversed(usable), key=worth)
    rivals = [one for one in usable if one is not best]
    # Any of these may have been meant to replace the file that is graded.
    unusable = [
        one.document
        for one in found
        if not worth(one)
        and id(one.document) not in imported
        and _LIKE_WORK.search(one.document.name.rpartition("/")[2])
        and (one.document.problem or one.when[:2] > best.when[:2])
    ]
    notes = [_why_not(document, stubs) for document in unusable[-_MOST_NAMED:]]
    if rivals:
        why = "the latest" if best is usable[-1] else "the latest with answers"
        if any(one.when == best.when for one in rivals):
            why = "though it is not clear which is the latest"
        others = ", ".join(one.document.name for one in rivals[-5:])
        notes.insert(0, f"Graded {best.document.name}, {why}, and not {others}.")
    elif notes:
        notes.append(f"Graded {best.document.name} instead.")
    return Choice(*best, " ".join(filter(None, [*notes, best.document.warning])))


def _why_not(document: Document, stubs: dict[str, str]) -> str:
    if document.problem:
        return f"{document.name} is {document.problem}."
    return f"{document.name} has none of this worksheet's functions ({', '.join(stubs)})."


def helpers(submission: Submission, graded: Document) -> dict[str, bytes]:
    """The student's own modules and data files, by their paths from the graded file."""
    beside = _beside(graded, _in_order(submission))
    return {path: one.content for path, one in beside.items() if one.content is not None}


def withheld(submission: Submission, graded: Document) -> list[str]:
    """The files that the graded one names, and that were handed in, but cannot lie beside it."""
    used = _used_by(graded, _in_order(submission))
    names = [path for path, document in used.items() if document.content is None]
    zips = (part for one in _in_order(submission) for part in one.document.name.split("/")[:-1])
    code = "\n".join(graded.code.values())
    return names + [part for part in dict.fromkeys(zips) if "." in part and needs(code, part)]


def _beside(graded: Document, found: list[_Found]) -> dict[str, Document]:
    """The other files. Of two that claim one path, the later upload has it."""
    folder = PurePosixPath(graded.name).parent
    claims = []
    for upload, document in found:
        path = PurePosixPath(document.name)
        is_near = path.is_relative_to(folder)
        own = str(path.relative_to(folder)) if is_near else path.name
        for name in [own, _RENAMED.sub("", own)] if document is not graded else []:
            claims.append(((upload.order, is_near, name == own), name, document))
    return {name: document for _, name, document in sorted(claims, key=lambda claim: claim[0])}


def _used_by(graded: Document, found: list[_Found]) -> dict[str, Document]:
    """The files that the graded one names, or that those name in turn."""
    beside, readers = _beside(graded, found), [graded]
    used: dict[str, Document] = {}
    for reader in readers:
        code = "\n".join(reader.code.values())
        for name, document in beside.items():
            if name not in used and needs(code, name):
                used[name] = document
                readers += [] if document.is_notebook else [document]
    return used


def _takes_everything(document: Document, path: str) -> bool:
    module = re.escape(path.removesuffix(".py").replace("/", "."))
    pattern = rf"^[ \t]*(from[ \t]+{module}[ \t]+import[ \t]*[*(]|%run .*\b{module}\b)"
    return any(re.search(pattern, cell, re.MULTILINE) for cell in document.code.values())

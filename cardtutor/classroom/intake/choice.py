"""Which of a student's files is graded, and which lie beside it while it runs."""

import re
from dataclasses import dataclass
from enum import IntEnum
from pathlib import PurePosixPath

from cardtutor.classroom.intake.documents import Document, defines, needs
from cardtutor.classroom.intake.submissions import Submission, Upload

_MOST_NAMED = 3  # Of the files that are no use, in a note.
_MOST_RIVALS = 5
# Unzipping or copying a folder dates its files moments apart, in an order that means nothing.
_SAME_DATE = 5  # Seconds.
_LIKE_WORK = re.compile(r"\.(ipynb|py|zip)\b", re.IGNORECASE)
# What Canvas adds to the name of a second upload, and a browser to that of a second download.
_RENAMED = re.compile(r"(-\d+| ?\(\d+\))+(?=\.\w+$)")


@dataclass(frozen=True)
class Choice:
    """The document to grade, or none, and what the teacher should know about that."""

    upload: Upload
    document: Document | None
    note: str


class _Holds(IntEnum):
    """What a file has of the worksheet's functions."""

    NOTHING = 0
    STUBS = 1  # Or answers in Markdown cells, which do not run.
    ANSWERS = 2


@dataclass(frozen=True, eq=False)
class _Found:
    upload: Upload
    document: Document

    @property
    def when(self) -> tuple[int, float]:
        return self.upload.order, self.document.saved

    def is_surely_later_than(self, other: "_Found") -> bool:
        if self.upload.order != other.upload.order:
            return self.upload.order > other.upload.order
        mine, theirs = self.document.saved, other.document.saved
        return mine > theirs and not are_same_date(mine, theirs)


def are_same_date(one: float, other: float) -> bool:
    return abs(one - other) <= _SAME_DATE


def _in_order(submission: Submission) -> list[_Found]:
    """The earliest first. With equal dates, "hw (2)" follows "hw (1)", and a notebook a script."""

    def place(found: _Found) -> tuple[object, ...]:
        numbers = [int(digits) for digits in re.findall(r"\d{1,9}", found.document.name)]
        return found.when, numbers, found.document.is_notebook

    files = [_Found(upload, one) for upload in submission.uploads for one in upload.documents]
    return sorted(files, key=place)


def choose(submission: Submission, stubs: dict[str, str]) -> Choice:
    """The student's latest file that has answers in it. `stubs` are the exercises as handed out."""
    files = _in_order(submission)
    modules = {file: _modules_of(file.document, files) for file in files}
    holds = {file: _holds(file.document, modules[file], stubs) for file in files}
    usable = [file for file in files if holds[file] > _Holds.NOTHING]
    if not usable:
        reasons = [_why_not(file.document, stubs) for file in files[-_MOST_NAMED:]]
        return Choice(files[-1].upload, None, " ".join(reasons))

    # A module that another file imports is a part of that file's answer, and no rival to it.
    imported = {id(module) for file in usable for module in modules[file].values()}
    independent = [file for file in files if id(file.document) not in imported]
    candidates = [file for file in usable if file in independent] or usable
    most = max(holds[file] for file in candidates)
    fullest = [file for file in candidates if holds[file] == most]
    best = fullest[-1]

    # Any of these may have been meant to replace the file that is graded.
    no_use = [file for file in independent if file not in usable and _may_replace(file, best)]
    notes = [_why_not(file.document, stubs) for file in no_use[-_MOST_NAMED:]]
    if len(candidates) > 1:
        notes.insert(0, _why_this_one(best, fullest, candidates))
    elif notes:
        notes.append(f"Graded {best.document.name} instead.")
    if best.document.warning:
        notes.append(best.document.warning)
    return Choice(best.upload, best.document, " ".join(notes))


def _modules_of(document: Document, files: list[_Found]) -> dict[str, Document]:
    """By path, the files that it uses and that can lie beside it."""
    used = _used_by(document, files) if document.code else {}
    return {path: other for path, other in used.items() if other.content is not None}


def _holds(document: Document, modules: dict[str, Document], stubs: dict[str, str]) -> _Holds:
    cells = list(document.code.values())
    for path, module in modules.items():
        if _takes_everything(document, path):
            cells += module.code.values()
    for name, stub in stubs.items():
        if any(defines(cell, name) and cell.strip() != stub.strip() for cell in cells):
            return _Holds.ANSWERS
    texts = [*cells, *document.prose.values()]
    if any(defines(text, name) for text in texts for name in stubs):
        return _Holds.STUBS
    return _Holds.NOTHING


def _may_replace(file: _Found, best: _Found) -> bool:
    looks_like_work = _LIKE_WORK.search(PurePosixPath(file.document.name).name) is not None
    return looks_like_work and (bool(file.document.problem) or file.when > best.when)


def _why_this_one(best: _Found, fullest: list[_Found], candidates: list[_Found]) -> str:
    def is_latest_of(files: list[_Found]) -> bool:
        return all(best.is_surely_later_than(other) for other in files if other is not best)

    rivals = [file.document.name for file in candidates if file is not best]
    graded, others = best.document.name, ", ".join(rivals[-_MOST_RIVALS:])
    if is_latest_of(candidates):
        return f"Graded {graded}, the latest, and not {others}."
    if is_latest_of(fullest):
        return f"Graded {graded}, the latest with answers, and not {others}."
    return f"Graded {graded}, and not {others}. By their dates it is not clear which is the latest."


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
    files = _in_order(submission)
    names = [path for path, one in _used_by(graded, files).items() if one.content is None]
    # A zip is read as a folder, so its name is a part of the paths of the files in it.
    folders = [part for file in files for part in file.document.name.split("/")[:-1]]
    code = "\n".join(graded.code.values())
    return names + [part for part in dict.fromkeys(folders) if "." in part and needs(code, part)]


def _beside(graded: Document, files: list[_Found]) -> dict[str, Document]:
    """The other files, by their paths from the graded one.

    A file from another folder lies right beside it, and helpers-1.py also stands for helpers.py.
    So several files may claim one path. The later upload wins, then a file in the graded one's
    folder, and then a file whose own name it is.
    """
    folder = PurePosixPath(graded.name).parent
    claims = []
    for file in files:
        if file.document is graded:
            continue
        path = PurePosixPath(file.document.name)
        is_near = path.is_relative_to(folder)
        own_name = str(path.relative_to(folder)) if is_near else path.name
        for name in (own_name, _RENAMED.sub("", own_name)):
            strength = (file.upload.order, is_near, name == own_name)
            claims.append((strength, name, file.document))
    weakest_first = sorted(claims, key=lambda claim: claim[0])
    return {name: document for _, name, document in weakest_first}


def _used_by(graded: Document, files: list[_Found]) -> dict[str, Document]:
    """The files that the graded one names, or that those name in turn."""
    beside = _beside(graded, files)
    used: dict[str, Document] = {}
    to_read = [graded]
    while to_read:
        code = "\n".join(to_read.pop(0).code.values())
        for name, document in beside.items():
            if name not in used and needs(code, name):
                used[name] = document
                if not document.is_notebook:
                    to_read.append(document)
    return used


def _takes_everything(document: Document, path: str) -> bool:
    """Whether it has `from module import *`, `from module import (...` or `%run module`."""
    module = re.escape(path.removesuffix(".py").replace("/", "."))
    pattern = rf"^[ \t]*(from[ \t]+{module}[ \t]+import[ \t]*[*(]|%run .*\b{module}\b)"
    return any(re.search(pattern, cell, re.MULTILINE) for cell in document.code.values())

"""Whose file is whose, by the names that Canvas, Moodle and people give them."""

import io
import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Literal

from cardlib.classroom.errors import ClassroomError
from cardlib.classroom.intake.documents import Document, defines, documents
from cardlib.classroom.intake.downloads import WHOLE_CLASS, File, files_in_zip

System = Literal["canvas", "moodle", ""]

_CANVAS = re.compile(
    r"(?:(?P<name>[^\s.()-]*?)_)??(?P<late>LATE_)?(?P<id>anon_[A-Za-z0-9]+|[1-9]\d*)_"
    r"(?:(?P<upload>[1-9]\d*)_(?P<file>.+)|(?:text|link)\.html)"
)
_MOODLE = re.compile(r"(?P<name>.+?)_(?P<id>\d+)_assignsubmission_[a-z]+_?(?P<file>.*)")
_EXTENSIONS = re.compile(r"(\.(ipynb|json|py|txt|zip|pdf|html?|docx?|png|jpe?g))+$", re.IGNORECASE)
_COPY = re.compile(r"( ?\(\d+\)|-Copy\d+|( -)? copy( \d+)?)+$", re.IGNORECASE)
_NO_NAME = re.compile(r"(hw|homework|worksheet|assignment|untitled|notebook|solutions?)[\W\d_]*")


@dataclass(frozen=True)
class Upload:
    """One file as the download has it."""

    entry: str  # Its name there, which Canvas and Moodle want back.
    order: int  # Canvas numbers uploads as they arrive.
    documents: list[Document]


@dataclass
class Submission:
    name: str
    system: System = ""
    id: str = ""
    late: bool | None = None
    uploads: list[Upload] = field(default_factory=list)


@dataclass(frozen=True)
class Choice:
    """The document to grade, or none, and what the teacher should know about that."""

    upload: Upload
    document: Document | None
    note: str


def gather(files: Sequence[File], worksheet: str) -> list[Submission]:
    """A submission for each student. `worksheet` names the handout, and so names nobody."""
    files = _unwrapped(files, worksheet)
    canvas_names: dict[str, set[str]] = {}
    for file in files:
        if found := _CANVAS.fullmatch(file.parts[-1]):
            canvas_names.setdefault(found["id"], set()).add(found["name"])
    # Names such as ada_2025_10_hw.ipynb look like Canvas's, until two of them share an id.
    is_canvas = all(len(names) == 1 for names in canvas_names.values())

    students: dict[tuple[str, str], Submission] = {}
    for file in files:
        student, entry, order, shown = _owner(file, is_canvas, worksheet)
        student = students.setdefault((student.system, student.id or student.name), student)
        student.uploads.append(Upload(entry, order, documents(file, shown)))
    return list(students.values())


def one_student(files: Sequence[File]) -> Submission:
    """All these files as the work of one student, whatever they are called."""
    names = ["/".join(file.parts) for file in files]
    uploads = [Upload(n, 0, documents(file, n)) for n, file in zip(names, files, strict=True)]
    return Submission("", uploads=uploads)


def _owner(file: File, is_canvas: bool, worksheet: str) -> tuple[Submission, str, int, str]:
    for place, part in enumerate(file.parts):
        if found := _MOODLE.fullmatch(part):
            shown = "/".join(filter(None, [found["file"], *file.parts[place + 1 :]]))
            return Submission(found["name"], "moodle", found["id"]), part, 0, shown
    if is_canvas and (found := _CANVAS.fullmatch(file.parts[-1])):
        student = Submission(found["name"] or found["id"], "canvas", found["id"])
        student.late = bool(found["late"])
        return student, found[0], int(found["upload"] or 0), found["file"] or "the online entry"
    shown = "/".join(file.parts[1:] or file.parts)
    return Submission(_plain_name(file.parts, worksheet)), shown, 0, shown


def _plain_name(parts: Sequence[str], worksheet: str) -> str:
    if len(parts) > 1:
        return parts[0]
    stem = _EXTENSIONS.sub("", parts[0])
    # "ada (1)" is Ada again, but "hw (1)" is somebody else's download.
    return parts[0] if _is_nameless(parts[0], worksheet) else _COPY.sub("", stem) or stem


def _is_nameless(name: str, worksheet: str) -> bool:
    stem = _COPY.sub("", _EXTENSIONS.sub("", name)).casefold()
    return stem == _EXTENSIONS.sub("", worksheet).casefold() or bool(_NO_NAME.fullmatch(stem))


def _unwrapped(files: Sequence[File], worksheet: str) -> Sequence[File]:
    """Look inside a lone folder or zip that holds the whole class."""

    def is_a_class(inside: Sequence[File]) -> bool:
        names = {_owner(file, True, worksheet)[0].name for file in inside}
        return sum(not _is_nameless(name, worksheet) for name in names) > 1

    if len(files) == 1 and _owner(files[0], True, worksheet)[0].system == "":
        try:
            unzipped = files_in_zip(io.BytesIO(files[0].read()), WHOLE_CLASS)
        except ClassroomError:
            return files
        unzipped = list(_unwrapped(unzipped, worksheet)) if len(unzipped) > 1 else []
        return unzipped if is_a_class(unzipped) else files
    inside = files
    while len({file.parts[0] for file in inside}) == 1 and all(file.parts[1:] for file in inside):
        if _MOODLE.fullmatch(inside[0].parts[0]):
            break
        inside = [replace(file, parts=file.parts[1:]) for file in inside]
        if is_a_class(inside):
            return inside
    return files


def choose(submission: Submission, stubs: dict[str, str]) -> Choice:
    """The student's latest file that has answers in it. `stubs` are the exercises as handed out."""

    def worth(document: Document) -> int:
        cells = [cell.strip() for cell in document.code.values()]
        if any(
            defines(cell, name) and cell != stub.strip()
            for cell in cells
            for name, stub in stubs.items()
        ):
            return 2
        return any(
            defines(text, name) for text in [*cells, *document.prose.values()] for name in stubs
        )

    def lateness(pair: tuple[Upload, Document]) -> tuple[int, float, list[int], int]:
        upload, document = pair
        numbers = [int(digits) for digits in re.findall(r"\d{1,9}", document.name)]
        return upload.order, document.saved, numbers, document.is_notebook

    found = [(upload, document) for upload in submission.uploads for document in upload.documents]
    found.sort(key=lateness)
    usable = [pair for pair in found if worth(pair[1]) and not _is_helper(pair[1], found)]
    if not usable:
        wanted = ", ".join(stubs)
        reasons = [
            f"{document.name} is {document.problem}."
            if document.problem
            else f"{document.name} has none of this worksheet's functions ({wanted})."
            for _, document in found[-3:]
        ]
        return Choice(found[-1][0], None, " ".join(reasons))

    upload, best = max(reversed(usable), key=lambda pair: worth(pair[1]))
    others = ", ".join([document.name for _, document in usable if document is not best][:5])
    why = "the latest" if best is usable[-1][1] else "the latest with answers"
    return Choice(upload, best, f"Graded {best.name}, {why}, and not {others}." if others else "")


def helpers(submission: Submission, graded: Document) -> dict[str, str]:
    """The student's own modules, by file name, so that the graded file can import them."""
    return {
        f"{module}.py": document.code[1]
        for upload in submission.uploads
        for document in upload.documents
        if document is not graded and (module := _module(document))
    }


def _module(document: Document) -> str:
    found = re.fullmatch(r"(?:.*/)?(\w{1,60})\.py", document.name, re.ASCII)
    return found[1] if found and document.code and not document.is_notebook else ""


def _is_helper(document: Document, found: list[tuple[Upload, Document]]) -> bool:
    module = _module(document)
    return bool(module) and any(
        re.search(rf"^(from|import) {module}\b", cell, re.MULTILINE)
        for _, other in found
        if other is not document
        for cell in other.code.values()
    )

"""Whose file is whose, by the names that Canvas, Moodle, Gradescope and people give them."""

import io
import re
from collections.abc import Collection, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import Literal

from cardtutor.classroom.errors import ClassroomError
from cardtutor.classroom.intake import gradescope_export
from cardtutor.classroom.intake.documents import Document, documents, lesson_names, needs
from cardtutor.classroom.intake.downloads import WHOLE_CLASS, File, files_in_zip

System = Literal["canvas", "moodle", "gradescope", ""]
_CanvasNames = dict[tuple[str, ...], re.Match[str]]  # By a file's path.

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
    order: int  # Canvas and Gradescope number uploads as they arrive.
    documents: list[Document]


@dataclass
class Submission:
    name: str
    system: System = ""
    id: str = ""
    late: bool | None = None
    uploads: list[Upload] = field(default_factory=list)
    aliases: tuple[str, ...] = ()  # The student's number and login, where the download has them.


def gather(
    files: Sequence[File], worksheet: str, canvas_ids: Collection[str] = ()
) -> list[Submission]:
    """A submission for each student. `worksheet` names the handout, and so names nobody."""
    files = _unwrapped(files, worksheet, canvas_ids)
    if metadata := gradescope_export.find_metadata(files):
        return _from_gradescope(files, metadata)
    from_canvas = _from_canvas(files, worksheet, canvas_ids)
    students: dict[tuple[str, str], Submission] = {}
    for file in files:
        student, entry, order, shown = _owner(file, from_canvas, worksheet)
        student = students.setdefault((student.system, student.id or student.name), student)
        student.uploads.append(Upload(entry, order, documents(file, shown)))
    return list(students.values())


def one_student(files: Sequence[File]) -> Submission:
    """All these files as the work of one student, whatever they are called."""
    names = ["/".join(file.parts) for file in files]
    uploads = [Upload(n, 0, documents(file, n)) for n, file in zip(names, files, strict=True)]
    return Submission("", uploads=uploads)


def _from_gradescope(files: Sequence[File], metadata: File) -> list[Submission]:
    """Each member of a group has the group's files."""
    members, depth = gradescope_export.submitters(metadata), len(metadata.parts)
    folders: dict[str, list[File]] = {}
    for file in files:
        if file is not metadata:
            inside = replace(file, parts=file.parts[depth:] or file.parts[-1:])
            folders.setdefault(file.parts[depth - 1], []).append(inside)
    students: dict[str, Submission] = {}
    for folder, inside_folder in folders.items():
        order = int(re.sub(r"\D", "", folder)[:18] or 0)
        uploads = [replace(upload, order=order) for upload in one_student(inside_folder).uploads]
        for member in members.get(folder) or [gradescope_export.Submitter(folder, "", "")]:
            id = member.email.casefold() or member.sid
            aliases = tuple(filter(None, [member.sid, member.email.partition("@")[0]]))
            student = Submission(member.name or id or folder, "gradescope", id, aliases=aliases)
            students.setdefault(id or f"{folder} {member.name}", student).uploads += uploads
    return list(students.values())


def _from_canvas(files: Sequence[File], worksheet: str, known: Collection[str]) -> _CanvasNames:
    """The files that Canvas named. People write numbers too, as in ada_2030_10_hw.ipynb."""
    folders: dict[tuple[str, ...], _CanvasNames] = {}
    for file in files:
        if found := _CANVAS.fullmatch(file.parts[-1]):
            name = found["name"] or ""
            is_named = any(map(str.isalpha, name)) and not _is_nameless(name, worksheet)
            if is_named or found["id"].startswith("anon_"):
                folders.setdefault(file.parts[:-1], {})[file.parts] = found
    named: _CanvasNames = {}
    for folder, inside in folders.items():
        ids = {found["id"] for found in inside.values()}
        people = {found.group("id", "name") for found in inside.values()}
        uploads = [found.group("id", "upload") for found in inside.values() if found["upload"]]
        is_one_students = bool(folder) and len(ids) == 1
        if len(people) > len(ids) or len(set(uploads)) < len(uploads) or is_one_students:
            continue
        # A name that all share may be the task's, as in lab_3_1_ada.py and lab_3_2_ben.py.
        is_shared = len(inside) > 1 and len({name for _, name in people}) == 1
        has_mark = any(found["late"] or not found["name"] for found in inside.values())
        if not is_shared or has_mark or ids.issubset(known):
            named |= inside
    return named


def _owner(
    file: File, from_canvas: _CanvasNames, worksheet: str
) -> tuple[Submission, str, int, str]:
    for place, part in enumerate(file.parts):
        if found := _MOODLE.fullmatch(part):
            shown = "/".join(filter(None, [found["file"], *file.parts[place + 1 :]]))
            return Submission(found["name"], "moodle", found["id"]), part, 0, shown
    if found := from_canvas.get(file.parts):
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
    handouts = [_EXTENSIONS.sub("", worksheet).casefold(), *lesson_names()]
    return stem in handouts or bool(_NO_NAME.fullmatch(stem))


def _unwrapped(files: Sequence[File], worksheet: str, known: Collection[str]) -> Sequence[File]:
    """Look inside a lone folder or zip that holds the whole class."""

    def owners(inside: Sequence[File]) -> list[Submission]:
        from_canvas = _from_canvas(inside, worksheet, known)
        return [_owner(file, from_canvas, worksheet)[0] for file in inside]

    def is_a_class(inside: Sequence[File]) -> bool:
        found = owners(inside)
        names = {one.name for one in found if not _is_nameless(one.name, worksheet)}
        notebooks = [file for file in inside if file.parts[-1].lower().endswith(".ipynb")]
        if len(notebooks) == 1:  # What one student's notebook imports or reads is no classmate.
            code = "\n".join(c for one in documents(notebooks[0], "") for c in one.code.values())
            names -= {
                one.name
                for one, file in zip(found, inside, strict=True)
                if needs(code, "/".join(file.parts))
            }
        is_a_course = any(file.parts[0].removesuffix(".ipynb") in lesson_names() for file in inside)
        is_download = any(one.system for one in found) or gradescope_export.find_metadata(inside)
        return bool(is_download) or (len(names) > 1 and not is_a_course)

    if len(files) == 1 and not owners(files)[0].system:
        with suppress(ClassroomError):
            unzipped = files_in_zip(io.BytesIO(files[0].read(WHOLE_CLASS.packed)), WHOLE_CLASS)
            unzipped = (
                list(_unwrapped(unzipped, worksheet, known)) if len(unzipped) > 1 else unzipped
            )
            return unzipped if is_a_class(unzipped) else files
    inside = files
    while len({file.parts[0] for file in inside}) == 1 and all(file.parts[1:] for file in inside):
        if _MOODLE.fullmatch(inside[0].parts[0]):
            break
        inside = [replace(file, parts=file.parts[1:]) for file in inside]
        if is_a_class(inside):
            return inside
    return files

"""Whose file is whose, by the names that Canvas, Moodle and people give them."""

import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass

from cardtutor.classroom.intake.downloads import File
from cardtutor.classroom.intake.lesson_copies import lesson_names
from cardtutor.classroom.intake.submissions import System

_CANVAS = re.compile(
    r"""
    (?:(?P<name>[^\s.()-]*?)_)??                # exampleada_   (none, if grading is anonymous)
    (?P<late>LATE_)?
    (?P<id>anon_[A-Za-z0-9]+|[1-9]\d*)_         # 101_
    (?:(?P<upload>[1-9]\d*)_(?P<file>.+)        # 9001_hw.ipynb
      |(?:text|link)\.html)                     # or an entry that was typed online
    """,
    re.VERBOSE,
)
MOODLE = re.compile(r"(?P<name>.+?)_(?P<id>\d+)_assignsubmission_[a-z]+_?(?P<file>.*)")
_EXTENSIONS = re.compile(r"(\.(ipynb|json|py|txt|zip|pdf|html?|docx?|png|jpe?g))+$", re.IGNORECASE)
# What browsers, Jupyter and file managers add to the name of a copy.
_COPY = re.compile(r"( ?\(\d+\)|-Copy\d+|( -)? copy( \d+)?)+$", re.IGNORECASE)
_NO_NAME = re.compile(
    r"(hw|homework|worksheet|assignment|untitled|notebook|solutions?|answers?"
    r"|main|helpers?|utils?|script|readme)[\W\d_]*"
)


@dataclass(frozen=True)
class Origin:
    """What a file's path in the download says."""

    student: str
    shown: str  # The file's name, without what says whose it is.
    entry: str  # See Upload.
    system: System = ""
    id: str = ""
    late: bool | None = None
    order: int = 0


def origins(files: Sequence[File], worksheet: str, canvas_ids: Collection[str]) -> list[Origin]:
    """One for each file. `worksheet` names the handout, and so names nobody."""
    from_canvas = _named_by_canvas(files, worksheet, canvas_ids)
    return [
        _moodle_origin(file) or from_canvas.get(file.parts) or _plain_origin(file, worksheet)
        for file in files
    ]


def is_nameless(name: str, worksheet: str) -> bool:
    """Whether any student might have called a file this."""
    stem = _COPY.sub("", _EXTENSIONS.sub("", name)).casefold()
    handouts = [_EXTENSIONS.sub("", worksheet).casefold(), *lesson_names()]
    return stem in handouts or bool(_NO_NAME.fullmatch(stem))


def _moodle_origin(file: File) -> Origin | None:
    """Moodle names either a folder after the student, or the start of the file's name."""
    for place, part in enumerate(file.parts):
        if found := MOODLE.fullmatch(part):
            inside = [found["file"], *file.parts[place + 1 :]]
            shown = "/".join(name for name in inside if name)
            return Origin(found["name"], shown, entry=part, system="moodle", id=found["id"])
    return None


def _plain_origin(file: File, worksheet: str) -> Origin:
    first, *inside = file.parts
    if inside:
        shown = "/".join(inside)
        return Origin(student=first, shown=shown, entry=shown)
    if is_nameless(first, worksheet):  # "ada (1)" is Ada again, but "hw (1)" is somebody else.
        return Origin(student=first, shown=first, entry=first)
    stem = _EXTENSIONS.sub("", first)
    return Origin(student=_COPY.sub("", stem) or stem, shown=first, entry=first)


def _named_by_canvas(
    files: Sequence[File], worksheet: str, known_ids: Collection[str]
) -> dict[tuple[str, ...], Origin]:
    """By path, the files that Canvas named. People write numbers too: ada_2030_10_hw.ipynb."""
    folders: dict[tuple[str, ...], list[re.Match[str]]] = {}
    for file in files:
        if found := _CANVAS.fullmatch(file.parts[-1]):
            name = found["name"] or ""
            is_named = any(map(str.isalpha, name)) and not is_nameless(name, worksheet)
            if is_named or found["id"].startswith("anon_"):
                folders.setdefault(file.parts[:-1], []).append(found)
    named = {}
    for folder, candidates in folders.items():
        if _is_canvas_download(candidates, known_ids, is_in_a_subfolder=bool(folder)):
            for found in candidates:
                named[(*folder, found[0])] = Origin(
                    student=found["name"] or found["id"],
                    shown=found["file"] or "the online entry",
                    entry=found[0],
                    system="canvas",
                    id=found["id"],
                    late=bool(found["late"]),
                    order=int(found["upload"] or 0),
                )
    return named


def _is_canvas_download(
    names: list[re.Match[str]], known_ids: Collection[str], is_in_a_subfolder: bool
) -> bool:
    """Whether the names in one folder, which all look like Canvas's, fit together as its do."""
    ids = {found["id"] for found in names}
    people = {(found["id"], found["name"]) for found in names}
    uploads = [(found["id"], found["upload"]) for found in names if found["upload"]]
    if len(people) > len(ids):  # Canvas gives one id to one name,
        return False
    if len(set(uploads)) < len(uploads):  # and one number to one upload.
        return False
    if is_in_a_subfolder and len(ids) == 1:  # This is one student's folder.
        return False
    # A name that all share may be the task's, as in lab_3_1_ada.py and lab_3_2_ben.py.
    is_shared = len(names) > 1 and len({found["name"] for found in names}) == 1
    is_late_or_anonymous = any(found["late"] or not found["name"] for found in names)
    return not is_shared or is_late_or_anonymous or ids.issubset(known_ids)

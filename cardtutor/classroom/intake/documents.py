"""What a handed-in file is, told by its content, and the code in it."""

import io
import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

from cardtutor.classroom.errors import ClassroomError
from cardtutor.classroom.intake.decoding import decode
from cardtutor.classroom.intake.downloads import MAX_FILE, ONE_STUDENT, File, files_in_zip
from cardtutor.classroom.intake.lesson_copies import lesson_with
from cardtutor.classroom.sandbox.statements import restore_colab

MAX_CODE = 1_000_000  # Characters. Stored outputs do not count.
MAX_BESIDE = 1_000_000  # Bytes of a file that lies beside the answers.
MAX_ZIP_DEPTH = 2
# A worksheet carries this in its notebook's metadata, whatever it is called.
WORKSHEET_METADATA = {"cardlib": {"version": 1, "kind": "worksheet"}}
_ZIP_SIGNATURES = (b"PK\x03\x04", b"PK\x05\x06")
_INSIDE_AN_OFFICE_DOCUMENT = ("[Content_Types].xml", "mimetype")
_SIGNATURES = {
    b"%PDF": "a PDF",
    b"\x89PNG": "a picture",
    b"\xff\xd8\xff": "a picture",
    b"GIF8": "a picture",
    b"\xd0\xcf\x11\xe0": "an Office document",
    b"{\\rtf": "a rich text document",
    b"Rar!": "a RAR archive",
    b"7z\xbc\xaf": "a 7z archive",
    b"\x1f\x8b": "a gzip archive",
}


@dataclass(frozen=True)
class Document:
    name: str
    saved: float
    problem: str = ""  # What the file is, if it is neither a notebook nor Python.
    is_notebook: bool = False
    code: dict[int, str] = field(default_factory=dict)  # By the cell's place, from 1.
    prose: dict[int, str] = field(default_factory=dict)
    content: bytes | None = None  # If it is a module or data, which the answers may need.
    warning: str = ""  # For the teacher, if the file was not UTF-8.
    is_worksheet: bool = (
        False  # Its metadata says so. Metadata is easily lost, so False is no proof.
    )

    @cached_property
    def lesson(self) -> str:
        """The lesson of which this is a copy, or ""."""
        return "" if self.is_worksheet else lesson_with(self.prose.values())


def defines(source: str, function: str) -> bool:
    """Whether this text defines the name, even if it is not valid Python."""
    ways = [rf"def[ \t]+{function}\b", rf"{function}[ \t]*=", rf"from .* import .*\b{function}\b"]
    return function in source and _has_line([rf"^[ \t]*{way}" for way in ways], source)


def needs(code: str, path: str) -> bool:
    """Whether the code imports this module or its package, or spells out the file's name."""
    parts = path.removesuffix(".py").split("/")
    if not any(part in code for part in parts):
        return False
    name = re.escape(path.rpartition("/")[2])
    ways = [rf"""["'/]{name}""", rf"^%run .*{name}"]
    if path.endswith(".py"):
        module = rf"({'|'.join(map(re.escape, parts))})\b"
        ways += [
            rf"^[ \t]*from +{module}",
            rf"^[ \t]*import (.*,)? *{module}",
            rf"import_module\(.{module}",
        ]
    return _has_line(ways, code)


def _has_line(patterns: list[str], text: str) -> bool:
    return any(re.search(pattern, text, re.MULTILINE) for pattern in patterns)


@dataclass
class _Room:
    """The bytes that may still be read. Zips within a zip share it, or they would multiply it."""

    left: int = ONE_STUDENT.unpacked


def documents(file: File, name: str) -> list[Document]:
    """The file as a document, or each file inside it if it is a zip."""
    return list(_documents(file, name, MAX_ZIP_DEPTH, _Room()))


def _documents(file: File, name: str, depth: int, room: _Room) -> Iterator[Document]:
    if room.left < 0:
        return
    try:
        data = file.read(MAX_FILE)
        room.left -= len(data)
        if room.left < 0:
            raise ClassroomError("past the limit on what one student's zip may hold")
        if not data.startswith(_ZIP_SIGNATURES):
            yield _read(data, name, file.saved)
            return
        if not depth:
            raise ClassroomError("a zip inside too many other zips")
        inside = files_in_zip(io.BytesIO(data), ONE_STUDENT)
        if not inside:
            raise ClassroomError("an empty zip")
        if any(inner.path in _INSIDE_AN_OFFICE_DOCUMENT for inner in inside):
            raise ClassroomError("an Office document")
        for inner in inside:
            yield from _documents(inner, f"{name}/{inner.path}", depth - 1, room)
    except ClassroomError as error:
        yield Document(name, file.saved, problem=str(error))


def _read(data: bytes, name: str, saved: float) -> Document:
    for signature, kind in _SIGNATURES.items():
        if data.startswith(signature):
            raise ClassroomError(kind)
    decoded = decode(data)
    document = _from_text(decoded.text, Document(name, saved, warning=decoded.warning(name)))
    if sum(map(len, document.code.values())) > MAX_CODE:
        raise ClassroomError(f"over the limit of {MAX_CODE:,} characters of code")
    is_for_people = document.is_notebook or name.lower().endswith((".html", ".htm"))
    if is_for_people or len(data) > MAX_BESIDE:
        return document
    return replace(document, content=data)


def _from_text(text: str, document: Document) -> Document:
    text = text.replace("\r\n", "\n").replace("\r", "\n")
    start = text.lstrip()[:1]
    if not start:
        return replace(document, problem="an empty file")
    if "\0" in text:
        return replace(document, problem="a binary file")
    if start == "<":
        return replace(document, problem="a web page")
    if start == "{":
        return _notebook(text, document)
    if re.search(r"(?i)\.py\b", document.name) or re.search(r"(?m)^def \w+\(", text):
        return replace(document, code={1: restore_colab(text)})
    return replace(document, problem="plain text, with no Python function in it")


def _notebook(text: str, document: Document) -> Document:
    import nbformat

    try:
        # This reader does not validate: Jupyter opens many a notebook that breaks the schema.
        notebook = nbformat.reader.reads(text, strict=False, object_hook=_bare)
        cells = [
            (cell.cell_type == "code", cell.source.encode("utf-8", "replace").decode())
            for cell in nbformat.convert(notebook, 4).cells
        ]
    except (nbformat.reader.NotJSONError, RecursionError):
        return replace(document, problem="a notebook that is damaged or cut short")
    except Exception:  # nbformat raises whatever a missing or odd part leads to.
        return replace(document, problem="JSON, but not a notebook")
    code, prose = {}, {}
    for place, (is_code, source) in enumerate(cells, start=1):
        source = source.replace("\r\n", "\n").lstrip("\ufeff")
        if is_code:
            code[place] = source
        else:
            prose[place] = source
    is_worksheet = bool(notebook.get("is_worksheet"))
    return replace(document, is_notebook=True, code=code, prose=prose, is_worksheet=is_worksheet)


def _bare(part: dict[str, Any]) -> dict[str, Any]:
    """A part of a notebook without its outputs and metadata, which may be huge or malformed.

    Some tools delete the metadata, while nbformat expects it, so an empty one is put in.
    """
    if "cells" in part:
        is_worksheet = _says_worksheet(part.get("metadata"))
        return {"nbformat": 4, **part, "metadata": {}, "is_worksheet": is_worksheet}
    if "cell_type" in part:
        return {"source": "", **part, "metadata": {}, "outputs": [], "attachments": {}}
    return part


def _says_worksheet(metadata: object) -> bool:
    ours = metadata.get("cardlib") if isinstance(metadata, dict) else None
    return isinstance(ours, dict) and ours.get("kind") == WORKSHEET_METADATA["cardlib"]["kind"]

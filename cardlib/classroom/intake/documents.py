"""What a handed-in file is, told by its content, and the code in it."""

import io
import json
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from cardlib.classroom.errors import ClassroomError
from cardlib.classroom.intake.decoding import decode
from cardlib.classroom.intake.downloads import ONE_STUDENT, File, files_in_zip

MAX_CODE = 1_000_000  # Characters. Stored outputs do not count.
MAX_ZIP_DEPTH = 2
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


def defines(source: str, function: str) -> bool:
    """Whether this text defines the name, even if it is not valid Python."""
    pattern = rf"^[ \t]*(def[ \t]+{function}\b|{function}[ \t]*=|from .* import .*\b{function}\b)"
    return function in source and re.search(pattern, source, re.MULTILINE) is not None


def documents(file: File, name: str) -> list[Document]:
    """The file as a document, or each file inside it if it is a zip."""
    return list(_documents(file, name, MAX_ZIP_DEPTH, [ONE_STUDENT.unpacked]))


def _documents(file: File, name: str, depth: int, room: list[int]) -> Iterator[Document]:
    try:
        if room[0] < 0:
            return
        data = file.read()
        room[0] -= len(data)  # Shared by zips within zips, which could else multiply the limit.
        if room[0] < 0:
            raise ClassroomError("past the limit on what one student's zip may hold")
        if not data.startswith((b"PK\x03\x04", b"PK\x05\x06")):
            yield _read(data, name, file.saved)
            return
        if not depth:
            raise ClassroomError("a zip inside too many other zips")
        inside = files_in_zip(io.BytesIO(data), ONE_STUDENT)
        if not inside:
            raise ClassroomError("an empty zip")
        if any(inner.parts in [("[Content_Types].xml",), ("mimetype",)] for inner in inside):
            raise ClassroomError("an Office document")
        for inner in inside:
            yield from _documents(inner, "/".join([name, *inner.parts]), depth - 1, room)
    except ClassroomError as error:
        yield Document(name, file.saved, problem=str(error))


def _read(data: bytes, name: str, saved: float) -> Document:
    for signature, kind in _SIGNATURES.items():
        if data.startswith(signature):
            raise ClassroomError(kind)
    text = decode(data).replace("\r\n", "\n").replace("\r", "\n")
    start = text.lstrip()[:1]
    if not start:
        raise ClassroomError("an empty file")
    if "\0" in text:
        raise ClassroomError("a binary file")
    if start == "<":
        raise ClassroomError("a web page")
    if start == "{":
        document = _notebook(text, name, saved)
    elif re.search(r"\.py\b", name, re.IGNORECASE) or re.search(r"^def \w+\(", text, re.MULTILINE):
        document = Document(name, saved, code={1: text})
    else:
        raise ClassroomError("plain text, with no Python function in it")
    if sum(map(len, document.code.values())) > MAX_CODE:
        raise ClassroomError(f"over the limit of {MAX_CODE:,} characters of code")
    return document


def _notebook(text: str, name: str, saved: float) -> Document:
    # Not nbformat: it rejects stripped metadata, and only each cell's type and source matter.
    try:
        notebook = json.loads(text, strict=False)
    except (ValueError, RecursionError):
        raise ClassroomError("a notebook that is damaged or cut short") from None
    cells = notebook.get("cells")
    if not isinstance(cells, list):
        raise ClassroomError("JSON, but not a notebook")
    document = Document(name, saved, is_notebook=True)
    for place, cell in enumerate(cells, start=1):
        if isinstance(cell, dict):
            is_code = cell.get("cell_type", "code") == "code"
            (document.code if is_code else document.prose)[place] = _source(cell.get("source"))
    return document


def _source(source: Any) -> str:
    lines = source if isinstance(source, list) else [source]
    text = "".join(line for line in lines if isinstance(line, str))
    return text.encode("utf-8", "replace").decode().replace("\r\n", "\n").lstrip("\ufeff")

"""A learner's files as one zip, and back. archive.js runs this in the browser."""

import io
import posixpath
import zlib
from collections.abc import Iterable
from typing import Any
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile

FOLDER = "cardlib-work"
MOST_MEGABYTES = 100
NOT_WORK = (".", "__MACOSX", "__py")  # How the names of such files and folders begin.


def pack(files: Iterable[tuple[str, bytes]]) -> bytes:
    packed = io.BytesIO()
    with ZipFile(packed, "w", ZIP_DEFLATED) as archive:
        for path, content in files:
            archive.writestr(f"{FOLDER}/{path}", bytes(content))
    return packed.getvalue()


def unpack(packed: bytes) -> list[tuple[str, bytes]]:
    """The files of a download, or of a zipped course folder, without the folders around them."""
    with ZipFile(io.BytesIO(packed)) as archive:
        entries = [entry for entry in archive.infolist() if _is_work(entry.filename)]
        if sum(entry.file_size for entry in entries) > MOST_MEGABYTES * 10**6:
            raise ValueError(f"It holds more than {MOST_MEGABYTES} MB")
        if not any(entry.filename.endswith(".ipynb") for entry in entries):
            raise ValueError("It holds no notebook")
        top = posixpath.commonpath([posixpath.dirname(entry.filename) for entry in entries])
        return [(entry.filename.removeprefix(f"{top}/"), archive.read(entry)) for entry in entries]


def _is_work(path: str) -> bool:
    """Not a folder's own entry, which ends in "/", nor anything hidden or made by a program."""
    return all(part and not part.startswith(NOT_WORK) for part in path.split("/"))


def answer(action: str, argument: Any) -> dict[str, object]:
    """Do "pack" or "unpack". A bad zip gives words for the learner in place of a traceback."""
    try:
        return {"result": pack(argument) if action == "pack" else unpack(bytes(argument))}
    except (BadZipFile, RuntimeError, ValueError, zlib.error) as error:
        return {"error": f"{error}. Choose the {FOLDER}.zip that you downloaded."}

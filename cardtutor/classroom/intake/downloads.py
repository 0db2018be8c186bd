"""The files in a folder or a zip, within limits. A zip is read in memory, never unpacked."""

import io
import os
import re
import zipfile
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import datetime
from functools import cache, partial
from pathlib import Path
from typing import IO

from cardtutor.classroom.errors import ClassroomError
from cardtutor.classroom.intake.decoding import decode
from cardtutor.classroom.safe_text import one_line

MB = 1_000_000
MAX_FILE = 25 * MB
_ONE_FILE = (".ipynb", ".py")
_IS_ENCRYPTED, _NAME_IS_UTF8 = 0x1, 0x800  # Bits of the flags of a zip's entry.
_CLUTTER = {"__macosx", "__pycache__", "thumbs.db", "desktop.ini", "venv", "site-packages"}


@dataclass(frozen=True)
class Allowance:
    packed: int
    unpacked: int
    files: int


WHOLE_CLASS = Allowance(packed=500 * MB, unpacked=2000 * MB, files=20_000)
ONE_STUDENT = Allowance(packed=MAX_FILE, unpacked=100 * MB, files=1000)


@dataclass(frozen=True)
class File:
    parts: tuple[str, ...]
    saved: float
    read: Callable[[int], bytes]  # Up to a limit. It raises ClassroomError with what the file is.

    @property
    def path(self) -> str:
        return "/".join(self.parts)


def label_of(download: Path) -> str:
    """What the teacher called a download, which may be a student's name."""
    path = download.resolve()
    if path.is_dir():
        return one_line(path.name)
    return one_line(path.parent.name if path.suffix.lower() in _ONE_FILE else path.stem)


@contextmanager
def open_download(path: Path, leave_out: Collection[Path] = ()) -> Iterator[list[File]]:
    if path.is_dir():
        yield _files_in_folder(path, {other.resolve() for other in leave_out})
    elif not path.is_file():
        raise ClassroomError(f"There is no folder or zip at {path}.")
    elif path.suffix.lower() in _ONE_FILE:
        yield [
            File((one_line(path.name),), path.stat().st_mtime, partial(_read_file, path.resolve()))
        ]
    else:
        with path.open("rb") as stream:
            try:
                files = files_in_zip(stream, WHOLE_CLASS)
            except ClassroomError as error:
                raise ClassroomError(f"{path} is {error}.") from None
            yield files


def files_in_zip(stream: IO[bytes], allowed: Allowance) -> list[File]:
    _check_limit(stream.seek(0, io.SEEK_END) / MB, allowed.packed / MB, "a zip", "MB")
    try:
        archive = zipfile.ZipFile(stream)
    except Exception:  # zipfile raises half a dozen kinds of error on a damaged file.
        raise ClassroomError("not a zip, or a zip that was cut short") from None
    entries = [entry for entry in archive.infolist() if not entry.filename.endswith(("/", "\\"))]
    _check_limit(len(entries), allowed.files, "a zip", "files")
    unpacked = sum(entry.file_size for entry in entries)
    _check_limit(unpacked / MB, allowed.unpacked / MB, "a zip", "MB when unpacked")
    files = []
    for entry in entries:
        parts = _parts(entry)
        if parts and not any(map(_is_clutter, parts)):
            files.append(File(parts, _saved(entry), partial(_read_entry, archive, entry)))
    return files


def _files_in_folder(root: Path, leave_out: set[Path]) -> list[File]:
    def wanted(path: Path) -> bool:
        return not _is_clutter(path.name) and path not in leave_out

    root, files = root.resolve(), []
    for folder, subfolders, names in os.walk(root):
        subfolders[:] = sorted(name for name in subfolders if wanted(Path(folder, name)))
        links = [name for name in subfolders if Path(folder, name).is_symlink()]
        for path in filter(wanted, (Path(folder, name) for name in sorted(names + links))):
            # As bytes, so that the locale cannot make two names one.
            parts = tuple(_name(os.fsencode(part)) for part in path.relative_to(root).parts)
            files.append(File(parts, path.lstat().st_mtime, partial(_read_file, path)))
        _check_limit(len(files), WHOLE_CLASS.files, f"{root} is a folder", "files")
    return files


def _check_limit(amount: float, limit: float, what: str, unit: str) -> None:
    if amount > limit:
        raise ClassroomError(f"{what} over the limit of {limit:,g} {unit}")


def _is_clutter(name: str) -> bool:
    return name.startswith((".", "~$")) or name.lower() in _CLUTTER


def _parts(entry: zipfile.ZipInfo) -> tuple[str, ...]:
    # Unless a name is marked as UTF-8, zipfile reads it as cp437. macOS leaves out the mark.
    name = entry.filename.encode("utf-8" if entry.flag_bits & _NAME_IS_UTF8 else "cp437", "replace")
    return tuple(_name(part) for part in re.split(rb"[/\\]", name) if part.strip(b". "))


@cache  # A folder's name comes with each of its files.
def _name(raw: bytes) -> str:
    return one_line(decode(raw, among=["utf-8", "cp437"]).text)


def _saved(entry: zipfile.ZipInfo) -> float:
    try:
        return datetime(*entry.date_time).timestamp()
    except (ValueError, OSError):
        return 0


def _read_entry(archive: zipfile.ZipFile, entry: zipfile.ZipInfo, most: int) -> bytes:
    _check_limit(entry.file_size / MB, most / MB, "a file", "MB")
    if entry.flag_bits & _IS_ENCRYPTED:
        raise ClassroomError("locked with a password")
    # zipfile bounds what it unpacks at one go for these two methods alone.
    if entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise ClassroomError("packed by an unusual method")
    try:
        with archive.open(entry) as stream:
            return stream.read(entry.file_size + 1)
    except Exception:
        raise ClassroomError("damaged inside its zip") from None


def _read_file(path: Path, most: int) -> bytes:
    if path.is_symlink() or not path.is_file():  # A link could lead to the answer key.
        raise ClassroomError("a link, not a file")
    try:
        _check_limit(path.stat().st_size / MB, most / MB, "a file", "MB")
        return path.read_bytes()
    except OSError as error:
        raise ClassroomError(f"not readable ({error.strerror})") from None

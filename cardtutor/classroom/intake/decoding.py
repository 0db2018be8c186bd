"""Bytes to text."""

from collections.abc import Sequence
from typing import NamedTuple

import chardet

# What editors and spreadsheets save. Among all encodings, a short file suits too many.
SAVED_AS = (
    *("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "mac-roman"),
    *(f"cp{page}" for page in (874, 932, 949, *range(1250, 1259))),
    *("gb18030", "big5"),
)


class Decoded(NamedTuple):
    text: str
    encoding: str

    @property
    def is_utf8(self) -> bool:
        return self.encoding.lower() in ("ascii", "utf-8", "utf-8-sig")

    def warning(self, name: object) -> str:
        """What to tell the teacher about the file of this name, if anything."""
        doubt = f"{name} is not UTF-8. It was read as {self.encoding}, so check any accents in it."
        return "" if self.is_utf8 else doubt


def decode(data: bytes, among: Sequence[str] = SAVED_AS) -> Decoded:
    found = chardet.detect(
        data, include_encodings=among, max_bytes=len(data) + 1, no_match_encoding=among[-1]
    )
    encoding = found["encoding"] or "utf-8"  # chardet names none for binary data.
    return Decoded(data.decode(encoding, "replace"), encoding)

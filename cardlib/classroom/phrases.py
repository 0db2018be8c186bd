"""Other people's text: reading it in any usual encoding, and passing it on safely."""

import codecs
import re
import sys
import unicodedata

_BOMS = [
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF8, "utf-8-sig"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
]
_CONTROLS = re.compile("[\x00-\x1f\x7f-\x9f\u200b\u202a-\u202e\u2066-\u2069\ufeff]")


class ClassroomError(ValueError):
    """Something that the teacher can put right. The message says what."""


def decode(data: bytes) -> str:
    """Text as an editor or a spreadsheet saved it, whatever this machine's locale."""
    for mark, encoding in _BOMS:
        if data.startswith(mark):
            return data.decode(encoding, "replace").lstrip("\ufeff")
    for offset, encoding in enumerate(["utf-16-be", "utf-16-le"]):
        if data[offset:200:2].count(0) > len(data[:200]) / 4:
            return data.decode(encoding, "replace")
    try:
        return data.decode("utf-8")
    except UnicodeDecodeError:
        return data.decode("cp1252", "replace")


def one_line(text: str, most: int = 200) -> str:
    """A name or a message, without what could upset a terminal, a file or a page."""
    text = unicodedata.normalize("NFC", text[: most * 4].encode("utf-8", "replace").decode())
    text = " ".join(_CONTROLS.sub(" ", text).split())
    return text if len(text) <= most else text[: most - 3] + "..."


def file_name(text: str) -> str:
    """A name that any system takes for a file.

    >>> file_name("../Zoë <b>"), file_name("CON")
    ('Zoë b', 'CON_')
    """
    name = one_line(re.sub(r'[<>:"/\\|?*]', " ", text), 50).strip(". ") or "unnamed"
    reserved = re.match(r"(con|prn|aux|nul|com\d|lpt\d)(?=\.|$)", name, re.IGNORECASE)
    return f"{reserved[0]}_{name[reserved.end() :]}" if reserved else name


def number(value: float) -> str:
    """Marks to two decimals at most.

    >>> number(10.0), number(20 / 3)
    ('10', '6.67')
    """
    return f"{value:.2f}".rstrip("0").rstrip(".")


def counted(count: float, noun: str) -> str:
    return f"{number(count)} {noun}{'' if count == 1 else 's'}"


def say(message: str = "") -> None:
    """Print, on a console of any encoding."""
    encoding = getattr(sys.stdout, "encoding", None) or "utf-8"
    print(message.encode(encoding, "backslashreplace").decode(encoding), flush=True)

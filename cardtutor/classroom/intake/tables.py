"""Tables as spreadsheets and people really save them, and as spreadsheets safely open them."""

import csv
import io
import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Sequence
from pathlib import Path

from cardtutor.classroom.errors import ClassroomError
from cardtutor.classroom.intake.decoding import Decoded, decode

MAX_TABLE = 10_000_000
_NUMBER = re.compile(r"[-+]?(\d+[.,]?\d*|[.,]\d+)([eE][-+]?\d{1,2})?")
_FORMULA = ("=", "+", "-", "@")


def read_table(path: Path) -> tuple[list[list[str]], Decoded]:
    """The rows that have anything in them, all of one length, and how the file was read."""
    if not path.is_file():
        raise ClassroomError(f"There is no file at {path}.")
    if path.stat().st_size > MAX_TABLE:
        raise ClassroomError(f"{path} is over the limit of {MAX_TABLE // 1_000_000} MB.")
    data = path.read_bytes()
    decoded = decode(data.removesuffix(b"\x1a"))  # DOS's mark for the end of a file.
    text = decoded.text
    if data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0", b"%PDF")) or "\0" in text:
        raise ClassroomError(f"{path} is not a text file. Save it as CSV (UTF-8), and try again.")
    text = re.sub(r'\A"?sep=."?[,;\t]*[\r\n]+', "", text)
    try:
        rows = max((_split(text, separator) for separator in ",;\t|"), key=_regularity)
    except csv.Error as error:
        raise ClassroomError(f"{path} cannot be read as a table: {error}.") from None
    width = max(map(len, rows), default=0)
    return [row + [""] * (width - len(row)) for row in rows if any(row)], decoded


def _split(text: str, separator: str) -> list[list[str]]:
    reader = csv.reader(io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True)
    return [[_as_typed(cell.strip()) for cell in row] for row in reader if row]


def _regularity(rows: list[list[str]]) -> tuple[bool, int, int]:
    """The right separator splits most rows, and into one number of cells."""
    widths = Counter(len(row) for row in rows if len(row) > 1)
    width, count = widths.most_common(1)[0] if widths else (0, 0)
    has_commas = any("," in cell for row in rows for cell in row)  # "Last, First;" has them too.
    return widths.total() * 2 >= len(rows), count, width + has_commas


def _as_typed(cell: str) -> str:
    """Undo the two ways in which a cell is marked as text."""
    if cell.startswith('="') and cell.endswith('"'):
        return cell[2:-1]
    return cell[1:] if re.match(r"'[-=+@\d]", cell) else cell


def heading(cell: str) -> str:
    """A column's name, without the differences that do not matter.

    >>> heading(" Full_Name ")
    'fullname'
    """
    return re.sub(r"[\W_]", "", cell.casefold())


def read_number(cell: str) -> float | None:
    """A number with a decimal point or comma, or None.

    >>> read_number("7,5"), read_number("EX")
    (7.5, None)
    """
    cell = unicodedata.normalize("NFKC", cell)  # A Chinese keyboard types wide digits and stops.
    return float(cell.replace(",", ".")) if _NUMBER.fullmatch(cell) else None


def as_text(cell: str) -> str:
    """A cell that no spreadsheet will run as a formula.

    >>> as_text("=1+1"), as_text("-"), as_text("-2")
    ("'=1+1", '-', '-2')
    """
    harmless = cell == "-" or read_number(cell) is not None
    return f"'{cell}" if cell.lstrip().startswith(_FORMULA) and not harmless else cell


def table_bytes(rows: Iterable[Sequence[str]]) -> bytes:
    """CSV, with the byte-order mark that makes Excel read it as UTF-8."""
    text = io.StringIO()
    csv.writer(text).writerows(rows)
    return text.getvalue().encode("utf-8-sig")

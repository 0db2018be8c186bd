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
# Digits in groups, such as 12,000 or 1 234,50. India groups all but the last three in twos.
_GROUPED = re.compile(
    r"(?P<whole>[1-9]\d{0,2}(?P<separator>[,. '’])(\d{2,3}(?P=separator))*\d{3})"
    r"((?!(?P=separator))[.,](?P<decimals>\d+))?"
)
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
    # Excel takes a first line such as "sep=;" as a setting.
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
    """How well a separator has split a table. The higher, the better, comparing from the left."""
    widths = Counter(len(row) for row in rows if len(row) > 1)
    splits_most_rows = widths.total() * 2 >= len(rows)
    width, rows_of_that_width = widths.most_common(1)[0] if widths else (0, 0)
    # A comma splits "Last, First;A" as evenly as a semicolon does, so the semicolon gets a bonus.
    if any("," in cell for row in rows for cell in row):
        width += 1
    return splits_most_rows, rows_of_that_width, width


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


def readings(cell: str) -> list[float]:
    """Every number that the cell may mean. A comma or a point can mark decimals or thousands.

    >>> readings("7,5"), readings("1,000.5"), readings("12,000"), readings("EX")
    ([7.5], [1000.5], [12.0, 12000.0], [])
    """
    cell = unicodedata.normalize("NFKC", cell)  # A Chinese keyboard types wide digits and stops.
    values = []
    if _NUMBER.fullmatch(cell):
        values.append(float(cell.replace(",", ".")))
    if grouped := _GROUPED.fullmatch(cell):
        whole = grouped["whole"].replace(grouped["separator"], "")
        values.append(float(f"{whole}.{grouped['decimals'] or 0}"))
    return values


def read_number(cell: str) -> float | None:
    """The first of the cell's readings, or None. Use `readings` where thousands are possible.

    >>> read_number("7,5"), read_number("EX")
    (7.5, None)
    """
    values = readings(cell)
    return values[0] if values else None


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

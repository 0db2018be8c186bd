"""Numbers as they are written in marks and sentences."""

from cardlib.classroom.errors import ClassroomError as ClassroomError
from cardlib.classroom.safe_text import file_name as file_name
from cardlib.classroom.safe_text import one_line as one_line

say = print


def number(value: float) -> str:
    """Marks to two decimals at most.

    >>> number(10.0), number(20 / 3)
    ('10', '6.67')
    """
    return f"{value:.2f}".rstrip("0").rstrip(".")


def counted(count: float, noun: str) -> str:
    return f"{number(count)} {noun}{'' if count == 1 else 's'}"


def listed(label: str, names: list[str]) -> list[str]:
    """A line that names them, or no line if there are none."""
    return [f"{label}: {'; '.join(names)}"] if names else []

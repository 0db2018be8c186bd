"""Whether a notebook is a copy of a lesson, told by its text. Its file's name plays no part."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache

from cardtutor.course import lessons

# A copy has at least this share of its lesson's lines of text. A student may have deleted cells,
# and another release words the lesson differently, but two lessons have next to no lines in common.
_SHARE_OF_A_COPY = 0.25
# The line under a worksheet's title, and the heading of one of its tasks. Released worksheets have
# no metadata, so these two patterns must go on matching them.
_WORKSHEET_LINE = re.compile(
    r"\d+ exercises?, [\d.]+ points?\.|## \d+\. `\w+\(.*\)` \([\d.]+ points?\)"
)


@dataclass(frozen=True)
class _Lesson:
    name: str
    title: str
    lines: frozenset[str]


@cache
def lesson_names() -> list[str]:
    return [path.stem for path in lessons.originals()]


def lesson_with(prose: Iterable[str]) -> str:
    """The name of the lesson that has these Markdown cells, or "" if none has."""
    lines = _lines(prose)
    if not lines or any(_WORKSHEET_LINE.fullmatch(line) for line in lines):
        return ""

    def share(lesson: _Lesson) -> float:
        return len(lesson.lines.intersection(lines)) / len(lesson.lines)

    closest = max(_lessons(), key=share)
    if share(closest) >= _SHARE_OF_A_COPY:
        return closest.name
    # A copy that was cut down to its code still has the title, and some of the text.
    for lesson in _lessons():
        if lines[0] == lesson.title and not lesson.lines.isdisjoint(lines[1:]):
            return lesson.name
    return ""


@cache
def _lessons() -> list[_Lesson]:
    import nbformat

    found = []
    for path in lessons.originals():
        cells = nbformat.v4.reads(path.read_bytes()).cells
        lines = _lines(cell.source for cell in cells if cell.cell_type == "markdown")
        found.append(_Lesson(path.stem, title=lines[0], lines=frozenset(lines)))
    return found


def _lines(cells: Iterable[str]) -> list[str]:
    return [line.strip() for cell in cells for line in cell.splitlines() if line.strip()]

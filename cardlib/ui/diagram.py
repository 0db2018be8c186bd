"""The whole trick decision, under the standard rules, as a diagram."""

from collections.abc import Iterator
from typing import NamedTuple

from cardlib.ui.faces import svg_url
from cardlib.ui.markup import Markup, tag
from cardlib.ui.rich import Rich


class Fork(NamedTuple):
    question: str
    yes: "Fork | str"
    no: "Fork | str"


DECISION = Fork(
    "Are you leading?",
    "Any card",
    Fork(
        "Do you hold\nthe led suit?",
        Fork(
            "Has a trump\nbroken the trick?",
            "Any card of\nthe led suit",
            Fork(
                "Can you beat the led suit's\nhighest card on the table?",
                "A card of the led suit\nthat beats it",
                "Any card of\nthe led suit",
            ),
        ),
        Fork(
            "Do you hold\na trump?",
            Fork(
                "Can you beat every trump\non the table?",
                "A trump that\nbeats them all",
                "Any trump",
            ),
            "Any card",
        ),
    ),
)

# "Yes" goes right and "no" goes down. Every answer is in the last column.
_COLUMNS = (16, 236, 496)
_WIDTHS = (160, 200, 180)
_TOP, _ROW, _HEIGHT = 36, 80, 50
_LINE = "#555"


def trick_diagram() -> Rich:
    """Which cards may be played, in four questions at most."""
    parts: list[Markup] = []
    rows = _draw(DECISION, 0, 0, parts)
    width, height = _COLUMNS[-1] + _WIDTHS[-1] + 16, _TOP + (rows - 1) * _ROW + _HEIGHT + 16
    url = svg_url(
        f"0 0 {width} {height}",
        tag("rect", width=width, height=height, rx=10, fill="#fff"),
        tag(
            "g",
            _text("Start here", _COLUMNS[0] + _WIDTHS[0] // 2, 25, font_weight=700),
            _text("You may play", _COLUMNS[-1] + _WIDTHS[-1] // 2, 25, font_weight=700),
            *parts,
            style="font:15px Arial,sans-serif;text-anchor:middle",
        ),
    )
    outline = [line.replace("\n", " ") for line in _outline(DECISION, "", 0)]
    alt = "A diagram of which cards you may play. " + " ".join(map(str.strip, outline))
    return Rich("\n".join(outline), tag("img", alt=alt, width=width, src=url), edge="")


def _outline(node: Fork | str, answer: str, depth: int) -> Iterator[str]:
    if isinstance(node, str):
        yield f"{'  ' * depth}{answer}Play {node[0].lower()}{node[1:]}."
    else:
        yield f"{'  ' * depth}{answer}{node.question}"
        yield from _outline(node.yes, "Yes: ", depth + 1)
        yield from _outline(node.no, "No: ", depth + 1)


def _draw(node: Fork | str, column: int, row: int, parts: list[Markup]) -> int:
    """Add a node and all that follows it. Return the next free row."""
    if isinstance(node, str):
        parts += _box(node, -1, row, fill="#17593a", ink="#fff", rounding=_HEIGHT // 2)
        return row + 1
    parts += _box(node.question, column, row, fill="#eef3f8", ink="#111", rounding=4)
    left, width, top = _COLUMNS[column], _WIDTHS[column], _TOP + row * _ROW
    centre, middle = left + width // 2, top + _HEIGHT // 2

    end = _COLUMNS[-1 if isinstance(node.yes, str) else column + 1]
    parts += [_arrow(f"M{left + width} {middle}H{end}m-8-5l8 5l-8 5")]
    parts += [_text("yes", left + width + 24, middle - 7)]
    below = _draw(node.yes, column + 1, row, parts)

    down, next_top = f"M{centre} {top + _HEIGHT}", _TOP + below * _ROW
    if isinstance(node.no, str):
        parts += [_arrow(f"{down}V{next_top + _HEIGHT // 2}H{_COLUMNS[-1]}m-8-5l8 5l-8 5")]
    else:
        parts += [_arrow(f"{down}V{next_top}m-5-8l5 8l5-8")]
    parts += [_text("no", centre + 18, top + _HEIGHT + 18)]
    return _draw(node.no, column, below, parts)


def _box(text: str, column: int, row: int, *, fill: str, ink: str, rounding: int) -> list[Markup]:
    left, width, top = _COLUMNS[column], _WIDTHS[column], _TOP + row * _ROW
    lines = text.splitlines()
    first = top + _HEIGHT // 2 + 14 - 9 * len(lines)
    shape = {"x": left, "y": top, "width": width, "height": _HEIGHT, "rx": rounding}
    return [
        tag("rect", **shape, fill=fill, stroke=_LINE),
        *(_text(line, left + width // 2, first + 18 * n, fill=ink) for n, line in enumerate(lines)),
    ]


def _text(text: str, x: int, y: int, **look: object) -> Markup:
    return tag("text", text, x=x, y=y, **look)


def _arrow(path: str) -> Markup:
    return tag("path", d=path, fill="none", stroke=_LINE, stroke_width=1.5)

"""The whole trick decision, under the standard rules, as a diagram."""

import textwrap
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
        "Do you hold the led suit?",
        Fork(
            "Has a trump broken the trick?",
            "Any card of the led suit",
            Fork(
                "Can you beat the led suit's highest card on the table?",
                "A card of the led suit that beats it",
                "Any card of the led suit",
            ),
        ),
        Fork(
            "Do you hold a trump?",
            Fork(
                "Can you beat every trump on the table?",
                "A trump that beats them all",
                "Any trump",
            ),
            "Any card",
        ),
    ),
)


class Layout(NamedTuple):
    """In pixels. "Yes" goes right and "no" goes down. Every answer is in the last column."""

    lefts: tuple[int, int, int]
    widths: tuple[int, int, int]
    letters: tuple[int, int, int]  # On one line of a box.
    height: int  # Of a box.
    type_size: int


_WIDE = Layout((16, 226, 496), (160, 220, 180), (16, 27, 19), 50, 15)
_NARROW = Layout((6, 110, 244), (74, 104, 84), (8, 15, 11), 66, 13)
_TOP, _GAP = 36, 30
_LINE = "#555"
# Arrowheads, as SVG path commands to follow the end of a line.
_HEAD_RIGHT = "m-8-5l8 5l-8 5"
_HEAD_DOWN = "m-5-8l5 8l5-8"


def trick_diagram() -> Rich:
    """Which cards may be played, in four questions at most."""
    outline = list(_outline(DECISION, "", 0))
    alt = "A diagram of which cards you may play. " + " ".join(map(str.strip, outline))
    wide, narrow = _DiagramSvg(_WIDE), _DiagramSvg(_NARROW)
    picture = tag(
        "picture",
        tag("source", media="(max-width:600px)", srcset=narrow.url),
        tag("img", alt=alt, width=wide.width, src=wide.url),
    )
    return Rich("\n".join(outline), picture, edge="")


def _outline(node: Fork | str, answer: str, depth: int) -> Iterator[str]:
    if isinstance(node, str):
        yield f"{'  ' * depth}{answer}Play {node[0].lower()}{node[1:]}."
    else:
        yield f"{'  ' * depth}{answer}{node.question}"
        yield from _outline(node.yes, "Yes: ", depth + 1)
        yield from _outline(node.no, "No: ", depth + 1)


class _DiagramSvg:
    def __init__(self, layout: Layout) -> None:
        self._layout = layout
        self._parts: list[Markup] = []
        for title, column in ("Start here", 0), ("You may play", -1):
            self._text(title, self._centre(column), 25, font_weight=700)
        self.width = layout.lefts[0] + layout.lefts[-1] + layout.widths[-1]
        height = self._draw(DECISION, 0, _TOP) - _GAP // 2
        font = f"font:{layout.type_size}px Arial,sans-serif;text-anchor:middle"
        self.url = svg_url(
            f"0 0 {self.width} {height}",
            tag("rect", width=self.width, height=height, rx=10, fill="#fff"),
            tag("g", *self._parts, style=font),
        )

    def _draw(self, node: Fork | str, column: int, top: int) -> int:
        """Add a node and all that follows it. Return the top of the next free row."""
        lefts, widths, _, height, _ = self._layout
        if isinstance(node, str):
            self._box(node, -1, top, fill="#17593a", ink="#fff", rounding=16)
            return top + height + _GAP
        self._box(node.question, column, top, fill="#eef3f8", ink="#111", rounding=4)
        right, centre, middle = lefts[column] + widths[column], self._centre(column), height // 2

        end = lefts[-1 if isinstance(node.yes, str) else column + 1]
        self._arrow(f"M{right} {top + middle}H{end}{_HEAD_RIGHT}")
        self._text("yes", right + 15, top + middle - 9)
        below = self._draw(node.yes, column + 1, top)

        down = f"M{centre} {top + height}"
        if isinstance(node.no, str):
            self._arrow(f"{down}V{below + middle}H{lefts[-1]}{_HEAD_RIGHT}")
        else:
            self._arrow(f"{down}V{below}{_HEAD_DOWN}")
        self._text("no", centre + 18, top + height + 18)
        return self._draw(node.no, column, below)

    def _centre(self, column: int) -> int:
        return self._layout.lefts[column] + self._layout.widths[column] // 2

    def _box(self, text: str, column: int, top: int, *, fill: str, ink: str, rounding: int) -> None:
        lefts, widths, letters, height, type_size = self._layout
        shape = {"x": lefts[column], "y": top, "width": widths[column], "height": height}
        self._parts.append(tag("rect", **shape, rx=rounding, fill=fill, stroke=_LINE))
        lines, spacing = textwrap.wrap(text, letters[column]), type_size + 2
        first = top + (height - spacing * len(lines)) // 2 + type_size - 1
        for number, line in enumerate(lines):
            self._text(line, self._centre(column), first + spacing * number, fill=ink)

    def _text(self, text: str, x: int, y: int, **look: object) -> None:
        self._parts.append(tag("text", text, x=x, y=y, **look))

    def _arrow(self, path: str) -> None:
        self._parts.append(tag("path", d=path, fill="none", stroke=_LINE, stroke_width=1.5))

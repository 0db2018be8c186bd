"""A chart as a notebook output: a small PNG, its alt text, and its numbers as text.

nbval ignores a PNG, whose pixels change with matplotlib's version, and compares the text.
"""

import base64
import zlib
from collections.abc import Iterable
from dataclasses import dataclass

from IPython.display import publish_display_data

from cardlib.ui.markup import Markup, tag
from cardlib.ui.rich import Rich, line, together

_SHOWN_WIDTH = 520  # Pixels.
_LISTED = 8
_NOT_DRAWN = "This chart needs matplotlib, which could not be loaded here. These are its numbers."

# JupyterLab gives a PNG output no alt text, and a PNG inside HTML would be compared pixel by pixel.
# So the fold under the chart hands its first paragraph to the image above it.
_PASS_ALT_UP = Markup(
    "{const f=document.currentScript?.closest('.jp-OutputArea-child');"
    "f?.previousElementSibling?.querySelector('img')"
    "?.setAttribute('alt',f.querySelector('p').textContent)}"
)


@dataclass(frozen=True, repr=False)
class Chart:
    """`png` is the picture, which is empty without matplotlib, and `alt` says what it shows."""

    png: bytes
    alt: str
    _numbers: tuple[str, ...]
    _table: Rich  # Stands in for a missing picture.

    def __repr__(self) -> str:
        return "\n".join([f"Chart: {self.alt}", *self._numbers])

    def _ipython_display_(self) -> None:
        if not self.png:
            numbers = together(line(_NOT_DRAWN), self._table)
            publish_display_data({"text/html": numbers._repr_html_(), "text/plain": numbers.text})
            return
        fold = tag(
            "details",
            tag("summary", "The chart in words", style="font-size:90%;cursor:pointer"),
            *(tag("p", text) for text in (self.alt, *self._numbers)),
            tag("script", _PASS_ALT_UP),
            class_="mathjax_ignore",
        )
        # A notebook holds a PNG as base64. ipykernel would encode bytes, but JupyterLite does not.
        encoded = base64.b64encode(self.png).decode("ascii")
        publish_display_data(
            {"image/png": encoded, "text/plain": repr(self)},
            {"image/png": {"width": _SHOWN_WIDTH, "alt": self.alt}},
        )
        publish_display_data({"text/html": str(fold), "text/plain": ""})


def summary(numbers: Iterable[float]) -> str:
    """The numbers, or if they are many their outline and a checksum that any change alters.

    >>> summary([1, 0.5])
    '1, 0.5'
    """
    values = list(numbers)
    listed = ", ".join(map(_six_figures, values))
    if len(values) <= _LISTED:
        return listed
    first, last, low, high = map(_six_figures, (values[0], values[-1], min(values), max(values)))
    return (
        f"{len(values):,} values from {first} to {last}, lowest {low}, highest {high} "
        f"(checksum {zlib.crc32(listed.encode('ascii')):08x})"
    )


def _six_figures(number: float) -> str:
    return str(int(number)) if float(number).is_integer() else f"{number:.6g}"

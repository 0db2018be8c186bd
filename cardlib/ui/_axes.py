"""The course's one chart style: frame, axes, marks and legend."""

import textwrap
from collections.abc import Callable
from typing import Any, TypeAlias

from matplotlib.axes import Axes
from matplotlib.axis import Axis
from matplotlib.figure import Figure
from matplotlib.ticker import FixedLocator, FuncFormatter, LogLocator, NullFormatter

Series: TypeAlias = dict[str, dict[str, Any]]

INK = "#222222"
_WIDTH = 7.4  # Inches.
CHARACTERS_ACROSS = 72
_LOG_SLACK = 1.5  # How far a log scale is marked beyond its shortest and longest bars.


def literal(text: str) -> str:
    """matplotlib reads $...$ as a formula. The sign of a timing is only for text."""
    return text.replace("$", r"\$").replace("◷", "").strip()


def frame(title: str, xlabel: str, ylabel: str, height: float) -> tuple[Figure, Axes]:
    figure = Figure(figsize=(_WIDTH, height), layout="constrained")
    heading = literal(textwrap.fill(title, 62))
    figure.suptitle(heading, x=0.01, ha="left", fontsize=13, fontweight="bold", color=INK)
    axes = figure.add_subplot(facecolor="white", axisbelow=True)
    axes.set_xlabel(literal(xlabel), fontsize=11.5, color=INK)
    axes.set_ylabel(literal(textwrap.fill(ylabel, int(height * 9))), fontsize=11.5, color=INK)
    axes.tick_params(which="both", labelsize=10.5, colors=INK, length=0, pad=5)
    for side, spine in axes.spines.items():
        spine.set(visible=side in ("left", "bottom"), color="#888888")
    return figure, axes


def fit_bars(
    axes: Axes, series: Series, write: Callable[[Any], str], *, upright: bool, log: bool
) -> None:
    """Leave room for the value on the longest bar, and on a log scale show the shortest."""
    numbers = [number for bars in series.values() for number in bars.values()]
    spare = 0.12 if upright else 0.04 + 0.022 * max(len(write(number)) for number in numbers)
    (axes.set_ymargin if upright else axes.set_xmargin)(spare)
    if not upright:
        axes.invert_yaxis()
    if log:
        floor = min(n for n in numbers if n > 0) / _LOG_SLACK
        ceiling = floor * (max(numbers) / floor) ** (1 + spare)
        (axes.set_ylim if upright else axes.set_xlim)(floor, ceiling)
        ticks = _log_ticks(floor, max(numbers) * _LOG_SLACK)
        (axes.yaxis if upright else axes.xaxis).set_major_locator(FixedLocator(ticks))
        for text in axes.texts:  # A zero has no place on this scale, so its value sits on the axis.
            x, y = text.xy  # type: ignore[attr-defined]
            text.xy = (x, max(y, floor)) if upright else (max(x, floor), y)  # type: ignore[attr-defined]


def _log_ticks(low: float, high: float) -> list[float]:
    """Powers of ten, and steps between them if there would be fewer than two."""
    for steps in [(1,), (1, 2, 3, 5)]:
        ticks = [n for n in LogLocator(subs=steps).tick_values(low, high) if low <= n <= high]
        if len(ticks) > 1:
            break
    return ticks


def mark(axes: Axes, text: str, x: float, y: float, *, leftwards: bool) -> None:
    axes.plot(x, y, "o", color=INK)
    axes.set_ymargin(0.12)
    axes.annotate(
        literal(text),
        (x, y),
        (-6, 5) if leftwards else (6, -7),
        textcoords="offset points",
        ha="right" if leftwards else "left",
        va="bottom" if leftwards else "top",
        fontsize=10.5,
        color=INK,
    )


def number_axis(axis: Axis, write: Callable[[Any], str], grid: bool = True) -> None:
    percent = write(1).startswith("100") and write(1).endswith("%")

    def tick(number: float, _: int) -> str:
        if percent:
            return f"{number * 100:g}%"
        return f"{number:,.0f}" if abs(number) >= 1000 else f"{number:g}"

    axis.set_major_formatter(FuncFormatter(tick))
    axis.set_minor_formatter(NullFormatter())
    if grid:
        axis.grid(True, color="#e4e4e4")


def legend(figure: Figure, axes: Axes) -> None:
    handles, names = axes.get_legend_handles_labels()
    fitting = (CHARACTERS_ACROSS + 8) // (max(map(len, names), default=0) + 8)
    columns = max(1, min(len(names), fitting))
    # matplotlib fills column by column, and people read row by row.
    order = sorted(range(len(names)), key=lambda place: place % columns)
    figure.legend(
        [handles[place] for place in order],
        [names[place] for place in order],
        loc="outside lower center",
        ncols=columns,
        frameon=False,
        fontsize=10.5,
        labelcolor=INK,
    )

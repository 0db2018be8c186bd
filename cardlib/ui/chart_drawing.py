"""Charts drawn in the course's one style. Nothing here touches pyplot or its settings."""

import io
import textwrap
from collections.abc import Callable
from typing import Any

from matplotlib.axes import Axes
from matplotlib.axis import Axis
from matplotlib.figure import Figure
from matplotlib.ticker import FixedLocator, FuncFormatter, LogLocator, MaxNLocator, NullFormatter
from PIL import Image

from cardlib.ui.chart_data import Bars, Lines, plain_number

# Okabe and Ito's colours survive colour blindness; hatches and dashes survive having none.
_COLOURS = ("#0072b2", "#e69f00", "#009e73", "#cc79a7", "#56b4e9", "#d55e00")
_HATCHES = ("", "//", "..", "\\\\", "xx", "--")
_DASHES = ("-", "--", "-.", ":", (0, (6, 2, 1, 2, 1, 2)), (0, (9, 3)))
_INK = "#222222"
# Narrow, with large type: shrunk to a phone's 330 pixels, letters are still 11 pixels high.
_WIDTH, _TYPE, _DPI = 4.6, 11, 180  # Inches, points, and dots an inch.
_CHARACTERS_ACROSS = 42
_LOG_SLACK = 1.5  # How far a log scale is marked beyond its shortest and longest bars.


def png(chart: Bars | Lines) -> bytes:
    """On white, so that it reads in a dark theme, and with a palette, which halves its size."""
    full, small = io.BytesIO(), io.BytesIO()
    draw(chart).savefig(full, format="png", dpi=_DPI, facecolor="white", bbox_inches="tight")
    image = Image.open(full).convert("RGB")
    image.quantize(256, Image.Quantize.MAXCOVERAGE).save(small, format="png", optimize=True)
    return small.getvalue()


def draw(chart: Bars | Lines) -> Figure:
    return _draw_bars(chart) if isinstance(chart, Bars) else _draw_lines(chart)


def _draw_bars(chart: Bars) -> Figure:
    labels, write = chart.labels, chart.write
    abreast = len(chart.series) if len(chart.numbers) > len(labels) else 1
    room = _CHARACTERS_ACROSS // len(labels)
    widest_value = max(len(write(number)) for number in chart.numbers)
    widest_word = max((len(word) for label in labels for word in label.split()), default=0)
    upright = widest_word < room and (widest_value + 1) * abreast <= room + 1
    wrapped = [textwrap.fill(label, room - 1 if upright else 15) for label in labels]

    rows = max(abreast, *(label.count("\n") + 1 for label in wrapped))
    height = 4.0 if upright else 1.6 + len(labels) * (0.1 + 0.2 * rows)
    captions = chart.xlabel, _with_scale(chart.ylabel, chart.log)
    figure, axes = _frame(chart.title, *(captions if upright else captions[::-1]), height)
    names, numbers = (axes.xaxis, axes.yaxis) if upright else (axes.yaxis, axes.xaxis)
    draw_bars: Any = axes.bar if upright else axes.barh
    thickness = 0.8 / abreast
    for place, (name, bars) in enumerate(chart.series.items()):
        shift = (place % abreast - (abreast - 1) / 2) * thickness
        drawn = draw_bars(
            [labels.index(label) + shift for label in bars],
            [float(number) for number in bars.values()],
            thickness,
            label=_literal(name),
            color=_COLOURS[place],
            hatch=_HATCHES[place],
            edgecolor="white",
            log=chart.log,
        )
        texts = [_literal(write(number)) for number in bars.values()]
        for text in axes.bar_label(drawn, texts, padding=3, fontsize=_TYPE, color=_INK):
            text.set_in_layout(False)
    _fit_bars(axes, chart, upright=upright)
    names.set_ticks(range(len(labels)), list(map(_literal, wrapped)))
    _number_axis(numbers, write)
    if not chart.log:
        _few_ticks(numbers, chart.numbers)
    if len(chart.series) > 1:
        _legend(figure, axes)
    return figure


def _draw_lines(chart: Lines) -> Figure:
    across = chart.across
    figure, axes = _frame(chart.title, _with_scale(chart.xlabel, chart.log_x), chart.ylabel, 4.0)
    for (name, ys), colour, dash in zip(chart.lines.items(), _COLOURS, _DASHES, strict=False):
        marker = "o" if len(across) <= 20 else ""
        axes.plot(across, ys, label=_literal(name), color=colour, ls=dash, lw=2, marker=marker)
    if chart.band:
        name, lows, highs = chart.band
        axes.fill_between(across, lows, highs, color="#d5e6f2", label=_literal(name), zorder=0.4)
    if chart.level:
        name, height = chart.level
        axes.axhline(height, color=_INK, lw=1.2, ls=(0, (4, 3)), label=_literal(name))
    first = next(iter(chart.lines.values()))
    for text, index in chart.marks:
        _mark(axes, text, across[index], first[index], index / len(across))
    if chart.log_x:
        axes.set_xscale("log")
    else:
        _few_ticks(axes.xaxis, across)
    _number_axis(axes.xaxis, plain_number, grid=False)
    _number_axis(axes.yaxis, chart.write)
    extras = [extra for extra in (chart.band, chart.level) if extra]
    if len(chart.lines) + len(extras) > 1:
        _legend(figure, axes)
    return figure


def _few_ticks(axis: Axis, numbers: list[Any]) -> None:
    are_whole = all(float(number).is_integer() for number in numbers)
    axis.set_major_locator(MaxNLocator("auto", integer=are_whole, steps=[1, 2, 5, 10]))


def _with_scale(label: str, log: bool) -> str:
    return f"{label} (log scale)" if log and "log" not in label.lower() else label


def _literal(text: str) -> str:
    """matplotlib reads $...$ as a formula. The sign of a timing is only for text."""
    return text.replace("$", r"\$").replace("◷", "").strip()


def _frame(title: str, xlabel: str, ylabel: str, height: float) -> tuple[Figure, Axes]:
    figure = Figure(figsize=(_WIDTH, height), layout="constrained")
    heading = _literal(textwrap.fill(title, 42))
    figure.suptitle(heading, x=0.01, ha="left", fontsize=12, fontweight="bold", color=_INK)
    axes = figure.add_subplot(facecolor="white", axisbelow=True)
    axes.set_xlabel(_literal(textwrap.fill(xlabel, 40)), fontsize=_TYPE, color=_INK)
    axes.set_ylabel(_literal(textwrap.fill(ylabel, int(height * 7))), fontsize=_TYPE, color=_INK)
    axes.tick_params(which="both", labelsize=_TYPE, colors=_INK, length=0, pad=5)
    for side, spine in axes.spines.items():
        spine.set(visible=side in ("left", "bottom"), color="#888888")
    return figure, axes


def _fit_bars(axes: Axes, chart: Bars, *, upright: bool) -> None:
    """Leave room for the value on the longest bar, and on a log scale show the shortest."""
    numbers, write = chart.numbers, chart.write
    spare = 0.12 if upright else 0.06 + 0.055 * max(len(write(number)) for number in numbers)
    (axes.set_ymargin if upright else axes.set_xmargin)(spare)
    if not upright:
        axes.invert_yaxis()
    if chart.log:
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


def _mark(axes: Axes, text: str, x: float, y: float, way_across: float) -> None:
    leftwards = way_across > 0.75
    room = _CHARACTERS_ACROSS * 0.8 * (way_across if leftwards else 1 - way_across)
    axes.plot(x, y, "o", color=_INK)
    axes.set_ymargin(0.12)
    axes.annotate(
        _literal(textwrap.fill(text, int(room), break_on_hyphens=False)),
        (x, y),
        (-6, 5) if leftwards else (6, -7),
        textcoords="offset points",
        ha="right" if leftwards else "left",
        va="bottom" if leftwards else "top",
        fontsize=_TYPE,
        color=_INK,
    )


def _number_axis(axis: Axis, write: Callable[[Any], str], grid: bool = True) -> None:
    percent = write(1).startswith("100") and write(1).endswith("%")

    def tick(number: float, _: int) -> str:
        if percent:
            return f"{number * 100:g}%"
        return f"{number:,.0f}" if abs(number) >= 1000 else f"{number:g}"

    axis.set_major_formatter(FuncFormatter(tick))
    axis.set_minor_formatter(NullFormatter())
    if grid:
        axis.grid(True, color="#e4e4e4")


def _legend(figure: Figure, axes: Axes) -> None:
    handles, names = axes.get_legend_handles_labels()
    fitting = (_CHARACTERS_ACROSS + 8) // (max(map(len, names), default=0) + 8)
    columns = max(1, min(len(names), fitting))
    # matplotlib fills column by column, and people read row by row.
    order = sorted(range(len(names)), key=lambda place: place % columns)
    figure.legend(
        [handles[place] for place in order],
        [names[place] for place in order],
        loc="outside lower center",
        ncols=columns,
        frameon=False,
        fontsize=_TYPE,
        labelcolor=_INK,
    )

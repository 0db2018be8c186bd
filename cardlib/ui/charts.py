"""Bar and line charts in the course's one style. Nothing here touches pyplot or its settings."""

import math
import re
import textwrap
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, TypeAlias

from matplotlib.axes import Axes
from matplotlib.axis import Axis
from matplotlib.figure import Figure
from matplotlib.ticker import FixedLocator, FuncFormatter, LogLocator, MaxNLocator, NullFormatter

from cardlib.cards import quote
from cardlib.ui._figures import Chart, small_png, summary

Format: TypeAlias = str | Callable[[Any], str] | None
_Series: TypeAlias = dict[str, dict[str, Any]]

# Okabe and Ito's colours survive colour blindness; hatches and dashes survive having none.
_COLOURS = ("#0072b2", "#e69f00", "#009e73", "#cc79a7", "#56b4e9", "#d55e00")
_HATCHES = ("", "//", "..", "\\\\", "xx", "--")
_DASHES = ("-", "--", "-.", ":", (0, (6, 2, 1, 2, 1, 2)), (0, (9, 3)))
_INK = "#222222"
_WIDTH = 7.4  # Inches.
_CHARACTERS_ACROSS = 72
_MOST_BARS = 120
_LOG_SLACK = 1.5  # How far a log scale is marked beyond its shortest and longest bars.


def bar_chart(
    values: Mapping[Any, Any],
    *,
    title: str,
    xlabel: str,
    ylabel: str,
    log: bool = False,
    fmt: Format = None,
    timed: bool = False,
) -> Chart:
    """Bars for {label: number}, or groups of bars for {series: {label: number}}.

    `xlabel` names the labels and `ylabel` the numbers; bars lie on their side when their text
    needs the room. `fmt` writes a number: "{:.1%}", ".1%" or a function. `timed` marks the
    numbers as varying by run. Series that share no label give one row of bars in several colours.

    >>> bar_chart({"pair": 3744, "flush": 1096}, title="Pairs lead", xlabel="Kind", ylabel="Hands")
    Chart: Pairs lead. Bars of Hands by Kind. pair: 3,744; flush: 1,096.
    """
    series, write = _bar_series(values, log), _writer(fmt)
    labels = list(dict.fromkeys(label for bars in series.values() for label in bars))
    abreast = len(series) if sum(map(len, series.values())) > len(labels) else 1
    room = _CHARACTERS_ACROSS // len(labels)
    widest_value = max(len(write(n)) for bars in series.values() for n in bars.values())
    widest_word = max((len(word) for label in labels for word in label.split()), default=0)
    upright = widest_word <= room and (widest_value + 1) * abreast <= room + 1

    height = 3.8 if upright else 1.5 + len(labels) * (0.1 + 0.23 * abreast)
    scale = _with_scale(ylabel, log)
    figure, axes = _frame(title, *((xlabel, scale) if upright else (scale, xlabel)), height)
    names, numbers = (axes.xaxis, axes.yaxis) if upright else (axes.yaxis, axes.xaxis)
    draw: Any = axes.bar if upright else axes.barh
    thickness = 0.8 / abreast
    for place, (name, bars) in enumerate(series.items()):
        shift = (place % abreast - (abreast - 1) / 2) * thickness
        drawn = draw(
            [labels.index(label) + shift for label in bars],
            [float(number) for number in bars.values()],
            thickness,
            label=_literal(name),
            color=_COLOURS[place],
            hatch=_HATCHES[place],
            edgecolor="white",
            log=log,
        )
        texts = [_literal(write(number)) for number in bars.values()]
        for text in axes.bar_label(drawn, texts, padding=3, fontsize=10.5, color=_INK):
            text.set_in_layout(False)
    _fit_bars(axes, series, write, upright=upright, log=log)
    wrapped = [_literal(textwrap.fill(label, room if upright else 26)) for label in labels]
    names.set_ticks(range(len(labels)), wrapped)
    _number_axis(numbers, write)
    if not log and all(float(n).is_integer() for bars in series.values() for n in bars.values()):
        numbers.set_major_locator(MaxNLocator("auto", integer=True, steps=[1, 2, 5, 10]))
    if len(series) > 1:
        _legend(figure, axes)

    def say(number: float) -> str:
        return _marked_as_timed(write(number)) if timed else write(number)

    listed = (
        (f"{name}, " if name else "") + "; ".join(f"{k}: {say(n)}" for k, n in bars.items()) + "."
        for name, bars in series.items()
    )
    alt = f"{_sentence(title)} Bars of {ylabel} by {xlabel}. {' '.join(listed)}"
    return Chart(small_png(figure), alt, ())


def line_chart(
    x: Iterable[float],
    series: Mapping[Any, Iterable[float]] | Iterable[float],
    *,
    title: str,
    xlabel: str,
    ylabel: str,
    band: Sequence[Any] | None = None,
    level: float | tuple[str, float] | None = None,
    marks: Mapping[Any, float] | None = None,
    log_x: bool = False,
    fmt: Format = None,
    timed: bool = False,
) -> Chart:
    """Lines for {name: numbers}, one number for each x.

    `band` shades between (lows, highs) or (lows, highs, name). `level` rules a line across at a
    number or at (name, number). `marks` names points of the first line, as {name: x}. `fmt` and
    `timed` are as for `bar_chart`.
    """
    across, write = [float(_number(n, "x", positive=log_x)) for n in x], _writer(fmt)
    named = series if isinstance(series, Mapping) else {ylabel: series}
    _check_size(len(named), len(across))
    lines = {str(name): _one_for_each(across, ys, str(name)) for name, ys in named.items()}

    figure, axes = _frame(title, _with_scale(xlabel, log_x), ylabel, 4.0)
    for (name, ys), colour, dash in zip(lines.items(), _COLOURS, _DASHES, strict=False):
        marker = "o" if len(across) <= 20 else ""
        axes.plot(across, ys, label=_literal(name), color=colour, ls=dash, lw=2, marker=marker)
    said = [f"{name} goes from {write(ys[0])} to {write(ys[-1])}" for name, ys in lines.items()]
    numbers = dict(lines)
    if band is not None:
        if len(band) not in (2, 3):
            raise ValueError(f"Expected band=(lows, highs), but got {quote(band)}.")
        lows, highs = (_one_for_each(across, edge, "band") for edge in band[:2])
        name = str(band[2]) if len(band) == 3 else "likely range"
        axes.fill_between(across, lows, highs, color="#d5e6f2", label=_literal(name), zorder=0.4)
        numbers |= {f"{name}, low": lows, f"{name}, high": highs}
        said.append(f"a band shows: {name}")
    if level is not None:
        name, height = level if isinstance(level, tuple) else ("", level)
        name = f"{name} {write(_number(height, 'level'))}".strip()
        axes.axhline(float(height), color=_INK, lw=1.2, ls=(0, (4, 3)), label=_literal(name))
        said.append(f"a level line marks {name}")
    for name, place in (marks or {}).items():
        if place not in across:
            raise ValueError(f"Expected one of the x for {quote(name)}, but got {quote(place)}.")
        up = next(iter(lines.values()))[across.index(place)]
        said.append(f"{name}: {write(up)}")
        _mark(axes, said[-1], place, up, leftwards=across.index(place) > 0.75 * len(across))
    if log_x:
        axes.set_xscale("log")
    elif all(n.is_integer() for n in across):
        axes.xaxis.set_major_locator(MaxNLocator("auto", integer=True, steps=[1, 2, 5, 10]))
    _number_axis(axes.xaxis, _plain, grid=False)
    _number_axis(axes.yaxis, write)
    if len(lines) + (band is not None) + (level is not None) > 1:
        _legend(figure, axes)

    alt = f"{_sentence(title)} Lines of {ylabel} against {xlabel}: "
    if timed:
        return Chart(small_png(figure), f"{alt}{', '.join(lines)}.", ())
    listed = [f"{name}: {summary(ys)}" for name, ys in [(xlabel, across), *numbers.items()]]
    return Chart(small_png(figure), f"{alt}{'; '.join(said)}.", tuple(listed))


# What may be drawn


def _bar_series(values: Mapping[Any, Any], log: bool) -> _Series:
    if not isinstance(values, Mapping):
        raise TypeError(f"Expected {{label: number}}, but got {quote(values)}.")
    grouped = all(isinstance(value, Mapping) for value in values.values())
    series = {
        str(name): {str(label): _number(n, str(label)) for label, n in bars.items()}
        for name, bars in (values if grouped else {"": values}).items()
    }
    numbers = [number for bars in series.values() for number in bars.values()]
    _check_size(len(series), len(numbers))
    if len(numbers) > _MOST_BARS:
        raise ValueError(f"Expected at most {_MOST_BARS} bars, but got {len(numbers):,}.")
    if log and (min(numbers) < 0 or max(numbers) == 0):
        raise ValueError(f"A log scale needs numbers above zero, but got {min(numbers)}.")
    return series


def _check_size(series: int, numbers: int) -> None:
    if not series or not numbers:
        raise ValueError("There is nothing to chart: expected at least one number.")
    if series > len(_COLOURS):
        raise ValueError(f"Expected at most {len(_COLOURS)} series, but got {series}.")


def _one_for_each(across: list[float], numbers: Iterable[float], name: str) -> list[float]:
    up = [float(_number(number, name)) for number in numbers]
    if len(up) != len(across):
        raise ValueError(f"Expected {len(across)} numbers for {quote(name)}, but got {len(up)}.")
    return up


def _number(number: Any, name: str, positive: bool = False) -> Any:
    if not hasattr(number, "__float__") or isinstance(number, str) or not math.isfinite(number):
        raise ValueError(f"Expected a number for {quote(name)}, but got {quote(number)}.")
    if positive and number <= 0:
        raise ValueError(f"A log scale needs numbers above zero, but got {number}.")
    return int(number) if hasattr(number, "__index__") else float(number)


# Numbers and words


def _writer(fmt: Format) -> Callable[[Any], str]:
    if isinstance(fmt, str):
        return (fmt if "{" in fmt else f"{{:{fmt}}}").format
    return fmt or _plain


def _plain(number: float) -> str:
    return f"{number:,.0f}" if abs(number) >= 1000 else f"{number:.4g}"


def _marked_as_timed(text: str) -> str:
    """In the one form that the notebook tests mask: a number, a one-word unit and the watch.

    >>> _marked_as_timed("12.5ms"), _marked_as_timed("410×")
    ('12.5 ms ⏱', '410 times ⏱')
    """
    parts = re.fullmatch(r"(\D*)([\d,.]+(?:e[-+]?\d+)?) ?(\S*)(.*)", text.removesuffix("⏱").strip())
    if parts is None:
        return text
    before, number, unit, after = parts.groups()
    unit = {"": "measured", "×": "times", "x": "times", "%": "percent"}.get(unit, unit)
    return f"{before}{number} {unit} ⏱{after}"


def _with_scale(label: str, log: bool) -> str:
    return f"{label} (log scale)" if log and "log" not in label.lower() else label


def _sentence(title: str) -> str:
    return title if title.endswith((".", "?", "!")) else f"{title}."


def _literal(text: str) -> str:
    """matplotlib reads $...$ as a formula, and its font has no stopwatch."""
    return text.replace("$", r"\$").replace("⏱", "").strip()


# Drawing


def _frame(title: str, xlabel: str, ylabel: str, height: float) -> tuple[Figure, Axes]:
    figure = Figure(figsize=(_WIDTH, height), layout="constrained")
    heading = _literal(textwrap.fill(title, 62))
    figure.suptitle(heading, x=0.01, ha="left", fontsize=13, fontweight="bold", color=_INK)
    axes = figure.add_subplot(facecolor="white", axisbelow=True)
    axes.set_xlabel(_literal(xlabel), fontsize=11.5, color=_INK)
    axes.set_ylabel(_literal(textwrap.fill(ylabel, int(height * 9))), fontsize=11.5, color=_INK)
    axes.tick_params(which="both", labelsize=10.5, colors=_INK, length=0, pad=5)
    for side, spine in axes.spines.items():
        spine.set(visible=side in ("left", "bottom"), color="#888888")
    return figure, axes


def _fit_bars(
    axes: Axes, series: _Series, write: Callable[[Any], str], *, upright: bool, log: bool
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


def _mark(axes: Axes, text: str, x: float, y: float, *, leftwards: bool) -> None:
    axes.plot(x, y, "o", color=_INK)
    axes.set_ymargin(0.12)
    axes.annotate(
        _literal(text),
        (x, y),
        (-6, 5) if leftwards else (6, -7),
        textcoords="offset points",
        ha="right" if leftwards else "left",
        va="bottom" if leftwards else "top",
        fontsize=10.5,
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
        fontsize=10.5,
        labelcolor=_INK,
    )

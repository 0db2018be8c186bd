"""Bar and line charts in the course's one style. Nothing here touches pyplot or its settings."""

import math
import re
import textwrap
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, TypeAlias

from matplotlib.ticker import MaxNLocator

from cardlib.cards import quote
from cardlib.ui import _axes
from cardlib.ui._figures import Chart, small_png, summary

Format: TypeAlias = str | Callable[[Any], str] | None

# Okabe and Ito's colours survive colour blindness; hatches and dashes survive having none.
_COLOURS = ("#0072b2", "#e69f00", "#009e73", "#cc79a7", "#56b4e9", "#d55e00")
_HATCHES = ("", "//", "..", "\\\\", "xx", "--")
_DASHES = ("-", "--", "-.", ":", (0, (6, 2, 1, 2, 1, 2)), (0, (9, 3)))
_MOST_BARS = 120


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
    room = _axes.CHARACTERS_ACROSS // len(labels)
    widest_value = max(len(write(n)) for bars in series.values() for n in bars.values())
    widest_word = max((len(word) for label in labels for word in label.split()), default=0)
    upright = widest_word <= room and (widest_value + 1) * abreast <= room + 1

    height = 3.8 if upright else 1.5 + len(labels) * (0.1 + 0.23 * abreast)
    scale = _with_scale(ylabel, log)
    figure, axes = _axes.frame(title, *((xlabel, scale) if upright else (scale, xlabel)), height)
    names, numbers = (axes.xaxis, axes.yaxis) if upright else (axes.yaxis, axes.xaxis)
    draw: Any = axes.bar if upright else axes.barh
    thickness = 0.8 / abreast
    for place, (name, bars) in enumerate(series.items()):
        shift = (place % abreast - (abreast - 1) / 2) * thickness
        drawn = draw(
            [labels.index(label) + shift for label in bars],
            [float(number) for number in bars.values()],
            thickness,
            label=_axes.literal(name),
            color=_COLOURS[place],
            hatch=_HATCHES[place],
            edgecolor="white",
            log=log,
        )
        texts = [_axes.literal(write(number)) for number in bars.values()]
        for text in axes.bar_label(drawn, texts, padding=3, fontsize=10.5, color=_axes.INK):
            text.set_in_layout(False)
    _axes.fit_bars(axes, series, write, upright=upright, log=log)
    wrapped = [_axes.literal(textwrap.fill(label, room if upright else 26)) for label in labels]
    names.set_ticks(range(len(labels)), wrapped)
    _axes.number_axis(numbers, write)
    if not log and all(float(n).is_integer() for bars in series.values() for n in bars.values()):
        numbers.set_major_locator(MaxNLocator("auto", integer=True, steps=[1, 2, 5, 10]))
    if len(series) > 1:
        _axes.legend(figure, axes)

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

    figure, axes = _axes.frame(title, _with_scale(xlabel, log_x), ylabel, 4.0)
    for (name, ys), colour, dash in zip(lines.items(), _COLOURS, _DASHES, strict=False):
        marker = "o" if len(across) <= 20 else ""
        axes.plot(across, ys, label=_axes.literal(name), color=colour, ls=dash, lw=2, marker=marker)
    said = [f"{name} goes from {write(ys[0])} to {write(ys[-1])}" for name, ys in lines.items()]
    numbers = dict(lines)
    if band is not None:
        if len(band) not in (2, 3):
            raise ValueError(f"Expected band=(lows, highs), but got {quote(band)}.")
        lows, highs = (_one_for_each(across, edge, "band") for edge in band[:2])
        name = str(band[2]) if len(band) == 3 else "likely range"
        axes.fill_between(
            across, lows, highs, color="#d5e6f2", label=_axes.literal(name), zorder=0.4
        )
        numbers |= {f"{name}, low": lows, f"{name}, high": highs}
        said.append(f"a band shows: {name}")
    if level is not None:
        name, height = level if isinstance(level, tuple) else ("", level)
        name = f"{name} {write(_number(height, 'level'))}".strip()
        axes.axhline(
            float(height), color=_axes.INK, lw=1.2, ls=(0, (4, 3)), label=_axes.literal(name)
        )
        said.append(f"a level line marks {name}")
    for name, place in (marks or {}).items():
        if place not in across:
            raise ValueError(f"Expected one of the x for {quote(name)}, but got {quote(place)}.")
        up = next(iter(lines.values()))[across.index(place)]
        said.append(f"{name}: {write(up)}")
        _axes.mark(axes, said[-1], place, up, leftwards=across.index(place) > 0.75 * len(across))
    if log_x:
        axes.set_xscale("log")
    elif all(n.is_integer() for n in across):
        axes.xaxis.set_major_locator(MaxNLocator("auto", integer=True, steps=[1, 2, 5, 10]))
    _axes.number_axis(axes.xaxis, _plain, grid=False)
    _axes.number_axis(axes.yaxis, write)
    if len(lines) + (band is not None) + (level is not None) > 1:
        _axes.legend(figure, axes)

    alt = f"{_sentence(title)} Lines of {ylabel} against {xlabel}: "
    if timed:
        return Chart(small_png(figure), f"{alt}{', '.join(lines)}.", ())
    listed = [f"{name}: {summary(ys)}" for name, ys in [(xlabel, across), *numbers.items()]]
    return Chart(small_png(figure), f"{alt}{'; '.join(said)}.", tuple(listed))


# What may be drawn


def _bar_series(values: Mapping[Any, Any], log: bool) -> _axes.Series:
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
    """In the one form that the notebook tests mask: a number, a one-word unit and the clock.

    >>> _marked_as_timed("12.5ms"), _marked_as_timed("410×")
    ('12.5 ms ◷', '410 times ◷')
    """
    parts = re.fullmatch(r"(\D*)([\d,.]+(?:e[-+]?\d+)?) ?(\S*)(.*)", text.removesuffix("◷").strip())
    if parts is None:
        return text
    before, number, unit, after = parts.groups()
    unit = {"": "measured", "×": "times", "x": "times", "%": "percent"}.get(unit, unit)
    return f"{before}{number} {unit} ◷{after}"


def _with_scale(label: str, log: bool) -> str:
    return f"{label} (log scale)" if log and "log" not in label.lower() else label


def _sentence(title: str) -> str:
    return title if title.endswith((".", "?", "!")) else f"{title}."

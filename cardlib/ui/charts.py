"""Bar and line charts in the course's one style. matplotlib is loaded only to draw one."""

import math
import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, TypeAlias

from cardlib.cards import quote
from cardlib.ui.chart_data import Bars, Lines, Series, plain_number
from cardlib.ui.chart_output import Chart, summary
from cardlib.ui.rich import Rich, line, plain, table, together

Format: TypeAlias = str | Callable[[Any], str] | None

_MOST_BARS, _MOST_SERIES, _MOST_ROWS = 120, 6, 12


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

    def say(number: float) -> str:
        return _marked_as_timed(write(number)) if timed else write(number)

    listed = (
        (f"{name}, " if name else "") + "; ".join(f"{k}: {say(n)}" for k, n in bars.items()) + "."
        for name, bars in series.items()
    )
    alt = f"{_sentence(title)} Bars of {ylabel} by {xlabel}. {' '.join(listed)}"
    chart = Bars(title, xlabel, ylabel, write, series, log)
    columns = {
        name or ylabel: [write(bars[label]) if label in bars else "" for label in chart.labels]
        for name, bars in series.items()
    }
    return Chart(_png(chart), alt, (), _table(title, xlabel, chart.labels, columns))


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

    said = [f"{name} goes from {write(ys[0])} to {write(ys[-1])}" for name, ys in lines.items()]
    numbers, remarks = dict(lines), []
    chart = Lines(title, xlabel, ylabel, write, across, lines, log_x)
    if band is not None:
        if len(band) not in (2, 3):
            raise ValueError(f"Expected band=(lows, highs), but got {quote(band)}.")
        lows, highs = (_one_for_each(across, edge, "band") for edge in band[:2])
        name = str(band[2]) if len(band) == 3 else "likely range"
        chart.band = name, lows, highs
        numbers |= {f"{name}, low": lows, f"{name}, high": highs}
        said.append(f"a band shows: {name}")
    if level is not None:
        name, height = level if isinstance(level, tuple) else ("", level)
        name = f"{name} {write(_number(height, 'level'))}".strip()
        chart.level = name, float(height)
        remarks.append(name)
        said.append(f"a level line marks {name}")
    for name, place in (marks or {}).items():
        if place not in across:
            raise ValueError(f"Expected one of the x for {quote(name)}, but got {quote(place)}.")
        index = across.index(place)
        text = f"{name}: {write(next(iter(lines.values()))[index])}"
        chart.marks.append((text, index))
        remarks.append(text)
        said.append(text)

    last = len(across) - 1
    rows = sorted({round(last * step / (_MOST_ROWS - 1)) for step in range(_MOST_ROWS)})
    if len(rows) < len(across):
        remarks.append(f"The table has {len(rows)} of the {len(across):,} points.")
    columns = {name: [write(ys[row]) for row in rows] for name, ys in numbers.items()}
    stand_in = _table(title, xlabel, [plain_number(across[row]) for row in rows], columns, *remarks)

    alt = f"{_sentence(title)} Lines of {ylabel} against {xlabel}: "
    if timed:
        return Chart(_png(chart), f"{alt}{', '.join(lines)}.", (), stand_in)
    listed = [f"{name}: {summary(ys)}" for name, ys in [(xlabel, across), *numbers.items()]]
    return Chart(_png(chart), f"{alt}{'; '.join(said)}.", tuple(listed), stand_in)


def _png(chart: Bars | Lines) -> bytes:
    try:
        from cardlib.ui import chart_drawing
    except ImportError:  # A course in the browser may not be able to fetch matplotlib.
        return b""
    return chart_drawing.png(chart)


def _table(
    title: str, xlabel: str, labels: list[str], columns: dict[str, list[str]], *remarks: str
) -> Rich:
    rows = ([*map(plain, row)] for row in zip(labels, *columns.values(), strict=True))
    return together(line(_sentence(title)), table([xlabel, *columns], rows), *map(line, remarks))


# What may be drawn


def _bar_series(values: Mapping[Any, Any], log: bool) -> Series:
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
    if series > _MOST_SERIES:
        raise ValueError(f"Expected at most {_MOST_SERIES} series, but got {series}.")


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
    return fmt or plain_number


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


def _sentence(title: str) -> str:
    return title if title.endswith((".", "?", "!")) else f"{title}."

"""Reads a matplotlib bar chart as a person would see it, however it was drawn."""

import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from matplotlib import pyplot
from matplotlib.axes import Axes
from matplotlib.container import BarContainer
from matplotlib.figure import Figure

from cardtutor.checker.calls import Unusable
from cardtutor.exercises.screens.chance_chart import Bar, SeenChart
from cardtutor.exercises.screens.making import instances_made, replaced

_PERCENTAGE = re.compile(r"(\d+\.?\d*) ?%")


def look_at(draw: Callable[[], object], names: Sequence[str]) -> SeenChart:
    """Call `draw`, and read the chart that it returns, or else the first that it drew."""
    with _figures_of_its_own() as figures:
        returned = draw()
        charts = [axes for figure in figures for axes in figure.axes if _bars_in(axes)]
        charts = [axes for axes in charts if returned is axes] or charts
        if len(charts) > 1 and sum(map(len, _bars_in(charts[0]))) < len(names):
            raise Unusable("Your function draws several bar charts. Put all the bars in one.")
        if charts:
            return _read(charts[0], names)
        if isinstance(returned, Axes | Figure) and returned.figure not in figures:
            raise Unusable(
                "Your function returns a chart that was there before the call. Start a new one "
                "inside the function, with `fig, ax = plt.subplots()`."
            )
        raise Unusable(
            "Your function made no new chart with bars in it. Call `plt.subplots()` inside the "
            "function, and then `ax.bar` or `ax.barh`."
        )


@contextmanager
def _figures_of_its_own() -> Iterator[list[Figure]]:
    """Nothing is shown, drawn into a figure of the learner's, or left open."""
    current = pyplot.gcf() if pyplot.get_fignums() else None
    with instances_made(Figure) as made, replaced(pyplot, "show", lambda *_, **__: None):
        try:
            pyplot.figure()  # For `plt.bar` to draw in.
            yield made
        finally:
            for figure in made:
                pyplot.close(figure)
            if current and pyplot.fignum_exists(current.number):
                pyplot.figure(current)


def _bars_in(axes: Axes) -> list[Any]:
    return [group for group in axes.containers if isinstance(group, BarContainer) and len(group)]


def _read(axes: Any, names: Sequence[str]) -> SeenChart:
    groups, figure = _bars_in(axes), axes.figure
    upright = groups[0].orientation == "vertical"
    along, up = (0, 1) if upright else (1, 0)
    name_axis, number_axis = ((axes.xaxis, axes.yaxis)[side] for side in (along, up))
    patches = sorted(
        (patch for group in groups for patch in group if patch.get_visible()),
        key=lambda patch: patch.get_center()[along],
        reverse=bool(name_axis.get_inverted()),
    )
    # A bar may be named on the axis, by words written beside it, or by its colour in a legend.
    placed = _ticks(name_axis)
    placed += [(getattr(t, "xy", t.get_position())[along], t.get_text()) for t in axes.texts]
    legend = [
        (handle.get_facecolor(), text.get_text())
        for box in filter(None, [axes.get_legend(), *figure.legends])
        for handle, text in zip(box.legend_handles, box.get_texts(), strict=True)
        if hasattr(handle, "get_facecolor")
    ]
    low, high = sorted(number_axis.get_view_interval())

    def bar(patch: Any) -> Bar:
        start, end = patch.get_bbox().get_points()
        left, right = sorted([start[along], end[along]])
        near = [(at, text) for at, text in placed if _is_within(name_axis, at, left, right)]
        near.sort(key=lambda label: abs(name_axis.convert_units(label[0]) - (left + right) / 2))
        texts = [text for _, text in near]
        keyed = [text for colour, text in legend if colour == patch.get_facecolor()]
        texts += keyed if len(keyed) == 1 else []
        name = next(filter(None, (_name_in(text, names) for text in texts)), "")
        return Bar(name, float(end[up]), is_in_view=bool(low <= end[up] <= high))

    titles = [*map(axes.get_title, ("left", "center", "right")), figure.get_suptitle()]
    labels = [
        axes.get_xlabel().strip() or figure.get_supxlabel().strip(),
        axes.get_ylabel().strip() or figure.get_supylabel().strip(),
    ]
    marks = [(at, _PERCENTAGE.search(text)) for at, text in _ticks(number_axis)]
    percentages = [(float(at), float(said[1])) for at, said in marks if said and 0 < at <= high]
    return SeenChart(
        bars=[*map(bar, patches)],
        is_upright=upright,
        title="".join(titles).strip(),
        names_label=labels[along],
        numbers_label=labels[up],
        top_percentage=max(percentages, default=None),
    )


def _ticks(axis: Any) -> list[tuple[Any, str]]:
    if not (axis.get_visible() and axis.axes.axison):
        return []
    side = "xy".index(axis.axis_name)
    return [(label.get_position()[side], label.get_text()) for label in axis.get_ticklabels()]


def _is_within(axis: Any, place: object, left: float, right: float) -> bool:
    return bool(left - 1e-9 <= axis.convert_units(place) <= right + 1e-9)


def _name_in(text: str, names: Sequence[str]) -> str:
    """The longest that fits, since "straight flush" has two other names in it."""
    letters = re.sub(r"[\W_]", "", text.lower())
    return max((name for name in names if name.replace(" ", "") in letters), key=len, default="")

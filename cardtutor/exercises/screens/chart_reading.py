"""Calls a learner's function, and reads the matplotlib bar chart that a notebook would show."""

import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from itertools import pairwise
from typing import Any, NamedTuple
from unittest.mock import patch

from matplotlib import pyplot
from matplotlib._pylab_helpers import Gcf
from matplotlib.axes import Axes
from matplotlib.container import BarContainer
from matplotlib.figure import Figure
from matplotlib.patches import Patch
from matplotlib.text import Annotation

from cardtutor.checker.calls import Unusable
from cardtutor.exercises.screens.making import CannotCheck, instances_made
from cardtutor.exercises.screens.seen_chart import Bar, SeenChart

_PERCENTAGE = re.compile(r"(?<![\d,.-])(\d*\.?\d+) ?%")
_HAIR = 1e-9  # Places that differ by less than this are the same place.


def look_at(draw: Callable[[], object], names: Sequence[str]) -> SeenChart:
    """Call `draw`, and read the chart that it returns, or else the first that it drew.

    In a notebook, `plt.show()` takes a picture of every open figure and then closes it. Whatever
    is added later is never seen, so a chart that is shown is read at that moment.
    """
    shown: dict[Figure, dict[Axes, SeenChart]] = {}

    with _figures_of_its_own() as figures:

        def show(*_: object, **__: object) -> None:
            for figure in filter(_is_open, figures):
                shown[figure] = {axes: _read(axes, names) for axes in _bar_charts([figure])}
                pyplot.close(figure)

        # Patches `plt.show` for the length of the call, so that nothing appears under the check.
        with patch.object(pyplot, "show", show):
            returned = draw()

        axes = _chosen_chart(figures, returned, len(names))
        finished = _read(axes, names)
        figure = axes.figure.figure  # An Axes may sit in a SubFigure.
        if figure not in shown:
            if not _is_open(figure) and returned is None:
                raise CannotCheck(
                    "Your function closes its chart and returns nothing, so the checker cannot "
                    "tell whether anybody would see it. Leave out `plt.close`."
                )
            return finished
        if axes not in shown[figure]:
            raise Unusable("`plt.show()` comes before the bars are drawn. Make it the last step.")
        seen = shown[figure][axes]
        # After `plt.show()`, a call such as `plt.title` starts a new figure, with no bars in it.
        later_figures = figures[figures.index(figure) + 1 :]
        has_stray_figure = any(later.axes and not _bar_charts([later]) for later in later_figures)
        return seen._replace(is_shown_early=seen != finished or has_stray_figure)


@contextmanager
def _figures_of_its_own() -> Iterator[list[Figure]]:
    """Collect the figures made inside the block, and close them afterwards."""
    learners_figure = pyplot.gcf() if pyplot.get_fignums() else None
    with instances_made(Figure) as made:
        try:
            pyplot.figure()  # Or a plain `plt.bar` would draw in the learner's own figure.
            yield made
        finally:
            for figure in made:
                pyplot.close(figure)
            if learners_figure and _is_open(learners_figure):
                pyplot.figure(learners_figure)


def _is_open(figure: Any) -> bool:
    """pyplot gives a closed figure's number to the next figure, so the number is not enough."""
    manager = figure.canvas.manager
    return manager is not None and Gcf.figs.get(manager.num) is manager


def _bar_groups(axes: Axes) -> list[Any]:
    """Each call of `bar` or `barh` makes one group."""
    return [group for group in axes.containers if isinstance(group, BarContainer) and len(group)]


def _bar_charts(figures: list[Figure]) -> list[Axes]:
    return [axes for figure in figures for axes in figure.axes if _bar_groups(axes)]


def _chosen_chart(figures: list[Figure], returned: object, bars_wanted: int) -> Any:
    charts = _bar_charts(figures)
    for axes in charts:
        if axes is returned:
            return axes
    if len(charts) > 1 and sum(map(len, _bar_groups(charts[0]))) < bars_wanted:
        raise Unusable("Your function draws several bar charts. Put all the bars in one.")
    if charts:
        return charts[0]
    if isinstance(returned, Axes | Figure) and returned.figure not in figures:
        raise Unusable(
            "Your function returns a chart that was there before the call. Start a new one "
            "inside the function, with `fig, ax = plt.subplots()`."
        )
    if any(axes.has_data() for figure in figures for axes in figure.axes):
        raise CannotCheck(
            "Your chart has no bars that the checker can read. It reads only the bars that "
            "`ax.bar` or `ax.barh` draws."
        )
    raise Unusable(
        "Your function made no new chart with bars in it. Call `plt.subplots()` inside the "
        "function, and then `ax.bar` or `ax.barh`."
    )


class _BarExtent(NamedTuple):
    """Where a bar is. It covers `start` to `stop` on the axis of names, and reaches `end`."""

    start: float
    stop: float
    end: float


class _Words(NamedTuple):
    place: float  # On the axis of names.
    text: str


def _read(axes: Any, names: Sequence[str]) -> SeenChart:
    figure = axes.figure
    is_upright = _bar_groups(axes)[0].orientation == "vertical"
    name_axis, number_axis = (axes.xaxis, axes.yaxis) if is_upright else (axes.yaxis, axes.xaxis)
    low, high = sorted(number_axis.get_view_interval())
    ticks, notes = _ticks(name_axis), _notes(name_axis)

    bars = []
    for shape, colour in _shapes(name_axis).items():
        written = _words_at(shape, notes)
        # A bar may be named on the axis, by words beside it, or by its colour in a legend.
        texts = [*_words_at(shape, ticks), *written, _legend_entry(axes, colour)]
        name = next(filter(None, (_name_in(text, names) for text in texts)), "")
        bars.append(Bar(name, shape.end, bool(low <= shape.end <= high), _percentage_in(written)))
    if name_axis.get_inverted():
        bars.reverse()

    percentage_ticks = []
    for place, text in _ticks(number_axis):
        if (percentage := _PERCENTAGE.search(text)) and 0 < place <= high:
            percentage_ticks.append((place, float(percentage[1])))
    titles = [*map(axes.get_title, ("left", "center", "right")), figure.get_suptitle()]
    x_label = _label(axes.xaxis) or figure.get_supxlabel().strip()
    y_label = _label(axes.yaxis) or figure.get_supylabel().strip()
    return SeenChart(
        bars=bars,
        is_upright=is_upright,
        title="".join(titles).strip(),
        names_label=x_label if is_upright else y_label,
        numbers_label=y_label if is_upright else x_label,
        top_percentage=max(percentage_ticks, default=None),
    )


def _side(axis: Any) -> int:
    """Which number of a point (x, y) is measured on this axis."""
    return "xy".index(axis.axis_name)


def _shapes(name_axis: Any) -> dict[_BarExtent, Any]:
    """Each bar's colour, in order along the axis. A bar drawn over its twin counts once."""
    side, colours = _side(name_axis), {}
    for group in _bar_groups(name_axis.axes):
        for bar in group:
            if bar.get_visible():
                foot, tip = bar.get_bbox().get_points()
                start, stop = sorted([float(foot[side]), float(tip[side])])
                colours[_BarExtent(start, stop, float(tip[1 - side]))] = bar.get_facecolor()
    in_order = sorted(colours)
    for shape, following in pairwise(in_order):
        if abs(following.start + following.stop - shape.start - shape.stop) < _HAIR:
            raise CannotCheck(
                "Some of your bars are stacked, or drawn over one another. The checker can read "
                "only a chart with one bar for each name, side by side."
            )
    return {shape: colours[shape] for shape in in_order}


def _is_shown(axis: Any) -> bool:
    return bool(axis.get_visible() and axis.axes.axison)


def _label(axis: Any) -> str:
    return str(axis.get_label_text()).strip() if _is_shown(axis) else ""


def _ticks(axis: Any) -> list[_Words]:
    labels = axis.get_ticklabels() if _is_shown(axis) else []
    return [_Words(float(label.get_position()[_side(axis)]), label.get_text()) for label in labels]


def _notes(name_axis: Any) -> list[_Words]:
    """What `ax.text`, `ax.annotate` and `ax.bar_label` wrote at a place on the axis of names."""
    axes, notes = name_axis.axes, []
    for note in axes.texts:
        if isinstance(note, Annotation):
            point, follows_the_data = note.xy, note.xycoords == "data"
        else:
            point, follows_the_data = note.get_position(), note.get_transform() is axes.transData
        if follows_the_data:
            place = name_axis.convert_units(point[_side(name_axis)])  # It may be given as a name.
            notes.append(_Words(float(place), note.get_text()))
    return notes


def _words_at(shape: _BarExtent, all_words: list[_Words]) -> list[str]:
    """The texts that are in line with a bar, the nearest to its middle first."""
    middle = (shape.start + shape.stop) / 2
    in_line = [w for w in all_words if shape.start - _HAIR <= w.place <= shape.stop + _HAIR]
    return [words.text for words in sorted(in_line, key=lambda words: abs(words.place - middle))]


def _legend_entry(axes: Any, colour: object) -> str:
    """The words for this colour in a legend, if there is just one such entry."""
    entries = []
    for legend in filter(None, [axes.get_legend(), *axes.figure.legends]):
        for sample, text in zip(legend.legend_handles, legend.get_texts(), strict=True):
            if isinstance(sample, Patch) and sample.get_facecolor() == colour:
                entries.append(text.get_text())
    return entries[0] if len(entries) == 1 else ""


def _name_in(text: str, names: Sequence[str]) -> str:
    """The longest that fits, since "straight flush" has two other names in it."""
    letters = re.sub(r"[\W_]", "", text.lower())
    return max((name for name in names if name.replace(" ", "") in letters), key=len, default="")


def _percentage_in(texts: list[str]) -> str:
    """The number of the one percentage in these texts, unless it is a bound such as "<1%"."""
    text = " ".join(texts)
    numbers = _PERCENTAGE.findall(text)
    return numbers[0] if len(numbers) == 1 and not {"<", ">"} & set(text) else ""

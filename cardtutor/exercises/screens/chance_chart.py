"""Draw the chart. Its bars, their order and its labels are judged, and not its looks."""

import math
import re
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from cardtutor.checker.exercise import CodeExercise, Run
from cardtutor.checker.report import FAILED, NOT_CHECKED, PASSED, Cause, Failure, Report
from cardtutor.exercises.screens.making import record_each, records
from cardtutor.exercises.screens.seen_chart import Bar, SeenChart

Counts = Mapping[str, int]
_TOLERANCE = 0.00051  # As a share of 1. It lets a percentage be rounded to one decimal.
_NO_MATPLOTLIB = "This exercise needs matplotlib, which could not be loaded here. Read on."
_SHOWN_EARLY = (
    "Your function goes on drawing after `plt.show()`, and a notebook shows none of that. Make "
    "`plt.show()` the last step, or leave it out."
)


@dataclass(frozen=True, kw_only=True, eq=False)
class ChanceChart(CodeExercise):
    params: tuple[str, ...] = ("counts",)
    cases: Sequence[Counts]
    fits_a_worksheet = False

    def run(self, answer: Any, rules: object = None) -> Run:
        if (unfit := record_each(self, answer, str, [])).stopped:  # A stub needs no matplotlib.
            return unfit
        try:  # Outside the calls, whose time is limited.
            from cardtutor.exercises.screens.chart_reading import look_at
        except ImportError:  # A course in the browser may not be able to fetch it.
            return Run((), NOT_CHECKED, _NO_MATPLOTLIB)

        def look(counts: Counts) -> SeenChart:
            return look_at(lambda: answer(Counter(counts)), list(counts))

        return record_each(self, answer, look, self.cases)

    def judge(self, run: Run, rules: object = None) -> Report:
        if run.stopped:
            return run.report(self.name, run.stopped)
        for counts, record in zip(self.cases, records(run), strict=True):
            failure = Failure((), call=f"{self.name}(Counter({dict(counts)}))")
            if record is None:
                return replace(run.report(self.name, FAILED), failure=failure)
            chart = SeenChart.from_record(record)
            if fault := _fault(chart, counts):
                if chart.is_shown_early:
                    fault = f"{fault} {_SHOWN_EARLY}"
                return Report(self.name, FAILED, fault, cause=Cause.WRONG_ANSWERS, failure=failure)
        message = (
            "The bars have the right names, lengths and order. There is a title, and a label on "
            "each axis. The checker does not judge their wording, so read them as a stranger would."
        )
        return Report(self.name, PASSED, message, f"{len(self.cases)} sets of counts")


def _fault(chart: SeenChart, counts: Counts) -> str:
    """The first thing that is wrong with the chart, or ""."""
    names = [bar.name for bar in chart.bars]
    if len(names) != len(counts):
        return f"There are {len(counts)} names in `counts`, but the bars number {len(names)}."
    if unnamed := [name for name in counts if name not in names]:
        axis = "x" if chart.is_upright else "y"
        return (
            f'No bar is named "{unnamed[0]}". Give the names to `bar` or `barh` as its first '
            f"argument, or set them with `ax.set_{axis}ticks(places, names)`."
        )
    # The bars are fractions of 1 or percentages, whichever their total is nearer to.
    total_length = sum(bar.length for bar in chart.bars)
    whole = 100 if total_length > 10 else 1
    return (
        _wrong_length(chart.bars, counts, whole)
        or _wrong_order(chart, counts)
        or _misleading_axis(chart, whole)
        or _wrong_percentage(chart.bars, counts)
        or _missing_labels(chart)
    )


def _chance(name: str, counts: Counts) -> float:
    return counts[name] / sum(counts.values())


def _wrong_length(bars: list[Bar], counts: Counts, whole: int) -> str:
    def fits(bar: Bar, name: str) -> bool:
        return abs(bar.length / whole - _chance(name, counts)) <= _TOLERANCE

    wrong = [bar for bar in bars if not fits(bar, bar.name)]
    if not wrong:
        return ""
    if all(bar.length == counts[bar.name] for bar in bars):
        return "Your bars show the counts. A chance is a count divided by the total of them all."
    name, chance = wrong[0].name, _chance(wrong[0].name, counts)
    said = (
        f'The bar for "{name}" reaches {wrong[0].length:.4g}, but its chance is {counts[name]:,} '
        f"in {sum(counts.values()):,}: that is {chance:.4g}, or {100 * chance:.4g}%."
    )
    if all(any(fits(bar, name) for bar in bars) for name in counts):
        said += " The right lengths are there, under the wrong names. Is only one list sorted?"
    elif _are_rounded(bars, counts, whole):
        said += (
            " Your bars are the chances rounded, as by `round`, `int` or `//`, and a rare one can "
            "vanish that way. Draw the exact chances, and round only the numbers that you write."
        )
    return said


def _are_rounded(bars: list[Bar], counts: Counts, whole: int) -> bool:
    """Is every bar its chance, rounded to the nearest or down, to the same few decimals?"""
    for decimals in range(4):
        scale = 10**decimals
        for rounded in round, math.floor:
            lengths = [rounded(whole * _chance(bar.name, counts) * scale) / scale for bar in bars]
            if all(map(math.isclose, lengths, [bar.length for bar in bars])):
                return True
    return False


def _wrong_order(chart: SeenChart, counts: Counts) -> str:
    names = [bar.name for bar in chart.bars]
    drawn = [counts[name] for name in names]
    if drawn == sorted(drawn):
        return ""
    if not chart.is_upright and drawn == sorted(drawn, reverse=True):  # The rarest is at the top.
        return ""
    start, seen = ("left", names) if chart.is_upright else ("top", names[::-1])
    return (
        f"From the {start}, your bars are: {', '.join(seen)}. "
        f"Rarest first, they would be: {', '.join(sorted(counts, key=counts.__getitem__))}."
    )


def _misleading_axis(chart: SeenChart, whole: int) -> str:
    for bar in chart.bars:
        if not bar.is_in_view:
            return (
                f'The bar for "{bar.name}" ends at {bar.length:.4g}, which is outside the limits '
                "of the axis."
            )
    if chart.top_percentage:
        place, said = chart.top_percentage
        meant = 100 * place / whole
        if not math.isclose(said, meant, rel_tol=0.25):  # A tick's text may be rounded.
            return (
                f"The bars are right, but the axis says {said:g}% where the chance is {meant:g}%. "
                f"Your bars are out of {whole}, so its marks must be too."
            )
    elif whole == 1 and re.search("%|per ?cent", chart.numbers_label.lower()):
        return (
            f'The axis is labelled "{chart.numbers_label}", but your bars are fractions of 1. '
            "Multiply them by 100, or change the label."
        )
    return ""


def _wrong_percentage(bars: list[Bar], counts: Counts) -> str:
    if not all(bar.percentage for bar in bars):  # Then a percentage may be about something else.
        return ""
    for bar in bars:
        right = 100 * _chance(bar.name, counts)
        decimals = len(bar.percentage.partition(".")[2])
        if abs(float(bar.percentage) - right) > 10**-decimals + 100 * _TOLERANCE:
            return (
                f'The bar for "{bar.name}" has "{bar.percentage}%" written on it, but its chance '
                f"is {right:.4g}%."
            )
    return ""


def _missing_labels(chart: SeenChart) -> str:
    names_axis, numbers_axis = ("x", "y") if chart.is_upright else ("y", "x")
    missing = []
    if not chart.title:
        missing.append("a title (`ax.set_title`)")
    if not chart.numbers_label:
        missing.append(f"a label on the axis of chances (`ax.set_{numbers_axis}label`)")
    if not chart.names_label:
        missing.append(f"a label on the axis of names (`ax.set_{names_axis}label`)")
    if not missing:
        return ""
    *others, last = missing
    listed = f"{', '.join(others)} and {last}" if others else last
    return f"The bars are right. The chart still needs {listed}."

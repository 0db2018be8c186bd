"""Draw the chart. Its bars, their order and its labels are judged, and not its looks."""

import json
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from cardlib.ui.answer_forms import RAISED
from cardtutor.checker.calls import run_calls
from cardtutor.checker.exercise import CodeExercise, Run
from cardtutor.checker.report import FAILED, NOT_CHECKED, PASSED, Cause, Failure, Report

Counts = Mapping[str, int]
_ROUNDING = 0.00051  # A percentage may be rounded to one decimal.
_NO_MATPLOTLIB = "This exercise needs matplotlib, which could not be loaded here. Read on."


class Bar(NamedTuple):
    name: str  # Empty if none of the names is shown for it.
    length: float
    is_in_view: bool


class SeenChart(NamedTuple):
    bars: list[Bar]  # From left to right, or from the bottom up.
    is_upright: bool
    title: str
    names_label: str
    numbers_label: str
    top_percentage: tuple[float, float] | None  # The highest such tick: its place, and its number.


@dataclass(frozen=True, kw_only=True, eq=False)
class ChanceChart(CodeExercise):
    params: tuple[str, ...] = ("counts",)
    cases: Sequence[Counts]  # In no order, and with no two counts alike.
    fits_a_worksheet = False

    def run(self, answer: Any, rules: object = None) -> Run:
        if (unfit := run_calls(self, answer, str, [])).stopped:
            return unfit
        try:
            from cardtutor.exercises.screens.chart_reading import look_at
        except ImportError:  # A course in the browser may not be able to fetch it.
            return Run((), NOT_CHECKED, _NO_MATPLOTLIB)

        def ask(counts: Counts) -> str:
            return json.dumps(look_at(lambda: answer(Counter(counts)), [*counts]))

        return run_calls(self, answer, ask, self.cases)

    def judge(self, run: Run, rules: object = None) -> Report:
        if run.stopped:
            return run.report(self.name, run.stopped)
        for counts, answer in zip(self.cases, run.answers, strict=True):
            failure = Failure((), call=f"{self.name}(Counter({dict(counts)}))")
            if answer == RAISED:
                return replace(run.report(self.name, FAILED), failure=failure)
            bars, *rest = json.loads(answer)
            if fault := _fault(SeenChart([Bar(*bar) for bar in bars], *rest), counts):
                return Report(self.name, FAILED, fault, cause=Cause.WRONG_ANSWERS, failure=failure)
        message = "The bars have the right lengths, order and names, and the chart has its labels."
        return Report(self.name, PASSED, message, f"{len(self.cases)} sets of counts")


def _fault(chart: SeenChart, counts: Counts) -> str:
    names = [bar.name for bar in chart.bars]
    across = "x" if chart.is_upright else "y"
    if len(names) != len(counts):
        return f"There are {len(counts)} names in `counts`, but the bars number {len(names)}."
    if unnamed := [name for name in counts if name not in names]:
        return (
            f'No bar is named "{unnamed[0]}". Give the names to `bar` or `barh` as its first '
            f"argument, or set them with `ax.set_{across}ticks(places, names)`."
        )
    # The bars may be fractions of 1, or percentages.
    whole = min(1, 100, key=lambda whole: abs(sum(bar.length for bar in chart.bars) / whole - 1))
    return (
        _wrong_length(chart.bars, counts, whole)
        or _wrong_order(chart, counts)
        or _misleading_axis(chart, whole)
        or _missing_labels(chart)
    )


def _wrong_length(bars: list[Bar], counts: Counts, whole: int) -> str:
    total = sum(counts.values())

    def fits(bar: Bar, name: str) -> bool:
        return abs(bar.length / whole - counts[name] / total) <= _ROUNDING

    if not (wrong := [bar for bar in bars if not fits(bar, bar.name)]):
        return ""
    if all(bar.length == counts[bar.name] for bar in bars):
        return "Your bars show the counts. A chance is a count divided by the total of them all."
    name, length, _ = wrong[0]
    chance = counts[name] / total
    said = (
        f'The bar for "{name}" reaches {length:.4g}, but its chance is {counts[name]:,} in '
        f"{total:,}: that is {chance:.4g}, or {100 * chance:.4g}%."
    )
    if all(any(fits(bar, name) for bar in bars) for name in counts):
        return (
            f"{said} The right lengths are there, under the wrong names. Is only one list sorted?"
        )
    return said


def _wrong_order(chart: SeenChart, counts: Counts) -> str:
    names, right = [bar.name for bar in chart.bars], sorted(counts, key=counts.__getitem__)
    # Bars on their side may be read from either end.
    if names == right or (not chart.is_upright and names[::-1] == right):
        return ""
    start, seen = ("left", names) if chart.is_upright else ("top", names[::-1])
    return (
        f"From the {start}, your bars are: {', '.join(seen)}. "
        f"Rarest first, they would be: {', '.join(right)}."
    )


def _misleading_axis(chart: SeenChart, whole: int) -> str:
    if hidden := [bar.name for bar in chart.bars if not bar.is_in_view]:
        return f'The end of the bar for "{hidden[0]}" is outside the limits of the axis.'
    if chart.top_percentage:
        place, said = chart.top_percentage
        if abs(said - (meant := 100 * place / whole)) > meant / 4:
            return (
                f"The bars are right, but the axis says {said:g}% where the chance is {meant:g}%. "
                f"Your bars are out of {whole}, so its marks must be too."
            )
    elif whole == 1 and "%" in chart.numbers_label:
        return (
            f'The axis is labelled "{chart.numbers_label}", but your bars are fractions of 1. '
            "Multiply them by 100, or change the label."
        )
    return ""


def _missing_labels(chart: SeenChart) -> str:
    names, numbers = "xy" if chart.is_upright else "yx"
    labels = {
        "a title (`ax.set_title`)": chart.title,
        f"a label on the axis of chances (`ax.set_{numbers}label`)": chart.numbers_label,
        f"a label on the axis of names (`ax.set_{names}label`)": chart.names_label,
    }
    lacking = [what for what, text in labels.items() if not text]
    missing = " and ".join(filter(None, [", ".join(lacking[:-1]), *lacking[-1:]]))
    return missing and f"The bars are right. The chart still needs {missing}."

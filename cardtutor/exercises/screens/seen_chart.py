"""A bar chart as plain data. `chart_reading.py` records it, and `chance_chart.py` judges it."""

from typing import Any, NamedTuple, Self


class Bar(NamedTuple):
    name: str  # Empty if none of the names is shown for it.
    length: float
    is_in_view: bool  # Its end is within the limits of the axis.
    percentage: str  # The number of a percentage that is written on it, such as "5.18", or "".


class SeenChart(NamedTuple):
    bars: list[Bar]  # From left to right, or from the bottom up.
    is_upright: bool
    title: str
    names_label: str
    numbers_label: str
    top_percentage: tuple[float, float] | None  # The highest tick with a "%": its place and number.
    is_shown_early: bool = False  # `plt.show()` was called, and the function drew on afterwards.

    @classmethod
    def from_record(cls, record: list[Any]) -> Self:
        bars, *rest = record
        return cls([Bar(*bar) for bar in bars], *rest)

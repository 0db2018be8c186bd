"""What a chart shows, once its numbers have been checked. Nothing here needs matplotlib."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, TypeAlias

Series: TypeAlias = dict[str, dict[str, Any]]


@dataclass
class Labelled:
    title: str
    xlabel: str
    ylabel: str
    write: Callable[[Any], str]


@dataclass
class Bars(Labelled):
    series: Series
    log: bool

    @property
    def labels(self) -> list[str]:
        return list(dict.fromkeys(label for bars in self.series.values() for label in bars))

    @property
    def numbers(self) -> list[Any]:
        return [number for bars in self.series.values() for number in bars.values()]


@dataclass
class Lines(Labelled):
    across: list[float]
    lines: dict[str, list[float]]
    log_x: bool
    band: tuple[str, list[float], list[float]] | None = None  # Its name, lows and highs.
    level: tuple[str, float] | None = None
    marks: list[tuple[str, int]] = field(default_factory=list)  # Named points of the first line.


def plain_number(number: float) -> str:
    return f"{number:,.0f}" if abs(number) >= 1000 else f"{number:.4g}"

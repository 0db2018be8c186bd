"""What the checker needs to know of a game. The games themselves are in cardtutor.games."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any


@dataclass(frozen=True, kw_only=True, eq=False)
class Game:
    key: str  # Assignments and interviews store it.
    title: str
    rules: type[Any]  # Its house rules: a frozen dataclass, whose defaults are the standard game.
    constant: str  # What a worksheet calls its house rules.
    sentences: Callable[[Any], dict[str, str]]  # Each setting, as some house rules have it.
    in_full: Callable[[Any], list[str]]  # The whole game under them, a sentence or two at a time.
    labels: Mapping[str, str] | None = None  # For parameters, in a drawn case.
    pickers: Mapping[str, str] = field(default_factory=dict)  # By exercise: a name in cardlib.ui.

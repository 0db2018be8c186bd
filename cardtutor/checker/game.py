"""What the checker needs to know of a game. The games themselves are in cardtutor.games."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any


@dataclass(frozen=True, kw_only=True, eq=False)
class Game:
    key: str  # Assignments and interviews store it.
    title: str
    rules: type[Any]  # Its house rules: a frozen dataclass, whose defaults are the standard game.
    constant: str  # The name of the variable that holds the house rules in a worksheet.
    # Given house rules, a sentence for each setting, by the setting's name.
    sentences: Callable[[Any], dict[str, str]]
    # Given house rules, all the rules of the game, a sentence or two at a time.
    in_full: Callable[[Any], list[str]]
    # What to call each parameter when a case is drawn, by the parameter's name.
    labels: Mapping[str, str] | None = None
    # The function in cardlib.ui that `compare` shows, by the exercise's name.
    pickers: Mapping[str, str] = field(default_factory=dict)

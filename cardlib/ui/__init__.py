"""Card pictures, pickers and charts for notebooks.

Each name is loaded on first use, so that drawing a card needs neither widgets nor matplotlib.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from cardlib.ui.charts import bar_chart, line_chart
    from cardlib.ui.diagram import trick_diagram
    from cardlib.ui.picker_odds import odds_picker
    from cardlib.ui.pickers import hand_picker, showdown_picker, trick_picker
    from cardlib.ui.pictures import show
    from cardlib.ui.stills import keep_stills
    from cardlib.ui.table import play_table

__all__ = [
    "bar_chart",
    "hand_picker",
    "keep_stills",
    "line_chart",
    "odds_picker",
    "play_table",
    "show",
    "showdown_picker",
    "trick_diagram",
    "trick_picker",
]

_HOMES = {
    "bar_chart": "charts",
    "hand_picker": "pickers",
    "keep_stills": "stills",
    "line_chart": "charts",
    "odds_picker": "picker_odds",
    "play_table": "table",
    "show": "pictures",
    "showdown_picker": "pickers",
    "trick_diagram": "diagram",
    "trick_picker": "pickers",
}


def __dir__() -> list[str]:
    return list(__all__)


if not TYPE_CHECKING:  # A type checker would take every misspelt name for a real one.

    def __getattr__(name):
        if name not in _HOMES:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)

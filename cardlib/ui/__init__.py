"""Card pictures, pickers and charts for notebooks.

Each name is loaded on first use, so that drawing a card needs neither widgets nor matplotlib.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from cardlib.ui.charts import bar_chart as bar_chart
    from cardlib.ui.charts import line_chart as line_chart
    from cardlib.ui.diagram import trick_diagram as trick_diagram
    from cardlib.ui.pickers import hand_picker as hand_picker
    from cardlib.ui.pickers import odds_picker as odds_picker
    from cardlib.ui.pickers import showdown_picker as showdown_picker
    from cardlib.ui.pickers import trick_picker as trick_picker
    from cardlib.ui.pictures import show as show
    from cardlib.ui.stills import keep_stills as keep_stills
    from cardlib.ui.table import play_table as play_table

_HOMES = {
    "bar_chart": "charts",
    "hand_picker": "pickers",
    "keep_stills": "stills",
    "line_chart": "charts",
    "odds_picker": "pickers",
    "play_table": "table",
    "show": "pictures",
    "showdown_picker": "pickers",
    "trick_diagram": "diagram",
    "trick_picker": "pickers",
}
__all__ = list(_HOMES)


def __dir__() -> list[str]:
    return list(__all__)


if not TYPE_CHECKING:  # A type checker would take every misspelt name for a real one.

    def __getattr__(name):
        if name not in _HOMES:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)

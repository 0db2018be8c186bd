"""House rules as switches."""

from collections.abc import Callable
from typing import Any, Generic

import ipywidgets as widgets

from cardlib.house_rules import LABELS, Rules, differences, sentences
from cardlib.settings import choices
from cardlib.ui.markup import tag
from cardlib.ui.panel import Panel, set_tooltip


class Switches(Generic[Rules]):
    """A tick box or a menu for each setting."""

    def __init__(self, panel: Panel, rules: Rules, on_change: Callable[[], None]) -> None:
        self._kind = type(rules)
        self._by_name: dict[str, Any] = {}
        for name, values in choices(self._kind).items():
            shared = {"value": getattr(rules, name), "description": LABELS[name]}
            if isinstance(values[0], bool):
                switch = widgets.Checkbox(indent=False, layout=panel.layout, **shared)
            else:
                switch = widgets.Dropdown(options=values, layout=panel.layout, **shared)
            switch.observe(self._explain, "value")
            switch.observe(panel.handler(on_change), "value")
            self._by_name[name] = switch
        title = panel.html("", tag("b", "House rules"))
        self.widget = panel.box("cl-rules", title, *self._by_name.values())
        self._explain(None)

    @property
    def rules(self) -> Rules:
        kind: Any = self._kind
        rules: Rules = kind(**{name: switch.value for name, switch in self._by_name.items()})
        return rules

    def _explain(self, _: object) -> None:
        for name, sentence in sentences(self.rules).items():
            set_tooltip(self._by_name[name], sentence)

    def changes(self) -> list[str]:
        """A sentence for each setting that is not the standard one."""
        said = sentences(self.rules)
        return [f"House rule: {said[name]}" for name in differences(self.rules)]

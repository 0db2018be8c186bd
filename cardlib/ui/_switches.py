"""House rules as switches."""

from collections.abc import Callable
from typing import Any, Generic

import ipywidgets as widgets

from cardlib.house_rules import LABELS, Rules, differences, sentences
from cardlib.settings import choices


class Switches(Generic[Rules]):
    """A tick box or a menu for each setting."""

    def __init__(self, rules: Rules, layout: Any, on_change: Callable[[object], None]) -> None:
        self._kind = type(rules)
        self._by_name: dict[str, Any] = {}
        for name, values in choices(self._kind).items():
            shared = {"value": getattr(rules, name), "description": LABELS[name], "layout": layout}
            if isinstance(values[0], bool):
                switch = widgets.Checkbox(indent=False, **shared)
            else:
                switch = widgets.Dropdown(options=values, **shared)
            switch.observe(self._explain, "value")
            switch.observe(on_change, "value")
            self._by_name[name] = switch
        self.widgets = tuple(self._by_name.values())
        self._explain(None)

    @property
    def rules(self) -> Rules:
        kind: Any = self._kind
        rules: Rules = kind(**{name: switch.value for name, switch in self._by_name.items()})
        return rules

    def _explain(self, _: object) -> None:
        for name, sentence in sentences(self.rules).items():
            self._by_name[name].tooltip = sentence

    def changes(self) -> list[str]:
        """A sentence for each setting that is not the standard one."""
        said = sentences(self.rules)
        return [f"House rule: {said[name]}" for name in differences(self.rules)]

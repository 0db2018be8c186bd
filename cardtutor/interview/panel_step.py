"""What the five steps of the panel share. Each is drawn afresh from the session on every change."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from functools import partial
from typing import Any

import ipywidgets as widgets

from cardlib.ui.panel import Panel, announce
from cardlib.ui.rich import Rich
from cardtutor.interview.session import Session
from cardtutor.interview.typed import Refusal


class PanelStep(ABC):
    name: str

    def __init__(self, panel: Panel, session: Session) -> None:
        self.panel, self.session, self.problem = panel, session, session.problem
        self._attempt_id = session.record.id
        self._made: dict[object, Any] = {}

    @abstractmethod
    def parts(self) -> list[Any]: ...

    def refreshed(self) -> Any:
        return self.box("page", "cl-column cl-page", *self.parts())

    def close(self) -> None:
        for widget in self._made.values():
            widget.close()

    # A widget is made once for its key and then reused, so typed text and focus survive a redraw.

    def once(self, key: object, make: Callable[[], Any]) -> Any:
        if key not in self._made:
            self._made[key] = make()
        return self._made[key]

    def box(self, key: object, classes: str, *children: Any) -> Any:
        box = self.once(("box", key), lambda: self.panel.box(classes, *children))
        box.children = children
        return box

    def button(self, name: str, action: Callable[[], Any], classes: str = "", key: str = "") -> Any:
        def act() -> None:
            try:
                if self.session.record.id == self._attempt_id:  # Not a click left from the last.
                    action()
            except Refusal as error:
                self.panel.complain(str(error))

        return self.once(("button", name, key), lambda: self.panel.button(name, act, classes))

    def text(self, key: object, piece: Rich, classes: str = "") -> Any:
        html = self.once(("text", key), lambda: self.panel.html(classes, piece.html))
        html.value = piece.html
        return html

    def said(self, key: object, piece: Rich) -> Any:
        return self.text(key, Rich(html=announce(piece.html)), "cl-said")

    def linked(self, key: object, piece: Rich) -> Any:
        """As an output, because only there does Lab open a link to a lesson in its own tab."""
        output = self.once(("output", key), lambda: widgets.Output(layout=self.panel.layout))
        data = {"text/html": str(piece.html), "text/plain": piece.text}
        output.outputs = ({"output_type": "display_data", "data": data, "metadata": {}},)
        return output

    def typing(self, label: str, rows: int) -> Any:
        make = partial(widgets.Textarea, description=label, rows=rows, layout=self.panel.layout)
        return self.once(("typing", label), make)

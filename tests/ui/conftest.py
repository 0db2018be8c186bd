import html
import re

import ipywidgets as widgets
import pytest


class Screen:
    """A panel used through its controls' names, as a screen reader would use it."""

    def __init__(self, panel):
        self.panel = panel

    def controls(self, kind):
        def walk(widget):
            yield widget
            for child in getattr(widget, "children", ()):
                yield from walk(child)

        return [widget for widget in walk(self.panel.widget) if isinstance(widget, kind)]

    @property
    def buttons(self):
        return [button.description for button in self.controls(widgets.Button)]

    def control(self, name):
        [found] = [
            control
            for control in self.controls(widgets.Widget)
            if name in (getattr(control, "description", "").split(",")[0], control.tooltip)
        ]
        return found

    def click(self, *names):
        for name in names:
            self.control(name).click()

    def set(self, name, value):
        self.control(name).value = value

    @property
    def html(self):
        shown = (widget.value for widget in self.controls(widgets.HTML))
        return "".join(value for value in shown if not value.startswith("<style"))

    @property
    def text(self):
        return " ".join(html.unescape(re.sub("<[^>]*>", " ", self.html)).split())

    @property
    def stored(self):
        return self.panel._repr_mimebundle_()


@pytest.fixture
def screen():
    yield Screen
    widgets.Widget.close_all()

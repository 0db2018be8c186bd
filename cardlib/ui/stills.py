"""A still picture of a learner's own ipywidgets, for a notebook that is read without a kernel."""

from typing import Any

import ipywidgets as widgets
from IPython.core.getipython import get_ipython

from cardlib.ui.markup import Markup, tag
from cardlib.ui.panel import framed_still
from cardlib.ui.rich import TINT

_CONTROL = f"padding:.15em .7em;border:1px solid #999;border-radius:3px;background:{TINT}"


def keep_stills() -> None:
    """From now on, a saved notebook holds a picture of each widget as it was first shown."""
    if (shell := get_ipython()) and shell.display_formatter:
        formatters = shell.display_formatter.formatters
        formatters["text/html"].for_type(widgets.DOMWidget, _picture)
        formatters["text/plain"].for_type(widgets.DOMWidget, lambda w, out, _: out.text(_text(w)))


def _picture(widget: Any) -> str:
    return framed_still(_part(widget), "Run this cell to use the widget.")


def _part(widget: Any) -> Markup:
    if isinstance(widget, widgets.Box):
        flow = "row wrap" if isinstance(widget, widgets.HBox) else "column"
        style = f"display:flex;flex-flow:{flow};gap:.5em"
        return tag("div", *map(_part, widget.children), style=style)
    if isinstance(widget, widgets.HTML):
        return tag("div", Markup(widget.value))
    if isinstance(widget, widgets.Label | widgets.Output):
        return tag("div", _value(widget))
    name, value = getattr(widget, "description", ""), _value(widget)
    if not value:
        return tag("div", tag("span", name, style=_CONTROL))
    return tag("div", f"{name} ", tag("span", value, style=_CONTROL))


def _text(widget: Any) -> str:
    if isinstance(widget, widgets.Box):
        return "\n".join(filter(None, map(_text, widget.children)))
    value = Markup(widget.value).striptags() if isinstance(widget, widgets.HTML) else _value(widget)
    return ": ".join(filter(None, [getattr(widget, "description", ""), value]))


def _value(widget: Any) -> str:
    value = getattr(widget, "label", getattr(widget, "value", None))
    return str(value) if isinstance(value, str | int | float) else ""

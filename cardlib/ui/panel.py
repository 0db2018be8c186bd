"""What every interactive picture shares: its stored forms, its controls and its error line."""

import threading
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable
from functools import cache
from importlib.resources import files
from typing import Any

import ipywidgets as widgets

from cardlib.cards import Card, CardError
from cardlib.ui.faces import face_url, spoken
from cardlib.ui.markup import Markup, tag

WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"

# JupyterLab takes a key pressed on a menu or a button as a command: `r` makes the cell raw. So keys
# stay in the panel, except those that leave it, run the cell or save. A widget runs no <script>.
_KEEP_KEYS = (
    "this.closest('.cl-panel').onkeydown = e => {"
    "if (!(e.ctrlKey || e.metaKey || e.key == 'Escape' || e.key == 'Enter' && e.shiftKey))"
    " e.stopPropagation()}"
)


class Panel(ABC):
    """A widget that also has a still picture and a text form.

    A notebook stores those two, so a reader without a kernel sees the opening state and nbval has
    numbers to compare. Handlers only set widget values: they may run outside the main thread,
    where printing, display() and signals do not reach the cell.
    """

    invitation = "Run this cell to click the cards."

    def __init__(self) -> None:
        self.lock = threading.RLock()
        # Each widget would otherwise open a layout and a style of its own, which is slow.
        self.layout, self._button_style = widgets.Layout(), widgets.ButtonStyle()
        self._html_style = widgets.HTML.style.klass()  # Its class differs in ipywidgets 7 and 8.
        self.card_styles = self.html("cl-hidden")
        self.problem_line = self.html("cl-problem")
        self.widget = self.box("cl-panel")

    @abstractmethod
    def as_text(self) -> str: ...

    @abstractmethod
    def as_picture(self) -> Markup: ...

    def __repr__(self) -> str:
        return self.as_text()

    def _repr_mimebundle_(self, **_: object) -> dict[str, Any]:
        still = framed_still(self.as_picture(), self.invitation)
        view = {"version_major": 2, "version_minor": 0, "model_id": self.widget.model_id}
        return {"text/plain": self.as_text(), "text/html": still, WIDGET_VIEW: view}

    def fill(self, kind: str, *children: Any) -> None:
        sheet = self.html("cl-hidden", tag("style", style_sheet(__package__), onload=_KEEP_KEYS))
        self.widget.add_class(kind)
        self.widget.children = (sheet, self.card_styles, *children)

    def handler(self, action: Callable[[], None]) -> Callable[[object], None]:
        """ipywidgets sends a handler's exception to a log that nobody reads. Show it instead."""

        def handle(_: object) -> None:
            with self.lock:
                self.problem_line.value = ""
                try:
                    action()
                except CardError as error:
                    self.complain(str(error))
                except (Exception, SystemExit) as error:
                    self.complain(f"That did not work. {type(error).__name__}: {error}")

        return handle

    def complain(self, message: str) -> None:
        self.problem_line.value = announce(tag("b", "Problem: "), message)

    def box(self, classes: str, *children: Any) -> Any:
        return widgets.Box(children, layout=self.layout, _dom_classes=classes.split())

    def html(self, classes: str = "", value: str = "") -> Any:
        return widgets.HTML(
            value, layout=self.layout, style=self._html_style, _dom_classes=classes.split()
        )

    def button(self, name: str, action: Callable[[], None], classes: str = "") -> Any:
        button = widgets.Button(
            description=name,
            layout=self.layout,
            style=self._button_style,
            _dom_classes=classes.split(),
        )
        button.on_click(self.handler(action))
        return button

    def load_faces(self, cards: Iterable[Card]) -> None:
        """Give the buttons of these cards their pictures."""
        rules = (f".cl-panel .cl-card.cl-{c}{{background-image:url({face_url(c)})}}" for c in cards)
        self.card_styles.value = tag("style", Markup("".join(rules)))


def framed_still(picture: Markup, invitation: str) -> str:
    """What a saved notebook shows in place of a widget."""
    below = tag("div", tag("i", invitation), style="margin-top:6px")
    frame = "max-width:720px;padding:10px 14px;border:1px solid #999;border-radius:10px"
    return str(tag("div", picture, below, style=frame, class_="mathjax_ignore"))


def dress(button: Any, name: str, classes: str) -> None:
    """Set a button's name and look together. A screen reader learns its state from the name."""
    with button.hold_sync():
        button.description = name
        button._dom_classes = classes.split()


def set_tooltip(control: Any, text: str) -> None:
    """In ipywidgets 7, which Colab has, only a button's is called `tooltip`."""
    control.set_trait("tooltip" if control.has_trait("tooltip") else "description_tooltip", text)


def dress_card(button: Any, card: Card, state: str = "") -> None:
    name, classes = spoken(card), f"cl-card cl-{card}"
    if state:
        name += f", {state}"
        classes += f" cl-{state}"
    dress(button, name, classes)


def announce(*parts: str, style: str | None = None) -> Markup:
    """Text for a screen reader to read out.

    A widget replaces all its HTML at once, and of the ARIA live regions only an alert is read out
    when the element itself is new.
    """
    return tag("div", *parts, role="alert", style=style, class_="mathjax_ignore")


@cache
def style_sheet(package: str) -> Markup:
    return Markup(files(package).joinpath("panel.css").read_text(encoding="utf-8"))

"""Works a learner's card picker as a person would: picks cards, presses buttons, and reads."""

import html
import io
import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, redirect_stdout
from typing import Any, NamedTuple

import ipywidgets as widgets

from cardlib.cards import quote
from cardtutor.checker.call_guards import ipython_shell
from cardtutor.checker.calls import Unusable
from cardtutor.exercises.screens.making import instances_made, replaced
from cardtutor.exercises.screens.picker import CannotWork, Moment
from cardtutor.exercises.screens.spellings import CARDS, RANKS, SUITS, cards_in, spelt

_MENUS = (
    widgets.Dropdown,
    widgets.Select,
    widgets.RadioButtons,
    widgets.ToggleButtons,
    widgets.SelectionSlider,
)
_SWITCHES = widgets.ToggleButton, widgets.Checkbox
_TEXT_BOXES = widgets.Text, widgets.Textarea
_UNSEEN = re.compile(r"<(style|script)\b.*?</\1>", re.DOTALL)
_IMAGE = re.compile(r"""<img\b[^>]*?\balt=(["'])(.*?)\1[^>]*>""")
_LINE_BREAK = re.compile(r"</?(?:br|div|h\d|li|p|td|tr)\b[^>]*>")

Printed = dict[Any, io.StringIO]  # By Output widget.


class Control(NamedTuple):
    """One or more widgets with which some of the cards are picked."""

    size: int  # How many cards.
    read: Callable[[], list[str]]
    steps: Callable[[Sequence[str]], Iterator[None]]  # Picks these, pausing after each change.


def work(make: Callable[[], object], hands: Sequence[Sequence[str]]) -> list[Moment]:
    """Make a picker, and pick each hand in turn. Gives what it showed after every change."""
    with instances_made(widgets.Widget) as made, _in_private() as printed:
        try:
            showing = _buttons_that_only_show(_Picker(make(), made, printed, len(hands[0])), hands)
            picker = _Picker(make(), made, printed, len(hands[0]))
            moments = [picker.look(showing)]
            for hand in hands:
                # A picker may refuse a card that another of its menus has yet to let go of.
                for _ in range(len(hand) + 1):
                    moments += [picker.look(showing) for _ in picker.pick(hand)]
                    if sorted(picker.hand()) == sorted(hand) or len(set(hand)) < len(hand):
                        break
                else:
                    raise Unusable(
                        f"The checker tried to pick {' '.join(hand)}, but your picker was left "
                        f"with {' '.join(picker.hand()) or 'no cards'}. Is every card on offer?"
                    )
            return moments
        finally:
            for widget in made:
                widget.close()


def _buttons_that_only_show(spare: "_Picker", hands: Sequence[Sequence[str]]) -> list[int]:
    """The places of buttons such as "Show", and not of those such as "Deal" or "Clear"."""
    showing = []
    for place, button in enumerate(spare.buttons):
        for hand in hands[:2]:
            list(spare.pick(hand))
        held = spare.hand()
        _click(button)
        showing += [place] * (spare.hand() == held)
    return showing


class _Picker:
    def __init__(self, root: Any, made: list[Any], printed: Printed, size: int) -> None:
        # `interact` gives back a function, which carries its widget.
        self.root = getattr(root, "widget", root) if callable(root) else root
        self.printed = printed
        if not isinstance(self.root, widgets.Widget):
            raise Unusable(
                f"Your function returned `{quote(root)}`. It should `return` one widget, such as "
                "a `VBox` with all the others in it."
            )
        parts = [*_in_view(self.root)]
        if any(part not in made for part in parts):
            raise Unusable(
                "Your picker has a widget that was made outside the function, so all its pickers "
                "would share that one. Make every widget inside the function."
            )
        for part in parts:  # In ipywidgets 7, `interactive` waits for this before it first runs.
            for on_display in getattr(getattr(part, "_display_callbacks", None), "callbacks", ()):
                on_display(part)
        self.buttons = [part for part in parts if isinstance(part, widgets.Button)]
        self.controls = _controls([p for p in parts if not getattr(p, "disabled", False)], size)
        if not self.controls:
            raise CannotWork(
                "The checker found nothing that it can pick a card with. It can work menus of "
                "cards, a menu of ranks with one of suits, text boxes, or a `ToggleButton` for "
                "each card. Is each option one card, rank or suit, and each control in the box "
                "that you return?"
            )
        if (found := sum(control.size for control in self.controls)) != size:
            cards = f"{found} card{'s' * (found != 1)}"
            raise Unusable(f"The box that you return has controls for {cards}, and not {size}.")

    def hand(self) -> list[str]:
        return [card for control in self.controls for card in control.read()]

    def pick(self, hand: Sequence[str]) -> Iterator[None]:
        for control in self.controls:
            yield from control.steps(hand[: control.size])
            hand = hand[control.size :]

    def look(self, press: list[int]) -> Moment:
        for place in press:
            _click(self.buttons[place])
        texts = (_text_of(part, self.printed) for part in _in_view(self.root))
        lines = (" ".join(line.split()) for text in texts for line in text.splitlines())
        return Moment(self.hand(), [*filter(None, lines)])


def _in_view(widget: Any) -> Iterator[Any]:
    layout = getattr(widget, "layout", None)
    if layout is None or not (layout.display == "none" or layout.visibility == "hidden"):
        yield widget
        for child in getattr(widget, "children", ()):
            yield from _in_view(child)


def _click(button: Any) -> None:
    """`Button.click` would swallow a handler's exception."""
    for handler in [] if button.disabled else button._click_handlers.callbacks:
        handler(button)


# Picking


def _controls(parts: list[Any], size: int) -> list[Control]:
    def offering(kinds: Any, spellings: dict[str, str]) -> list[Any]:
        return [p for p in parts if isinstance(p, kinds) and len(_options(p, spellings)) > 1]

    cards = offering(_MENUS, CARDS)
    ranks, suits = offering(_MENUS, RANKS), offering(_MENUS, SUITS)
    found = [_menus((menu, CARDS)) for menu in cards]
    found += [_menus((r, RANKS), (s, SUITS)) for r, s in zip(ranks, suits, strict=False)]
    found += [_many_choices(menu, size) for menu in offering(widgets.SelectMultiple, CARDS)]
    named = {spelt(p.description, CARDS): p for p in parts if isinstance(p, _SWITCHES)}
    if switches := {card: switch for card, switch in named.items() if card}:
        found.append(_switches(switches, size))
    boxes = [part for part in parts if isinstance(part, _TEXT_BOXES)]
    return found or [_text_box(box, size if len(boxes) == 1 else 1) for box in boxes]


def _options(menu: Any, spellings: dict[str, str]) -> dict[str, int]:
    """What each option stands for, with its place. The label is what a person goes by."""
    options = enumerate(zip(menu._options_labels, menu._options_values, strict=True))
    meanings = {spelt(label, spellings) or spelt(v, spellings): at for at, (label, v) in options}
    return {meaning: at for meaning, at in meanings.items() if meaning}


def _menus(*menus: tuple[Any, dict[str, str]]) -> Control:
    """A menu of cards, or one of ranks with one of suits."""

    def read() -> list[str]:
        chosen = (part for m, s in menus for part, at in _options(m, s).items() if at == m.index)
        return [card] if len(card := "".join(chosen)) == 2 else []

    def steps(cards: Sequence[str]) -> Iterator[None]:
        for (menu, spellings), part in zip(menus, cards[0] if menus[1:] else cards, strict=True):
            if (place := _options(menu, spellings).get(part, menu.index)) != menu.index:
                menu.index = place
                yield

    return Control(1, read, steps)


def _many_choices(menu: Any, size: int) -> Control:
    def read() -> list[str]:
        return [card for card, at in _options(menu, CARDS).items() if at in menu.index]

    def steps(cards: Sequence[str]) -> Iterator[None]:
        menu.index = tuple(at for card, at in _options(menu, CARDS).items() if card in cards)
        yield

    return Control(size, read, steps)


def _switches(switches: dict[str, Any], size: int) -> Control:
    def steps(cards: Sequence[str]) -> Iterator[None]:
        for is_wanted in (False, True):
            for card, switch in switches.items():
                if (card in cards) == is_wanted != switch.value and not switch.disabled:
                    switch.value = is_wanted
                    yield

    return Control(size, lambda: [card for card, on in switches.items() if on.value], steps)


def _text_box(box: Any, size: int) -> Control:
    def steps(cards: Sequence[str]) -> Iterator[None]:
        box.value = " ".join(cards)
        for on_enter in getattr(getattr(box, "_submission_callbacks", None), "callbacks", ()):
            on_enter(box)
        yield

    return Control(size, lambda: cards_in(box.value), steps)


# Reading


def _text_of(part: Any, printed: Printed) -> str:
    if isinstance(part, widgets.Output):
        added = (out.get("text") or _displayed(out.get("data", {})) for out in part.outputs)
        return "\n".join([printed.get(part, io.StringIO()).getvalue(), *added])
    if isinstance(part, widgets.HTML | widgets.HTMLMath):
        return _without_tags(part.value)
    if isinstance(part, widgets.Label) or (isinstance(part, _TEXT_BOXES) and part.disabled):
        return str(part.value)
    return ""


def _without_tags(markup: str) -> str:
    markup = _LINE_BREAK.sub("\n", _IMAGE.sub(r" \2 ", _UNSEEN.sub("", markup)))
    return html.unescape(re.sub(r"<[^>]*>", " ", markup))


def _displayed(data: dict[str, Any]) -> str:
    shown = data.get("text/html") or data.get("text/markdown")
    return _without_tags(shown) if shown else str(data.get("text/plain", ""))


@contextmanager
def _in_private() -> Iterator[Printed]:
    """It is the browser that fills an Output widget. Here each keeps what it was last sent."""
    printed: Printed = {}
    entered: list[redirect_stdout[io.StringIO]] = []

    def enter(output: Any) -> None:
        printed[output] = io.StringIO()
        entered.append(redirect_stdout(printed[output]))
        entered[-1].__enter__()

    def leave(*_: object) -> None:
        entered.pop().__exit__(None, None, None)

    def publish(data: dict[str, Any], *_: object, **__: object) -> None:
        if entered:
            print(_displayed(data))

    def raise_again(*_: object, **__: object) -> None:
        raise

    with ExitStack() as undo:
        undo.enter_context(replaced(widgets.Output, "__enter__", enter))
        undo.enter_context(replaced(widgets.Output, "__exit__", leave))
        if shell := ipython_shell():
            undo.enter_context(replaced(shell, "showtraceback", raise_again))
            undo.enter_context(replaced(shell.display_pub, "publish", publish))
            undo.enter_context(replaced(shell.display_pub, "clear_output", lambda *_, **__: None))
        yield printed

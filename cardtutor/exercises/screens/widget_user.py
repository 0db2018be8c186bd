"""Uses a learner's card picker as a person would, and records what it shows.

The checker chooses cards in the picker's `Dropdown` menus, one menu at a time, and reads the
picker's text after every change. It presses no button, and ignores hidden widgets. Whether the
text is right is not decided here, but in `picker.py`.

Two exceptions end a run early. `Unusable` means that the picker is wrong, as when it has too few
menus: the report says "failed". `CannotCheck` means that it may be right, but is built in a way
that lesson 14 does not teach: the report says "not checked".
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import ipywidgets as widgets

from cardlib.cards import RANKS, SUITS, quote
from cardtutor.checker.calls import Unusable
from cardtutor.exercises.screens.making import CannotCheck, instances_made
from cardtutor.exercises.screens.screen import Screen
from cardtutor.exercises.screens.spellings import card_named, rank_named, suit_named
from cardtutor.exercises.screens.widget_text import visible_text

_TEXT_WIDGETS = widgets.Label | widgets.Text | widgets.Textarea
_KNOWN_WIDGETS = widgets.Box | widgets.Dropdown | widgets.HTML | widgets.Button | _TEXT_WIDGETS
_WHAT_IS_KNOWN = (
    "It chooses cards in `Dropdown` menus, and reads `Label`, `HTML` and `Text` widgets, in boxes "
    "such as `VBox` and `HBox`."
)


def use_picker(
    make_picker: Callable[[], object], hands: Sequence[Sequence[str]], allow_card_menus: bool
) -> list[Screen]:
    """Make a picker, and choose each hand in turn. Return its first screen and one per change.

    A card may always be picked with a menu of ranks and a menu of suits. With `allow_card_menus`,
    one menu of all 52 cards will do as well.
    """
    with instances_made(widgets.Widget) as new_widgets:
        try:
            box = make_picker()
            _require_own_widgets(box, new_widgets)
            picker = _Picker(box, hand_size=len(hands[0]), allow_card_menus=allow_card_menus)
            return picker.try_hands(hands)
        finally:
            # The browser keeps a copy of every widget until it is closed, shown or not.
            for widget in new_widgets:
                widget.close()


def _require_own_widgets(box: object, new_widgets: list[Any]) -> None:
    """Using a widget that existed before the call would change it on the learner's page."""
    if callable(box) and hasattr(box, "widget"):  # This is what `widgets.interact` returns.
        raise CannotCheck(f"The checker cannot use `interact`. {_WHAT_IS_KNOWN}")
    if not isinstance(box, widgets.Widget):
        raise Unusable(
            f"Your function returned `{quote(box)}`. It should `return` one widget, such as a "
            "`VBox` with all the others in it."
        )
    for widget in _visible_widgets(box):
        if widget not in new_widgets:
            raise CannotCheck(
                f"At least one `{type(widget).__name__}` was made outside your function, so the "
                "checker cannot get a picker of its own to try. Make every widget inside the "
                "function."
            )


@dataclass
class _Menu:
    """A `Dropdown` whose options are ranks, suits or whole cards."""

    dropdown: Any
    meanings: list[str]  # One for each option: "Q", "h" or "Qh", or "" for such as "Choose...".
    labels: tuple[str, ...]  # The options' labels when `meanings` was worked out.

    @property
    def chosen(self) -> str:
        """The meaning of the chosen option, or "" if there is none."""
        if self.dropdown._options_labels != self.labels:  # Then `meanings` is out of date.
            raise _menus_were_changed()
        index = self.dropdown.index
        return "" if index is None else self.meanings[index]

    def choose(self, meaning: str) -> None:
        """Choose an option. The learner's handlers run before this returns."""
        _require_enabled(self.dropdown)  # A handler may have disabled it since the start.
        self.dropdown.index = self.meanings.index(meaning)


class _Picker:
    """The box that a learner's function returned, with its menus sorted by the card they pick."""

    def __init__(self, box: Any, hand_size: int, allow_card_menus: bool) -> None:
        self.box = box
        for widget in _visible_widgets(box):
            _require_known(widget)
        # For each card of the hand: its one menu of cards, or its menus of ranks and of suits.
        self.menus_by_card = _find_menus(box)
        if not allow_card_menus and any(len(menus) == 1 for menus in self.menus_by_card):
            raise Unusable("Use a menu of ranks and a menu of suits, not a menu of whole cards.")
        if len(self.menus_by_card) != hand_size:
            raise Unusable(
                f"Your picker should have menus for {_cards(hand_size)}, but the box that you "
                f"return has them for {_cards(len(self.menus_by_card))}."
            )

    def try_hands(self, hands: Sequence[Sequence[str]]) -> list[Screen]:
        """Pick the hands one menu at a time, so the hands on the way are recorded as well."""
        screens = [self.look()]
        first_hand = screens[0].hand
        # Forwards and then backwards, so that each hand is reached from two different hands.
        # That shows up any text that is left over from an earlier choice.
        route = [*hands, *reversed(hands)]
        # End on the opening hand, if there is one, so that the two screens can be compared.
        if len(first_hand) == len(self.menus_by_card):
            route.append(first_hand)
        for hand in route:
            for menu, meaning in self._choices_for(hand):
                if menu.chosen != meaning:
                    menu.choose(meaning)
                    screens.append(self.look())
            if screens[-1].hand != list(hand):  # A handler has set a menu to something else.
                raise _menus_were_changed()
        return screens

    def _choices_for(self, hand: Sequence[str]) -> Iterator[tuple[_Menu, str]]:
        """Each menu, with what must be chosen in it to pick this hand."""
        for menus, card in zip(self.menus_by_card, hand, strict=True):
            if len(menus) == 1:
                yield menus[0], card
            else:
                yield menus[0], card[0]
                yield menus[1], card[1]

    def look(self) -> Screen:
        hand = []
        for menus in self.menus_by_card:
            if all(menu.chosen for menu in menus):
                hand.append("".join(menu.chosen for menu in menus))
        return Screen(hand, self.read_lines())

    def read_lines(self) -> list[str]:
        # The box is searched afresh each time, as a handler may hide or replace a label.
        lines = []
        for widget in _visible_widgets(self.box):
            for line in _text_on(widget).splitlines():
                if line.strip():
                    lines.append(" ".join(line.split()))
        return lines


def _visible_widgets(widget: Any) -> Iterator[Any]:
    """This widget and all that are inside it, in reading order, apart from hidden ones."""
    layout = getattr(widget, "layout", None)
    if layout is not None and (layout.display == "none" or layout.visibility == "hidden"):
        return
    yield widget
    for child in getattr(widget, "children", ()):
        yield from _visible_widgets(child)


def _require_known(widget: Any) -> None:
    # A Tab, an Accordion or a Stack is a box too, but shows only the child that is selected.
    if not isinstance(widget, _KNOWN_WIDGETS) or hasattr(widget, "selected_index"):
        name = type(widget).__name__
        raise CannotCheck(f"The checker cannot use or read the `{name}` widget. {_WHAT_IS_KNOWN}")


def _text_on(widget: Any) -> str:
    _require_known(widget)  # A handler may have added it since the start.
    if isinstance(widget, widgets.HTML):
        return f"{widget.description} {visible_text(widget.value)}"
    if isinstance(widget, _TEXT_WIDGETS):
        return f"{widget.description} {widget.value}"
    if isinstance(widget, widgets.Button):
        return str(widget.description)
    return ""


def _find_menus(box: Any) -> list[tuple[_Menu, ...]]:
    """The menus for each card. The first menu of ranks goes with the first of suits, and so on."""
    dropdowns = [w for w in _visible_widgets(box) if isinstance(w, widgets.Dropdown)]
    if not dropdowns:
        raise CannotCheck(
            f"The checker found no `Dropdown` in the box that you return. {_WHAT_IS_KNOWN}"
        )
    card_menus, rank_menus, suit_menus = [], [], []
    for dropdown in dropdowns:
        _require_enabled(dropdown)
        if menu := _as_menu(dropdown, card_named):
            card_menus.append(menu)
        elif menu := _as_menu(dropdown, rank_named):
            _require_options(menu, RANKS, "ranks")
            rank_menus.append(menu)
        elif menu := _as_menu(dropdown, suit_named):
            _require_options(menu, SUITS, "suits")
            suit_menus.append(menu)
        else:
            raise CannotCheck(
                f"The checker cannot tell what the options `{quote(dropdown.options)}` stand for. "
                "It knows menus of cards such as `Qh`, of ranks such as `Q`, and of suits such as "
                "`h`, with one in each option."
            )
    for menu in card_menus:
        # A picker that hides the cards held by its other menus is "not checked", and not "failed".
        if any(other.chosen and other.chosen not in menu.meanings for other in card_menus):
            raise _menus_were_changed()
        _require_options(menu, [rank + suit for suit in SUITS for rank in RANKS], "cards")
    if len(rank_menus) != len(suit_menus):
        raise Unusable(
            "Each menu of ranks needs a menu of suits, but the box that you return has "
            f"{len(rank_menus)} of ranks and {len(suit_menus)} of suits."
        )
    return [(menu,) for menu in card_menus] + list(zip(rank_menus, suit_menus, strict=True))


def _as_menu(dropdown: Any, meaning_of: Callable[[object], str]) -> _Menu | None:
    """The dropdown as a menu, if `meaning_of` recognises any of its options."""
    # An option has a label, which a person reads, and a value, which the code gets. The two may
    # differ, as in ("Queen", "Q"). These two attributes hold them, however they were given.
    labels, values = dropdown._options_labels, dropdown._options_values
    options = zip(labels, values, strict=True)
    meanings = [meaning_of(label) or meaning_of(value) for label, value in options]
    return _Menu(dropdown, meanings, labels) if any(meanings) else None


def _require_enabled(dropdown: Any) -> None:
    if dropdown.disabled:
        raise CannotCheck("One of your menus is disabled, so the checker cannot choose in it.")


def _require_options(menu: _Menu, wanted: Sequence[str], kind: str) -> None:
    for meaning in wanted:
        if meaning not in menu.meanings:
            raise Unusable(f"A menu of {kind} should offer them all, but one lacks `{meaning}`.")


def _menus_were_changed() -> CannotCheck:
    return CannotCheck(
        "Your picker takes a choice back, or takes cards off a menu. The checker can try only "
        "menus that always offer every card, and keep what is chosen, even if it is a repeat."
    )


def _cards(count: int) -> str:
    return "1 card" if count == 1 else f"{count} cards"

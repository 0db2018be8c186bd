"""What the pickers share: a deck to click, boxes to type in, switches and the answer."""

from abc import abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import Any, Generic, TypeAlias

import ipywidgets as widgets

from cardlib.cards import DECK, RANKS, SUITS, Card, Cards, quote
from cardlib.house_rules import Rules
from cardlib.ui.card_selection import Selection
from cardlib.ui.comparison import Comparison, Judge, call_and_compare
from cardlib.ui.faces import INK, printed_rank, spoken, suit_url
from cardlib.ui.markup import Markup, join, tag
from cardlib.ui.panel import Panel, announce, dress, set_tooltip
from cardlib.ui.picker_views import HEADLINE, View
from cardlib.ui.pictures import rows_text
from cardlib.ui.reading import Words
from cardlib.ui.rule_switches import Switches

Yours: TypeAlias = Callable[..., Any] | Judge | None
Finder: TypeAlias = Callable[[Any], Sequence[Any] | None] | None

_HINT = "Click a card to add it, and again to put it back."
_ZONE_SIGNS = "●■"  # As in panel.css.


class Picker(Panel, Generic[Rules]):
    words = Words([])  # What `yours` may answer, where the answer is not cards.

    def __init__(
        self, selection: Selection, rules: Rules, yours: Yours, finder: Finder, plain: bool = False
    ) -> None:
        for name, function in (("yours", yours), ("find_difference", finder)):
            if function is not None and not (callable(function) or isinstance(function, Judge)):
                raise TypeError(f"Expected a function as {name}, but got {quote(function)}.")
        super().__init__()
        self._selection, self._yours, self._finder = selection, yours, finder
        self._is_updating, self._is_plain = False, plain
        self._switches: Switches[Rules] = Switches(self, rules, self._changed)
        self._answer, self._notice = self.html("cl-result"), self.html()
        actions = [self.button("Deal", self._deal, "cl-main"), self.button("Clear", self._clear)]
        if yours and finder:
            actions.append(self.button("Find a difference", self._find_difference, "cl-main"))
        controls = self.box(
            "cl-column cl-controls",
            *self._extra_controls(),
            self._build_zones(),
            self._build_deck(),
            self.box("cl-row", *actions, self.html("cl-hint", _HINT)),
            self.problem_line,
            self._notice,
        )
        house = [] if plain else [self._switches.widget]
        self.fill("cl-picker", self.box("cl-spread", controls, self._answer, *house))
        self._show()

    # What each picker supplies

    @abstractmethod
    def _view(self) -> View: ...

    @abstractmethod
    def _random_case(self) -> Sequence[Any]: ...

    def _extra_controls(self) -> list[Any]:
        return []

    def _case(self) -> tuple[Any, ...]:
        return tuple(tuple(map(str, cards)) for cards in self._selection.cards)

    def _set_case(self, case: Sequence[Any]) -> None:
        self._selection = self._selection.holding(*case)

    # Controls

    def _build_zones(self) -> Any:
        zones = self._selection.zones
        self._boxes = [
            widgets.Text(
                str(cards),
                description=f"Type the cards {zone.where}",
                placeholder="Click below, or type: Th 9c",
                continuous_update=False,
                layout=self.layout,
            )
            for zone, cards in zip(zones, self._selection.cards, strict=True)
        ]
        for box in self._boxes:
            box.observe(self._on_edit(self._changed), "value")
        self._target = widgets.RadioButtons(
            options=[f"{sign} {z.label}" for sign, z in zip(_ZONE_SIGNS, zones, strict=False)],
            index=self._selection.active,
            layout=self.layout,
        )
        set_tooltip(self._target, "Where a clicked card goes")
        self._target.observe(self._on_edit(self._aim), "index")
        return self.box("cl-zones", self._target, self.box("cl-column", *self._boxes))

    def _build_deck(self) -> Any:
        self._deck = {
            card: self.button(spoken(card), partial(self._click, card), _classes(card, None))
            for card in DECK
        }
        ranks = (f'.cl-r{r}::before{{--cl-rank:"{printed_rank(r)}"}}' for r in RANKS)
        suits = (f".cl-s{s}{{--cl-ink:{INK[s]};--cl-suit:url({suit_url(s)})}}" for s in SUITS)
        self.card_styles.value = tag("style", Markup("".join([*ranks, *suits])))
        return self.box("cl-deck", *self._deck.values())

    def _on_edit(self, action: Callable[[], None]) -> Callable[[object], None]:
        """A handler for the reader's changes to a control, and not for the picker's own."""
        handle = self.handler(action)
        return lambda change: None if self._is_updating else handle(change)

    def _put(self, control: Any, **values: object) -> None:
        self._is_updating = True
        try:
            for name, value in values.items():
                setattr(control, name, value)
        finally:
            self._is_updating = False

    # Actions

    def _click(self, card: Card) -> None:
        before, self._selection = self._selection, self._selection.clicked(card)
        for box, old, new in zip(self._boxes, before.cards, self._selection.cards, strict=True):
            if new != old:
                self._put(box, value=str(new))
        self._changed()

    def _aim(self) -> None:
        self._selection = replace(self._selection, active=self._target.index)
        self._changed()

    def _changed(self) -> None:
        """Text that cannot be read stays in its box, with its message, until it is mended."""
        try:
            self._selection = self._selection.holding(*(box.value for box in self._boxes))
        finally:
            self._show()

    def _deal(self) -> None:
        self._set_case(self._random_case())
        self._start_again()

    def _clear(self) -> None:
        self._selection = self._selection.cleared()
        self._start_again()

    def _find_difference(self) -> None:
        assert self._finder is not None
        self._notice.value = announce("Looking for a difference…")
        try:
            case = self._finder(self._switches.rules)
        finally:
            self._notice.value = ""
        if case is None:
            self._notice.value = announce("✓ No difference found under these house rules.")
        else:
            self._set_case(case)
            self._start_again()

    def _start_again(self) -> None:
        for box, cards in zip(self._boxes, self._selection.cards, strict=True):
            self._put(box, value=str(cards))
        self._show()

    # Drawing

    def _show(self) -> None:
        self._notice.value = ""
        self._put(self._target, index=self._selection.active)
        for card, button in self._deck.items():
            zone = self._selection.zone_of(card)
            where = "" if zone is None else f", {self._selection.zones[zone].where}"
            dress(button, spoken(card) + where, _classes(card, zone))

        self._shown = self._view()
        self._comparison = self._compared(self._shown.answer)
        self._answer.value = self._drawn(announce)

    def _compared(self, right: Cards | str | None) -> Comparison | None:
        if self._yours is None or right is None:
            return None
        if isinstance(self._yours, Judge):
            return self._yours.compare(self._case(), self._switches.rules)
        return call_and_compare(self._yours, self._case(), right, self.words)

    def as_picture(self) -> Markup:
        return self._drawn(join)  # Nobody has clicked, so there is nothing to announce.

    def _drawn(self, say: Callable[..., Markup]) -> Markup:
        view = self._shown
        beside = [self._comparison.html()] if self._comparison else []
        notes = (tag("div", note, style="margin-top:8px") for note in self._switches.changes())
        headline = tag("div", view.headline, style=HEADLINE)
        return join(view.picture, say(headline, *beside), view.details, *notes)

    def as_text(self) -> str:
        lines = [self._shown.text, *self._switches.changes()]
        if self._comparison:
            lines += [rows_text([("Your code", self._comparison.yours)]), self._comparison.verdict]
        return "\n".join(lines)


def _classes(card: Card, zone: int | None) -> str:
    return f"cl-mini cl-r{card.rank} cl-s{card.suit}" + ("" if zone is None else f" cl-zone{zone}")

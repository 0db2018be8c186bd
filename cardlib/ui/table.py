"""A table at which the reader plays a whole deal."""

import random
from functools import partial

import ipywidgets as widgets

from cardlib.cards import SUIT_NAMES, Card
from cardlib.settings import rules_or_standard
from cardlib.tricks import Ruling, TrickRules
from cardlib.ui.felt import GOLD, card_chip, empty_place, felt, trumps_label
from cardlib.ui.markup import Markup, join, tag
from cardlib.ui.panel import Panel, announce, dress_card
from cardlib.ui.pictures import Row, cards_html, rows_text
from cardlib.ui.rule_switches import Switches
from cardlib.ui.whole_deal import READER, SEATS, Trick, WholeDeal

_TRICKS = 13


def play_table(seed: int | str | None = 1, rules: TrickRules | None = None) -> Panel:
    """Play thirteen tricks against three computer players. A seed of None deals at random."""
    return _Table(seed, rules_or_standard(rules, TrickRules))


class _Table(Panel):
    invitation = "Run this cell to play the deal."

    def __init__(self, seed: int | str | None, rules: TrickRules) -> None:
        self._seed = _new_seed() if seed is None else seed
        self._game = WholeDeal.dealt(self._seed, rules)
        super().__init__()
        self._switches = Switches(self, rules, self._show)  # A refusal may no longer hold.
        self._cloth, self._message = self.html(), self.html("cl-result")
        self._buttons = [self.button("", partial(self._click, place)) for place in range(_TRICKS)]
        self._typed = widgets.Text(
            description="Or type a card",
            placeholder="Th",
            continuous_update=False,
            layout=self.layout,
        )
        self._typed.observe(self.handler(self._play_typed), "value")
        deal = self.button("Deal", self._deal, "cl-main")
        self.fill(
            "cl-table",
            self._cloth,
            self.box("cl-cards cl-fan", *self._buttons),
            self._message,
            self.box("cl-row", deal, self.button("Start again", self._start), self._typed),
            self.problem_line,
            self._switches.widget,
        )
        self._start()

    def _deal(self) -> None:
        self._seed = _new_seed()
        self._start()

    def _start(self) -> None:
        self._game = WholeDeal.dealt(self._seed, self._switches.rules)
        self._dealt = self._game.hands[READER]
        self.load_faces(self._dealt)
        self._show()

    def _click(self, place: int) -> None:
        if self._dealt[place] in self._game.hands[READER]:  # A double click comes twice.
            self._play(self._dealt[place])

    def _play_typed(self) -> None:
        if self._typed.value.strip():
            self._play(Card(self._typed.value))
            self._typed.value = ""

    def _play(self, card: Card) -> None:
        if self._game.is_over:
            return
        self._game, ruling = self._game.play(card, self._switches.rules)
        self._show(None if ruling.allowed else ruling)

    def _show(self, refusal: Ruling | None = None) -> None:
        self._cloth.value = _cloth(self._game)
        for card, button in zip(self._dealt, self._buttons, strict=True):
            state = "refused" if refusal and refusal.card == card else ""
            dress_card(button, card, state if card in self._game.hands[READER] else "played")
        if refusal:
            refused = tag("b", "✗ You may not play ", card_chip(refusal.card), ". ")
            self._message.value = announce(refused, refusal.reason)
        else:
            self._message.value = announce(_news(self._game))

    def as_picture(self) -> Markup:
        hand = tag("div", cards_html(self._game.hands[READER], small=True), style="margin:6px 0")
        notes = (tag("div", note) for note in self._switches.changes())
        return join(_cloth(self._game), hand, tag("div", _news(self._game)), *notes)

    def as_text(self) -> str:
        game = self._game
        won = ", ".join(f"{seat} {n}" for seat, n in zip(SEATS, game.tricks_won, strict=True))
        rows: list[Row] = [
            ("Trumps", SUIT_NAMES[game.trump]),
            ("Table", game.trick.cards),
            ("Hand", game.hands[READER]),
            ("Tricks won", won),
        ]
        return "\n".join([rows_text(rows), *self._switches.changes()])


def _new_seed() -> int:
    return random.Random().getrandbits(64)


def _news(game: WholeDeal) -> Markup:
    last = join()
    if game.finished:
        trick = game.finished[-1]
        winner = trick.winner(game.trump)
        card = trick.cards[(winner - trick.leader) % len(SEATS)]
        last = join(f"{SEATS[winner]} won trick {len(game.finished)} with ", card_chip(card), ". ")
    if game.is_over:
        won = game.tricks_won
        most = " and ".join(seat for seat, n in zip(SEATS, won, strict=True) if n == max(won))
        score = f"Most tricks: {most}, with {max(won)}. You took {won[READER]} of {_TRICKS}."
        return join(last, tag("b", "The deal is over. "), score)
    if not game.trick.cards:
        return join(last, tag("b", "Your lead: click any card."))
    led = join(f"{SEATS[game.trick.leader]} led ", card_chip(game.trick.cards[0]), ". ")
    return join(last, led, tag("b", "Your turn: click a card."))


def _cloth(game: WholeDeal) -> Markup:
    trick = game.finished[-1] if game.is_over else game.trick
    you, west, north, east = (_seat(game, trick, seat) for seat in range(len(SEATS)))
    number = min(len(game.finished) + 1, _TRICKS)
    side = [
        tag("div", trumps_label(game.trump), style="font-weight:600"),
        tag("div", f"Trick {number} of {_TRICKS}", style="margin:6px 0"),
    ]
    if game.finished and not game.is_over:
        side += [tag("div", "Last trick", style="margin-top:24px"), _last_trick(game)]
    seats = (tag("div", *column, style="width:33%") for column in ([west], [north, you], [east]))
    centred = "display:flex;align-items:center;justify-content:space-around"
    return felt(
        tag(
            "div",
            tag("div", *side, style="width:160px;padding-top:6px"),
            tag("div", *seats, style=f"{centred};width:330px;max-width:100%"),
            style="display:flex;flex-wrap:wrap;justify-content:space-around",
        )
    )


def _seat(game: WholeDeal, trick: Trick, seat: int) -> Markup:
    place = (seat - trick.leader) % len(SEATS)
    card = cards_html(trick.cards[place]) if place < len(trick.cards) else empty_place()
    name = SEATS[seat] + (" led" if trick.cards and seat == trick.leader else "")
    score = tag("span", f"{game.tricks_won[seat]}\xa0won", style=f"color:{GOLD}")
    label = tag("div", tag("b", name, style="white-space:nowrap"), " ", score)
    parts = (card, label) if seat == READER else (label, card)
    return tag("div", *parts, style="margin:2px 0;text-align:center")


def _last_trick(game: WholeDeal) -> Markup:
    trick = game.finished[-1]
    winner = trick.winner(game.trump)
    marks = {}
    for place, card in enumerate(trick.cards):
        seat = trick.seat(place)
        name = "You" if seat == READER else SEATS[seat][0]
        marks[card] = f"{name}★" if seat == winner else name
    return tag("div", cards_html(trick.cards, marks=marks, small=True))

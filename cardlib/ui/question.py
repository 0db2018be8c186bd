"""A prediction: the reader commits to an answer, and only then sees the reason."""

from collections.abc import Callable, Iterable
from functools import partial

from cardlib.cards import Card, Cards, CardsLike, parse_cards
from cardlib.ui.markup import Markup, join, tag
from cardlib.ui.panel import Panel, announce, dress, dress_card
from cardlib.ui.pictures import Row, rows_html, rows_text
from cardlib.ui.rich import bullets


class Question(Panel):
    """The reader picks some of `cards` (or just one) and presses Check, or clicks an option.

    `judge` gets what was picked, in the order offered, and says whether that is right and why. It
    is not called before then, so the stored forms cannot spoil the answer.
    """

    invitation = "Run this cell to give your answer."

    def __init__(
        self,
        prompt: str,
        rows: Iterable[Row],
        *,
        cards: CardsLike | None = None,
        options: Iterable[str] | None = None,
        label: str = "Pick from",
        picks_one: bool = False,
        judge: Callable[[tuple[str, ...]], tuple[bool, str]],
    ) -> None:
        self._cards = Cards() if cards is None else parse_cards(cards)
        self._options = tuple(options or ())
        if bool(self._cards) == bool(self._options):
            raise ValueError("A question needs cards or options to pick from, and not both.")
        super().__init__()
        self._label, self._picks_one = label, picks_one
        self._prompt, self._rows, self._judge = prompt, list(rows), judge
        self._picked: set[Card] = set()
        self._verdict = self.html("cl-result")

        if self._cards:
            self._buttons = [self.button("", partial(self._toggle, c)) for c in self._cards]
            self.load_faces(self._cards)
            self._dress_cards()
            check = self.button("Check", self._check, "cl-main")
            how = "Click one card" if picks_one else "Click cards to pick them"
            controls = [
                self.box(
                    "cl-offer",
                    self.html("", tag("b", self._label)),
                    self.box("cl-cards", *self._buttons),
                ),
                self.box("cl-row", check, self.html("", f"{how}, then press Check.")),
            ]
        else:
            self._buttons = [self.button(o, partial(self._choose, o)) for o in self._options]
            controls = [self.box("cl-row", *self._buttons)]
        self.fill(
            "cl-question",
            self.html("", self._setting()),
            *controls,
            self.problem_line,
            self._verdict,
        )

    def _setting(self) -> Markup:
        prompt = tag("div", self._prompt, style="font-weight:600", class_="mathjax_ignore")
        return join(prompt, rows_html(self._rows))

    def as_text(self) -> str:
        offered = str(self._cards) or " | ".join(self._options)
        return "\n".join(filter(None, [self._prompt, rows_text(self._rows), f"Pick: {offered}"]))

    def as_picture(self) -> Markup:
        """Options are a plain list here: nothing that cannot be clicked may look like a button."""
        if self._cards:
            return join(self._setting(), rows_html([(self._label, self._cards)]))
        return join(self._setting(), bullets(self._options).html)

    def _toggle(self, card: Card) -> None:
        if card in self._picked:
            self._picked.remove(card)
        elif self._picks_one:
            self._picked = {card}
        else:
            self._picked.add(card)
        self._verdict.value = ""  # It was about another pick.
        self._dress_cards()

    def _dress_cards(self) -> None:
        for card, button in zip(self._cards, self._buttons, strict=True):
            dress_card(button, card, "picked" if card in self._picked else "")

    def _check(self) -> None:
        if not self._picked:  # Explaining what was missed would give the answer away.
            self._verdict.value = announce("Pick a card first, then press Check.")
            return
        self._answer(tuple(str(card) for card in self._cards if card in self._picked))

    def _choose(self, chosen: str) -> None:
        for option, button in zip(self._options, self._buttons, strict=True):
            dress(button, option, "cl-on" if option == chosen else "")
        self._answer((chosen,))

    def _answer(self, picked: tuple[str, ...]) -> None:
        self._verdict.value = ""
        right, why = self._judge(picked)
        headline, colour = ("✓ Right.", "#009e73") if right else ("✗ Not quite.", "#d55e00")
        said = f" You chose: {picked[0]}." if self._options else ""
        self._verdict.value = announce(
            tag("b", headline),
            said,
            tag("div", why, style="white-space:pre-line"),
            style=f"padding:8px 12px;border-left:4px solid {colour};background:{colour}22",
        )

"""What `ask` shows in a notebook when it is not sure: the likeliest lines, as buttons."""

from dataclasses import dataclass
from functools import partial
from typing import Any

from cardlib.ui.markup import Markup, tag
from cardlib.ui.panel import Panel, announce, style_sheet
from cardlib.ui.rich import Rich
from cardtutor.games.script import Topic
from cardtutor.interview import dialogue
from cardtutor.interview.hearing import Heard
from cardtutor.interview.session import Session


class OfferPanel(Panel):
    invitation = "Run this cell to choose one."

    def __init__(self, session: Session, heard: Heard) -> None:
        super().__init__()
        self._session, self._heard = session, heard
        self._attempt_id = session.record.id
        self._answer = self.html("cl-said")
        buttons = [
            self.button(topic.question, partial(self._choose, topic), "cl-wide")
            for topic in heard.offered
        ]
        self.fill(
            "cl-interview",
            self.html("cl-hidden", tag("style", style_sheet(__package__))),
            self.html("cl-said", dialogue.not_sure(heard).html),
            self.box("cl-options", *buttons),
            self._answer,
            self.problem_line,
        )

    def _choose(self, topic: Topic) -> None:
        session = self._session
        if session.record.id != self._attempt_id:
            self.complain("This was asked in an earlier interview. Run the cell again.")
            return
        session.choose_offer(self._heard.words, topic)
        self._answer.value = announce(dialogue.answer(topic, session.rules).html)

    def as_text(self) -> str:
        return repr(dialogue.offer(self._heard))

    def as_picture(self) -> Markup:
        return dialogue.offer(self._heard).html


@dataclass(frozen=True, repr=False, kw_only=True)
class Offer(Rich):
    """Prints like any other reply of the interviewer's, and is displayed as a panel."""

    panel: OfferPanel

    def _repr_mimebundle_(self, **_: object) -> dict[str, Any]:
        return self.panel._repr_mimebundle_()


def offer(session: Session, heard: Heard) -> Rich:
    still = dialogue.offer(heard)
    if not heard.offered:
        return still
    return Offer(still.text, still.html, panel=OfferPanel(session, heard))

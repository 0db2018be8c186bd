"""The interview as a panel: prompt, clock and five steps. Its buttons only call the session."""

from functools import partial
from typing import Any

import ipywidgets as widgets

from cardlib.ui.markup import Markup, join, tag
from cardlib.ui.panel import WIDGET_VIEW, Panel, dress, style_sheet
from cardlib.ui.rich import line
from cardtutor.games.script import MINUTES
from cardtutor.interview import dialogue
from cardtutor.interview.clock import clock_html
from cardtutor.interview.panel_step import PanelStep
from cardtutor.interview.panel_steps import STEPS, due
from cardtutor.interview.session import Session

_UNSAVED = "This notebook is not in a course folder, so a kernel restart will lose the interview."


class InterviewPanel(Panel):
    invitation = "Run this cell to meet the interviewer."

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._title, self._clock, self._note = self.html(), self.html(), self.html("cl-hint")
        self._tabs = [
            self.button(f"{number} {step.name}", partial(self._turn_to, step))
            for number, step in enumerate(STEPS, 1)
        ]
        self._tab_row = self.box("cl-row cl-steps", *self._tabs)
        self._lobby = self.box(
            "cl-row",
            self.button("Begin", session.begin, "cl-main"),
            self.html("", f"This starts the clock. You have {MINUTES} minutes."),
        )
        self._body = self.box("cl-column")
        self._steps: dict[type[PanelStep], PanelStep] = {}
        # A cell displays a frame around the panel, so that another panel can take its place.
        self._frames = [widgets.VBox([self.widget], layout=self.layout)]
        self._attempt_id = ""
        self._due = self._open = STEPS[0]

        self.fill(
            "cl-interview",
            self.html("cl-hidden", tag("style", style_sheet(__package__))),
            self.box("cl-row cl-top", self._title, self._clock),
            self.html("cl-said", self._prompt()),
            self._body,
            self.problem_line,
            self._note,
        )
        session.on_change = self.refresh
        self.refresh()

    def refresh(self) -> None:
        with self.lock:
            session, record = self._session, self._session.record
            if record.id != self._attempt_id:
                for old in self._steps.values():
                    old.close()
                self._attempt_id, self._steps = record.id, {}
                self._due = self._open = STEPS[0]
            if (reached := due(session)) is not self._due:
                self._due = self._open = reached

            seed = f" · seed {record.seed}"
            if record.partner:
                seed += " · with a partner"
            self._title.value = join(tag("b", self._heading(), style="font-size:1.15em"), seed)
            self._clock.value = clock_html(record.began, record.ended_at)
            self._note.value = join(session.note or ("" if session.folder else _UNSAVED))
            if record.began is None:
                self._body.children = (self._lobby,)
                return
            for tab, kind in zip(self._tabs, STEPS, strict=True):
                dress(tab, tab.description, "cl-on" if kind is self._open else "")
            if self._open not in self._steps:  # Built when first opened, as widgets are slow.
                self._steps[self._open] = self._open(self, session)
            self._body.children = (self._tab_row, self._steps[self._open].refreshed())

    def take_place_of(self, other: "InterviewPanel") -> None:
        """Appear wherever the other panel is displayed."""
        for frame in other._frames:
            frame.children = (self.widget,)
        self._frames += other._frames

    def _repr_mimebundle_(self, **options: object) -> dict[str, Any]:
        bundle = super()._repr_mimebundle_(**options)
        bundle[WIDGET_VIEW]["model_id"] = self._frames[0].model_id
        return bundle

    def _turn_to(self, step: type[PanelStep]) -> None:
        self._open = step
        self.refresh()

    def _heading(self) -> str:
        return dialogue.title(self._session.problem, self._session.record)

    def _prompt(self) -> Markup:
        return line(f'"{self._session.problem.prompt}"', lead="The interviewer:").html

    # The stored forms leave out the seed and the clock, which differ from run to run.

    def as_text(self) -> str:
        return f'{self._heading()}\n"{self._session.problem.prompt}"'

    def as_picture(self) -> Markup:
        return join(tag("b", self._heading()), self._prompt())

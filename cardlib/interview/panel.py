"""The interview as a panel: prompt, clock and five steps. Its buttons only call the interview."""

from functools import partial
from importlib.resources import files
from typing import TYPE_CHECKING

from cardlib.games.script import MINUTES
from cardlib.interview import dialogue, pages
from cardlib.interview.clock import clock_html
from cardlib.ui.markup import Markup, join, tag
from cardlib.ui.panel import Panel, dress
from cardlib.ui.rich import line

if TYPE_CHECKING:
    from cardlib.interview.session import Interview

_UNSAVED = "This notebook is not in a course folder, so a kernel restart will lose the interview."


class InterviewPanel(Panel):
    invitation = "Run this cell to meet the interviewer."

    def __init__(self, mock: "Interview") -> None:
        super().__init__()
        self.mock = mock
        self._title, self._clock, self._note = self._html(), self._html(), self._html("cl-hint")
        self._steps = [
            self._button(f"{number} {page.name}", partial(self._turn_to, page))
            for number, page in enumerate(pages.PAGES, 1)
        ]
        self._step_row = self._box("cl-row cl-steps", *self._steps)
        self._lobby = self._box(
            "cl-row",
            self._button("Begin", mock.begin, "cl-main"),
            self._html("", f"This starts the clock. You have {MINUTES} minutes."),
        )
        self._body = self._box("cl-column")
        self._pages: dict[type[pages.Page], pages.Page] = {}
        self._attempt_id = ""
        self._due = self._open = pages.PAGES[0]

        style = files(__package__).joinpath("panel.css").read_text(encoding="utf-8")
        self._fill(
            "cl-interview",
            self._html("cl-hidden", tag("style", Markup(style))),
            self._box("cl-row cl-top", self._title, self._clock),
            self._html("cl-said", self._prompt()),
            self._body,
            self._problem,
            self._note,
        )
        self.refresh()

    def refresh(self) -> None:
        with self._lock:
            mock, record = self.mock, self.mock._record
            if record.id != self._attempt_id:
                for old in self._pages.values():
                    old.close()
                self._attempt_id, self._pages = record.id, {}
                self._due = self._open = pages.PAGES[0]
            if (due := pages.due(mock)) is not self._due:
                self._due = self._open = due

            title = tag("b", dialogue.title(mock._problem, record), style="font-size:1.15em")
            self._title.value = join(title, f" · seed {record.seed}")
            self._clock.value = clock_html(record)
            self._note.value = join(mock._note or ("" if mock._folder else _UNSAVED))
            if record.began is None:
                self._body.children = (self._lobby,)
                return
            for button, kind in zip(self._steps, pages.PAGES, strict=True):
                dress(button, button.description, "cl-on" if kind is self._open else "")
            if self._open not in self._pages:  # Built when first opened, as widgets are slow.
                self._pages[self._open] = self._open(self)
            page = self._pages[self._open]
            self._body.children = (self._step_row, page.refreshed())

    def _turn_to(self, page: type[pages.Page]) -> None:
        self._open = page
        self.refresh()

    def _prompt(self) -> Markup:
        return Markup(line(f'"{self.mock._problem.prompt}"', lead="The interviewer:").html)

    # The stored forms leave out the seed and the clock, which differ from run to run.

    def as_text(self) -> str:
        problem = self.mock._problem
        return f'{dialogue.title(problem, self.mock._record)}\n"{problem.prompt}"'

    def as_picture(self) -> Markup:
        return join(tag("b", dialogue.title(self.mock._problem, self.mock._record)), self._prompt())

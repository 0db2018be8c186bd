"""The interview that a candidate holds. Every button of the panel is a method here."""

import sys
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any

from cardlib.cards import printable
from cardlib.ui.rich import Rich, line, together
from cardtutor.checker.call_guards import ipython_shell
from cardtutor.games.script import Problem
from cardtutor.interview import debrief_view, dialogue, hearing
from cardtutor.interview.clock import clock_time
from cardtutor.interview.debrief import debrief
from cardtutor.interview.dialogue import HandIn
from cardtutor.interview.judging import judge
from cardtutor.interview.session import Session
from cardtutor.interview.typed import Refusal
from cardtutor.practice.their_names import in_their_names

if TYPE_CHECKING:
    from cardtutor.interview.panel import InterviewPanel


class Interview:
    """A mock interview, from `start`. In a notebook it shows itself as a panel."""

    def __init__(self, session: Session) -> None:
        self._session, self._problem = session, session.problem
        self._panel: InterviewPanel | None = None

    @property
    def seed(self) -> int:
        return self._session.record.seed

    @property
    def rules(self) -> Any:
        """The secret: the house rules now in force. It is for tests and the interviewer."""
        return self._session.rules

    @property
    def seconds(self) -> float:
        """The time on the clock."""
        return self._session.seconds

    @property
    def questions(self) -> tuple[str, ...]:
        """The list of questions, not all of which matter. The debrief says that you looked."""
        self._session.note_list_opened()
        return tuple(topic.question for topic in self._session.secret.topics)

    @property
    def assumptions(self) -> tuple[str, ...]:
        """The list of what can be assumed aloud. The debrief says that you looked."""
        self._session.note_list_opened()
        topics = self._session.secret.topics
        return tuple(text for topic in topics for text in sorted(topic.assumptions.values()))

    @property
    def follow_ups(self) -> tuple[str, ...]:
        return tuple(follow_up.question for follow_up in self._problem.follow_ups)

    def begin(self) -> None:
        """Start the clock. So does any other step, except a hand-in while the panel waits."""
        self._session.begin()

    def write_down(self, questions: str | Sequence[str]) -> None:
        """Keep a note of what you mean to ask. The debrief shows it."""
        if isinstance(questions, list | tuple) and all(isinstance(q, str) for q in questions):
            questions = "\n".join(questions)
        self._session.write_down(questions)

    def ask(self, question: str) -> Rich:
        """Ask in your own words. An interviewer who is not sure offers up to three questions."""
        return self._reply(hearing.question, question, "questions")

    def assume(self, assumption: str) -> Rich:
        """Say what you assume. The interviewer tells you the rule."""
        return self._reply(hearing.assumption, assumption, "assumptions")

    def _reply(
        self, hear: Callable[[Problem, object], hearing.Heard], words: object, list_name: str
    ) -> Rich:
        """What a script gets as a ValueError, a notebook gets as an ordinary reply."""
        try:
            heard = hear(self._problem, words)
        except Refusal as refusal:
            if in_notebook():
                return line(str(refusal))
            raise
        self._session.note_heard(heard)
        if heard.topics:
            return dialogue.reply(heard, self.rules)
        if not in_notebook():
            raise hearing.refusal(heard.words, heard.offered, list_name)
        from cardtutor.interview.offer import offer  # A script needs no widgets.

        return offer(self._session, heard)

    def hint(self) -> Rich:
        """One more hint each time."""
        self._session.take_hint()
        return dialogue.hints(self._problem, self._session.record)

    def submit(self, *unnamed: object, **functions: Any) -> HandIn:
        """Hand in any of the functions, each by its name: `submit(name=my_function)`."""
        dialogue.check_names(self._problem, unnamed, functions)
        session = self._session
        session.catch_up()
        before, table = session.record, session.table
        judged = {name: judge(name, function, table) for name, function in functions.items()}
        theirs = sys._getframe(1).f_globals
        reports = [in_their_names(judged[n].report, theirs, functions[n], None) for n in judged]
        if all(one.counts is None for one in judged.values()):
            return dialogue.hand_in(reports)
        if self._panel and session.record.began is None:  # Most likely the last interview's cell.
            return dialogue.hand_in(reports, dialogue.NOT_BEGUN)
        session.hand_in(judged, before.id, before.is_changed)
        if all(reports) or session.record.is_over:
            step = dialogue.next_step(self._problem, session.record)
        else:
            step = dialogue.after_a_failure(self._problem, before, reports)
        clock = f"Clock: {clock_time(self.seconds)}."
        return dialogue.hand_in(reports, f"{step} {session.note}".strip(), clock)

    def change_rule(self) -> Rich:
        """Hear the one rule that changes. From then on, hand-ins are judged under it."""
        self._session.change_rule()
        refusal = dialogue.why_no_change(self._problem, self._session.record)
        return line(refusal) or dialogue.rule_change(self._problem, self._session.secret)

    def answer(self, follow_up: str, your_answer: str) -> Rich:
        """Answer one of `follow_ups`, and then see the model answer."""
        chosen = hearing.follow_up(self._problem, follow_up)
        self._session.answer(chosen, your_answer)
        said = dialogue.model_answer(chosen, your_answer.strip())
        if self._session.record.is_over:
            return together(said, line(dialogue.OVER))
        return said

    def debrief(self) -> Rich:
        """End the interview, stop the clock and go through the marks."""
        self._session.end()
        return debrief_view.whole(debrief(self._session.record), self._session.attempts())

    def self_check(self, mark: int, is_true: bool = True) -> None:
        """Tick, or untick, the self-check of one mark."""
        self._session.self_check(mark, is_true)

    def partner_ticks(self, ticks: int) -> None:
        """Enter how many boxes your partner ticked on the sheet. That decides the first mark."""
        self._session.enter_partner_ticks(ticks)

    def start_over(self, *, same_seed: bool = False) -> None:
        """Begin anew, keeping this attempt in the history. A seed given to `start` stays."""
        self._session.start_over(same_seed=same_seed)

    def __repr__(self) -> str:
        problem, record = self._problem, self._session.record
        title = f"{dialogue.title(problem, record)}, seed {self.seed}"
        lines = (
            f"{title}. Clock: {clock_time(self.seconds)}.",
            f'"{problem.prompt}"',
            dialogue.next_step(problem, record),
            self._session.note,
        )
        return printable("\n".join(filter(None, lines)))

    def _repr_mimebundle_(self, **_: object) -> dict[str, Any]:
        return self._live_panel()._repr_mimebundle_()

    def _live_panel(self) -> "InterviewPanel":
        from cardtutor.interview.panel import InterviewPanel  # A script needs no widgets.

        if self._panel is None or self._panel.widget.comm is None:
            self._panel = InterviewPanel(self._session)
        return self._panel

    def _take_displays_of(self, other: "Interview") -> None:
        """Appear in every cell that shows the other. If shown again, that gets a new panel."""
        if other._panel is not None:
            self._live_panel().take_place_of(other._panel)
            other._panel = None


def in_notebook() -> bool:
    return hasattr(ipython_shell(), "kernel")

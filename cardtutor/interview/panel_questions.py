"""The panel's first step: a text box for the candidate's own words, and the list behind a fold."""

from functools import partial
from typing import Any

import ipywidgets as widgets

from cardlib.ui.markup import tag
from cardlib.ui.rich import Rich, line, quotation, together
from cardtutor.games.script import Topic
from cardtutor.interview import dialogue, hearing
from cardtutor.interview.panel_step import PanelStep

# Makes Enter in the text box send its text and then press Ask. ipywidgets' own submit event can
# reach the kernel before the last letters do. A widget runs no <script>, but it does run `onload`.
_ENTER_ASKS = """
const row = this.closest('.cl-asking');
if (!row.dataset.asksOnEnter) row.addEventListener('keydown', e => {
  if (e.key != 'Enter' || e.shiftKey || e.isComposing || e.target.tagName != 'INPUT') return;
  e.preventDefault();
  e.target.dispatchEvent(new Event('change', {bubbles: true}));
  row.querySelector('button').click();
}, true);
row.dataset.asksOnEnter = 'yes';
"""


class Questions(PanelStep):
    name = "Questions"
    _is_list_open = False
    _assuming: frozenset[Topic] = frozenset()  # They stay open, so nothing moves under the pointer.

    def parts(self) -> list[Any]:
        record = self.session.record
        if record.is_over:
            return [self.text("advice", line(dialogue.OVER)), *self._list(), *self._so_far()]
        if record.partner:
            return [self.text("advice", dialogue.ask_your_partner(record))]

        advice = line(
            "Ask in your own words, one point at a time, or say what you assume.",
            lead="What do you need to know before you write code?",
        )
        if record.own_questions:
            advice = together(advice, line("You wrote down:"), quotation(record.own_questions))
        parts = [self.text("advice", advice), self._text_box(), *self._latest_reply(), self._fold()]
        if self._is_list_open:
            parts += self._list()
        return [*parts, *self._so_far()]

    # The text box

    def _text_box(self) -> Any:
        typed = self.once(
            "question",
            lambda: widgets.Text(
                description="Your question",
                placeholder="Type a question, and press Enter",
                continuous_update=False,
                layout=self.panel.layout,
            ),
        )

        def ask() -> None:
            if typed.value.strip():  # The second half of a double click finds the box empty.
                heard = hearing.question(self.problem, typed.value)
                typed.value = ""
                self.session.note_heard(heard)

        keys = self.text("keys", Rich(html=tag("style", onload=_ENTER_ASKS)), "cl-hidden")
        return self.box(
            "asking", "cl-row cl-asking", typed, self.button("Ask", ask, "cl-main"), keys
        )

    def _latest_reply(self) -> list[Any]:
        heard = self.session.last_heard
        if heard is None:
            return []
        if heard.topics:
            reply = together(quotation(heard.words), dialogue.reply(heard, self.session.rules))
            return [self.said("reply", reply)]
        choose = partial(self.session.choose_offer, heard.words)
        offers = [
            self.button(topic.question, partial(choose, topic), "cl-wide", key=f"for {heard.words}")
            for topic in heard.offered
        ]
        return [
            self.said("reply", dialogue.not_sure(heard)),
            self.box("offers", "cl-options", *offers),
        ]

    def _so_far(self) -> list[Any]:
        """The answers that are not on show already, the newest first."""
        session, record = self.session, self.session.record
        on_show: set[Topic] = set()
        if self._is_list_open or record.is_over:
            on_show.update(self.problem.topics)
        if session.last_heard and not record.is_over:
            on_show.update(session.last_heard.topics)
        raised = dict.fromkeys(self.problem.topic(e.topic) for e in reversed(record.exchanges))
        answers = [
            together(Rich(topic.question, tag("b", topic.question)), self._answer_to(topic))
            for topic in raised
            if topic not in on_show
        ]
        if not answers:
            return []
        return [self.text("so far", together(line("What you have heard so far:"), *answers))]

    # The list

    def _fold(self) -> Any:
        fold = self.button("", self._toggle_list, "cl-fold")
        if self._is_list_open:
            fold.description = "▾ Hide the list of questions"
        else:
            fold.description = "▸ Stuck? Show the list of questions (the debrief will mention it)"
        return self.box("fold", "cl-row", fold)

    def _toggle_list(self) -> None:
        self._is_list_open = not self._is_list_open
        self.session.note_list_opened()

    def _list(self) -> list[Any]:
        rows = [self._list_row(topic) for topic in self.session.secret.topics]
        if self.session.record.is_over:
            return rows
        advice = line("Click a question to ask it, or say what you assume. Not all of them matter.")
        return [self.text("list advice", advice), *rows]

    def _list_row(self, topic: Topic) -> Any:
        bring_up = partial(self.session.raise_topic, topic)
        ask = self.button(topic.question, bring_up, "cl-wide")
        assume = self.button("Assume…", partial(self._show_assumptions, topic), key=topic.key)
        parts = [self.box(("line", topic.key), "cl-row", ask, assume)]
        if topic in self._assuming:
            options = [
                self.button(f"I assume: {text}", partial(bring_up, text), "cl-wide")
                for text in sorted(topic.assumptions.values())
            ]
            parts.append(self.box(("options", topic.key), "cl-options", *options))
        if answer := self._answer_to(topic):
            parts.append(self.said(topic.key, answer))
        return self.box(topic.key, "cl-topic", *parts)

    def _show_assumptions(self, topic: Topic) -> None:
        self._assuming |= {topic}
        self.refreshed()

    def _answer_to(self, topic: Topic) -> Rich:
        """Nothing, while the topic is still a secret."""
        session, record = self.session, self.session.record
        answer = topic.answer_under(session.rules)
        if record.is_changed and topic is session.secret.announced[0]:
            return line(answer, lead="Since the rule change:")
        for exchange in reversed(record.exchanges):
            if exchange.topic == topic.key:
                verdict = dialogue.verdict_on(topic, exchange.assumed, session.rules)
                return together(line(exchange.assumed, lead="You assumed:"), verdict)
        if record.is_over:
            return line(answer, lead="" if record.partner else "Not raised:")
        return Rich()

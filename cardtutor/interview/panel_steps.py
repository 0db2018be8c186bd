"""The five steps of the panel. Each is drawn afresh from the record, which is all the state."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from functools import partial
from typing import Any

import ipywidgets as widgets

from cardlib.ui.panel import Panel, announce
from cardlib.ui.rich import Rich, line, quotation, together, verdict
from cardtutor.games.script import FollowUp, Topic
from cardtutor.interview import debrief_view, dialogue
from cardtutor.interview.clock import clock_time
from cardtutor.interview.debrief import debrief
from cardtutor.interview.matching import Refusal
from cardtutor.interview.session import Session


class Step(ABC):
    name: str

    def __init__(self, panel: Panel, session: Session) -> None:
        self.panel, self.session, self.problem = panel, session, session.problem
        self._attempt_id = session.record.id
        self._made: dict[object, Any] = {}

    @abstractmethod
    def parts(self) -> list[Any]: ...

    def refreshed(self) -> Any:
        return self.box("page", "cl-column cl-page", *self.parts())

    def close(self) -> None:
        for widget in self._made.values():
            widget.close()

    # A widget is made once for its key and then reused, so typed text and focus survive a redraw.

    def _once(self, key: object, make: Callable[[], Any]) -> Any:
        if key not in self._made:
            self._made[key] = make()
        return self._made[key]

    def box(self, key: object, classes: str, *children: Any) -> Any:
        box = self._once(("box", key), lambda: self.panel.box(classes, *children))
        box.children = children
        return box

    def button(self, name: str, action: Callable[[], Any], classes: str = "", key: str = "") -> Any:
        def act() -> None:
            try:
                if self.session.record.id == self._attempt_id:  # Not a click left from the last.
                    action()
            except Refusal as error:
                self.panel.complain(str(error))

        return self._once(("button", name, key), lambda: self.panel.button(name, act, classes))

    def text(self, key: object, piece: Rich, classes: str = "") -> Any:
        html = self._once(("text", key), lambda: self.panel.html(classes, piece.html))
        html.value = piece.html
        return html

    def said(self, key: object, piece: Rich) -> Any:
        return self.text(key, Rich(html=announce(piece.html)), "cl-said")

    def linked(self, key: object, piece: Rich) -> Any:
        """As an output, because only there does Lab open a link to a lesson in its own tab."""
        output = self._once(("output", key), lambda: widgets.Output(layout=self.panel.layout))
        data = {"text/html": str(piece.html), "text/plain": piece.text}
        output.outputs = ({"output_type": "display_data", "data": data, "metadata": {}},)
        return output

    def typing(self, label: str, rows: int) -> Any:
        make = partial(widgets.Textarea, description=label, rows=rows, layout=self.panel.layout)
        return self._once(("typing", label), make)


class Questions(Step):
    name = "Questions"
    _assuming: frozenset[Topic] = frozenset()  # They stay open, so nothing moves under the pointer.

    def parts(self) -> list[Any]:
        record = self.session.record
        if record.partner and not record.is_over:
            call = f'"{self.problem.name}", seed={record.seed}{", warm_up=True" * record.warm_up}'
            advice = line(
                "Ask your partner, or say aloud what you assume. Then go on to step 2. Your "
                f"partner's answers are on the sheet that `interview.sheet({call})` writes."
            )
            return [self.text("advice", advice)]
        if record.own_questions is None and not (record.exchanges or record.is_over):
            own = self.typing("Your own questions", 5)
            invitation = "What do you need to know before you write code? One question a line."
            name = "Show the questions I can ask"
            done = self.button(name, lambda: self.session.write_down(own.value))
            done.add_class("cl-main")
            return [
                self.text("own", line(invitation, lead="First, your own questions.")),
                own,
                self.box("done", "cl-row", done),
            ]
        advice = line(
            "Click a question to ask it, or say what you assume: that counts as much. "
            "Not all of these matter."
        )
        if record.own_questions:
            advice = together(line("You wanted to know:"), quotation(record.own_questions), advice)
        return [self.text("advice", advice), *map(self._topic, self.session.secret.topics)]

    def _topic(self, topic: Topic) -> Any:
        bring_up = partial(self.session.raise_topic, topic)
        ask = self.button(topic.question, bring_up, "cl-wide")
        assume = self.button("Assume…", partial(self._offer, topic), key=topic.key)
        parts = [self.box(("line", topic.key), "cl-row", ask, assume)]
        if topic in self._assuming:
            options = [
                self.button(f"I assume: {text}", partial(bring_up, text), "cl-wide")
                for text in sorted(topic.assumptions.values())
            ]
            parts.append(self.box(("options", topic.key), "cl-options", *options))
        if heard := self._heard(topic):
            parts.append(self.said(topic.key, heard))
        return self.box(topic.key, "cl-topic", *parts)

    def _heard(self, topic: Topic) -> Rich:
        session, record = self.session, self.session.record
        answer = topic.answer_under(session.rules)
        if record.is_changed and topic is session.secret.announced[0]:
            return line(answer, lead="Since the rule change:")
        for exchange in reversed(record.exchanges):
            if exchange.topic == topic.key:
                reply = dialogue.reply(topic, exchange.assumed, session.rules)
                return together(line(exchange.assumed, lead="You assumed:"), reply)
        return line(answer * record.is_over, lead="" if record.partner else "Not asked:")

    def _offer(self, topic: Topic) -> None:
        self._assuming |= {topic}
        self.refreshed()


class Code(Step):
    name = "Code and hints"

    def parts(self) -> list[Any]:
        problem, record = self.problem, self.session.record

        def call(name: str) -> str:
            return f"`{problem.name}.submit({name}={name})`"

        extras = ", ".join(f"`{name}`" for name in problem.extras)
        status = together(
            line(f"Write ordinary cells, and hand in with {call(problem.main)}."),
            *map(self._status, problem.wanted),
            line(problem.test_advice),
            line(extras and f"If you like, I will also check {extras}: {call(problem.extras[0])}."),
        )
        parts = [self.text("status", status)]
        if hints := dialogue.hints(problem, record):
            parts.append(self.said("hints", hints))
        if record.hints < len(problem.hints) and not (record.is_over or record.partner):
            key = f"hint {record.hints}"  # A button for each, so that a double click takes one.
            take = partial(self.session.take_hint, record.hints + 1)
            parts.append(self.box(key, "cl-row", self.button("Give me a hint", take, key=key)))
        return parts

    def _status(self, name: str) -> Rich:
        record = self.session.record
        for result in reversed(record.results):
            if result.exercise == name:
                state = f"`{name}` {'passed' if result.passed else 'failed'}"
                is_stale = result.after_change != record.is_changed
                if is_stale and not self.problem.tasks[name].is_rule_free:
                    return verdict(None, f"{state} before the rule change.")
                return verdict(result.passed, f"{state} at {clock_time(result.seconds)}.")
        return verdict(None, f"`{name}` is not handed in yet.")


class Change(Step):
    name = "Rule change"

    def parts(self) -> list[Any]:
        session, record = self.session, self.session.record
        if refusal := dialogue.why_no_change(self.problem, record):
            return [self.text("wait", line(refusal))]
        if record.is_changed:
            return [self.said("change", dialogue.rule_change(self.problem, session.secret))]
        warning = "When you are ready, I will change one rule. Later hand-ins are judged under it."
        if record.partner:
            warning = "Press this when your partner changes a rule. Until then I judge by the old."
        change = self.button("Change a rule", session.change_rule, "cl-main")
        return [self.text("wait", line(warning)), self.box("change", "cl-row", change)]


class FollowUps(Step):
    name = "Follow-ups"

    def parts(self) -> list[Any]:
        record = self.session.record
        if not record.is_over and record.partner:
            return [self.text("advice", line("Your partner asks these. Then go on to step 5."))]
        if not (record.is_changed or record.is_over or record.answers):
            return [self.text("advice", line("These come after the rule change."))]
        advice = "Answer aloud, in about a minute. Then note your main points, and compare."
        parts = [self.text("advice", line(dialogue.OVER if record.is_over else advice))]
        for number, follow_up in enumerate(self.problem.follow_ups, 1):
            question = line(follow_up.question, lead=f"Follow-up {number}.")
            parts.append(self.said(follow_up.key, question))
            if follow_up.key not in record.answers and not record.is_over:
                return [*parts, *self._answer_box(number, follow_up)]
            model = dialogue.model_answer(follow_up, record.answers.get(follow_up.key, ""))
            parts.append(self.linked(follow_up.key, model))
        return [*parts, self.text("last", line("That was the last. Go on to the debrief."))]

    def _answer_box(self, number: int, follow_up: FollowUp) -> list[Any]:
        typed = self.typing(f"Your answer to follow-up {number}", 3)

        def compare() -> None:
            self.session.answer(follow_up, typed.value)

        button = self.button("Compare with a model answer", compare, "cl-main", follow_up.key)
        return [typed, self.box(follow_up.key, "cl-row", button)]


class Debriefing(Step):
    name = "Debrief"

    def parts(self) -> list[Any]:
        session, record = self.session, self.session.record
        if not record.is_over:
            warning = "This stops the clock and shows the secret rules. Then you can start over."
            end = self.button("End the interview", session.end, "cl-main")
            return [self.text("warning", line(warning)), self.box("end", "cl-row", end)]

        opening, marks, closing = debrief_view.sections(debrief(record), session.attempts())
        parts = [self.text("opening", opening)]
        for number, mark in enumerate(marks, 1):
            tick = self._once(number, partial(self._tick_box, number))
            tick.value = number in record.self_checks
            parts += [self.text(number, mark), tick]
        again = [self.button("Repeat this seed", partial(session.start_over, same_seed=True))]
        if not session.is_seed_fixed:
            again.insert(0, self.button("New interview", session.start_over, "cl-main"))
        return [*parts, self.linked("closing", closing), self.box("again", "cl-row", *again)]

    def _tick_box(self, number: int) -> Any:
        label = f"{debrief_view.SELF_CHECK} {self.problem.marks[number - 1].self_check}"
        tick = widgets.Checkbox(description=label, indent=False, layout=self.panel.layout)

        def note() -> None:
            if tick.value != (number in self.session.record.self_checks):
                self.session.self_check(number, tick.value)

        tick.observe(self.panel.handler(note), "value")
        return tick


STEPS: tuple[type[Step], ...] = (Questions, Code, Change, FollowUps, Debriefing)


def due(session: Session) -> type[Step]:
    """The step that the interview has reached."""
    record = session.record
    if record.is_over:
        return Debriefing
    if record.is_changed:
        return Change if record.first_pass(after_change=True) is None else FollowUps
    if record.ever_passed.issuperset(session.problem.wanted):
        return Change
    return Code if record.has_handed_in else Questions

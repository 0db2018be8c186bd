"""The panel's steps after the questions, and which step is due."""

from functools import partial
from typing import Any

import ipywidgets as widgets

from cardlib.ui.rich import Rich, line, together, verdict
from cardtutor.games.script import FollowUp
from cardtutor.interview import debrief_view, dialogue
from cardtutor.interview.clock import clock_time
from cardtutor.interview.debrief import debrief
from cardtutor.interview.panel_questions import Questions
from cardtutor.interview.panel_step import PanelStep
from cardtutor.interview.session import Session


class Code(PanelStep):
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


class Change(PanelStep):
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


class FollowUps(PanelStep):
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


class Debriefing(PanelStep):
    name = "Debrief"

    def parts(self) -> list[Any]:
        session, record = self.session, self.session.record
        if not record.is_over:
            warning = "This stops the clock and shows the secret rules. Then you can start over."
            end = self.button("End the interview", session.end, "cl-main")
            return [self.text("warning", line(warning)), self.box("end", "cl-row", end)]

        result = debrief(record)
        opening, marks, closing = debrief_view.sections(result, session.attempts())
        parts = [self.text("opening", opening)]
        for number, mark in enumerate(marks, 1):
            tick = self.once(number, partial(self._tick_box, number))
            tick.value = number in record.self_checks
            parts.append(self.text(number, mark))
            if record.partner and not self.problem.marks[number - 1].measures:
                menu = self.once("partner", self._partner_menu)
                menu.index = 0 if record.partner_ticks is None else result.agreed[0] + 1
                parts.append(menu)
            parts.append(tick)
        again = [self.button("Repeat this seed", partial(session.start_over, same_seed=True))]
        if not session.is_seed_fixed:
            again.insert(0, self.button("New interview", session.start_over, "cl-main"))
        return [*parts, self.linked("closing", closing), self.box("again", "cl-row", *again)]

    def _partner_menu(self) -> Any:
        """Its first entry is "not entered", and the entry at index n + 1 is n ticks."""
        session = self.session
        boxes = len(self.problem.marked_topics(session.secret.rules))
        menu = widgets.Dropdown(
            description="Boxes that your partner ticked",
            options=["not entered", *(f"{ticks} of {boxes}" for ticks in range(boxes + 1))],
            layout=self.panel.layout,
        )

        def note() -> None:
            ticks = menu.index - 1 if menu.index else None
            if ticks != session.record.partner_ticks:
                session.enter_partner_ticks(ticks)

        menu.observe(self.panel.handler(note), "index")
        return menu

    def _tick_box(self, number: int) -> Any:
        label = f"{debrief_view.SELF_CHECK} {self.problem.marks[number - 1].self_check}"
        tick = widgets.Checkbox(description=label, indent=False, layout=self.panel.layout)

        def note() -> None:
            if tick.value != (number in self.session.record.self_checks):
                self.session.self_check(number, tick.value)

        tick.observe(self.panel.handler(note), "value")
        return tick


STEPS: tuple[type[PanelStep], ...] = (Questions, Code, Change, FollowUps, Debriefing)


def due(session: Session) -> type[PanelStep]:
    """The step that the interview has reached."""
    record = session.record
    if record.is_over:
        return Debriefing
    if record.is_changed:
        return Change if record.first_pass(after_change=True) is None else FollowUps
    if record.ever_passed.issuperset(session.problem.wanted):
        return Change
    return Code if record.has_handed_in else Questions

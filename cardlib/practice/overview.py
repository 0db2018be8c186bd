"""How far the learner has come, and what to do next."""

from dataclasses import dataclass
from html import escape
from itertools import groupby
from pathlib import Path

from cardlib.cards import printable
from cardlib.course import progress_file
from cardlib.exercises import LESSONS
from cardlib.ui.markup import Markup
from cardlib.ui.rich import Rich, line

_SIGNS = {"passed": "✓", "tried": "✗", "to do": "○"}


@dataclass(frozen=True, repr=False)
class Overview:
    states: tuple[tuple[str, str, str], ...]  # Lesson, exercise and one of _SIGNS.
    interviews: int
    note: str

    def _lessons(self) -> list[tuple[str, int, dict[str, str]]]:
        lessons = []
        for lesson, rows in groupby(self.states, key=lambda row: row[0]):
            states = {name: state for _, name, state in rows}
            lessons.append((lesson, list(states.values()).count("passed"), states))
        return lessons

    def _headline(self) -> str:
        passed = sum(state == "passed" for *_, state in self.states)
        mocks = f" Mock interviews begun: {self.interviews}." if self.interviews else ""
        return f"{passed} of {len(self.states)} exercises passed.{mocks}"

    def _next(self) -> tuple[str, str]:
        """The first open exercise from the furthest lesson begun, since paths skip lessons."""
        furthest = max((lesson for lesson, _, state in self.states if state != "to do"), default="")
        waiting = [(lesson, name) for lesson, name, state in self.states if state != "passed"]
        ahead = [(lesson, name) for lesson, name in waiting if lesson >= furthest]
        for lesson, name in ahead or waiting:
            return f'"{name}"', lesson
        return "a mock interview", "13_mock_interview"

    def __repr__(self) -> str:
        lines = [self._headline()]
        for lesson, passed, states in self._lessons():
            waiting = ", ".join(name for name, state in states.items() if state != "passed")
            lines.append(
                f"  {lesson:<22}{passed} of {len(states)}  {waiting and 'to do: '}{waiting}"
            )
        lines += ["Next: {} in {}.ipynb".format(*self._next()), self.note]
        return printable("\n".join(line.rstrip() for line in lines if line))

    def _repr_html_(self) -> str:
        cell = '<td style="text-align:left;vertical-align:top;padding:.25em .6em{}">{}</td>'.format
        rows = ""
        for lesson, passed, states in self._lessons():
            listed = " ".join(
                f'<span title="{state}" style="white-space:nowrap;margin-right:.7em">'
                f"{_SIGNS[state]} {escape(name)}</span>"
                for name, state in states.items()
            )
            fixed = ";white-space:nowrap"
            count = cell(fixed, f"{passed} of {len(states)}")
            rows += f"<tr>{cell(fixed, _link(lesson))}{count}{cell('', listed)}</tr>"
        what, lesson = self._next()
        return Rich(
            html=Markup(
                str(line("✓ passed, ✗ tried, ○ to do.", lead=self._headline()).html)
                + f"<div><strong>Next:</strong> {escape(what)} in {_link(lesson)}.</div>"
                + f'<table style="margin:.5em 0;table-layout:auto">{rows}</table>'
                + str(line(self.note).html),
            )
        )._repr_html_()


def _link(lesson: str) -> str:
    return f'<a href="{lesson}.ipynb">{lesson}</a>'


def overview(folder: Path | None) -> Overview:
    data, note = progress_file.read(folder)

    def state(name: str) -> str:
        if name not in data["exercises"]:
            return "to do"
        return "passed" if data["exercises"][name].get("passed") is True else "tried"

    states = tuple(
        (lesson, e.name, state(e.name)) for lesson, listed in LESSONS.items() for e in listed
    )
    begun = sum(entry.get("began") is not None for entry in data["interviews"])
    return Overview(states, begun, note)

"""How far the learner has come, and what to do next."""

from pathlib import Path
from typing import Any, NamedTuple

from cardlib.ui.markup import Markup, join, tag
from cardlib.ui.rich import Rich, line, together
from cardtutor.course import location, progress_file
from cardtutor.exercises import LESSONS

Passed = dict[str, bool | None]  # By exercise. None if it was never tried.


class _Task(NamedTuple):
    lesson: str  # Its file's name starts with its number, so names sort in the course's order.
    what: str


_STATES = {True: ("✓", "passed"), False: ("✗", "tried"), None: ("○", "to do")}
_MOCK = _Task("13_mock_interview", "a mock interview")  # That lesson sets no exercise.
_ROW = "display:flex;flex-wrap:wrap;gap:0 1em;padding:.3em 0;border-top:1px solid #8884"


def print_progress(given: str | None) -> int:
    """The command `cardlib progress`."""
    folder = location.for_command(given)
    location.require_course(folder, progress_file.FILE_NAME)
    print(overview(folder))
    return 0


def overview(folder: Path | None) -> Rich:
    data, note = progress_file.read(folder)
    tried = {name: entry.get("passed") is True for name, entry in data["exercises"].items()}
    lessons = {
        lesson: {exercise.name: tried.get(exercise.name) for exercise in exercises}
        for lesson, exercises in LESSONS.items()
    }
    begun = sum(entry.get("began") is not None for entry in data["interviews"])
    headline, table = _headline(lessons, begun), _table(lessons)
    next_step = _next(lessons, _last_worked_on(lessons, data), begun)
    # A page puts the next step above the long table, and a console below it, by the prompt.
    return Rich(
        together(headline, table, next_step, line(note)).text,
        together(headline, next_step, table, line(note)).html,
    )


def _headline(lessons: dict[str, Passed], begun: int) -> Rich:
    states = [state for passed in lessons.values() for state in passed.values()]
    text = f"{states.count(True)} of {len(states)} exercises passed."
    if begun:
        text += f" Mock interviews begun: {begun}."
    legend = ", ".join(f"{sign} {word}" for sign, word in _STATES.values())
    return Rich(text, line(f"{legend}.", lead=text).html)


def _last_worked_on(lessons: dict[str, Passed], data: dict[str, Any]) -> str:
    match data.get("last_worked_on"):
        case {"notebook": str(notebook)} if notebook in lessons:
            return notebook  # A walkthrough sets exercises of earlier lessons again.
        case {"exercise": str(exercise)}:
            latest_first = [exercise, *reversed(data["exercises"])]
        case _:  # Exercises are stored in the order in which they were first tried.
            latest_first = [*reversed(data["exercises"])]
    homes = {name: lesson for lesson, passed in lessons.items() for name in passed}
    return next((homes[name] for name in latest_first if name in homes), "")


def _next(lessons: dict[str, Passed], last: str, begun: int) -> Rich:
    """The first open exercise from the lesson last worked on, since paths skip lessons."""
    unsolved = [_Task(lesson, f'"{name}"') for lesson in lessons for name in _open(lessons[lesson])]
    to_do = unsolved if begun else [*unsolved, _MOCK]
    ahead = [task for task in to_do if task.lesson >= last]
    # With nothing ahead, go back to what was skipped. With all done, sit another interview.
    candidates = ahead or unsolved or [_MOCK]
    lesson, what = min(candidates, key=lambda task: task.lesson)
    html = tag("div", tag("strong", "Next:"), f" {what} in ", _link(lesson), ".")
    return Rich(f"Next: {what} in {lesson}.ipynb", html)


def _table(lessons: dict[str, Passed]) -> Rich:
    width = max(map(len, lessons)) + 3
    lines, rows = [], []
    for lesson, passed in lessons.items():
        waiting = _open(passed)
        count = f"{len(passed) - len(waiting)} of {len(passed)}"
        to_do = f"  to do: {', '.join(waiting)}" if waiting else ""
        lines.append(f"  {lesson:<{width}}{count}{to_do}")
        rows.append(_row(lesson, count, passed))
    return Rich("\n".join(lines), tag("div", *rows, role="table", style="margin:.5em 0"))


def _row(lesson: str, count: str, passed: Passed) -> Markup:
    """A flex box, since a <tr> cannot wrap: on a phone the exercises go below the lesson."""
    badges = (_badge(name, state) for name, state in passed.items())
    return tag(
        "div",
        tag("div", _link(lesson), role="cell", style="flex:0 0 13em"),
        tag("div", count, role="cell", style="flex:0 0 4.5em"),
        tag("div", *badges, role="cell", style="flex:1 1 15em"),
        role="row",
        style=_ROW,
    )


def _open(passed: Passed) -> list[str]:
    return [name for name, state in passed.items() if not state]


def _badge(name: str, state: bool | None) -> Markup:
    sign, word = _STATES[state]
    style = "white-space:nowrap;margin-right:.7em"
    return join(tag("span", f"{sign} {name}", title=word, style=style), " ")


def _link(lesson: str) -> Markup:
    return tag("a", lesson, href=f"{lesson}.ipynb")

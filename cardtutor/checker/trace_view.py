"""A traced call as a still picture: each line as it ran, beside what it changed."""

import ast
import textwrap
from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby

from cardlib.ui.answer_forms import Shown
from cardlib.ui.markup import Markup, join, tag
from cardlib.ui.pictures import cards_html
from cardlib.ui.rich import CODE, GREEN, GREY, RED, TINT, Rich, code_block, line, together
from cardtutor.checker.tracing import Call, Executed, Tracer

_TURNS_IN_VIEW = 2  # At each end of a loop.
_WAYS_IN_VIEW = 4
_CALLS_IN_VIEW = 6  # From one line.
_MOST_FOLDED = 100  # Steps. A longer stretch is left out.
_MOST_DRAWN = 13  # Cards.
_MOST_UNREACHED = 6
_ROW = f"display:flex;flex-wrap:wrap;align-items:center;gap:0 1em;border-top:1px solid {TINT}"
_INSET = f"margin:.2em 0 .2em 1.2em;padding-left:.6em;border-left:2px solid {GREY}"


def call_view(call: Call, *, is_open: bool = True) -> Rich:
    name = "your function" if call.source.name == "<lambda>" else call.source.name
    parts = [Rich(name, tag("b", name)), *_values(call.arguments)]
    if call.result is not None:
        parts.append(_value("returns", call.result))
    inside = together(*_steps(call, call.steps))
    summary = tag("summary", Markup(" \u2002").join(p.html for p in parts), style="cursor:pointer")
    html = tag("details", summary, inside.html, open="" if is_open else None, style=_INSET)
    text = "  ".join(part.text for part in parts)
    return Rich(f"{text}\n{textwrap.indent(inside.text, '  ')}" if is_open else text, html)


def _steps(call: Call, steps: Sequence[Executed]) -> Iterator[Rich]:
    at = 0
    while at < len(steps):
        turns = _turns(steps, at)
        yield _step(call, steps[at], is_over=len(turns) == 1)
        if len(turns) < 2:
            at += 1
            continue
        yield from _steps(call, turns[0][1:])
        for is_in_view, group in groupby(range(1, len(turns)), _in_view(turns).__contains__):
            stretch = [turns[place] for place in group]
            if is_in_view or len(stretch) < 2:
                yield from (part for turn in stretch for part in _turn(call, turn))
            else:
                yield _folded_turns(call, stretch)
        at += sum(map(len, turns))


def _in_view(turns: Sequence[Sequence[Executed]]) -> set[int]:
    """The turns at each end, and the first few to take a way that no earlier turn took."""
    ways = [frozenset(step.statement for step in turn) for turn in turns]
    new = [ways.index(way) for way in dict.fromkeys(ways)]
    places = range(len(turns))
    return {*places[:_TURNS_IN_VIEW], *new[:_WAYS_IN_VIEW], *places[-_TURNS_IN_VIEW:]}


def _turns(steps: Sequence[Executed], start: int) -> list[list[Executed]]:
    """A loop's steps, cut at each return to its first line. Any other statement has no turns."""
    loop = steps[start].statement
    turns: list[list[Executed]] = []
    for step in steps[start:] if isinstance(loop, ast.For | ast.While) else ():
        if step.statement is loop:
            turns.append([])
        elif not loop.lineno <= step.statement.lineno <= (loop.end_lineno or 0):
            break
        turns[-1].append(step)
    return turns


def _turn(call: Call, turn: Sequence[Executed]) -> Iterator[Rich]:
    yield _step(call, turn[0], is_over=len(turn) == 1)
    yield from _steps(call, turn[1:])


def _folded_turns(call: Call, turns: Sequence[Sequence[Executed]]) -> Rich:
    said = f"… {len(turns):,} more turns of this loop"
    if sum(_size(turn) for turn in turns) > _MOST_FOLDED:
        return Rich(f"     {said}", tag("div", tag("i", said), style=_INSET))
    inside = together(*(part for turn in turns for part in _turn(call, turn)))
    summary = tag("summary", tag("i", said), style="cursor:pointer")
    return Rich(f"     {said}", tag("details", summary, inside.html, style=_INSET))


def _size(steps: Sequence[Executed]) -> int:
    return sum(1 + sum(_size(call.steps) for call in step.calls) for step in steps)


def _step(call: Call, step: Executed, is_over: bool) -> Rich:
    notes = _values(step.changes)
    if step.raised:
        notes.append(_flag(f"raises {step.raised}", RED))
    elif step.way is not None:
        notes.insert(0, _flag("✓ true", GREEN) if step.way else _flag("✗ false", GREY))
    elif step is call.steps[-1] and call.result is not None:
        is_return = isinstance(step.statement, ast.Return)
        notes.append(_value("returns" if is_return else "then it ends, returning", call.result))
    elif is_over and step is not call.steps[-1] and not step.changes:
        notes.append(_flag("no more", GREY))
    number, code = step.statement.lineno, call.source.text(step.statement)
    style = f"{CODE};background:none;white-space:pre-wrap;flex:0 1 27em;font-size:92%"
    row = tag("div", tag("span", code, style=style), *(note.html for note in notes), style=_ROW)
    said = "   → " + ", ".join(note.text for note in notes) if notes else ""
    text = f"{number:>3}  " + code.replace("\n", "\n     ") + said
    return together(
        Rich(text, row), *_helpers(step.calls, " " * (7 + len(code) - len(code.lstrip())))
    )


def _helpers(calls: Sequence[Call], indent: str) -> Iterator[Rich]:
    """Short or much repeated helpers are folded, as their result says it all."""
    for call in calls[:_CALLS_IN_VIEW]:
        is_plain = len(call.steps) < 2 or sum(c.source is call.source for c in calls) > 2
        view = call_view(call, is_open=not is_plain or call.result is None)
        yield Rich(textwrap.indent(view.text, indent), view.html)
    if more := len(calls[_CALLS_IN_VIEW:]):
        said = f"… {more:,} more call{'s' * (more > 1)}"
        yield Rich(indent + said, tag("div", tag("i", said), style=_INSET))


def _values(values: Mapping[str, Shown]) -> list[Rich]:
    return [_value(f"{name} =", value) for name, value in values.items()]


def _value(lead: str, value: Shown) -> Rich:
    if isinstance(value, str) or len(value) > _MOST_DRAWN:
        drawn = tag("code", str(value), style=f"{CODE};padding:0 .2em")
    else:
        drawn = cards_html(value, small=True)
    style = "display:inline-flex;align-items:center;gap:.3em;vertical-align:middle"
    return Rich(f"{lead} {value}", tag("span", join(lead, " "), drawn, style=style))


def _flag(text: str, colour: str) -> Rich:
    style = f"border:1px solid {colour};border-radius:4px;padding:0 .4em;font-size:92%"
    return Rich(text.lstrip("✓✗ "), tag("b", text, style=style))


def unreached_view(tracer: Tracer, cases: int) -> Rich:
    found = [
        (source, guard, statement)
        for source in filter(None, tracer.sources.values())
        if source.name != "<lambda>"
        for guard, statement in source.never_run(tracer.reached)
    ]
    if not found:
        return line("")  # Under a wrong answer, "all is reached" would read as an all-clear.
    parts = [line(f"These ran for none of the {cases:,} cases.", lead="Never reached.")]
    for source, guard, statement in found[:_MOST_UNREACHED]:
        lines = [f"# in {source.name}, line {statement.lineno}"]
        lines += [f"{source.text(guard)}  # never true"] if guard else []
        parts.append(code_block("\n".join([*lines, source.text(statement)])))
    more = len(found[_MOST_UNREACHED:])
    return together(*parts, line(f"And {more} more." * bool(more)))

"""A traced call as a still picture: each line as it ran, beside what it changed."""

import ast
import textwrap
from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby

from cardlib.ui.markup import Markup, join, tag
from cardlib.ui.pictures import cards_html
from cardlib.ui.rich import CODE, GREEN, GREY, RED, TINT, Rich, code_block, line, together
from cardtutor.checker.trace_values import Snapshot, snapshot
from cardtutor.checker.tracing import (
    MOST_DEPTH,
    MOST_STEPS,
    Call,
    Cut,
    Ending,
    Executed,
    TraceRecord,
)
from cardtutor.checker.unreached import Unreached

Turn = Sequence[Executed]  # Of a loop, starting with its header.

_TURNS_IN_VIEW = 2  # At each end of a loop.
_PATHS_IN_VIEW = 4  # Different paths through a loop's body.
_CALLS_IN_VIEW = 6  # From one line.
_SAME_CALLS_OPEN = 2  # A helper that one line calls more often than this is folded.
_LEVELS_IN_VIEW = 5  # Of calls inside calls.
_MOST_FOLDED = 100  # Steps. A longer stretch is left out.
_MOST_UNREACHED = 6

_ROW = f"display:flex;flex-wrap:wrap;align-items:center;gap:0 1em;border-top:1px solid {TINT}"
_ROW_CODE = f"{CODE};background:none;white-space:pre-wrap;flex:0 1 27em;font-size:92%"
_INSET = f"margin:.2em 0 .2em 1.2em;padding-left:.6em;border-left:2px solid {GREY}"
_VALUE = "display:inline-flex;align-items:center;gap:.3em;vertical-align:middle"
_MARGIN = " " * 5  # In the text form, the room for a line's number.

_CUTS = {
    Cut.STEPS: f"The record ends here, after {MOST_STEPS:,} steps. The call went on.",
    Cut.DEPTH: f"The record ends here, {MOST_DEPTH} calls deep. The call went on.",
    Cut.WORK: "The record ends here, at a line that does too much work to follow.",
    Cut.INTERRUPTED: "The record ends here, where it was interrupted.",
}
# By the kind of header: what is said when it leads into its body, and when it does not.
_TEST_WORDS: dict[type, tuple[str, str]] = {
    ast.If: ("true", "false"),
    ast.While: ("true", "false"),
    ast.For: ("", "no more"),
    ast.match_case: ("matches", "no match"),
    ast.ExceptHandler: ("catches it", "does not catch it"),
}
_NEVER_WORDS: dict[type, str] = {
    ast.If: "never true",
    ast.While: "never true",
    ast.For: "never has an item",
    ast.match_case: "never matches",
    ast.ExceptHandler: "never catches anything",
}


def record_view(record: TraceRecord, *, draws_cards: bool) -> Rich:
    """`draws_cards` says whether a text such as "2c" means a card in this exercise."""
    calls = _Drawing(draws_cards).calls(record.calls, depth=0)
    return together(*calls, line(_CUTS[record.cut]) if record.cut else Rich())


def printed_view(record: TraceRecord) -> Rich:
    if not record.printed:
        return Rich()
    said = "The start of what it printed:" if record.printed_more else "It printed:"
    return together(line(said), code_block(record.printed.removesuffix("\n")))


def unreached_view(found: Sequence[Unreached], cases: int) -> Rich:
    if not found:
        return Rich()  # Under a wrong answer, "all is reached" would read as an all-clear.
    parts = [line(f"These ran for none of the {cases:,} cases.", lead="Never reached.")]
    for function, statement, header in found[:_MOST_UNREACHED]:
        code = statement.text
        if header:
            words = _NEVER_WORDS.get(type(header.node))
            code = f"{header.text}  # {words}\n{code}" if words else f"{header.text}\n{code}"
        parts.append(code_block(f"# in {function}, line {statement.line}\n{textwrap.dedent(code)}"))
    if len(found) > _MOST_UNREACHED:
        parts.append(line(f"And {len(found) - _MOST_UNREACHED} more."))
    return together(*parts)


class _Drawing:
    def __init__(self, draws_cards: bool) -> None:
        self._draws_cards = draws_cards

    # Calls

    def calls(self, calls: Sequence[Call], depth: int) -> Iterator[Rich]:
        """The calls made from one line. The last is always shown, as it may be what raised."""
        left_out = len(calls) - _CALLS_IN_VIEW
        if left_out > 1:
            first, last = calls[: _CALLS_IN_VIEW - 1], calls[-1]
            yield from (self._call(call, depth, _starts_open(call, calls, depth)) for call in first)
            yield _remark(f"… {left_out:,} more calls")
            yield self._call(last, depth, _starts_open(last, calls, depth))
        else:
            yield from (self._call(call, depth, _starts_open(call, calls, depth)) for call in calls)

    def _call(self, call: Call, depth: int, is_open: bool) -> Rich:
        name = f"{call.source.name}, continued" if call.is_resumed else call.source.name
        parts = [Rich(name, tag("b", name)), *self._values(call.arguments)]
        if call.result:
            verb = "yields" if call.ending is Ending.YIELDED else "returns"
            parts.append(self._value(verb, call.result))
        elif call.ending is Ending.RAISED:
            parts.append(_flag("ends with an exception", RED))
        inside = together(*self._steps(call, call.steps, depth))

        heading = Markup(" \u2002").join(part.html for part in parts)
        summary = tag("summary", heading, style="cursor:pointer")
        html = tag("details", summary, inside.html, open="" if is_open else None, style=_INSET)
        # Text cannot be unfolded, so it always has the steps.
        text = "  ".join(part.text for part in parts) + "\n" + textwrap.indent(inside.text, "  ")
        return Rich(text.rstrip(), html)

    def _helpers(self, calls: Sequence[Call], depth: int) -> Iterator[Rich]:
        """Far down a recursion, only the deepest call is shown: it holds the base case, if any."""
        if depth < _LEVELS_IN_VIEW or not calls:
            yield from self.calls(calls, depth)
            return
        below = list(_all_calls(calls, depth))
        if len(below) > 1:
            yield _remark(f"… {len(below):,} more calls from this line and below it. The deepest:")
        _, deepest = max(below, key=lambda found: found[0])
        yield self._call(deepest, depth, is_open=True)

    # Loops

    def _steps(self, call: Call, steps: Sequence[Executed], depth: int) -> Iterator[Rich]:
        place = 0
        while place < len(steps):
            turns = _turns_of_loop(steps, place)
            if turns:
                yield from self._loop(call, turns, depth)
                place += sum(len(turn) for turn in turns)
            else:
                yield self._step(call, steps[place], depth)
                place += 1

    def _loop(self, call: Call, turns: Sequence[Turn], depth: int) -> Iterator[Rich]:
        in_view = _turns_in_view(turns)
        for is_in_view, places in groupby(range(len(turns)), lambda place: place in in_view):
            stretch = [turns[place] for place in places]
            if is_in_view or len(stretch) == 1:
                yield from self._turns(call, stretch, depth)
            else:
                yield self._folded_turns(call, stretch, depth)

    def _turns(self, call: Call, turns: Sequence[Turn], depth: int) -> Iterator[Rich]:
        for header, *body in turns:
            yield self._step(call, header, depth)
            yield from self._steps(call, body, depth)

    def _folded_turns(self, call: Call, turns: Sequence[Turn], depth: int) -> Rich:
        said = f"… {len(turns):,} more turns of this loop"
        if sum(_count_steps(turn) for turn in turns) > _MOST_FOLDED:
            return Rich(_MARGIN + said, _remark(said).html)
        inside = together(*self._turns(call, turns, depth))
        summary = tag("summary", tag("i", said), style="cursor:pointer")
        return Rich(_MARGIN + said, tag("details", summary, inside.html, style=_INSET))

    # Steps

    def _step(self, call: Call, step: Executed, depth: int) -> Rich:
        code, notes = step.statement.text, self._notes(call, step)
        cells = (note.html for note in notes)
        row = tag("div", tag("span", code, style=_ROW_CODE), *cells, style=_ROW)
        text = f"{step.statement.line:>3}  " + code.replace("\n", "\n" + _MARGIN)
        if notes:
            text += "   → " + ", ".join(note.text for note in notes)

        indent = _MARGIN + " " * (len(code) - len(code.lstrip()) + 2)
        helpers = (
            Rich(textwrap.indent(helper.text, indent), helper.html)
            for helper in self._helpers(step.calls, depth + 1)
        )
        return together(Rich(text, row), *helpers)

    def _notes(self, call: Call, step: Executed) -> list[Rich]:
        node = step.statement.node
        notes = []
        if step.is_revisit:
            is_woken = call.is_resumed and step is call.steps[0]
            notes.append(_flag("goes on from here" if is_woken else "leaves the block", GREY))
        if step.test_held is not None:
            when_held, when_not = _TEST_WORDS[type(node)]
            if not step.test_held:
                notes.append(_flag(when_not, GREY, sign="✗ "))
            elif when_held:
                notes.append(_flag(when_held, GREEN, sign="✓ "))
        notes += self._values(step.changes)
        if step.printed:
            notes.append(self._value("prints", Snapshot(snapshot(step.printed).text)))
        if step.raised:
            notes.append(_flag(f"raises {step.raised}", RED))
        if step is call.steps[-1] and (ending := self._ending(call, step)):
            notes.append(ending)
        return notes

    def _ending(self, call: Call, last: Executed) -> Rich:
        if call.ending is Ending.RAISED and not last.raised:
            return _flag("the exception goes on", RED)
        if call.result is None:
            return Rich()
        if call.ending is Ending.YIELDED:
            return self._value("yields", call.result)
        if isinstance(last.statement.node, ast.Return):
            return self._value("returns", call.result)
        return self._value("then it ends, returning", call.result)

    # Values

    def _values(self, values: Mapping[str, Snapshot]) -> list[Rich]:
        return [self._value(f"{name} =", value) for name, value in values.items()]

    def _value(self, lead: str, value: Snapshot) -> Rich:
        if value.cards and self._draws_cards:
            opening, closing = value.brackets
            drawn = join(opening, cards_html(value.cards, small=True), closing)
        else:
            drawn = tag("code", value.text, style=f"{CODE};padding:0 .2em;white-space:pre-wrap")
        label = tag("span", lead, " ", style="white-space:nowrap")
        return Rich(f"{lead} {value.text}", tag("span", label, drawn, style=_VALUE))


def _starts_open(call: Call, siblings: Sequence[Call], depth: int) -> bool:
    """A one-line or much repeated helper starts folded, as its heading says most of it."""
    if call.result is None:
        return True
    if sum(other.source is call.source for other in siblings) > _SAME_CALLS_OPEN:
        return call is siblings[0] and depth == 0
    return depth == 0 or _count_steps(call.steps) > 1


def _all_calls(calls: Sequence[Call], depth: int) -> Iterator[tuple[int, Call]]:
    """These calls and all that they led to, each with its depth."""
    for call in calls:
        yield depth, call
        for step in call.steps:
            yield from _all_calls(step.calls, depth + 1)


def _count_steps(steps: Sequence[Executed]) -> int:
    inner = [call for step in steps for call in step.calls]
    return len(steps) + sum(len(call.steps) for _, call in _all_calls(inner, 0))


def _turns_of_loop(steps: Sequence[Executed], start: int) -> list[Turn]:
    """A loop's steps, cut at each return to its header. Any other statement has no turns."""
    loop = steps[start].statement
    if not isinstance(loop.node, ast.For | ast.While):
        return []
    turns: list[list[Executed]] = []
    for step in steps[start:]:
        if step.statement is loop:
            turns.append([])
        elif not loop.contains(step.statement):
            break
        turns[-1].append(step)
    return list(turns)


def _turns_in_view(turns: Sequence[Turn]) -> set[int]:
    """The turns at each end, and the first few to take a path that no earlier turn took."""
    first_to_take: dict[frozenset[object], int] = {}
    for place, turn in enumerate(turns):
        first_to_take.setdefault(frozenset(step.statement for step in turn), place)
    new_paths = list(first_to_take.values())[:_PATHS_IN_VIEW]
    places = range(len(turns))
    return {*places[:_TURNS_IN_VIEW], *new_paths, *places[-_TURNS_IN_VIEW:]}


def _remark(text: str) -> Rich:
    return Rich(text, tag("div", tag("i", text), style=_INSET))


def _flag(text: str, colour: str, sign: str = "") -> Rich:
    style = f"border:1px solid {colour};border-radius:4px;padding:0 .4em;font-size:92%"
    return Rich(text, tag("b", sign + text, style=style))

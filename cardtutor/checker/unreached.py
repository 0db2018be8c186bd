"""Finds the statements of a learner's functions that run for none of the cases."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from types import FrameType
from typing import Any, NamedTuple

from cardtutor.checker.source_map import Source, Statement, first_visible
from cardtutor.checker.tracing import Sources, tracing_with


class Unreached(NamedTuple):
    """The start of a stretch of code that never ran."""

    function: str
    statement: Statement
    header: Statement | None  # The `if`, `case` or other line above it, if that never led in.


class Sweep:
    """Notes which instructions run inside `with watching():`, over many calls."""

    def __init__(self) -> None:
        self.saw_everything = True
        self._sources = Sources()
        self._offsets: dict[Source, set[int]] = {}
        self._watchers: dict[Source, Callable[..., Any]] = {}

    @contextmanager
    def watching(self) -> Iterator[None]:
        on_call = self._on_call
        with tracing_with(on_call):
            try:
                yield
            finally:
                # Python turns tracing off if the trace function meets the recursion limit.
                if sys.gettrace() is not on_call:
                    self.saw_everything = False

    def _on_call(self, frame: FrameType, _event: str, _value: object) -> Any:
        source = self._sources.of(frame.f_code)
        if source is None:
            return None
        if source not in self._watchers:
            self._offsets[source] = set()
            self._watchers[source] = _watcher(self._offsets[source])
        frame.f_trace = self._watchers[source]
        # An event for each instruction is slow, and needed only where statements share a line.
        frame.f_trace_opcodes = source.shares_lines
        return frame.f_trace

    def unreached(self) -> list[Unreached]:
        """In the functions that were called at all."""
        found = []
        for source, offsets in self._offsets.items():
            reached = {source.owners[at] for at in offsets if at in source.owners}
            for header, statement in _never_run(source.body, None, reached):
                found.append(Unreached(source.name, statement, header))
        return found


def _watcher(offsets: set[int]) -> Callable[..., Any]:
    def on_event(frame: FrameType, _event: str, _value: object) -> Any:
        offsets.add(frame.f_lasti)
        return on_event

    return on_event


def _never_run(
    block: list[Statement], header: Statement | None, reached: set[Statement]
) -> Iterator[tuple[Statement | None, Statement]]:
    for statement in block:
        if reached.isdisjoint(statement.walk()):
            if visible := first_visible([statement]):
                yield header if visible is first_visible(block) else None, statement
                return  # The rest of the block cannot have run either.
            continue
        yield from _never_run(statement.body, statement, reached)
        for clause in statement.clauses:
            if clause.is_elif:
                yield from _never_run([clause], None, reached)
            else:
                yield from _never_run(clause.body, clause, reached)

"""Finds the statements of a learner's functions that run for none of the cases."""

import sys
from collections.abc import Iterator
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
    """Notes which statements run inside `with watching():`, over many calls."""

    def __init__(self) -> None:
        self.saw_everything = True
        self._sources = Sources()
        self._tallies: dict[Source, _ReachedStatements] = {}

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
        if source not in self._tallies:
            self._tallies[source] = _ReachedStatements(source)
        tally = self._tallies[source]
        if not tally.waiting:
            return None
        frame.f_trace = tally.on_event
        # An event for each instruction is slow, and needed only where statements share a line.
        frame.f_trace_opcodes = any(statement.shares_a_line for statement in tally.waiting)
        return frame.f_trace

    def unreached(self) -> list[Unreached]:
        """In the functions that were called at all."""
        found = []
        for source, tally in self._tallies.items():
            reached = {s for s in source.statements if not s.is_silent} - tally.waiting
            for header, statement in _never_run(source.body, None, reached):
                found.append(Unreached(source.name, statement, header))
        return found


class _ReachedStatements:
    """Ticks off the statements of one function as they run."""

    def __init__(self, source: Source) -> None:
        self._owners = source.owners
        self.waiting = {statement for statement in source.statements if not statement.is_silent}

    def on_event(self, frame: FrameType, _event: str, _value: object) -> Any:
        # Any of its instructions will do. At worst, a statement is left off the list.
        if statement := self._owners.get(frame.f_lasti):
            self.waiting.discard(statement)
        return self.on_event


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

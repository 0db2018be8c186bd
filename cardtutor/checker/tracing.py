"""Records what a learner's own code does during one call. It passes no verdict on the answer.

`trace_view` draws the record. The recorder watches single instructions through `sys.settrace`,
and `source_map` says which statement each belongs to.
"""

import ast
import sys
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from enum import Enum, auto
from types import CodeType, FrameType
from typing import Any

from cardtutor.checker.printed_output import stdout_listener
from cardtutor.checker.source_map import Source, Statement, source_of
from cardtutor.checker.trace_values import Snapshot, snapshot
from cardtutor.packages import defined_by_the_course

# At any of these limits the record ends, and the call goes on at full speed.
MOST_STEPS = 3000
MOST_DEPTH = 100  # Well below Python's own limit, which the recorder must not run into.
_MOST_EVENTS = 1_000_000  # One step can be any amount of work, as with a long comprehension.
MOST_PRINTED = 2000  # Characters.

_HAVE_A_TEST = ast.If | ast.While | ast.For | ast.ExceptHandler | ast.match_case
_DEFINITIONS = ast.FunctionDef | ast.ClassDef | ast.Import | ast.ImportFrom
_RETURNS = ("RETURN_VALUE", "RETURN_CONST")
# Python reports a StopIteration at these when a loop or a `yield from` simply runs out.
_END_OF_ITERATION = ("FOR_ITER", "END_FOR", "SEND", "END_SEND")


class Ending(Enum):
    RETURNED = auto()
    YIELDED = auto()
    RAISED = auto()
    UNSEEN = auto()  # The record ended first.


class Cut(Enum):
    """Why a record ends before its call does."""

    STEPS = auto()
    DEPTH = auto()
    WORK = auto()
    INTERRUPTED = auto()  # By a guard of the checker's, or by something that took over tracing.


@dataclass(eq=False)
class Executed:
    """One step: one statement, run once."""

    statement: Statement
    changes: dict[str, Snapshot] = field(default_factory=dict)
    calls: list["Call"] = field(default_factory=list)
    test_held: bool | None = None  # Whether it led into its body. None: no test, or unknown.
    raised: str = ""  # The exception's name.
    printed: str = ""
    is_revisit: bool = False  # A `with` that is being left, or a `yield` that is woken.


@dataclass(eq=False)
class Call:
    """One call, or for a generator, one stretch from being woken to its next `yield`."""

    source: Source
    arguments: dict[str, Snapshot]
    is_resumed: bool = False
    steps: list[Executed] = field(default_factory=list)
    ending: Ending = Ending.UNSEEN
    result: Snapshot | None = None  # What it returned or yielded.


@dataclass
class TraceRecord:
    calls: list[Call] = field(default_factory=list)  # The outermost ones.
    printed: str = ""  # The start of what the whole call printed, even after a cut.
    printed_more: bool = False
    cut: Cut | None = None


class Sources:
    """Finds each function's source once."""

    def __init__(self) -> None:
        # By id, since hashing code is slow. Keeping the code stops its id from being reused.
        self._found: dict[int, tuple[CodeType, Source | None]] = {}

    def of(self, code: CodeType) -> Source | None:
        if id(code) not in self._found:
            self._found[id(code)] = code, source_of(code)
        return self._found[id(code)][1]


@contextmanager
def tracing_with(on_call: Callable[[FrameType, str, Any], Any]) -> Iterator[None]:
    """Replace this thread's trace function, which may be a debugger's, until the block ends."""
    previous = sys.gettrace()
    sys._getframe().f_trace_opcodes = True  # Python 3.12 needs this once before settrace.
    sys.settrace(on_call)
    try:
        yield
    finally:
        sys.settrace(previous)


class Recorder:
    """Fills `record` with whatever of the learner's code runs inside `with recording():`."""

    def __init__(self, watched_globals: Collection[str] = ()) -> None:
        self.record = TraceRecord()
        self.watched_globals = watched_globals  # These are shown like local variables.
        self.open_calls: list[Call] = []
        self.is_on = False
        self.events = 0
        self._steps = 0
        self._sources = Sources()

    @contextmanager
    def recording(self) -> Iterator[None]:
        """Put this around `run_calls`, not inside: the watchdog may skip a cleanup in there."""
        token = stdout_listener.set(self._note_printed)
        self.is_on = True
        try:
            with tracing_with(self._on_call):
                yield
        finally:
            if self.is_on and self.open_calls:
                self.record.cut = Cut.INTERRUPTED
            self.is_on = False
            stdout_listener.reset(token)

    def cut_short(self, why: Cut) -> None:
        if self.is_on:
            self.is_on = False
            self.record.cut = why
            sys.settrace(None)

    def count_event(self) -> None:
        self.events += 1
        if self.events > _MOST_EVENTS:
            self.cut_short(Cut.WORK)

    def add_step(self, step: Executed) -> None:
        if self._steps == MOST_STEPS:
            self.cut_short(Cut.STEPS)
        else:
            self._steps += 1
            self.open_calls[-1].steps.append(step)

    def calls_of_this_step(self) -> list[Call]:
        step = self._current_step()
        return step.calls if step else self.record.calls

    def _current_step(self) -> Executed | None:
        for call in reversed(self.open_calls):
            if call.steps:
                return call.steps[-1]
        return None

    def _on_call(self, frame: FrameType, _event: str, _value: object) -> Any:
        self.count_event()
        source = self._sources.of(frame.f_code)
        if source and len(self.open_calls) == MOST_DEPTH:
            self.cut_short(Cut.DEPTH)
        if source is None or not self.is_on:
            return None
        # From Python 3.13, f_trace has to be set before f_trace_opcodes.
        frame.f_trace = _FrameRecorder(self, frame, source).on_event
        frame.f_trace_opcodes = True
        return frame.f_trace

    def _note_printed(self, text: str) -> None:
        kept = text[: MOST_PRINTED - len(self.record.printed)]
        self.record.printed += kept
        self.record.printed_more |= kept != text
        step = self._current_step()
        if step and self.is_on and sys.gettrace() == self._on_call:
            step.printed = (step.printed + text[:MOST_PRINTED])[:MOST_PRINTED]


class _FrameRecorder:
    """Turns the events of one frame into the steps of one Call."""

    def __init__(self, recorder: Recorder, frame: FrameType, source: Source) -> None:
        self._recorder, self._source = recorder, source
        self._values = self._read_values(frame)
        self._operation = ""  # The instruction that is running, unless it raised.
        self._step_offset = -1  # The instruction at which the latest step began.
        self._return_offsets: dict[Statement, int] = {}  # Where each `return` that ran began.

        self._call = Call(source, {}, source.is_past_a_yield(frame.f_lasti))
        recorder.calls_of_this_step().append(self._call)
        recorder.open_calls.append(self._call)
        if self._call.is_resumed:
            recorder.add_step(Executed(source.owners[frame.f_lasti], is_revisit=True))
        else:
            hidden = set(frame.f_code.co_freevars) - set(recorder.watched_globals)
            self._call.arguments = {n: v for n, v in self._values.items() if n not in hidden}

    def on_event(self, frame: FrameType, event: str, value: Any) -> Any:
        self._recorder.count_event()
        if not self._recorder.is_on:
            return None
        if event == "exception":
            self._on_exception(value[0])
        elif event == "return":
            self._on_return(frame, value)
        elif event == "opcode":
            self._on_instruction(frame)
        return self.on_event

    def _on_instruction(self, frame: FrameType) -> None:
        offset = frame.f_lasti
        self._operation = self._source.operations[offset]
        statement = self._source.proofs.get(offset)
        if statement is None:
            return
        previous = self._call.steps[-1].statement if self._call.steps else None
        # A step ends when another statement starts, or when a one-line loop comes round again.
        if statement is previous and offset != self._step_offset:
            return
        # A `return` that waited for a `finally` or a `with` comes back only to finish.
        is_return = isinstance(statement.node, ast.Return)
        if is_return and self._return_offsets.setdefault(statement, offset) != offset:
            return
        self._finish_step(frame, following=statement)
        self._start_step(statement)
        self._step_offset = offset

    def _on_exception(self, kind: type[BaseException]) -> None:
        if issubclass(kind, StopIteration) and self._operation in _END_OF_ITERATION:
            return
        if defined_by_the_course(kind) and not issubclass(kind, Exception):
            self._recorder.cut_short(Cut.INTERRUPTED)  # A guard stops the call. It is no error.
            return
        self._operation = ""
        if self._call.steps:
            self._call.steps[-1].raised = kind.__name__

    def _on_return(self, frame: FrameType, value: object) -> None:
        """Python sends this event however the frame is left, so ask the last instruction how."""
        call = self._call
        if self._operation in _RETURNS:
            call.ending, call.result = Ending.RETURNED, snapshot(value)
        elif self._operation == "YIELD_VALUE":
            call.ending, call.result = Ending.YIELDED, snapshot(value)
        else:
            call.ending = Ending.RAISED
        self._finish_step(frame, following=None)
        self._recorder.open_calls.pop()

        # Python wakes an unfinished generator to discard it. Mostly none of its code runs then.
        only_woken = all(step.raised == "GeneratorExit" for step in call.steps)
        if call.ending is Ending.RAISED and only_woken:
            self._recorder.calls_of_this_step().remove(call)

    def _start_step(self, statement: Statement) -> None:
        previous = self._call.steps[-1].statement if self._call.steps else None
        for header in _silent_headers(statement, previous):
            matches = isinstance(header.node, _HAVE_A_TEST)
            self._recorder.add_step(Executed(header, test_held=True if matches else None))
        is_leaving = isinstance(statement.node, ast.With) and self._is_inside(statement)
        self._recorder.add_step(Executed(statement, is_revisit=is_leaving))

    def _is_inside(self, block: Statement) -> bool:
        """Has this `with` been entered, and not yet left?"""
        last = self._call.steps[-1] if self._call.steps else None
        return bool(last and block.contains(last.statement) and last.statement is not block)

    def _finish_step(self, frame: FrameType, following: Statement | None) -> None:
        before, self._values = self._values, self._read_values(frame)
        if not self._call.steps:
            return
        step = self._call.steps[-1]
        statement = step.statement
        is_complete = not step.raised and self._call.ending is not Ending.YIELDED
        if is_complete and isinstance(statement.node, _HAVE_A_TEST):
            step.test_held = self._source.test_held(statement, following)
        if not isinstance(statement.node, _DEFINITIONS):
            assigned = _names_assigned(step) if is_complete else set()
            step.changes = {
                name: value
                for name, value in self._values.items()
                if name in assigned or before.get(name) != value
            }
        if step.test_held and statement.body[0].is_silent:
            first = statement.body[0]
            if isinstance(first.node, ast.Break | ast.Continue | ast.Return):
                self._recorder.add_step(Executed(first))

    def _read_values(self, frame: FrameType) -> dict[str, Snapshot]:
        values = dict(frame.f_locals)
        for name in frame.f_code.co_names:
            if name in self._recorder.watched_globals and name in frame.f_globals:
                values.setdefault(name, frame.f_globals[name])
        return {name: snapshot(value) for name, value in values.items()}


def _silent_headers(statement: Statement, previous: Statement | None) -> list[Statement]:
    """Lines such as `try:` and `else:` that were passed on the way, outermost first."""
    headers = []
    outer = statement.parent
    while outer and outer.is_silent and not (previous and outer.contains(previous)):
        headers.append(outer)
        outer = outer.parent
    return headers[::-1]


def _names_assigned(step: Executed) -> set[str]:
    """An assignment is worth showing even where the value looks the same as before."""
    match step.statement.node:
        case ast.Assign(targets=targets):
            pass
        case ast.AugAssign(target=target) | ast.AnnAssign(target=target):
            targets = [target]
        case ast.For(target=target) if step.test_held:
            targets = [target]
        case _:
            targets = []
    return {name for target in targets for name in _names_in_target(target)}


def _names_in_target(target: ast.expr) -> Iterator[str]:
    match target:
        case ast.Name(id=name):
            yield name
        case ast.Tuple(elts=parts) | ast.List(elts=parts):
            for part in parts:
                yield from _names_in_target(part)
        case ast.Starred(value=whole) | ast.Subscript(value=whole) | ast.Attribute(value=whole):
            yield from _names_in_target(whole)

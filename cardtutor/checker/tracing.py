"""Records a learner's own code as it runs. trace_view draws the record."""

import ast
import re
import reprlib
import sys
from collections.abc import Callable
from dataclasses import dataclass, field
from types import CodeType, FrameType, ModuleType
from typing import Any

from cardlib.cards import DECK, Card, Cards
from cardlib.ui.answer_forms import CARD_NAMES, Args, Shown
from cardtutor.checker.source_map import Source, source_of

MOST_STEPS = 3000


class _Short(reprlib.Repr):
    def repr_instance(self, value: Any, level: int) -> str:
        """An object that has no words for itself shows its attributes, so that changes are seen."""
        kind: Any = type(value)
        if kind.__repr__ is not object.__repr__ or not hasattr(value, "__dict__"):
            return super().repr_instance(value, level)
        fields = (f"{name}={self.repr1(v, level - 1)}" for name, v in vars(value).items())
        return f"{kind.__name__}({', '.join(fields) if level > 0 else '...'})"


_SHORT = _Short()
_SHORT.maxlevel = 3
_SHORT.maxstring = _SHORT.maxother = 80
_SHORT.maxlist = _SHORT.maxtuple = _SHORT.maxset = _SHORT.maxdict = 13


@dataclass
class Executed:
    """One statement, run once."""

    statement: ast.stmt
    changes: dict[str, Shown] = field(default_factory=dict)
    calls: list["Call"] = field(default_factory=list)
    way: bool | None = None
    raised: str = ""


@dataclass
class Call:
    source: Source
    arguments: dict[str, Shown]
    steps: list[Executed] = field(default_factory=list)
    result: Shown | None = None  # None if it did not return.


class Tracer:
    """Keeps the steps of one case. After that, it only notes which statements run."""

    def __init__(self) -> None:
        self.calls: list[Call] = []
        self.steps = 0
        self.reached: set[ast.stmt | None] = set()
        self.sources: dict[CodeType, Source | None] = {}
        self.is_recording = True
        self._open: list[Call] = []

    def around(self, ask: Callable[[Args], str]) -> Callable[[Args], str]:
        def traced(args: Args) -> str:
            previous = sys.gettrace()
            sys._getframe().f_trace_opcodes = True  # Python 3.12 wants that before settrace.
            sys.settrace(self._enter)
            try:
                return ask(args)
            finally:
                sys.settrace(previous)

        return traced

    def _enter(self, frame: FrameType, *_: object) -> Any:
        code = frame.f_code
        if code not in self.sources:
            self.sources[code] = source_of(code)
        source = self.sources[code]
        # A lambda inside a line, such as a key, belongs to that line.
        if source is None or (self._open and code.co_name == "<lambda>"):
            return None
        frame.f_trace = self._recorder(frame, source) if self.is_recording else self._noter(source)
        frame.f_trace_opcodes = source.shares_lines
        return frame.f_trace

    def _noter(self, source: Source) -> Any:
        def note(frame: FrameType, event: str, _: object) -> Any:
            if event != "return":
                self.reached.add(source.at[frame.f_lasti // 2])
            return note

        return note

    def _recorder(self, frame: FrameType, source: Source) -> Any:
        values, free = _values(frame), frame.f_code.co_freevars
        call = Call(source, {name: value for name, value in values.items() if name not in free})
        caller = self._open[-1].steps if self._open else []
        (caller[-1].calls if caller else self.calls).append(call)
        self._open.append(call)

        def finish_step(frame: FrameType, following: ast.stmt | None) -> None:
            nonlocal values
            before, values = values, _values(frame)
            for step in call.steps[-1:]:
                was_set = () if step.raised else _names_set(step.statement)
                step.changes = {
                    n: v for n, v in values.items() if before.get(n) != v or n in was_set
                }
                step.way = None if step.raised else source.way(step.statement, following)

        def record(frame: FrameType, event: str, value: Any) -> Any:
            statement = source.at[frame.f_lasti // 2]
            last = call.steps[-1] if call.steps else None
            if event == "return":
                finish_step(frame, None)
                call.result = None if last and last.raised else shown(value)
                self._open.pop()
            elif event == "exception":
                if last and value[0] not in (StopIteration, GeneratorExit):
                    last.raised = value[0].__name__
            elif statement and (last is None or statement is not last.statement):
                finish_step(frame, statement)
                self.reached.add(statement)
                call.steps.append(Executed(statement))
                self.steps += 1
                if self.steps >= MOST_STEPS:
                    sys.settrace(None)
            return record

        return record


def _names_set(statement: ast.stmt) -> set[str]:
    """By an assignment, which is worth showing even where the value stays the same."""
    is_assignment = isinstance(statement, ast.Assign | ast.AugAssign)
    targets = ast.iter_child_nodes(statement) if is_assignment else ()
    return {t.id for t in targets if isinstance(t, ast.Name) and isinstance(t.ctx, ast.Store)}


def _values(frame: FrameType) -> dict[str, Shown]:
    values = frame.f_locals.items()
    return {name: shown(v) for name, v in values if not (callable(v) or isinstance(v, ModuleType))}


def shown(value: object) -> Shown:
    """A value as it is now: cards as cards, and anything else in short."""
    items = value if type(value) in (list, tuple, Cards) else [value]
    assert isinstance(items, list | tuple)
    is_cards = all(isinstance(item, str | Card) and str(item) in CARD_NAMES for item in items[:53])
    if is_cards and 0 < len(items) <= len(DECK):
        return Cards(CARD_NAMES[str(item)] for item in items)
    return re.sub(" at 0x[0-9a-fA-F]+", "", _SHORT.repr(value))

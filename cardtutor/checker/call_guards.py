"""Keeps a learner's function from flooding the page, asking for input or ending the kernel.

A guard holds only in the thread that set it and in those that this one starts, as a click in a
picker may be handled in another thread while a check runs.
"""

import builtins
import io
import logging
import random
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from contextvars import ContextVar, copy_context
from functools import partial
from typing import Any, NoReturn

from cardlib import cards
from cardtutor.packages import is_course_module

_KEPT_CHARACTERS = 300
_KEPT_LINES = 3
_DECIDE_NOTHING = ("cardlib.ui", "cardtutor.checker")  # These read cards only to show or pass them.


class AskedForInput(BaseException):
    pass


class Delegated(BaseException):
    """The function had cardlib do its work."""


class Printed(io.TextIOBase):
    """Keeps the start of what is printed."""

    encoding = "utf-8"
    _text = ""

    def write(self, text: str) -> int:
        if len(self._text) < _KEPT_CHARACTERS:
            self._text += text[:_KEPT_CHARACTERS]
        return len(text)

    def start(self) -> str:
        return "\n".join(self._text[:_KEPT_CHARACTERS].strip().splitlines()[:_KEPT_LINES])


def ipython_shell() -> Any:
    """The running IPython shell, if there is one. It never imports IPython."""
    ipython = sys.modules.get("IPython")
    return ipython and ipython.get_ipython()


_printed: ContextVar[Printed | None] = ContextVar("printed", default=None)  # None: not sheltered.


class _Stream:
    """A stand-in in a sheltered thread, and the real stream in any other."""

    def __init__(self, real: object, stand_in: Callable[[], object]) -> None:
        vars(self)["_stream"] = lambda: stand_in() if _printed.get() else real

    def __getattr__(self, name: str) -> Any:
        return getattr(vars(self)["_stream"](), name)

    def __setattr__(self, name: str, value: object) -> None:
        setattr(self._stream(), name, value)

    def __iter__(self) -> Any:
        return iter(self._stream())


def _function(real: Any, stand_in: Callable[..., object]) -> Callable[..., object]:
    """A stand-in in a sheltered thread, and the real function in any other."""
    return lambda *args, **named: (stand_in if _printed.get() else real)(*args, **named)


def _refuse_input(*_: object, **__: object) -> NoReturn:
    raise AskedForInput


def _ignore(*_: object, **__: object) -> None:
    pass


def _start_guarded(thread: threading.Thread, start: Any = threading.Thread.start) -> None:
    thread.run = partial(copy_context().run, thread.run)  # type: ignore[method-assign]
    start(thread)


def _install_switches(undo: ExitStack) -> None:
    switches: list[tuple[object, str, Callable[[Any, Any], object], object]] = [
        (sys, "stdout", _Stream, _printed.get),
        (sys, "stderr", _Stream, _printed.get),
        (sys, "stdin", _Stream, io.StringIO),
        (builtins, "input", _function, _refuse_input),
        (logging.Logger, "handle", _function, _ignore),
        (threading.Thread, "start", _function, _start_guarded),
    ]
    if shell := ipython_shell():
        # In a notebook, exit() asks the shell to end the kernel, and display() bypasses stdout.
        switches.append((shell, "ask_exit", _function, sys.exit))
        switches.append((shell.display_pub, "publish", _function, _ignore))
    for owner, name, switch, stand_in in switches:
        real = getattr(owner, name, None)  # A browser's shell has no ask_exit.
        if name in vars(owner):
            undo.callback(setattr, owner, name, real)
        else:
            undo.callback(delattr, owner, name)
        setattr(owner, name, switch(real, stand_in))
    undo.callback(random.setstate, random.getstate())


_door = threading.Lock()
_inside: list[Printed] = []
_undo = ExitStack()


@contextmanager
def sheltered() -> Iterator[Printed]:
    """The first thread to come in installs the switches, and the last to leave removes them."""
    printed = Printed()
    token = _printed.set(printed)
    try:
        with _door:
            _inside.append(printed)
            if len(_inside) == 1:
                _install_switches(_undo)
        yield printed
    finally:
        _printed.reset(token)
        with _door:
            _inside.remove(printed)
            if not _inside:
                _undo.close()


@contextmanager
def without_referee(may_use: tuple[str, ...]) -> Iterator[None]:
    """Raise Delegated on any call into cardlib's rules, under whatever name.

    The rules of any game have to read their cards, so it is enough to see who does that.
    The learner may read cards too; "cardlib.cards" in `may_use` allows dealing as well.
    """
    allowed, tripped = (*may_use, *_DECIDE_NOTHING), []
    is_watching = True  # A thread that the learner started may outlive the check.

    def notice(is_dealing: bool) -> None:
        caller = sys._getframe(1)
        while not is_dealing and caller.f_back and caller.f_globals is vars(cards):
            caller = caller.f_back
        module = caller.f_globals.get("__name__", "")
        if is_watching and is_course_module(module) and not module.startswith(allowed):
            tripped.append(module)  # In case the exception is swallowed.
            raise Delegated

    token = cards.onlooker.set(notice)
    try:
        yield
    finally:
        is_watching = False
        cards.onlooker.reset(token)
    if tripped:
        raise Delegated

"""Two guards that the checker puts around its calls to a learner's function.

`sheltered()` protects the notebook: the function cannot flood the page, wait for input or end the
kernel. `without_referee()` protects the exercise: the function cannot have cardlib's own rules,
"the referee", work out its answer. Time limits are in watchdog.py.

A guard applies only to the thread that entered it, and to the threads which that one starts
while it is sheltered. This matters because Jupyter may handle a click on a picker in another
thread during a check, and that click must still be able to print and to use cardlib's rules.
The exception is `random`, whose one state is put back for all threads.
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
from types import FrameType
from typing import Any, NoReturn

from cardlib import cards
from cardtutor.checker.printed_output import Printed
from cardtutor.packages import is_course_module

# These modules parse cards only to draw them or to pass them on, so using them is no delegation.
_MODULES_WITHOUT_RULES = ("cardlib.ui", "cardtutor.checker")

# Where the current thread's output goes. None means that this thread is not sheltered.
_current_output: ContextVar[Printed | None] = ContextVar("current_output", default=None)


# Neither of these is an Exception, so that a learner's `except Exception` lets them through.
class AskedForInput(BaseException):
    """The learner's function called `input()`."""


class Delegated(BaseException):
    """The learner's function had cardlib's rules do its work."""


def ipython_shell() -> Any:
    """The running IPython shell, or None. It never imports IPython, which is slow to load."""
    ipython = sys.modules.get("IPython")
    if ipython is None:
        return None
    return ipython.get_ipython()


# The first guard: protecting the notebook


@contextmanager
def sheltered() -> Iterator[Printed]:
    """Keep the code in this block from disturbing the notebook, and collect what it prints.

    In the block, stdin is empty, `input()` raises AskedForInput, `exit()` raises SystemExit, and
    logging and `display()` show nothing. Afterwards `random` has its earlier state again.

    >>> with sheltered() as printed:
    ...     print("debugging")
    >>> printed.take().stdout
    'debugging\\n'
    """
    printed = Printed()
    token = _current_output.set(printed)
    try:
        with _shared_patches.in_use():
            yield printed
    finally:
        _current_output.reset(token)


def current_output() -> Printed | None:
    """What collects this thread's output, if the thread is sheltered."""
    return _current_output.get()


class _SharedPatches:
    """Counts the open `sheltered()` blocks of all threads, which share one set of patches.

    Blocks in two threads can end in either order. If each restored the `sys.stdout` that it had
    found, one of them could put the other's patch back for good. So the first block to open
    applies the patches, and the last one to close undoes them.
    """

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._open_blocks = 0
        self._undo = ExitStack()

    @contextmanager
    def in_use(self) -> Iterator[None]:
        try:
            with self._lock:
                self._open_blocks += 1
                if self._open_blocks == 1:
                    _apply_patches(self._undo)
            yield
        finally:
            with self._lock:
                self._open_blocks -= 1
                if self._open_blocks == 0:
                    self._undo.close()


_shared_patches = _SharedPatches()


def _apply_patches(undo: ExitStack) -> None:
    """Patch each global through which code can reach the notebook, until `undo` is closed.

    Every thread sees these globals, so each patch acts like the original in a thread that is
    not sheltered.
    """
    _patch_stream(undo, "stdout", lambda printed: printed.stdout)
    _patch_stream(undo, "stderr", lambda printed: printed.stderr)
    _patch_stream(undo, "stdin", lambda printed: io.StringIO())
    _patch_function(undo, builtins, "input", _refuse_input)
    # A log handler holds on to the real stderr, so patching sys.stderr does not silence it.
    _patch_function(undo, logging.Logger, "handle", _do_nothing)
    # A new thread starts with no context variables, and so would escape both guards.
    start_guarded = partial(_start_in_this_context, threading.Thread.start)
    _patch_function(undo, threading.Thread, "start", start_guarded)

    shell = ipython_shell()
    if shell is not None:
        # In a notebook, exit() asks the shell to end the kernel, and display() bypasses stdout.
        _patch_function(undo, shell, "ask_exit", sys.exit)
        _patch_function(undo, shell.display_pub, "publish", _do_nothing)

    # A function that calls random.seed() must not decide what the lesson's later cells draw.
    undo.callback(random.setstate, random.getstate())


def _patch_stream(undo: ExitStack, name: str, stand_in: Callable[[Printed], object]) -> None:
    """Have sheltered threads get `stand_in(printed)` in place of one of sys's three streams."""
    original = getattr(sys, name)

    def stream_for_this_thread() -> object:
        printed = _current_output.get()
        return original if printed is None else stand_in(printed)

    _replace_attribute(undo, sys, name, _StreamProxy(stream_for_this_thread))


def _patch_function(
    undo: ExitStack, owner: object, name: str, stand_in: Callable[..., object]
) -> None:
    """Have sheltered threads call `stand_in` in place of `owner.name`."""
    original: Any = getattr(owner, name, None)  # The shell in a browser has no ask_exit.

    def call_for_this_thread(*args: object, **kwargs: object) -> object:
        if _current_output.get() is None:
            return original(*args, **kwargs)
        return stand_in(*args, **kwargs)

    _replace_attribute(undo, owner, name, call_for_this_thread)


def _replace_attribute(undo: ExitStack, owner: object, name: str, replacement: object) -> None:
    if name in vars(owner):
        undo.callback(setattr, owner, name, getattr(owner, name))
    else:  # The owner has it from its class, or not at all.
        undo.callback(delattr, owner, name)
    setattr(owner, name, replacement)


class _StreamProxy:
    """Passes every use on to whichever stream `find_stream()` returns at that moment."""

    _find_stream: Callable[[], Any]

    def __init__(self, find_stream: Callable[[], Any]) -> None:
        # A plain assignment would be passed on too, by __setattr__ below.
        object.__setattr__(self, "_find_stream", find_stream)

    def __getattr__(self, name: str) -> Any:
        # `self._find_stream` would recurse for ever in the blank proxy that copy.copy() makes.
        find_stream = object.__getattribute__(self, "_find_stream")
        return getattr(find_stream(), name)

    def __setattr__(self, name: str, value: object) -> None:
        setattr(self._find_stream(), name, value)

    def __iter__(self) -> Any:  # For `for line in sys.stdin`, which does not use __getattr__.
        return iter(self._find_stream())


def _refuse_input(*args: object, **kwargs: object) -> NoReturn:
    raise AskedForInput


def _do_nothing(*args: object, **kwargs: object) -> None:
    pass


def _start_in_this_context(
    original_start: Callable[[threading.Thread], None], thread: threading.Thread
) -> None:
    """Start the thread with a copy of the current thread's context variables."""
    thread.run = partial(copy_context().run, thread.run)  # type: ignore[method-assign]
    original_start(thread)


# The second guard: protecting the exercise


@contextmanager
def without_referee(may_use: tuple[str, ...]) -> Iterator[None]:
    """Raise Delegated if the code in this block uses cardlib's rules, under whatever name.

    No rule is patched. The rules of any game have to parse their cards, and cardlib.cards calls
    its `onlooker` hook whenever cards are parsed or dealt. So it is enough to see who asked:

    - Parsing is allowed if the learner's code asked for it, and refused if a module of ours did.
    - Dealing is refused whoever asked, since some exercises are about writing a deal.

    `may_use` names modules that are allowed after all, such as "cardlib.poker". Naming
    "cardlib.cards" allows dealing.
    """
    allowed_modules = (*may_use, *_MODULES_WITHOUT_RULES)
    has_delegated = False
    is_block_open = True

    def on_cards_used(is_dealing: bool) -> None:
        nonlocal has_delegated
        if not is_block_open:  # A thread that the learner started has outlived the check.
            return
        module = cards.__name__ if is_dealing else _module_that_asked(sys._getframe(1))
        if is_course_module(module) and not module.startswith(allowed_modules):
            has_delegated = True
            raise Delegated

    token = cards.onlooker.set(on_cards_used)
    try:
        yield
    finally:
        is_block_open = False
        cards.onlooker.reset(token)
    if has_delegated:  # A bare `except:` swallowed it, or it was raised in another thread.
        raise Delegated


def _module_that_asked(frame: FrameType) -> str:
    """The name of the module that called into cardlib.cards, given a frame inside that call."""
    while frame.f_globals is vars(cards) and frame.f_back is not None:
        frame = frame.f_back
    return str(frame.f_globals.get("__name__", ""))

"""Keeps a learner's function from flooding the page, asking for input or ending the kernel."""

import builtins
import io
import logging
import random
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from typing import Any, NoReturn

from cardlib import cards

_KEPT_CHARACTERS = 300
_KEPT_LINES = 3
_REFEREES = ("cardlib.tricks", "cardlib.poker", "cardlib.odds")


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


@contextmanager
def _swapped(owner: object, name: str, stand_in: object) -> Iterator[None]:
    original = getattr(owner, name)
    setattr(owner, name, stand_in)
    try:
        yield
    finally:
        setattr(owner, name, original)


def _refuse_input(*_: object) -> NoReturn:
    raise AskedForInput


def ipython_shell() -> Any:
    """The running IPython shell, if there is one. It never imports IPython."""
    ipython = sys.modules.get("IPython")
    return ipython and ipython.get_ipython()


@contextmanager
def sheltered() -> Iterator[Printed]:
    printed = Printed()
    swaps: list[tuple[object, str, object]] = [
        (sys, "stdout", printed),
        (sys, "stderr", printed),
        (sys, "stdin", io.StringIO()),
        (builtins, "input", _refuse_input),
    ]
    if shell := ipython_shell():
        # In a notebook, exit() asks the shell to end the kernel, and display() bypasses stdout.
        swaps += [(shell, "ask_exit", sys.exit), (shell.display_pub, "publish", lambda *_, **__: 0)]
    with ExitStack() as stack:
        for swap in swaps:
            stack.enter_context(_swapped(*swap))
        stack.callback(random.setstate, random.getstate())
        stack.callback(logging.disable, logging.root.manager.disable)
        logging.disable()
        yield printed


@contextmanager
def without_referee(may_use: tuple[str, ...]) -> Iterator[None]:
    """Raise Delegated on any call into cardlib's rules, under whatever name.

    All of them read their cards through one function, so watching that one costs nothing.
    Reading cards with parse_cards is allowed; "cardlib.cards" in `may_use` allows dealing too.
    """
    banned = tuple(module for module in _REFEREES if module not in may_use)
    read_names, tripped = cards._names, []

    def trip(*_: object, **__: object) -> NoReturn:
        tripped.append(True)  # In case the exception is swallowed.
        raise Delegated

    def watched_names(text: cards.CardsLike) -> list[str]:
        caller = sys._getframe(1)
        while caller.f_back and caller.f_globals is vars(cards):
            caller = caller.f_back
        if caller.f_globals.get("__name__", "").startswith(banned):
            trip()
        return read_names(text)

    deal = cards.Deck.deal if "cardlib.cards" in may_use else trip
    with _swapped(cards, "_names", watched_names), _swapped(cards.Deck, "deal", deal):
        yield
    if tripped:
        raise Delegated

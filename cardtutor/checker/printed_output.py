"""Collects what a learner's code prints during a check, in a bounded amount of memory."""

import io
from collections.abc import Callable
from contextvars import ContextVar
from typing import NamedTuple

MAX_CHARACTERS_PER_CALL = 10_000
_PREVIEW_CHARACTERS = 300
_PREVIEW_LINES = 3

# Told of each write to stdout as it happens, so that a trace knows which line printed it.
stdout_listener: ContextVar[Callable[[str], None] | None] = ContextVar("listener", default=None)


class CallOutput(NamedTuple):
    """What one call printed."""

    stdout: str = ""  # Exactly as it was printed, up to MAX_CHARACTERS_PER_CALL.
    is_cut: bool = False  # Standard output went past that limit, and the rest is missing.
    preview: str = ""  # The first few lines of stdout and stderr together, to show in a report.


_NO_OUTPUT = CallOutput()


class Printed:
    """Provides stand-ins for stdout and stderr, and keeps what is written to them.

    >>> printed = Printed()
    >>> print("first call", file=printed.stdout)
    >>> print("a warning", file=printed.stderr)
    >>> printed.take()
    CallOutput(stdout='first call\\n', is_cut=False, preview='first call\\na warning')
    >>> print("second call", file=printed.stdout)
    >>> printed.take().stdout
    'second call\\n'
    >>> printed.start()
    'first call\\na warning\\nsecond call'
    """

    def __init__(self) -> None:
        self.stdout = _TextStream(self._write_to_stdout)
        self.stderr = _TextStream(self._add_to_previews)
        self._preview_of_all = ""
        self._preview_of_call = ""
        self._stdout_of_call = ""

    def take(self) -> CallOutput:
        """What was printed since the last `take`. Use it after each call, also one that raised."""
        if not self._preview_of_call:
            return _NO_OUTPUT
        output = CallOutput(
            stdout=self._stdout_of_call[:MAX_CHARACTERS_PER_CALL],
            is_cut=len(self._stdout_of_call) > MAX_CHARACTERS_PER_CALL,
            preview=_first_lines(self._preview_of_call),
        )
        self._preview_of_call = ""
        self._stdout_of_call = ""
        return output

    def start(self) -> str:
        """The first few lines of all that was printed, by any call and on either stream."""
        return _first_lines(self._preview_of_all)

    def _write_to_stdout(self, text: str) -> None:
        # One character more than the limit is kept, which is how `take` knows of a cut.
        self._stdout_of_call = _extended(self._stdout_of_call, text, MAX_CHARACTERS_PER_CALL + 1)
        self._add_to_previews(text)
        if listener := stdout_listener.get():
            listener(text)

    def _add_to_previews(self, text: str) -> None:
        self._preview_of_all = _extended(self._preview_of_all, text, _PREVIEW_CHARACTERS)
        self._preview_of_call = _extended(self._preview_of_call, text, _PREVIEW_CHARACTERS)


class _TextStream(io.TextIOBase):
    """A writable text file that passes each piece of text to a function."""

    encoding = "utf-8"

    def __init__(self, receive: Callable[[str], None]) -> None:
        self._receive = receive

    def write(self, text: str) -> int:
        if not isinstance(text, str):
            raise TypeError(f"write() argument must be str, not {type(text).__name__}")
        self._receive(text)
        return len(text)


def _extended(kept: str, text: str, limit: int) -> str:
    """`kept`, followed by as much of `text` as fits within `limit` characters."""
    return kept + text[: limit - len(kept)]


def _first_lines(text: str) -> str:
    return "\n".join(text.strip().splitlines()[:_PREVIEW_LINES])

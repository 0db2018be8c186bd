"""Limits that a student's process sets on itself. They hold even if the grader dies."""

import ctypes
import sys
from contextlib import suppress

OUT_OF_MEMORY = 77  # The exit code that reports a MemoryError.
MAX_FILE = 50_000_000
_PR_SET_CHILD_SUBREAPER = 36


def set_backstops(memory: int, seconds: float) -> None:
    if sys.platform == "win32":
        return
    import resource

    for kind, most in [
        (resource.RLIMIT_AS, 2 * memory + 1_000_000_000),
        (resource.RLIMIT_CPU, int(seconds)),
        (resource.RLIMIT_FSIZE, MAX_FILE),
        (resource.RLIMIT_CORE, 0),
    ]:
        with suppress(ValueError, OSError):
            resource.setrlimit(kind, (most, most))
    if sys.platform == "linux":  # Adopt daemons, which would else slip out of the family.
        ctypes.CDLL(None).prctl(_PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0)

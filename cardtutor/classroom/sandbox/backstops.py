"""Limits that a worker asks the operating system to enforce. They hold even if the grader dies."""

import ctypes
import sys
from contextlib import suppress

OUT_OF_MEMORY = 77  # The exit code by which a worker reports a MemoryError.
MAX_FILE_BYTES = 50_000_000
_PR_SET_CHILD_SUBREAPER = 36  # From <linux/prctl.h>.


def set_backstops(memory: int, processor_seconds: float) -> None:
    if sys.platform == "win32":
        return
    import resource  # Windows has no such module.

    limits = {
        # This counts address space, of which libraries reserve far more than they use.
        resource.RLIMIT_AS: 2 * memory + 1_000_000_000,
        resource.RLIMIT_CPU: int(processor_seconds),
        resource.RLIMIT_FSIZE: MAX_FILE_BYTES,
        resource.RLIMIT_CORE: 0,  # A crash leaves no core dump.
    }
    for kind, limit in limits.items():
        with suppress(ValueError, OSError):  # The system lacks this limit, or has a lower one.
            resource.setrlimit(kind, (limit, limit))

    if sys.platform == "linux":
        # Become the parent of any descendant whose own parent ends. Otherwise a daemon would pass
        # to the init process, where the grader could not find it to end it.
        ctypes.CDLL(None).prctl(_PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0)

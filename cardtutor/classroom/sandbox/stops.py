"""Why a worker ended before its work was done."""

from dataclasses import dataclass
from enum import Enum, auto


class StopCause(Enum):
    TIME_LIMIT = auto()  # For one statement or exercise, by the time that the code itself used.
    WALL_CLOCK = auto()  # The same step took far too long by the clock.
    DEADLINE = auto()  # The time for the whole submission ran out.
    MEMORY = auto()
    PROCESSES = auto()
    OUTPUT = auto()  # Its messages, which hold the answers, were too long or too many.
    BAD_MESSAGE = auto()
    CRASH = auto()


_WORDS = {
    StopCause.TIME_LIMIT: "did not finish in {seconds:g} s",
    StopCause.WALL_CLOCK: (
        "had not finished after {seconds:.0f} s, asleep or on a very busy machine"
    ),
    StopCause.DEADLINE: "was not tried to the end, as the time for the whole submission ran out",
    StopCause.MEMORY: "used too much memory",
    StopCause.PROCESSES: "started too many processes",
    StopCause.OUTPUT: "produced more output than the limit",
    StopCause.BAD_MESSAGE: "interfered with the grader",
    StopCause.CRASH: "made Python crash or quit",
}
# A busy machine can cause these. What looks like a crash may be the system ending the process.
_MAY_BE_THE_MACHINE = (StopCause.WALL_CLOCK, StopCause.DEADLINE, StopCause.CRASH)


@dataclass(frozen=True)
class Stop:
    cause: StopCause
    seconds: float = 0.0  # For TIME_LIMIT the limit, and for WALL_CLOCK the time that passed.

    @property
    def words(self) -> str:
        """Completes a sentence such as "Your function ..."."""
        return _WORDS[self.cause].format(seconds=self.seconds)

    @property
    def is_repeatable(self) -> bool:
        """Would the same code be stopped in the same way if it were graded again?"""
        return self.cause not in _MAY_BE_THE_MACHINE


class WorkerStopped(Exception):
    """Raised in the grader when a worker has ended, or must be ended."""

    def __init__(self, cause: StopCause, seconds: float = 0.0) -> None:
        self.stop = Stop(cause, seconds)
        super().__init__(self.stop.words)

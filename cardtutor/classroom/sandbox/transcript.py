"""All that was learned from running one submission. None of it is judged yet, or trusted."""

from dataclasses import dataclass, field

from cardtutor.classroom.sandbox.messages import ErrorKind, Place
from cardtutor.classroom.sandbox.stops import Stop


@dataclass(frozen=True)
class UnfinishedStatement:
    what: str  # What happened, in words for the student.
    kind: ErrorKind
    binds: tuple[str, ...] = ()  # The global names that it would have set.


@dataclass
class Transcript:
    # Unless there is a `failure`, each exercise is in one of these two.
    # Its answers are the checker's Run as JSON, or None if the file has no such function.
    answers: dict[str, str | None] = field(default_factory=dict)
    stopped: dict[str, Stop] = field(default_factory=dict)

    # These three collect the fields of the same names in `messages.ExerciseStarted`.
    earlier: dict[str, Place] = field(default_factory=dict)
    redefined: set[str] = field(default_factory=set)
    other_rules: set[str] = field(default_factory=set)

    unfinished: dict[Place, UnfinishedStatement] = field(default_factory=dict)
    skipped: set[Place] = field(default_factory=set)  # Statements that hung or crashed.
    borrowed: bool = False  # Some statement was cut short for using cardlib's rules or solutions.
    unbound: set[str] = field(default_factory=set)  # What failed or borrowing statements would set.
    solutions: set[str] = field(default_factory=set)  # Exercises whose worked solution was opened.

    failure: str = ""  # Why nothing could be graded, in words for the student.
    repeatable: bool = True  # False if a busy machine may have had a part in any of this.

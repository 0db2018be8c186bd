"""What marking gives: plain data, which can be stored."""

from dataclasses import dataclass, field
from enum import Enum

from cardtutor.checker.report import Failure, Report

GRADED, FLAGGED = "graded", "flagged"
NOT_GRADED, MISSING = "could not be graded", "not handed in"


class Loss(Enum):
    """Why marks were lost."""

    NOT_ATTEMPTED = "not_attempted"
    NOT_FOUND = "not_found"  # No function of that name.
    NOT_RUN = "not_run"  # In Markdown, commented out, or its definition raised.
    SYNTAX_ERROR = "syntax_error"  # In the function, or in one that it needs.
    NEEDS_ANOTHER = "needs_another"  # It uses a name whose definition is missing or failed.
    WRONG_PARAMETERS = "wrong_parameters"
    CRASH = "crash"  # It raised an exception.
    PRINTS = "prints"  # It prints in place of returning.
    RETURNS_NOTHING = "returns_nothing"
    WRONG_FORM = "wrong_form"  # It returns the wrong type of thing, or a word not allowed.
    STOPPED = "stopped"  # Too slow, too large, input(), exit(), or Python itself crashed.
    BORROWED = "borrowed"
    REJECTS_RIGHT = "rejects_right"  # Tests that fail on the right function.
    WRONG_ANSWERS = "wrong_answers"  # The report's mistakes, kinds and survivors say more.


@dataclass(frozen=True)
class Mark:
    report: Report
    share: float = 0.0
    cause: Loss | None = None  # None with full marks.
    working: str = ""  # How a share came about, for the student.
    hidden_failure: Failure | None = None  # The first hidden case that is wrong.


@dataclass
class Result:
    status: str
    marks: dict[str, Mark] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)  # For the teacher alone.
    for_student: list[str] = field(default_factory=list)  # What no mark's report says.
    troubles: list[str] = field(default_factory=list)  # Statements that did not run to the end.
    repeatable: bool = True  # False if the machine or the grader may have had a part in it.

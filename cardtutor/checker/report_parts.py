"""What a report is made of, as plain data. Import these from report.py."""

from dataclasses import dataclass
from enum import StrEnum, auto
from typing import NamedTuple

from cardlib.ui.pictures import Shown
from cardtutor.checker.arguments import Rows
from cardtutor.checker.mistake import Mistake

PASSED = "passed"
FAILED = "failed"  # A wrong answer, or an exception.
NOT_ATTEMPTED = "not attempted"
STOPPED = "stopped"  # An endless loop, input(), exit() and the like.
NOT_CHECKED = "not checked"  # The call to check() needs mending.
DELEGATED = "not your own"  # cardlib did the work.


class Cause(StrEnum):
    """Why an answer did not pass, in more detail than its status."""

    NONE = ""
    WRONG_ANSWERS = auto()
    WRONG_FORM = auto()
    ROUNDED = auto()
    RETURNS_NONE = auto()
    PRINTS = auto()  # In place of returning.
    RAISED = auto()
    TOO_SLOW = auto()
    RECURSION = auto()
    MEMORY = auto()
    INPUT = auto()
    EXIT = auto()
    NOT_A_FUNCTION = auto()
    WRONG_PARAMETERS = auto()
    REJECTS_RIGHT = auto()  # Tests that fail on a right function.
    SURVIVORS = auto()  # Tests that pass on a wrong one.


@dataclass(frozen=True)
class Trouble:
    """What stopped a learner's code, or the first exception that it raised."""

    cause: Cause = Cause.NONE
    exception: str = ""  # The name of its class.
    missing_name: str = ""  # Of a NameError.
    lines: tuple[str, ...] = ()  # The learner's own, the outermost call first.
    tip: str = ""


@dataclass(frozen=True)
class KindResult:
    key: str  # Interviews store some of these.
    passed: int
    total: int
    label: str = ""

    @property
    def name(self) -> str:
        """For a reader."""
        return self.label or self.key


@dataclass(frozen=True)
class Failure:
    """One case, with what went wrong on it."""

    rows: Rows
    given: Shown = ""
    expected: Shown = ""
    rule: str = ""
    call: str = ""  # A line to paste that repeats the call.
    index: int | None = None  # Among the exercise's cases.


@dataclass(frozen=True)
class Finding:
    """A group of cases, and how a function does on it."""

    when: tuple[str, ...]  # The facts that make the group.
    does: str  # What the function does where it is wrong, if that can be said.
    wrong: int
    cases: int
    is_only: bool  # It is wrong nowhere else.
    glosses: tuple[str, ...] = ()  # What the terms in its facts mean.

    def __str__(self) -> str:
        when = _in_one_clause(self.when)
        does, share = self.does and f": {self.does}", f"{self.wrong:,} of {self.cases:,} cases"
        if self.wrong < self.cases and not when:
            return f"Where you are wrong ({share}), {self.does}."
        if self.wrong < self.cases and self.is_only:
            return f"You go wrong only when {when} (in {share}){does}."
        if self.wrong < self.cases:
            return f"When {when}, you are wrong in {share}{does}."
        count = f"all {self.cases:,} cases" if self.cases > 1 else "1 case"
        lead = f"When {when}" if when else "Every time"
        return f"{lead}, {self.does or 'your answer is wrong'} ({count})."


def _in_one_clause(facts: tuple[str, ...]) -> str:
    """
    >>> _in_one_clause(("A holds a 2", "A holds an ace", "B holds a 3"))
    'A holds a 2 and an ace, and B holds a 3'
    """

    def listed(items: list[str], comma: bool) -> str:
        *others, last = items or [""]
        return f"{', '.join(others)}{',' if comma else ''} and {last}" if others else last

    held: dict[str, list[str]] = {}
    for fact in facts:
        subject, verb, what = fact.partition(" holds ")
        held.setdefault(subject + verb, []).append(what)
    return listed([lead + listed(things, False) for lead, things in held.items()], len(facts) > 2)


class Step(NamedTuple):
    """A call that would help next, such as `hint("category")`."""

    lead: str
    function: str  # In cardtutor.practice.
    arguments: str
    takes_the_answer: bool = False
    needs_import: bool = False

    def __str__(self) -> str:
        first = f"from cardtutor import {self.function}; " if self.needs_import else ""
        return f"{self.lead} `{first}{self.function}({self.arguments})`."


@dataclass(frozen=True, repr=False)
class ReportData:
    """A report, apart from how it is drawn."""

    exercise: str
    status: str
    message: str
    tried: str = ""
    kinds: tuple[KindResult, ...] = ()
    missed: tuple[int, ...] = ()  # The indexes of the cases that are wrong or were not reached.
    tried_detail: str = ""
    cause: Cause = Cause.NONE
    trouble: Trouble = Trouble()
    failure: Failure | None = None
    mistake: str | None = None
    mistake_keys: tuple[str, ...] = ()
    advice: str = ""
    is_partly_named: bool = False  # The mistake explains only some of the failures.
    found: tuple[Finding, ...] = ()
    remark: str = ""  # On the code itself.
    survivors: tuple[Mistake, ...] = ()  # That the learner's tests let through.
    printed: str = ""
    note: str = ""
    next_step: Step | None = None  # Only from `check`, beside the learner's code.

    @property
    def passed(self) -> bool:
        return self.status == PASSED

    @property
    def findings(self) -> tuple[str, ...]:
        """When the function goes wrong and what it does then: counted, not guessed."""
        return tuple(map(str, self.found))

    def __bool__(self) -> bool:
        return self.passed

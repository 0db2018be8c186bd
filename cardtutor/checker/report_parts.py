"""What a report is made of, as plain data. Import these from report.py."""

from dataclasses import dataclass
from enum import StrEnum, auto
from itertools import groupby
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
    KEEPS_STATE = auto()  # The same call gave two different answers.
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
    meaning: str = ""  # Of the wrong answer, such as "you pick 9h over Qh".
    parts: str = ""  # The right answer as a sum, such as "fifteens 2 + runs 3".
    printed: str = ""  # The start of what this one call printed.


class Phrase(NamedTuple):
    """A part of a finding. Code goes by the key, and only people read the words."""

    key: str
    text: str
    # Words that go before the text. Phrases that follow each other with the same opening say it
    # once, as in "the hand holds a 2 and an ace".
    opening: str = ""


@dataclass(frozen=True)
class Finding:
    """A group of cases, and how a function does on it."""

    when: tuple[Phrase, ...]  # The facts that make the group.
    does: Phrase | None  # What the function does where it is wrong, if that can be said.
    wrong: int
    cases: int
    is_only: bool  # It is wrong nowhere else.
    does_always: bool = True  # Otherwise `does` is true of most of the wrong answers.
    # `does` is a meaning. Then `cases` counts only the cases in which an answer could have that
    # meaning, and `wrong` those in which the learner's has it.
    counts_chances: bool = False

    def __str__(self) -> str:
        when = _in_one_clause(self.when)
        does = self.does.text if self.does else ""
        if not self.does_always:
            does = f"most often {does}"
        share = f"{self.wrong:,} of {self.cases:,} cases"
        every = {1: "1 case", 2: "both cases"}.get(self.cases, f"all {self.cases:,} cases")

        if self.counts_chances:
            said = f"When {when}, {does}" if when else does[0].upper() + does[1:]
            count = every if self.wrong == self.cases else share
            return f"{said} (in {count} where that can happen)."
        if self.wrong == self.cases:
            lead = f"When {when}" if when else "Every time"
            if self.does and self.does_always:
                return f"{lead}, {does} ({every})."
            return _with_detail(f"{lead}, you are wrong ({every})", does)
        if not when and self.is_only:
            return f"Where you are wrong ({share}), {does}."
        if not when and self.wrong == 1:
            return f"In {share}, {does}."
        if not when:
            return _with_detail(f"Some of your wrong answers ({share}) are alike", does)
        if self.is_only:
            return _with_detail(f"You go wrong only when {when} (in {share})", does)
        return _with_detail(f"When {when}, you are wrong in {share}", does)


def _with_detail(said: str, detail: str) -> str:
    return f"{said}: {detail}." if detail else f"{said}."


def _in_one_clause(phrases: tuple[Phrase, ...]) -> str:
    """
    >>> two, ace = Phrase("2", "a 2", "A holds"), Phrase("A", "an ace", "A holds")
    >>> _in_one_clause((two, ace, Phrase("pair", "B has a pair")))
    'A holds a 2 and an ace, and B has a pair'
    """
    clauses = []
    for opening, alike in groupby(phrases, key=lambda phrase: phrase.opening):
        texts = [phrase.text for phrase in alike]
        if opening:
            clauses.append(f"{opening} {_listed(texts, ' and ')}")
        else:
            clauses += texts
    return _listed(clauses, ", and " if len(phrases) > 2 else " and ")


def _listed(items: list[str], before_last: str) -> str:
    if len(items) < 2:
        return "".join(items)
    return ", ".join(items[:-1]) + before_last + items[-1]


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
    printed: str = ""  # The start of what all the calls printed. See also Failure.printed.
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

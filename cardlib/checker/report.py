"""The result of a check, as plain data. report_view draws it."""

from dataclasses import dataclass

from cardlib.ui.answer_forms import Rows as Rows
from cardlib.ui.answer_forms import Shown as Shown

PASSED = "passed"
FAILED = "failed"  # A wrong answer, or an exception.
NOT_ATTEMPTED = "not attempted"
STOPPED = "stopped"  # An endless loop, input(), exit() and the like.
NOT_CHECKED = "not checked"  # The call to check() needs mending.
DELEGATED = "not your own"  # cardlib did the work.


@dataclass(frozen=True)
class KindResult:
    name: str
    passed: int
    total: int


@dataclass(frozen=True)
class Failure:
    """One case, with what went wrong on it."""

    rows: Rows
    given: Shown = ""
    expected: Shown = ""
    rule: str = ""
    call: str = ""  # A line to paste that repeats the call.


@dataclass(frozen=True, repr=False)
class Report:
    """What `check` found. `passed` and `mistake` are public, and so is `str(report)`."""

    exercise: str
    status: str
    message: str
    tried: str = ""
    kinds: tuple[KindResult, ...] = ()
    failure: Failure | None = None
    mistake: str | None = None
    mistake_keys: tuple[str, ...] = ()
    advice: str = ""
    pattern: str = ""  # What the failures have in common: seen, not guessed.
    survivors: tuple[str, ...] = ()
    printed: str = ""
    note: str = ""

    @property
    def passed(self) -> bool:
        return self.status == PASSED

    def __bool__(self) -> bool:
        return self.passed

    def __repr__(self) -> str:
        from cardlib.checker.report_view import report_text

        return report_text(self)

    def _repr_html_(self) -> str:
        from cardlib.checker.report_view import report_html

        return report_html(self)

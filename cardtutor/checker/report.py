"""The result of a check: the data of report_parts.py, which report_view.py draws."""

from cardlib.ui.pictures import Shown
from cardtutor.checker.arguments import Rows
from cardtutor.checker.report_parts import (
    DELEGATED,
    FAILED,
    NOT_ATTEMPTED,
    NOT_CHECKED,
    PASSED,
    STOPPED,
    Cause,
    Failure,
    Finding,
    KindResult,
    Phrase,
    ReportData,
    Step,
    Trouble,
)
from cardtutor.checker.report_view import view

__all__ = [
    "DELEGATED",
    "FAILED",
    "NOT_ATTEMPTED",
    "NOT_CHECKED",
    "PASSED",
    "STOPPED",
    "Cause",
    "Failure",
    "Finding",
    "KindResult",
    "Phrase",
    "Report",
    "Rows",
    "Shown",
    "Step",
    "Trouble",
]


class Report(ReportData):
    """What `check` found. `passed`, `mistake` and `findings` are public, as is `str(report)`."""

    def __repr__(self) -> str:
        return repr(view(self))

    def _repr_html_(self) -> str:
        return view(self)._repr_html_()

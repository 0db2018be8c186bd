"""Why an answer is missing or cannot work, in words that lead to the line in the student's file."""

import re
from difflib import get_close_matches

from cardlib.checker.kinds.suite import SuiteExercise
from cardlib.checker.report import FAILED, Report
from cardlib.classroom.assignment import ASSIGNABLE
from cardlib.classroom.intake.documents import Document, defines
from cardlib.classroom.phrases import one_line
from cardlib.classroom.sandbox.runner import Outcome, Place
from cardlib.classroom.sandbox.statements import statement_up_to

UNREAD, NOT_FOUND = "could not be read", "not found"


def troubles(document: Document, outcome: Outcome) -> list[str]:
    return [
        f"{_where(place, document)}: {what}" for place, what in sorted(outcome.troubles.items())
    ]


def _where(place: Place, document: Document) -> str:
    """A notebook shows neither a cell's place nor line numbers, so quote the line."""
    cell, line, _ = place
    source = document.code[cell]
    text = statement_up_to(source, line).rstrip().split("\n")[-1] if line else source
    quoted = _quoted(text)
    return f"At {quoted}" if document.is_notebook or not line else f"At line {line}, {quoted}"


def _quoted(code: str) -> str:
    return "`" + one_line(code.strip(), 80).replace("`", "'") + "`"


def why_absent(name: str, document: Document, outcome: Outcome) -> tuple[str, str] | None:
    """A status and its reason, if the student seems to have written this function after all."""
    for place, what in sorted(outcome.troubles.items()):
        source, line = document.code[place[0]], place[1]
        if defines(statement_up_to(source, line) if line else source, name):
            return UNREAD, f"{_where(place, document)}: {what}"
    if any(defines(text, name) for text in document.prose.values()):
        return UNREAD, "It is in a Markdown or raw cell, which is never run."
    defined = re.findall(r"^def +(\w{1,60})\b", "\n".join(document.code.values()), re.MULTILINE)
    others = {other.lower(): other for other in defined if other not in (name, *ASSIGNABLE)}
    if near := get_close_matches(name.lower(), others, n=1, cutoff=0.8):
        return NOT_FOUND, f"The file defines `{others[near[0]]}`, not `{name}`."
    return None


def undefined_name(report: Report) -> str:
    """The name for want of which an answer crashed."""
    found = re.search(r"NameError: name '(\w+)' is not defined", report.message)
    return found[1] if found else ""


def wrong_test(report: Report) -> str:
    """One slip costs a suite all its marks, so a person should look at it."""
    is_suite = isinstance(ASSIGNABLE[report.exercise], SuiteExercise)
    if not is_suite or report.status != FAILED or report.survivors:
        return ""
    where = f", at {_quoted(report.trouble.lines[0])}" if report.trouble.lines else ""
    return (
        f"{report.exercise} earns 0 because a test rejects the right function{where}. "
        "The other tests may be sound, so this is worth a look."
    )

"""Why marks were lost, in words that lead to the line in the student's file."""

import re
from dataclasses import replace
from difflib import get_close_matches
from typing import NamedTuple

from cardtutor.checker.report import DELEGATED, NOT_ATTEMPTED, NOT_CHECKED, STOPPED, Cause, Report
from cardtutor.classroom.intake.documents import Document, defines
from cardtutor.classroom.marking.result import Loss, Mark, Result
from cardtutor.classroom.safe_text import one_line
from cardtutor.classroom.sandbox.messages import ErrorKind, Place
from cardtutor.classroom.sandbox.transcript import Transcript
from cardtutor.exercises import EXERCISES

UNREAD, NOT_FOUND = "could not be read", "not found"
_DEFINITION = re.compile(r"^def +(\w{1,60})\b", re.MULTILINE)
_COMMENTED_DEFINITION = re.compile(r"^[# \t]*#[ \t]*def +(\w+)", re.MULTILINE)
_BY_STATUS = {NOT_ATTEMPTED: Loss.NOT_ATTEMPTED, STOPPED: Loss.STOPPED, DELEGATED: Loss.BORROWED}
_BY_CAUSE = {
    Cause.RAISED: Loss.CRASH,
    Cause.PRINTS: Loss.PRINTS,
    Cause.RETURNS_NONE: Loss.RETURNS_NOTHING,
    Cause.WRONG_FORM: Loss.WRONG_FORM,
    Cause.WRONG_PARAMETERS: Loss.WRONG_PARAMETERS,
    Cause.REJECTS_RIGHT: Loss.REJECTS_RIGHT,
}


class _Absence(NamedTuple):
    loss: Loss
    status: str
    why: str


def loss_in(report: Report) -> Loss | None:
    if report.passed:
        return None
    return _BY_STATUS.get(report.status) or _BY_CAUSE.get(report.cause, Loss.WRONG_ANSWERS)


def explain(result: Result, document: Document, transcript: Transcript) -> None:
    """Add notes on marks that a slip may have cost, and make the reports say the same."""
    result.troubles = [
        _trouble(place, document, transcript) for place in sorted(transcript.unfinished)
    ]
    lost = {name: mark for name, mark in result.marks.items() if mark.share < 1}
    needed_by: dict[str, list[str]] = {}  # For a missing name, the exercises that use it.
    for name, mark in lost.items():
        needed = mark.report.trouble.missing_name
        note = ""
        if mark.cause is Loss.NOT_ATTEMPTED:
            result.marks[name], note = _unanswered(name, document, transcript)
        elif absence := _why_needed_is_absent(needed, result, document, transcript):
            result.marks[name] = _for_want_of(needed, absence, mark)
            has_a_note_already = needed in result.marks or needed in needed_by
            if not has_a_note_already:
                note = f"{needed}: {absence.status}. {absence.why}"
            needed_by.setdefault(needed, []).append(name)
        else:
            note = _worth_a_look(mark)
        if note:
            result.notes.append(note)
        for_both = _unlike_its_self_check(name, transcript)
        result.notes += for_both
        result.for_student += for_both

    for needed, names in needed_by.items():
        result.notes.append(f"These fail because they need `{needed}`: {', '.join(names)}.")
    if any(mark.cause is not Loss.NOT_ATTEMPTED for mark in lost.values()):
        result.notes += _on_a_line_that_needs_jupyter({*needed_by, *lost}, document, transcript)


def _why_needed_is_absent(
    needed: str, result: Result, document: Document, transcript: Transcript
) -> _Absence | None:
    """Of the name in a NameError. Nothing if the name is more likely just mistyped."""
    absence = _why_absent(needed, document, transcript) if needed else None
    if absence and (needed in result.marks or absence.status == UNREAD):
        return absence
    return None


def _for_want_of(needed: str, absence: _Absence, mark: Mark) -> Mark:
    message = f"It needs `{needed}` ({absence.status}), so mend that first. {absence.why}"
    cause = absence.loss if absence.loss is Loss.SYNTAX_ERROR else Loss.NEEDS_ANOTHER
    report = replace(mark.report, message=message, failure=None)
    return replace(mark, report=report, cause=cause, hidden_failure=None)


def _on_a_line_that_needs_jupyter(
    explained: set[str], document: Document, transcript: Transcript
) -> list[str]:
    """Such a line can leave a table half built, which looks like any other wrong answer.

    A line that defines one of the `explained` names, or imports `*`, has its note already.
    """
    for place, statement in sorted(transcript.unfinished.items()):
        if statement.kind is ErrorKind.OUTSIDE and {*explained, "*"}.isdisjoint(statement.binds):
            trouble = _trouble(place, document, transcript)
            return [f"A line that may work in Jupyter did not run here. {trouble}"]
    return []


def _unanswered(name: str, document: Document, transcript: Transcript) -> tuple[Mark, str]:
    """The mark, and a note for the teacher unless the stub was simply left blank."""
    absence = _why_absent(name, document, transcript)
    if not absence and transcript.answers.get(name):
        return Mark(Report(name, NOT_ATTEMPTED, "There is no answer."), 0, Loss.NOT_ATTEMPTED), ""
    loss, status, why = absence or (Loss.NOT_FOUND, NOT_FOUND, "There is no function of this name.")
    return Mark(Report(name, status, why), 0, loss), f"{name}: {status}. {why}"


def _why_absent(name: str, document: Document, transcript: Transcript) -> _Absence | None:
    """Nothing, unless the student seems to have written this name's definition after all."""
    for wanted, doubt in [(name, ""), ("*", "It may come from an import that failed. ")]:
        for place, statement in sorted(transcript.unfinished.items()):
            if wanted in statement.binds:
                loss = Loss.SYNTAX_ERROR if statement.kind is ErrorKind.SYNTAX else Loss.NOT_RUN
                return _Absence(loss, UNREAD, doubt + _trouble(place, document, transcript))
    if any(defines(text, name) for text in document.prose.values()):
        why = "It is in a Markdown or raw cell, which is never run."
        return _Absence(Loss.NOT_RUN, UNREAD, why)

    code = "\n".join(document.code.values())
    defined = _DEFINITION.findall(code)
    if name not in defined and name in _COMMENTED_DEFINITION.findall(code):
        return _Absence(Loss.NOT_RUN, UNREAD, "It is commented out, with `#`.")
    taken = {name, *EXERCISES, *transcript.answers}
    others = {other.lower(): other for other in defined if other not in taken}
    # Beside a blank stub, a similar name is as likely a helper as a slip, so only its letter case
    # may differ.
    least_likeness = 1 if name in defined else 0.8
    if near := get_close_matches(name.lower(), others, n=1, cutoff=least_likeness):
        why = f"The file defines `{others[near[0]]}`, not `{name}`."
        return _Absence(Loss.NOT_FOUND, NOT_FOUND, why)
    return None


def _worth_a_look(mark: Mark) -> str:
    """For the teacher, where one slip or this machine may have cost all the marks."""
    report, name = mark.report, mark.report.exercise
    where = f", at {_quoted(report.trouble.lines[0])}" if report.trouble.lines else ""
    if report.status in (STOPPED, NOT_CHECKED):
        return f"{name}: {one_line(report.message)}"
    if mark.cause is Loss.REJECTS_RIGHT:
        return (
            f"{name} earns 0 because a test rejects the right function{where}. "
            "The other tests may be sound, so this is worth a look."
        )
    if mark.cause is Loss.CRASH and not mark.share:
        return f"{name} earns 0, and raises {one_line(report.trouble.exception)}{where}."
    return ""


def _unlike_its_self_check(name: str, transcript: Transcript) -> list[str]:
    notes = []
    if name in transcript.redefined:
        notes += [f"{name} is defined again after its self-check. The last definition is marked."]
    if name in transcript.other_rules:
        notes += [f"The self-check of {name} was not given this worksheet's house rules."]
    return notes


def _trouble(place: Place, document: Document, transcript: Transcript) -> str:
    """A notebook shows neither a cell's place nor line numbers, so quote the line."""
    cell, line, _ = place
    text = document.code[cell]
    if line:  # A syntax error may be reported on a blank line, so take the last that has code.
        up_to_there = "\n".join(text.split("\n")[:line])
        text = up_to_there.rstrip().split("\n")[-1]
    where = "" if document.is_notebook or not line else f"line {line}, "
    return f"At {where}{_quoted(text)}: {transcript.unfinished[place].what}"


def _quoted(code: str) -> str:
    return "`" + one_line(code.strip(), 80).replace("`", "'") + "`"

"""A report as text and as HTML. Both say the same."""

from cardlib.cards import printable
from cardlib.checker.report import NOT_ATTEMPTED, PASSED, Failure, Report, Rows
from cardlib.ui import rich
from cardlib.ui.pictures import card_rows
from cardlib.ui.rich import bullets, code_block, folded, line, together

_LOOKS = {PASSED: ("✓", rich.GREEN), NOT_ATTEMPTED: ("○", rich.GREY)}
_SURVIVORS_IN_VIEW = 6
_PRINTED = "Your code printed, starting with this. The rest is hidden:"


def _headline(report: Report) -> str:
    return f"{report.exercise}: {report.status}."


def _diagnosis(report: Report) -> str:
    if not report.mistake:
        return ""
    is_said_below = report.failure and report.advice in report.failure.rule
    advice = "" if is_said_below else report.advice
    return f"Your answers are those of a program that {report.mistake}. {advice}".strip()


def _rows(failure: Failure) -> Rows:
    answers = ("Your answer", failure.given), ("Right answer", failure.expected)
    return (*failure.rows, *(row for row in answers if row[1] != ""))


def _kinds(report: Report) -> list[tuple[str, str]]:
    if report.passed or len(report.kinds) < 2 or not any(kind.passed for kind in report.kinds):
        return []
    right = [kind.name for kind in report.kinds if kind.passed == kind.total]
    wrong = [
        kind.name + f" ({kind.passed:,} of {kind.total:,} right)" * (kind.total > 1)
        for kind in report.kinds
        if kind.passed < kind.total
    ]
    lines = ("Already right:", right), ("Not yet:", wrong)
    return [(lead, "; ".join(names) + ".") for lead, names in lines if names]


def _tried(report: Report) -> str:
    return f"Tried {report.tried}." if report.tried else ""


def report_text(report: Report) -> str:
    lines = [f"{_headline(report)} {report.message}", _diagnosis(report), report.pattern]
    if failure := report.failure:
        lines += [f"  {label}: {str(shown) or 'no cards'}" for label, shown in _rows(failure)]
        lines += [failure.rule, failure.call and f"To repeat the call: {failure.call}"]
    lines += [f"  - {survivor}" for survivor in report.survivors]
    lines += [f"{lead} {text}" for lead, text in _kinds(report)]
    lines += [report.printed and f"{_PRINTED}\n{report.printed}", _tried(report), report.note]
    return printable("\n".join(line for line in lines if line))


def report_html(report: Report) -> str:
    sign, colour = _LOOKS.get(report.status, ("✗", rich.RED))
    message, *rest = report.message.split("\n")
    code = "\n".join(row.strip() for row in rest if row.startswith(" "))
    parts = [
        line(message, lead=f"{sign} {_headline(report)}"),
        code_block(code),
        *(line(row) for row in rest if not row.startswith(" ")),
        line(_diagnosis(report), lead="Diagnosis."),
        line(report.pattern),
    ]
    if failure := report.failure:
        parts += [
            card_rows(_rows(failure)),
            line(failure.rule, lead="The rule."),
            line(failure.call and f"`{failure.call}`", lead="To repeat the call:"),
        ]
    parts.append(bullets(report.survivors[:_SURVIVORS_IN_VIEW]))
    if others := report.survivors[_SURVIVORS_IN_VIEW:]:
        parts.append(folded(f"And {len(others)} more", bullets(others)))
    parts += [line(text, lead=lead) for lead, text in _kinds(report)]
    if report.printed:
        parts += [line(_PRINTED), code_block(report.printed)]
    count, _, which = _tried(report).partition(": ")
    detail = line(which[:1].upper() + which[1:])
    parts.append(folded(f"{count}.", detail) if which else line(count))
    parts.append(line(report.note))
    return together(*parts, edge=colour)._repr_html_()

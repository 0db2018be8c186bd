"""A report as text and as HTML. Both say the same."""

from cardlib.cards import printable
from cardlib.practice import markup
from cardlib.practice.report import NOT_ATTEMPTED, PASSED, Failure, Report, Rows
from cardlib.ui.pictures import rows_html

_LOOKS = {PASSED: ("✓", markup.GREEN), NOT_ATTEMPTED: ("○", markup.GREY)}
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
    sign, colour = _LOOKS.get(report.status, ("✗", markup.RED))
    message, *rest = report.message.split("\n")
    code = "\n".join(line.strip() for line in rest if line.startswith(" "))
    parts = [
        markup.paragraph(message, lead=f"{sign} {_headline(report)}"),
        code and markup.code_block(code),
        *(markup.paragraph(line) for line in rest if not line.startswith(" ")),
        markup.paragraph(_diagnosis(report), lead="Diagnosis."),
        markup.paragraph(report.pattern),
    ]
    if failure := report.failure:
        parts += [
            rows_html(_rows(failure), small=True),
            markup.paragraph(failure.rule, lead="The rule."),
            markup.paragraph(failure.call and f"`{failure.call}`", lead="To repeat the call:"),
        ]
    parts.append(markup.bullets(report.survivors[:_SURVIVORS_IN_VIEW]))
    if others := report.survivors[_SURVIVORS_IN_VIEW:]:
        parts.append(markup.fold(f"And {len(others)} more", markup.bullets(others)))
    parts += [markup.paragraph(text, lead=lead) for lead, text in _kinds(report)]
    if report.printed:
        parts += [markup.paragraph(_PRINTED), markup.code_block(report.printed)]
    count, _, which = _tried(report).partition(": ")
    which = which and markup.paragraph(which[0].upper() + which[1:])
    parts.append(markup.fold(f"{count}.", which, bold=False) if which else markup.paragraph(count))
    parts.append(markup.paragraph(report.note))
    return markup.panel(colour, "".join(parts))

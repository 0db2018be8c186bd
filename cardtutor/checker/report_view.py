"""A report in words and pictures."""

from cardlib.ui.pictures import card_rows
from cardlib.ui.rich import GREEN, GREY, RED, Rich, bullets, code_block, folded, line, together
from cardtutor.checker.report_parts import NOT_ATTEMPTED, NOT_CHECKED, PASSED, Failure, ReportData

_LOOKS = {PASSED: ("✓", GREEN), NOT_ATTEMPTED: ("○", GREY), NOT_CHECKED: ("?", GREY)}
_SURVIVORS_IN_VIEW = 6
_PRINTED = "Your code printed, starting with this. The rest is hidden:"


def view(report: ReportData) -> Rich:
    sign, colour = _LOOKS.get(report.status, ("✗", RED))
    headline = f"{report.exercise}: {report.status}."
    opening = line(report.message, lead=f"{sign} {headline}") or line(f"{sign} {headline}")
    survivors = [f"a program that {mistake.name}" for mistake in report.survivors]
    others = survivors[_SURVIVORS_IN_VIEW:]
    case, diagnosis = _case(report.failure) if report.failure else Rich(), _diagnosis(report)
    return together(
        Rich(f"{headline} {report.message}", opening.html),
        code_block("\n".join(report.trouble.lines)),
        line(report.trouble.tip),
        line(report.remark),
        bullets(report.findings),
        *map(line, dict.fromkeys(gloss for found in report.found for gloss in found.glosses)),
        # A mistake that explains only a part may have nothing to do with the case.
        *((case, diagnosis) if report.is_partly_named else (diagnosis, case)),
        line("These survive:" if survivors else ""),
        bullets(survivors[:_SURVIVORS_IN_VIEW]),
        folded(f"And {len(others)} more", bullets(others)) if others else Rich(),
        line(_PRINTED if report.printed else ""),
        code_block(report.printed),
        _tried(report),
        line(report.note),
        line(str(report.next_step or "")),
        edge=colour,
    )


def _diagnosis(report: ReportData) -> Rich:
    if not report.mistake:
        return Rich()
    is_in_the_rule = report.failure and report.advice in report.failure.rule
    advice = "" if is_in_the_rule else report.advice
    whose = "Some of your wrong" if report.is_partly_named else "Your"
    said = f"{whose} answers are those of a program that {report.mistake}. {advice}".strip()
    return Rich(said, line(said, lead="Diagnosis.").html)


def _case(failure: Failure) -> Rich:
    answers = ("Your answer", failure.given), ("Right answer", failure.expected)
    return together(
        card_rows([*failure.rows, *(row for row in answers if row[1] != "")]),
        Rich(failure.rule, line(failure.rule, lead="The rule.").html),
    )


def _tried(report: ReportData) -> Rich:
    tried = report.tried and f"Tried {report.tried}."
    call = report.failure.call if report.failure else ""
    repeat = line(call and f"`{call}`", lead="To repeat the call:")
    parts = (
        line(report.tried_detail),
        *_kinds(report),
        Rich(repeat.text.replace("`", ""), repeat.html),
    )
    return folded(tried, *parts) if tried and any(parts) else together(line(tried), *parts)


def _kinds(report: ReportData) -> list[Rich]:
    right = [kind.name for kind in report.kinds if kind.passed == kind.total]
    if report.passed or not right:
        return []
    wrong = [
        f"{kind.name} ({kind.passed:,} of {kind.total:,} right)" if kind.total > 1 else kind.name
        for kind in report.kinds
        if kind.passed < kind.total
    ]
    lines = ("Already right:", right), ("Not yet:", wrong)
    return [
        line("A case that fits two of these kinds counts under only one."),
        *(line("; ".join(names) + ".", lead) for lead, names in lines if names),
    ]

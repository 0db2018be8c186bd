"""A report in words and pictures."""

from cardlib.ui.pictures import card_rows
from cardlib.ui.rich import GREEN, GREY, RED, Rich, bullets, code_block, folded, line, together
from cardtutor.checker.report_parts import NOT_ATTEMPTED, NOT_CHECKED, PASSED, Failure, ReportData

_LOOKS = {PASSED: ("✓", GREEN), NOT_ATTEMPTED: ("○", GREY), NOT_CHECKED: ("?", GREY)}
_SURVIVORS_IN_VIEW = 6


def view(report: ReportData) -> Rich:
    sign, colour = _LOOKS.get(report.status, ("✗", RED))
    headline = f"{report.exercise}: {report.status}."
    opening = line(report.message, lead=f"{sign} {headline}") or line(f"{sign} {headline}")
    case = _case(report.failure) if report.failure else Rich()
    if report.is_partly_named:  # Then the mistake may have nothing to do with the case.
        explanation = case, _diagnosis(report)
    else:
        explanation = _diagnosis(report), case
    return together(
        Rich(f"{headline} {report.message}", opening.html),
        code_block("\n".join(report.trouble.lines)),
        line(report.trouble.tip),
        line(report.remark),
        bullets(report.findings),
        *explanation,
        *_survivors(report),
        *_printed("Your code printed, starting with this. The rest is hidden:", report.printed),
        _tried(report),
        line(report.note),
        line(str(report.next_step or "")),
        edge=colour,
    )


def _survivors(report: ReportData) -> list[Rich]:
    names = [f"a program that {mistake.name}" for mistake in report.survivors]
    if not names:
        return []
    parts = [line("These survive:"), bullets(names[:_SURVIVORS_IN_VIEW])]
    if others := names[_SURVIVORS_IN_VIEW:]:
        parts.append(folded(f"And {len(others)} more", bullets(others)))
    return parts


def _printed(lead: str, output: str) -> list[Rich]:
    return [line(lead), code_block(output)] if output else []


def _diagnosis(report: ReportData) -> Rich:
    if not report.mistake:
        return Rich()
    is_in_the_rule = report.failure and report.advice in report.failure.rule
    advice = "" if is_in_the_rule else report.advice
    whose = "Some of your wrong" if report.is_partly_named else "Your"
    said = f"{whose} answers are those of a program that {report.mistake}. {advice}".strip()
    return Rich(said, line(said, lead="Diagnosis.").html)


def _case(failure: Failure) -> Rich:
    answers = [
        ("Your answer", failure.given),
        ("Right answer", failure.expected),
        ("In parts", failure.parts),
    ]
    return together(
        card_rows([*failure.rows, *(row for row in answers if row[1] != "")]),
        line(f"Here {failure.meaning}." if failure.meaning else ""),
        Rich(failure.rule, line(failure.rule, lead="The rule.").html),
        *_printed("On this case, what your code prints starts with:", failure.printed),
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
    """The kinds of case that fail, the worst first.

    The others are only counted. A case belongs to one kind though it may fit the name of another,
    so "straight flush" could be all right while the straight flush A-2-3 fails.
    """
    failing = [kind for kind in report.kinds if kind.passed < kind.total]
    right = len(report.kinds) - len(failing)
    if (
        report.passed
        or not failing
        or len(report.kinds) == 1
        or not any(k.passed for k in report.kinds)
    ):
        return []
    failing.sort(key=lambda kind: (kind.passed / kind.total, -kind.total))
    names = [
        f"{kind.name} ({kind.passed:,} of {kind.total:,} right)" if kind.total > 1 else kind.name
        for kind in failing
    ]
    parts = [line("; ".join(names) + ".", lead="Not yet:")]
    if right:
        others = f"the other {right} kinds" if right > 1 else "the one other kind"
        parts.append(line(f"{others} of case.", lead="Already right:"))
    return parts

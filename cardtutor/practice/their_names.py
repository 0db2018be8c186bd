"""A recommended call must work where the learner is, whatever they have named or imported."""

import re
from dataclasses import replace
from typing import Any

from cardtutor.checker.report import Report, Step
from cardtutor.packages import defined_by_the_course


def in_their_names(report: Report, theirs: dict[str, Any], answer: object, rules: object) -> Report:
    """Reword the report's calls with the names that `theirs`, the learner's globals, uses.

    If the answer has no name there, the next step leaves it out: `trace` then takes the answer
    that was last checked.
    """
    name, rules_name = _name_of(answer, theirs), _name_of(rules, theirs)
    if name and callable(answer) and report.failure:
        # The text is one call or several, as in `deal(1), deal(2)`. Rename each.
        call = re.sub(rf"(^|\), ){report.exercise}\(", rf"\1{name}(", report.failure.call)
        report = replace(report, failure=replace(report.failure, call=call))
    step = report.next_step
    if not step:
        return report
    if step.takes_the_answer and name and (rules is None or rules_name):
        more = "" if rules is None else f", rules={rules_name}"
        step = step._replace(arguments=f"{step.arguments}, {name}{more}")
    return replace(report, next_step=runnable(step, theirs))


def runnable(step: Step, theirs: dict[str, Any]) -> Step:
    is_imported = defined_by_the_course(theirs.get(step.function))
    return step._replace(needs_import=not is_imported)


def _name_of(value: object, theirs: dict[str, Any]) -> str:
    """The learner's name for a value: its own if that still holds it, else the newest, else ""."""
    own = getattr(value, "__name__", "")
    if own and theirs.get(own) is value:
        return own
    names = [name for name, held in theirs.items() if held is value and not name.startswith("_")]
    return names[-1] if names else ""

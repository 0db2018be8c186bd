"""A recommended call must work where the learner is, whatever they have named or imported."""

import re
from dataclasses import replace
from typing import Any

from cardtutor.checker.report import Report, Step
from cardtutor.packages import defined_by_the_course


def in_their_names(report: Report, theirs: dict[str, Any], answer: object, rules: object) -> Report:
    """`theirs` is the learner's globals. Without a name, `trace` goes by what was last checked."""
    name, rules_name = _name_of(answer, theirs), _name_of(rules, theirs)
    if name and callable(answer) and report.failure:
        call = re.sub(rf"(^|\), ){report.exercise}\(", rf"\1{name}(", report.failure.call)
        report = replace(report, failure=replace(report.failure, call=call))
    if not (step := report.next_step):
        return report
    if step.takes_the_answer and name and (rules is None or rules_name):
        more = "" if rules is None else f", rules={rules_name}"
        step = step._replace(arguments=f"{step.arguments}, {name}{more}")
    return replace(report, next_step=runnable(step, theirs))


def runnable(step: Step, theirs: dict[str, Any]) -> Step:
    is_imported = defined_by_the_course(theirs.get(step.function))
    return step._replace(needs_import=not is_imported)


def _name_of(value: object, theirs: dict[str, Any]) -> str:
    names = [name for name, held in theirs.items() if held is value and not name.startswith("_")]
    own = getattr(value, "__name__", "")
    return own if theirs.get(own) is value and own else "".join(names[-1:])

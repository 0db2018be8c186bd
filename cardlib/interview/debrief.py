"""An attempt against the five marks, as plain data. debrief_view puts it into words."""

from dataclasses import dataclass
from typing import NamedTuple

from cardlib.checker.report import Rows
from cardlib.games.script import Mark, Measure, Problem, Topic
from cardlib.house_rules import HouseRules
from cardlib.interview.record import PROBLEMS, Record, Result
from cardlib.interview.secret import Secret, alternatives, draw
from cardlib.interview.times import clock_time
from cardlib.ui.answer_forms import argument_rows


class Finding(NamedTuple):
    text: str
    is_met: bool | None  # None where there was nothing to measure.


class Marked(NamedTuple):
    mark: Mark
    findings: tuple[Finding, ...]

    @property
    def is_met(self) -> bool | None:
        verdicts = [finding.is_met for finding in self.findings if finding.is_met is not None]
        return all(verdicts) if verdicts else None


class Exposure(NamedTuple):
    """A question not asked in time, and the hand that shows why it mattered."""

    topic: Topic
    rows: Rows
    asked_late: bool
    broke_code: bool


@dataclass(frozen=True)
class Debrief:
    record: Record
    problem: Problem
    secret: Secret
    marks: tuple[Marked, ...]
    agreed: tuple[int, int]  # Vital points settled before the first hand-in, and how many exist.
    exposures: tuple[Exposure, ...]

    @property
    def score(self) -> tuple[int, int]:
        """The marks met, of those that could be measured."""
        verdicts = [marked.is_met for marked in self.marks if marked.is_met is not None]
        return sum(verdicts), len(verdicts)

    @property
    def lessons(self) -> list[str]:
        missed = [marked.mark for marked in self.marks if marked.is_met is False]
        return sorted({lesson for mark in missed for lesson in mark.lessons})


def debrief(record: Record) -> Debrief:
    problem = PROBLEMS[record.problem]
    secret = draw(problem, record.seed, record.warm_up)
    raised = {exchange.topic for exchange in record.exchanges}
    in_time = {exchange.topic for exchange in record.exchanges if exchange.in_time}
    # A point that another answer has made moot need not be raised.
    live = [t for t in problem.topics if not (t.is_moot(secret.rules) and t.needs in in_time)]
    vital = [topic for topic in live if topic.weight == "vital"]
    agreed = sum(topic.key in in_time for topic in vital), len(vital)

    label = "Open points asked or assumed aloud before the first hand-in"
    questions = Finding(f"{label}: {agreed[0]} of {agreed[1]}.", agreed[0] == agreed[1])
    marks = [
        Marked(mark, _findings(mark, record) if mark.measures else (questions,))
        for mark in problem.marks
    ]
    misread = {key for r in record.results if not r.after_change for key in r.misread}
    exposures = [
        Exposure(t, exposing_rows(problem, t, secret.rules), t.key in raised, t.key in misread)
        for t in live
        if t.weight != "idle" and t.key not in in_time
    ]
    return Debrief(record, problem, secret, tuple(marks), agreed, tuple(exposures))


def exposing_rows(problem: Problem, topic: Topic, rules: HouseRules) -> Rows:
    """A case, its answer at this table and, if the topic is a house rule, its answer at another."""
    if not topic.cases:
        return ()
    others = alternatives(rules, topic.key) if topic.is_secret else []
    for other in others:  # The standard rule comes first, as the likeliest assumption.
        for args in topic.cases:
            here, there = problem.referee(args, rules), problem.referee(args, other)
            if here != there:
                answers = ("At this table", here), ("Under another rule", there)
                return (*argument_rows(problem.params, args), *answers)
    args = topic.cases[0]
    return (*argument_rows(problem.params, args), ("At this table", problem.referee(args, rules)))


def _findings(mark: Mark, record: Record) -> tuple[Finding, ...]:
    found = (_finding(measure, record) for measure in mark.measures)
    return tuple(dict.fromkeys(finding for finding in found if finding))


def _finding(measure: Measure, record: Record) -> Finding | None:
    results = [result for name in measure.exercises if (result := _best(name, record))]
    if not results:
        missing = Finding(f"`{measure.exercises[0]}` was not handed in.", False)
        return None if measure.optional else missing
    counted = [result for result in results if measure.key in result.counts]
    if not counted:
        return Finding(f"`{results[0].exercise}` did not run well enough to be measured.", False)

    best = max(counted, key=lambda result: _share(result.counts[measure.key]))
    got, total = best.counts[measure.key]
    if total == 0:
        return Finding(f"{measure.label}: these house rules have no such case.", None)
    amount = f"{got:,} of {total:,}" if total > 1 else "yes" if got else "no"
    which = f"`{best.exercise}` at {clock_time(best.seconds)}"
    if record.is_changed:
        which += f", {'after' if best.after_change else 'before'} the change"
    return Finding(f"{measure.label}: {amount} ({which}).", got == total)


def _best(exercise: str, record: Record) -> Result | None:
    """Marks go to the best hand-in. Coping with the rule change is reported by itself."""
    results = [result for result in record.results if result.exercise == exercise]
    return max(results, key=lambda r: (r.passed, sum(map(_share, r.counts.values()))), default=None)


def _share(count: list[int]) -> float:
    got, total = count
    return got / total if total else 0

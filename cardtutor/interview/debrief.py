"""An attempt against the marks, as plain data. debrief_view puts it into words."""

from dataclasses import dataclass
from typing import Any, NamedTuple

from cardtutor.checker.arguments import argument_rows
from cardtutor.checker.report import Rows
from cardtutor.games.script import Mark, Measure, Problem, Topic
from cardtutor.interview.clock import clock_time
from cardtutor.interview.record import METHOD, PROBLEMS, Record, Result
from cardtutor.interview.secret import Secret, draw


class Finding(NamedTuple):
    text: str
    is_met: bool | None  # None where there was nothing to measure.


class Marked(NamedTuple):
    mark: Mark
    findings: tuple[Finding, ...]

    @property
    def is_met(self) -> bool | None:
        verdicts = {finding.is_met for finding in self.findings}
        return False if False in verdicts else None if None in verdicts else True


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
    if record.partner:
        questions, live = Finding("Your partner's ticks decide this mark.", None), []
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


def exposing_rows(problem: Problem, topic: Topic, rules: Any) -> Rows:
    """A case, its answer at this table and, if the topic is a house rule, its answer at another."""
    if not topic.cases:
        return ()
    for other in topic.alternatives(rules):  # The standard rule, the likeliest guess, is first.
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
    tasks = PROBLEMS[record.problem].tasks
    results = [result for name in measure.exercises if (result := _best(name, record))]
    # Tests that expect another rule stop at it, which says nothing of how thorough they are.
    telling = [r for r in results if not (tasks[r.exercise].is_tests and r.misread)]
    if counted := [result for result in telling if measure.key in result.counts]:
        return _count(measure, max(counted, key=lambda r: _share(r.counts[measure.key])), record)
    if tasks[measure.exercises[0]].is_extra:
        return None
    if not results:
        return Finding(f"`{measure.exercises[0]}` was not handed in.", False)
    name = f"`{results[0].exercise}`"
    if not telling:
        return Finding(f"{name} expected another house rule, and stopped there.", None)
    if measure.is_narrow:
        return Finding(f"{measure.label}: {name} gave nothing to tell this from.", None)
    return Finding(f"{name} did not run well enough to be measured.", False)


def _count(measure: Measure, best: Result, record: Record) -> Finding:
    got, total = best.counts[measure.key]
    former = measure.former_label if best.method < METHOD else ""
    label = former or measure.label
    if total == 0:
        return Finding(f"{label}: these house rules have no such case.", None)
    amount = f"{got:,} of {total:,}" if total > 1 else "yes" if got else "no"
    which = f"`{best.exercise}` at {clock_time(best.seconds)}"
    if record.is_changed:
        which += f", {'after' if best.after_change else 'before'} the change"
    text = f"{label}: {amount} ({which})."
    if former and got < total:
        return Finding(f"{text} An earlier cardlib counted other faults here too.", None)
    return Finding(text, got == total)


def _best(exercise: str, record: Record) -> Result | None:
    """Marks go to the best hand-in. Coping with the rule change is reported by itself."""
    results = [result for result in record.results if result.exercise == exercise]
    return max(results, key=lambda r: (r.passed, sum(map(_share, r.counts.values()))), default=None)


def _share(count: list[int]) -> float:
    got, total = count
    return got / total if total else 0

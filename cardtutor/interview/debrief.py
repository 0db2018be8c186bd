"""An attempt against the marks, as plain data. debrief_view puts it into words."""

from dataclasses import dataclass
from typing import Any, NamedTuple

from cardtutor.checker.arguments import argument_rows
from cardtutor.checker.report import Rows
from cardtutor.games.script import Problem, Topic
from cardtutor.interview.marks import Assessment, Observation, assess
from cardtutor.interview.record import PROBLEMS, Record
from cardtutor.interview.secret import Secret, draw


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
    marks: tuple[Assessment, ...]
    agreed: tuple[int, int]  # Vital points settled before the first hand-in, and how many exist.
    exposures: tuple[Exposure, ...]

    @property
    def score(self) -> tuple[int, int]:
        """The marks earned, of all that there are."""
        return sum(1 for mark in self.marks if mark.is_met), len(self.marks)

    @property
    def lessons(self) -> list[str]:
        missed = [mark.criterion for mark in self.marks if mark.is_met is False]
        return sorted({lesson for criterion in missed for lesson in criterion.lessons})


def debrief(record: Record) -> Debrief:
    problem = PROBLEMS[record.problem]
    secret = draw(problem, record.seed, record.warm_up)
    if record.partner:
        boxes = len(problem.marked_topics(secret.rules))
        agreed = min(record.partner_ticks or 0, boxes), boxes
        unsettled: list[Topic] = []
    else:
        agreed, unsettled = _points_settled(problem, record, secret.rules)

    marks = []
    for criterion in problem.marks:
        if criterion.measures:
            marks.append(assess(criterion, record))
        else:
            marks.append(Assessment(criterion, (_on_the_questions(record, *agreed),)))

    raised = {exchange.topic for exchange in record.exchanges}
    before_the_change = [result for result in record.results if not result.after_change]
    misread = {key for result in before_the_change for key in result.misread}
    exposures = [
        Exposure(
            topic,
            exposing_rows(problem, topic, secret.rules),
            asked_late=topic.key in raised,
            broke_code=topic.key in misread,
        )
        for topic in unsettled
    ]
    return Debrief(record, problem, secret, tuple(marks), agreed, tuple(exposures))


def _points_settled(
    problem: Problem, record: Record, rules: Any
) -> tuple[tuple[int, int], list[Topic]]:
    """How many of the vital points were raised in time, and which useful points were not."""
    in_time = {exchange.topic for exchange in record.exchanges if exchange.in_time}
    # A point that another answer has made moot need not be raised.
    live = [t for t in problem.topics if not (t.is_moot(rules) and t.needs in in_time)]
    vital = {topic.key for topic in live if topic.weight == "vital"}
    unsettled = [topic for topic in live if topic.weight != "idle" and topic.key not in in_time]
    return (len(vital & in_time), len(vital)), unsettled


def _on_the_questions(record: Record, settled: int, total: int) -> Observation:
    if not record.partner:
        label = "Open points asked or assumed aloud before the first hand-in"
    elif record.partner_ticks is not None:
        label = "Open points that your partner ticked"
    else:
        text = (
            f"Your partner's ticks decide this mark, and it takes all {total}. Enter their number "
            f"in the panel, or with `{record.problem}.partner_ticks({total})`."
        )
        return Observation(text, None)
    return Observation(f"{label}: {settled} of {total}.", settled == total)


def exposing_rows(problem: Problem, topic: Topic, rules: Any) -> Rows:
    """A case, its answer at this table and, if the topic is a house rule, its answer at another."""
    if not topic.cases:
        return ()
    for other in topic.alternatives(rules):  # The standard rule, the likeliest guess, is first.
        for args in topic.cases:
            here, there = problem.referee(args, rules), problem.referee(args, other)
            if here != there:
                answers = ("At this table", here), ("Under another rule", there)
                return (*argument_rows(problem.params, args, labels=problem.labels), *answers)
    args = topic.cases[0]
    return (
        *argument_rows(problem.params, args, labels=problem.labels),
        ("At this table", problem.referee(args, rules)),
    )

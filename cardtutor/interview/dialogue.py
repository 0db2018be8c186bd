"""What the interviewer says."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

from cardlib.cards import quote
from cardlib.ui.markup import Markup, join, tag
from cardlib.ui.rich import Rich, line, links, quotation, together
from cardtutor.checker.report import Report
from cardtutor.checker.report_view import view
from cardtutor.games.script import FollowUp, Problem, Topic
from cardtutor.interview.record import Record
from cardtutor.interview.secret import Secret

NOT_BEGUN = (
    "The interview has not begun, so this hand-in does not count and the clock is still waiting. "
    "Press Begin in the panel, and ask your questions first."
)
OVER = "The interview is over: nothing more counts."


@dataclass(frozen=True, repr=False)
class HandIn(Rich):
    """The verdict on what was handed in. `passed` is public, and so is `str(hand_in)`."""

    passed: bool = False

    def __bool__(self) -> bool:
        return self.passed


def hand_in(reports: Sequence[Report], remark: str = "", clock: str = "") -> HandIn:
    """The clock is drawn only in a notebook, where the panel's may be out of sight."""
    parts = [*map(view, reports), line(f"{clock} {remark}".strip())]
    html = (tag("div", Markup(p._repr_html_()), style="margin:.3em 0") for p in parts if p)
    text = "\n\n".join([*map(repr, reports), remark])
    return HandIn(text, join(*html), edge="", passed=all(reports))


def check_names(problem: Problem, unnamed: Sequence[object], names: Collection[str]) -> None:
    accepted = problem.tasks
    usage = f"as in `submit({problem.main}=my_function)`. The names are {', '.join(accepted)}."
    if unnamed or not names:
        raise TypeError(f"Hand in each function by its name, {usage}")
    for name in names:
        if name not in accepted:
            raise TypeError(f"The {problem.name} interview takes no {quote(name)}. Hand in {usage}")


def title(problem: Problem, record: Record) -> str:
    return f"{'Warm-up' if record.warm_up else 'Mock'} interview: {problem.title}"


def reply(topic: Topic, assumed: str, rules: object) -> Rich:
    """A record keeps an assumption in words. If they have since changed, it gets no verdict."""
    verdicts = dict.fromkeys(topic.assumptions.values(), "Not here.")
    verdicts[topic.true_assumption(rules)] = "Right."
    return line(topic.answer_under(rules), verdicts.get(assumed, ""))


def hints(problem: Problem, record: Record) -> Rich:
    total = len(problem.hints)
    given = problem.hints if record.is_over else problem.hints[: record.hints]
    return together(*(line(text, f"Hint {n} of {total}.") for n, text in enumerate(given, 1)))


def why_no_change(problem: Problem, record: Record) -> str:
    if record.is_changed:
        return ""
    if record.is_over:
        return "The interview ended before the rule change."
    if not record.may_change_rule:
        return f"Hand in `{problem.main}` first. Then I will change a rule."
    return ""


def rule_change(problem: Problem, secret: Secret) -> Rich:
    return together(
        line(secret.change, lead="One rule changes."),
        line(
            f"The rest stay as they were. Adapt `{problem.main}` and its tests, and hand in again."
        ),
    )


def model_answer(follow_up: FollowUp, theirs: str) -> Rich:
    return together(
        quotation(theirs) if theirs else Rich(),
        line(follow_up.model_answer, lead="A model answer."),
        links("More in", [follow_up.lesson]),
    )


def after_a_failure(problem: Problem, record: Record, reports: Sequence[Report]) -> str:
    if not record.partner or record.is_changed or not record.may_change_rule:
        return ""
    # Tests that leave survivors have accepted the old rule, so a new one is not their trouble.
    if all(r.passed or r.survivors or problem.tasks[r.exercise].is_rule_free for r in reports):
        return ""
    return (
        "Has your partner changed a rule? Then press Change a rule in step 3 of the panel, or run "
        f"`{problem.name}.change_rule()`, and hand in again."
    )


def next_step(problem: Problem, record: Record) -> str:
    mock = problem.name  # As the lesson names it.
    if record.is_over:
        return f"{OVER} `{mock}.start_over()` begins another."
    if not record.has_handed_in and not record.exchanges:
        how = "aloud" if record.partner else f"in the panel or with `{mock}.ask(...)`"
        return f"Next: your questions, {how}."
    if record.is_changed:
        if waiting := [f"`{name}`" for name, ok in record.since_change().items() if not ok]:
            skip = " Or go on to the follow-ups." * bool(record.since_change()[problem.main])
            return f"Still to pass under the new rule: {', '.join(waiting)}.{skip}"
        if record.partner:
            return "Next: your partner's follow-ups, and then the debrief in step 5 of the panel."
        if len(record.answers) < len(problem.follow_ups):
            return f"Next: the follow-ups, in the panel or with `{mock}.answer(...)`."
        return f"Next: the debrief, in the panel or with `{mock}.debrief()`."
    passed = record.ever_passed
    if waiting := [f"`{name}`" for name in problem.wanted if name not in passed]:
        skip = " Or go on to the rule change, in step 3 of the panel." * (problem.main in passed)
        return f"Still to pass: {', '.join(waiting)}.{skip}"
    return f"Next: the rule change, in the panel or with `{mock}.change_rule()`."

"""What the interviewer says."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

from cardlib.cards import quote
from cardlib.ui.markup import Markup, join, tag
from cardlib.ui.rich import Rich, bullets, line, links, quotation, together
from cardtutor.checker.report import Report
from cardtutor.checker.report_view import view
from cardtutor.games.script import FollowUp, Problem, Topic
from cardtutor.interview.hearing import Heard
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


def reply(heard: Heard, rules: object) -> Rich:
    """The answer to words that were understood. It says which question it answers."""
    first, *others = heard.topics
    is_word_for_word = not others and heard.words == first.question
    if heard.assumed or is_word_for_word:
        return verdict_on(first, heard.assumed, rules)
    return together(*(answer(topic, rules) for topic in heard.topics))


def answer(topic: Topic, rules: object) -> Rich:
    return line(topic.answer_under(rules), lead=f'"{topic.question}"')


def verdict_on(topic: Topic, assumed: str, rules: object) -> Rich:
    """A record keeps an assumption in words. If they have since changed, it gets no verdict."""
    if assumed not in topic.assumptions.values():
        lead = ""
    elif assumed == topic.true_assumption(rules):
        lead = "Right."
    else:
        lead = "Not here."
    return line(topic.answer_under(rules), lead)


def not_sure(heard: Heard) -> Rich:
    if heard.offered:
        said = "I am not sure that I follow. Do you mean one of these? If not, try other words."
    else:
        said = "I do not follow. Try other words, and ask about one point at a time."
    return together(quotation(heard.words), line(said))


def offer(heard: Heard) -> Rich:
    return together(not_sure(heard), bullets([topic.question for topic in heard.offered]))


def ask_your_partner(record: Record) -> Rich:
    arguments = f'"{record.problem}", seed={record.seed}'
    if record.warm_up:
        arguments += ", warm_up=True"
    return line(
        "Ask your partner, or say aloud what you assume. Then go on to step 2. Your "
        f"partner's answers are on the sheet that `interview.sheet({arguments})` writes."
    )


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
        return _next_after_the_change(problem, record)
    waiting = [f"`{name}`" for name in problem.wanted if name not in record.ever_passed]
    if not waiting:
        return f"Next: the rule change, in the panel or with `{mock}.change_rule()`."
    advice = f"Still to pass: {', '.join(waiting)}."
    if problem.main in record.ever_passed:
        advice += " Or go on to the rule change, in step 3 of the panel."
    return advice


def _next_after_the_change(problem: Problem, record: Record) -> str:
    mock, has_passed = problem.name, record.since_change()
    if waiting := [f"`{name}`" for name in has_passed if not has_passed[name]]:
        advice = f"Still to pass under the new rule: {', '.join(waiting)}."
        if has_passed[problem.main]:
            advice += " Or go on to the follow-ups."
        return advice
    if record.partner:
        return "Next: your partner's follow-ups, and then the debrief in step 5 of the panel."
    if len(record.answers) < len(problem.follow_ups):
        return f"Next: the follow-ups, in the panel or with `{mock}.answer(...)`."
    return f"Next: the debrief, in the panel or with `{mock}.debrief()`."

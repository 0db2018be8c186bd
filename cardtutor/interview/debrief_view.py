"""The debrief in words and pictures."""

from collections.abc import Sequence
from typing import NamedTuple

from cardlib.settings import differences
from cardlib.ui.pictures import cards_abreast
from cardlib.ui.rich import (
    Rich,
    folded,
    heading,
    line,
    links,
    quotation,
    together,
    verdict,
)
from cardtutor.games.script import MINUTES
from cardtutor.interview.clock import clock_time
from cardtutor.interview.debrief import Debrief, Exposure
from cardtutor.interview.marks import Assessment
from cardtutor.interview.record import Record
from cardtutor.interview.trend import trend

SELF_CHECK = "Self-check, not measured:"
_HOW_MARKED = (
    "each goes to your best hand-in for it, before or after the rule change. A mark that your "
    "work does not show is not earned."
)
_BOXED = "margin:.5em 0;padding:.1em .8em;border:1px solid #8886;border-radius:6px"


class Sections(NamedTuple):
    """In parts, because the panel puts a tick box after each mark."""

    opening: Rich
    marks: list[Rich]
    closing: Rich


def sections(debrief: Debrief, past: Sequence[Record]) -> Sections:
    marks = [_mark(number, marked, debrief) for number, marked in enumerate(debrief.marks, 1)]
    closing = together(
        _unsettled(debrief),
        _rules(debrief),
        _next(debrief),
        heading("Your attempts"),
        trend(past),
    )
    return Sections(_opening(debrief), marks, closing)


def whole(debrief: Debrief, past: Sequence[Record]) -> Rich:
    opening, marks, closing = sections(debrief, past)
    parts = [opening]
    for number, (piece, marked) in enumerate(zip(marks, debrief.marks, strict=True), 1):
        box = "[x]" if number in debrief.record.self_checks else "[ ]"
        parts += [piece, line(f"{box} {marked.criterion.self_check}", lead=SELF_CHECK)]
    return together(*parts, closing)


def _opening(debrief: Debrief) -> Rich:
    record, problem = debrief.record, debrief.problem
    passed, adapted = record.first_pass(after_change=False), record.adapted_in
    time = f"{clock_time(record.ended_at or 0)}, of {MINUTES} minutes allowed."
    if passed is not None:
        time += f" `{problem.main}` first passed at {clock_time(passed)}."
    if record.changed_at is None:
        change = "not reached."
    elif adapted is None:
        change = "you did not adapt."
    else:
        change = f"you adapted `{problem.main}` in {clock_time(adapted)}."
    states = {True: "passed", False: "failed", None: "was not handed in"}
    since = [
        verdict(is_met, f"`{name}` {states[is_met]} under the new rule.")
        for name, is_met in record.since_change().items()
        if record.is_changed
    ]
    answered = sum(follow_up.key in record.answers for follow_up in problem.follow_ups)
    hints = f"{record.hints} of {len(problem.hints)} taken."
    follow_ups = f"{answered} of {len(problem.follow_ups)} answered."
    if record.partner:
        hints = follow_ups = "your partner has them."
    return together(
        heading("Debrief: {} of {} marks met".format(*debrief.score)),
        line(time, lead="Time:"),
        line(hints, lead="Hints:"),
        line(change, lead="Rule change:"),
        *since,
        line(follow_ups, lead="Follow-ups:"),
        line(_HOW_MARKED, lead="Marks:"),
    )


def _mark(number: int, mark: Assessment, debrief: Debrief) -> Rich:
    criterion = mark.criterion
    parts = [heading(f"{number}. {criterion.title}"), line(criterion.scope, "Measured:")]
    for seen in mark.observations:
        text = f"{seen.text} It is optional, and costs no mark." if seen.is_optional else seen.text
        parts.append(verdict(seen.is_met, text))
    if not criterion.measures and not debrief.record.partner:
        parts.append(_how_you_asked(debrief))
    return together(*parts)


def _how_you_asked(debrief: Debrief) -> Rich:
    record, problem = debrief.record, debrief.problem
    parts = []
    if record.list_opened_at is not None:
        when = clock_time(record.list_opened_at)
        parts.append(line(f"You opened the list of questions at {when}."))
    raised = {exchange.topic for exchange in record.exchanges}
    idle = [topic for topic in problem.topics if topic.weight == "idle" and topic.key in raised]
    parts.append(line(" ".join(topic.question for topic in idle), lead="Not needed this time:"))
    if record.own_questions:
        parts += [line("Your own questions were:"), quotation(record.own_questions)]
    if record.not_understood:
        parts.append(line("The interviewer did not understand:"))
    for entry in record.not_understood:
        parts.append(quotation(entry.words))
        if entry.chosen:
            parts.append(line(f'You then chose "{problem.topic(entry.chosen).question}"'))
    return together(*parts)


def _unsettled(debrief: Debrief) -> Rich:
    if not debrief.exposures:
        return Rich()
    parts = [heading("The points that were not settled first")]
    if debrief.record.has_unanswered_words:
        parts.append(line("A question that was not understood may have been about one of these."))
    costly = [_exposure(one, debrief) for one in debrief.exposures if one.broke_code]
    rest = [_exposure(one, debrief) for one in debrief.exposures if not one.broke_code]
    if costly:
        parts += [line("Your code went wrong here:"), *costly]
    if rest:
        how_many = f"{len(rest)} more" if costly else str(len(rest))
        parts.append(folded(f"{how_many} that you could have settled", *rest))
    return together(*parts)


def _exposure(exposure: Exposure, debrief: Debrief) -> Rich:
    topic, rules = exposure.topic, debrief.secret.rules
    remarks, pictures = [], []
    if exposure.asked_late:
        remarks.append("You raised this only after handing in.")
    if topic.weight == "fair":
        remarks.append("(Not marked: the usual answer holds.)")
    if topic.is_moot(rules):
        remarks.append("At this table it made no difference.")
    else:
        remarks.append(topic.stakes)
        if exposure.rows:
            arguments = len(debrief.problem.params)
            case, answers = exposure.rows[:arguments], exposure.rows[arguments:]
            pictures = [cards_abreast(case), cards_abreast(answers)]
    return together(
        line(" ".join(remarks), lead=topic.question),
        *pictures,
        line(topic.answer_under(rules), lead="You would have heard:"),
        style=_BOXED,
    )


def _rules(debrief: Debrief) -> Rich:
    secret = debrief.secret
    parts = [heading("The rules at this table")]
    for topic in debrief.problem.topics:
        if topic.is_secret and not topic.is_moot(secret.rules):
            lead = "House rule:" if topic.key in differences(secret.rules) else "Standard:"
            parts.append(line(topic.answer_under(secret.rules), lead))
    if debrief.record.is_changed:
        parts.append(line(secret.change, lead="The change:"))
    return together(*parts)


def _next(debrief: Debrief) -> Rich:
    follow_ups = debrief.problem.follow_ups
    unanswered = sorted({f.lesson for f in follow_ups if f.key not in debrief.record.answers})
    parts = [heading("What next")]
    record = debrief.record
    since = record.since_change() if record.is_changed else {}
    lapsed = [name for name, is_met in since.items() if not is_met and name in record.ever_passed]
    if behind := ", ".join(f"`{name}`" for name in lapsed):
        parts.append(line(f"Practise the rule change: {behind} did not keep up with it."))
    if debrief.lessons:
        parts.append(links("Worth reading:", debrief.lessons))
    elif not all(mark.is_met for mark in debrief.marks):
        parts.append(line("No fault was seen, but not every mark was shown: see above."))
    elif not behind:
        parts.append(line("Every mark is met. Try a new seed or another problem."))
    if record.warm_up:
        advice = "For secret rules, set `warm_up=False` and run the room's first cell again."
        parts.append(line(advice, lead="That was a warm-up."))
    if unanswered and not record.partner:
        parts.append(links("For the follow-ups that you left:", unanswered))
    return together(*parts)

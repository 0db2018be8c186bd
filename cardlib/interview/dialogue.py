"""What the interviewer says, and how the candidate's words are matched to the script."""

import re
from collections.abc import Collection, Sequence

from cardlib._house import HouseRules
from cardlib.cards import quote
from cardlib.interview.pieces import Piece, line, links, quotation, together
from cardlib.interview.record import Record
from cardlib.interview.script import FollowUp, Problem, Topic
from cardlib.interview.secret import Secret

_LONGEST = 300  # No line of a script is longer.


def pick(words: object, offered: Sequence[str], list_name: str) -> int:
    """The place of the one offer that has these words, in any case and without punctuation.

    >>> pick("ACE", ["Is there a race?", "What may the ace do?"], "questions")
    1
    """
    if not isinstance(words, str):
        raise TypeError(f"Expected words from `{list_name}`, in quotes, but got {quote(words)}.")
    wanted, tidy = _words(words[:_LONGEST]), [_words(text) for text in offered]
    if wanted in tidy:
        return tidy.index(wanted)
    places = [place for place, text in enumerate(tidy) if wanted and set(wanted) <= set(text)]
    if len(places) == 1:
        return places[0]
    trouble = "fits more than one" if places else "fits none"
    listed = "".join(f"\n  {offered[place]}" for place in places or range(len(offered)))
    raise ValueError(f"{quote(words)} {trouble} of the {list_name}. Use words from one of:{listed}")


def _words(text: str) -> list[str]:
    return re.findall(r"\w+", text.lower())


def check_names(problem: Problem, unnamed: Sequence[object], names: Collection[str]) -> None:
    accepted = problem.wanted + problem.extras
    usage = f"as in `submit({problem.main}=my_function)`. The names are {', '.join(accepted)}."
    if unnamed or not names:
        raise TypeError(f"Hand in each function by its name, {usage}")
    for name in names:
        if name not in accepted:
            raise TypeError(f"The {problem.name} interview takes no {quote(name)}. Hand in {usage}")


def title(problem: Problem, record: Record) -> str:
    return f"{'Warm-up' if record.warm_up else 'Mock'} interview: {problem.title}"


def reply(topic: Topic, assumed: str, rules: HouseRules) -> Piece:
    lead = assumed and ("Right." if assumed == topic.true_assumption(rules) else "Not here.")
    return line(topic.answer_under(rules), lead)


def hints(problem: Problem, record: Record) -> Piece:
    total = len(problem.hints)
    given = problem.hints if record.is_over else problem.hints[: record.hints]
    return together(*(line(text, f"Hint {n} of {total}.") for n, text in enumerate(given, 1)))


def why_no_change(problem: Problem, record: Record) -> str:
    if record.is_changed:
        return ""
    if record.is_over:
        return "The interview ended before the rule change."
    if all(result.exercise != problem.main for result in record.results):
        return f"Hand in `{problem.main}` first. Then I will change a rule."
    return ""


def rule_change(problem: Problem, secret: Secret) -> Piece:
    return together(
        line(secret.change, lead="One rule changes."),
        line(
            f"The rest stay as they were. Adapt `{problem.main}` and its tests, and hand in again."
        ),
    )


def model_answer(follow_up: FollowUp, theirs: str) -> Piece:
    return together(
        quotation(theirs),
        line(follow_up.model_answer, lead="A model answer."),
        links("More in", [follow_up.lesson]),
    )


def next_step(problem: Problem, record: Record) -> str:
    if record.is_over:
        return "The interview is over: nothing more counts. `start_over()` begins another."
    if not record.results and not record.exchanges:
        return "Next: `write_down` your own questions, then `ask` or `assume`."
    if record.is_changed:
        if record.first_pass(after_change=True) is None:
            return f"Next: hand in `{problem.main}` under the new rule."
        if len(record.answers) < len(problem.follow_ups):
            return "Next: the follow-ups, in the panel or with `answer`."
        return "Next: the debrief, in the panel or with `debrief()`."
    passed = {result.exercise for result in record.results if result.passed}
    if waiting := [f"`{name}`" for name in problem.wanted if name not in passed]:
        skip = " Or go on to the rule change." * (problem.main in passed)
        return f"Still to pass: {', '.join(waiting)}.{skip}"
    return "Next: the rule change, in the panel or with `change_rule()`."

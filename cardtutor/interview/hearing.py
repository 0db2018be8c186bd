"""What the interviewer makes of a candidate's words: a question, an assumption or a follow-up."""

from collections.abc import Sequence
from typing import NamedTuple

from cardlib.cards import quote
from cardtutor.games.script import FollowUp, Problem, ScriptLine, Topic
from cardtutor.interview import assumptions, matching, phrasebook
from cardtutor.interview.typed import LONGEST_QUESTION, Refusal, checked


class Heard(NamedTuple):
    words: str  # As typed.
    topics: tuple[Topic, ...] = ()  # What they certainly ask. Empty if they were not understood.
    assumed: str = ""  # The script's assumption, if the words state all of it.
    offered: tuple[Topic, ...] = ()  # What words that were not understood may mean.


def question(problem: Problem, words: object) -> Heard:
    """A question in any words. A whole assumption is heard too, as the panel has one text box."""
    text = checked(words, LONGEST_QUESTION)
    if stated := assumptions.stated_in_full(text, problem.topics):
        topic, assumed = stated
        return Heard(text, (topic,), assumed)
    match = matching.questions(problem).match(text)
    return Heard(text, match.understood, offered=match.offered)


def assumption(problem: Problem, words: object) -> Heard:
    """Anything less than a whole assumption is taken as a question, and so gets no verdict."""
    heard = question(problem, words)
    if not heard.assumed and phrasebook.load(problem).key_words(heard.words):
        topic = assumptions.stated_in_part(heard.words, problem.topics)
        if topic:
            return Heard(heard.words, (topic,))
    return heard


def follow_up(problem: Problem, words: object) -> FollowUp:
    text = checked(words, LONGEST_QUESTION)
    match = matching.follow_ups(problem).match(text)
    if not match.understood:
        raise refusal(text, match.offered, "follow_ups")
    if len(match.understood) > 1:
        raise Refusal("Answer one follow-up at a time.")
    return match.understood[0]


def refusal(words: str, offered: Sequence[ScriptLine], list_name: str) -> Refusal:
    """The error for words that were not understood, where no offer can be clicked."""
    message = f"I am not sure what {quote(words)} means. `.{list_name}` has a list."
    if offered:
        message += " The nearest:" + "".join(f"\n  {line.question}" for line in offered)
    return Refusal(message)

"""What an interviewer prepares for a problem. poker_script and trick_script fill it in."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple

from cardlib.cards import SUIT_NAMES
from cardlib.checker.exercise import Args, Mistake
from cardlib.checker.report import Shown
from cardlib.house_rules import sentences
from cardlib.poker import PokerRules
from cardlib.tricks import TrickRules

MINUTES = 45


@dataclass(frozen=True, kw_only=True, eq=False)
class Topic:
    """One point that can be asked about, or assumed aloud."""

    key: str  # For a secret rule, the name of its setting. Records store it.
    # Vital: marked. Fair: worth asking, though the usual answer holds. Idle: changes nothing.
    weight: Literal["vital", "fair", "idle"]
    question: str
    assumptions: Mapping[Any, str]  # By the setting's value, or else by whether it is true.
    answer: str = ""  # Only where it is the same at every table.
    cases: tuple[Args, ...] = ()  # Calls that turn on this point and on no other secret.
    stakes: str = ""  # What the first of them shows, or with none, why the point matters.
    mistakes: tuple[str, ...] = ()  # The keys of known mistakes that come of not asking.
    needs: str = ""  # With this setting off, the point makes no difference.

    @property
    def is_secret(self) -> bool:
        return not self.answer

    def answer_under(self, rules: Any) -> str:
        return self.answer or sentences(rules)[self.key]

    def true_assumption(self, rules: Any) -> str:
        return self.assumptions[getattr(rules, self.key) if self.is_secret else True]

    def would_have_prevented(self, mistake: Mistake) -> bool:
        return mistake.key in self.mistakes or (self.is_secret and mistake.group == self.key)

    def is_moot(self, rules: Any) -> bool:
        return bool(self.needs) and not getattr(rules, self.needs)


def idle(key: str, question: str, answer: str, *, right: str, wrong: str) -> Topic:
    assumptions = {True: right, False: wrong}
    return Topic(key=key, weight="idle", question=question, answer=answer, assumptions=assumptions)


CLASSES = idle(
    "classes",
    "Would you like a class for each player?",
    "How you arrange the code is your choice.",
    right="I may arrange the code as I like.",
    wrong="You expect a class for each player.",
)


def case(*arguments: str) -> Args:
    """A call's arguments, each written as one string."""
    return tuple(text if text in SUIT_NAMES.values() else tuple(text.split()) for text in arguments)


class FollowUp(NamedTuple):
    key: str
    question: str
    model_answer: str
    lesson: str


class Measure(NamedTuple):
    label: str
    key: str  # One of the counts that a hand-in stores.
    exercises: tuple[str, ...]  # The best of these counts.
    optional: bool = False


class Mark(NamedTuple):
    title: str
    scope: str  # How much of the title is measured. The rest is left to the self-check.
    measures: tuple[Measure, ...]  # Empty for the first mark, which is about the questions.
    self_check: str
    lessons: tuple[str, ...]


@dataclass(frozen=True, kw_only=True, eq=False)
class Problem:
    name: str
    title: str
    game: type[TrickRules] | type[PokerRules]
    prompt: str
    wanted: tuple[str, ...]  # Exercises to hand in, the main one first.
    extras: tuple[str, ...] = ()  # Exercises that may be handed in too.
    rule_free: tuple[str, ...] = ()  # Exercises that are the same under any house rules.
    params: tuple[str, ...]  # Of the main one, as are the topics' cases.
    referee: Callable[[Args, Any], Shown]  # Its right answer under some house rules.
    test_advice: str  # What the last mark asks for, said before the tests are written.
    topics: tuple[Topic, ...]
    hints: tuple[str, ...]
    follow_ups: tuple[FollowUp, ...]
    marks: tuple[Mark, ...]

    @property
    def main(self) -> str:
        return self.wanted[0]

    def topic(self, key: str) -> Topic:
        return next(topic for topic in self.topics if topic.key == key)

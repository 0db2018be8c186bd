"""What an interviewer prepares for a problem. Each game's interview_script fills it in."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from functools import cache, cached_property
from importlib.resources.abc import Traversable
from typing import Any, Literal, NamedTuple, TypeAlias

from cardlib.cards import SUIT_NAMES
from cardlib.settings import choices, every_setting
from cardtutor.checker.exercise import Args, Mistake, Program, Run
from cardtutor.checker.report import Failure, Report, Shown

MINUTES = 45
Counts: TypeAlias = dict[str, list[int]]  # How many were right, and of how many. Records store it.


@dataclass(frozen=True, kw_only=True, eq=False)
class ScriptLine:
    """A question as the script words it. A game's interview_wordings.toml has other wordings."""

    key: str  # Records store it. For a secret rule, it is the name of the setting.
    question: str

    @property
    def sentences(self) -> tuple[str, ...]:
        """All that the script has a candidate say on this point."""
        return (self.question,)


@dataclass(frozen=True, kw_only=True, eq=False)
class FollowUp(ScriptLine):
    model_answer: str
    lesson: str


@dataclass(frozen=True, kw_only=True, eq=False)
class Topic(ScriptLine):
    """One point that can be asked about, or assumed aloud."""

    # Vital: marked. Fair: worth asking, though the usual answer holds. Idle: changes nothing.
    weight: Literal["vital", "fair", "idle"]
    assumptions: Mapping[Any, str]  # By the setting's value, or else by whether it is true.
    also_assumed: Mapping[str, Any] = field(default_factory=dict)  # Other words for just the same.
    answer: str | Mapping[Any, str]  # For a secret rule, by the setting's value.
    cases: tuple[Args, ...] = ()  # Calls that turn on this point and on no other secret.
    stakes: str = ""  # What the first of them shows, or with none, why the point matters.
    mistakes: tuple[str, ...] = ()  # The keys of known mistakes that are about this point.
    needs: str = ""  # With this setting off, the point makes no difference.

    @property
    def sentences(self) -> tuple[str, ...]:
        return self.question, *self.assumptions.values()

    @property
    def is_secret(self) -> bool:
        return not isinstance(self.answer, str)

    def answer_under(self, rules: Any) -> str:
        answer = self.answer
        return answer if isinstance(answer, str) else answer[getattr(rules, self.key)]

    def true_assumption(self, rules: Any) -> str:
        return self.assumptions[getattr(rules, self.key) if self.is_secret else True]

    def alternatives(self, rules: Any) -> list[Any]:
        """These rules with each other answer to this point."""
        values = choices(type(rules)).get(self.key, ())
        return [replace(rules, **{self.key: v}) for v in values if v != getattr(rules, self.key)]

    def is_touched_by(self, mistake: Mistake) -> bool:
        return mistake.key in self.mistakes or (self.is_secret and mistake.group == self.key)

    def is_moot(self, rules: Any) -> bool:
        return bool(self.needs) and not getattr(rules, self.needs)


def idle(key: str, question: str, answer: str, *, right: str, wrong: str) -> Topic:
    assumptions = {True: right, False: wrong}
    return Topic(key=key, weight="idle", question=question, answer=answer, assumptions=assumptions)


def aside(key: str, question: str, answer: str) -> Topic:
    """An ordinary question that gets an answer, but is neither listed nor marked."""
    return Topic(key=key, weight="idle", question=question, answer=answer, assumptions={})


def case(*arguments: str) -> Args:
    """A call's arguments, each written as one string."""
    return tuple(text if text in SUIT_NAMES.values() else tuple(text.split()) for text in arguments)


class Work(NamedTuple):
    """One function that was handed in, and what the checker made of it."""

    problem: "Problem"
    exercise: Any  # Of whichever kind its task was written for.
    function: Program
    rules: Any
    run: Run
    report: Report


class Misreading(NamedTuple):
    """A point on which some work takes another answer for granted."""

    topic: Topic
    failure: Failure | None = None


class Task(NamedTuple):
    """How the interviewer looks at one exercise."""

    measure: Callable[[Work], Counts]  # Leaves out a count that the work gives no evidence for.
    misread: Callable[[Work], list[Misreading]]  # Asked only of work that failed.
    is_extra: bool = False
    is_rule_free: bool = False  # The same under any house rules.
    is_tests: bool = False


class Measure(NamedTuple):
    label: str
    key: str  # One of the counts that a hand-in stores.
    exercises: tuple[str, ...]  # The best of these counts.
    # True if it looks for one fault, which another fault can hide: code that always returns one
    # card shows no order. Such work does not earn the mark, but is not accused of the fault.
    is_narrow: bool = False
    shortfall: str = ""  # Said of work that passes and yet falls short, with {got} and {total}.
    former_label: str = ""  # Where the first release's count under this key took in other faults.


class Criterion(NamedTuple):
    title: str
    scope: str  # How much of the title is measured. The rest is left to the self-check.
    measures: tuple[Measure, ...]  # Empty for the first mark, which is about the questions.
    self_check: str
    lessons: tuple[str, ...]


@dataclass(frozen=True, kw_only=True, eq=False)
class Problem:
    name: str  # Its game's key.
    title: str
    rules: type[Any]  # Its game's house rules.
    prompt: str
    tasks: Mapping[str, Task]  # By exercise, the main one first.
    params: tuple[str, ...]  # Of the main one, as are the topics' cases.
    referee: Callable[[Args, Any], Shown]  # Its right answer under some house rules.
    test_advice: str  # What the last mark asks for, said before the tests are written.
    topics: tuple[Topic, ...]  # One for each house rule, and "form" for what goes in and out.
    asides: tuple[Topic, ...] = ()  # Not in the list of questions, whose order a seed fixes.
    wordings: tuple[Traversable, ...] = ()  # The TOML files that say how questions may be put.
    hints: tuple[str, ...]
    follow_ups: tuple[FollowUp, ...]
    marks: tuple[Criterion, ...]
    labels: Mapping[str, str] | None = None  # For parameters, in a drawn case.

    @property
    def main(self) -> str:
        return self.wanted[0]

    @property
    def wanted(self) -> list[str]:
        return [name for name, task in self.tasks.items() if not task.is_extra]

    @property
    def extras(self) -> list[str]:
        return [name for name, task in self.tasks.items() if task.is_extra]

    def topic(self, key: str) -> Topic:
        return next(topic for topic in (*self.topics, *self.asides) if topic.key == key)

    def marked_topics(self, rules: Any) -> list[Topic]:
        """The points that the first mark needs under these rules."""
        return [t for t in self.topics if t.weight == "vital" and not t.is_moot(rules)]

    @cached_property
    def tables(self) -> list[Any]:
        """One set of house rules for each way of answering, the standard one first."""
        found: dict[tuple[Shown, ...], Any] = {}
        for rules in every_setting(self.rules):
            found.setdefault(fingerprint(self, rules), rules)
        return list(found.values())


@cache
def fingerprint(problem: Problem, rules: Any) -> tuple[Shown, ...]:
    """The same for any two sets of house rules that make the same game."""
    return tuple(problem.referee(args, rules) for topic in problem.topics for args in topic.cases)

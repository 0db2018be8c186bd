"""What every exercise has, and the two steps of a check: run the answer, then judge it."""

import json
from abc import ABC, abstractmethod
from collections.abc import Callable, Container, Iterable, Mapping, Sequence
from dataclasses import asdict, dataclass, replace
from textwrap import dedent
from types import MappingProxyType
from typing import Any, ClassVar, NamedTuple, Self

from cardlib.settings import rules_or_standard
from cardlib.ui.answer_forms import Args as Args
from cardtutor.checker.game import Game
from cardtutor.checker.mistake import Mistake as Mistake
from cardtutor.checker.mistake import Program as Program
from cardtutor.checker.report import (
    DELEGATED,
    NOT_ATTEMPTED,
    NOT_CHECKED,
    STOPPED,
    Cause,
    Failure,
    Report,
    Rows,
    Step,
    Trouble,
)

LONGEST_TEXT = 1000  # Of anything but an answer that comes from another process.


class Case(NamedTuple):
    args: Args
    kind: str  # A key, which is also its label unless `Cases.labels` has another.


class Cases(NamedTuple):
    all: Sequence[Case]  # Simplest first.
    tried: str  # Completes "Tried ...". Says "every" or "all" only where that is true.
    detail: str = ""  # A sentence more, for the curious.
    labels: Mapping[str, str] = MappingProxyType({})


@dataclass(frozen=True)
class Worked:
    """A worked answer: code that stands alone, and the reasons for it."""

    code: str
    why: tuple[str, ...]

    def __init__(self, code: str, *why: str) -> None:
        object.__setattr__(self, "code", dedent(code).strip())
        object.__setattr__(self, "why", why)


@dataclass(frozen=True)
class Run:
    """What the learner's code answered, as plain text that can cross between processes."""

    answers: tuple[str, ...] = ()  # Fewer than there are cases, if the run was stopped.
    stopped: str = ""  # The report's status, if it was.
    problem: str = ""  # `trouble` in a sentence.
    printed: str = ""
    trouble: Trouble = Trouble()  # noqa: RUF009 - frozen

    def to_json(self) -> str:
        return json.dumps(vars(self) | {"trouble": asdict(self.trouble)})

    @classmethod
    def from_json(cls, text: str | bytes, longest: int | None = None) -> Self:
        """A run from a process that is not trusted, with each answer cut to `longest`."""

        def cut(item: object, most: int | None = LONGEST_TEXT) -> str:
            if not isinstance(item, str):
                raise TypeError("expected text")
            return item[:most]

        try:
            data = json.loads(text)
            if data["stopped"] not in ("", NOT_ATTEMPTED, NOT_CHECKED, STOPPED, DELEGATED):
                raise TypeError("expected a reason to stop: only the judge gives a verdict")
            said = data["trouble"]
            trouble = Trouble(
                Cause(said["cause"]),
                cut(said["exception"]),
                cut(said["missing_name"]),
                tuple(map(cut, said["lines"][:3])),
                cut(said["tip"]),
            )
            answers = tuple(cut(answer, longest) for answer in data["answers"])
            stopped, problem, printed = (cut(data[k]) for k in ("stopped", "problem", "printed"))
        except (KeyError, TypeError, ValueError, RecursionError) as error:
            raise ValueError(f"These are not the answers of a run: {error!r}") from None
        return cls(answers, stopped, problem, printed, trouble)

    def report(self, exercise: str, status: str) -> Report:
        """For a run that did not get as far as being judged."""
        return Report(
            exercise,
            status,
            self.problem,
            cause=self.trouble.cause,
            trouble=self.trouble,
            printed=self.printed,
        )


@dataclass(frozen=True, kw_only=True, eq=False)
class Exercise(ABC):
    name: str
    task: str
    hints: tuple[str, ...]
    solution: Worked | Callable[[Any], Worked]  # The second form follows the house rules.
    shows_solution: bool = True  # A worksheet does not carry the answer to a teacher's own.
    game: Game | None = None  # The one that it speaks of.
    follows_house_rules: bool = False  # Or else it keeps to the standard game,
    touched_by: tuple[str, ...] = ()  # though these settings could arise in it.

    def rules_in_force(self, rules: object) -> Any:
        if self.game and self.follows_house_rules:
            return rules_or_standard(rules, self.game.rules)
        return None

    def worked(self, rules: object = None) -> Worked:
        if isinstance(self.solution, Worked):
            return self.solution
        return self.solution(self.rules_in_force(rules))

    def advice(self, mistake: Mistake, rules: object) -> str:
        if not (mistake.setting and self.game):
            return mistake.advice
        said = self.game.sentences(self.rules_in_force(rules) or self.game.rules())
        return f"{said[mistake.setting[0]]} {mistake.advice}".strip()

    def check(self, answer: Any, rules: object = None) -> Report:
        report = self.judge(self.run(answer, rules), rules)
        return replace(report, next_step=self.next_step(report))

    def next_step(self, report: Report) -> Step | None:
        is_due = report.status == NOT_ATTEMPTED and self.hints
        return Step("For a nudge, run", "hint", f'"{self.name}"') if is_due else None

    @property
    @abstractmethod
    def stub(self) -> str:
        """The code that the learner starts from."""

    @abstractmethod
    def run(self, answer: Any, rules: object = None) -> Run:
        """Collect plain answers. This is the only step that runs the learner's code."""

    @abstractmethod
    def judge(self, run: Run, rules: object = None) -> Report:
        """Compare those answers with the right ones."""


class Credit(NamedTuple):
    share: float  # Of the exercise's points, from 0 to 1.
    working: str = ""  # How a part of them came about, for the student.


class Showcase(NamedTuple):
    """A known mistake at work, to show to a class."""

    subject: str  # The function that the case is given to.
    what: str  # What the students wrote: "A program that ...".
    advice: str
    failure: Failure


@dataclass(frozen=True, kw_only=True, eq=False)
class CodeExercise(Exercise):
    """An exercise whose answer is a function named after it. Only these can be set as work."""

    params: tuple[str, ...]
    mistakes: tuple[Mistake, ...] = ()
    may_use: tuple[str, ...] = ()  # Modules of cardlib that it may call.
    mentions: tuple["CodeExercise", ...] = ()  # Those that its task leans on.
    takes_a_function: ClassVar[bool] = False
    fits_a_worksheet: ClassVar[bool] = True
    question: ClassVar[str] = "What does it return?"  # Of each of its `questions`.
    credit_rule: ClassVar[str] = (
        "The check tries several kinds of case. You earn marks for each kind that you get "
        "completely right, apart from the few that you could get by always giving the same answer."
    )

    @property
    def signature(self) -> str:
        return f"{self.name}({', '.join(self.params)})"

    @property
    def stub(self) -> str:
        return f"def {self.signature}:\n    ...  # your code here"

    @property
    def briefing(self) -> list[str]:
        """The task in paragraphs, for a reader without the lesson."""
        return [self.task, *(f"What `{e.signature}` does: {e.task}" for e in self.mentions)]

    def credit(self, report: Report, rules: object = None) -> Credit:
        """Partial credit, under which an answer that takes no thought earns nothing."""
        if report.passed or not report.kinds:
            return Credit(float(report.passed))
        right, kinds = sum(k.passed == k.total for k in report.kinds), len(report.kinds)
        free = self.lucky_kinds(rules)
        said = f"You get {right} of the {kinds} kinds of case completely right."
        if not right or not free:
            return Credit(right / kinds, said)
        earned = max(0, right - free)
        said += (
            f" A blind guess can get {free}, so the marks are for the other {kinds - free}, "
            f"and you have {earned or 'none'} of those."
        )
        return Credit(earned and earned / (kinds - free), said)

    def lucky_kinds(self, rules: object) -> int:
        """The most kinds of case that an answer which takes no thought gets right."""
        return 0

    def longest_answer(self, rules: object = None) -> int:
        """The characters of an answer that are worth reading."""
        return LONGEST_TEXT

    def example_call(self, rules: object = None) -> str:
        """A sentence that shows what goes in and what comes out, if there is one."""
        return ""

    def questions(self, rules: object, count: int, shown: Iterable[Rows] = ()) -> list[Failure]:
        """Cases not `shown` yet to work by hand, each with its answer and the reason."""
        return []

    def house_cases(self, rules: object) -> dict[str, int]:
        """Each house rule that changes an answer, with the simplest case that it changes."""
        return {}

    def showcase(
        self, key: str, rules: object, report: Report, shown: Container[Rows] = ()
    ) -> Showcase:
        """The mistake that a report names or lets survive, on a case not `shown` yet."""
        assert report.failure
        what = f"A program that {report.mistake}"
        return Showcase(self.name, what, report.advice, report.failure)

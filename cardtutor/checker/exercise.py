"""What every exercise has, and the two steps of a check: run the answer, then judge it."""

import json
from abc import ABC, abstractmethod
from collections.abc import Callable, Container, Iterable, Mapping, Sequence
from dataclasses import asdict, dataclass, replace
from textwrap import dedent
from types import MappingProxyType
from typing import Any, ClassVar, NamedTuple, Self

from cardlib.settings import rules_or_standard
from cardtutor.checker import outcome_json
from cardtutor.checker.arguments import Args as Args
from cardtutor.checker.game import Game
from cardtutor.checker.mistake import Mistake as Mistake
from cardtutor.checker.mistake import Program as Program
from cardtutor.checker.outcome import Outcome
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

LONGEST_TEXT = 1000  # Of a message that comes from another process.


class Case(NamedTuple):
    args: Args
    kind: str  # A key, which is also its label unless `Cases.labels` has another.


class Cases(NamedTuple):
    all: Sequence[Case]  # Simplest first.
    tried: str  # Completes "Tried ...". Says "every" or "all" only where that is true.
    detail: str = ""  # A sentence more, for the curious.
    labels: Mapping[str, str] = MappingProxyType({})
    hidden: int = 0  # So many at the end are tried only in marking.

    @property
    def shown(self) -> Sequence[Case]:
        return self.all[: len(self.all) - self.hidden]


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
    """What the learner's code did, as plain data that can cross between processes."""

    outcomes: tuple[Outcome, ...] = ()  # Fewer than there are cases, if the run was stopped.
    stopped: str = ""  # The report's status, if it was.
    problem: str = ""  # `trouble` in a sentence.
    printed: str = ""  # The start of it, to show in the report.
    trouble: Trouble = Trouble()  # noqa: RUF009 - frozen
    changed_case: int | None = None  # The index of a case whose second call did something else.
    # Grading cannot call the function again to see what one case prints, so this much is kept.
    printed_by_first_crash: str = ""

    def to_json(self) -> str:
        data = {
            "outcomes": [outcome_json.to_data(outcome) for outcome in self.outcomes],
            "stopped": self.stopped,
            "problem": self.problem,
            "printed": self.printed,
            "trouble": asdict(self.trouble),
            "changed_case": self.changed_case,
            "printed_by_first_crash": self.printed_by_first_crash,
        }
        return json.dumps(data, separators=(",", ":"))

    @classmethod
    def from_json(cls, text: str | bytes) -> Self:
        """A run from a process that is not trusted. Raises ValueError unless it is one."""
        try:
            data = json.loads(text)
            if data["stopped"] not in ("", NOT_ATTEMPTED, NOT_CHECKED, STOPPED, DELEGATED):
                raise TypeError("expected a reason to stop: only the judge gives a verdict")
            if not isinstance(data["outcomes"], list):
                raise TypeError("expected a list of outcomes")
            trouble, changed_case = data["trouble"], data.get("changed_case")
            if changed_case is not None and changed_case not in range(len(data["outcomes"])):
                raise TypeError("expected the index of a case")
            return cls(
                outcomes=tuple(map(outcome_json.from_data, data["outcomes"])),
                stopped=data["stopped"],
                problem=_short_text(data["problem"]),
                printed=_short_text(data["printed"]),
                trouble=Trouble(
                    Cause(trouble["cause"]),
                    _short_text(trouble["exception"]),
                    _short_text(trouble["missing_name"]),
                    tuple(map(_short_text, trouble["lines"][:3])),
                    _short_text(trouble["tip"]),
                ),
                changed_case=None if changed_case is None else int(changed_case),
                printed_by_first_crash=_short_text(data.get("printed_by_first_crash", "")),
            )
        except (KeyError, TypeError, ValueError, RecursionError) as error:
            raise ValueError(f"These are not the answers of a run: {error!r}") from None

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


def _short_text(data: object) -> str:
    if not isinstance(data, str):
        raise TypeError("expected text")
    return data[:LONGEST_TEXT]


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
        """Collect the outcomes. This is the only step that runs the learner's code."""

    @abstractmethod
    def judge(self, run: Run, rules: object = None) -> Report:
        """Compare those outcomes with the right ones."""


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

    @property
    def credit_rule(self) -> str:
        """For the worksheet."""
        return (
            "The cases are of several kinds. You earn marks for each kind that you get completely "
            "right, apart from the few that you could get by always giving the same answer."
        )

    @property
    def question(self) -> str:
        """What the paper version asks of each of its `questions`."""
        return "What does it return?"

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
        if right <= free:
            return Credit(0.0, f"{said} In this exercise, marks start at {free + 1} kinds.")
        said += (
            f" In this exercise, marks start at {free + 1} kinds, and each kind from there on "
            f"earns 1/{kinds - free} of the points."
        )
        return Credit((right - free) / (kinds - free), said)

    def lucky_kinds(self, rules: object) -> int:
        """The most kinds of case that an answer which takes no thought gets right."""
        return 0

    def prepare(self, rules: object) -> None:
        """Work out ahead of time what judging will need."""

    def read_run(self, text: str) -> Run:
        """A run of this exercise from a student's process. Raises ValueError unless it is one."""
        return Run.from_json(text)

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

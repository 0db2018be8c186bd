"""What every exercise has, and the two steps of a check: run the answer, then judge it."""

import json
from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import asdict, dataclass
from textwrap import dedent
from typing import Any, ClassVar, NamedTuple, Self, TypeAlias

from cardlib.checker.report import DELEGATED, NOT_ATTEMPTED, NOT_CHECKED, STOPPED, Report
from cardlib.house_rules import sentences
from cardlib.poker import PokerRules
from cardlib.settings import rules_or_standard
from cardlib.tricks import TrickRules
from cardlib.ui.answer_forms import Args as Args

Program: TypeAlias = Callable[..., Any]


class Case(NamedTuple):
    args: Args
    kind: str


class Cases(NamedTuple):
    all: Sequence[Case]  # Simplest first: the first failure is the one shown.
    tried: str  # Completes "Tried ...". Says "every" or "all" only where that is true.


@dataclass(frozen=True)
class Mistake:
    """A known mistake. `name` completes "Your answers are those of a program that ..."."""

    key: str  # Its switch on the faulty program.
    name: str
    advice: str
    group: str = ""  # Mistakes of one group exclude each other.
    setting: tuple[str, object] | None = None  # Or it is playing by another house rule,
    program: Program | None = None  # or, in a small exercise, a program of its own.
    evidence: Callable[[str, str], bool] | None = None  # Sees it in (given, expected).

    def advice_under(self, rules: Any) -> str:
        rule = sentences(rules)[self.setting[0]] if self.setting else ""
        return f"{rule} {self.advice}".strip()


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
    problem: str = ""  # Why it was stopped, or else the first exception.
    printed: str = ""

    def to_json(self) -> str:
        return json.dumps(asdict(self))

    @classmethod
    def from_json(cls, text: str | bytes) -> Self:
        try:
            data = json.loads(text)
            answers, texts = data["answers"], [data[k] for k in ("stopped", "problem", "printed")]
            if not all(isinstance(item, str) for item in answers + texts):
                raise TypeError("expected text")
            if texts[0] not in ("", NOT_ATTEMPTED, NOT_CHECKED, STOPPED, DELEGATED):
                raise TypeError("expected a reason to stop: only the judge gives a verdict")
        except (KeyError, TypeError, RecursionError) as error:
            raise ValueError(f"These are not the answers of a run: {error!r}") from None
        return cls(tuple(answers), *texts)


@dataclass(frozen=True, kw_only=True, eq=False)
class Exercise(ABC):
    name: str
    lesson: str  # The notebook's name, without its ending.
    task: str
    hints: tuple[str, ...]
    solution: Worked | Callable[[Any], Worked]  # The second form follows the house rules.
    game: type[TrickRules] | type[PokerRules] | None = None  # None: house rules do not apply.

    def rules_in_force(self, rules: object) -> Any:
        return rules_or_standard(rules, self.game) if self.game else None

    def worked(self, rules: object = None) -> Worked:
        if isinstance(self.solution, Worked):
            return self.solution
        return self.solution(self.rules_in_force(rules))

    def check(self, answer: Any, rules: object = None) -> Report:
        return self.judge(self.run(answer, rules), rules)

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


@dataclass(frozen=True, kw_only=True, eq=False)
class CodeExercise(Exercise):
    """An exercise whose answer is a function named after it."""

    params: tuple[str, ...]
    may_use: tuple[str, ...] = ()  # Modules of cardlib that it may call, such as "cardlib.poker".
    takes_a_function: ClassVar[bool] = False

    @property
    def signature(self) -> str:
        return f"{self.name}({', '.join(self.params)})"

    @property
    def stub(self) -> str:
        return f"def {self.signature}:\n    ...  # your code here"

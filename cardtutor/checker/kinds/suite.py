"""Write the tests: they must accept a right function and catch the known mistakes."""

from collections.abc import Container, Sequence
from dataclasses import dataclass, replace
from typing import Any

from cardlib.cards import CARD_NAMES, Card, CardError, quote
from cardtutor.checker.arguments import call_text
from cardtutor.checker.calls import Unusable, describe_exception, failures, run_calls
from cardtutor.checker.exercise import CodeExercise, Credit, Run, Showcase
from cardtutor.checker.kinds.function import FunctionExercise
from cardtutor.checker.mistake import Mistake, Program
from cardtutor.checker.outcome import Outcome
from cardtutor.checker.report import FAILED, PASSED, Cause, KindResult, Report, Rows

_ACCEPTED, _REJECTED = Outcome("accepted"), Outcome("rejected")
CAUGHT = "known mistakes caught"  # The key of a report's one kind. Interviews store it.
OWN_ANSWERS = (  # For a task to end with.
    "Work out the right answers yourself: tests may not call cardlib's rules, such as `evaluate`."
)


@dataclass
class _Calls:
    """The calls that the learner's tests have made to the function under test."""

    count: int = 0
    last: tuple[tuple[Any, ...], Any] | None = None  # The latest one's arguments and result.


@dataclass(frozen=True, kw_only=True, eq=False)
class SuiteExercise(CodeExercise):
    """The learner's function takes the function under test, and asserts."""

    subject: FunctionExercise
    only: tuple[str, ...] = ()  # The keys of the mistakes to catch. By default, all of them.
    may_use: tuple[str, ...] = ("cardlib.cards",)
    takes_a_function = True

    def targets(self, rules: object = None) -> Sequence[Mistake]:
        return self.subject.mistakes_under(self.rules_in_force(rules), self.only)

    def run(self, answer: Any, rules: object = None) -> Run:
        rules, calls = self.rules_in_force(rules), _Calls()

        def ask(mistakes: tuple[Mistake, ...]) -> Outcome:
            """Run the learner's tests on a program that makes these mistakes."""
            calls.last = None
            try:
                answer(self._strict(self.subject.program(rules, *mistakes), calls))
            except (RecursionError, MemoryError, NotImplementedError):
                raise
            except failures() as error:
                if mistakes:
                    return _REJECTED
                # The tests have failed on the right function.
                if calls.last and is_a_failed_test(error):
                    raise self._naming_the_call(error, *calls.last) from None
                raise
            return _ACCEPTED

        # The right function, with no mistakes, comes last as well as first. Otherwise tests could
        # pass by accepting the first function that they are given and rejecting all the others.
        programs = [(), *((mistake,) for mistake in self.targets(rules)), ()]
        return run_calls(self, answer, ask, programs, steps_made=lambda: calls.count)

    def _naming_the_call(
        self, error: BaseException, args: tuple[Any, ...], result: Any
    ) -> Unusable:
        """The failure of a test, with the call that it had just made."""
        call = call_text(self.subject.name, args)
        run = describe_exception(self, error)
        tip = f"Your last call, `{call}`, gave `{result!r}`. {run.trouble.tip}".strip()
        return Unusable(run.problem, replace(run.trouble, tip=tip))

    def _strict(self, program: Program, calls: _Calls) -> Program:
        """The function under test, refusing arguments that are not in the agreed form."""
        params, card_lists = self.subject.params, self.subject.card_lists

        def under_test(*args: Any, **named: Any) -> Any:
            args += tuple(named[param] for param in params[len(args) :] if param in named)
            if len(args) != len(params):
                raise TypeError(f"call it as {self.subject.signature}")
            for place in card_lists:
                if not set(args[place]).issubset(CARD_NAMES):
                    raise ValueError(_why_not_cards(args[place]))
            calls.count += 1
            result = program(*args)
            calls.last = args, result
            return result

        return under_test

    def judge(self, run: Run, rules: object = None) -> Report:
        targets = self.targets(rules)
        if run.stopped or len(run.outcomes) != len(targets) + 2:  # The right one runs twice.
            return run.report(self.name, run.stopped or FAILED)
        first, *verdicts, last = run.outcomes
        accepts_right = first == last == _ACCEPTED
        survivors = [m for m, said in zip(targets, verdicts, strict=True) if said != _REJECTED]
        # Tests that reject everything have caught nothing.
        caught = len(targets) - len(survivors) if accepts_right else 0
        if not accepts_right:
            cause = Cause.REJECTS_RIGHT
            message = f"Your tests reject a right `{self.subject.name}`. {run.problem}"
        elif survivors:
            cause = Cause.SURVIVORS
            message = f"Your tests catch {caught} of {len(targets)} wrong programs."
            if not caught:
                message += " To catch one, `assert` on a case that it gets wrong."
        else:
            cause = Cause.NONE
            message = "Your tests accept the right function and catch every wrong one."
        return Report(
            self.name,
            FAILED if cause else PASSED,
            message,
            f"your tests on a right `{self.subject.name}` and {len(targets)} wrong ones",
            (KindResult(CAUGHT, caught, len(targets)),),
            cause=cause,
            trouble=run.trouble,
            survivors=tuple(survivors) if accepts_right else (),
            printed=run.printed,
        )

    # For a class

    @property
    def briefing(self) -> list[str]:
        return [
            self.task,
            "Your tests must accept a right function and reject several wrong ones.",
            f"What `{self.subject.signature}` does: {self.subject.task}",
        ]

    @property
    def credit_rule(self) -> str:
        return (
            "Your tests earn marks for each wrong program that they catch, but none if they reject "
            "the right one."
        )

    def credit(self, report: Report, rules: object = None) -> Credit:
        return Credit(sum(kind.passed / kind.total for kind in report.kinds))

    def house_cases(self, rules: object) -> dict[str, int]:
        return self.subject.house_cases(self.rules_in_force(rules))

    def showcase(
        self, key: str, rules: object, report: Report, shown: Container[Rows] = ()
    ) -> Showcase:
        mistake = next(known for known in self.subject.mistakes if known.key == key)
        return self.subject.showcase(key, rules, report, shown)._replace(
            what=f"Tests that miss a program that {mistake.name}",
            advice="Test this case to catch it.",
        )


def is_a_failed_test(error: BaseException) -> bool:
    """A failed `assert`, or what `pytest.fail` and `pytest.raises` raise, which is no Exception."""
    return isinstance(error, AssertionError) or not isinstance(error, Exception)


def _why_not_cards(given: Any) -> str:
    if isinstance(given, str):
        return f"expected a list like ['Th', '9c'], but got the string {quote(given)}"
    culprit = next(item for item in given if item not in CARD_NAMES)
    try:
        return f"{quote(culprit)} should be written '{Card(str(culprit))}'"
    except CardError:
        return f"{quote(culprit)} is not a card: expected a list like ['Th', '9c']"

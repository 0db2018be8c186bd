"""Write the tests: they must accept a right function and catch the known mistakes."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from cardlib.cards import quote
from cardlib.checker.calls import Unusable, describe_exception, run_calls
from cardlib.checker.exercise import CodeExercise, Mistake, Program, Run
from cardlib.checker.kinds.function import FunctionExercise
from cardlib.checker.report import FAILED, PASSED, KindResult, Report
from cardlib.ui.answer_forms import CARD_NAMES, call_text

_ACCEPTED, _REJECTED = "accepted", "rejected"
_CARD_LISTS = {"hand", "hand_a", "hand_b", "played", "cards"}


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
        rules = self.rules_in_force(rules)

        def ask(mistakes: tuple[Mistake, ...]) -> str:
            last_call: list[Any] = []
            try:
                answer(self._strict(self.subject.program(rules, *mistakes), last_call))
            except (RecursionError, MemoryError, NotImplementedError):
                raise
            except Exception as error:
                if not mistakes and last_call and isinstance(error, AssertionError):
                    args, result = last_call
                    call = call_text(self.subject.name, args)
                    said = describe_exception(self, error)
                    raise Unusable(
                        f"{said}\nYour last call, `{call}`, gave `{result!r}`."
                    ) from None
                if not mistakes:
                    raise
                return _REJECTED
            return _ACCEPTED

        # The right function comes last too, so that counting calls tells nothing.
        programs = [(), *((mistake,) for mistake in self.targets(rules)), ()]
        return run_calls(self, answer, ask, programs)

    def _strict(self, program: Program, last_call: list[Any]) -> Program:
        """The function under test, refusing arguments that are not in the agreed form."""
        params = self.subject.params

        def under_test(*args: Any, **named: Any) -> Any:
            args += tuple(named[param] for param in params[len(args) :] if param in named)
            if len(args) != len(params):
                raise TypeError(f"call it as {self.subject.signature}")
            for param, arg in zip(params, args, strict=True):
                if param in _CARD_LISTS and not CARD_NAMES.keys() >= set(arg):
                    raise ValueError(f"expected a list like ['Th', '9c'], but got {quote(arg)}")
            last_call[:] = args, program(*args)
            return last_call[1]

        return under_test

    def judge(self, run: Run, rules: object = None) -> Report:
        targets = self.targets(rules)
        if run.stopped or len(run.answers) != len(targets) + 2:
            return Report(self.name, run.stopped or FAILED, run.problem, printed=run.printed)
        first, *verdicts, last = run.answers
        fair = first == last == _ACCEPTED
        survivors = [m for m, said in zip(targets, verdicts, strict=True) if said != _REJECTED]
        # Tests that reject everything have caught nothing.
        caught = len(targets) - len(survivors) if fair else 0
        kinds = (KindResult("known mistakes caught", caught, len(targets)),)

        listed = [f"a program that {mistake.name}" for mistake in survivors] if fair else []
        if not fair:
            message = f"Your tests reject a right `{self.subject.name}`. {run.problem}"
        elif not survivors:
            message = "Your tests accept the right function and catch every wrong one."
        else:
            message = f"Your tests catch {caught} of {len(targets)} wrong programs. "
            message += "" if caught else "A test must fail, as `assert` does, on a wrong answer. "
            message += "These survive:"
        return Report(
            self.name,
            PASSED if fair and not survivors else FAILED,
            message,
            f"your tests on a right `{self.subject.name}` and {len(targets)} wrong ones",
            kinds,
            survivors=tuple(listed),
            printed=run.printed,
        )

"""Write the function: its outcomes are compared with the right ones, case by case."""

from collections import Counter, defaultdict
from collections.abc import Container, Iterable
from dataclasses import dataclass, replace
from functools import cache
from typing import Any, Self

from cardtutor.checker import credit, examples, hidden, judging, repeated_calls
from cardtutor.checker.arguments import as_called
from cardtutor.checker.calls import run_calls
from cardtutor.checker.case_exercise import CaseExercise
from cardtutor.checker.credit import CreditBy
from cardtutor.checker.exercise import Args, Credit, Run, Showcase
from cardtutor.checker.outcome import Outcome, agree, single_answers
from cardtutor.checker.report import FAILED, Failure, Report, Rows, Step
from cardtutor.checker.tips import forgotten_call


@dataclass(frozen=True, kw_only=True, eq=False)
class FunctionExercise(CaseExercise):
    credit_by: CreditBy = CreditBy.KINDS
    is_a_teachers: bool = False  # As against one of the course's.
    with_hidden: "FunctionExercise | None" = None  # The exercise as it is marked, if that differs.

    def run(self, answer: Any, rules: object = None) -> Run:
        arguments = (case.args for case in self.cases_under(rules).all)
        run = run_calls(self, answer, self.asker(answer), arguments)
        run = repeated_calls.with_repeats(self, answer, run, rules)
        # Where printing is the task, each outcome holds its own output, and none of it is stray.
        return replace(run, printed="") if self.compared.prints else run

    def judge(self, run: Run, rules: object = None) -> Report:
        return judging.judge(self, run, rules)

    def check(self, answer: Any, rules: object = None) -> Report:
        """Here, beside the learner's code, a report can say more than `judge` alone can."""
        run = self.run(answer, rules)
        report = self.judge(run, rules)
        report = replace(report, next_step=self.next_step(report))
        if report.passed:
            return report
        remark = forgotten_call(answer)
        if report.status == FAILED:
            remark = remark or repeated_calls.state_remark(answer, report)
            report = repeated_calls.with_printed(self, answer, report, run, rules)
        return replace(report, remark=remark)

    def next_step(self, report: Report) -> Step | None:
        if report.failure is None:
            return super().next_step(report)
        return Step("To watch your code on this case, run", "trace", f'"{self.name}"', True)

    def rows(self, args: Args) -> Rows:
        rows = super().rows(args)
        if not self.is_a_teachers:
            return rows
        # A teacher's task speaks of `n` or `maxLen`, and may have both an `n` and an `N`.
        return tuple((param, shown) for param, (_, shown) in zip(self.params, rows, strict=False))

    # For a class

    def for_self_checks(self) -> Self:
        """The exercise without its hidden cases."""
        cases = self.cases_under(None)
        if not cases.hidden:
            return self
        shown = hidden.shown_only(cases)
        return replace(self, cases=lambda _: shown, returns=self.form, with_hidden=self)

    @property
    def credit_rule(self) -> str:
        if self.credit_by is CreditBy.KINDS:
            return super().credit_rule
        return credit.BY_CASES if self.credit_by is CreditBy.CASES else credit.ALL_OR_NOTHING

    def credit(self, report: Report, rules: object = None) -> Credit:
        was_judged = bool(report.kinds)
        if self.credit_by is CreditBy.KINDS or report.passed or not was_judged:
            return super().credit(report, rules)
        if self.credit_by is CreditBy.ALL:
            return Credit(0.0, credit.ALL_OR_NOTHING)
        return credit.scale_of(self).credit(report.missed)

    def prepare(self, rules: object) -> None:
        self.expected(rules)

    def read_run(self, text: str) -> Run:
        """The form reads each value again, so that the judge meets none of another shape."""
        run = super().read_run(text)
        outcomes = []
        for outcome in run.outcomes:
            if outcome.has_answer:
                try:
                    outcomes.append(
                        outcome._replace(value=self.form.outcome_of(outcome.value).value)
                    )
                except MemoryError:
                    raise ValueError("An answer has too many items.") from None
            else:
                outcomes.append(outcome)
        return replace(run, outcomes=tuple(outcomes))

    def lucky_kinds(self, rules: object) -> int:
        return _lucky_kinds(self, self.rules_in_force(rules))

    def example_call(self, rules: object = None) -> str:
        return examples.example_call(self, rules)

    def questions(self, rules: object, count: int, shown: Iterable[Rows] = ()) -> list[Failure]:
        return examples.questions(self, rules, count, shown)

    def house_cases(self, rules: object) -> dict[str, int]:
        return examples.house_cases(self, self.rules_in_force(rules))

    def showcase(
        self, key: str, rules: object, report: Report, shown: Container[Rows] = ()
    ) -> Showcase:
        mistake = next(known for known in self.mistakes if known.key == key)
        failure = examples.showing(self, rules, mistake, shown)
        what = f"A program that {mistake.name}"
        return Showcase(self.name, what, self.advice(mistake, rules), failure)


@cache
def _lucky_kinds(exercise: FunctionExercise, rules: object) -> int:
    """The most kinds that any constant gets right, or any argument handed back as it came."""
    by_kind: dict[str, list[tuple[Args, Outcome]]] = defaultdict(list)
    for case, right in zip(exercise.cases_under(rules).all, exercise.expected(rules), strict=True):
        by_kind[case.kind].append((case.args, right))

    kinds_by_constant: Counter[object] = Counter()
    for cases in by_kind.values():
        _, first_right = cases[0]
        fitting = {
            constant._replace(arguments=None).key
            for constant in single_answers(first_right)
            if all(agree(_as_a_constant(constant, args), right) for args, right in cases)
        }
        kinds_by_constant.update(fitting)
    scores = list(kinds_by_constant.values())

    for place in range(exercise.fewest_arguments):
        ask = exercise.asker(lambda *args, place=place: args[place])
        scores.append(
            sum(all(agree(ask(args), right) for args, right in cases) for cases in by_kind.values())
        )
    return max(scores, default=0)


def _as_a_constant(answer: Outcome, args: Args) -> Outcome:
    """A function that always gives this answer leaves its arguments as they came."""
    if answer.arguments is None:
        return answer
    return answer._replace(arguments=as_called(args))

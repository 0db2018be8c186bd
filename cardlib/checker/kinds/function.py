"""Write the function: its answers are compared with the right ones, case by case."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cache
from itertools import chain
from typing import Any

from cardlib.checker.calls import run_calls
from cardlib.checker.diagnosis import Diagnosis, probes
from cardlib.checker.exercise import Args, Cases, CodeExercise, Mistake, Program, Run
from cardlib.checker.patterns import pattern
from cardlib.checker.report import FAILED, PASSED, STOPPED, Failure, KindResult, Report, Rows
from cardlib.ui.answer_forms import (
    NOTHING,
    RAISED,
    UNREADABLE,
    Form,
    argument_rows,
    call_text,
)


@dataclass(frozen=True, kw_only=True, eq=False)
class FunctionExercise(CodeExercise):
    form: Form
    cases: Callable[[Any], Cases]  # From the house rules.
    rule: str | Callable[[Args, str, Any], str]  # From a case, the wrong answer and the rules.
    mistakes: tuple[Mistake, ...] = ()
    # Either a right program, beside mistakes that bring their own,
    reference: Program | None = None
    # or a faulty one, built from the house rules and the mistakes' keys, and right with none.
    faulty: Callable[[Any, frozenset[str]], Program] | None = None

    def program(self, rules: object, *mistakes: Mistake) -> Program:
        """The program that makes these mistakes and no others."""
        if self.faulty is None:
            program = mistakes[0].program if mistakes else self.reference
            assert program, f"{self.name} declares no program"
            return program
        rules = self.rules_in_force(rules)
        if settings := dict(mistake.setting for mistake in mistakes if mistake.setting):
            rules = replace(rules, **settings)
        return self.faulty(rules, frozenset(mistake.key for mistake in mistakes))

    def asker(self, function: Program) -> Callable[[Args], str]:
        """From a case's arguments to the function's answer as text."""
        read = self.form.read
        return lambda args: read(function(*[[*a] if type(a) is tuple else a for a in args]))

    def cases_under(self, rules: object) -> Cases:
        return _cases(self, self.rules_in_force(rules))

    def expected(self, rules: object) -> Sequence[str]:
        return _expected(self, self.rules_in_force(rules))

    def mistakes_under(self, rules: object, only: tuple[str, ...] = ()) -> Sequence[Mistake]:
        """The known mistakes, without those that are right under these house rules."""
        rules = self.rules_in_force(rules)
        wanted = [m for m in self._candidates(rules) if not only or m.key in only]
        return [mistake for mistake in wanted if _is_wrong(self, rules, mistake)]

    def run(self, answer: Any, rules: object = None) -> Run:
        arguments = (case.args for case in self.cases_under(rules).all)
        return run_calls(self, answer, self.asker(answer), arguments)

    def judge(self, run: Run, rules: object = None) -> Report:
        if run.stopped and run.stopped != STOPPED:
            return Report(self.name, run.stopped, run.problem, printed=run.printed)
        rules = self.rules_in_force(rules)
        (cases, tried), expected = self.cases_under(rules), self.expected(rules)
        given = run.answers[: len(cases)]
        failures = [index for index, answer in enumerate(given) if answer != expected[index]]
        totals = Counter(case.kind for case in cases)
        missed = Counter(cases[i].kind for i in chain(failures, range(len(given), len(cases))))
        kinds = tuple(KindResult(kind, n - missed[kind], n) for kind, n in totals.items())
        report = Report(self.name, PASSED, "Every answer is right.", tried, kinds)
        report = replace(report, printed=run.printed)

        if len(given) < len(cases):
            failure = self.failure(len(given), None, rules)
            stopped = f"{len(given) + 1:,} of the {len(cases):,} cases"
            return replace(
                report, status=STOPPED, message=run.problem, failure=failure, tried=stopped
            )
        if not failures:
            return report

        shown = given.index(RAISED) if RAISED in given else failures[0]
        named = Diagnosis(
            cases, given, expected, failures, lambda *m: self.mistaken_asker(rules, *m)
        ).among(self._candidates(rules))
        return replace(
            report,
            status=FAILED,
            message=self._message(run, given[shown], len(failures)),
            failure=self.failure(shown, given[shown], rules),
            mistake=", and ".join(mistake.name for mistake in named) or None,
            mistake_keys=tuple(mistake.key for mistake in named),
            advice=" ".join(mistake.advice_under(rules) for mistake in named),
            pattern="" if named else pattern(cases, given, failures),
        )

    def _candidates(self, rules: object) -> list[Mistake]:
        in_force = vars(rules).items() if rules else ()
        return [mistake for mistake in self.mistakes if mistake.setting not in in_force]

    def mistaken_asker(self, rules: object, *mistakes: Mistake) -> Callable[[Args], str]:
        ask = self.asker(self.program(rules, *mistakes))

        def ask_safely(args: Args) -> str:
            try:
                return ask(args)
            except Exception:  # Some known mistakes crash, as their authors' programs do.
                return RAISED

        return ask_safely

    def _message(self, run: Run, answer: str, failures: int) -> str:
        count = f"Wrong on {failures:,} of {len(run.answers):,} cases."
        if answer == RAISED:
            return f"{count} {run.problem}"
        if answer == NOTHING and run.printed:
            return f"Your function prints but returns nothing. `return` {self.form.expects}."
        if answer == NOTHING:
            return f"{count} Here your function returned `None`. Is a `return` missing?"
        if answer.startswith(UNREADABLE):
            return f"{count} It should return {self.form.expects}."
        return f"{count} The simplest is below."

    def failure(self, index: int, given: str | None, rules: object) -> Failure:
        args = self.cases_under(rules).all[index].args
        failure = Failure(self._rows(args), call=self._call(args))
        if given is None:
            return failure
        return replace(
            failure,
            given=self.form.show(given),
            expected=self.form.show(self.expected(rules)[index]),
            rule=self.rule_for(args, given, rules),
        )

    def rule_for(self, args: Args, given: str, rules: object) -> str:
        if isinstance(self.rule, str):
            return self.rule
        return self.rule(args, given, self.rules_in_force(rules))

    def _rows(self, args: Args) -> Rows:
        return argument_rows(self.params, args)

    def _call(self, args: Args) -> str:
        return call_text(self.name, args)


@cache
def _cases(exercise: FunctionExercise, rules: object) -> Cases:
    return exercise.cases(rules)


@cache
def _expected(exercise: FunctionExercise, rules: object) -> list[str]:
    ask = exercise.asker(exercise.program(rules))
    return [ask(case.args) for case in _cases(exercise, rules).all]


@cache
def _search_order(exercise: FunctionExercise, rules: object) -> list[int]:
    cases = _cases(exercise, rules).all
    return [*probes(cases, range(len(cases))), *range(len(cases))]


@cache
def _is_wrong(exercise: FunctionExercise, rules: object, mistake: Mistake) -> bool:
    cases, expected = _cases(exercise, rules).all, _expected(exercise, rules)
    ask = exercise.mistaken_asker(rules, mistake)
    return any(ask(cases[i].args) != expected[i] for i in _search_order(exercise, rules))

"""Write the function: its answers are compared with the right ones, case by case."""

import gc
from collections import Counter
from collections.abc import Callable, Container, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import cache, cached_property
from typing import Any

from cardlib.cards import SUIT_NAMES, Card, parse_cards, parse_suit
from cardlib.ui.answer_forms import (
    CARD_NAMES,
    RAISED,
    Form,
    argument_rows,
    as_case,
    as_passed,
    call_text,
    form_of,
)
from cardtutor.checker import examples, judging
from cardtutor.checker.calls import run_calls
from cardtutor.checker.diagnosis import probes
from cardtutor.checker.exercise import LONGEST_TEXT, Args, Cases, CodeExercise, Run, Showcase
from cardtutor.checker.features import Features, masks, of_arguments
from cardtutor.checker.mistake import Mistake, Program
from cardtutor.checker.report import (
    Failure,
    Report,
    Rows,
    Step,
)
from cardtutor.checker.tips import forgotten_call


@dataclass(frozen=True, kw_only=True, eq=False)
class FunctionExercise(CodeExercise):
    cases: Callable[[Any], Cases]  # From the house rules.
    returns: Form | None = None  # By default, whatever the right answers are.
    # From a case, the wrong answer (None on paper) and the house rules.
    rule: str | Callable[[Args, Any, Any], str] = ""
    features: Callable[[Sequence[Args], Any], Features] | None = None  # Else, of the arguments.
    valid: Program | None = None  # Raises CardError on arguments that the task does not cover.
    # Either a right program, beside mistakes that bring their own,
    reference: Program | None = None
    # or a faulty one, built from the house rules and the mistakes' keys, and right with none.
    faulty: Callable[[Any, frozenset[str]], Program] | None = None

    @cached_property
    def form(self) -> Form:
        cases = self.cases_under(None).all if self.returns is None else ()
        return self.returns or form_of(self.program(None)(*as_passed(c.args)) for c in cases)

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
        return lambda args: read(function(*as_passed(args)))

    def _trusting_asker(self, program: Program) -> Callable[[Args], str]:
        """Quicker, for a game's faulty program, which leaves its arguments as they are."""
        read = self.form.read
        return lambda args: read(program(*args))

    def mistaken_asker(self, rules: object, *mistakes: Mistake) -> Callable[[Args], str]:
        """The same for the program that makes these mistakes. With none, the right answers."""
        program = self.program(rules, *mistakes)
        ask = self._trusting_asker(program) if self.faulty else self.asker(program)

        def ask_safely(args: Args) -> str:
            try:
                return ask(args)
            except Exception:  # Some known mistakes crash, as their authors' programs do.
                return RAISED

        return ask_safely if mistakes else ask

    @cached_property
    def card_lists(self) -> list[int]:
        """The places of the arguments that are lists of cards."""
        sample = zip(*(case.args for case in self.cases_under(None).all[-20:]), strict=True)
        return [
            place
            for place, args in enumerate(sample)
            if any(args) and all(type(a) is tuple and CARD_NAMES.keys() >= set(a) for a in args)
        ]

    def read_arguments(self, typed: Sequence[Any]) -> Args:
        """A case from what a person typed, with cards in any spelling. May raise CardError."""

        def read(place: int, value: Any, like: Any) -> Any:
            if place in self.card_lists:
                return parse_cards(value)
            if like in SUIT_NAMES.values():
                return SUIT_NAMES[parse_suit(value)]
            return Card(str(value)) if like in CARD_NAMES else value

        pairs = enumerate(zip(typed, self.cases_under(None).all[-1].args, strict=True))
        args = as_case(read(place, value, like) for place, (value, like) in pairs)
        if self.valid:
            self.valid(*args)
        return args

    def cases_under(self, rules: object) -> Cases:
        return _cases(self, self.rules_in_force(rules))

    def expected(self, rules: object) -> Sequence[str]:
        return _expected(self, self.rules_in_force(rules))

    def mistakes_under(self, rules: object, only: tuple[str, ...] = ()) -> Sequence[Mistake]:
        """The known mistakes, without those that are right under these house rules."""
        rules = self.rules_in_force(rules)
        wanted = [m for m in self.suspects(rules) if not only or m.key in only]
        return [mistake for mistake in wanted if _is_wrong(self, rules, mistake)]

    def run(self, answer: Any, rules: object = None) -> Run:
        arguments = (case.args for case in self.cases_under(rules).all)
        return run_calls(self, answer, self.asker(answer), arguments)

    def check(self, answer: Any, rules: object = None) -> Report:
        report = super().check(answer, rules)
        return report if report.passed else replace(report, remark=forgotten_call(answer))

    def next_step(self, report: Report) -> Step | None:
        if report.failure is None:
            return super().next_step(report)
        return Step("To watch your code on this case, run", "trace", f'"{self.name}"', True)

    def judge(self, run: Run, rules: object = None) -> Report:
        with _no_collection():
            return judging.judge(self, run, rules)

    def described(self, rules: object) -> Features:
        cases = [case.args for case in self.cases_under(rules).all]
        if self.features:
            return self.features(cases, self.rules_in_force(rules))
        return of_arguments(self.params, cases)

    def facts(self, rules: object) -> tuple[Features, dict[str, int]]:
        """The features, and the cases of which each fact is true."""
        return _facts(self, self.rules_in_force(rules))

    def suspects(self, rules: object) -> list[Mistake]:
        """The known mistakes, without those that only follow a house rule which is in force."""
        in_force = vars(rules).items() if (rules := self.rules_in_force(rules)) else ()
        return [mistake for mistake in self.mistakes if mistake.setting not in in_force]

    def failure(self, index: int, given: str | None, rules: object) -> Failure:
        args = self.cases_under(rules).all[index].args
        failure = Failure(self.rows(args), call=self.call(args), index=index)
        if given is None:
            return failure
        return replace(
            failure,
            given=self.form.show(given),
            expected=self.form.show(self.expected(rules)[index]),
            rule=self.rule_for(args, given, rules),
        )

    def rule_for(self, args: Args, given: str | None, rules: object) -> str:
        if isinstance(self.rule, str):
            return self.rule
        return self.rule(args, given, self.rules_in_force(rules))

    def rows(self, args: Args) -> Rows:
        return argument_rows(self.params, args)

    def call(self, args: Args) -> str:
        return call_text(self.name, args)

    # For a class

    def lucky_kinds(self, rules: object) -> int:
        return _lucky_kinds(self, self.rules_in_force(rules))

    def longest_answer(self, rules: object = None) -> int:
        return LONGEST_TEXT + max(map(len, self.expected(rules)))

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


@contextmanager
def _no_collection() -> Iterator[None]:
    """Many small tuples set Python's collector off again and again, with nothing to find."""
    was_on = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_on:
            gc.enable()


@cache
@_no_collection()
def _cases(exercise: FunctionExercise, rules: object) -> Cases:
    return exercise.cases(rules)


@cache
def _expected(exercise: FunctionExercise, rules: object) -> list[str]:
    ask = exercise.mistaken_asker(rules)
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


@cache
def _lucky_kinds(exercise: FunctionExercise, rules: object) -> int:
    """Under any constant, or any argument handed back as it came."""
    cases = list(zip(_cases(exercise, rules).all, _expected(exercise, rules), strict=True))
    answers = {(case.kind, answer) for case, answer in cases}
    kinds = Counter(kind for kind, _ in answers)
    scores = list(Counter(answer for kind, answer in answers if kinds[kind] == 1).values())
    for place in range(len(exercise.params)):
        ask = exercise.asker(lambda *args, place=place: args[place])
        missed: set[str] = set()
        missed.update(c.kind for c, right in cases if c.kind not in missed and ask(c.args) != right)
        scores.append(len(kinds) - len(missed))
    return max(scores, default=0)


@cache
def _facts(exercise: FunctionExercise, rules: object) -> tuple[Features, dict[str, int]]:
    features = exercise.described(rules)
    return features._replace(facets=()), masks(features.facets)

"""An exercise made of cases, with the right outcome of each and that of each known mistake.

judging.py and examples.py work from this, and kinds/function.py puts the three together.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cache, cached_property
from itertools import chain
from typing import Any

from cardlib.cards import SUIT_NAMES, Card, parse_cards, parse_suit
from cardtutor.checker import compared_words
from cardtutor.checker.argument_facts import argument_columns, of_arguments, of_left_out
from cardtutor.checker.arguments import (
    Args,
    are_all_cards,
    argument_rows,
    as_case,
    call_text,
    spells_cards,
    with_defaults,
)
from cardtutor.checker.compared import Asker as Asker
from cardtutor.checker.compared import Compared
from cardtutor.checker.diagnosis import sample_of
from cardtutor.checker.exercise import Cases, CodeExercise
from cardtutor.checker.explanations import Explainers, Explanations, work_out
from cardtutor.checker.features import Features
from cardtutor.checker.forms import DATA, Form, form_of
from cardtutor.checker.known_facts import KnownFacts
from cardtutor.checker.mistake import Mistake, Program
from cardtutor.checker.outcome import Outcome, agree
from cardtutor.checker.report import Failure, Rows, Shown


@dataclass(frozen=True, kw_only=True, eq=False)
class CaseExercise(CodeExercise):
    cases: Callable[[Any], Cases]  # From the house rules.
    returns: Form | None = None  # By default, whatever the right answers are.
    compared: Compared = Compared()  # noqa: RUF009 - frozen
    defaults: tuple[str, ...] = ()  # Of the last parameters, as Python writes them.
    # From a case, the wrong outcome (None on paper) and the house rules.
    rule: str | Callable[[Args, Outcome | None, Any], str] = ""
    # What findings are made of: either a game's features, from the cases and the house rules,
    features: Callable[[Sequence[Args], Any], Features] | None = None
    # or what the author's functions say, together with general facts about the arguments.
    explainers: Explainers = Explainers()  # noqa: RUF009 - a tuple
    valid: Program | None = None  # Raises CardError on arguments that the task does not cover.
    # Either a right program, beside mistakes that bring their own,
    reference: Program | None = None
    # or a faulty one, built from the house rules and the mistakes' keys, and right with none.
    faulty: Callable[[Any, frozenset[str]], Program] | None = None

    # The task

    @property
    def signature(self) -> str:
        required = self.params[: self.fewest_arguments]
        optional = zip(self.params[self.fewest_arguments :], self.defaults, strict=True)
        params = [*required, *(f"{param}={default}" for param, default in optional)]
        return f"{self.name}({', '.join(params)})"

    @property
    def fewest_arguments(self) -> int:
        return len(self.params) - len(self.defaults)

    @property
    def question(self) -> str:
        return compared_words.question(self.compared, self.expected(None))

    # Cases and their outcomes

    def cases_under(self, rules: object) -> Cases:
        return _cases(self, self.rules_in_force(rules))

    def expected(self, rules: object) -> Sequence[Outcome]:
        """The right outcome of each case."""
        return _expected(self, self.rules_in_force(rules))

    @cached_property
    def form(self) -> Form:
        if self.returns:
            return self.returns
        ask = self.compared.asker(self.program(None), DATA)
        outcomes = (ask(case.args) for case in self.cases_under(None).all)
        return form_of(outcome.value for outcome in outcomes if not outcome.raised)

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

    def asker(self, function: Program) -> Asker:
        """An exception that the exercise does not declare is left to the caller."""
        return self.compared.asker(function, self.form)

    def mistaken_asker(self, rules: object, *mistakes: Mistake) -> Asker:
        """The asker of the program that makes these mistakes. With none, of the right program."""
        ask = self.asker(self.program(rules, *mistakes))

        def ask_safely(args: Args) -> Outcome:
            try:
                return ask(args)
            except Exception as error:  # Some known mistakes crash, as their authors' programs do.
                return Outcome(raised=type(error).__name__)

        return ask_safely if mistakes else ask

    # Known mistakes, and facts for findings

    def suspects(self, rules: object) -> list[Mistake]:
        """The known mistakes, without those that only follow a house rule which is in force."""
        rules = self.rules_in_force(rules)
        settings = vars(rules).items() if rules else ()
        return [mistake for mistake in self.mistakes if mistake.setting not in settings]

    def mistakes_under(self, rules: object, only: tuple[str, ...] = ()) -> Sequence[Mistake]:
        """The known mistakes, without those that are right under these house rules."""
        rules = self.rules_in_force(rules)
        wanted = [mistake for mistake in self.suspects(rules) if not only or mistake.key in only]
        return [mistake for mistake in wanted if _is_wrong(self, rules, mistake)]

    @cached_property
    def explanations(self) -> Explanations:
        """What the exercise's author says of each case."""
        if self.explainers == Explainers():
            return Explanations()
        cases = [case.args for case in self.cases_under(None).all]
        return work_out(self.name, self.explainers, cases, self.expected(None), self.form)

    def known_facts(self, rules: object) -> KnownFacts:
        return _known_facts(self, self.rules_in_force(rules))

    # Cards

    @cached_property
    def is_about_cards(self) -> bool:
        """Does "2c" mean a card here? It does if one parameter, or the answer, is always cards."""
        if self.game:
            return True
        columns = zip(*(case.args for case in self.cases_under(None).all), strict=True)
        if any(map(are_all_cards, columns)):
            return True
        return are_all_cards(outcome.value for outcome in self.expected(None))

    @cached_property
    def card_lists(self) -> list[int]:
        """The places of the arguments that are lists of cards."""
        if not self.is_about_cards:
            return []
        last_cases = self.cases_under(None).all[-20:]
        columns = zip(*(case.args for case in last_cases), strict=True)
        return [
            place
            for place, column in enumerate(columns)
            if all(isinstance(argument, tuple) for argument in column) and are_all_cards(column)
        ]

    def read_arguments(self, typed: Sequence[Any]) -> Args:
        """A case from what a person typed, with cards in any spelling. May raise CardError."""
        examples = self.cases_under(None).all[-1].args
        values: list[Any] = []
        for place, (value, example) in enumerate(zip(typed, examples[: len(typed)], strict=True)):
            if place in self.card_lists:
                values.append(parse_cards(value))
            elif self.is_about_cards and example in SUIT_NAMES.values():
                values.append(SUIT_NAMES[parse_suit(value)])
            elif self.is_about_cards and isinstance(example, str) and spells_cards(example):
                values.append(Card(str(value)))
            else:
                values.append(value)
        args = with_defaults(as_case(values), len(self.params), self.defaults)
        if self.valid:
            self.valid(*args)
        return args

    # Showing a case

    def show(self, outcome: Outcome) -> Shown:
        if outcome.printed is None and outcome.arguments is None:
            return self.form.show(outcome, self.is_about_cards)
        return compared_words.in_lines(outcome, self.params, str(self.form.show(outcome)))

    def in_words(self, outcome: Outcome) -> str:
        """Completes "`f(3)` ...", as in "returns `9`"."""
        return compared_words.in_words(outcome, self.params)

    def rows(self, args: Args) -> Rows:
        labels = self.game.labels if self.game else None
        return argument_rows(self.params, args, self.is_about_cards, labels)

    def call(self, args: Args) -> str:
        return call_text(self.name, args)

    def rule_for(self, args: Args, given: Outcome | None, rules: object) -> str:
        if isinstance(self.rule, str):
            return self.rule
        return self.rule(args, given, self.rules_in_force(rules))

    def failure(self, index: int, given: Outcome | None, rules: object) -> Failure:
        """One case to show. `given` is None if the call never came to an end."""
        args = self.cases_under(rules).all[index].args
        failure = Failure(self.rows(args), call=self.call(args), index=index)
        if given is None:
            return failure
        return replace(
            failure,
            given=self.show(given),
            expected=self.show(self.expected(rules)[index]),
            rule=self.rule_for(args, given, rules),
            meaning=self.explanations.meaning_of(index, given),
            parts=self.explanations.in_parts(index),
        )


# Each of these is worked out once for an exercise under one set of house rules.


@cache
def _cases(exercise: CaseExercise, rules: object) -> Cases:
    return exercise.cases(rules)


@cache
def _expected(exercise: CaseExercise, rules: object) -> list[Outcome]:
    ask = exercise.mistaken_asker(rules)
    return [ask(case.args) for case in _cases(exercise, rules).all]


@cache
def _probes(exercise: CaseExercise, rules: object) -> list[int]:
    cases = _cases(exercise, rules).all
    return sample_of(cases, range(len(cases)))


@cache
def _is_wrong(exercise: CaseExercise, rules: object, mistake: Mistake) -> bool:
    cases, expected = _cases(exercise, rules).all, _expected(exercise, rules)
    ask = exercise.mistaken_asker(rules, mistake)
    # A sample of every kind comes first, since it shows most mistakes at once.
    indexes = chain(_probes(exercise, rules), range(len(cases)))
    return not all(agree(ask(cases[index].args), expected[index]) for index in indexes)


@cache
def _known_facts(exercise: CaseExercise, rules: object) -> KnownFacts:
    listed, expected = exercise.cases_under(rules), exercise.expected(rules)
    cases = [case.args for case in listed.all]
    if exercise.features:
        features = exercise.features(cases, rules)
        return KnownFacts(listed, expected, features, exercise.form, exercise.show)

    # The author's own facts come first, so that they are preferred.
    own = exercise.explanations.features(cases)
    columns = argument_columns(exercise.params, cases)
    aspects = [
        *own.aspects,
        *of_left_out(exercise.params, cases),
        *of_arguments(columns, exercise.is_about_cards),
    ]
    features = own._replace(aspects=aspects)
    return KnownFacts(listed, expected, features, exercise.form, exercise.show, columns)

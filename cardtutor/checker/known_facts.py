"""Gathers all that findings need to know about an exercise's cases, before any answer is seen."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from operator import eq

from cardtutor.checker import case_sets
from cardtutor.checker.argument_facts import (
    FEW_VALUES,
    RIGHT_ANSWER,
    of_answer_lengths,
    of_values,
)
from cardtutor.checker.case_sets import CaseSet
from cardtutor.checker.exercise import Case, Cases
from cardtutor.checker.features import (
    Aspect,
    Column,
    FactTable,
    Features,
    Relevance,
    one_for_each,
    tabulate,
)
from cardtutor.checker.forms import Form
from cardtutor.checker.outcome import Outcome
from cardtutor.checker.report_parts import Phrase
from cardtutor.checker.symptoms import Describer
from cardtutor.checker.values import AnyOf


@dataclass
class KnownFacts:
    listed: Cases
    expected: Sequence[Outcome]
    features: Features
    form: Form
    show: Callable[[Outcome], object]  # An answer, in the exercise's own spelling.
    # The arguments, if the exercise has no facts of its own. Its numbers and right answers are
    # then searched for patterns too.
    plain_columns: Sequence[Column] = ()
    _chances: dict[str, CaseSet] = field(default_factory=dict)

    @property
    def cases(self) -> Sequence[Case]:
        return self.listed.all

    @cached_property
    def aspects(self) -> list[Aspect]:
        """The exercise's features, and then facts about the right answer."""
        aspects = list(self.features.aspects)
        raised = [right.raised or None for right in self.expected]
        raises = {name: f"it should raise `{name}`" for name in dict.fromkeys(raised) if name}
        aspects.append(Aspect(raised, one_for_each("should raise", raises, eq, Relevance.CENTRAL)))

        if self._few_answers:
            # A right answer's number stands for it, since its spelling is wording.
            numbers = {key: number for number, key in enumerate(self._few_answers)}
            texts = {
                numbers[key]: f"{RIGHT_ANSWER.text} is {shown}"
                for key, shown in self._few_answers.items()
            }
            values = [numbers.get(right.key) for right in self.expected]
            aspects.append(Aspect(values, one_for_each(RIGHT_ANSWER.key, texts, eq)))
        elif self.plain_columns and not self._has_choices:
            aspects += of_values(Column(RIGHT_ANSWER, self._right_values))
            aspects += of_answer_lengths(self._right_values, self.plain_columns)
        return aspects

    @cached_property
    def table(self) -> FactTable:
        return tabulate(self.aspects)

    @cached_property
    def _right_values(self) -> list[object]:
        return [right.value for right in self.expected]

    @cached_property
    def _has_choices(self) -> bool:
        """Do some cases have several right answers? Then there is no "the right answer"."""
        return any(isinstance(value, AnyOf) for value in self._right_values)

    @cached_property
    def _few_answers(self) -> dict[Hashable, str]:
        """Each right answer by its key, if they are few enough to name."""
        if self._has_choices:
            return {}
        answers: dict[Hashable, Outcome] = {}
        for right in self.expected:
            if right.printed is not None or right.arguments is not None:
                return {}  # The value is only a part of what is judged.
            if not right.raised:
                answers[right.key] = right
            if len(answers) > FEW_VALUES:
                return {}
        return {key: self._spelt(right.value) for key, right in answers.items()}

    def _spelt(self, value: object) -> str:
        return str(self.show(Outcome(value))) or "no cards"

    @cached_property
    def describer(self) -> Describer:
        choices = {Outcome(choice).key: self._spelt(choice) for choice in self.form.choices}
        return Describer(self.form, self.features.symptoms, choices | self._few_answers)

    @cached_property
    def by_difficulty(self) -> list[CaseSet]:
        """All the cases, in groups from the easiest to the hardest: see Features.harder."""
        by_key = {fact.key: cases for fact, cases in self.table.items()}
        left = case_sets.all_cases(len(self.cases))
        hardest_first = []
        for key in reversed(self.features.harder):
            hardest_first.append(left & by_key[key])
            left &= ~by_key[key]
        return [left, *reversed(hardest_first)]

    @cached_property
    def kinds(self) -> dict[Phrase, CaseSet]:
        indexes = defaultdict(list)
        for index, case in enumerate(self.cases):
            indexes[case.kind].append(index)
        kinds = {}
        for kind, of_kind in indexes.items():
            text = f'the case is of the kind "{self.listed.labels.get(kind, kind)}"'
            kinds[Phrase(f"kind={kind}", text)] = case_sets.from_indexes(of_kind, len(self.cases))
        return kinds

    def chances_of(self, meaning_key: str) -> CaseSet:
        """The cases in which some wrong answer would have this meaning."""
        assert self.features.meanings
        if meaning_key not in self._chances:
            cases = self.features.meanings.possible_in(meaning_key, self._right_values)
            self._chances[meaning_key] = cases
        return self._chances[meaning_key]

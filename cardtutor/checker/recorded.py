"""An exercise as plain data, which can be checked and marked without its author's code."""

import base64
import json
import zlib
from collections.abc import Iterable, Sequence
from dataclasses import asdict, dataclass, replace
from functools import cached_property
from itertools import chain, zip_longest
from random import Random
from typing import Any, NamedTuple, Self

from cardtutor.checker import compared_words, hidden, outcome_json, recorded_v1
from cardtutor.checker.arguments import Literal
from cardtutor.checker.case_exercise import Asker
from cardtutor.checker.catalogue import DeclarationError
from cardtutor.checker.compared import Compared
from cardtutor.checker.credit import FEW_ANSWERS, CreditBy
from cardtutor.checker.exercise import Case, Cases, Worked
from cardtutor.checker.explanations import Explanations
from cardtutor.checker.forms import DATA, NUMBER, TRUTH, one_of
from cardtutor.checker.kinds.function import FunctionExercise
from cardtutor.checker.mistake import Mistake
from cardtutor.checker.outcome import Outcome, agree

VERSION = 2
_FORMS = {"truth": TRUTH, "number": NUMBER, "data": DATA}
_KEPT_BACK = "# Your teacher has the worked answer to this exercise."


class RecordedMistake(NamedTuple):
    key: str
    name: str
    advice: str
    answers: Sequence[Outcome]


@dataclass(frozen=True)
class Recording:
    """`cases`, `kinds` and each list of answers run side by side."""

    name: str
    params: Sequence[str]
    task: str
    hints: Sequence[str]
    rule: str
    may_use: Sequence[str]
    form: str | Sequence[str]  # A key of _FORMS, or the words that may be answered.
    tried: str
    example: str
    cases: Sequence[Sequence[Any]]  # An argument that is a Literal is {"text": ...}.
    kinds: Sequence[str]
    answers: Sequence[Outcome]
    mistakes: Sequence[RecordedMistake]
    worked: Sequence[str]  # The code, then the reasons.
    is_sample: bool = False  # Of the cases that are marked.
    # The version that first packed it. Packing it again keeps this, so that marks can stay as set.
    first_version: int = VERSION
    explanations: Explanations = Explanations()  # noqa: RUF009 - frozen
    compared: Compared = Compared()  # noqa: RUF009 - frozen
    defaults: Sequence[str] = ()
    credit: str = CreditBy.KINDS  # Version 1 had no other rule.
    hidden: int = 0  # So many cases at the end are tried only in marking.

    @classmethod
    def of(cls, exercise: FunctionExercise) -> Self:
        forms = {form: key for key, form in _FORMS.items()}
        form = exercise.form.choices or forms.get(exercise.form)
        if not form or not isinstance(exercise.rule, str) or exercise.follows_house_rules:
            raise DeclarationError(f"{exercise.name}: it uses an option that is the course's own.")
        cases, worked = exercise.cases_under(None), exercise.worked()
        arguments = [case.args for case in cases.all]
        return cls(
            name=exercise.name,
            params=exercise.params,
            task=exercise.task,
            hints=exercise.hints,
            rule=exercise.rule,
            may_use=exercise.may_use,
            form=form,
            tried=cases.tried,
            example=exercise.example_call(),
            cases=[[vars(a) if type(a) is Literal else a for a in args] for args in arguments],
            kinds=[case.kind for case in cases.all],
            answers=_without_messages(exercise.expected(None)),
            mistakes=[
                RecordedMistake(
                    mistake.key,
                    mistake.name,
                    mistake.advice,
                    answers=_without_messages(
                        map(exercise.mistaken_asker(None, mistake), arguments)
                    ),
                )
                for mistake in exercise.mistakes
            ],
            worked=[worked.code, *worked.why],
            explanations=exercise.explanations,
            compared=exercise.compared,
            defaults=exercise.defaults,
            credit=exercise.credit_by,
            hidden=cases.hidden,
        )

    def pack(self) -> str:
        """One line of ASCII, which keeps the answers from a glance but is no secret."""
        data = {"version": VERSION, **vars(self)}
        data["compared"] = asdict(self.compared)
        data["answers"] = list(map(outcome_json.to_data, self.answers))
        data["mistakes"] = [
            mistake._asdict() | {"answers": list(map(outcome_json.to_data, mistake.answers))}
            for mistake in self.mistakes
        ]
        data["explanations"] = self.explanations.to_data()
        text = json.dumps(data, separators=(",", ":"))
        return base64.b64encode(zlib.compress(text.encode())).decode()

    @classmethod
    def unpack(cls, packed: str) -> Self:
        try:
            data = json.loads(zlib.decompress(base64.b64decode(packed)))
        except (ValueError, zlib.error):
            raise DeclarationError("An exercise's packed data was changed or cut short.") from None
        version = data.pop("version")
        if version not in (1, VERSION):
            raise DeclarationError("This exercise was packed by a newer cardlib. Upgrade yours.")

        def outcomes(stored: Sequence[Any]) -> list[Outcome]:
            if version == 1:
                return [recorded_v1.read_answer(text, data["form"]) for text in stored]
            return [outcome_json.from_data(answer) for answer in stored]

        data.setdefault("first_version", version)
        data["compared"] = Compared(**data.get("compared", {}))
        data["answers"] = outcomes(data["answers"])
        data["mistakes"] = [
            RecordedMistake(each["key"], each["name"], each["advice"], outcomes(each["answers"]))
            for each in data["mistakes"]
        ]
        if "explanations" in data:
            data["explanations"] = Explanations.from_data(data["explanations"])
        return cls(**data)

    def for_running(self) -> Self:
        """The cases alone. Even their kinds would tell the answers."""
        blank = [""] * len(self.cases)
        return replace(
            self,
            example="",
            kinds=blank,
            answers=(),
            mistakes=(),
            worked=(),
            explanations=Explanations(),
        )

    def for_students(self, most_characters: int | None = None) -> Self:
        """Without the worked answer and the hidden cases, and cut down to pack that small."""
        whole = smaller = replace(self.without_hidden(), worked=())
        while most_characters and (size := len(smaller.pack())) > most_characters:
            if not (count := int(0.9 * len(smaller.cases) * most_characters / size)):
                raise DeclarationError(f"{self.name}: its cases are too large for a worksheet.")
            smaller = whole._sample(count)
        if smaller.is_sample and self.hidden:
            return replace(smaller, tried=hidden.tried_in_a_self_check(len(smaller.cases)))
        return smaller

    def without_hidden(self) -> Self:
        """Even the name of a mistake that only a hidden case shows would tell of that case."""
        if not self.hidden:
            return self
        count = len(self.cases) - self.hidden
        shown = self._only(range(count))
        mistakes = [m for m in shown.mistakes if not all(map(agree, m.answers, shown.answers))]
        tried = hidden.tried_in_a_self_check(count)
        return replace(shown, mistakes=mistakes, tried=tried, hidden=0)

    def _sample(self, count: int) -> Self:
        """Drawn in turn from groups that differ in kind, answer, or the mistakes they show."""
        groups: dict[object, list[int]] = {}
        has_few_answers = len({answer.key for answer in self.answers}) <= FEW_ANSWERS
        for index in Random(0).sample(range(len(self.cases)), len(self.cases)):
            right = self.answers[index]
            shows = (not agree(mistake.answers[index], right) for mistake in self.mistakes)
            answer = right.key if has_few_answers else None
            groups.setdefault((self.kinds[index], answer, *shows), []).append(index)
        in_turn = [i for i in chain(*zip_longest(*groups.values())) if i is not None]
        tried = f"{count:,} of the {len(self.cases):,} cases that the marking will try"
        return replace(self._only(sorted(in_turn[:count])), tried=tried, is_sample=True)

    def _only(self, kept: Sequence[int]) -> Self:
        """With these cases alone. Every field that runs beside `cases` must be cut here."""

        def some(column: Sequence[Any]) -> list[Any]:
            return [column[index] for index in kept]

        return replace(
            self,
            cases=some(self.cases),
            kinds=some(self.kinds),
            answers=some(self.answers),
            explanations=self.explanations.of_cases(kept),
            mistakes=[each._replace(answers=some(each.answers)) for each in self.mistakes],
        )

    def exercise(self) -> "RecordedExercise":
        def cases(_rules: object) -> Cases:
            arguments = (tuple(map(_argument, case)) for case in self.cases)
            return Cases(list(map(Case, arguments, self.kinds)), self.tried, hidden=self.hidden)

        return RecordedExercise(
            recording=self,
            name=self.name,
            params=tuple(self.params),
            task=self.task,
            hints=tuple(self.hints),
            rule=self.rule,
            may_use=tuple(self.may_use),
            returns=_FORMS[self.form] if isinstance(self.form, str) else one_of(*self.form),
            compared=self.compared,
            defaults=tuple(self.defaults),
            cases=cases,
            mistakes=tuple(Mistake(m.key, m.name, m.advice) for m in self.mistakes),
            solution=Worked(*self.worked or [_KEPT_BACK]),
            shows_solution=bool(self.worked),
            credit_by=CreditBy(self.credit),
            is_a_teachers=True,
        )


def _without_messages(outcomes: Iterable[Outcome]) -> list[Outcome]:
    """An exception's message is neither compared nor shown with a right answer."""
    return [outcome._replace(written="") if outcome.raised else outcome for outcome in outcomes]


def _argument(stored: Any) -> Any:
    if isinstance(stored, dict):
        return Literal(**stored)
    return tuple(stored) if isinstance(stored, list) else stored


@dataclass(frozen=True, kw_only=True, eq=False)
class RecordedExercise(FunctionExercise):
    """It has no program, so it knows the answers to its own cases only."""

    recording: Recording

    @cached_property
    def _places(self) -> dict[str, int]:
        # By their text, since 1 == 1.0 == True.
        return {repr(case.args): at for at, case in enumerate(self.cases_under(None).all)}

    def mistaken_asker(self, rules: object, *mistakes: Mistake) -> Asker:
        wrong = {mistake.key: mistake.answers for mistake in self.recording.mistakes}
        answers = wrong[mistakes[0].key] if mistakes else self.recording.answers
        return lambda args: answers[self._places[repr(args)]]

    def expected(self, rules: object) -> Sequence[Outcome]:
        return self.recording.answers

    @cached_property
    def explanations(self) -> Explanations:
        return self.recording.explanations

    def example_call(self, rules: object = None) -> str:
        return self.recording.example

    @property
    def briefing(self) -> list[str]:
        allowed = ["For this one, you may call cardlib's own functions."] if self.may_use else []
        compared = compared_words.briefing(self.compared, self.recording.answers)
        words = compared_words.on_choices(self.form.choices)
        return [*self.task.split("\n\n"), *words, *compared, *allowed]

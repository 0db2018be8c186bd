"""The options `facts=`, `parts=` and `wrong_answers=` of `@exercise`.

Each is a function of a case's arguments. `work_out` calls them on every case and keeps the results
as plain data, so that a worksheet and the grader can use them without the author's code.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple, Self

from cardlib.cards import quote
from cardtutor.checker import case_sets, outcome_json
from cardtutor.checker.arguments import Args, as_passed
from cardtutor.checker.case_sets import CaseSet
from cardtutor.checker.catalogue import DeclarationError
from cardtutor.checker.features import Aspect, Fact, Features, Relevance, Symptom, either
from cardtutor.checker.forms import NUMBER, Form
from cardtutor.checker.mistake import Program
from cardtutor.checker.outcome import Outcome, agree
from cardtutor.checker.report_parts import Phrase
from cardtutor.checker.values import as_builtin, is_number, text_of


class Explainers(NamedTuple):
    """The author's functions, under the names of the options."""

    facts: Program | None = None
    parts: Program | None = None
    wrong_answers: Program | None = None


class CaseNotes(NamedTuple):
    """What the author says of one case. A text is given as its index in a list of Explanations."""

    facts: tuple[int, ...] = ()  # Those that are true.
    parts: tuple[tuple[int, float], ...] = ()  # Each with its amount.
    wrong_answers: tuple[tuple[Outcome, tuple[int, ...]], ...] = ()  # Each with its meanings.


@dataclass(frozen=True)
class Explanations:
    """A text's index is its key, so rewording it changes nothing else."""

    facts: Sequence[str] = ()
    parts: Sequence[str] = ()
    meanings: Sequence[str] = ()
    notes: Sequence[CaseNotes] = ()  # One for each case, or none if no option was given.

    def of_cases(self, indexes: Sequence[int]) -> Self:
        """For an exercise that keeps only these cases. No text may give away one of the others."""
        if not self.notes:
            return self
        notes = [self.notes[index] for index in indexes]
        facts = {fact for each in notes for fact in each.facts}
        parts = {part for each in notes for part, _ in each.parts}
        meanings = {m for each in notes for _, means in each.wrong_answers for m in means}
        return type(self)(
            _only(self.facts, facts),
            _only(self.parts, parts),
            _only(self.meanings, meanings),
            notes,
        )

    # Storing

    def to_data(self) -> dict[str, Any]:
        notes = [
            [facts, parts, [[outcome_json.to_data(answer), means] for answer, means in wrong]]
            for facts, parts, wrong in self.notes
        ]
        return vars(self) | {"notes": notes}

    @classmethod
    def from_data(cls, data: Mapping[str, Any]) -> Self:
        notes = [
            CaseNotes(
                tuple(facts),
                tuple((part, amount) for part, amount in parts),
                tuple((outcome_json.from_data(answer), tuple(means)) for answer, means in wrong),
            )
            for facts, parts, wrong in data["notes"]
        ]
        return cls(data["facts"], data["parts"], data["meanings"], notes)

    # For the case that a report draws

    def in_parts(self, index: int) -> str:
        """The right answer as a sum, such as "fifteens 2 + runs 3", or "" if it has no parts."""
        parts = self.notes[index].parts if self.notes else ()
        return " + ".join(f"{self.parts[part]} {amount:.10g}" for part, amount in parts)

    def meaning_of(self, index: int, given: Outcome) -> str:
        meanings = self.of_answer(index, given.value, None) if self.notes else ()
        return meanings[0].text if meanings and given.has_answer else ""

    # For findings. These two methods make it a features.Meanings.

    def of_answer(self, index: int, given: Any, right: Any) -> Sequence[Phrase]:
        for answer, meanings in self.notes[index].wrong_answers:
            if agree(Outcome(given), answer):
                return [Phrase(f"meaning {number}", self.meanings[number]) for number in meanings]
        return ()

    def possible_in(self, key: str, right_values: Sequence[Any]) -> CaseSet:
        numbers = {f"meaning {number}": number for number in range(len(self.meanings))}
        wanted = numbers[key]
        return case_sets.where(
            any(wanted in meanings for _, meanings in notes.wrong_answers) for notes in self.notes
        )

    def features(self, cases: Sequence[Args]) -> Features:
        if not self.notes:
            return Features([])
        # A part without a name was blanked by `of_cases`.
        parts = {number: name for number, name in enumerate(self.parts) if name}
        part_facts = [fact for part in parts.items() for fact in _part_facts(*part)]
        amounts = {repr(args): dict(n.parts) for args, n in zip(cases, self.notes, strict=True)}
        symptoms = [
            _part_symptom(number, name, times, amounts)
            for times in _PART_COUNTED
            for number, name in parts.items()
        ]
        own_facts = [_own_fact(number, text) for number, text in enumerate(self.facts)]
        return Features(
            aspects=[
                Aspect([notes.parts for notes in self.notes], part_facts, read=dict),
                Aspect([notes.facts for notes in self.notes], own_facts),
            ],
            symptoms=symptoms,
            meanings=self if self.meanings else None,
            splits_by_direction=bool(self.parts),
        )


def _only(texts: Sequence[str], used: set[int]) -> list[str]:
    """The others are blanked and not dropped, so that each text keeps its index."""
    return [text if number in used else "" for number, text in enumerate(texts)]


def _own_fact(number: int, text: str) -> Fact:
    return Fact(f"fact {number}", text, lambda true: number in true, Relevance.CENTRAL)


def _part_facts(number: int, name: str) -> list[Fact]:
    has, lacks = either(
        f"part {number}",
        f"the right answer counts something for {name}",
        f"the right answer counts nothing for {name}",
        lambda amounts: amounts.get(number),
    )
    return [replace(has, relevance=Relevance.CENTRAL), lacks]


# How often a wrong answer may have counted one part, the likeliest first.
_PART_COUNTED = {0: "without {}", 2: "with {} counted twice", 0.5: "with {} halved"}


def _part_symptom(
    number: int, name: str, times: float, amounts: Mapping[str, Mapping[int, float]]
) -> Symptom:
    """`amounts` has the parts of each case, by the text of its arguments."""

    def holds(args: Args, given: Any, right: Any) -> bool:
        amount = amounts[repr(args)].get(number, 0)
        if amount == 0 or not is_number(right):
            return False
        return agree(Outcome(given), Outcome(right - amount + times * amount))

    text = f"your answer is the right one {_PART_COUNTED[times].format(name)}"
    return Symptom(f"part {number} x {times}", text, holds)


# Calling the author's functions


class _Problem(Exception):
    """What is wrong with the result of one call, in words that follow the call."""


def work_out(
    name: str, explainers: Explainers, cases: Sequence[Args], right: Sequence[Outcome], form: Form
) -> Explanations:
    """Raises DeclarationError if a function fails on a case, or gives what it should not."""
    if all(function is None for function in explainers):
        return Explanations()
    columns, texts = [], []
    readers = _read_facts, _read_parts, _read_wrong_answers
    for option, function, read in zip(Explainers._fields, explainers, readers, strict=True):
        if function is not None and not callable(function):
            raise DeclarationError(
                f"{name}: `{option}` must be a function that takes a case's arguments and returns "
                f"a dictionary, not {quote(function)}."
            )
        numbers = _Numbering()
        column: list[Any] = []
        for args, outcome in zip(cases, right, strict=True):
            try:
                column.append(
                    read(_call(function, args), numbers, outcome, form) if function else ()
                )
            except _Problem as problem:
                case = ", ".join(map(quote, as_passed(args)))
                raise DeclarationError(
                    f"{name}: for the case ({case}), `{option}` {problem}."
                ) from None
        columns.append(column)
        texts.append(list(numbers))
    facts, parts, meanings = texts
    return Explanations(facts, parts, meanings, list(map(CaseNotes, *columns)))


class _Numbering(dict[str, int]):
    """Gives each text a number when it is first looked up."""

    def __missing__(self, text: str) -> int:
        if not (isinstance(text, str) and text.strip()):
            raise _Problem(f"gives {quote(text)} where there should be some words")
        self[text] = len(self)
        return self[text]


def _call(function: Program, args: Args) -> dict[Any, Any]:
    try:
        result = function(*as_passed(args))
    except Exception as error:
        raise _Problem(f"raises {type(error).__name__}: {error}") from None
    if not isinstance(result, dict):
        raise _Problem(f"returns {quote(result)}, but must return a dictionary")
    return result


def _read_facts(result: dict[Any, Any], numbers: _Numbering, right: Outcome, form: Form) -> Any:
    true = []
    for text, truth in result.items():
        number = numbers[text]  # A false fact is numbered too, to keep the author's order.
        if type(truth) is not bool and not isinstance(as_builtin(truth), bool):
            raise _Problem(f"gives {quote(truth)} for {quote(text)}, but must give True or False")
        if truth:
            true.append(number)
    return tuple(true)


def _read_parts(result: dict[Any, Any], numbers: _Numbering, right: Outcome, form: Form) -> Any:
    if right.raised:
        return ()
    parts = []
    for text, amount in result.items():
        read = NUMBER.read(amount)
        if not read.has_answer:
            raise _Problem(f"gives {quote(amount)} for {quote(text)}, but must give a number")
        parts.append((numbers[text], read.value))
    total = sum(amount for _, amount in parts)
    if not agree(Outcome(total), Outcome(right.value)):
        raise _Problem(f"adds up to {total}, but the right answer is {text_of(right.value)}")
    return tuple(parts)


def _read_wrong_answers(
    result: dict[Any, Any], numbers: _Numbering, right: Outcome, form: Form
) -> Any:
    wrong = []
    for value, meanings in result.items():
        answer = Outcome(form.read(value).value)
        if not answer.has_answer:
            raise _Problem(f"lists the answer {quote(value)}, but an answer is {form.expects}")
        texts = meanings if isinstance(meanings, list | tuple) else [meanings]
        if not all(isinstance(text, str) for text in texts):
            raise _Problem(f"gives {quote(meanings)} for {quote(value)}, but must give words")
        if not agree(answer, Outcome(right.value)):
            wrong.append((answer, tuple([numbers[text] for text in texts])))
    return tuple(wrong)

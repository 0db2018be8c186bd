"""What findings are made of: facts about a case, and descriptions of a wrong answer.

A game supplies its own in games/*/features.py, and a teacher's come from explanations.py.
argument_facts.py and symptoms.py have those that suit any exercise.

Each has a key, which code uses, and a text, which only people read.
"""

from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from typing import Any, NamedTuple, Protocol, TypeAlias

from cardtutor.checker import case_sets
from cardtutor.checker.arguments import Args
from cardtutor.checker.case_sets import CaseSet
from cardtutor.checker.report_parts import Phrase


class Relevance(Enum):
    """How likely a fact is to bear on a fault. The less likely, the more evidence it needs."""

    CENTRAL = auto()  # The task's author chose it, or it is an edge case such as an empty list.
    ORDINARY = auto()
    INCIDENTAL = auto()  # Such as "`n` is even": often true of some failures by coincidence.


@dataclass(frozen=True, eq=False)
class Fact:
    """Something that is true of some cases.

    `text` must be true of exactly the cases for which `holds` is, since a finding says "all 64
    cases" of them.
    """

    key: str  # Unique within an exercise.
    text: str  # Completes "When ...".
    holds: Callable[[Any], object]  # Is given a value of the Aspect that lists this fact.
    relevance: Relevance = Relevance.ORDINARY
    opening: str = ""  # Goes before `text`. See Phrase.

    @property
    def phrase(self) -> Phrase:
        return Phrase(self.key, self.text, self.opening)


class Aspect(NamedTuple):
    """One property of the cases, such as a hand's ranks, and the facts that depend on it alone.

    Many cases share a value, so each fact is tested only once for each different value.
    """

    values: Sequence[Hashable]  # One for each case. None where these facts do not apply.
    facts: Sequence[Fact]
    read: Callable[[Any], Any] | None = None  # Turns a value into what the facts are given.


class Symptom(NamedTuple):
    """What a wrong answer does, such as "your answer is 1 too high"."""

    key: str
    text: str
    holds: Callable[[Args, Any, Any], object]  # Of a case, the value given and the right value.
    is_vague: bool = False  # As "too high" is. It is used only where nothing sharper fits.


class Meanings(Protocol):
    """What wrong answers mean in the game, such as "you do not trump when you must".

    A symptom only describes failures that were already grouped by facts. A meaning says enough
    to be a finding by itself, so failures are grouped by it.
    """

    def of_answer(self, index: int, given: Any, right: Any) -> Sequence[Phrase]:
        """What this wrong value means in case number `index`. It may have several meanings."""

    def possible_in(self, key: str, right_values: Sequence[Any]) -> CaseSet:
        """The cases in which some wrong answer would have the meaning with this key."""


class Features(NamedTuple):
    """All that is known about one exercise's cases."""

    aspects: Sequence[Aspect]  # If two facts hold for the same cases, the earlier one is used.
    # The keys of facts that mark the harder cases, the hardest last. Findings start with the
    # failures of which none of them is true.
    harder: Sequence[str] = ()
    symptoms: Sequence[Symptom] = ()  # If several fit, the earliest is used.
    meanings: Meanings | None = None
    splits_by_direction: bool = False  # Answers that are too low and too high are told apart.


FactTable: TypeAlias = dict[Fact, CaseSet]


def tabulate(aspects: Iterable[Aspect]) -> FactTable:
    """The cases of which each fact is true.

    >>> is_odd = Fact("odd", "it is odd", lambda number: number % 2)
    >>> case_sets.members(tabulate([Aspect([5, 6, None, 5], [is_odd])])[is_odd])
    [0, 3]
    """
    table = {}
    for aspect in aspects:
        # A grid of digits, with a row for each case and a column for each fact, in one string.
        rows = {value: _row(aspect, value) for value in set(aspect.values)}
        grid = "".join([rows[value] for value in aspect.values])
        for column, fact in enumerate(aspect.facts):
            table[fact] = case_sets.from_digits(grid[column :: len(aspect.facts)])
    return table


def _row(aspect: Aspect, value: Hashable) -> str:
    if value is None:
        return "0" * len(aspect.facts)
    subject = aspect.read(value) if aspect.read else value
    return "".join(["1" if fact.holds(subject) else "0" for fact in aspect.facts])


# Shorter ways to write facts


def either(
    key: str,
    if_true: str,
    if_false: str,
    holds: Callable[[Any], object],
    relevance: Relevance = Relevance.ORDINARY,
) -> list[Fact]:
    """A fact and its opposite."""
    return [
        Fact(key, if_true, holds, relevance),
        Fact(f"not {key}", if_false, lambda value: not holds(value), relevance),
    ]


def one_for_each(
    key: str,
    texts: dict[Any, str],
    holds: Callable[[Any, Any], object],
    relevance: Relevance = Relevance.ORDINARY,
    opening: str = "",
) -> list[Fact]:
    """A fact for each option among the keys of `texts`. It is true if `holds(value, option)` is."""

    def fact_for(option: Any) -> Fact:
        return Fact(
            f"{key}={option}", texts[option], lambda value: holds(value, option), relevance, opening
        )

    return [fact_for(option) for option in texts]


class Subject(NamedTuple):
    """What a family of facts is about, such as one argument or the better hand."""

    key: str
    text: str


class Column(NamedTuple):
    """One argument, or the right answer, in every case."""

    subject: Subject
    values: Sequence[Any]

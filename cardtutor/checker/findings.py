"""Says when a function goes wrong and what it does then, by counting. It guesses no cause.

A set of cases is the bits of a number, so trying a few thousand descriptions takes no time.
"""

from collections import Counter
from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, reduce
from heapq import nlargest
from math import log
from operator import and_
from typing import Any, NamedTuple

from cardtutor.checker.case_exercise import CaseExercise
from cardtutor.checker.exercise import Case
from cardtutor.checker.features import Facet, Features, Symptom, masks
from cardtutor.checker.outcome import Outcome, agree
from cardtutor.checker.report import Finding
from cardtutor.checker.values import grouping_key, is_number

MOST_FINDINGS = 3
_MOST_FACTS = 3
_FEW_ANSWERS = 12
_BEAM = 5  # The descriptions that are worth making longer.
_PER_FACT = 0.82  # What a description is worth with one fact more to read.
_LEAST_NEWS = 0.08  # The share of the failures at its level that a later finding must add.
_SURPRISE_PER_FACT = 5.0  # Log odds against chance. Each fact is one of about e**5.


class _Group(NamedTuple):
    """The cases of which some facts are all true."""

    facts: tuple[str, ...]
    cases: int
    sought: int  # Failures of the level in hand that are not described yet,
    wrong: int  # and such failures of any level,
    size: int  # among the cases that are not described yet.

    @property
    def promise(self) -> float:
        return self.sought * self.wrong / self.size

    @property
    def merit(self) -> tuple[float, int]:
        purity = 1 if self.wrong == self.size else 0.85 * (self.wrong / self.size) ** 1.5
        return self.sought * purity * _PER_FACT ** len(self.facts), self.wrong


class Found(NamedTuple):
    finding: Finding
    failures: list[int]
    example: int


@dataclass
class Failures:
    exercise: CaseExercise
    cases: Sequence[Case]
    given: Sequence[Outcome]
    expected: Sequence[Outcome]
    failures: Sequence[int]
    features: Features
    case_facts: dict[str, int]  # The features' masks.

    def describe(self) -> list[Found]:
        """Up to three findings, the most basic first."""
        found: list[Found] = []
        rest = self._every  # The cases that no finding has described.
        for level in self._levels():
            while len(found) < MOST_FINDINGS and (sought := level & rest):
                # A report shows the first exception, so the first finding must hold that case.
                is_anchored = not found and bool(self._raised)
                group = self._best(sought, rest, sought & -sought if is_anchored else 0)
                if not self._is_telling(group, level, rest, is_first=not found):
                    if found:
                        break
                    group = self._around(sought)
                found.append(self._found(group, self._indexes(group.cases & sought)[0]))
                rest &= ~group.cases
        return found

    @cached_property
    def _every(self) -> int:
        return (1 << len(self.cases)) - 1

    @cached_property
    def _wrong(self) -> int:
        return self._mask(self.failures)

    @cached_property
    def _raised(self) -> int:
        return self._mask([index for index in self.failures if self.given[index].raised])

    def _mask(self, indexes: Sequence[int]) -> int:
        digits = ["0"] * len(self.cases)
        for index in indexes:
            digits[index] = "1"
        return int("".join(reversed(digits)), 2)  # The first case is the lowest bit.

    @cached_property
    def _right_answers(self) -> dict[Hashable, Outcome]:
        """By their keys, if they are few enough to name."""
        answers = {}
        for outcome in self.expected:
            answers[outcome.key] = outcome
            if len(answers) > _FEW_ANSWERS:
                return {}
        return answers

    @cached_property
    def masks(self) -> dict[str, int]:
        if not self._right_answers:
            return self.case_facts

        def facts(key: Hashable) -> list[str]:
            return [f"the right answer is {self._shown(self._right_answers[key])}"]

        return self.case_facts | masks([Facet([right.key for right in self.expected], facts)])

    @cached_property
    def _facts(self) -> dict[str, int]:
        first = {mask: fact for fact, mask in reversed(self.masks.items()) if mask != self._every}
        return {fact: mask for fact, mask in self.masks.items() if first.get(mask) == fact}

    def _levels(self) -> Iterator[int]:
        """The failures: exceptions, then answers in the wrong form, then by the game's order."""
        unanswered = self._mask([i for i in self.failures if not self.given[i].has_answer])
        yield self._raised
        yield unanswered & ~self._raised
        left = self._wrong & ~unanswered
        subtler = [self.masks.get(fact, 0) for fact in self.features.subtler]
        for depth in range(len(subtler) + 1):
            level = left
            for mask in subtler[depth:]:
                level &= ~mask
            yield level
            left &= ~level

    def _best(self, sought: int, rest: int, anchor: int) -> _Group:
        wrong = self._wrong & rest
        facts = {f: m for f, m in self._facts.items() if m & (anchor or sought)}

        def group(names: tuple[str, ...], cases: int, hits: int) -> _Group:
            errs = hits if wrong == sought else (cases & wrong).bit_count()
            return _Group(names, cases, hits, errs, (cases & rest).bit_count())

        best = group((), self._every, sought.bit_count())
        beam = [best]
        for _ in range(_MOST_FACTS):
            longer: dict[tuple[int, ...], _Group] = {}
            least = best.merit[0] / _PER_FACT ** (len(beam[0].facts) + 1) if beam else 0
            for shorter in beam:
                inside = shorter.cases & sought
                for fact, mask in facts.items():
                    if (hits := (inside & mask).bit_count()) >= least:
                        found = group((*shorter.facts, fact), shorter.cases & mask, hits)
                        if found.size < shorter.size:
                            longer.setdefault(found[2:], found)
            best = max([best, *longer.values()], key=lambda found: found.merit)
            mixed = [found for found in longer.values() if found.wrong < found.size]
            beam = nlargest(_BEAM, mixed, key=lambda found: found.promise)
            beam += nlargest(_BEAM, mixed, key=lambda found: (found.sought, -found.size))
            beam = list({found.facts: found for found in beam}.values())
        return best

    def _is_telling(self, group: _Group, level: int, rest: int, is_first: bool) -> bool:
        """A small group can be all wrong by chance, and then reads as nonsense."""
        left = (self._wrong & rest).bit_count()
        usual = min(left / rest.bit_count(), self._wrong.bit_count() / len(self.cases))
        rate = group.wrong / group.size
        if not group.facts or rate <= usual:
            return False
        surprise = group.wrong * log(rate / usual)
        if rate < 1:
            surprise += (group.size - group.wrong) * log((1 - rate) / (1 - usual))
        is_all = group.wrong == left and (is_first or rate == 1)
        is_big = group.sought >= max(6, _LEAST_NEWS * level.bit_count())
        is_sharp = rate >= 0.6 or (is_first and group.sought > 0.9 * level.bit_count())
        is_no_accident = surprise > _SURPRISE_PER_FACT * len(group.facts)
        return is_no_accident and (is_all or (is_big and is_sharp))

    def _around(self, sought: int) -> _Group:
        """The narrowest one fact that holds for all of these, if failures are common under it."""
        holding = [((f,), mask) for f, mask in self._facts.items() if mask & sought == sought]
        facts, cases = min(holding, key=lambda pair: pair[1].bit_count(), default=((), 0))
        share = cases.bit_count() / len(self.cases)
        share_of_failures = (cases & self._wrong).bit_count() / self._wrong.bit_count()
        is_telling = sought.bit_count() >= 6 and 0 < share < 0.7 * share_of_failures
        return _Group(facts, cases, 0, 0, 0) if is_telling else _Group((), self._every, 0, 0, 0)

    def _indexes(self, cases: int) -> list[int]:
        return [at for at, bit in enumerate(f"{cases:b}"[::-1]) if bit == "1"]

    def _found(self, group: _Group, example: int) -> Found:
        failures = self._indexes(group.cases & self._wrong)
        when, glossary = self._plainest(group), self.features.glossary
        finding = Finding(
            when=when,
            does=self._what_it_does(failures, group.cases.bit_count()),
            wrong=len(failures),
            cases=group.cases.bit_count(),
            is_only=len(failures) == self._wrong.bit_count(),
            glosses=tuple(glossary[term] for term in glossary if term in " ".join(when)),
        )
        return Found(finding, failures, example)

    def _plainest(self, group: _Group) -> tuple[str, ...]:
        """The earliest facts that mark out the same cases, in the game's order."""
        facts = list(group.facts)
        for _ in group.facts:
            others = reduce(and_, map(self._facts.__getitem__, facts[1:]), self._every)
            fitting = (f for f, mask in self._facts.items() if mask & others == group.cases)
            facts = facts[1:] if others == group.cases else [*facts[1:], next(fitting)]
        return tuple(fact for fact in self._facts if fact in facts)

    def _what_it_does(self, failures: list[int], cases: int) -> str:
        """It never quotes an answer that the learner made up, since a class page may show it."""
        given, form = [self.given[index] for index in failures], self.exercise.form
        # Exceptions of every class count as one answer.
        keys = [None if outcome.raised else outcome.key for outcome in given]
        answers, counts = dict(zip(keys, given, strict=True)), Counter(keys)
        [(commonest, count)] = counts.most_common(1)
        if len(answers) == 1 and (said := self._said(answers[commonest])):
            return said
        if all(outcome.is_unreadable or outcome.returned_none for outcome in given):
            what = "one of those allowed" if form.choices else "in the form asked for"
            return f"your answer is not {what}"
        if all(outcome.has_answer for outcome in given):
            for said, holds in (*self.features.symptoms.items(), *_SYMPTOMS.items()):
                if all(
                    holds(self.cases[i].args, self.given[i].value, self.expected[i].value)
                    for i in failures
                ):
                    return said
        if len(answers) == 2 and answers.keys() < self._right_answers.keys():
            both = (self._shown(self._right_answers[key]) for key in answers)
            return form.saying.format(" or ".join(both))
        is_most = count > len(failures) / 2 and len(failures) < cases
        said = self._said(answers[commonest]) if is_most else ""
        return said and f"most often {said}"

    def _said(self, answer: Outcome) -> str:
        form = self.exercise.form
        if answer.raised:
            return "your code raises an exception"
        if answer.returned_none:
            return "you return `None`"
        if answer.key in self._right_answers:
            return form.saying.format(self._shown(self._right_answers[answer.key]))
        return form.saying.format(self._shown(answer)) if answer.value in form.choices else ""

    def _shown(self, answer: Outcome) -> str:
        """In the exercise's own spelling."""
        return str(self.exercise.show(Outcome(answer.value))) or "no cards"


def _of_numbers(test: Callable[[float, float], bool]) -> Symptom:
    return lambda _, given, right: is_number(given) and is_number(right) and test(given, right)


def _off_by(gap: int) -> Symptom:
    return _of_numbers(lambda given, right: agree(Outcome(given - right), Outcome(gap)))


def _of_lists(test: Callable[[Sequence[Any], Sequence[Any]], bool]) -> Symptom:
    def holds(_args: object, given: Any, right: Any) -> bool:
        are_lists = isinstance(given, list | tuple) and isinstance(right, list | tuple)
        return are_lists and test(given, right)

    return holds


def _have_the_same_items(given: Sequence[Any], right: Sequence[Any]) -> bool:
    return Counter(map(grouping_key, given)) == Counter(map(grouping_key, right))


_SYMPTOMS: Mapping[str, Symptom] = {
    "you return an empty list": lambda _, given, __: given in ([], ()),
    "your answer is 1 too high": _off_by(1),
    "your answer is 1 too low": _off_by(-1),
    "your answer is 2 too high": _off_by(2),
    "your answer is 2 too low": _off_by(-2),
    "your answer is too high": _of_numbers(lambda given, right: given > right),
    "your answer is too low": _of_numbers(lambda given, right: given < right),
    "you return the right items in another order": _of_lists(_have_the_same_items),
    "you return too many items": _of_lists(lambda given, right: len(given) > len(right)),
    "you return too few items": _of_lists(lambda given, right: len(given) < len(right)),
}

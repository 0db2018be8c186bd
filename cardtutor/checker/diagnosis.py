"""Names a mistake by matching a learner's answers with those of the known mistakes.

In order of trust: one mistake gives exactly these answers; a pair does; a mistake can be seen in
the answers themselves; one mistake gives nearly these answers; a mistake explains one finding.
Otherwise nothing is named, as a wrong diagnosis is worse than none.
"""

import random
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import chain, combinations, islice
from typing import NamedTuple

from cardtutor.checker.exercise import Args, Case, Mistake
from cardtutor.checker.outcome import Outcome, agree

# Identical wrong answers, over the cases where either program is wrong. At 0.9, some slips that
# are not in the catalogue get a neighbour's name.
_LEAST_OVERLAP = 0.95
_LEAST_EVIDENCE = 0.25  # The share of failures in which a mistake must be plain to see.
_FEW_ANSWERS = 3
_FIRST_LOOK = 12
_PROBES_PER_KIND = 120


def probes(cases: Sequence[Case], among: Iterable[int]) -> list[int]:
    """Some of the cases, mixed, with the rare kinds well represented."""
    by_kind = defaultdict(list)
    for index in among:
        by_kind[cases[index].kind].append(index)
    mix = random.Random(0)
    chosen = [
        index
        for indexes in by_kind.values()
        for index in mix.sample(indexes, min(len(indexes), _PROBES_PER_KIND))
    ]
    mix.shuffle(chosen)
    return chosen


def can_combine(first: Mistake, second: Mistake) -> bool:
    separate_programs = first.program or second.program
    return not separate_programs and (not first.group or first.group != second.group)


def alike(mistaken: Outcome, given: Outcome) -> bool:
    """One slip can crash two programs with different exceptions, so any two of those are alike."""
    return agree(given, mistaken) or (mistaken.crashed and given.crashed)


def _fills(part: set[int], group: list[int]) -> bool:
    return len(part.intersection(group)) >= _LEAST_OVERLAP * len(group)


class Named(NamedTuple):
    mistakes: Sequence[Mistake] = ()
    is_whole: bool = False  # They account for every wrong answer.


@dataclass
class Diagnosis:
    cases: Sequence[Case]
    given: Sequence[Outcome]
    expected: Sequence[Outcome]
    failures: Sequence[int]
    asker: Callable[..., Callable[[Args], Outcome]]  # From mistakes to that program's outcomes.
    is_constant: bool  # The learner gives one answer to every case.
    _parts: dict[Mistake, set[int]] = field(default_factory=dict)

    def among(self, known: Sequence[Mistake], groups: Sequence[list[int]]) -> Named:
        """`groups` has the failures of each finding."""
        if singles := [m for m in known if self._matches([m], everywhere=True)]:
            return Named(singles if len(singles) == 1 else (), is_whole=True)
        if self.is_constant:
            return Named()  # A constant resembles many mistakes, and holds none of them.
        if pair := self._pair(known):
            return Named(pair, is_whole=len(pair) == 2)
        if seen := self._seen(known, self._failing_probes, _LEAST_EVIDENCE):
            return Named(seen, is_whole=bool(self._seen(seen, self.failures, 1)))
        return Named(self._nearly(known) or self._in_part(known, groups))

    def _in_part(self, known: Sequence[Mistake], groups: Sequence[list[int]]) -> Sequence[Mistake]:
        """Mistakes that each explain one group of failures, while other faults lie elsewhere.

        Wherever such a mistake errs, the learner errs in the same way. That also holds for a
        piece of a wider fault, so it must fill its group, and stay out of the others.
        """
        named: list[Mistake] = []
        for group in groups:
            parts = {m: part for m in known if (part := self._own_part(m, group))}
            for mistake, part in parts.items():
                others = {i for g in groups if not _fills(part, g) for i in g} - set(group)
                is_apart = len(part & others) <= (1 - _LEAST_OVERLAP) * len(part)
                is_widest = all(other < part for m, other in parts.items() if m is not mistake)
                if is_apart and is_widest and mistake not in named:
                    named.append(mistake)
        return named

    def _own_part(self, mistake: Mistake, group: list[int]) -> set[int]:
        """The cases where it errs, if they fill the group and the learner errs alike in them."""
        ask, cases, given = self.asker(mistake), self.cases, self.given
        sample = group[:: len(group) // 20 + 1]
        misses = (i for i in sample if not alike(ask(cases[i].args), given[i]))
        if len(list(islice(misses, 3))) == 3:
            return set()
        if mistake not in self._parts:
            self._parts[mistake] = self._where_it_errs_alike(ask)
        part = self._parts[mistake]
        return part if _fills(part, group) and self._stands_alone(part) else set()

    def _where_it_errs_alike(self, ask: Callable[[Args], Outcome]) -> set[int]:
        part = set()
        for index in chain(self._probes, range(len(self.cases))):
            answer = ask(self.cases[index].args)
            if not agree(answer, self.expected[index]):
                if answer.raised or not agree(self.given[index], answer):
                    return set()
                part.add(index)
        return part

    def _stands_alone(self, part: set[int]) -> bool:
        """With few possible answers, a misread argument can mimic a mistake in comparing it."""
        if self._different_answers > _FEW_ANSWERS:
            return True
        doubtful = {arg for i in self.failures if i not in part for arg in self.cases[i].args}
        return 2 * sum(doubtful.isdisjoint(self.cases[i].args) for i in part) > len(part)

    @cached_property
    def _different_answers(self) -> int:
        return len({right.key for right in self.expected})

    @cached_property
    def _failing_probes(self) -> list[int]:
        return probes(self.cases, self.failures)

    @cached_property
    def _probes(self) -> list[int]:
        # Nearly every candidate falls at one of the learner's first failures.
        return self._failing_probes + probes(self.cases, range(len(self.cases)))

    def _matches(self, mistakes: Sequence[Mistake], everywhere: bool = False) -> bool:
        ask, cases, given = self.asker(*mistakes), self.cases, self.given
        if not all(alike(ask(cases[index].args), given[index]) for index in self._probes):
            return False
        return not everywhere or all(
            alike(ask(case.args), answer) for case, answer in zip(cases, given, strict=True)
        )

    def _pair(self, known: Sequence[Mistake]) -> Sequence[Mistake]:
        # A program for each pair is slow to build. Try those that err on most of a sample.
        sample = self._failing_probes[:_FIRST_LOOK]
        right = {
            mistake: {i for i in sample if agree(ask(self.cases[i].args), self.expected[i])}
            for mistake in known
            for ask in [self.asker(mistake)]
        }
        likely = (p for p in combinations(known, 2) if len(right[p[0]] & right[p[1]]) <= 2)
        pairs = [pair for pair in likely if can_combine(*pair) and self._matches(pair)]
        if not any(self._matches(pair, everywhere=True) for pair in pairs[:2]):
            return ()
        return [mistake for mistake in pairs[0] if all(mistake in pair for pair in pairs)]

    def _seen(self, known: Sequence[Mistake], among: Iterable[int], least: float) -> list[Mistake]:
        pairs = [(self.given[index], self.expected[index]) for index in among]
        values = [(given.value, right.value) for given, right in pairs if given.has_answer]
        return [
            mistake
            for mistake in known
            if mistake.evidence
            and sum(mistake.evidence(*pair) for pair in values) >= least * len(pairs)
        ]

    def _nearly(self, known: Sequence[Mistake]) -> Sequence[Mistake]:
        close = [mistake for mistake in known if self._overlaps(mistake)]
        return close if len(close) == 1 else ()

    def _overlaps(self, mistake: Mistake) -> bool:
        ask, cases, given = self.asker(mistake), self.cases, self.given

        def is_close(indexes: Iterable[int], slack: float = 1) -> bool:
            either = both = 0
            for index in indexes:
                answer, right = ask(cases[index].args), self.expected[index]
                mistake_errs = not agree(answer, right)
                if mistake_errs or not agree(given[index], right):
                    either += 1
                if mistake_errs and not answer.raised and agree(given[index], answer):
                    both += 1
            return slack * both >= _LEAST_OVERLAP * either

        # The cheap looks come first. The probes also keep a rare kind from being outvoted.
        return (
            is_close(self._failing_probes[:20], slack=2)
            and is_close(self._probes)
            and is_close(range(len(cases)))
        )

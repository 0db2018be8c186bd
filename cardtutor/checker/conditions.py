"""Searches for the facts that best say when a function goes wrong.

A condition is up to three facts that hold together. A good one covers many of the failures, covers
few cases that pass, and is short. The search is a beam search: it tries every single fact, then
adds a second fact to the most promising few, and then a third.

With hundreds of facts, some combination always fits by chance. `_is_convincing` keeps those out.
docs/how-a-check-works.md explains the numbers below.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from heapq import nlargest
from math import log, prod
from typing import NamedTuple

from cardtutor.checker.case_sets import CaseSet
from cardtutor.checker.features import Fact, FactTable, Relevance

# These were set by hand, by reading reports on the programs in tests/checker/answers/.

MOST_FACTS = 3  # More would fit closer, but could not be taken in at one reading.
BEAM_WIDTH = 5  # The conditions that are made longer, by each of two measures. More is slower.

# Each fact multiplies a condition's score by this. Lower gives shorter and looser findings.
WORTH_OF_A_FACT = {Relevance.CENTRAL: 0.88, Relevance.ORDINARY: 0.82, Relevance.INCIDENTAL: 0.76}
# If some of its cases pass, the score is multiplied by WORTH_IF_MIXED and by the share that fail
# to the power MIXED_EXPONENT. Both favour a smaller group of which we can say "all".
WORTH_IF_MIXED = 0.85
MIXED_EXPONENT = 1.5

# The least `_evidence` that each fact must add. Chance alone reaches 5 about once in 600 tries,
# and 7 once in 5,000. Higher gives fewer coincidences, and fewer findings where cases are few.
LEAST_EVIDENCE = {Relevance.CENTRAL: 2.5, Relevance.ORDINARY: 5.0, Relevance.INCIDENTAL: 7.0}
# The share of a condition's cases that must fail. A looser one is still worth saying ("you go wrong
# only when ...") if it covers NEARLY_ALL the failures, within at most WIDEST_IF_LOOSE of the cases.
LEAST_FAILING = 0.6
NEARLY_ALL = 0.9
WIDEST_IF_LOOSE = 0.7
# The share of the failures sought that a condition must cover. Lower reports ever smaller scraps.
LEAST_COVERED = 0.08
# A condition with an incidental fact must do better on both, whatever else it covers.
LEAST_FAILING_IF_INCIDENTAL = 0.8
LEAST_COVERED_IF_INCIDENTAL = 0.15
# A fact that is not central is never inferred from fewer failures than this.
FEWEST_FAILURES = 2
# General facts can be combined in millions of ways, and some of those fit a part of any failures.
# If a condition has several, this share of its cases must fail.
LEAST_FAILING_IF_GENERAL = 0.8
# It is "long" if it also has MOST_FACTS, or an incidental one. Then it must cover NEARLY_ALL the
# failures sought. Or else all its cases must fail, and it must cover both this share of the
# failures and this many.
LEAST_COVERED_IF_LONG = 0.4
FEWEST_FAILURES_IF_LONG = 20


class Condition(NamedTuple):
    facts: tuple[Fact, ...]
    cases: CaseSet  # Of which they are all true.


class _Candidate(NamedTuple):
    """A condition under consideration. Its cases and counts are only of the cases that count."""

    facts: tuple[Fact, ...]
    cases: CaseSet
    size: int
    wrong: int

    @property
    def score(self) -> float:
        """The failures that it covers, less for each fact and for the cases that pass."""
        purity = 1.0
        if self.wrong < self.size:
            purity = WORTH_IF_MIXED * (self.wrong / self.size) ** MIXED_EXPONENT
        return self.wrong * purity * _worth(self.facts)


def _worth(facts: Sequence[Fact]) -> float:
    return prod(WORTH_OF_A_FACT[fact.relevance] for fact in facts)


@dataclass(frozen=True)
class Search:
    """Looks for a condition that tells the failures `sought` from the other cases that count."""

    table: FactTable
    counted: CaseSet  # It leaves out cases that fail in some other way, since they tell nothing.
    sought: CaseSet
    required: CaseSet = 0  # If it is not empty, the condition must cover this one case.
    # Whether the facts that are not central are general ones, as opposed to a game's own.
    has_general_facts: bool = False

    def best_condition(self) -> Condition | None:
        """None if no condition is both convincing and better than saying nothing."""
        facts = self._useful_facts()
        everything = self._candidate((), self.counted)
        best, beam = everything, [everything]
        for _ in range(MOST_FACTS):
            longer = list(self._made_longer(beam, facts, score_to_beat=best.score))
            longer.sort(key=lambda candidate: candidate.score, reverse=True)
            better = (candidate for candidate in longer if candidate.score > best.score)
            best = next(filter(self._is_convincing, better), best)
            beam = _most_promising(longer)
        return self._in_plainest_facts(best) if best.facts else None

    def _useful_facts(self) -> FactTable:
        """Those that cover a failure sought. Of facts with the same cases, only the first."""
        first_with: dict[CaseSet, Fact] = {}
        for fact, cases in self.table.items():
            if cases & (self.required or self.sought):
                first_with.setdefault(cases, fact)
        return {fact: cases for cases, fact in first_with.items()}

    def _candidate(self, facts: tuple[Fact, ...], cases: CaseSet) -> _Candidate:
        return _Candidate(facts, cases, cases.bit_count(), (cases & self.sought).bit_count())

    def _made_longer(
        self, beam: Sequence[_Candidate], facts: FactTable, score_to_beat: float
    ) -> Iterator[_Candidate]:
        """Each candidate of the beam, with each fact that narrows it."""
        for shorter in beam:
            sought_inside = shorter.cases & self.sought
            # With fewer failures, even a condition whose cases all fail could not win.
            fewest = score_to_beat / (_worth(shorter.facts) * max(WORTH_OF_A_FACT.values()))
            for fact, cases in facts.items():
                if (sought_inside & cases).bit_count() >= fewest:
                    narrower = shorter.cases & cases
                    if narrower != shorter.cases:
                        yield self._candidate((*shorter.facts, fact), narrower)

    def _is_convincing(self, candidate: _Candidate) -> bool:
        relevances = {fact.relevance for fact in candidate.facts}
        failing = candidate.wrong / candidate.size
        covered = candidate.wrong / self.sought.bit_count()
        if Relevance.INCIDENTAL in relevances:
            if failing < LEAST_FAILING_IF_INCIDENTAL or covered < LEAST_COVERED_IF_INCIDENTAL:
                return False
        elif covered < LEAST_COVERED:
            return False
        elif failing < LEAST_FAILING:
            is_narrow = candidate.size <= WIDEST_IF_LOOSE * self.counted.bit_count()
            if covered < NEARLY_ALL or not is_narrow:
                return False
        if candidate.wrong < FEWEST_FAILURES and relevances != {Relevance.CENTRAL}:
            return False
        if self._may_fit_by_chance(candidate, failing, covered):
            return False
        return all(self._earns_its_place(fact, candidate) for fact in candidate.facts)

    def _may_fit_by_chance(self, candidate: _Candidate, failing: float, covered: float) -> bool:
        """Is it made of general facts that fit the failures only roughly, or only in part?"""
        if not self.has_general_facts:
            return False
        general = [f.relevance for f in candidate.facts if f.relevance is not Relevance.CENTRAL]
        if len(general) > 1 and failing < LEAST_FAILING_IF_GENERAL:
            return True
        if general.count(Relevance.INCIDENTAL) == MOST_FACTS:
            return True
        if covered >= NEARLY_ALL:
            return False

        # It speaks of only a part of the failures, and some facts fit a part of any failures.
        has_incidental = Relevance.INCIDENTAL in general
        is_long = len(general) > 1 and (has_incidental or len(candidate.facts) == MOST_FACTS)
        if (has_incidental or is_long) and candidate.wrong < candidate.size:
            return True
        is_small = covered < LEAST_COVERED_IF_LONG or candidate.wrong < FEWEST_FAILURES_IF_LONG
        return is_long and is_small

    def _earns_its_place(self, fact: Fact, candidate: _Candidate) -> bool:
        """Where the other facts hold, does this one clearly divide failures from passes?"""
        others = [other for other in candidate.facts if other is not fact]
        without = self.counted & _intersection(self.table, others)
        evidence = _evidence(candidate, self._candidate((), without))
        return evidence >= LEAST_EVIDENCE[fact.relevance]

    def _in_plainest_facts(self, candidate: _Candidate) -> Condition:
        """Swap each fact for the earliest in the table that leaves the cases just the same."""
        facts = list(candidate.facts)
        for place, fact in enumerate(candidate.facts):
            others = facts[:place] + facts[place + 1 :]
            within = _intersection(self.table, others)
            wanted = within & self.table[fact]
            facts[place] = next(f for f, cases in self.table.items() if within & cases == wanted)
        in_table_order = tuple(fact for fact in self.table if fact in facts)
        return Condition(in_table_order, _intersection(self.table, facts))


def _intersection(table: FactTable, facts: Sequence[Fact]) -> CaseSet:
    cases = -1  # Every bit is set.
    for fact in facts:
        cases &= table[fact]
    return cases


def _most_promising(candidates: Sequence[_Candidate]) -> list[_Candidate]:
    """Those worth another fact: the nearest to a good score, and those that miss the least."""
    mixed: dict[tuple[int, int], _Candidate] = {}
    for candidate in candidates:
        if candidate.wrong < candidate.size:
            # Equal counts nearly always mean the same cases, described in other words.
            mixed.setdefault((candidate.size, candidate.wrong), candidate)
    sharpest = nlargest(BEAM_WIDTH, mixed.values(), key=lambda c: c.wrong**2 / c.size)
    widest = nlargest(BEAM_WIDTH, mixed.values(), key=lambda c: (c.wrong, -c.size))
    return sharpest + [candidate for candidate in widest if candidate not in sharpest]


def _evidence(part: _Candidate, whole: _Candidate) -> float:
    """How strongly the counts say that cases fail more often in `part` than elsewhere in `whole`.

    It is the log-likelihood ratio of the G-test: two rates of failure against a single one.
    """
    if part.wrong * whole.size <= whole.wrong * part.size:
        return 0.0
    inside = _log_likelihood(part.wrong, part.size)
    outside = _log_likelihood(whole.wrong - part.wrong, whole.size - part.size)
    return inside + outside - _log_likelihood(whole.wrong, whole.size)


def _log_likelihood(wrong: int, size: int) -> float:
    """Of these failures and passes, if each case fails at the rate that was seen."""
    return sum(count * log(count / size) for count in (wrong, size - wrong) if count)

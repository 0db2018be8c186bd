"""Names a mistake, by comparing a learner's answers with those of programs that make known ones.

Answers cannot prove a cause, and a wrong name is worse than none. So `Diagnosis.among` tries five
tests, the most trustworthy first, and names nothing if none of them succeeds:

1. One known mistake gives exactly the learner's answers. If several do, none is named.
2. Two known mistakes together do.
3. A mistake can be seen in the answers themselves, as a lost order of cards can.
4. Just one known mistake gives nearly the learner's answers.
5. A known mistake accounts for one finding, while other faults lie elsewhere.

To run every known mistake on every case would take seconds. So each test looks at a small sample
first, where nearly all candidates drop out, and runs only the survivors on every case.
"""

import random
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import chain, combinations
from typing import NamedTuple

from cardtutor.checker.exercise import Args, Case, Mistake
from cardtutor.checker.outcome import Outcome, agree

# These decide what is named. They were set on the programs in tests/checker/answers/.

# What "nearly" means in tests 4 and 5. At 0.9, some slips that are not in the catalogue get a
# neighbour's name. At 1, a second, tiny fault keeps the main one from being named.
NEARLY = 0.95
# Test 3: the share of the failures that must show the mistake. Lower would name a mere side effect.
LEAST_SHARE_SEEN = 0.25
# Test 5 takes extra care if the exercise has no more different answers than this.
FEW_ANSWERS = 3

# These trade speed against the chance that a sample wrongly drops a mistake. That can lose a name,
# or leave a rival as the only one that fits.

SAMPLE_PER_KIND = 120
QUICK_LOOK = 20  # The failures that tests 4 and 5 try first,
MISSES_IN_A_QUICK_LOOK = 2  # and on how many of them, in test 5, a mistake may answer otherwise.
QUICK_LOOK_FOR_PAIRS = 12  # The failures that test 2 tries first,
MISSES_OF_A_PAIR = 2  # and how many of them both mistakes may get right, each by itself.


def sample_of(cases: Sequence[Case], indexes: Iterable[int]) -> list[int]:
    """Some of these indexes, shuffled, with the rare kinds of case well represented."""
    by_kind = defaultdict(list)
    for index in indexes:
        by_kind[cases[index].kind].append(index)
    seeded = random.Random(0)
    sample = []
    for of_kind in by_kind.values():
        sample += seeded.sample(of_kind, min(len(of_kind), SAMPLE_PER_KIND))
    seeded.shuffle(sample)
    return sample


def can_combine(first: Mistake, second: Mistake) -> bool:
    """Can one program make both? Only if both are switches on a game's faulty program."""
    if first.program or second.program:
        return False
    return not first.group or first.group != second.group


def alike(mistaken: Outcome, given: Outcome) -> bool:
    """One slip can crash two programs with different exceptions, so any two of those are alike."""
    return agree(given, mistaken) or (mistaken.crashed and given.crashed)


class Named(NamedTuple):
    mistakes: Sequence[Mistake] = ()
    is_whole: bool = False  # They account for every wrong answer.


@dataclass
class Diagnosis:
    """Of one run. A case is always referred to by its index in `cases`."""

    cases: Sequence[Case]
    given: Sequence[Outcome]
    expected: Sequence[Outcome]
    failures: Sequence[int]
    asker: Callable[..., Callable[[Args], Outcome]]  # From mistakes, a program that makes them.
    is_a_guess: bool  # The learner gives one answer to every case, or hands an argument back.
    _shared_errors: dict[Mistake, set[int]] = field(default_factory=dict)  # A cache.

    def among(self, known: Sequence[Mistake], findings: Sequence[list[int]]) -> Named:
        """`findings` has the failures of each finding."""
        exact = [mistake for mistake in known if self._matches_exactly(mistake)]
        if exact:
            # If several match, the answers cannot tell us which the learner made.
            return Named(exact if len(exact) == 1 else (), is_whole=True)
        if self.is_a_guess:
            return Named()  # Such a guess resembles many mistakes, and holds none of them.

        if pair := self._exact_pair(known):
            return Named(pair, is_whole=len(pair) == 2)

        seen = [m for m in known if self._share_seen(m, self._some_failures) >= LEAST_SHARE_SEEN]
        if seen:
            return Named(seen, any(self._share_seen(m, self.failures) == 1 for m in seen))

        near = [mistake for mistake in known if self._matches_nearly(mistake)]
        if len(near) == 1:
            return Named(near)
        return Named(self._behind_findings(known, findings))

    @cached_property
    def _some_failures(self) -> list[int]:
        return sample_of(self.cases, self.failures)

    @cached_property
    def _sample(self) -> list[int]:
        """Failures come first, since nearly every candidate differs on one of them."""
        return self._some_failures + sample_of(self.cases, self._every_case)

    @property
    def _every_case(self) -> range:
        return range(len(self.cases))

    # Tests 1 and 2

    def _matches_on(self, indexes: Iterable[int], *mistakes: Mistake) -> bool:
        ask = self.asker(*mistakes)
        return all(alike(ask(self.cases[index].args), self.given[index]) for index in indexes)

    def _matches_exactly(self, mistake: Mistake) -> bool:
        return self._matches_on(chain(self._sample, self._every_case), mistake)

    def _exact_pair(self, known: Sequence[Mistake]) -> list[Mistake]:
        """If several pairs fit, only a mistake that is in all of them is sure."""
        # There are hundreds of pairs, and a program for each is slow to build. So skip a pair if
        # the learner often fails where neither of its mistakes does.
        quick_look = self._some_failures[:QUICK_LOOK_FOR_PAIRS]
        gets_right = {mistake: self._right_among(quick_look, mistake) for mistake in known}
        fitting = [
            (first, second)
            for first, second in combinations(known, 2)
            if len(gets_right[first] & gets_right[second]) <= MISSES_OF_A_PAIR
            and can_combine(first, second)
            and self._matches_on(self._sample, first, second)
        ]
        # Pairs that agree on the whole sample seldom differ elsewhere, so two full runs will do.
        if not any(self._matches_on(self._every_case, *pair) for pair in fitting[:2]):
            return []
        return [mistake for mistake in fitting[0] if all(mistake in pair for pair in fitting)]

    def _right_among(self, indexes: Iterable[int], mistake: Mistake) -> set[int]:
        ask = self.asker(mistake)
        return {i for i in indexes if agree(ask(self.cases[i].args), self.expected[i])}

    # Test 3

    def _share_seen(self, mistake: Mistake, failures: Sequence[int]) -> float:
        """The share of these failures whose answers show the mistake by themselves."""
        if mistake.evidence is None:
            return 0
        answered = [index for index in failures if self.given[index].has_answer]
        seen = sum(mistake.evidence(self.given[i].value, self.expected[i].value) for i in answered)
        return seen / len(failures)

    # Test 4

    def _matches_nearly(self, mistake: Mistake) -> bool:
        # The quick look is small, so it asks for only half as much. The sample is not only
        # for speed: it keeps the common kinds of case from outvoting a rare one.
        return (
            self._overlap(mistake, self._some_failures[:QUICK_LOOK]) >= NEARLY / 2
            and self._overlap(mistake, self._sample) >= NEARLY
            and self._overlap(mistake, self._every_case) >= NEARLY
        )

    def _overlap(self, mistake: Mistake, indexes: Iterable[int]) -> float:
        """Where the mistake or the learner is wrong, how often both give the same wrong answer."""
        ask = self.asker(mistake)
        either_is_wrong = same_wrong_answer = 0
        for index in indexes:
            mistaken, given = ask(self.cases[index].args), self.given[index]
            if not agree(mistaken, self.expected[index]):
                either_is_wrong += 1
                if not mistaken.crashed and agree(given, mistaken):
                    same_wrong_answer += 1
            elif not agree(given, self.expected[index]):
                either_is_wrong += 1
        return same_wrong_answer / either_is_wrong

    # Test 5

    def _behind_findings(
        self, known: Sequence[Mistake], findings: Sequence[list[int]]
    ) -> list[Mistake]:
        """The mistakes that each account for the failures of one finding."""
        named = []
        for finding in findings:
            errors = {m: self._errors_shared(m) for m in known if self._accounts_for(m, finding)}
            for mistake, own in errors.items():
                # If several fit, the others must be mere special cases of this one.
                is_widest = all(errors[other] < own for other in errors if other is not mistake)
                if is_widest and _keeps_out_of_others(own, findings) and mistake not in named:
                    named.append(mistake)
        return named

    def _accounts_for(self, mistake: Mistake, finding: list[int]) -> bool:
        ask = self.asker(mistake)
        misses = 0
        for index in finding[:: len(finding) // QUICK_LOOK + 1]:
            if not alike(ask(self.cases[index].args), self.given[index]):
                misses += 1
                if misses > MISSES_IN_A_QUICK_LOOK:
                    return False
        errors = self._errors_shared(mistake)
        return _fills(errors, finding) and not self._may_be_a_side_effect(errors)

    def _errors_shared(self, mistake: Mistake) -> set[int]:
        """The cases that the mistake gets wrong, if the learner gives its answer in them all.

        Otherwise the learner has not made this mistake, and the set is empty.
        """
        if mistake not in self._shared_errors:
            ask = self.asker(mistake)
            errors: set[int] = set()
            for index in chain(self._sample, self._every_case):
                mistaken = ask(self.cases[index].args)
                if agree(mistaken, self.expected[index]):
                    continue
                if mistaken.crashed or not agree(self.given[index], mistaken):
                    errors = set()
                    break
                errors.add(index)
            self._shared_errors[mistake] = errors
        return self._shared_errors[mistake]

    def _may_be_a_side_effect(self, errors: set[int]) -> bool:
        """Could the learner's other faults have caused these errors too?

        With answers such as "A", "B" and "tie", two faults easily give the same wrong one. A hand
        that is misread then looks like a mistake in comparing hands. So we distrust errors if half
        of them have an argument that also turns up in the learner's other failures.
        """
        if self._different_answers > FEW_ANSWERS:
            return False
        other_failures = (index for index in self.failures if index not in errors)
        suspect_arguments = {arg for index in other_failures for arg in self.cases[index].args}
        doubtful = [i for i in errors if not suspect_arguments.isdisjoint(self.cases[i].args)]
        return len(doubtful) >= len(errors) / 2

    @cached_property
    def _different_answers(self) -> int:
        return len({right.key for right in self.expected})


def _fills(errors: set[int], finding: list[int]) -> bool:
    return len(errors.intersection(finding)) >= NEARLY * len(finding)


def _keeps_out_of_others(errors: set[int], findings: Sequence[list[int]]) -> bool:
    """A mistake that covers only a part of another finding may be a piece of a wider fault."""
    filled: set[int] = set()
    unfilled: set[int] = set()
    for finding in findings:
        (filled if _fills(errors, finding) else unfilled).update(finding)
    return len(errors & (unfilled - filled)) <= (1 - NEARLY) * len(errors)

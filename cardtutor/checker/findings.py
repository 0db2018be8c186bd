"""Makes a report's findings: when a function goes wrong, and what it does then.

A finding is counted from the cases, and guesses no cause. They are made in three steps:

1. The failures are sorted into batches, the most basic first: crashes, then calls that gave no
   usable answer, then wrong answers from the easier cases to the harder.
2. A batch's failures are grouped. If the exercise knows what wrong answers mean, the group is the
   best-fitting meaning. Otherwise it is the best condition that conditions.py finds, and
   symptoms.py says what the answers in it have in common. This repeats on what is left.
3. If a whole kind of case fails and no finding has covered it, it gets one.

A meaning's "chances" are the cases in which some wrong answer would have that meaning. The failures
"sought" are those of a batch that no finding holds yet. A condition is chosen for the failures
sought, but its finding counts every failure that meets it, so two findings can count one case.

Every set of cases here is a CaseSet: see case_sets.py. docs/how-a-check-works.md has a glossary.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

from cardtutor.checker import case_sets
from cardtutor.checker.case_sets import CaseSet
from cardtutor.checker.conditions import FEWEST_FAILURES, NEARLY_ALL, Condition, Search
from cardtutor.checker.features import FactTable, tabulate
from cardtutor.checker.fitted_facts import fitted_to
from cardtutor.checker.known_facts import KnownFacts
from cardtutor.checker.outcome import Outcome
from cardtutor.checker.report_parts import Finding, Phrase
from cardtutor.checker.symptoms import Behaviour, WrongCall, is_one_exact_gap
from cardtutor.checker.values import is_number

MOST_FINDINGS = 3  # docs/reference.md promises this.
# A meaning's score is the failures that it covers, times the share of its chances that were taken
# to this power. At 0, the broadest meaning always wins. At 1, a narrow piece of a fault often does.
MEANING_EXPONENT = 0.5
# Only the commonest are compared, since counting a meaning's chances takes a pass over the cases.
MEANINGS_COMPARED = 6
# A meaning must cover this share of the failures sought. Lower lets a rare one through by chance.
MEANING_COVERS = 0.2
# A meaning gets a condition only if that covers this share of its failures. Lower splits one
# fault into several findings.
CONDITION_COVERS = 0.7
# A batch's later findings must each add this share of its failures, unless they fail in every one
# of their cases. Lower reports the crumbs that an earlier finding left of the same fault.
LEAST_NEWS = 0.15
# A kind of case counts as covered once findings hold this share of its cases.
KIND_COVERED = 0.5


class Found(NamedTuple):
    finding: Finding
    failures: list[int]  # The indexes of the cases that it counts as wrong.
    example: int  # The one to draw.


class _Batch(NamedTuple):
    failures: CaseSet
    fine: CaseSet  # The cases that do not go wrong in this way, to contrast the failures with.


class _Group(NamedTuple):
    """A finding before it is put into words."""

    when: tuple[Phrase, ...]  # The facts of its condition, if it has one.
    cases: CaseSet  # All that it speaks of: the 64 in "wrong in 63 of 64 cases".
    wrong: CaseSet  # Those of them that it counts as failures: the 63.
    meaning: Phrase | None = None


class Finder:
    """Finds the findings of one run."""

    def __init__(
        self, known: KnownFacts, given: Sequence[Outcome], failures: Sequence[int]
    ) -> None:
        self._known = known
        self._given = given
        self._failures = failures
        self._every_case = case_sets.all_cases(len(given))
        self._wrong = self._set_of(failures)
        self._crashed = self._set_of([index for index in failures if given[index].crashed])

    def findings(self) -> list[Found]:
        groups: list[_Group] = []
        found = []
        for batch in self._batches():
            while len(groups) < MOST_FINDINGS:
                sought = batch.failures & ~_failures_in(groups)
                group = self._next_group(batch, sought, is_first=not groups) if sought else None
                if group is None:
                    break
                groups.append(group)
                found.append(self._in_words(group, case_sets.first_member(group.wrong & sought)))

        # The last place goes to a whole kind, so that smaller faults cannot crowd it out.
        # The kind is chosen afresh, since the finding that gives way may have covered a larger one.
        kept = groups[: MOST_FINDINGS - 1]
        if self._failing_kind(groups) and (kind := self._failing_kind(kept)):
            found[len(kept) :] = [self._in_words(kind, case_sets.first_member(kind.wrong))]
        return found

    def _set_of(self, indexes: Sequence[int]) -> CaseSet:
        return case_sets.from_indexes(indexes, len(self._given))

    # Step 1

    def _batches(self) -> Iterator[_Batch]:
        given, expected = self._given, self._known.expected
        unanswered = self._set_of(
            [i for i in self._failures if expected[i].has_answer and not given[i].has_answer]
        )
        yield _Batch(self._crashed, fine=self._every_case & ~self._crashed)
        yield _Batch(
            unanswered & ~self._crashed, fine=self._every_case & ~unanswered & ~self._crashed
        )

        answered = self._wrong & ~unanswered & ~self._crashed
        passed = self._every_case & ~self._wrong
        for cases in self._known.by_difficulty:
            parts = [answered & cases]
            if self._known.features.splits_by_direction:
                parts = [answered & cases & self._too_low, answered & cases & ~self._too_low]
            for failures in sorted(parts, key=int.bit_count, reverse=True):
                yield _Batch(failures, fine=passed)

    @cached_property
    def _too_low(self) -> CaseSet:
        values = ((i, self._given[i].value, self._known.expected[i].value) for i in self._failures)
        return self._set_of(
            [
                i
                for i, given, right in values
                if is_number(given) and is_number(right) and given < right
            ]
        )

    # Step 2

    def _next_group(self, batch: _Batch, sought: CaseSet, is_first: bool) -> _Group | None:
        """A group that holds some of the failures sought, if there is one worth reporting."""
        group = self._best_group(batch, sought, is_first)
        if group is None:
            return self._group_without_condition(batch, sought, is_first)
        newly_covered = (group.wrong & sought).bit_count()
        adds_enough = newly_covered >= LEAST_NEWS * batch.failures.bit_count()
        always_fails = group.wrong == group.cases
        return group if is_first or adds_enough or always_fails else None

    def _best_group(self, batch: _Batch, sought: CaseSet, is_first: bool) -> _Group | None:
        """The group by meaning if there is one, and otherwise the group by facts."""
        by_meaning = self._group_by_meaning(sought)
        if by_meaning is None:
            return self._group_by_facts(batch, sought, is_first)
        leaves_some_out = sought & ~by_meaning.wrong
        if self._known.plain_columns and leaves_some_out:
            # An author lists only some wrong answers, so one fault may be spread over several
            # meanings, or have none. A sharp condition that covers more then says it better.
            by_facts = self._group_by_facts(batch, sought, is_first)
            if by_facts and _is_sharp_and_wider(by_facts, by_meaning, sought):
                return by_facts
        return by_meaning

    def _group_without_condition(
        self, batch: _Batch, sought: CaseSet, is_first: bool
    ) -> _Group | None:
        """Nothing says when these cases go wrong. They may still have in common what they do."""
        is_whole_batch = sought == batch.failures
        is_big = sought.bit_count() >= LEAST_NEWS * len(self._failures)
        if is_first or (is_whole_batch and is_big and self._behaviour(sought)):
            return _Group((), self._every_case, sought)
        return None

    def _group_by_facts(self, batch: _Batch, sought: CaseSet, is_first: bool) -> _Group | None:
        fitted = fitted_to(sought, batch.fine, self._known.plain_columns)
        table = self._known.table | tabulate(fitted)
        # The report tells of the first crash, so the first finding must hold that case.
        required = 1 << case_sets.first_member(self._crashed) if is_first and self._crashed else 0
        condition = self._best_condition(table, sought | batch.fine, sought, required)
        if condition is None:
            return None
        return _Group(_phrases(condition), condition.cases, condition.cases & self._wrong)

    def _best_condition(
        self, table: FactTable, counted: CaseSet, sought: CaseSet, required: CaseSet = 0
    ) -> Condition | None:
        has_general_facts = bool(self._known.plain_columns)
        return Search(table, counted, sought, required, has_general_facts).best_condition()

    def _group_by_meaning(self, sought: CaseSet) -> _Group | None:
        group = self._best_meaning(sought)
        if group is None:
            return None
        # Is there a condition that tells the chances that were taken from those that were not?
        counted = group.wrong | (group.cases & ~self._wrong)
        condition = self._best_condition(self._known.table, counted, group.wrong)
        if condition is None:
            return group
        inside = group.wrong & condition.cases
        if (inside & sought).bit_count() < CONDITION_COVERS * (group.wrong & sought).bit_count():
            return group
        return _Group(_phrases(condition), group.cases & condition.cases, inside, group.meaning)

    def _best_meaning(self, sought: CaseSet) -> _Group | None:
        """Its `cases` are the chances to give an answer with that meaning."""
        covered = {
            meaning: (failures & sought).bit_count()
            for meaning, failures in self._failures_by_meaning.items()
        }
        fewest = MEANING_COVERS * sought.bit_count()
        if len(self._failures) >= FEWEST_FAILURES:
            # A meaning of one failure, such as "you pick Ah over 2c", only retells that case.
            fewest = max(fewest, FEWEST_FAILURES)
        common = [meaning for meaning in covered if covered[meaning] >= fewest]
        common.sort(key=covered.__getitem__, reverse=True)

        best, best_score = None, 0.0
        for meaning in common[:MEANINGS_COMPARED]:
            if covered[meaning] <= best_score:
                break  # It could not win even if every chance was taken.
            wrong = self._failures_by_meaning[meaning]
            chances = wrong | self._known.chances_of(meaning.key)
            score = covered[meaning] * (wrong.bit_count() / chances.bit_count()) ** MEANING_EXPONENT
            if score > best_score:
                best, best_score = _Group((), chances, wrong, meaning), score
        return best

    @cached_property
    def _failures_by_meaning(self) -> dict[Phrase, CaseSet]:
        meanings, expected = self._known.features.meanings, self._known.expected
        if meanings is None:
            return {}
        answered = [index for index in self._failures if self._given[index].has_answer]
        indexes = defaultdict(list)
        for index in answered:
            for meaning in meanings.of_answer(
                index, self._given[index].value, expected[index].value
            ):
                indexes[meaning].append(index)
        # Counting from 1 makes every answer point at some other card, which means nothing.
        if len(answered) > len(self._given) / 2 and is_one_exact_gap(self._calls(answered)):
            return {}
        return {meaning: self._set_of(each) for meaning, each in indexes.items()}

    # Step 3

    def _failing_kind(self, groups: Sequence[_Group]) -> _Group | None:
        """The largest kind whose cases all fail, and which these groups do not cover."""
        covered = _failures_in([group for group in groups if group.when or group.meaning])
        failing = {
            phrase: cases
            for phrase, cases in self._known.kinds.items()
            if cases & self._wrong == cases
            and (cases & covered).bit_count() < KIND_COVERED * cases.bit_count()
        }
        # If every case fails, a kind that always fails is nothing special.
        if not failing or self._wrong == self._every_case:
            return None
        phrase = max(failing, key=lambda kind: failing[kind].bit_count())
        cases = failing[phrase]
        same_cases = (
            fact.phrase for fact, of_fact in self._known.table.items() if of_fact == cases
        )
        return _Group((next(same_cases, phrase),), cases, cases)

    # Words

    def _calls(self, indexes: Sequence[int]) -> list[WrongCall]:
        cases, expected = self._known.cases, self._known.expected
        return [WrongCall(cases[i].args, self._given[i], expected[i]) for i in indexes]

    def _behaviour(self, failures: CaseSet) -> Behaviour | None:
        return self._known.describer.behaviour(self._calls(case_sets.members(failures)))

    def _in_words(self, group: _Group, example: int) -> Found:
        failures = case_sets.members(group.wrong)
        does, is_always = group.meaning, True
        if does is None and (behaviour := self._behaviour(group.wrong)):
            does, is_always = behaviour
        finding = Finding(
            when=group.when,
            does=does,
            wrong=len(failures),
            cases=group.cases.bit_count(),
            is_only=group.wrong == self._wrong,
            does_always=is_always,
            counts_chances=group.meaning is not None,
        )
        return Found(finding, failures, example)


def _failures_in(groups: Sequence[_Group]) -> CaseSet:
    failures = 0
    for group in groups:
        failures |= group.wrong
    return failures


def _is_sharp_and_wider(group: _Group, other: _Group, sought: CaseSet) -> bool:
    is_sharp = group.wrong.bit_count() >= NEARLY_ALL * group.cases.bit_count()
    return is_sharp and (group.wrong & sought).bit_count() > (other.wrong & sought).bit_count()


def _phrases(condition: Condition) -> tuple[Phrase, ...]:
    return tuple(fact.phrase for fact in condition.facts)

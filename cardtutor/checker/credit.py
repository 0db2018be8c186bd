"""Partial credit by the share of wrong cases, which is the default for a teacher's exercise.

A function with a fault starts from 90% of the points, and loses 2% for each 1% of wrong cases.
The mark depends only on which cases are wrong, and never rises with more of them.
"""

import math
from collections import Counter, defaultdict
from collections.abc import Collection, Hashable, Iterator, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from fractions import Fraction
from functools import cache, cached_property

from cardtutor.checker.arguments import Args, as_called
from cardtutor.checker.case_exercise import CaseExercise
from cardtutor.checker.exercise import Credit
from cardtutor.checker.outcome import Outcome, agree, single_answers
from cardtutor.checker.values import plain_copy

FEW_ANSWERS = 8  # Up to this many different right answers are each given the same weight.
_MOST_WITH_A_FAULT = Fraction(9, 10)
_USUAL_COST = Fraction(2)  # With it, tossing a coin between two answers earns nothing.
_SLIP = Fraction(5, 100)
_LEAST_FOR_A_SLIP = Fraction(1, 2)
_CONSTANTS_TRIED = 3  # They are ranked by rounded keys, so the first may not be the very best.

Missed = Collection[int]  # The indexes of the cases that an answer gets wrong.


class CreditBy(StrEnum):
    """The rules of credit. A packed exercise stores these words."""

    CASES = "cases"
    KINDS = "kinds"
    ALL = "all"


BY_CASES = (
    "A function with any fault starts from 90% of the points, and loses at least 2% more for each "
    "1% of the cases that it gets wrong. Where there are only a few right answers, each has the "
    "same weight."
)
ALL_OR_NOTHING = "The points are given only if every case is right."


@dataclass(frozen=True)
class Groups:
    """The cases, in groups that each have the same weight."""

    of_case: Sequence[Hashable]

    @cached_property
    def sizes(self) -> Counter[Hashable]:
        return Counter(self.of_case)

    def wrong_in_each(self, missed: Missed) -> list[Fraction]:
        wrong = Counter(self.of_case[index] for index in missed)
        return [Fraction(wrong[group], size) for group, size in self.sizes.items()]

    def wrong_share(self, missed: Missed) -> Fraction:
        return sum(self.wrong_in_each(missed), Fraction()) / len(self.sizes)


@dataclass(frozen=True)
class Scale:
    """How one exercise turns wrong cases into a share of its points."""

    groups: Groups
    has_few_answers: bool
    cost: Fraction = _USUAL_COST  # In percent of the points, for each 1% of wrong cases.
    spares_slips: bool = True

    def is_slip(self, missed: Missed) -> bool:
        if self.has_few_answers:
            return max(self.groups.wrong_in_each(missed)) < _SLIP
        return len(missed) < _SLIP * len(self.groups.of_case)

    def credit(self, missed: Missed) -> Credit:
        if not missed:
            return Credit(1.0)
        wrong = self.groups.wrong_share(missed)
        share = max(Fraction(), _MOST_WITH_A_FAULT - self.cost * wrong)
        if share < _LEAST_FOR_A_SLIP and self.spares_slips and self.is_slip(missed):
            rule = "A slip in under 5% of the cases keeps half of the points."
            return Credit(float(_LEAST_FOR_A_SLIP), f"{self._count(missed)} {rule}")
        rule = (
            "Any wrong case costs 10% of the points, "
            f"and each 1% wrong costs {float(self.cost):g}% more."
        )
        return Credit(float(share), f"{self._count(missed)} {self._weighed(wrong)} {rule}")

    def _count(self, missed: Missed) -> str:
        total = len(self.groups.of_case)
        return f"You get {total - len(missed):,} of the {total:,} cases right."

    def _weighed(self, wrong: Fraction) -> str:
        percent = f"{float(100 * wrong):.3g}% wrong"
        if len(set(self.groups.sizes.values())) == 1:
            return f"That is {percent}."
        if self.has_few_answers:
            return f"Each right answer has the same weight, so that counts as {percent}."
        return f"The commonest right answer has half of the weight, so that counts as {percent}."


@cache
def scale_of(exercise: CaseExercise) -> Scale:
    """The usual scale, made steeper if an answer that takes no thought would earn on it."""
    scale = _usual_scale(exercise)
    constants = [missed for missed in missed_by_constants(exercise) if missed]
    cases = exercise.cases_under(None)
    others = list(_missed_by_arguments_handed_back(exercise, range(len(cases.all))))
    # With fewer hidden cases, a table cannot be told from honest work that misses just those.
    if 2 * cases.hidden >= len(cases.all):
        others += missed_by_tables(exercise)

    thoughtless = constants + [missed for missed in others if not scale.is_slip(missed)]
    costs = [_MOST_WITH_A_FAULT / scale.groups.wrong_share(missed) for missed in thoughtless]
    in_tenths = math.ceil(10 * max([_USUAL_COST, *costs]))  # So that feedback can state it exactly.
    return replace(
        scale,
        cost=Fraction(in_tenths, 10),
        spares_slips=not any(map(scale.is_slip, constants)),
    )


@cache
def _usual_scale(exercise: CaseExercise) -> Scale:
    answers = [right.key for right in exercise.expected(None)]
    counts = Counter(answers)
    if len(counts) <= FEW_ANSWERS:
        return Scale(Groups(answers), has_few_answers=True)
    [(commonest, count)] = counts.most_common(1)
    if 2 * count > len(answers):
        return Scale(Groups([answer == commonest for answer in answers]), has_few_answers=False)
    return Scale(Groups([None] * len(answers)), has_few_answers=False)


def missed_by_constants(exercise: CaseExercise) -> list[Missed]:
    """For each of the constants that do best, the cases that it gets wrong."""
    return _missed_by_constants_among(exercise, range(len(exercise.expected(None))))


def missed_by_tables(exercise: CaseExercise) -> list[Missed]:
    """The same for programs that look up the worksheet's answers.

    On a hidden case, such a program gives a constant or hands back an argument.
    """
    cases = exercise.cases_under(None)
    hidden = range(len(cases.shown), len(cases.all))
    return [
        *_missed_by_constants_among(exercise, hidden),
        *_missed_by_arguments_handed_back(exercise, hidden),
    ]


@cache
def _missed_by_constants_among(exercise: CaseExercise, indexes: range) -> list[Missed]:
    cases, expected = exercise.cases_under(None).all, exercise.expected(None)
    groups = _usual_scale(exercise).groups

    def fits(constant: Outcome, index: int) -> bool:
        if constant.arguments is not None:  # A constant leaves its arguments as they came.
            constant = constant._replace(arguments=plain_copy(as_called(cases[index].args)))
        return agree(constant, expected[index])

    constants: dict[Hashable, Outcome] = {}
    weights: dict[Hashable, float] = defaultdict(float)
    for index in indexes:
        for answer in single_answers(expected[index]):
            key = answer._replace(arguments=None).key
            constants.setdefault(key, answer)
            if fits(answer, index):
                weights[key] += 1 / groups.sizes[groups.of_case[index]]
    best = sorted(constants, key=lambda key: -weights[key])[:_CONSTANTS_TRIED]
    return [[index for index in indexes if not fits(constants[key], index)] for key in best]


def _missed_by_arguments_handed_back(exercise: CaseExercise, indexes: range) -> Iterator[Missed]:
    cases, expected = exercise.cases_under(None).all, exercise.expected(None)

    def fits(place: int, args: Args, right: Outcome) -> bool:
        return agree(exercise.asker(lambda *passed: passed[place])(args), right)

    for place in range(exercise.fewest_arguments):
        yield [at for at in indexes if not fits(place, cases[at].args, expected[at])]


def in_hundredths(share: float, points: float) -> float:
    """The share, moved so that the mark is whole hundredths: up, but never up to full marks.

    >>> in_hundredths(0.5, points=0.05), in_hundredths(0.9, points=0.05)
    (0.6, 0.8)
    """
    if share == 1:
        return share
    most = round(100 * points)
    earned = math.ceil(round(share * most, 6))  # The inner rounding drops a float's noise.
    return min(earned, most - 1) / most

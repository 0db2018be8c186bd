"""Which marks the hand-ins of an attempt earn.

A mark is earned only if the work shows it, and a fault is named only on evidence of that fault.
Each mark goes to the hand-ins that suit it best, so handing in more never costs one.
"""

from collections.abc import Sequence
from itertools import product
from typing import NamedTuple

from cardtutor.games.script import Criterion, Measure
from cardtutor.interview.clock import clock_time
from cardtutor.interview.record import METHOD, PROBLEMS, HandInRecord, Record


class Observation(NamedTuple):
    """One line under a mark in the debrief."""

    text: str
    is_met: bool | None  # None if the work shows neither that it is right nor that it is wrong.
    share: float = 0  # How much was right, from 0 to 1.
    is_optional: bool = False  # It is reported, but has no say in the mark.


class Assessment(NamedTuple):
    criterion: Criterion
    observations: tuple[Observation, ...]

    @property
    def is_met(self) -> bool | None:
        """True if the mark is earned, False if a fault was seen, and None if it was not shown."""
        verdicts = {seen.is_met for seen in self.observations if not seen.is_optional}
        if False in verdicts:
            return False
        return None if None in verdicts else True


def assess(criterion: Criterion, record: Record) -> Assessment:
    """The best that one hand-in of each function can make of this mark.

    Two hand-ins of one function are never combined: a `deal` that is repeatable and a later one
    that is fair do not add up to a `deal` that is both.
    """
    names = {name for measure in criterion.measures for name in measure.exercises}
    by_function: dict[str, list[HandInRecord]] = {}
    for result in sorted(record.results, key=lambda result: not result.passed):
        if result.exercise in names:
            by_function.setdefault(result.exercise, []).append(result)

    def merit(assessment: Assessment) -> tuple[bool, float]:
        return bool(assessment.is_met), sum(seen.share for seen in assessment.observations)

    choices = product(*by_function.values())
    return max((_assess_on(chosen, criterion, record) for chosen in choices), key=merit)


def _assess_on(chosen: Sequence[HandInRecord], criterion: Criterion, record: Record) -> Assessment:
    tasks = PROBLEMS[record.problem].tasks
    observations = []
    for measure in criterion.measures:
        is_optional = all(tasks[name].is_extra for name in measure.exercises)
        seen = [
            _observe(measure, result, record)
            for name in measure.exercises
            for result in chosen
            if result.exercise == name
        ]
        if seen:
            best = max(seen, key=lambda observation: observation.share)
            observations.append(best._replace(is_optional=is_optional))
        elif not is_optional:
            observations.append(Observation(f"`{measure.exercises[0]}` was not handed in.", False))
    # Several measures may have the same thing to say, such as that nothing was handed in.
    return Assessment(criterion, tuple(dict.fromkeys(observations)))


def _observe(measure: Measure, result: HandInRecord, record: Record) -> Observation:
    name = f"`{result.exercise}`"
    is_tests = PROBLEMS[record.problem].tasks[result.exercise].is_tests
    if is_tests and result.misread:
        return Observation(f"{name} expects another house rule, and rejects right code.", False)

    got, total = result.counts.get(measure.key, (0, 0))
    if total > 0:
        return _observe_count(measure, result, record, got, total)
    no_case = f"{measure.label}: these house rules have no such case, so right code earns this."
    if result.passed and not is_tests:
        return Observation(no_case, True, share=1)
    if measure.key in result.counts:
        return Observation(no_case, None)
    if measure.is_narrow:
        return Observation(f"{measure.label}: {name} does not get far enough to show this.", None)
    return Observation(f"{name} did not run well enough to be measured.", False)


def _observe_count(
    measure: Measure, result: HandInRecord, record: Record, got: int, total: int
) -> Observation:
    amount = f"{got:,} of {total:,}"
    if total == 1:
        amount = "yes" if got else "no"
    which = f"`{result.exercise}` at {clock_time(result.seconds)}"
    if record.is_changed:
        which += f", {'after' if result.after_change else 'before'} the change"

    is_former_count = bool(measure.former_label) and result.method < METHOD
    label = measure.former_label if is_former_count else measure.label
    text = f"{label}: {amount} ({which})."
    if is_former_count and got < total:
        text += " An earlier cardlib counted other faults here too."
        return Observation(text, None, got / total)
    return Observation(text, got == total, got / total)

"""The sample programs' exercises, and fixtures that count findings again, one case at a time."""

from ast import literal_eval
from collections import defaultdict
from pathlib import Path

import pytest

from cardtutor.checker import catalogue
from cardtutor.checker.outcome import agree


def _keys(report):
    """Each finding without its words, as "fact & fact: what it does wrong/cases"."""
    return [
        f"{' & '.join(fact.key for fact in finding.when)}: "
        f"{'' if finding.does_always else 'mostly '}{finding.does.key if finding.does else '-'} "
        f"{finding.wrong}/{finding.cases}"
        for finding in report.found
    ]


def _holds(aspect, fact, index):
    value = aspect.values[index]
    return value is not None and fact.holds(aspect.read(value) if aspect.read else value)


def _facts_of(exercise, index, rules=None):
    aspects = exercise.known_facts(rules).aspects
    return {fact.key for a in aspects for fact in a.facts if _holds(a, fact, index)}


def _cases_of(known, key):
    if key.startswith("kind="):
        return {i for i, case in enumerate(known.cases) if key == f"kind={case.kind}"}
    for aspect in known.aspects:
        for fact in aspect.facts:
            if fact.key == key:
                return {i for i in range(len(known.cases)) if _holds(aspect, fact, i)}

    # A fact that was fitted to the failures has its values in its key.
    name, _, listed = key.partition("=")
    subject, _, test_name = name.rpartition(".")
    values = next(column.values for column in known.plain_columns if column.subject.key == subject)
    if test_name == "holds_one_of":
        return {i for i, items in enumerate(values) if set(items) & set(literal_eval(listed))}
    numbers = [float(number) for number in listed.strip("[]").split(",")]
    test = {
        "among": lambda n: n in numbers,
        "from": lambda n: n >= numbers[0],
        "up_to": lambda n: n <= numbers[0],
        "between": lambda n: numbers[0] <= n <= numbers[-1],
        "remainder": lambda n: numbers[1] <= n % numbers[0] <= numbers[2],
        "divisor": lambda n: n % numbers[0] == 0,
    }[test_name]
    return {i for i, value in enumerate(values) if test(value)}


def _audit(exercise, run, report, rules=None):
    given, expected = run.outcomes, exercise.expected(rules)
    known = exercise.known_facts(rules)
    failures = {i for i in range(len(given)) if not agree(given[i], expected[i])}
    assert len(report.found) <= 3
    for place, (finding, said) in enumerate(zip(report.found, report.findings, strict=True)):
        group = set(range(len(given)))
        for fact in finding.when:
            group &= _cases_of(known, fact.key)
        wrong = group & failures

        if finding.counts_chances:
            meanings = known.features.meanings
            wrong = {
                i
                for i in wrong
                if given[i].has_answer
                and finding.does in meanings.of_answer(i, given[i].value, expected[i].value)
            }
            assert finding.wrong == len(wrong) <= finding.cases <= len(group), said
        elif finding.when:
            assert (finding.wrong, finding.cases) == (len(wrong), len(group)), said
        else:
            assert finding.wrong <= len(wrong) and finding.cases == len(group), said

        assert finding.is_only == (finding.wrong == len(failures)), said
        if finding.wrong == finding.cases == 2:
            assert "both cases" in said
        else:
            assert f"{finding.wrong:,}" in said and f"{finding.cases:,} case" in said
        assert place or report.failure.index in wrong
        is_quoted = finding.does and finding.does.key.startswith("answers=")
        if is_quoted and finding.does_always and finding.when:
            assert all(repr(given[i].value) in finding.does.key for i in wrong), said


@pytest.fixture
def keys():
    return _keys


@pytest.fixture
def facts_of():
    return _facts_of


@pytest.fixture
def audit():
    return _audit


@pytest.fixture(scope="module")
def exercises():
    """For each file of programs, the exercises that it answers. Two teachers share some names."""
    course = dict(catalogue.EXERCISES)
    by_file = defaultdict(lambda: course)
    for number in 5, 6, 7, 8:
        source = (Path(__file__).parent / "answers" / f"teacher_{number}.txt").read_text(
            encoding="utf-8"
        )
        exec(source, {"__name__": "teacher"})
        by_file[f"wrong_{number}"] = dict(catalogue.EXERCISES)
        catalogue.EXERCISES.clear()
        catalogue.EXERCISES.update(course)
    return by_file

"""The lines that a trace calls unreached, compared with coverage.py on every sample program."""

import ast
import runpy
from contextlib import suppress
from pathlib import Path

import coverage
import pytest

from cardtutor.checker.calls import run_calls
from cardtutor.checker.kept_state import kept_state
from cardtutor.checker.unreached import Sweep

ANSWERS = Path(__file__).parent / "answers"
SAMPLES = [ANSWERS / "right.txt", *sorted(ANSWERS.glob("wrong_*.txt"))]
MOST_CASES = 300  # The two must agree on any cases, and fewer leave more lines unreached.


def programs(file, exercises):
    for block in file.read_text(encoding="utf-8").split("### ")[1:]:
        header, code = block.split("\n", 1)
        yield exercises[file.stem][header.split(" | ")[0]], code


def some_cases(exercise):
    cases = exercise.cases_under(None).all
    return [case.args for case in cases[:: len(cases) // MOST_CASES + 1]]


def by_coverage(exercise, path):
    """The lines of statements that ran and that did not, in a fresh copy of the program."""
    ask = exercise.asker(runpy.run_path(str(path))[exercise.name])
    cases = some_cases(exercise)
    meter = coverage.Coverage(data_file=None, config_file=False, include=[str(path)])
    with meter.collect():
        for args in cases:
            with suppress(Exception):
                ask(args)
    _, statements, _, missing, _ = meter.analysis2(str(path))
    return set(statements) - set(missing), set(missing)


def by_sweep(exercise, path):
    """What a trace lists after a check has used the function, or None if it claims nothing."""
    function = runpy.run_path(str(path))[exercise.name]
    cases, sweep = some_cases(exercise), Sweep()
    run_calls(exercise, function, exercise.asker(function), cases)
    state = kept_state(function)
    if not state.is_surely_none:
        return None
    state.empty_caches()
    with sweep.watching():
        run = run_calls(exercise, function, exercise.asker(function), cases)
    return [found.statement for found in sweep.unreached()] if not run.stopped else None


def first_missed_lines(code, ran, missed):
    """In each function that ran, the first statement of each stretch that coverage.py missed."""

    def search(block):
        for node in block:
            if node.lineno in missed and not isinstance(node, ast.ExceptHandler):
                yield node.lineno
                return
            if not isinstance(node, ast.FunctionDef | ast.ClassDef):
                for name in "body", "handlers", "orelse", "finalbody":
                    yield from search(getattr(node, name, []))
                for case in getattr(node, "cases", []):
                    yield from search(case.body)

    for node in ast.walk(ast.parse(code)):
        if isinstance(node, ast.FunctionDef) and any(part.lineno in ran for part in node.body):
            yield from search(node.body)


@pytest.mark.slow
@pytest.mark.parametrize("file", SAMPLES, ids=lambda file: file.stem)
def test_the_unreached_lines_are_those_that_coverage_misses(file, exercises, tmp_path):
    compared = with_a_claim = total = 0
    for total, (exercise, code) in enumerate(programs(file, exercises), 1):
        path = tmp_path / f"program_{total}.py"
        path.write_text(code, encoding="utf-8")
        claimed = by_sweep(exercise, path)
        if claimed is None:
            continue
        ran, missed = by_coverage(exercise, path)
        # coverage.py counts lines, so it cannot tell apart two statements on one line.
        lines = {statement.line for statement in claimed if not statement.shares_a_line}
        assert not lines & ran, code
        wanted = set(first_missed_lines(code, ran, missed))
        assert wanted <= {statement.line for statement in claimed}, code
        compared += 1
        with_a_claim += bool(lines)
    assert compared >= 0.75 * total  # For the rest, a trace makes no claim.
    assert with_a_claim or file.stem == "right"

"""The recorded steps are those that ran, on every version of Python.

Each program is also run with a probe written into its source before every statement. That shows
what ran without any tracing, and the record has to agree with it.
"""

import ast
import inspect
import linecache
import random
from contextlib import nullcontext, suppress

import pytest

from cardtutor.checker.tracing import Ending, Recorder
from cardtutor.checker.unreached import Sweep

TESTS = [
    "True",
    "False",
    "flip()",
    "not flip()",
    "flip() and flip()",
    "(flip() or\n  flip())",
    "x is None",
    "0 < x < 3",
]
SIMPLE = ["x += 1", "x = 0", "y = x", "pass", "[flip() for _ in 'ab']", "x = 1 if flip() else 2"]
SIMPLE += ["x = max(\n  1,\n  x)", "1 // flip()", "y = x; x = y", "assert flip()"]
LEAVING = ["return", "return 1", "return x", "return flip()", "raise KeyError"]


def random_block(dice, depth, in_loop):
    lines = []
    for _ in range(dice.randint(1, 3)):
        if depth and dice.random() < 0.6:
            lines += random_compound(dice, depth - 1, in_loop)
        else:
            lines += random_simple(dice, in_loop).split("\n")
    return lines


def random_simple(dice, in_loop):
    if dice.random() < 0.7:
        return dice.choice(SIMPLE)
    return dice.choice([*LEAVING, "break", "continue", "break", "continue"] if in_loop else LEAVING)


def random_compound(dice, depth, in_loop):
    def clause(header, in_loop=in_loop):
        if dice.random() < 0.25:
            return f"{header} {random_simple(dice, in_loop)}".split("\n")
        return [*header.split("\n"), *indented(random_block(dice, depth, in_loop))]

    def perhaps(header):
        return clause(header) if dice.random() < 0.5 else []

    test = dice.choice(TESTS)
    match dice.choice(["if", "if", "for", "while", "try", "finally", "with", "match"]):
        case "if":
            return clause(f"if {test}:") + perhaps("elif flip():") + perhaps("else:")
        case "for":
            return clause("for y in range(flip() * 2):", True) + perhaps("else:")
        case "while":
            return clause(dice.choice(["while flip():", "while (flip()\n  ):"]), True) + perhaps(
                "else:"
            )
        case "try":
            handlers = clause("except KeyError as error:") + perhaps("except:")
            return clause("try:") + handlers + perhaps("else:")
        case "finally":
            return clause("try:") + perhaps("except ZeroDivisionError:") + clause("finally:")
        case "with":
            return clause(dice.choice(["with nullcontext():", "with suppress(Exception):"]))
    cases = clause("case 0:") + perhaps("case 1 | 2 if flip():") + perhaps("case _:")
    return ["match x:", *indented(cases)]


def indented(lines):
    return [f"    {line}" for line in lines]


def random_program(seed):
    body = random_block(random.Random(seed), depth=2, in_loop=False)
    text = "\n".join(["def program(x):", *indented(body), ""])
    return text.replace("x = 0", "yield x") if seed % 2 else text


class Probes(ast.NodeTransformer):
    """Has each simple statement report that it runs, and each `if` what its test gave."""

    def visit(self, node):
        self.generic_visit(node)
        if not isinstance(node, ast.stmt):
            return node
        start = node.lineno, node.col_offset
        if isinstance(node, ast.If):
            node.test = ast.parse(f"tested({start}, {ast.unparse(node.test)})").body[0].value
        if hasattr(node, "body") or isinstance(node, ast.Match):
            return node
        return [ast.parse(f"ran({start})").body[0], node]


def run(code, seed, watching, **names):
    dice = random.Random(seed)
    names |= {"flip": lambda: dice.random() < 0.6, "nullcontext": nullcontext, "suppress": suppress}
    exec(code, names)
    with suppress(KeyError, ZeroDivisionError, AssertionError), watching():
        result = names["program"](seed % 3)
        if inspect.isgenerator(result):
            list(result)
        return Ending.RETURNED
    return Ending.RAISED


def probed(text, seed):
    """What ran, as pairs of a statement's position and, for an `if`, its test's value."""
    log = []

    def tested(start, value):
        log.append((start, bool(value)))
        return value

    code = compile(ast.fix_missing_locations(Probes().visit(ast.parse(text))), "<probed>", "exec")
    ending = run(code, seed, nullcontext, tested=tested, ran=lambda at: log.append((at, None)))
    return log, ending


def is_probed(statement):
    is_simple = isinstance(statement.node, ast.stmt) and not (statement.body or statement.clauses)
    return is_simple or isinstance(statement.node, ast.If)


def compare(seed):
    text, file = random_program(seed), f"<program {seed}>"
    linecache.cache[file] = len(text), None, text.splitlines(keepends=True), file
    code, sweep, ever_ran = compile(text, file, "exec"), Sweep(), set()
    for luck in range(3):
        log, ending = probed(text, luck)
        ever_ran.update(start for start, _ in log)
        run(code, luck, sweep.watching)
        recorder = Recorder()
        run(code, luck, recorder.recording)
        *stretches, call = recorder.record.calls
        assert call.ending is ending, text
        assert all(stretch.ending is Ending.YIELDED for stretch in stretches), text

        # A statement that Python compiles to nothing may be missing, but is never made up.
        silent = {s.start for s in call.source.statements if s.is_silent}
        steps = [step for stretch in recorder.record.calls for step in stretch.steps]
        steps = [step for step in steps if is_probed(step.statement) and not step.is_revisit]
        rest = iter(start for start, _ in log)
        assert all(step.statement.start in rest for step in steps), text
        seen = [step for step in steps if step.statement.start not in silent]
        truth = [entry for entry in log if entry[0] not in silent]
        assert [step.statement.start for step in seen] == [start for start, _ in truth], text
        for step, (_, held) in zip(seen, truth, strict=True):
            assert step.test_held == held or step.test_held is None, text
            has_shared_line = any(inner.shares_a_line for inner in step.statement.walk())
            has_silent_body = any(inner.is_silent for inner in step.statement.body)
            assert step.test_held == held or has_shared_line or has_silent_body, text

    for found in sweep.unreached():
        assert ever_ran.isdisjoint(inner.start for inner in found.statement.walk()), text
        if found.header:
            assert ever_ran.isdisjoint(inner.start for inner in found.header.body), text


# In these, the way out of a `finally` or a `case` has the position of a line that does not run.
BORROWED_POSITIONS = [4383, 6011, 6121, 6552, 8224, 11614, 63, 671, 1260, 1364]


@pytest.mark.filterwarnings("ignore::SyntaxWarning")  # As for a `return` in a `finally`.
@pytest.mark.parametrize(
    "seeds",
    [[*range(40), *BORROWED_POSITIONS], pytest.param(range(40, 500), marks=pytest.mark.slow)],
)
def test_random_programs_are_recorded_as_they_ran(seeds):
    for seed in seeds:
        compare(seed)

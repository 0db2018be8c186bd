"""Finds the statement that an instruction belongs to, even where two share a line."""

import ast
import linecache
from collections.abc import Container, Iterator
from functools import lru_cache
from types import CodeType
from typing import Any

from cardtutor.checker.own_code import is_own

_BLOCKS = ("body", "handlers", "cases", "orelse", "finalbody")


class Source:
    """One function of the learner's."""

    def __init__(
        self, code: CodeType, node: ast.FunctionDef | ast.Lambda, lines: list[str]
    ) -> None:
        self.name, self.node, self._lines = code.co_name, node, lines
        top: list[ast.stmt] = (
            node.body if isinstance(node.body, list) else [ast.Return(**_span(node.body))]
        )
        self._top, self.statements = top, list(_within(top))
        starts = [statement.lineno for statement in self.statements]
        self.shares_lines = len(set(starts)) < len(starts)
        # By half the instruction's offset. Inner statements come later, so they win.
        self.at: list[ast.stmt | None] = [
            next((s for s in reversed(self.statements) if _holds(s, line, column)), None)
            for line, _, column, _ in code.co_positions()
        ]

    def text(self, statement: ast.stmt) -> str:
        """Without the block below it, and indented as in the function."""
        first = next(_within(_inside(statement)), None)
        span = _span(statement)
        if first:
            span |= {"end_lineno": first.lineno, "end_col_offset": first.col_offset}
        written = ast.get_source_segment("".join(self._lines), ast.Pass(**span)) or ""
        line = self._lines[statement.lineno - 1]
        indent = line[: len(line) - len(line.lstrip())]
        is_after_a_colon = statement.col_offset > len(indent)
        rows = f"{indent}{'    ' * is_after_a_colon}{written}".splitlines()
        kept = (row for row in rows if row.strip() and not row.lstrip().startswith("#"))
        margin = self._top[0].col_offset
        return "\n".join(r[margin:] if r[:margin].isspace() else r.strip() for r in kept).rstrip()

    def way(self, statement: ast.stmt, following: ast.stmt | None) -> bool | None:
        """Whether the test of an `if` or a `while` held, going by what ran next."""
        if not isinstance(statement, ast.If | ast.While):
            return None
        if following and following in _within(statement.body):
            return True
        return False if any(map(self._leaves_a_mark, statement.body)) else None

    def never_run(self, reached: Container[object]) -> Iterator[tuple[ast.stmt | None, ast.stmt]]:
        """The first statement of each stretch that did not run, after the `if` that guards it."""

        def search(
            block: list[ast.stmt], guard: ast.stmt | None
        ) -> Iterator[tuple[ast.stmt | None, ast.stmt]]:
            for place, statement in enumerate(filter(self._leaves_a_mark, block)):
                if not any(inner in reached for inner in _within([statement])):
                    yield None if place else guard, statement
                    return
                for inner in _blocks(statement):
                    is_guard = isinstance(statement, ast.If) and inner is statement.body
                    yield from search(inner, statement if is_guard else None)

        return search(self._top, None)

    def _leaves_a_mark(self, statement: ast.stmt) -> bool:
        """Python compiles some statements to nothing, so we cannot tell whether they ran."""
        match statement:
            case ast.Global() | ast.Nonlocal() | ast.AnnAssign(value=None):
                return False
            case ast.Expr(value=ast.Constant()):
                return False
            case ast.Pass() | ast.Break() | ast.Continue():
                return sum(other.lineno == statement.lineno for other in self.statements) == 1
        return True


def source_of(code: CodeType) -> Source | None:
    """None for a library's code, a comprehension, or a function without source."""
    lines = linecache.getlines(code.co_filename) if is_own(code.co_filename) else []
    for node in _functions("".join(lines)):
        start = min(part.lineno for part in [node, *getattr(node, "decorator_list", [])])
        if (getattr(node, "name", "<lambda>"), start) == (code.co_name, code.co_firstlineno):
            source = Source(code, node, lines)
            if any(source.at):  # Or else it is another lambda on the same line.
                return source
    return None


@lru_cache(maxsize=16)
def _functions(text: str) -> list[ast.FunctionDef | ast.Lambda]:
    try:
        nodes = ast.walk(ast.parse(text))
    except SyntaxError:
        return []
    return [node for node in nodes if isinstance(node, ast.FunctionDef | ast.Lambda)]


def _blocks(node: ast.AST) -> Iterator[list[ast.stmt]]:
    if isinstance(node, ast.FunctionDef | ast.ClassDef):
        return  # Their bodies are other code.
    for block in filter(None, (getattr(node, name, None) for name in _BLOCKS)):
        yield from [block] if isinstance(block[0], ast.stmt) else (part.body for part in block)


def _inside(statement: ast.stmt) -> list[ast.stmt]:
    is_definition = isinstance(statement, ast.FunctionDef | ast.ClassDef)
    return vars(statement)["body"] if is_definition else next(_blocks(statement), [])


def _within(block: list[ast.stmt]) -> Iterator[ast.stmt]:
    for statement in block:
        yield statement
        for inner in _blocks(statement):
            yield from _within(inner)


def _span(node: ast.AST) -> dict[str, Any]:
    return {
        key: vars(node)[key] for key in ("lineno", "col_offset", "end_lineno", "end_col_offset")
    }


def _holds(statement: ast.stmt, line: int | None, column: int | None) -> bool:
    end = statement.end_lineno or 0, statement.end_col_offset or 0
    return (statement.lineno, statement.col_offset) <= (line or 0, column or 0) < end

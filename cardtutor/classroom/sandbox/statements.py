"""A student's cells as single statements, so that one bad line spoils nothing around it.

Only the student's process may parse their code: even that can crash Python.
"""

import ast
import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import NamedTuple

MAX_PIECES_JOINED = 60
# These would install things, or only measure or draw. No answer depends on them.
_SKIPPED_MAGICS = {"pip", "conda", "mamba", "micromamba", "uv", "timeit", "debug", "matplotlib"}
_WRAPPING_MAGIC = re.compile(r"^%%(time|capture|prun)\b.*|\A[ \t]+%%(time|capture|prun)\b.*", re.M)
_BARE_INSTALL = re.compile(r"^(pip3?|conda) install .*", re.M)
_STARTS_STATEMENT = re.compile(r"(?!(else|elif|except|finally)\b)[^\s#)\]}]")
_SEEMS_TO_BIND = re.compile(r"^[ \t]*(?:def|class)[ \t]+(\w+)|^(\w+)[ \t]*=", re.M)
_COLAB_CELL = re.compile(
    r"^(# Commented out IPython magic to ensure Python compatibility\.\n)"
    r"(# %%(?:time|capture|prun)\b.*(?:\n#.*)*)",
    re.M,
)
_UNPARSABLE = (SyntaxError, ValueError, RecursionError, MemoryError)

Transform = Callable[[str], str]  # From IPython's syntax to Python's.


class Statement(NamedTuple):
    line: int  # From the top of the cell.
    node: ast.stmt | None
    binds: list[str]  # The global names that it sets, and "*" for a star import.
    error: str = ""  # Why there is no node.


def restore_colab(text: str) -> str:
    """Colab's .py download comments out the whole of a cell that starts with %%time or the like."""
    return _COLAB_CELL.sub(lambda cell: cell[1] + re.sub(r"(?m)^# ?", "", cell[2]), text)


def statements(cell: str, transform: Transform) -> Iterator[Statement]:
    lines = _BARE_INSTALL.sub("", _WRAPPING_MAGIC.sub("", cell)).split("\n")
    whole = _parse(lines, 0, len(lines), transform)
    if isinstance(whole, list):
        yield from whole
        return
    starts = [place for place, line in enumerate(lines) if _STARTS_STATEMENT.match(line)]
    cuts = sorted({0, *starts, len(lines)})
    while len(cuts) > 1:
        # A statement may run over several pieces: a decorator, a long string, an open bracket.
        attempts = (
            (end, _parse(lines, cuts[0], end, transform)) for end in cuts[1:MAX_PIECES_JOINED]
        )
        first = next(attempts)
        end, parsed = first
        if not isinstance(parsed, list):
            end, parsed = next((pair for pair in attempts if isinstance(pair[1], list)), first)
        yield from parsed if isinstance(parsed, list) else [parsed]
        cuts = cuts[cuts.index(end) :]


def _parse(
    lines: list[str], start: int, end: int, transform: Transform
) -> list[Statement] | Statement:
    """These lines' statements, or else one that holds the error."""
    while start < end and not lines[start].strip():  # IPython would drop these, and miscount.
        start += 1
    text = "\n".join(lines[start:end])
    try:
        tree = _tree(text, transform)
    except _UNPARSABLE as error:
        line = start + (getattr(error, "lineno", None) or 1)
        binds = ["".join(names) for names in _SEEMS_TO_BIND.findall(text)]
        return Statement(line, None, binds, f"SyntaxError: {getattr(error, 'msg', None) or error}")
    nodes = ast.increment_lineno(tree, start).body if start else tree.body
    return [Statement(node.lineno, node, _binds(node)) for node in nodes if not _is_skipped(node)]


def _tree(text: str, transform: Transform) -> ast.Module:
    with suppress(*_UNPARSABLE):  # Most cells are plain Python, and IPython is slow to load.
        return ast.parse(text)
    return ast.parse(transform(text))


def _binds(statement: ast.stmt) -> list[str]:
    names: list[str] = []
    waiting: list[ast.AST] = [statement]
    while waiting:
        match node := waiting.pop():
            case ast.FunctionDef(name) | ast.ClassDef(name) | ast.Name(name, ast.Store()):
                names.append(name)
            case ast.alias(name, other_name):
                names.append(other_name or name.partition(".")[0])
            case _:
                waiting += ast.iter_child_nodes(node)
    return names


def _is_skipped(node: ast.stmt) -> bool:
    match node:
        case ast.Expr(ast.Call(ast.Attribute(attr=method), [ast.Constant(str(name)), *_])):
            return method in ("run_line_magic", "run_cell_magic") and name in _SKIPPED_MAGICS
    return False


def is_definition(node: ast.stmt) -> bool:
    definitions = (ast.FunctionDef, ast.ClassDef, ast.Import, ast.ImportFrom)
    return isinstance(node, (*definitions, ast.Assign, ast.AnnAssign))


def only_binds(node: ast.stmt) -> bool:
    """Whether it does nothing to the student's objects but give names to new ones."""
    match node:
        case ast.FunctionDef(decorator_list=[], args=part) | ast.Assign([ast.Name()], part):
            parts: list[ast.AST] = [part]
        case ast.Expr(ast.Call(ast.Name("check" | "hint"), arguments, keywords)):
            parts = [*arguments, *keywords]
        case _:
            return False
    return not any(isinstance(inner, ast.Call) for part in parts for inner in ast.walk(part))

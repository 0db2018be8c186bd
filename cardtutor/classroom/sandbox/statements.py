"""Splits a student's cells into single statements, so that one bad line spoils nothing around it.

Only a worker may parse a student's code, since even parsing can crash Python.
"""

import ast
import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import TypeAlias

MAX_PIECES_JOINED = 60
# These would install things, or only measure or draw. No answer depends on them.
_SKIPPED_MAGICS = {"pip", "conda", "mamba", "micromamba", "uv", "timeit", "debug", "matplotlib"}
# A line such as `%%time`. Without it, the rest of its cell is ordinary code.
_WRAPPING_MAGIC = re.compile(r"^%%(time|capture|prun)\b.*|\A[ \t]+%%(time|capture|prun)\b.*", re.M)
# Jupyter accepts `pip install` with no `%` before it.
_BARE_INSTALL = re.compile(r"^(pip3?|conda) install .*", re.M)
# A line that is not indented, a comment, a closing bracket or a later clause of a statement.
_STARTS_STATEMENT = re.compile(r"(?!(else|elif|except|finally)\b)[^\s#)\]}]")
# The name in `def name`, `class name` or `name =`, for code that cannot be parsed.
_SEEMS_TO_BIND = re.compile(r"^[ \t]*(?:def|class)[ \t]+(\w+)|^(\w+)[ \t]*=", re.M)
_COLAB_CELL = re.compile(
    r"^(?P<notice># Commented out IPython magic to ensure Python compatibility\.\n)"
    r"(?P<code># %%(?:time|capture|prun)\b.*(?:\n#.*)*)",
    re.M,
)
_PARSING_ERRORS = (SyntaxError, ValueError, RecursionError, MemoryError)

Transform: TypeAlias = Callable[[str], str]  # From IPython's syntax to Python's.


@dataclass(frozen=True)
class CellStatement:
    line: int  # From the top of the cell.
    node: ast.stmt
    binds: list[str]  # The global names that it sets, and "*" for a star import.


@dataclass(frozen=True)
class Unparsable:
    line: int
    error: str
    binds: list[str]  # The names that it seems meant to set.


def restore_colab(text: str) -> str:
    """Colab's .py download comments out the whole of a cell that starts with %%time or the like."""

    def uncomment(cell: re.Match[str]) -> str:
        return cell["notice"] + re.sub(r"(?m)^# ?", "", cell["code"])

    return _COLAB_CELL.sub(uncomment, text)


def statements(cell: str, transform: Transform) -> list[CellStatement | Unparsable]:
    """The cell's statements in order, with an Unparsable for each part that has a syntax error.

    >>> [type(part).__name__ for part in statements("a = 1\\nb = (\\nc = 3", transform=str)]
    ['CellStatement', 'Unparsable', 'CellStatement']
    """
    lines = _BARE_INSTALL.sub("", _WRAPPING_MAGIC.sub("", cell)).split("\n")
    whole = _parse(lines, 0, len(lines), transform)
    if isinstance(whole, Unparsable):
        return _parse_in_pieces(lines, transform)
    return list(whole)


def _parse_in_pieces(lines: list[str], transform: Transform) -> list[CellStatement | Unparsable]:
    """Cut the cell before each line that seems to start a statement, and parse piece by piece."""
    starts = [index for index, line in enumerate(lines) if _STARTS_STATEMENT.match(line)]
    cuts = sorted({0, *starts, len(lines)})
    found: list[CellStatement | Unparsable] = []
    while len(cuts) > 1:
        parsed, end = _parse_first_piece(lines, cuts, transform)
        if isinstance(parsed, Unparsable):
            found.append(parsed)
        else:
            found.extend(parsed)
        cuts = cuts[cuts.index(end) :]
    return found


def _parse_first_piece(
    lines: list[str], cuts: list[int], transform: Transform
) -> tuple[list[CellStatement] | Unparsable, int]:
    """What begins at the first cut, and the cut at which it ends."""
    alone = _parse(lines, cuts[0], cuts[1], transform)
    if isinstance(alone, Unparsable):
        # A statement may run over several pieces: a decorator, a long string, an open bracket.
        for end in cuts[2:MAX_PIECES_JOINED]:
            joined = _parse(lines, cuts[0], end, transform)
            if not isinstance(joined, Unparsable):
                return joined, end
    return alone, cuts[1]


def _parse(
    lines: list[str], start: int, end: int, transform: Transform
) -> list[CellStatement] | Unparsable:
    """Parse `lines[start:end]`, counting line numbers from the top of the cell."""
    while start < end and not lines[start].strip():  # IPython would drop these, and miscount.
        start += 1
    text = "\n".join(lines[start:end])
    try:
        tree = _syntax_tree(text, transform)
    except _PARSING_ERRORS as error:
        line = start + (getattr(error, "lineno", None) or 1)
        message = getattr(error, "msg", None) or error
        binds = [defined or assigned for defined, assigned in _SEEMS_TO_BIND.findall(text)]
        return Unparsable(line, f"SyntaxError: {message}", binds)
    if start > 0:
        ast.increment_lineno(tree, start)
    wanted = [node for node in tree.body if not _is_skipped_magic(node)]
    return [CellStatement(node.lineno, node, _names_bound(node)) for node in wanted]


def _syntax_tree(text: str, transform: Transform) -> ast.Module:
    try:
        return ast.parse(text)  # Most cells are plain Python, and IPython is slow to load.
    except _PARSING_ERRORS:
        return ast.parse(transform(text))


def _names_bound(statement: ast.stmt) -> list[str]:
    names: list[str] = []
    waiting: list[ast.AST] = [statement]
    while waiting:
        match node := waiting.pop():
            case ast.FunctionDef(name=name) | ast.ClassDef(name=name):
                names.append(name)  # The names inside it are not global, so look no deeper.
            case ast.Name(id=name, ctx=ast.Store()):
                names.append(name)
            case ast.alias(name=module, asname=alias):
                names.append(alias or module.partition(".")[0])
            case _:
                waiting.extend(ast.iter_child_nodes(node))
    return names


def _is_skipped_magic(node: ast.stmt) -> bool:
    """IPython has turned `%pip list` into `get_ipython().run_line_magic("pip", "list")`."""
    match node:
        case ast.Expr(ast.Call(ast.Attribute(attr=method), args=[ast.Constant(str(magic)), *_])):
            return method in ("run_line_magic", "run_cell_magic") and magic in _SKIPPED_MAGICS
    return False


def is_definition(node: ast.stmt) -> bool:
    """Is it a `def`, a `class`, an import or an assignment?"""
    definitions = (ast.FunctionDef, ast.ClassDef, ast.Import, ast.ImportFrom)
    return isinstance(node, (*definitions, ast.Assign, ast.AnnAssign))


def leaves_objects_alone(node: ast.stmt) -> bool:
    """Is it plain to see that the statement changes no object that exists already?

    That holds for a `def`, for `name = value` and for a self-check, if they call nothing else.
    """
    evaluated: list[ast.AST]
    match node:
        case ast.FunctionDef(decorator_list=[], args=parameters):
            evaluated = [parameters]  # Their defaults are evaluated now, but the body is not.
        case ast.Assign(targets=[ast.Name()], value=value):
            evaluated = [value]
        case ast.Expr(ast.Call(ast.Name("check" | "hint"), args=arguments, keywords=keywords)):
            evaluated = [*arguments, *keywords]
        case _:
            return False
    return not any(isinstance(inner, ast.Call) for part in evaluated for inner in ast.walk(part))

"""A student's cells as single statements, so that one bad line spoils nothing around it.

Only the student's process may parse their code: even that can crash Python.
"""

import ast
import re
from collections.abc import Callable, Iterator

MAX_PIECES_JOINED = 60
# These would install things, or only measure or draw. No answer depends on them.
_SKIPPED_MAGICS = {"pip", "conda", "mamba", "micromamba", "uv", "timeit", "debug", "matplotlib"}
_WRAPPING_MAGIC = re.compile(r"\A\s*%%(time|capture|prun)\b.*")
_BARE_INSTALL = re.compile(r"^(pip3?|conda) install .*", re.MULTILINE)
_STARTS_STATEMENT = re.compile(r"(?!(else|elif|except|finally)\b)[^\s#)\]}]")

Transform = Callable[[str], str]


def statements(cell: str, transform: Transform) -> Iterator[ast.stmt | SyntaxError]:
    """Each top-level statement, or the error in its place. Lines count from the cell's top."""
    cell = _BARE_INSTALL.sub("", _WRAPPING_MAGIC.sub("", cell))
    lines = cell.split("\n")
    whole = _parse(lines, 0, len(lines), transform)
    if not isinstance(whole, SyntaxError):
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
        if isinstance(parsed, SyntaxError):
            end, parsed = next((pair for pair in attempts if isinstance(pair[1], list)), first)
        yield from parsed if isinstance(parsed, list) else [parsed]
        cuts = cuts[cuts.index(end) :]


def _parse(
    lines: list[str], start: int, end: int, transform: Transform
) -> list[ast.stmt] | SyntaxError:
    while start < end and not lines[start].strip():  # IPython would drop these, and miscount.
        start += 1
    try:
        tree = ast.parse(transform("\n".join(lines[start:end])))
    except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
        problem = SyntaxError(getattr(error, "msg", None) or str(error))
        problem.lineno = start + (getattr(error, "lineno", None) or 1)
        return problem
    return [node for node in ast.increment_lineno(tree, start).body if not _is_skipped(node)]


def _is_skipped(node: ast.stmt) -> bool:
    match node:
        case ast.Expr(ast.Call(ast.Attribute(attr=method), [ast.Constant(str(name)), *_])):
            return method in ("run_line_magic", "run_cell_magic") and name in _SKIPPED_MAGICS
    return False


def statement_up_to(cell: str, line: int) -> str:
    """The top-level statement that holds this line, as far as that line."""
    lines = cell.split("\n")[:line]
    starts = (place for place, text in enumerate(lines) if _STARTS_STATEMENT.match(text))
    return "\n".join(lines[max(starts, default=0) :])


def is_definition(node: ast.stmt) -> bool:
    definitions = (ast.FunctionDef, ast.ClassDef, ast.Import, ast.ImportFrom)
    return isinstance(node, (*definitions, ast.Assign, ast.AnnAssign))

"""Tells a person's own code from a library's, and lifts a function out of its file."""

import ast
import inspect
import linecache
import sys
import sysconfig
import textwrap
from collections.abc import Callable, Iterator
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from cardtutor import packages

_PYTHON_FOLDERS = [Path(sysconfig.get_path(name)).resolve() for name in ("stdlib", "purelib")]
_LIBRARIES = (*packages.FOLDERS, *_PYTHON_FOLDERS)
_DEFINITIONS = ast.FunctionDef | ast.ClassDef
Namespace = dict[str, Any]


@cache
def is_own(file: str) -> bool:
    """Is this the file or notebook cell of a learner or a teacher?"""
    path = Path(file).resolve()
    if file.startswith("<frozen"):  # A module that is built into Python.
        return False
    if "site-packages" in path.parts or "dist-packages" in path.parts:
        return False
    return not any(library in path.parents for library in _LIBRARIES)


class _TopLevelStatement(NamedTuple):
    node: ast.stmt
    source: str  # Of its whole file or cell.


def standalone_source(function: Callable[..., Any]) -> str:
    """A function, after the imports, constants and helpers that it needs."""
    try:
        source = textwrap.dedent(inspect.getsource(function))
        statement = _TopLevelStatement(ast.parse(source).body[0], source)
    except (OSError, SyntaxError):
        return f"# Python kept no source for {function.__name__}."
    imports: set[str] = set()
    parts: list[str] = []
    seen = {function.__name__}

    def add(statement: _TopLevelStatement, namespace: Namespace) -> None:
        """Write out the definitions of the globals that a statement reads, and then itself."""
        for name in _names_read(statement.node):
            if name in namespace and name not in seen:
                seen.add(name)
                define(name, namespace)
        parts.append(_written(statement))

    def define(name: str, namespace: Namespace) -> None:
        """Write out what defines a name. A library's name is imported, and an own one copied."""
        for statement in _defining(name, namespace):
            node = statement.node
            if not isinstance(node, ast.Import | ast.ImportFrom):
                add(statement, namespace)
            elif home := _own_home(node, name, function):
                define(name, home)
            else:
                node.names = [alias for alias in node.names if _bound_by(alias) in (name, "*")]
                imports.add(ast.unparse(node))

    add(statement, function.__globals__)
    plain_imports_first = sorted(imports, key=lambda line: (line.startswith("from"), line))
    sections = ["\n".join(plain_imports_first), *parts]
    # A statement that defines two names was added twice. dict.fromkeys keeps the first.
    return "\n\n\n".join(dict.fromkeys(section for section in sections if section))


def _own_home(node: ast.stmt, name: str, function: Callable[..., Any]) -> Namespace | None:
    """Where an imported name comes from, if that is a file beside the function's own."""
    if not isinstance(node, ast.ImportFrom) or name not in (alias.name for alias in node.names):
        return None
    module = sys.modules.get(node.module or "")
    file = getattr(module, "__file__", None)
    if not file:
        return None
    is_beside = Path(file).parent == Path(function.__code__.co_filename).parent
    return vars(module) if is_beside or is_own(file) else None


def _statements(namespace: Namespace) -> Iterator[_TopLevelStatement]:
    """The top-level statements of the file or the notebook that has these globals."""
    if file := namespace.get("__file__"):
        sources = ["".join(linecache.getlines(file))]
    else:
        sources = namespace.get("In", [])  # IPython keeps every cell that was run as `In`.
    for source in sources:
        try:
            yield from (_TopLevelStatement(node, source) for node in ast.parse(source).body)
        except SyntaxError:
            continue


def _defining(name: str, namespace: Namespace) -> list[_TopLevelStatement]:
    """The last statement that gives a name its value, and those that then add to it."""
    found: list[_TopLevelStatement] = []
    for statement in _statements(namespace):
        node = statement.node
        if isinstance(node, _DEFINITIONS):
            if node.name == name:
                found = [statement]
        elif isinstance(node, ast.Import | ast.ImportFrom):
            if name in map(_bound_by, node.names):
                found = [statement]
        elif _changes(node, name):
            is_assignment = isinstance(node, ast.Assign | ast.AnnAssign)
            if is_assignment and name not in _names_read(node):
                found = [statement]
            else:
                found.append(statement)
    return found


def _bound_by(alias: ast.alias) -> str:
    return alias.asname or alias.name.partition(".")[0]


def _changes(statement: ast.stmt, name: str) -> bool:
    """Does the statement hold `name = ...`, `name[key] = ...` or a call like `name.update()`?"""
    for node in ast.walk(statement):
        match node:
            case (
                ast.Name(id=changed, ctx=ast.Store())
                | ast.Subscript(value=ast.Name(id=changed), ctx=ast.Store())
                | ast.Expr(value=ast.Call(func=ast.Attribute(value=ast.Name(id=changed))))
            ) if changed == name:
                return True
    return False


def _names_read(statement: ast.stmt) -> list[str]:
    """The names that a statement needs from outside, in the order in which they are written.

    Names in annotations are left out, since the annotations are not shown.
    """
    nodes: list[ast.AST] = [statement]
    if isinstance(statement, ast.FunctionDef):
        kept = [d for d in statement.decorator_list if not _is_declaration(d)]
        nodes = [*kept, *statement.args.defaults, *statement.body]
    inside = [node for top in nodes for node in ast.walk(top)]
    names = sorted(
        (node for node in inside if isinstance(node, ast.Name)),
        key=lambda node: (node.lineno, node.col_offset),
    )
    own = {node.arg for node in ast.walk(statement) if isinstance(node, ast.arg)}
    if isinstance(statement, _DEFINITIONS):
        own |= {node.id for node in names if isinstance(node.ctx, ast.Store)}
    return [node.id for node in names if isinstance(node.ctx, ast.Load) and node.id not in own]


def _is_declaration(decorator: ast.expr) -> bool:
    """Is this `@exercise(cases=...)`, under whatever name it was imported?"""
    return isinstance(decorator, ast.Call) and any(k.arg == "cases" for k in decorator.keywords)


def _written(statement: _TopLevelStatement) -> str:
    """A statement's source, without a function's annotations or an exercise's docstring."""
    node, lines = statement.node, statement.source.split("\n")
    decorators = [d for d in getattr(node, "decorator_list", []) if not _is_declaration(d)]
    opening = [f"@{ast.unparse(decorator)}" for decorator in decorators]
    if not isinstance(node, ast.FunctionDef) or node.body[0].lineno == node.lineno:
        return "\n".join([*opening, *lines[node.lineno - 1 : node.end_lineno]])
    for argument in ast.walk(node.args):
        if isinstance(argument, ast.arg):
            argument.annotation = None
    first = node.body[0]
    is_exercise = decorators != node.decorator_list
    # Line numbers count from 1, so a line's number is the index of the line after it.
    start = first.end_lineno if is_exercise and ast.get_docstring(node) else first.lineno - 1
    body = "\n".join(lines[start : node.end_lineno]).lstrip("\n")
    return "\n".join([*opening, f"def {node.name}({ast.unparse(node.args)}):", body])

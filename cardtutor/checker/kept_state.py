"""Finds what a learner's function may keep from one call to the next, without running it.

A memo that an earlier check has filled does not change again, so watching the function cannot
reveal it. Instead we read the source, and look at all that the function reaches from outside:
global variables, closures and default arguments. Each is one of three things:

- harmless: it cannot change, or it is a flat list, set or dict that the code only reads;
- kept state: the code assigns to it, or calls a method that changes it;
- anything else, which leaves us unsure.
"""

import ast
import dis
import functools
import inspect
import re
import sys
from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass, field
from decimal import Decimal
from enum import Enum
from fractions import Fraction
from types import BuiltinFunctionType, FunctionType, MethodType, ModuleType
from typing import Any

from cardlib.cards import Card
from cardtutor.checker.own_code import is_own
from cardtutor.checker.source_map import code_within, source_of
from cardtutor.packages import defined_by_the_course

_IMMUTABLE = (
    *(type(None), int, float, complex, str, bytes, range),
    *(Card, Decimal, Enum, Fraction, re.Pattern),
)
_READING_METHODS = ("copy", "count", "get", "index", "items", "keys", "values")
_CHANGING_METHODS = (
    *("add", "append", "appendleft", "clear", "discard", "extend", "insert", "pop", "popitem"),
    *("popleft", "remove", "reverse", "setdefault", "sort", "update"),
)
_READING_FUNCTIONS = (
    *("all", "any", "dict", "enumerate", "frozenset", "len", "list", "max", "min", "print"),
    *("reversed", "set", "sorted", "sum", "tuple", "zip"),
)
_RUN_CODE_ELSEWHERE = ("concurrent", "multiprocessing", "threading")  # Where no trace follows.
_REACH_ANY_NAME = {"eval", "exec", "globals"}
_CACHE = type(functools.cache(len))


@dataclass
class KeptState:
    names: list[str] = field(default_factory=list)  # Of outside values that the code changes.
    caches: list[Any] = field(default_factory=list)  # Functions under `cache` or `lru_cache`.
    is_unsure: bool = False  # There may be more, or some code may run where no trace follows.

    @property
    def is_surely_none(self) -> bool:
        """Apart from the caches, which can be emptied."""
        return not self.names and not self.is_unsure

    def empty_caches(self) -> None:
        for cached in self.caches:
            cached.cache_clear()


def kept_state(function: object) -> KeptState:
    search = _Search()
    search.visit(function)
    return search.found


class _Search:
    """Follows a function to its helpers, and to the values that they use."""

    def __init__(self) -> None:
        self.found = KeptState()
        self._seen: set[int] = set()

    def visit(self, value: Any) -> None:
        kind = type(value)
        if issubclass(kind, _IMMUTABLE) or id(value) in self._seen:
            return
        self._seen.add(id(value))
        if kind is FunctionType:
            self._visit_function(value)
        elif kind is _CACHE:
            if not _is_from_a_library(value):
                self.found.caches.append(value)
                self.visit(value.__wrapped__)
        elif kind in (MethodType, BuiltinFunctionType):
            self.visit(value.__self__)
            self.visit(getattr(value, "__func__", None))
        elif issubclass(kind, tuple | frozenset):
            for item in value:
                self.visit(item)
        elif issubclass(kind, type | ModuleType):
            self._visit_namespace(value)
        elif not _is_library_constant(value):
            self.found.is_unsure = True

    def _note(self, name: str) -> None:
        if name not in self.found.names:
            self.found.names.append(name)

    def _visit_namespace(self, owner: type | ModuleType) -> None:
        if _is_from_a_library(owner):
            module = owner.__module__ if isinstance(owner, type) else owner.__name__
            self.found.is_unsure |= module.partition(".")[0] in _RUN_CODE_ELSEWHERE
            return
        for base in getattr(owner, "__bases__", ()):
            self.visit(base)
        for key, stored in vars(owner).items():
            member = _undecorated(stored)
            if type(member) in (FunctionType, _CACHE):
                if not _is_generated(member):
                    self.visit(member)
            elif _is_plain_data(key, member, owner):
                # We do not follow who assigns to an attribute, so claim nothing either way.
                self.found.is_unsure = True

    def _visit_function(self, function: FunctionType) -> None:
        self.visit(vars(function).get("__wrapped__"))
        code = function.__code__
        if not is_own(code.co_filename):
            return
        if vars(function).keys() - {"__wrapped__"}:
            self.found.is_unsure = True  # As with `count.calls = 0`.
        source = source_of(code)
        if source is None or _REACH_ANY_NAME.intersection(code.co_names):
            self.found.is_unsure = True
            return

        for name in _names_rebound(function):
            self._note(name)
        for name, value in _outside_values(function):
            uses = _uses(name, source.node)
            if _is_container(value) and any(map(_changes, uses)):
                self._note(name)
            elif not (_is_flat_container(value) and all(map(_reads, uses))):
                self.visit(value)


def _is_from_a_library(thing: Any) -> bool:
    is_module = isinstance(thing, ModuleType)
    module = thing if is_module else sys.modules.get(thing.__module__)
    if module is None or module.__name__ == "__main__":
        return False
    file = getattr(module, "__file__", None)
    return file is None or not is_own(file)


def _is_library_constant(value: object) -> bool:
    """Such as house rules, `typing.List` or `operator.itemgetter(0)`."""
    kind = type(value)
    return defined_by_the_course(kind) or kind.__module__ in ("operator", "typing")


def _undecorated(member: Any) -> Any:
    """The function inside a property, a class method or a static method."""
    if type(member) in (classmethod, staticmethod):
        return member.__func__
    return member.fget if type(member) is property else member


def _is_generated(method: Any) -> bool:
    """As by `dataclass` or `namedtuple`."""
    code = getattr(inspect.unwrap(method), "__code__", None)
    return code is not None and code.co_filename == "<string>"


def _is_plain_data(key: str, member: object, owner: type | ModuleType) -> bool:
    """Not what Python itself stores in a class: its slots, and the fields of an enum or a tuple."""
    if key.startswith("__") or hasattr(type(member), "__get__"):
        return False
    return not (isinstance(owner, type) and issubclass(owner, Enum | tuple))


def _outside_values(function: FunctionType) -> Iterator[tuple[str, Any]]:
    """The globals, closure variables and default arguments that a function uses, by name."""
    code = function.__code__
    for instruction in _instructions(function):
        if instruction.opname == "LOAD_GLOBAL" and instruction.argval in function.__globals__:
            yield instruction.argval, function.__globals__[instruction.argval]
        elif instruction.opname == "IMPORT_NAME":
            yield instruction.argval, sys.modules.get(instruction.argval)
    for name, cell in zip(code.co_freevars, function.__closure__ or (), strict=True):
        try:
            yield name, cell.cell_contents
        except ValueError:  # The variable has no value yet.
            continue
    parameters = code.co_varnames[: code.co_argcount]
    yield from zip(reversed(parameters), reversed(function.__defaults__ or ()), strict=False)
    yield from (function.__kwdefaults__ or {}).items()


def _instructions(function: FunctionType) -> Iterator[dis.Instruction]:
    for code in code_within(function.__code__):
        yield from dis.get_instructions(code)


def _names_rebound(function: FunctionType) -> Iterator[str]:
    """Those that it assigns under `global`, or under a `nonlocal` that outlives the call."""
    for instruction in _instructions(function):
        name = instruction.argval
        is_closure = instruction.opname == "STORE_DEREF" and name in function.__code__.co_freevars
        if is_closure or instruction.opname in ("STORE_GLOBAL", "DELETE_GLOBAL"):
            yield name


def _is_container(value: object) -> bool:
    return issubclass(type(value), list | dict | set | deque)


def _is_flat_container(value: Any) -> bool:
    """A plain list, set or dict with nothing changeable inside. Reading changes a defaultdict."""
    if type(value) not in (list, set, dict):
        return False
    return all(map(_is_immutable, value.items() if type(value) is dict else value))


def _is_immutable(value: Any) -> bool:
    if type(value) in (tuple, frozenset):
        return all(map(_is_immutable, value))
    return issubclass(type(value), _IMMUTABLE)


def _uses(name: str, function: ast.AST) -> list[ast.AST]:
    """The expression or statement around each mention of a name."""
    return [
        parent
        for parent in ast.walk(function)
        for child in ast.iter_child_nodes(parent)
        if isinstance(child, ast.Name) and child.id == name
    ]


def _changes(use: ast.AST) -> bool:
    match use:
        case ast.Subscript(ctx=ast.Store() | ast.Del()):
            return True
        case ast.Attribute(attr=method):
            return method in _CHANGING_METHODS
    return False


def _reads(use: ast.AST) -> bool:
    """Does this expression or loop leave a container that it is given as it is?"""
    match use:
        case ast.Subscript(ctx=ast.Load()) | ast.Compare() | ast.BinOp() | ast.UnaryOp():
            return True
        case ast.For() | ast.comprehension() | ast.Starred() | ast.FormattedValue():
            return True
        case ast.Attribute(attr=method):
            return method in _READING_METHODS
        case ast.Call(func=ast.Attribute(value=ast.Constant())):  # As in `"".join(RANKS)`.
            return True
        case ast.Call(func=ast.Name(id=function)):
            return function in _READING_FUNCTIONS
    return False

"""Maps a function's bytecode back to its statements, even where two of them share a line."""

import ast
import dis
import linecache
import warnings
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import lru_cache
from types import CodeType

from cardtutor.checker.own_code import is_own

Position = tuple[int, int]  # A line, and a column in UTF-8 bytes, as `ast` counts them.
FunctionNode = ast.FunctionDef | ast.Lambda

# Instructions that only tidy up or move on. The compiler gives them the position of some statement
# nearby, so that running one does not prove that this statement ran.
_BOOKKEEPING = (
    *("COPY", "END_FOR", "EXTENDED_ARG", "JUMP_BACKWARD", "JUMP_BACKWARD_NO_INTERRUPT"),
    *("JUMP_FORWARD", "NOP", "NOT_TAKEN", "POP_EXCEPT", "POP_ITER", "POP_TOP", "PUSH_EXC_INFO"),
    *("RERAISE", "RESUME", "SWAP"),
)
_JUMPS = ast.Break | ast.Continue | ast.Return


@dataclass(eq=False)
class Statement:
    """A statement, or the line that opens a clause: `else:`, `finally:`, `except` or `case`."""

    node: ast.AST | None  # None for `else:` and `finally:`.
    start: Position
    end: Position  # Of its last block, if it has any.
    text: str  # Without its blocks, and indented as in the function.
    parent: "Statement | None"
    body: list["Statement"] = field(default_factory=list)
    clauses: list["Statement"] = field(default_factory=list)  # An `elif` is one too.
    shares_a_line: bool = False
    # Python compiles some statements to nothing, so we cannot see them run.
    is_silent: bool = False

    @property
    def line(self) -> int:
        return self.start[0]

    @property
    def is_elif(self) -> bool:
        return isinstance(self.node, ast.If) and bool(self.parent and self in self.parent.clauses)

    def contains(self, other: "Statement") -> bool:
        return self.start <= other.start < self.end

    def walk(self) -> Iterator["Statement"]:
        """This statement and all inside it, in the order of the source."""
        yield self
        for inner in self.body + self.clauses:
            yield from inner.walk()


def first_visible(block: list[Statement]) -> Statement | None:
    """The statement that we are sure to see if this block starts to run, if there is one."""
    for statement in block:
        if not statement.is_silent:
            return statement
        if statement.body:
            return first_visible(statement.body)
        if isinstance(statement.node, _JUMPS):
            return None
    return None


class Source:
    """One function of the learner's."""

    def __init__(self, code: CodeType, node: FunctionNode, lines: list[str]) -> None:
        self.name = "lambda" if isinstance(node, ast.Lambda) else node.name
        self.node = node
        self.body = _Outliner(node, lines).outline()
        self.statements = [inner for top in self.body for inner in top.walk()]
        self.shares_lines = any(statement.shares_a_line for statement in self.statements)

        # These three are keyed by an instruction's offset.
        self.operations: dict[int, str] = {}
        self.owners: dict[int, Statement] = {}
        self.proofs: dict[int, Statement] = {}  # Running the instruction proves that this ran.
        self._ways_out = set(_offsets_of_ways_out(code))
        self._read_instructions(code)
        self._choose_proofs()

    def _read_instructions(self, code: CodeType) -> None:
        operation = ""
        for instruction in reversed(list(dis.get_instructions(code))):
            # Python 3.11 reports an EXTENDED_ARG in place of the instruction that follows it.
            if instruction.opname != "EXTENDED_ARG":
                operation = instruction.opname
            self.operations[instruction.offset] = operation
            position = _position_of(instruction)
            for statement in self.statements:  # Inner statements come later, so they win.
                if statement.start <= position < statement.end:
                    self.owners[instruction.offset] = statement

    def _choose_proofs(self) -> None:
        offsets_of: dict[Statement, list[int]] = {statement: [] for statement in self.statements}
        for offset, owner in self.owners.items():
            offsets_of[owner].append(offset)

        passing_on = self._offsets_that_pass_an_exception_on()
        for statement, offsets in offsets_of.items():
            lends_position = _lends_its_position(statement)
            if lends_position:
                offsets = [at for at in offsets if at not in self._ways_out]
            proofs = [at for at in offsets if self.operations[at] not in _BOOKKEEPING]
            if _never_has_code(statement) or (lends_position and _does_no_work(statement)):
                statement.is_silent = True
            elif isinstance(statement.node, ast.ExceptHandler | ast.match_case):
                statement.is_silent = not proofs  # As with `except:` and `case _:`.
            elif statement.shares_a_line:
                statement.is_silent = _does_no_work(statement) or _returns_late(statement)
            elif not proofs or _does_no_work(statement) or isinstance(statement.node, ast.Return):
                # Every line that runs has an instruction, if only a NOP (PEP 626).
                proofs = [at for at in offsets if at not in passing_on]
            if (statement.shares_a_line or lends_position) and not proofs:
                statement.is_silent = True
            if not statement.is_silent:
                self.proofs.update(dict.fromkeys(proofs, statement))

    def _offsets_that_pass_an_exception_on(self) -> set[int]:
        """These carry the position of a handler's last line, even if an earlier line raised."""
        offsets = sorted(self.operations)
        found: set[int] = set()
        for three in zip(offsets, offsets[1:], offsets[2:], strict=False):
            if [self.operations[at] for at in three] == ["COPY", "POP_EXCEPT", "RERAISE"]:
                found.update(three)
        return found

    def is_past_a_yield(self, offset: int) -> bool:
        """Is a frame that starts at this instruction a generator that has run before?"""
        return any(at <= offset and name == "YIELD_VALUE" for at, name in self.operations.items())

    def test_held(self, header: Statement, following: Statement | None) -> bool | None:
        """Whether a header led into its body, going by what ran next. None if we cannot tell."""
        if following and any(inner.contains(following) for inner in header.body):
            return True
        if first_visible(header.body):
            return False
        # The body is silent. If it jumps away, as in `if done: break`, what comes next tells.
        if isinstance(header.node, ast.If) and isinstance(header.body[0].node, _JUMPS):
            otherwise = first_visible(header.clauses or self._after(header))
            if otherwise:
                return following is not otherwise
        return None

    def _after(self, statement: Statement) -> list[Statement]:
        block = statement.parent.body if statement.parent else self.body
        return block[block.index(statement) + 1 :] if statement in block else []


def _never_has_code(statement: Statement) -> bool:
    match statement.node:
        case None | ast.Try() | ast.TryStar() | ast.Global() | ast.Nonlocal():
            return True
        case ast.AnnAssign(value=None) | ast.Expr(value=ast.Constant()):
            return True
    return False


def _lends_its_position(statement: Statement) -> bool:
    """Is it the last statement of a `case` or `finally` block, and nested in another statement?

    Python may give its position to the instructions that leave the block. They run even when the
    statement does not, as when it is the body of an `if`.
    """
    outer = statement.parent
    while outer and outer.end == statement.end:
        match outer.node:
            case ast.match_case(body=[*_, last]) | ast.Try(finalbody=[*_, last]):
                if last is not statement.node:
                    return True
        outer = outer.parent
    return False


def _offsets_of_ways_out(code: CodeType) -> Iterator[int]:
    """Of the instructions that can leave a block: bookkeeping, and an implied `return None`."""
    previous = None
    for instruction in dis.get_instructions(code):
        name = instruction.opname
        if name in _BOOKKEEPING or (name == "RETURN_CONST" and instruction.argval is None):
            yield instruction.offset
        elif name == "RETURN_VALUE":
            yield instruction.offset
            if previous and previous.opname == "LOAD_CONST" and previous.argval is None:
                yield previous.offset
        previous = instruction


def _does_no_work(statement: Statement) -> bool:
    match statement.node:
        case ast.Pass() | ast.Break() | ast.Continue():
            return True
        case ast.If(test=test) | ast.While(test=test) | ast.Assert(test=test):
            return isinstance(test, ast.Constant)
    return False


def _returns_late(statement: Statement) -> bool:
    """Python loads the constant of a `return 1` only after `finally` or `with` has cleaned up."""
    node = statement.node
    if not isinstance(node, ast.Return):
        return False
    if any(isinstance(part, ast.Name) for part in ast.walk(node)):
        return False
    outer = statement.parent
    while outer:
        if isinstance(outer.node, ast.With) or getattr(outer.node, "finalbody", None):
            return True
        outer = outer.parent
    return False


def _position_of(instruction: dis.Instruction) -> Position:
    where = instruction.positions
    return (where.lineno or 0, where.col_offset or 0) if where else (0, 0)


def _start(node: ast.stmt | ast.expr | ast.ExceptHandler) -> Position:
    if decorators := getattr(node, "decorator_list", None):
        return decorators[0].lineno, node.col_offset
    return node.lineno, node.col_offset


def _end(node: ast.stmt | ast.expr | ast.ExceptHandler) -> Position:
    return node.end_lineno or 0, node.end_col_offset or 0


class _Outliner:
    """Turns a function's syntax tree into Statements."""

    def __init__(self, function: FunctionNode, lines: list[str]) -> None:
        self._function = function
        self._lines = [line.encode() for line in lines]

    def outline(self) -> list[Statement]:
        body = self._function.body
        if isinstance(body, list):
            return [self._statement(node, None, depth=0) for node in body]
        text = self._text(_start(body), _end(body), depth=0)
        return [Statement(ast.Return(body), _start(body), _end(body), text, None)]

    def _statement(self, node: ast.stmt, parent: Statement | None, depth: int) -> Statement:
        start, end = _start(node), _end(node)
        if isinstance(node, ast.Match):
            text = self._text(start, self._case_start(node.cases[0]), depth)
            statement = Statement(node, start, end, text, parent)
            for case in node.cases:
                clause = self._header(case, self._case_start(case), case.body, statement, depth + 1)
                statement.clauses.append(clause)
        elif isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef):
            # Its body is other code, with a Source of its own.
            text = self._text(start, _start(node.body[0]), depth)
            statement = Statement(node, start, end, text, parent)
        elif body := getattr(node, "body", None):
            statement = self._header(node, start, body, parent, depth)
            statement.end = end
            statement.clauses = list(self._clauses(node, statement, depth))
        else:
            statement = Statement(node, start, end, self._text(start, end, depth), parent)
            rest_of_line = self._lines[end[0] - 1][end[1] :].lstrip()
            statement.shares_a_line = rest_of_line.startswith(b";")
        statement.shares_a_line |= self._is_mid_line(start)
        return statement

    def _header(
        self,
        node: ast.AST | None,
        start: Position,
        body: list[ast.stmt],
        parent: Statement | None,
        depth: int,
    ) -> Statement:
        text = self._text(start, _start(body[0]), depth)
        header = Statement(node, start, _end(body[-1]), text, parent)
        header.body = [self._statement(inner, header, depth + 1) for inner in body]
        header.shares_a_line = self._is_mid_line(_start(body[0]))
        return header

    def _clauses(self, node: ast.stmt, parent: Statement, depth: int) -> Iterator[Statement]:
        for handler in getattr(node, "handlers", []):
            yield self._header(handler, _start(handler), handler.body, parent, depth)
        for field_name, keyword in ("orelse", b"else"), ("finalbody", b"finally"):
            block = getattr(node, field_name, None)
            if not block:
                continue
            if isinstance(block[0], ast.If) and block[0].col_offset == node.col_offset:  # `elif`
                yield self._statement(block[0], parent, depth)
            else:
                start = self._keyword_before(keyword, _start(block[0])[0])
                yield self._header(None, start, block, parent, depth)

    def _case_start(self, case: ast.match_case) -> Position:
        return self._keyword_before(b"case", case.pattern.lineno)

    def _keyword_before(self, keyword: bytes, number: int) -> Position:
        """Where a clause starts. The syntax tree has no position for these keywords."""
        while not self._lines[number - 1].lstrip().startswith(keyword):
            number -= 1
        return number, self._lines[number - 1].index(keyword)

    def _is_mid_line(self, position: Position) -> bool:
        number, column = position
        return bool(self._lines[number - 1][:column].strip())

    def _text(self, start: Position, end: Position, depth: int) -> str:
        rows = self._lines[start[0] - 1 : end[0]]
        margin = len(rows[0]) - len(rows[0].lstrip())
        rows[-1] = rows[-1][: end[1]]
        rows[0] = rows[0][start[1] :]
        # Drop the comments and blank lines that lie between a header and its body.
        while len(rows) > 1 and rows[-1].strip()[:1] in (b"", b"#"):
            rows.pop()
        rows[1:] = [row[margin:] if row[:margin].isspace() else row for row in rows[1:]]
        return "\n".join("    " * depth + row.decode().rstrip() for row in rows)


def source_of(code: CodeType) -> Source | None:
    """None for a library's code, a comprehension, or a function whose source is lost or stale."""
    if not is_own(code.co_filename):
        return None
    lines = linecache.getlines(code.co_filename)
    nodes, compiled = _functions("".join(lines))
    namesakes = [other for other in compiled if other.co_firstlineno == code.co_firstlineno]
    if not any(_fingerprint(other) == _fingerprint(code) for other in namesakes):
        return None
    candidates = [
        Source(code, node, lines)
        for node in nodes
        if _start(node)[0] == code.co_firstlineno
        and getattr(node, "name", "<lambda>") == code.co_name
    ]
    if len(candidates) > 1:  # Of several lambdas on a line, the one that holds the instructions.
        candidates = [source for source in candidates if source.proofs]
    return candidates[0] if candidates else None


@lru_cache(maxsize=16)
def _functions(text: str) -> tuple[list[FunctionNode], list[CodeType]]:
    """The functions in a file or a cell, innermost first, and the code that it compiles to."""
    try:
        with warnings.catch_warnings(action="ignore"):  # The learner has seen them already.
            tree = ast.parse(text)
            flags = ast.PyCF_ALLOW_TOP_LEVEL_AWAIT
            module = compile(tree, "<source>", "exec", flags, dont_inherit=True)
    except SyntaxError:
        return [], []
    nodes = [node for node in ast.walk(tree) if isinstance(node, FunctionNode)]
    return nodes[::-1], list(code_within(module))


def code_within(code: CodeType) -> Iterator[CodeType]:
    """This code, and that of the functions and comprehensions inside it."""
    yield code
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from code_within(constant)


def _fingerprint(code: CodeType) -> list[object]:
    """What tells a function from an edited version of it in a file that was not imported again.

    The bytecode itself would not do: a notebook compiles each statement of a cell on its own,
    which changes how a module's functions are called.
    """
    parts: list[object] = [code.co_name, code.co_names, code.co_varnames]
    for instruction in dis.get_instructions(code):
        is_constant = "CONST" in instruction.opname or instruction.opname == "LOAD_SMALL_INT"
        is_operator = instruction.opname.endswith("_OP")
        if (is_constant or is_operator) and not isinstance(instruction.argval, CodeType):
            parts.append((instruction.argval, instruction.positions))
    return parts

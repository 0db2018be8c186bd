"""The student's process: it runs their code in IPython and sends back plain answers.

It judges nothing. runner.py is at the other end of its messages.
"""

import ast
import builtins
import ctypes
import json
import os
import pkgutil
import re
import sys
import traceback
from collections.abc import Callable
from contextlib import nullcontext, suppress
from pathlib import Path
from types import CodeType
from typing import Any

from cardlib import practice
from cardlib.checker import watchdog
from cardlib.checker.call_guards import Delegated, without_referee
from cardlib.checker.report import PASSED, Report
from cardlib.classroom.sandbox.statements import is_definition, statements
from cardlib.exercises import EXERCISES, UnknownExercise, find

OUT_OF_MEMORY = 77  # The exit code that reports a MemoryError.
MAX_FILE = 50_000_000
SECONDS_PER_CALL = 10.0  # More than a self-check allows: our machine may be slower, and busy.
_PR_SET_CHILD_SUBREAPER = 36
_INNER_MODULES = "|".join(module.name for module in pkgutil.iter_modules(practice.__path__))
_PACKAGES = "checker|classroom|exercises|games"
_CHECKERS_OWN = re.compile(
    rf"cardlib(\.| import .*\b)({_PACKAGES})\b|practice(\.| import .*\b)({_INNER_MODULES})\b"
)

Send = Callable[..., None]


def main() -> None:
    # Keep the two pipes to ourselves. What the student prints goes nowhere, and input() fails.
    orders, channel = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    nowhere = os.open(os.devnull, os.O_RDWR)
    os.dup2(nowhere, 0)
    os.dup2(nowhere, 1)
    job, dumps, own_pid = json.loads(orders.readline()), json.dumps, os.getpid()

    def send(**message: object) -> None:
        channel.write(dumps(message).encode() + b"\n")
        channel.flush()

    _limit(job["memory"], job["seconds"])
    watchdog.SECONDS_PER_CALL = SECONDS_PER_CALL
    session = _Session(job, send)
    for cell, source in job["cells"]:
        session.run_cell(cell, source, own_pid)
    for name, settings in job["exercises"].items():
        send(exercise=name)
        # No exercise may see what another did to the globals: fork, or else start afresh.
        if sys.platform != "linux" or not job["fork"]:
            send(answers=session.answers(name, settings), more=False)
            break
        if not (child := os.fork()):
            try:
                send(answers=session.answers(name, settings), more=True)
                os._exit(0)
            finally:
                os._exit(1)
        if os.waitpid(child, 0)[1]:
            os._exit(1)
    orders.read()  # Wait to be ended, so that the grader can still find our children.
    os._exit(0)


def _limit(memory: int, seconds: float) -> None:
    """Backstops that hold even if the grader dies. The grader's own limits are lower."""
    if sys.platform == "win32":
        return
    import resource

    for kind, most in [
        (resource.RLIMIT_AS, 2 * memory + 1_000_000_000),
        (resource.RLIMIT_CPU, int(seconds)),
        (resource.RLIMIT_FSIZE, MAX_FILE),
        (resource.RLIMIT_CORE, 0),
    ]:
        with suppress(ValueError, OSError):
            resource.setrlimit(kind, (most, most))
    if sys.platform == "linux":  # Adopt daemons, which would else slip out of the family.
        ctypes.CDLL(None).prctl(_PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0)


class _Session:
    def __init__(self, job: dict[str, Any], send: Send) -> None:
        self.job, self.send = job, send
        self.skip = set(map(tuple, job["skip"]))
        self.functions: dict[str, Any] = {}
        self.globals_then: dict[str, dict[str, Any]] = {}  # At the end of each function's cell.
        self.shell = _shell()
        self._quieten_practice()

    def _quieten_practice(self) -> None:
        """Self-checks would only repeat our work, and nobody is there to click a widget."""
        real_solution = practice.solution

        def solution(name: str, *, folded: bool = False) -> object:
            if not folded:
                with suppress(UnknownExercise):
                    self.send(solution=find(name).name)
            if self.job["may_use"] is not None:
                raise Delegated
            return real_solution(name, folded=folded)

        def check(*_: object, **__: object) -> Report:
            return Report("check", PASSED, "Self-checks are left out while grading.")

        vars(practice).update(solution=solution, check=check, predict=check, compare=check)

    def run_cell(self, cell: int, source: str, own_pid: int) -> None:
        if (cell, 0, 0) in self.skip:
            return
        self.send(statement=[cell, 0, 0])
        file = self.shell.compile.cache(source, cell)
        last = cell, 0, 0
        for node in list(statements(source, self.shell.transform_cell)):
            # The third number tells apart two statements on one line.
            line = max(node.lineno or 1, last[1])
            place = last = cell, line, last[2] + 1
            if place in self.skip:
                continue
            if isinstance(node, SyntaxError):
                self.send(statement=place)
                self.send(error=f"SyntaxError: {node.msg}"[:300])
            elif self._is_wanted(node, place):
                self.send(statement=place)
                trouble = self._execute(node, file)
                if os.getpid() != own_pid:  # The statement forked.
                    os._exit(0)
                if trouble:
                    self.send(**trouble)
                self._note_functions()
        for name in self.functions.keys() - self.globals_then.keys():
            self.globals_then[name] = dict(self.shell.user_ns)

    def _is_wanted(self, node: ast.stmt, place: tuple[int, int, int]) -> bool:
        limit = self.job["definitions_after"]
        return limit is None or list(place) < limit or is_definition(node)

    def _execute(self, node: ast.stmt, file: str) -> dict[str, object]:
        may_use = self.job["may_use"]
        try:
            if may_use is not None and _CHECKERS_OWN.search(ast.unparse(node)):
                raise Delegated
            code = self.shell.compile(ast.Module([node], []), file, "exec")
            with nullcontext() if may_use is None else without_referee(tuple(may_use)):
                exec(code, self.shell.user_ns)
        except Delegated:
            return {"borrowed": True}
        except MemoryError:
            os._exit(OUT_OF_MEMORY)
        except BaseException as error:
            return {"error": traceback.format_exception_only(error)[-1][:300]}
        return {}

    def _note_functions(self) -> None:
        """The last definition counts. `winner = winner(a, b)` is none, nor is a later import."""
        for name in self.job["exercises"]:
            found = self.shell.user_ns.get(name)
            is_cardlibs = str(getattr(found, "__module__", "")).startswith("cardlib")
            if found is self.functions.get(name) or (is_cardlibs and name in self.functions):
                continue
            if callable(found):
                self.functions[name] = found
                self.globals_then.pop(name, None)

    def answers(self, name: str, settings: dict[str, Any]) -> list[str]:
        """No run if there is no such function, and two if a later cell reused one of its names."""
        if name not in self.functions:
            return []
        exercise, function, now = EXERCISES[name], self.functions[name], self.shell.user_ns
        rules = exercise.game.rules(**settings) if exercise.game and settings else None
        now.update(self.functions)
        runs = [exercise.run(function, rules).to_json()]
        then = vars(builtins) | self.globals_then[name]
        used = _names_used(function, then) & then.keys() & now.keys()
        if reused := {word: then[word] for word in used if then[word] is not now[word]}:
            now.update(reused)
            runs.append(exercise.run(function, rules).to_json())
        return runs


def _names_used(function: object, namespace: dict[str, Any]) -> set[str]:
    """The global names that a function may read, itself or through its helpers."""
    names: set[str] = set()
    waiting = [function]
    while waiting:
        item = waiting.pop()
        if isinstance(code := getattr(item, "__code__", item), CodeType):
            waiting += [*code.co_consts, *(namespace.get(n) for n in set(code.co_names) - names)]
            names.update(code.co_names)
    return names


def _shell() -> Any:
    from IPython.core.interactiveshell import InteractiveShell
    from traitlets.config import Config

    shell: Any = InteractiveShell.instance(config=Config(HistoryManager={"enabled": False}))
    shell.system = lambda *_, **__: None  # Above all, `!pip install` must not reach our Python.
    shell.getoutput = lambda *_, **__: []
    shell.ask_exit = sys.exit
    vars(builtins)["get_ipython"] = shell.get_ipython
    sys.path.append(str(Path.cwd()))  # Last, so that a student's random.py shadows nothing.
    return shell

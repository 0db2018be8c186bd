"""The student's process: it runs their code and sends back plain answers.

It judges nothing. runner.py is at the other end of its messages.
"""

import ast
import builtins
import gc
import json
import os
import pkgutil
import re
import sys
import traceback
from collections.abc import Callable
from contextlib import nullcontext, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NoReturn

from cardtutor import authoring, practice
from cardtutor.checker import watchdog
from cardtutor.checker.call_guards import Delegated, without_referee
from cardtutor.checker.recorded import Recording
from cardtutor.checker.report import PASSED, Report
from cardtutor.classroom.sandbox.backstops import OUT_OF_MEMORY, set_backstops
from cardtutor.classroom.sandbox.namespace import Namespace
from cardtutor.classroom.sandbox.statements import Statement, is_definition, only_binds, statements
from cardtutor.exercises import EXERCISES, UnknownExercise, find
from cardtutor.packages import defined_by_the_course

SECONDS_PER_CALL = 10.0  # More than a self-check allows: our machine may be slower.
_PACKAGES = "checker|classroom|exercises|games"
_INNER_MODULES = "|".join(module.name for module in pkgutil.iter_modules(practice.__path__))
_CHECKERS_OWN = re.compile(
    rf"cardtutor(\.| import .*\b)({_PACKAGES})\b|practice(\.| import .*\b)({_INNER_MODULES})\b"
)
# A missing library or file, the network, input(): they may well work on the student's machine.
_FROM_OUTSIDE = (ImportError, OSError, EOFError)
_END = (sys.maxsize, 0, 0)

Send = Callable[..., None]
Place = tuple[int, int, int]


def main() -> None:
    # Keep the two pipes to ourselves. What the student prints goes nowhere, and input() fails.
    orders, channel = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    nowhere = os.open(os.devnull, os.O_RDWR)
    os.dup2(nowhere, 0)
    os.dup2(nowhere, 1)
    job, dumps = json.loads(orders.readline()), json.dumps

    def send(**message: object) -> None:
        channel.write(dumps(message).encode() + b"\n")
        channel.flush()

    def finish() -> NoReturn:
        orders.read()  # Wait to be ended, so that the grader can still find our children.
        os._exit(0)

    set_backstops(job["memory"], job["seconds"])
    watchdog.SECONDS_PER_CALL = SECONDS_PER_CALL
    gc.freeze()
    session = _Session(job, send, finish)
    for cell, source in job["cells"]:
        session.run_cell(cell, source)
    session.reach(_END)


def try_out() -> None:
    """Raises if this Python cannot do the worker's work."""
    Namespace().transform("%time 1")


@dataclass
class _Sighting:
    """An answer at its last self-check, or else at the end of the cell that last defined it."""

    function: object
    before: Place
    checked: bool = False
    redefined: bool = False  # Since a self-check.
    other_rules: bool = False  # The self-check was not given the assignment's house rules.


class _Session:
    def __init__(self, job: dict[str, Any], send: Send, finish: Callable[[], NoReturn]) -> None:
        self.job, self.send, self.finish, self.pid = job, send, finish, os.getpid()
        self.skip = set(map(tuple, job["skip"]))
        self.waiting = list(job["exercises"])
        EXERCISES.update((n, Recording.unpack(own).exercise()) for n, own in job["own"].items())
        self.exercises = {name: EXERCISES[name] for name in self.waiting}
        self.rules = {
            name: exercise.game.rules(**job["exercises"][name])
            for name, exercise in self.exercises.items()
            if exercise.game and exercise.follows_house_rules
        }
        self.functions: dict[str, Any] = {}
        self.sightings: dict[str, _Sighting] = {}
        self.place = self.last_change = (0, 0, 0)
        self.borrowing_modules = {
            file.stem
            for file in Path.cwd().rglob("*.py")
            if _CHECKERS_OWN.search(file.read_text("utf-8", "replace"))
        }
        self.namespace = Namespace()
        self._quieten_practice()

    def _quieten_practice(self) -> None:
        """Self-checks would only repeat our work, and nobody is there to click a widget."""
        real_solution = practice.solution

        def solution(name: str, *, folded: bool = False) -> object:
            if not folded:
                with suppress(UnknownExercise):
                    if (exercise := find(name)).shows_solution:
                        self.send(solution=exercise.name)
            if self.job["may_use"] is not None:
                raise Delegated
            return real_solution(name, folded=folded)

        def left_out(*_: object, **__: object) -> Report:
            return Report("check", PASSED, "Self-checks are left out while grading.")

        def check(name: str, answer: object = ..., *_: object, rules: object = None) -> Report:
            with suppress(UnknownExercise):
                self._note_check(find(name).name, answer, rules)
            return left_out()

        vars(practice).update(solution=solution, check=check)
        vars(practice).update(predict=left_out, compare=left_out, trace=left_out)
        vars(authoring).update(from_data=left_out)

    def run_cell(self, cell: int, source: str) -> None:
        self.reach((cell, 0, 0))
        if self.place in self.skip:
            return
        self.send(statement=self.place, binds=[])
        file = self.namespace.open_cell(cell, source)
        for statement in list(statements(source, self.namespace.transform)):
            # The third number tells apart two statements on one line.
            self.reach((cell, max(statement.line, self.place[1]), self.place[2] + 1))
            if self.place not in self.skip and self._is_wanted(statement.node):
                self.send(statement=self.place, binds=statement.binds[:100])
                trouble = self._execute(statement, file)
                if os.getpid() != self.pid:  # The statement forked.
                    os._exit(0)
                if trouble:
                    self.send(**trouble)
                self._note_functions()

    def _is_wanted(self, node: ast.stmt | None) -> bool:
        limit = self.job["definitions_after"]
        return not limit or list(self.place) < limit or not node or is_definition(node)

    def _execute(self, statement: Statement, file: str) -> dict[str, object]:
        node, may_use = statement.node, self.job["may_use"]
        if not node:
            return {"error": statement.error[:300], "kind": "syntax"}
        taken = (name in self.namespace.names or name in vars(builtins) for name in statement.binds)
        try:
            if any(taken) or not only_binds(node):
                self.last_change = self.place
            if may_use is not None and self._borrows(node):
                raise Delegated
            with nullcontext() if may_use is None else without_referee(tuple(may_use)):
                self.namespace.execute(node, file)
        except Delegated:
            return {"borrowed": True}
        except MemoryError:
            os._exit(OUT_OF_MEMORY)
        except BaseException as error:
            kind = "outside" if isinstance(error, _FROM_OUTSIDE) else "raised"
            kind = "syntax" if isinstance(error, SyntaxError) else kind
            return {"error": traceback.format_exception_only(error)[-1][:300], "kind": kind}
        return {}

    def _borrows(self, node: ast.stmt) -> bool:
        text = ast.unparse(node)
        imported = re.findall(r"\w+", text) if isinstance(node, ast.Import | ast.ImportFrom) else []
        return bool(_CHECKERS_OWN.search(text) or self.borrowing_modules.intersection(imported))

    def _note_functions(self) -> None:
        """The last definition counts. `winner = winner(a, b)` is none, nor is a later import."""
        for name in self.exercises:
            found = self.namespace.names.get(name)
            is_ours = defined_by_the_course(found)
            if found is self.functions.get(name) or (is_ours and name in self.functions):
                continue
            if callable(found):
                last = self.sightings.get(name)
                redefined = bool(last and (last.checked or last.redefined))
                self.functions[name] = found
                self.sightings[name] = _Sighting(found, (self.place[0] + 1, 0, 0), False, redefined)

    def _note_check(self, name: str, answer: object, rules: object) -> None:
        if name in self.exercises and callable(answer):
            self._note_functions()
            cell, line, number = self.place
            in_force = self.rules.get(name)
            other_rules = in_force is not None and in_force != (rules or type(in_force)())
            self.sightings[name] = _Sighting(
                answer, (cell, line, number + 1), checked=True, other_rules=other_rules
            )

    def reach(self, place: Place) -> None:
        """Answer the exercises that are due before this place."""
        while self.waiting and tuple(self.job["before"].get(self.waiting[0], _END)) <= place:
            self._answer(self.waiting.pop(0))
        if not self.waiting:
            self.finish()
        self.place = place

    def _answer(self, name: str) -> None:
        function, seen = self.functions.get(name), self.sightings.get(name)
        if not seen:
            self.send(exercise=name, earlier=None, redefined=False, other_rules=False)
            self.send(answers=None, more=True)
            return
        differs = self.last_change >= seen.before or seen.function is not function
        self.send(
            exercise=name,
            earlier=seen.before if differs else None,
            redefined=seen.redefined,
            other_rules=seen.other_rules,
        )
        # No exercise may see what another did to the globals: fork, or else start afresh.
        if sys.platform != "linux" or not self.job["fork"]:
            self.send(answers=self._run(name), more=False)
            self.finish()
        if not (child := os.fork()):
            try:
                self.send(answers=self._run(name), more=True)
                os._exit(0)
            finally:
                os._exit(1)
        if os.waitpid(child, 0)[1]:
            os._exit(1)

    def _run(self, name: str) -> str:
        function = self.sightings[name].function
        if name not in self.job["before"]:
            self.namespace.names.update(self.functions)
            function = self.functions.get(name, function)
        return self.exercises[name].run(function, self.rules.get(name)).to_json()

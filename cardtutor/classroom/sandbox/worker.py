"""The student's process: it runs their file, calls their functions and sends back the answers.

It judges nothing. runner.py is at the other end of its messages. It always ends by `os._exit` or
by being killed, so that no exit handler or thread of the student's can keep it alive.
"""

import ast
import builtins
import gc
import os
import sys
import traceback
from pathlib import Path
from typing import NoReturn

from cardtutor.checker import watchdog
from cardtutor.checker.call_guards import Delegated, without_referee
from cardtutor.checker.recorded import Recording
from cardtutor.classroom.sandbox import messages
from cardtutor.classroom.sandbox.answers import AnswerTracker
from cardtutor.classroom.sandbox.backstops import OUT_OF_MEMORY, set_backstops
from cardtutor.classroom.sandbox.borrowing import borrows, modules_that_borrow
from cardtutor.classroom.sandbox.messages import (
    END,
    MAX_ERROR_CHARACTERS,
    MAX_NAMES_BOUND,
    START,
    ErrorKind,
    ExerciseAnswered,
    Orders,
    Place,
    SolutionOpened,
    StatementBorrowed,
    StatementFailed,
    StatementStarted,
)
from cardtutor.classroom.sandbox.namespace import Namespace
from cardtutor.classroom.sandbox.self_checks import replace_self_checks
from cardtutor.classroom.sandbox.statements import (
    CellStatement,
    Unparsable,
    is_definition,
    leaves_objects_alone,
    statements,
)
from cardtutor.exercises import EXERCISES

SECONDS_PER_CALL = 10.0  # More than a self-check allows, as the grader's machine may be slower.
# A missing library or file, the network, input(): they may well work on the student's machine.
_ERRORS_FROM_OUTSIDE = (ImportError, OSError, EOFError)


def main() -> None:
    grader = _Grader()
    orders = grader.read_orders()
    set_backstops(orders.memory, orders.processor_seconds)
    watchdog.SECONDS_PER_CALL = SECONDS_PER_CALL  # For the life of this process.
    gc.freeze()  # The garbage collector need never look at what our imports made.
    _Worker(orders, grader).run()


def try_out() -> None:
    """Raises if this Python cannot do a worker's work."""
    Namespace().transform("%time 1")


class _Grader:
    """The two pipes to the grader, which arrive as stdin and stdout."""

    def __init__(self) -> None:
        self._incoming = os.fdopen(os.dup(0), "rb")
        self._outgoing = os.fdopen(os.dup(1), "wb")
        # From here on, what the student's code prints goes nowhere, and its input() fails.
        nowhere = os.open(os.devnull, os.O_RDWR)
        os.dup2(nowhere, 0)
        os.dup2(nowhere, 1)

    def read_orders(self) -> Orders:
        return Orders.decode(self._incoming.readline())

    def send(self, message: messages.Message) -> None:
        self._outgoing.write(messages.encode(message))
        self._outgoing.flush()

    def wait_to_be_killed(self) -> NoReturn:
        """If we ended by ourselves, the grader could no longer find the processes we started."""
        self._incoming.read()  # It returns only if the grader has gone.
        os._exit(0)


class _Worker:
    def __init__(self, orders: Orders, grader: _Grader) -> None:
        self._orders = orders
        self._grader = grader
        self._pid = os.getpid()
        self._place = START
        self._unanswered = list(orders.exercises)

        for name, packed in orders.own.items():
            EXERCISES[name] = Recording.unpack(packed).exercise()
        self._exercises = {name: EXERCISES[name] for name in orders.exercises}
        self._rules = {
            name: exercise.game.rules(**orders.exercises[name])
            for name, exercise in self._exercises.items()
            if exercise.game and exercise.follows_house_rules
        }

        self._borrowing_modules = modules_that_borrow(Path.cwd())
        self._namespace = Namespace()
        self._answers = AnswerTracker(self._exercises, self._rules, self._namespace.names)
        replace_self_checks(
            on_check=self._on_self_check,
            on_solution=lambda name: grader.send(SolutionOpened(name)),
            allow_solutions=orders.may_use is None,
        )

    def run(self) -> None:
        for cell, source in self._orders.cells.items():
            self._run_cell(cell, source)
        self._move_to(END)

    def _move_to(self, place: Place) -> None:
        """First answer the exercises that are due by this place. After the last, go no further."""
        while self._unanswered and self._orders.before.get(self._unanswered[0], END) <= place:
            self._answer(self._unanswered.pop(0))
        if not self._unanswered:
            self._grader.wait_to_be_killed()
        self._place = place

    def _on_self_check(self, name: str, answer: object, rules: object) -> None:
        self._answers.note_self_check(name, answer, rules, self._place)

    # Running the student's file

    def _run_cell(self, cell: int, source: str) -> None:
        self._move_to(Place(cell))
        if self._place in self._orders.skip:
            return
        self._grader.send(StatementStarted(self._place))  # Parsing is a step too: it can crash.
        file_name = self._namespace.open_cell(cell, source)

        for number, statement in enumerate(statements(source, self._namespace.transform), start=1):
            # Places must rise, but a syntax error can be reported on a line before or after it.
            line = max(statement.line, self._place.line)
            self._move_to(Place(cell, line, number))
            if self._should_run(statement):
                self._run_statement(statement, file_name)

    def _should_run(self, statement: CellStatement | Unparsable) -> bool:
        if self._place in self._orders.skip:
            return False
        definitions_after = self._orders.definitions_after
        if definitions_after is None or self._place < definitions_after:
            return True
        return isinstance(statement, Unparsable) or is_definition(statement.node)

    def _run_statement(self, statement: CellStatement | Unparsable, file_name: str) -> None:
        self._grader.send(StatementStarted(self._place, tuple(statement.binds[:MAX_NAMES_BOUND])))
        problem: StatementFailed | StatementBorrowed | None
        if isinstance(statement, Unparsable):
            problem = StatementFailed(statement.error[:MAX_ERROR_CHARACTERS], ErrorKind.SYNTAX)
        else:
            problem = self._try_statement(statement, file_name)
        if os.getpid() != self._pid:  # The statement forked, and this is the copy.
            os._exit(0)
        if problem is not None:
            self._grader.send(problem)
        self._answers.note_definitions(self._place)

    def _try_statement(
        self, statement: CellStatement, file_name: str
    ) -> StatementFailed | StatementBorrowed | None:
        try:
            if self._reuses_a_name(statement) or not leaves_objects_alone(statement.node):
                self._answers.note_change(self._place)
            self._execute(statement.node, file_name)
        except Delegated:
            return StatementBorrowed()
        except MemoryError:
            os._exit(OUT_OF_MEMORY)
        except BaseException as error:
            text = traceback.format_exception_only(error)[-1]
            return StatementFailed(text[:MAX_ERROR_CHARACTERS], _kind_of(error))
        return None

    def _reuses_a_name(self, statement: CellStatement) -> bool:
        students_names = self._namespace.names
        return any(name in students_names or name in vars(builtins) for name in statement.binds)

    def _execute(self, node: ast.stmt, file_name: str) -> None:
        may_use = self._orders.may_use
        if may_use is None:
            self._namespace.execute(node, file_name)
        elif borrows(node, self._borrowing_modules):
            raise Delegated
        else:
            with without_referee(may_use):
                self._namespace.execute(node, file_name)

    # Trying the student's answers

    def _answer(self, name: str) -> None:
        """No exercise may see what another did to the globals, so each has a process to itself."""
        self._grader.send(self._answers.announcement(name))
        if not self._answers.has_answer(name):
            self._grader.send(ExerciseAnswered(None, can_continue=True))
        elif sys.platform == "linux" and self._orders.fork:
            self._answer_in_a_fork(name)
        else:
            self._grader.send(ExerciseAnswered(self._run_exercise(name), can_continue=False))
            self._grader.wait_to_be_killed()

    def _answer_in_a_fork(self, name: str) -> None:
        child = os.fork()
        if child == 0:
            try:
                self._grader.send(ExerciseAnswered(self._run_exercise(name), can_continue=True))
                os._exit(0)
            finally:  # Reached only on an exception. The child must never go on with the file.
                os._exit(1)
        _, status = os.waitpid(child, 0)
        if status != 0:
            os._exit(1)  # The grader sees a crash in this exercise, and starts a new worker.

    def _run_exercise(self, name: str) -> str:
        if name in self._orders.before:
            function = self._answers.answer_at_checkpoint(name)
        else:
            self._answers.restore_names()
            function = self._answers.final_answer(name)
        return self._exercises[name].run(function, self._rules.get(name)).to_json()


def _kind_of(error: BaseException) -> ErrorKind:
    if isinstance(error, SyntaxError):  # Some, such as a stray `return`, are found in compiling.
        return ErrorKind.SYNTAX
    if isinstance(error, _ERRORS_FROM_OUTSIDE):
        return ErrorKind.OUTSIDE
    return ErrorKind.RAISED

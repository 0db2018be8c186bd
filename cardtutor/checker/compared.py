"""What an exercise compares besides the return value, and the call that collects it all."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any, TypeAlias

from cardtutor.checker.arguments import Args, as_called
from cardtutor.checker.call_guards import current_output, sheltered
from cardtutor.checker.forms import Form
from cardtutor.checker.mistake import Program
from cardtutor.checker.outcome import Outcome
from cardtutor.checker.printed_output import MAX_CHARACTERS_PER_CALL, CallOutput, Printed
from cardtutor.checker.values import plain_copy, shortened

Asker: TypeAlias = Callable[[Args], Outcome]  # Calls one function on a case's arguments.

# These end a whole run (see calls.py), so no exercise can take them for an answer.
NEVER_AN_ANSWER = (RecursionError, MemoryError, NotImplementedError)
# Only the first messages of a run are kept, so that long ones cannot make it too large to send.
_MOST_MESSAGES = 1000
_CUT = f"... (cut after {MAX_CHARACTERS_PER_CALL:,} characters)"


@dataclass(frozen=True)
class Compared:
    """The options `raises=`, `prints=` and `check_arguments=` of one exercise."""

    # Classes go by name, since a packed exercise holds no code, and a student who defines the
    # task's own exception makes a class of their own.
    raises: Sequence[str] = ()
    prints: bool = False
    arguments: bool = False

    def asker(self, function: Program, form: Form) -> Asker:
        """The one place where a call becomes an outcome. A crash is left to the caller."""
        if not (self.raises or self.prints or self.arguments):
            return lambda args: form.outcome_of(function(*as_called(args)))
        return _Observer(self, function, form).ask

    def declared_name(self, error: Exception) -> str:
        """The nearest declared class that this exception belongs to, or "" if there is none.

        >>> Compared(raises=["LookupError"]).declared_name(KeyError())
        'LookupError'
        """
        if isinstance(error, NEVER_AN_ANSWER):
            return ""
        names = (parent.__name__ for parent in type(error).__mro__)
        return next((name for name in names if name in self.raises), "")


@dataclass
class _Observer:
    """Calls one function, and notes all that the exercise compares."""

    compared: Compared
    function: Program
    form: Form
    messages_kept: int = 0

    def ask(self, args: Args) -> Outcome:
        passed = as_called(args)
        if self.compared.prints:
            with _output() as printed:
                printed.take()  # Drop what an earlier call printed before it crashed.
                outcome = self._call(passed)
                outcome = outcome._replace(printed=_text_to_compare(printed.take()))
        else:
            outcome = self._call(passed)
        if self.compared.arguments:
            outcome = outcome._replace(arguments=[plain_copy(argument) for argument in passed])
        return outcome

    def _call(self, passed: list[Any]) -> Outcome:
        try:
            return self.form.outcome_of(self.function(*passed))
        except Exception as error:
            name = self.compared.declared_name(error)
            if not name:
                raise
            return Outcome(raised=name, is_declared=True, written=self._message(error))

    def _message(self, error: Exception) -> str:
        """It is not compared, but it tells a student which slip raised the class by accident."""
        if self.messages_kept == _MOST_MESSAGES:
            return ""
        self.messages_kept += 1
        return shortened(f"{type(error).__name__}: {error}".removesuffix(": "))


@contextmanager
def _output() -> Iterator[Printed]:
    """A learner's function is already sheltered when it is called. A key may not be."""
    if printed := current_output():
        yield printed
    else:
        with sheltered() as printed:
            yield printed


def _text_to_compare(output: CallOutput) -> str:
    text = without_unseen_spaces(output.stdout)
    return f"{text}\n{_CUT}" if output.is_cut else text


def is_cut(outcome: Outcome) -> bool:
    """Did the call print more than is kept?"""
    return outcome.printed is not None and outcome.printed.endswith(_CUT)


def without_unseen_spaces(text: str) -> str:
    r"""Drop the spaces that end a line and the blank lines that end the text: nobody sees them.

    >>> without_unseen_spaces("  1 2 \n\n3\n\n")
    '  1 2\n\n3'
    """
    return "\n".join(line.rstrip() for line in text.split("\n")).rstrip()

"""Declare an exercise by writing its answer.

>>> @exercise(cases=every_card, hints=["Look at the rank."])
... def is_face(card):
...     '''Return True for a jack, a queen or a king.'''
...     return card[0] in "JQK"
>>> @is_face.mistake("counts the ace")
... def _(card):
...     return card[0] in "JQKA"
>>> from cardtutor import check
>>> check("is_face", lambda card: card[0] in "AKQJ").mistake
'counts the ace'
"""

import inspect
import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import replace
from functools import cache, update_wrapper
from importlib import import_module
from typing import Any, Generic, Literal, ParamSpec, TypeVar

from cardlib.cards import quote
from cardtutor.checker import catalogue, forms, given_cases, soundness
from cardtutor.checker.catalogue import DeclarationError
from cardtutor.checker.credit import CreditBy
from cardtutor.checker.exercise import Cases, Worked
from cardtutor.checker.explanations import Explainers
from cardtutor.checker.given_cases import Every, every_card, every_hand
from cardtutor.checker.kinds.function import FunctionExercise
from cardtutor.checker.mistake import Mistake, Program
from cardtutor.checker.own_code import standalone_source
from cardtutor.checker.parameters import heading_of
from cardtutor.checker.recorded import Recording
from cardtutor.checker.several import any_of

__all__ = ["DeclarationError", "any_of", "every_card", "every_hand", "exercise", "from_data"]

Params = ParamSpec("Params")
Answer = TypeVar("Answer")
_THE_RULES = ("cardlib.cards", "cardlib.odds", "cardlib.poker", "cardlib.tricks")
_is_loading_the_course = ContextVar("is_loading_the_course", default=False)


@contextmanager
def loading_the_course() -> Iterator[None]:
    """Inside this block, `@exercise` neither tries an exercise out nor adds it to the catalogue.

    `cardtutor.exercises` imports the lessons' files in it. The tests try those exercises out,
    which would take seconds at every start, and each lesson lists its own.
    """
    token = _is_loading_the_course.set(True)
    try:
        yield
    finally:
        _is_loading_the_course.reset(token)


class Declared(Generic[Params, Answer]):
    """The function as it was written, which can also be given known mistakes."""

    def __init__(
        self, function: Callable[Params, Answer], declared: FunctionExercise, is_built_in: bool
    ) -> None:
        update_wrapper(self, function)
        self._function = function
        self._is_built_in = is_built_in
        if not self._is_built_in:
            import_module("cardtutor.exercises")  # To learn which names are taken.
            _allow_recursion(function)
            soundness.try_reference(declared)
            _ = declared.explanations  # Working them out raises an error if they are faulty.
        self._keep(declared)

    def __call__(self, *args: Params.args, **named: Params.kwargs) -> Answer:
        return self._function(*args, **named)

    def mistake(
        self, name: str | Mistake, advice: str = "", *, key: str = ""
    ) -> Callable[[Program], Program]:
        """Decorates a wrong answer. `name` completes "a program that ..."."""
        if not (name and isinstance(name, str | Mistake)):
            usage = f'@{self.exercise.name}.mistake("compares only neighbours")'
            raise DeclarationError(f"{self.exercise.name}: name the mistake, as in `{usage}`.")
        known = name if isinstance(name, Mistake) else Mistake(key or name, name, advice)

        def add(program: Program) -> Program:
            mistake = replace(known, program=program)
            others = tuple(m for m in self.exercise.mistakes if m.key != mistake.key)
            if not self._is_built_in:
                _allow_recursion(program)
                soundness.try_mistake(self.exercise, mistake, others)
            self._keep(replace(self.exercise, mistakes=(*others, mistake)))
            return program

        return add

    def _keep(self, declared: FunctionExercise) -> None:
        if not self._is_built_in:
            catalogue.declare(declared.for_self_checks(), self._function.__module__)
        self.exercise: FunctionExercise = declared


def exercise(
    undeclared: object = None,
    /,
    *,
    cases: Iterable[Any] | Callable[[], Any] = (),
    hidden: Iterable[Any] | Callable[[], Any] | None = None,
    credit: Literal["all"] | None = None,
    hints: Iterable[str] = (),
    why: Iterable[str] = (),
    rule: str | Program = "",
    kind: Program | None = None,
    one_of: Iterable[str] = (),
    raises: type[Exception] | tuple[type[Exception], ...] = (),
    prints: bool = False,
    check_arguments: bool = False,
    may_use_cardlib: bool = False,
    facts: Program | None = None,
    parts: Program | None = None,
    wrong_answers: Program | None = None,
    **fields: Any,
) -> Callable[[Callable[Params, Answer]], Declared[Params, Answer]]:
    """Make a function an exercise: its docstring is the task, and its body the right answer.

    `cases` are tuples of arguments, or a function that gives them. `why` explains the worked
    answer, and `rule` stands under a failing case. `kind` takes a case's arguments, and names
    its group for partial credit. `one_of` lists the words that may be answered, in any letter
    case. Raising a class in `raises` is an answer. `prints` and `check_arguments` also compare
    what a call prints, and what it leaves in its arguments. `hidden` are more cases, which only
    the marking tries. `credit="all"` gives no partial credit.

    The course's own exercises set further `fields` of FunctionExercise.

    `facts`, `parts` and `wrong_answers` let a report speak the task's own language. Each takes a
    case's arguments and returns a dictionary: of statements and whether they are true, of the
    amounts that add up to the right answer, or of wrong answers and what they mean.
    """
    if undeclared is not None:
        raise DeclarationError("There are no cases. Write `@exercise(cases=...)`, with `cases=`.")

    def declare(function: Callable[Params, Answer]) -> Declared[Params, Answer]:
        is_built_in = _is_loading_the_course.get()
        name, params, defaults = heading_of(function)
        compared = soundness.read_options(name, raises, prints, check_arguments)
        if not (task := inspect.cleandoc(function.__doc__ or "")):
            raise DeclarationError(f"{name}: there is no docstring. It is the students' task.")
        if unknown := fields.keys() - FunctionExercise.__dataclass_fields__.keys():
            raise DeclarationError(f"{name}: `@exercise` takes no `{min(unknown)}=`.")

        @cache
        def listed(_rules: object) -> Cases:
            given = cases() if callable(cases) else cases
            if isinstance(given, Cases):
                return given
            shown, more = given_cases.listed(name, params, defaults, given, hidden)
            tried = given.what if isinstance(given, Every) else ""
            if not is_built_in:
                soundness.try_cases(replace(declared, returns=forms.DATA), shown + more)
            return given_cases.in_kinds(shown, more, kind, tried)

        words, reasons = _sentences(name, "one_of", one_of), _sentences(name, "why", why)
        declared = FunctionExercise(
            name=name,
            params=params,
            defaults=defaults,
            compared=compared,
            task=_unwrapped(task),
            cases=listed,
            reference=function,
            hints=_sentences(name, "hints", hints),
            solution=lambda _: Worked(standalone_source(inspect.unwrap(function)), *reasons),
            rule=rule,
            explainers=Explainers(facts, parts, wrong_answers),
            returns=forms.one_of(*words) if words else None,
            may_use=_THE_RULES if may_use_cardlib else (),
            credit_by=_credit_by(name, credit, has_kinds=bool(kind) or is_built_in),
            is_a_teachers=not is_built_in,
        )
        declared = replace(declared, **fields)
        return Declared(function, declared, is_built_in)

    return declare


def from_data(packed: str) -> None:
    """Make a teacher's exercise known to `check` and `hint`. `cardlib assign` writes the call."""
    import_module("cardtutor.exercises")
    recorded = Recording.unpack(packed).exercise()
    catalogue.EXERCISES[recorded.name] = recorded  # Even if a later course has taken its name.


def _credit_by(name: str, credit: object, has_kinds: bool) -> CreditBy:
    if credit is None:
        return CreditBy.KINDS if has_kinds else CreditBy.CASES
    if credit != "all":
        advice = 'Write `credit="all"` for all or nothing, or leave it out for partial credit.'
        raise DeclarationError(f"{name}: `credit` cannot be {quote(credit)}. {advice}")
    return CreditBy.ALL


def _allow_recursion(function: Program) -> None:
    """Python binds a function's name only after its decorators, and we call it before that."""
    plain = inspect.unwrap(function)
    if inspect.isfunction(plain) and plain.__qualname__.isidentifier():
        plain.__globals__[plain.__name__] = function


def _sentences(name: str, option: str, given: Iterable[str]) -> tuple[str, ...]:
    items = tuple(given) if isinstance(given, Iterable) and not isinstance(given, str) else (given,)
    if not all(isinstance(item, str) for item in items):
        raise DeclarationError(f"{name}: `{option}` must be a list of text, not {quote(given)}.")
    return items


def _unwrapped(task: str) -> str:
    """Lines that were broken only to fit, joined again. Paragraphs, lists and examples stay."""
    example = r"(?:^>>> |(?<=\n\n) {4}).*(?:\n.+)*"
    broken = r"(?<=\S)\n *(?![-*] |\d+\. |>>> )(?=\S)"
    return re.sub(f"({example})|{broken}", lambda found: found[1] or " ", task, flags=re.MULTILINE)

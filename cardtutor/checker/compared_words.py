"""Words for what `one_of=`, `raises=`, `prints=`, `check_arguments=` and `any_of` add to a task."""

import builtins
from collections.abc import Iterator, Sequence
from typing import Any

from cardtutor.checker.compared import Compared
from cardtutor.checker.outcome import Outcome, single_answers
from cardtutor.checker.values import holds_any_of, shortened, text_of

_MOST_ANSWERS_NAMED = 3
_MOST_PRINTED_LINES = 30
_MOST_PRINTED_CHARACTERS = 1500


def briefing(compared: Compared, expected: Sequence[Outcome]) -> list[str]:
    """Tells a student all that is compared. It is empty if that is one return value."""
    sentences = list(_on_exceptions(compared.raises))
    if compared.prints:
        sentences.append(
            "What your function prints is compared to the letter, apart from spaces at the end of "
            "a line and blank lines at the very end. So take out any other `print`."
        )
    if compared.arguments:
        sentences.append(
            "What your function leaves in its arguments is compared. Change them in place where "
            "the task says so, and nowhere else."
        )
    if compared.prints or compared.arguments:
        if never_returns_a_value(expected):
            sentences.append("It must return nothing (`None`).")
        else:
            sentences.append("What it returns is compared too.")
    if any(holds_any_of(outcome.value) for outcome in expected):
        sentences.append("Where several answers are right, return any one of them.")
    return [" ".join(sentences)] if sentences else []


def on_choices(choices: Sequence[str]) -> list[str]:
    """A word that only a hidden case needs could otherwise not be known."""
    listed = ", ".join(f"`{choice!r}`" for choice in choices)
    return [f"The possible answers are: {listed}."] if choices else []


def never_returns_a_value(expected: Sequence[Outcome]) -> bool:
    return all(outcome.value is None for outcome in expected)


def _on_exceptions(names: Sequence[str]) -> Iterator[str]:
    if not names:
        return
    classes = " or ".join(f"`{name}`" for name in names)
    yield (
        f"On some cases the right answer is to raise {classes}. The class is compared, and a "
        "subclass will do. The message is not compared."
    )
    for name in names:
        if not hasattr(builtins, name):
            yield f"`{name}` is not built into Python, so define or import it above your function."


def question(compared: Compared, expected: Sequence[Outcome]) -> str:
    """What the paper version asks of each case."""
    verbs = [] if never_returns_a_value(expected) else ["return"]
    if compared.prints:
        verbs.append("print")
    if compared.arguments:
        verbs.append("leave in its arguments")
    sentences = [f"What does it {' and '.join(verbs or ['do'])}?"]
    if compared.raises:
        sentences.append("If it raises an exception, name the class.")
    if any(holds_any_of(outcome.value) for outcome in expected):
        sentences.append("One right answer is enough.")
    return " ".join(sentences)


def in_words(outcome: Outcome, params: Sequence[str]) -> str:
    """Completes "`f(3)` ...", on one line.

    >>> in_words(Outcome(None, printed="hi", arguments=[[1, 2], 3]), ["items", "n"])
    'leaves `items` as `[1, 2]` and prints `hi`'
    """
    parts = []
    if outcome.raised:
        parts.append(f"raises `{outcome.raised}`")
    elif holds_any_of(outcome.value):  # A student returns one answer, and never writes `any_of`.
        answers = [f"`{text_of(each.value)}`" for each in single_answers(outcome)]
        parts.append(f"may return {' or '.join(answers[:_MOST_ANSWERS_NAMED])}")
    elif outcome.value is not None:
        parts.append(f"returns `{text_of(outcome.value)}`")
    for param, left in _changeable_arguments(outcome, params):
        parts.append(f"leaves `{param}` as `{text_of(left)}`")
    if outcome.printed is not None:
        parts.append(f"prints {_printed_in_words(outcome.printed)}")
    return " and ".join(parts) or "returns `None`"


def _printed_in_words(printed: str) -> str:
    if not printed:
        return "nothing"
    lines = [f"`{line}`" if line else "a blank line" for line in printed.split("\n")]
    return lines[0] if len(lines) == 1 else f"{len(lines)} lines: {', then '.join(lines)}"


def in_lines(outcome: Outcome, params: Sequence[str], answer: str) -> str:
    """Each part of an outcome on a line of its own. `answer` shows what it returned or raised."""
    lines = [answer if outcome.raised else f"returns {answer}"]
    for param, left in _changeable_arguments(outcome, params):
        lines.append(f"leaves {param} as {shortened(text_of(left))}")
    if outcome.printed == "":
        lines.append("prints nothing")
    elif outcome.printed is not None:
        lines += ["prints:", _start_of(outcome.printed)]
    return "\n".join(lines)


def _start_of(printed: str) -> str:
    start = "\n".join(printed[:_MOST_PRINTED_CHARACTERS].split("\n")[:_MOST_PRINTED_LINES])
    return start if start == printed else f"{start}\n..."


def _changeable_arguments(outcome: Outcome, params: Sequence[str]) -> Iterator[tuple[str, Any]]:
    # A call that leaves a default argument out has fewer arguments than there are parameters.
    for param, left in zip(params, outcome.arguments or (), strict=False):
        if isinstance(left, list | tuple | set | dict):
            yield param, left

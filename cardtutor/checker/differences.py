"""Says how a wrong outcome differs, where an exercise compares more than the return value."""

from itertools import zip_longest

from cardtutor.checker.arguments import Args, as_called, is_left_out
from cardtutor.checker.case_exercise import CaseExercise
from cardtutor.checker.compared import Compared, without_unseen_spaces
from cardtutor.checker.compared_words import never_returns_a_value
from cardtutor.checker.outcome import Outcome, values_agree
from cardtutor.checker.values import shortened, text_of


def difference(exercise: CaseExercise, index: int, given: Outcome, rules: object) -> str:
    """Sentences on the case at `index`, or "" if it crashed or just returned another value."""
    args = exercise.cases_under(rules).all[index].args
    return difference_on(exercise, args, given, exercise.expected(rules)[index])


def difference_on(exercise: CaseExercise, args: Args, given: Outcome, right: Outcome) -> str:
    """The same for any arguments, such as those that a learner chose for a trace."""
    if given.raised != right.raised:
        return _on_raising(given, right)
    sentences = [_on_printing(given, right), _on_arguments(exercise, args, given, right)]
    if given.value is not None and _is_only_for_its_effects(exercise):
        sentences.append(_on_returning(exercise.compared))
    return " ".join(filter(None, sentences))


def on_defaults(exercise: CaseExercise, args: Args) -> str:
    """A reminder of the defaults that this case relies on, if it relies on any."""
    defaults = [
        f"`{param}={argument.text}`"
        for param, argument in zip(exercise.params, args, strict=False)
        if is_left_out(argument)
    ]
    return f"This call relies on the task's default: {', '.join(defaults)}." if defaults else ""


def _is_only_for_its_effects(exercise: CaseExercise) -> bool:
    return exercise.compared != Compared() and never_returns_a_value(exercise.expected(None))


def _on_returning(compared: Compared) -> str:
    said = "Your function should return nothing (`None`)."
    if compared.arguments:
        return f"{said} What counts is what it leaves in its arguments."
    return said


def _on_raising(given: Outcome, right: Outcome) -> str:
    if given.crashed:
        return ""
    if not given.raised:
        return f"Here your function should raise `{right.raised}`, but it raised nothing."
    what = _as_code(given.written or given.raised)
    wanted = f"`{right.raised}`" if right.raised else "nothing"
    return f"Here your code raised {what}, but it should raise {wanted}."


def _on_printing(given: Outcome, right: Outcome) -> str:
    if given.printed is None or right.printed is None or given.printed == right.printed:
        return ""
    if not right.printed:
        return "Here your function should print nothing."
    if not given.printed:
        if given.has_answer and without_unseen_spaces(str(given.value)) == right.printed:
            return "Here your function returns what it should `print`."
        return "Here your function printed no text."

    pairs = enumerate(zip_longest(given.printed.split("\n"), right.printed.split("\n")), start=1)
    number, (line, right_line) = next((n, pair) for n, pair in pairs if pair[0] != pair[1])
    if line is None:
        return f"What you print ends too soon: line {number} should be {_as_line(right_line)}."
    if right_line is None:
        return f"What you print should end before line {number}, which is {_as_line(line)}."
    return (
        f"Line {number} of what you print is {_as_line(line)}, "
        f"but should be {_as_line(right_line)}."
    )


def _on_arguments(exercise: CaseExercise, args: Args, given: Outcome, right: Outcome) -> str:
    if given.arguments is None or right.arguments is None:
        return ""
    columns = zip(exercise.params, as_called(args), given.arguments, right.arguments, strict=False)
    for param, before, left, right_left in columns:
        if values_agree(left, right_left):
            continue
        if values_agree(before, right_left):
            return f"Here your function changes `{param}`, but should leave it as it was."
        if values_agree(left, before):
            return (
                f"Here your function leaves `{param}` as it was, but should change it in place. "
                f"Making a new value, even with `{param} = ...`, does not change the caller's."
            )
        return f"Here your function leaves the wrong contents in `{param}`."
    return ""


def _as_line(line: str) -> str:
    return _as_code(text_of(line))  # In quotes, so that its spaces show.


def _as_code(text: str) -> str:
    return "`" + shortened(text).replace("`", "'").replace("\n", " ") + "`"

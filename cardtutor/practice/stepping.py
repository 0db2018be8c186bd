"""`trace`: the learner's own code, line by line, on one case."""

import inspect
from typing import Any

from cardlib.cards import CardError
from cardlib.ui.pictures import card_rows
from cardlib.ui.rich import Rich, code_block, line, together
from cardtutor.checker.calls import run_calls
from cardtutor.checker.differences import difference_on, on_defaults
from cardtutor.checker.exercise import Args, Run
from cardtutor.checker.kept_state import KeptState, kept_state
from cardtutor.checker.kinds.function import FunctionExercise
from cardtutor.checker.outcome import Outcome, agree
from cardtutor.checker.report import STOPPED
from cardtutor.checker.source_map import source_of
from cardtutor.checker.trace_view import printed_view, record_view, unreached_view
from cardtutor.checker.tracing import Recorder
from cardtutor.checker.unreached import Sweep
from cardtutor.exercises import UnknownExercise, find
from cardtutor.practice.api import last_checked, why_not_these_rules

_NO_SOURCE = (
    "None of your lines can be shown. A trace follows your own functions, and needs their source "
    "as it was when they were defined. Try running the cell that defines this one again."
)
_NEVER_STARTED = (
    "None of your lines ran. A function with `yield` in it gives back a generator, and its lines "
    "wait until something loops over that. To give an answer, use `return`."
)


def trace(name: str, function: Any = None, *case: Any, rules: object = None) -> Rich:
    """Watch your function run on the case of its report, or on the arguments that follow it."""
    try:
        exercise = find(name)
    except UnknownExercise as error:
        return line(str(error))
    if not isinstance(exercise, FunctionExercise):
        return line(
            f"`trace` needs cases with right answers, and `{exercise.name}` has none. To watch a "
            "function of yours, put `print` in it and call it in a new cell."
        )
    if function is None:
        if exercise.name not in last_checked:
            return line(f'Give your function too: `trace("{exercise.name}", {exercise.name})`.')
        function, rules, _ = last_checked[exercise.name]
    if refusal := why_not_these_rules(exercise, rules):
        return line(refusal)

    state = kept_state(function)
    if not case:
        args, lead = _case_to_show(exercise, function, rules, state)
        return _traced(exercise, function, args, rules, state, lead)
    labels = [label for label, _ in exercise.rows(exercise.cases_under(rules).all[0].args)]
    # The rows count, not the parameters: a case of `hand_value` is two hands.
    if not len(labels) - len(exercise.defaults) <= len(case) <= len(labels):
        return line(_what_to_give(exercise, labels))
    try:
        args = exercise.read_arguments(case)
    except CardError as error:
        return line(str(error))
    return _traced(exercise, function, args, rules, state, "This is the case that you chose.")


def _what_to_give(exercise: FunctionExercise, labels: list[str]) -> str:
    if exercise.defaults:
        return f"After your function, give the arguments of `{exercise.signature}`."
    wanted = ", ".join(label.lower() if len(label) > 1 else label for label in labels)
    return f"After your function, give {len(labels)}: {wanted}."


def _case_to_show(
    exercise: FunctionExercise, function: Any, rules: object, state: KeptState
) -> tuple[Args, str]:
    """The case, and a sentence that says why it was picked."""
    cases = exercise.cases_under(rules).all
    last = last_checked.get(exercise.name)
    # A search would also use up the fresh state of a function that was just defined again.
    may_reuse = last and last.rules == rules and (last.answer is function or state.names)
    if may_reuse and last and last.failed_case is not None:
        return cases[last.failed_case].args, "This is the case in your last report."

    state.empty_caches()
    failure = exercise.judge(exercise.run(function, rules), rules).failure
    if failure and failure.index is not None:
        return cases[failure.index].args, "This is a case on which it failed."
    return cases[len(cases) // 2].args, "It failed on no case, so here is one that it passed."


def _traced(
    exercise: FunctionExercise,
    function: Any,
    args: Args,
    rules: object,
    state: KeptState,
    lead: str,
) -> Rich:
    recorder = Recorder(watched_globals=state.names)
    state.empty_caches()
    ask = exercise.asker(function)
    with recorder.recording():
        # While the recorder is busy, the time limit is longer: it slows the function down.
        run = run_calls(exercise, function, ask, [args], steps_made=lambda: recorder.events)
    if run.stopped and run.stopped != STOPPED:
        return line(run.problem)

    record = recorder.record
    if record.calls:
        steps = record_view(record, draws_cards=exercise.is_about_cards)
    else:
        steps = line(_NEVER_STARTED if _is_own_generator(function) else _NO_SOURCE)
    parts = [
        line(lead, lead=f"{exercise.name}, step by step."),
        card_rows(exercise.rows(args)),
        _state_note(state),
        steps,
        printed_view(record),
        _verdict(exercise, args, run, rules),
    ]
    if record.calls and not run.stopped:
        parts.append(_never_reached(exercise, function, rules))
    return together(*parts)


def _is_own_generator(function: Any) -> bool:
    is_generator = inspect.isfunction(function) and inspect.isgeneratorfunction(function)
    return is_generator and source_of(function.__code__) is not None


def _state_note(state: KeptState) -> Rich:
    sentences = []
    if state.names:
        names = " and ".join(f"`{name}`" for name in state.names)
        sentences.append(
            f"Your code changes {names}, and the changes last from one call to the next. So "
            "earlier calls, such as those that tried every case, may affect this one."
        )
    for cached in state.caches:
        sentences.append(f"The cache of `{cached.__name__}` was emptied first, so that it runs.")
    return line(" ".join(sentences))


def _verdict(exercise: FunctionExercise, args: Args, run: Run, rules: object) -> Rich:
    rows = [("Your answer", exercise.show(given)) for given in run.outcomes]
    try:
        right = exercise.mistaken_asker(rules)(args)
    except Exception:  # It is outside the task, or a worksheet does not carry it.
        verdict = "We have no right answer to this case, so cannot tell whether yours is."
    else:
        rows.append(("Right answer", exercise.show(right)))
        verdict = _comparison(exercise, args, run, right)
    where = code_block("\n".join(run.trouble.lines[-1:]))
    return together(card_rows(rows), line(run.problem or verdict), where, line(run.trouble.tip))


def _comparison(exercise: FunctionExercise, args: Args, run: Run, right: Outcome) -> str:
    if not run.outcomes:  # The call was stopped.
        return "They differ."
    [given] = run.outcomes
    if agree(given, right):
        return "They agree."
    remarks = difference_on(exercise, args, given, right), on_defaults(exercise, args)
    return " ".join(["They differ.", *filter(None, remarks)])


def _never_reached(exercise: FunctionExercise, function: Any, rules: object) -> Rich:
    state = kept_state(function)  # Looked at again, as the calls so far may have added to it.
    if not state.is_surely_none:
        return Rich()  # Which lines run may depend on earlier calls, so we claim nothing.
    state.empty_caches()
    cases = [case.args for case in exercise.cases_under(rules).all]
    ask, sweep = exercise.asker(function), Sweep()
    with sweep.watching():
        run = run_calls(exercise, function, ask, cases)
    if run.stopped:
        return line("Another case had to be stopped, so we cannot tell which lines never run.")
    return unreached_view(sweep.unreached(), len(cases)) if sweep.saw_everything else Rich()

"""`trace`: the learner's own code, line by line, on one case."""

from typing import Any

from cardlib.cards import CardError
from cardlib.ui.pictures import card_rows
from cardlib.ui.rich import Rich, code_block, line, together
from cardtutor.checker.calls import run_calls
from cardtutor.checker.exercise import Args, Run
from cardtutor.checker.kinds.function import FunctionExercise
from cardtutor.checker.report import STOPPED
from cardtutor.checker.trace_view import call_view, unreached_view
from cardtutor.checker.tracing import MOST_STEPS, Tracer
from cardtutor.exercises import UnknownExercise, find
from cardtutor.practice.api import last_checked, why_not_these_rules

_NOTHING_RAN = (
    "None of your lines can be shown. Python has no source for this function, or it is not your "
    "own, or a cache answered for it. Run the cell that defines it, and then `trace` alone."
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
        function, rules = last_checked[exercise.name]
    if refusal := why_not_these_rules(exercise, rules):
        return line(refusal)
    try:
        args, lead = _chosen(exercise, function, case, rules)
    except (CardError, LookupError) as error:
        return line(str(error.args[0]))

    tracer = Tracer()
    run = run_calls(exercise, function, tracer.around(exercise.asker(function)), [args])
    if run.stopped and run.stopped != STOPPED:
        return line(run.problem)
    return together(
        line(lead, lead=f"{exercise.name}, step by step."),
        card_rows(exercise.rows(args)),
        *([call_view(call) for call in tracer.calls] or [line(_NOTHING_RAN)]),
        line(f"Only the first {MOST_STEPS:,} steps were kept." * (tracer.steps >= MOST_STEPS)),
        _outcome(exercise, args, run, rules),
        _unreached(exercise, function, tracer, rules)
        if tracer.calls and not run.stopped
        else Rich(),
    )


def _chosen(
    exercise: FunctionExercise, function: Any, typed: tuple[Any, ...], rules: object
) -> tuple[Args, str]:
    cases = exercise.cases_under(rules).all
    if not typed:
        failure = exercise.judge(exercise.run(function, rules), rules).failure
        if failure and failure.index is not None:
            return cases[failure.index].args, "This is the case in your report."
        return cases[len(cases) // 2].args, "It fails on no case, so here is one that it passes."
    wanted = [label.lower() if label[1:] else label for label, _ in exercise.rows(cases[0].args)]
    if len(typed) != len(wanted):
        raise LookupError(f"After your function, give {len(wanted)}: {', '.join(wanted)}.")
    return exercise.read_arguments(typed), "This is the case that you chose."


def _outcome(exercise: FunctionExercise, args: Args, run: Run, rules: object) -> Rich:
    rows = [("Your answer", exercise.form.show(given)) for given in run.answers]
    try:
        right = exercise.mistaken_asker(rules)(args)
    except Exception:  # It is outside the task, or a worksheet does not carry it.
        verdict = "We have no right answer to this case, so cannot tell whether yours is."
    else:
        rows.append(("Right answer", exercise.form.show(right)))
        verdict = "They agree." if run.answers == (right,) else "They differ."
    where = code_block("\n".join(run.trouble.lines[-1:]))
    return together(card_rows(rows), line(run.problem or verdict), where, line(run.trouble.tip))


def _unreached(exercise: FunctionExercise, function: Any, tracer: Tracer, rules: object) -> Rich:
    tracer.is_recording = False
    cases = [case.args for case in exercise.cases_under(rules).all]
    if run_calls(exercise, function, tracer.around(exercise.asker(function)), cases).stopped:
        return line("Another case had to be stopped, so we cannot tell which lines never run.")
    return unreached_view(tracer, len(cases))

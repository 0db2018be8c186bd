"""Find an input that breaks this code. The code shown makes one or two of the known mistakes."""

from dataclasses import dataclass
from textwrap import dedent
from typing import Any

from cardlib.cards import CardError
from cardtutor.checker.arguments import as_case, as_passed
from cardtutor.checker.exercise import Exercise, Mistake, Run
from cardtutor.checker.kinds.function import FunctionExercise
from cardtutor.checker.outcome import Outcome, agree
from cardtutor.checker.report import (
    FAILED,
    NOT_ATTEMPTED,
    NOT_CHECKED,
    PASSED,
    Failure,
    Report,
    Step,
)


@dataclass(frozen=True, kw_only=True, eq=False)
class Counterexample(Exercise):
    subject: FunctionExercise
    mistake_keys: tuple[str, ...]
    suspect: str  # The code that the lesson shows. Its last function is the one to break.

    @property
    def mistakes(self) -> list[Mistake]:
        return [known for known in self.subject.mistakes if known.key in self.mistake_keys]

    @property
    def code(self) -> str:
        return dedent(self.suspect).strip()

    @property
    def stub(self) -> str:
        return f'check("{self.name}", {", ".join("..." for _ in self.subject.params)})'

    def next_step(self, report: Report) -> Step | None:
        if report.status != FAILED:
            return None
        return Step("For a nudge, run", "hint", f'"{self.name}"')

    def run(self, answer: Any, rules: object = None) -> Run:
        params = self.subject.params
        takes_several = len(params) > 1
        typed = answer if takes_several and isinstance(answer, tuple | list) else [answer]
        if any(item is ... for item in typed):
            if takes_several:
                wanted = "your input in place of each `...`"
            else:
                wanted = "it in place of `...`"
            return Run((), NOT_ATTEMPTED, f"When you have a suspect case, put {wanted}.")
        if len(typed) != len(params):
            return Run((), NOT_CHECKED, f"Give {', '.join(params)}, as in `{self.stub}`.")
        try:
            return Run((Outcome(as_passed(self.subject.read_arguments(typed))),))
        except CardError as error:
            return Run((), NOT_CHECKED, str(error))

    def judge(self, run: Run, rules: object = None) -> Report:
        if run.stopped:
            return Report(self.name, run.stopped, run.problem)
        subject = self.subject
        args = as_case(run.outcomes[0].value)

        def answer(*mistakes: Mistake) -> Outcome:
            return subject.asker(subject.program(None, *mistakes))(args)

        given, expected = answer(*self.mistakes), answer()
        rows = (
            *subject.rows(args),
            ("The code says", subject.show(given)),
            ("The rules say", subject.show(expected)),
        )
        if agree(given, expected):
            message = "The code gets this one right. Try another."
            return Report(self.name, FAILED, message, failure=Failure(rows))
        # Name a mistake that breaks this case alone. If it takes both together, name the first.
        enough = [mistake for mistake in self.mistakes if not agree(answer(mistake), expected)]
        found = enough[0] if enough else self.mistakes[0]
        advice = subject.advice(found, None)
        message = f"That breaks it: the code {found.name}. {advice}"
        return Report(self.name, PASSED, message, failure=Failure(rows))

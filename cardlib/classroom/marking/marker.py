"""From one submission to its marks. The student's process answers, and this one judges."""

import hashlib
import threading
from dataclasses import replace

from cardlib.checker.exercise import Run
from cardlib.checker.kinds.function import FunctionExercise
from cardlib.checker.report import DELEGATED, NOT_ATTEMPTED, NOT_CHECKED, STOPPED, Report
from cardlib.classroom.assignment import ASSIGNABLE, Assignment
from cardlib.classroom.intake.documents import Document
from cardlib.classroom.intake.submissions import Submission, choose, helpers
from cardlib.classroom.marking import causes
from cardlib.classroom.marking.result import FLAGGED, GRADED, MISSING, NOT_GRADED, Mark, Result
from cardlib.classroom.phrases import one_line
from cardlib.classroom.sandbox import runner
from cardlib.classroom.sandbox.launcher import Launcher
from cardlib.classroom.sandbox.runner import Job, Limits, Outcome

__all__ = ["FLAGGED", "GRADED", "MISSING", "NOT_GRADED", "Mark", "Marker", "Result"]

_LONGEST_TEXT = 1000
_BORROWED = (
    "These answers depend on cardlib's own rules or solutions, used elsewhere in your file. "
    "Work them out from the strings yourself."
)


class Marker:
    """Marks submissions, from any number of threads."""

    def __init__(self, assignment: Assignment, launcher: Launcher, limits: Limits) -> None:
        self.assignment, self.launcher, self.limits = assignment, launcher, limits
        self.cancel = threading.Event()
        self._judged: dict[tuple[str, bytes], Mark] = {}  # Most of a class gives the same answers.
        self._judging = threading.Lock()

    def mark(self, submission: Submission) -> Result:
        exercises = self.assignment.exercises
        choice = choose(submission, {exercise.name: exercise.stub for exercise in exercises})
        result = Result(
            NOT_GRADED, notes=[choice.note] if choice.note else [], upload=choice.upload
        )
        result.for_student = list(result.notes)
        if not (document := choice.document):
            return result
        settings = {exercise.name: self.assignment.settings_for(exercise) for exercise in exercises}
        job = Job(document.code, settings, helpers(submission, document))
        outcome = self._run(job)
        if outcome.failure:
            result.notes.append(outcome.failure)
            result.for_student.append(outcome.failure)
            return result

        result.marks = {name: self._mark(name, outcome) for name in settings}
        if outcome.borrowed:
            self._look_for_borrowing(job, result.marks)
        result.troubles = causes.troubles(document, outcome)
        result.notes += _explain(result.marks, document, outcome)
        flags = [f"Opened the worked solution of {name}." for name in sorted(outcome.solutions)]
        flags += [
            f"{name} uses cardlib's own rules or solutions."
            for name, mark in result.marks.items()
            if mark.report.status == DELEGATED
        ]
        result.status, result.notes = FLAGGED if flags else GRADED, flags + result.notes
        return result

    def _run(self, job: Job) -> Outcome:
        return runner.run(job, self.launcher, self.limits, self.cancel)

    def _look_for_borrowing(self, job: Job, marks: dict[str, Mark]) -> None:
        """Trying cardlib's rules in a scratch cell is honest. An answer that needs them is not.

        So far such statements were cut short. See which answers are better if they are not.
        """

        def again(names: list[str], may_use: tuple[str, ...] | None) -> dict[str, Mark]:
            exercises = {name: job.exercises[name] for name in names}
            outcome = self._run(replace(job, exercises=exercises, may_use=may_use))
            return {name: self._mark(name, outcome) for name in names}

        doubtful = [name for name, mark in marks.items() if mark.share < 1]
        for name, helped in again(doubtful, None).items():
            if not _is_helped(helped, marks[name]):
                continue
            if allowed := ASSIGNABLE[name].may_use:
                marks[name] = again([name], allowed)[name]
            if _is_helped(helped, marks[name]):
                marks[name] = Mark(Report(name, DELEGATED, _BORROWED))

    def _mark(self, name: str, outcome: Outcome) -> Mark:
        if name in outcome.stopped:
            return Mark(Report(name, STOPPED, f"Your function {outcome.stopped[name]}."))
        marks = [self._remembered(name, text) for text in outcome.answers.get(name, [])]
        absent = Mark(Report(name, NOT_ATTEMPTED, ""))
        return max(marks, key=lambda mark: mark.share, default=absent)

    def _remembered(self, name: str, text: str) -> Mark:
        key = name, hashlib.sha256(text.encode("utf-8", "replace")).digest()
        with self._judging:
            if key not in self._judged:
                self._judged[key] = self._judge(name, text)
            return self._judged[key]

    def _judge(self, name: str, text: str) -> Mark:
        exercise = ASSIGNABLE[name]
        rules = self.assignment.rules_for(exercise)
        right = exercise.expected(rules) if isinstance(exercise, FunctionExercise) else ()
        longest = _LONGEST_TEXT + max(map(len, right), default=0)
        try:
            report = exercise.judge(_shortened(Run.from_json(text), longest), rules)
        except Exception:  # A judge expects answers in the forms that run() gives them.
            return Mark(Report(name, STOPPED, "Your code sent answers that cannot be read."))
        return Mark(report, exercise.credit(report, rules).share)


def _shortened(run: Run, longest: int) -> Run:
    answers = tuple(answer[:longest] for answer in run.answers)
    return Run(
        answers, run.stopped, run.problem[:_LONGEST_TEXT], run.printed[:_LONGEST_TEXT], run.trouble
    )


def _is_helped(helped: Mark, alone: Mark) -> bool:
    return helped.share > alone.share or helped.report.status == DELEGATED


def _explain(marks: dict[str, Mark], document: Document, outcome: Outcome) -> list[str]:
    """Notes on marks that a slip may have cost. The reports are made to say the same."""
    notes: list[str] = []
    needing: dict[str, list[str]] = {}
    for name, mark in marks.items():
        report = mark.report
        if report.status == NOT_ATTEMPTED:
            cause = causes.why_absent(name, document, outcome)
            if not cause and not outcome.answers.get(name):
                cause = causes.NOT_FOUND, "There is no function of this name."
            marks[name] = Mark(Report(name, *(cause or (NOT_ATTEMPTED, "There is no answer."))))
            notes += [f"{name}: {cause[0]}. {cause[1]}"] if cause else []
        elif report.status in (STOPPED, NOT_CHECKED):
            notes.append(f"{name}: {one_line(report.message)}")
        elif (
            (needed := causes.undefined_name(report))
            and (cause := causes.why_absent(needed, document, outcome))
            and (needed in marks or cause[0] == causes.UNREAD)  # Else it is just a typing slip.
        ):
            if needed not in marks and needed not in needing:
                notes.append(f"{needed}: {cause[0]}. {cause[1]}")
            needing.setdefault(needed, []).append(name)
            message = f"It needs `{needed}` ({cause[0]}), so mend that first. {cause[1]}"
            marks[name] = replace(mark, report=replace(report, message=message, failure=None))
        elif note := causes.wrong_test(report):
            notes.append(note)
    return notes + [
        f"These fail because they need `{needed}`: {', '.join(names)}."
        for needed, names in needing.items()
    ]

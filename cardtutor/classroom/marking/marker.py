"""From one submission to its marks. The student's process answers, and this one judges."""

import hashlib
import threading
from collections.abc import Iterable
from dataclasses import replace

from cardtutor.checker.report import DELEGATED, NOT_ATTEMPTED, STOPPED, Report
from cardtutor.classroom.assignment import Assignment
from cardtutor.classroom.intake.choice import choose, helpers, withheld
from cardtutor.classroom.intake.submissions import Submission
from cardtutor.classroom.marking import causes
from cardtutor.classroom.marking.result import FLAGGED, GRADED, NOT_GRADED, Loss, Mark, Result
from cardtutor.classroom.sandbox import runner
from cardtutor.classroom.sandbox.launcher import Launcher
from cardtutor.classroom.sandbox.runner import Job, Limits
from cardtutor.classroom.sandbox.transcript import Transcript

_WITHHELD = (
    "The code names {}, which it does not have here: a notebook, a zip, a picture, a document "
    "or a file over 1 MB is not put beside it."
)
_BORROWED = (
    "These answers depend on cardlib's own rules or solutions, used elsewhere in your file. "
    "Work them out from the strings yourself."
)


class Marker:
    """Marks submissions, from any number of threads. A fault of the grader is raised."""

    def __init__(self, assignment: Assignment, launcher: Launcher, limits: Limits) -> None:
        self.assignment, self.launcher, self.limits = assignment, launcher, limits
        self.cancel = threading.Event()
        self._judged: dict[tuple[str, bytes], Mark] = {}  # Most of a class gives the same answers.
        self._judging = threading.Lock()

    def prepare(self) -> None:
        """Work out the right answers now, while the first students' processes start."""
        for exercise in self.assignment.exercises:
            with self._judging:
                exercise.prepare(self.assignment.rules_for(exercise))

    def mark(self, submission: Submission, only: Iterable[str] | None = None) -> Result:
        exercises = list(map(self.assignment.exercise, only or self.assignment.points))
        choice = choose(submission, {exercise.name: exercise.stub for exercise in exercises})
        told = [choice.note] if choice.note else []
        result = Result(NOT_GRADED, notes=told, for_student=told.copy())
        if not (document := choice.document):
            return result
        settings = {exercise.name: self.assignment.settings_for(exercise) for exercise in exercises}
        own = self.assignment.cases_for_sandbox
        job = Job(document.code, settings, helpers(submission, document), own=own)
        marks, transcript = self._marks(job)
        if transcript.borrowed and not transcript.failure:
            self._look_for_borrowing(job, marks, transcript)
        result.repeatable = transcript.repeatable
        if transcript.failure:
            result.notes.append(transcript.failure)
            result.for_student.append(transcript.failure)
            return result

        result.marks = marks
        causes.explain(result, document, transcript)
        if any(mark.cause for mark in marks.values()) and (files := withheld(submission, document)):
            result.notes.append(_WITHHELD.format(", ".join(files)))
        flags = [f"Opened the worked solution of {name}." for name in sorted(transcript.solutions)]
        flags += [
            f"{name} uses cardlib's own rules or solutions."
            for name, mark in marks.items()
            if mark.cause is Loss.BORROWED
        ]
        result.status, result.notes = FLAGGED if flags else GRADED, flags + result.notes
        return result

    def _marks(self, job: Job) -> tuple[dict[str, Mark], Transcript]:
        """Each answer as the whole file leaves it or, if better, as its self-check saw it."""
        transcript = runner.run(job, self.launcher, self.limits, self.cancel)
        marks = {name: self._mark(name, transcript) for name in job.exercises}
        earlier = sorted(transcript.earlier.items(), key=lambda pair: pair[1])
        before = {name: place for name, place in earlier if marks[name].share < 1}
        if before and not transcript.failure:
            job = replace(_only(job, before), before=before, skip=frozenset(transcript.skipped))
            again = runner.run(job, self.launcher, self.limits, self.cancel)
            transcript.repeatable &= again.repeatable
            marks |= {
                name: max(marks[name], self._mark(name, again), key=_worth) for name in before
            }
        return marks, transcript

    def _look_for_borrowing(self, job: Job, marks: dict[str, Mark], transcript: Transcript) -> None:
        """Trying cardlib's rules in a scratch cell is honest. An answer that needs them is not.

        So far such statements were cut short. See which answers are better if they are not.
        """

        def again(names: list[str], may_use: tuple[str, ...] | None) -> dict[str, Mark]:
            return self._marks(replace(_only(job, names), may_use=may_use, skip=skip))[0]

        def is_blank(name: str) -> bool:
            is_stub = marks[name].cause is Loss.NOT_ATTEMPTED and bool(transcript.answers.get(name))
            return is_stub and transcript.unbound.isdisjoint([name, "*"])

        skip = frozenset(transcript.skipped)
        doubtful = [name for name, mark in marks.items() if mark.share < 1 and not is_blank(name)]
        for name, helped in again(doubtful, None).items() if doubtful else ():
            if not _is_helped(helped, marks[name]):
                continue
            if allowed := self.assignment.exercise(name).may_use:
                marks[name] = again([name], allowed)[name]
            if _is_helped(helped, marks[name]):
                marks[name] = _nothing(name, DELEGATED, _BORROWED)

    def _mark(self, name: str, transcript: Transcript) -> Mark:
        if name in transcript.stopped:
            return _nothing(name, STOPPED, f"Your function {transcript.stopped[name].words}.")
        if answers := transcript.answers.get(name):
            return self._remembered(name, answers)
        return _nothing(name, NOT_ATTEMPTED, "")

    def _remembered(self, name: str, text: str) -> Mark:
        key = name, hashlib.sha256(text.encode("utf-8", "replace")).digest()
        if key not in self._judged:  # Known answers need not wait while new ones are judged.
            with self._judging:
                self._judged[key] = self._judged.get(key) or self._judge(name, text)
        return self._judged[key]

    def _judge(self, name: str, text: str) -> Mark:
        exercise = self.assignment.exercise(name)
        rules = self.assignment.rules_for(exercise)
        try:
            run = exercise.read_run(text)
        except ValueError:
            return _nothing(name, STOPPED, "Your code sent answers that cannot be read.")
        report = exercise.judge(run, rules)
        credit = exercise.credit(report, rules)
        return Mark(report, credit.share, causes.loss_in(report), credit.working)


def _nothing(name: str, status: str, message: str) -> Mark:
    report = Report(name, status, message)
    return Mark(report, 0.0, causes.loss_in(report))


def _only(job: Job, names: Iterable[str]) -> Job:
    return replace(job, exercises={name: job.exercises[name] for name in names})


def _worth(mark: Mark) -> tuple[float, bool]:
    return mark.share, mark.cause is not Loss.NOT_ATTEMPTED


def _is_helped(helped: Mark, alone: Mark) -> bool:
    return helped.share > alone.share or helped.cause is Loss.BORROWED

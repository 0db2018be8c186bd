"""From one submission to its marks. The student's process answers, and this one judges."""

import hashlib
import threading
from collections.abc import Iterable
from dataclasses import replace

from cardtutor.checker.exercise import Run
from cardtutor.checker.recorded import RecordedExercise
from cardtutor.checker.report import DELEGATED, NOT_ATTEMPTED, STOPPED, Failure, Report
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
# A right answer can take more room than the key's: a tuple for a list, or a float's every digit.
_ROOM_FOR_ANSWERS = 10


class Marker:
    """Marks submissions, from any number of threads. A fault of the grader is raised."""

    def __init__(self, assignment: Assignment, launcher: Launcher, limits: Limits) -> None:
        self.assignment, self.launcher, self.limits = assignment, launcher, limits
        self.cancel = threading.Event()
        # A cache by exercise and digest of the answers, since most of a class gives the same ones.
        self._judged: dict[tuple[str, bytes], Mark] = {}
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
        document = choice.document
        if document is None:
            return result
        settings = {exercise.name: self.assignment.settings_for(exercise) for exercise in exercises}
        job = Job(
            document.code,
            settings,
            helpers(submission, document),
            own=self.assignment.cases_for_sandbox,
            more_bytes=_ROOM_FOR_ANSWERS * sum(self.assignment.answer_bytes.values()),
        )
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
        result.status = FLAGGED if flags else GRADED
        result.notes = flags + result.notes
        return result

    def _marks(self, job: Job) -> tuple[dict[str, Mark], Transcript]:
        """Each answer as the whole file leaves it or, if better, as its self-check saw it."""
        transcript = runner.run(job, self.launcher, self.limits, self.cancel)
        marks = {name: self._mark(name, transcript) for name in job.exercises}
        checkpoints = sorted(transcript.earlier.items(), key=lambda pair: pair[1])
        before = {name: place for name, place in checkpoints if marks[name].share < 1}
        if before and not transcript.failure:
            job = replace(_only(job, before), before=before, skip=frozenset(transcript.skipped))
            again = runner.run(job, self.launcher, self.limits, self.cancel)
            transcript.repeatable &= again.repeatable
            for name in before:
                marks[name] = max(marks[name], self._mark(name, again), key=_worth)
        return marks, transcript

    def _look_for_borrowing(self, job: Job, marks: dict[str, Mark], transcript: Transcript) -> None:
        """Trying cardlib's rules in a scratch cell is honest. An answer that needs them is not.

        The first run cut short every statement that used those rules. This one lets them run, and
        an answer that then does better is taken to depend on them.
        """
        skip = frozenset(transcript.skipped)

        def again(names: list[str], may_use: tuple[str, ...] | None) -> dict[str, Mark]:
            new_marks, _ = self._marks(replace(_only(job, names), may_use=may_use, skip=skip))
            return new_marks

        def is_blank(name: str) -> bool:
            is_stub = marks[name].cause is Loss.NOT_ATTEMPTED and bool(transcript.answers.get(name))
            return is_stub and transcript.unbound.isdisjoint([name, "*"])

        doubtful = [name for name, mark in marks.items() if mark.share < 1 and not is_blank(name)]
        if not doubtful:
            return
        for name, helped in again(doubtful, may_use=None).items():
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
                if key not in self._judged:  # Another thread may have judged them meanwhile.
                    self._judged[key] = self._judge(name, text)
        return self._judged[key]

    def _judge(self, name: str, text: str) -> Mark:
        exercise = self.assignment.exercise(name)
        rules = self.assignment.rules_for(exercise)
        try:
            run = exercise.read_run(text)
        except ValueError:
            return _nothing(name, STOPPED, "Your code sent answers that cannot be read.")
        report = exercise.judge(run, rules)
        credit = self.assignment.credit(report)
        mark = Mark(report, credit.share, causes.loss_in(report), credit.working)
        if name in self.assignment.with_hidden_cases:
            failure = _hidden_failure(self.assignment.own[name], run, report)
            return replace(mark, hidden_failure=failure)
        return mark


def _hidden_failure(exercise: RecordedExercise, run: Run, report: Report) -> Failure | None:
    """The hidden case that the report shows, or else the first one that is wrong."""
    hidden = range(len(exercise.cases_under(None).shown), len(exercise.expected(None)))
    if report.failure and report.failure.index in hidden:
        return report.failure
    for index in report.missed:
        if index in hidden and index < len(run.outcomes):
            return exercise.failure(index, run.outcomes[index], None)
    return None


def _nothing(name: str, status: str, message: str) -> Mark:
    report = Report(name, status, message)
    return Mark(report, 0.0, causes.loss_in(report))


def _only(job: Job, names: Iterable[str]) -> Job:
    return replace(job, exercises={name: job.exercises[name] for name in names})


def _worth(mark: Mark) -> tuple[float, bool]:
    return mark.share, mark.cause is not Loss.NOT_ATTEMPTED


def _is_helped(helped: Mark, alone: Mark) -> bool:
    return helped.share > alone.share or helped.cause is Loss.BORROWED

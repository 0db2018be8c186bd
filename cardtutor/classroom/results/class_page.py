"""The class page: the commonest mistakes, and marks per exercise. It is for the projector, so it
holds no name and nothing that a student typed."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field

from cardtutor.checker.exercise import CodeExercise, Showcase
from cardtutor.checker.report import Report
from cardtutor.classroom.assignment import Assignment
from cardtutor.classroom.intake.tables import read_number
from cardtutor.classroom.marking.result import Loss, Mark
from cardtutor.classroom.rendering import render
from cardtutor.classroom.results.grade_table import Line
from cardtutor.classroom.worksheet import instructions

_Marks = Sequence[dict[str, Mark]]  # For each student, by exercise.
MOST_MISTAKES = 8
_MOST_EACH = 3  # Of survivors or findings, for one exercise. They come in dozens.
_BANDS = ("none", "under half", "half or more", "full")
CAUSES = {
    Loss.NOT_ATTEMPTED: "Not started",
    Loss.NOT_FOUND: "No function of that name",
    Loss.NOT_RUN: "The function is where it never runs",
    Loss.SYNTAX_ERROR: "A syntax error",
    Loss.NEEDS_ANOTHER: "Uses a name that is not defined",
    Loss.WRONG_PARAMETERS: "Takes the wrong arguments",
    Loss.CRASH: "Crashes",
    Loss.PRINTS: "Prints instead of returning",
    Loss.RETURNS_NOTHING: "Returns nothing",
    Loss.WRONG_FORM: "Returns the wrong type of thing",
    Loss.STOPPED: "Had to be stopped, as an endless loop is",
    Loss.BORROWED: "Lets cardlib do the work",
    Loss.REJECTS_RIGHT: "Tests that reject the right function",
    Loss.WRONG_ANSWERS: "Runs, but is not yet right",
}


@dataclass
class _Tally:
    """The students who share a fault, each counted once, and how many had it in each exercise."""

    students: set[int] = field(default_factory=set)
    exercises: Counter[str] = field(default_factory=Counter)

    def add(self, student: int, exercise: str) -> None:
        self.students.add(student)
        self.exercises[exercise] += 1

    def __len__(self) -> int:
        return len(self.students)


@dataclass
class _Shared:
    """One known mistake, in whichever exercises it was made or tests let it through."""

    key: str
    exercise: CodeExercise  # The first of them, and a report on it.
    report: Report
    made: _Tally = field(default_factory=_Tally)
    missed: _Tally = field(default_factory=_Tally)


def class_page(assignment: Assignment, lines: Sequence[Line]) -> bytes:
    marks = [line.result.marks for line in lines]
    return render(
        "class.html",
        assignment=assignment,
        students=len(lines),
        totals=_numbers(lines, "total"),
        causes=_causes(marks),
        house_rules=instructions.house_rules(assignment),
        mistakes=_mistakes(assignment, marks),
        weak_spots=[row for name in assignment.points for row in _weak_spots(name, marks)],
        spreads={
            name: _spread(_numbers(lines, name), most) for name, most in assignment.points.items()
        },
    )


def _numbers(lines: Sequence[Line], column: str) -> list[float]:
    return [mark for line in lines if (mark := read_number(line.cells[column])) is not None]


def _spread(marks: list[float], most: float) -> Counter[str]:
    bands = Counter(dict.fromkeys(_BANDS, 0))
    bands.update(_BANDS[(mark > 0) + (mark >= most / 2) + (mark >= most)] for mark in marks)
    return bands


def _causes(marks: _Marks) -> list[tuple[str, _Tally]]:
    tallies: dict[Loss, _Tally] = defaultdict(_Tally)
    for student, theirs in enumerate(marks):
        for name, mark in theirs.items():
            if mark.cause:
                tallies[mark.cause].add(student, name)
    return sorted(
        ((CAUSES[loss], tally) for loss, tally in tallies.items()), key=lambda row: -len(row[1])
    )


def _mistakes(assignment: Assignment, marks: _Marks) -> list[tuple[_Shared, Showcase]]:
    """The commonest, each on a case of its own."""
    found: dict[tuple[str, str], _Shared] = {}
    for exercise in assignment.exercises:
        reports = _reports(exercise.name, marks)
        missed = Counter(mistake for report in reports.values() for mistake in report.survivors)
        worst = dict(missed.most_common(_MOST_EACH))
        # Exercises that share a mistake share its key and its name. A key alone may be a chance.
        names = {mistake.key: mistake.name for mistake in (*exercise.mistakes, *worst)}
        for student, report in reports.items():
            survivors = [mistake.key for mistake in report.survivors if mistake in worst]
            for key in (*report.mistake_keys, *survivors):
                shared = found.setdefault(
                    (key, names.get(key, exercise.name)), _Shared(key, exercise, report)
                )
                (shared.missed if survivors else shared.made).add(student, exercise.name)

    shown: list[tuple[_Shared, Showcase]] = []
    ranked = sorted(
        found.values(), key=lambda each: -len(each.made.students | each.missed.students)
    )
    for shared in ranked[:MOST_MISTAKES]:
        rules, cases = assignment.rules_for(shared.exercise), [s.failure.rows for _, s in shown]
        shown.append((shared, shared.exercise.showcase(shared.key, rules, shared.report, cases)))
    return shown


def _weak_spots(name: str, marks: _Marks) -> list[tuple[int, str, str]]:
    """What is known of the wrong answers that show no known mistake."""
    reports = [
        report
        for student, report in _reports(name, marks).items()
        if marks[student][name].cause is Loss.WRONG_ANSWERS
        and not (report.mistake_keys or report.survivors)
    ]
    findings = Counter(finding for report in reports for finding in report.found)
    # Of an answer that is wrong in every kind, to name three would mislead.
    partly = [report for report in reports if any(k.passed == k.total for k in report.kinds)]
    wrong = [kind for report in partly for kind in report.kinds if kind.passed < kind.total]
    labels = {kind.key: kind.name for kind in wrong}
    kinds = Counter(kind.key for kind in wrong)
    wholly = sum(bool(report.kinds) for report in reports) - len(partly)
    return [
        *((n, name, str(finding)) for finding, n in findings.most_common(_MOST_EACH) if n > 1),
        *((n, name, f"Wrong on: {labels[key]}.") for key, n in kinds.most_common(_MOST_EACH)),
        *([(wholly, name, "Wrong somewhere in every kind of case.")] if wholly else []),
    ]


def _reports(name: str, marks: _Marks) -> dict[int, Report]:
    return {student: theirs[name].report for student, theirs in enumerate(marks) if name in theirs}

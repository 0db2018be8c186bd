"""The class page: the commonest mistakes, and marks per exercise. It is for the projector, so it
holds no name and nothing that a student typed."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from cardtutor.checker.exercise import CodeExercise, Showcase
from cardtutor.checker.report import FAILED, Failure, Report
from cardtutor.classroom.assignment import Assignment
from cardtutor.classroom.intake.tables import read_number
from cardtutor.classroom.marking.result import Loss, Mark
from cardtutor.classroom.rendering import render
from cardtutor.classroom.results.grade_table import Line
from cardtutor.classroom.worksheet import instructions

_Marks = Sequence[dict[str, Mark]]  # For each student, by exercise.
MOST_MISTAKES = 8
_MOST_EACH = 3  # Of survivors or findings, for one exercise. They come in dozens.
_BANDS = _NONE, _UNDER_HALF, _HALF_OR_MORE, _FULL = "none", "under half", "half or more", "full"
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
    Loss.WRONG_FORM: "Returns the wrong type of thing, or a word that is not allowed",
    Loss.STOPPED: "Was cut short, as by an endless loop or a call to exit",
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
    missed: _Tally = field(default_factory=_Tally)  # By the students' tests.

    @property
    def students(self) -> int:
        return len(self.made.students | self.missed.students)


class _HardCase(NamedTuple):
    """The case of one exercise that the most students get wrong."""

    exercise: str
    students: int
    case: Failure


class _WeakSpot(NamedTuple):
    students: int
    exercise: str
    found: str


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
        hard_cases=list(_hard_cases(assignment, marks)),
        weak_spots=[
            row for name in assignment.points for row in _weak_spots(assignment, name, marks)
        ],
        spreads={
            name: _spread(_numbers(lines, name), most) for name, most in assignment.points.items()
        },
    )


def _numbers(lines: Sequence[Line], column: str) -> list[float]:
    return [mark for line in lines if (mark := read_number(line.cells[column])) is not None]


def _spread(marks: list[float], most: float) -> Counter[str]:
    bands = Counter(dict.fromkeys(_BANDS, 0))
    bands.update(_band(mark, most) for mark in marks)
    return bands


def _band(mark: float, most: float) -> str:
    if mark >= most:
        return _FULL
    if mark >= most / 2:
        return _HALF_OR_MORE
    return _UNDER_HALF if mark > 0 else _NONE


def _causes(marks: _Marks) -> list[tuple[str, _Tally]]:
    tallies: dict[Loss, _Tally] = defaultdict(_Tally)
    for student, theirs in enumerate(marks):
        for name, mark in theirs.items():
            if mark.cause:
                tallies[mark.cause].add(student, name)
    commonest_first = sorted(tallies, key=lambda loss: -len(tallies[loss]))
    return [(CAUSES[loss], tallies[loss]) for loss in commonest_first]


def _mistakes(assignment: Assignment, marks: _Marks) -> list[tuple[_Shared, Showcase]]:
    """The commonest, each on a case of its own."""
    ranked = sorted(_shared_mistakes(assignment, marks), key=lambda shared: -shared.students)
    shown: list[tuple[_Shared, Showcase]] = []
    for shared in ranked[:MOST_MISTAKES]:
        rules = assignment.rules_for(shared.exercise)
        cases_shown = [showcase.failure.rows for _, showcase in shown]
        showcase = shared.exercise.showcase(shared.key, rules, shared.report, cases_shown)
        shown.append((shared, showcase))
    return shown


def _shared_mistakes(assignment: Assignment, marks: _Marks) -> list[_Shared]:
    # By key and name: two exercises may use one key for different mistakes.
    found: dict[tuple[str, str], _Shared] = {}
    for exercise in assignment.exercises:
        reports = _reports(exercise.name, marks)
        survivors = Counter(mistake for report in reports.values() for mistake in report.survivors)
        commonest = [mistake for mistake, _ in survivors.most_common(_MOST_EACH)]
        names = {mistake.key: mistake.name for mistake in (*exercise.mistakes, *commonest)}
        for student, report in reports.items():
            missed = [mistake.key for mistake in report.survivors if mistake in commonest]
            for key in (*report.mistake_keys, *missed):
                identity = key, names.get(key, exercise.name)
                shared = found.setdefault(identity, _Shared(key, exercise, report))
                tally = shared.missed if key in missed else shared.made
                tally.add(student, exercise.name)
    return list(found.values())


def _unexplained(name: str, marks: _Marks) -> list[Report]:
    """The reports on wrong answers that show no known mistake."""
    return [
        report
        for student, report in _reports(name, marks).items()
        if marks[student][name].cause is Loss.WRONG_ANSWERS
        and not (report.mistake_keys or report.survivors)
    ]


def _hard_cases(assignment: Assignment, marks: _Marks) -> Iterator[_HardCase]:
    """One for each of the teacher's exercises. Of cases that are as hard, it is the simplest."""
    for name, exercise in assignment.own.items():
        reports = _unexplained(name, marks)
        students = Counter(index for report in reports for index in report.missed)
        if not students:
            continue
        index = min(students, key=lambda index: (-students[index], index))
        # The right answer stands in for the given one, as the page shows nothing of a student's.
        case = exercise.failure(index, exercise.expected(None)[index], None)
        # A crash or a misspelt word does not choose the case, but it does get it wrong.
        failed = [report for report in _reports(name, marks).values() if report.status == FAILED]
        wrong = sum(index in report.missed for report in failed if not report.mistake_keys)
        yield _HardCase(name, wrong, case)


def _weak_spots(assignment: Assignment, name: str, marks: _Marks) -> list[_WeakSpot]:
    """The findings and the kinds of case that the unexplained wrong answers share."""
    if name in assignment.own:  # It gets a hard case instead.
        return []
    reports = _unexplained(name, marks)
    findings = Counter(finding for report in reports for finding in report.found)
    spots = [
        _WeakSpot(students, name, str(finding))
        for finding, students in findings.most_common(_MOST_EACH)
        if students > 1
    ]

    wrong_kinds: Counter[str] = Counter()
    labels: dict[str, str] = {}
    wrong_everywhere = 0
    for report in reports:
        wrong = {kind.key: kind.name for kind in report.kinds if kind.passed < kind.total}
        if wrong and len(wrong) == len(report.kinds):  # To name three of them would mislead.
            wrong_everywhere += 1
        else:
            wrong_kinds.update(list(wrong))
            labels |= wrong
    for key, students in wrong_kinds.most_common(_MOST_EACH):
        spots.append(_WeakSpot(students, name, f"Wrong on: {labels[key]}."))
    if wrong_everywhere:
        spots.append(_WeakSpot(wrong_everywhere, name, "Wrong somewhere in every kind of case."))
    return spots


def _reports(name: str, marks: _Marks) -> dict[int, Report]:
    return {student: theirs[name].report for student, theirs in enumerate(marks) if name in theirs}

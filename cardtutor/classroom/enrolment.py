"""Who is graded, and on which work: the download, with what the last grading was given."""

from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path

from cardtutor.classroom.assignment import Assignment
from cardtutor.classroom.errors import ClassroomError, DamagedFileError
from cardtutor.classroom.intake.downloads import label_of, open_download
from cardtutor.classroom.intake.gathering import gather
from cardtutor.classroom.intake.matching import name_finder
from cardtutor.classroom.intake.resubmissions import Age, StudentsWork, by_student
from cardtutor.classroom.intake.roster import Person, Roster, read_roster
from cardtutor.classroom.intake.students import Student, enrol
from cardtutor.classroom.intake.submissions import Submission
from cardtutor.classroom.intake.tables import read_table
from cardtutor.classroom.phrases import listed
from cardtutor.classroom.results import gradebook
from cardtutor.classroom.results.folder import GRADES, RECORD, Results
from cardtutor.classroom.results.handed_in import GRADE_THE_DOWNLOAD, HANDED_IN, HandedIn

_REPLACED = {
    Age.NEWER: "New work replaces that of",
    Age.OLDER: "As you asked, older work replaces the later work of",
    Age.DATED_EARLIER: "CHECK THESE. Files with an earlier date replace the work graded before for",
    Age.UNKNOWN: "CHECK THESE. Other work, which may be older, replaces the work graded before for",
}
_LATER_WORK_KEPT = (
    "This download has older work than was graded before. The later work still counts (to change "
    "that, add --take-older) for"
)


@dataclass(frozen=True)
class GradeRequest:
    """The options of `cardlib grade`, as they were typed."""

    submissions: Path | None = None
    roster_file: Path | None = None
    column: str | None = None
    add: bool = False
    take_older: bool = False
    jobs: int | None = None
    seconds: float | None = None

    @property
    def continues(self) -> bool:
        """Whether the last grading's students, roster and options stay."""
        return self.add or self.submissions is None

    @property
    def paths(self) -> list[Path]:
        return [path for path in (self.submissions, self.roster_file) if path]


@dataclass
class Enrolment:
    handed_in: HandedIn  # To be kept for the next grading.
    students: list[Student]
    roster: Roster | None
    canvas_column: int | None
    warnings: list[str]


@dataclass
class _Work:
    to_grade: list[Submission] = field(default_factory=list)
    set_aside: list[Submission] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)


def enrol_class(out: Path, assignment: Assignment, request: GradeRequest) -> Enrolment:
    last, warnings = _last_grading(Results(out), request)
    inherited = last if request.continues else HandedIn()

    rows = inherited.roster
    if request.roster_file:
        rows, decoded = read_table(request.roster_file)
        if warning := decoded.warning(request.roster_file):
            warnings.append(warning)
    elif rows is not None:
        warnings.append("The roster is the one that you gave before.")
    roster = None if rows is None else read_roster(rows, request.roster_file or "The roster")

    column, column_place = None, None
    if roster and roster.system == "canvas":
        column = request.column or inherited.column
        column_place = gradebook.canvas_column(roster, assignment.title, column)
    elif request.column:
        raise ClassroomError("--column needs Canvas's gradebook export as the --roster.")

    work = _Work(last.submissions, last.set_aside)
    if request.submissions:
        leave_out = [out, request.roster_file] if request.roster_file else [out]
        given = _read(request.submissions, leave_out, assignment, roster, inherited.submissions)
        if roster is None:
            warnings += _on_a_lone_folder(given, inherited.submissions)
        # A roster that is not in use still shows that two differently named files are one person's.
        names = roster or (read_roster(last.roster, "The last roster") if last.roster else None)
        earlier = [*last.submissions, *last.set_aside]
        work = _choose_work(by_student(earlier, given, names, assignment.stem), last, request)
    if roster and any(submission.id.startswith("anon_") for submission in work.to_grade):
        raise ClassroomError(
            "This download is anonymous, so it cannot be matched with a roster. Leave out "
            "--roster, or download again once Canvas shows the names."
        )

    students = enrol(work.to_grade, roster)
    warnings += work.warnings
    if roster and not any(student.person and student.submission for student in students):
        read_as = "; ".join(person.name for person in roster.people[:3])
        warnings.append(
            f"No submission matches the roster, whose first names were read as: {read_as}. "
            "If those are wrong, put the heading 'Name' above the names."
        )
    paths = [*last.paths, *(str(path.resolve()) for path in request.paths)]
    handed_in = HandedIn(
        submissions=work.to_grade,
        roster=rows,
        column=column,
        seconds=request.seconds or inherited.seconds,
        set_aside=work.set_aside,
        paths=list(dict.fromkeys(paths)),
    )
    return Enrolment(handed_in, students, roster, column_place, warnings)


def _last_grading(results: Results, request: GradeRequest) -> tuple[HandedIn, list[str]]:
    """What the last grading was given, and a warning if this one must do without it."""
    path = results.folder / HANDED_IN
    was_graded = (results.folder / RECORD).exists() or (results.folder / GRADES).exists()
    cannot_compare = "so this download could not be compared with the work graded before."
    if path.exists():
        try:
            return HandedIn.load(path), []
        except DamagedFileError:
            if request.continues:
                raise
            return HandedIn(), [f"{HANDED_IN} was damaged, {cannot_compare}"]
    if was_graded and request.continues:
        raise ClassroomError(
            f"The work that was graded before is needed, but there is no {path}. "
            + GRADE_THE_DOWNLOAD
        )
    if was_graded:
        return HandedIn(), [f"There was no {HANDED_IN}, {cannot_compare}"]
    if request.submissions is None:
        raise ClassroomError(
            f"There is no work to grade again in {results.folder}. "
            "Name the submissions: cardlib grade OUT SUBMISSIONS"
        )
    if request.add:
        return HandedIn(), [f"{results.folder} held no earlier grading for --add to keep."]
    return HandedIn(), []


def _read(
    download: Path,
    leave_out: list[Path],
    assignment: Assignment,
    roster: Roster | None,
    earlier: list[Submission],
) -> list[Submission]:
    canvas_ids = {one.id for one in earlier if one.system == "canvas"}
    if roster and roster.system == "canvas":
        canvas_ids |= {person.id for person in roster.people}
    with open_download(download, leave_out) as files:
        work = gather(
            files,
            assignment.stem,
            canvas_ids,
            is_student=_knows_students(roster, earlier),
            label=label_of(download),
        )
    if not work:
        raise ClassroomError(f"There are no submissions in {download}.")
    return work


def _on_a_lone_folder(given: list[Submission], earlier: list[Submission]) -> list[str]:
    """With no name to go by, it is a guess that a folder is one student's and not a class."""
    first = given[0]
    is_known = first.system or _knows_students(None, earlier)(first.name)
    if len(given) > 1 or len(first.uploads) == 1 or is_known:
        return []
    return [
        f"All {len(first.uploads)} files were taken as the work of one student, {first.name}. "
        "If they are from several students, give a --roster."
    ]


def _knows_students(roster: Roster | None, earlier: list[Submission]) -> Callable[[str], bool]:
    known = roster or Roster("", [Person(one.name, aliases=one.aliases) for one in earlier])
    find = name_finder(known)
    return lambda name: bool(find(name))


def _choose_work(students: list[StudentsWork], last: HandedIn, request: GradeRequest) -> _Work:
    work = _Work()
    replaced: dict[Age, list[str]] = {age: [] for age in _REPLACED}
    kept = []
    graded_last_time = {id(one) for one in last.submissions}
    for student in students:
        if not student.earlier:
            work.to_grade += student.given
        elif not student.given:
            for one in student.earlier:
                if request.add and id(one) in graded_last_time:
                    work.to_grade.append(one)
                else:
                    work.set_aside.append(one)
        else:
            age = student.age(is_late_work=request.add)
            if age is Age.OLDER and not request.take_older:
                work.to_grade += student.earlier
                kept.append(student.name)
            else:
                work.to_grade += student.given_with_history(supersedes=age is Age.NEWER)
                if age is not Age.SAME:
                    replaced[age].append(student.name)
    for age, names in replaced.items():
        work.warnings += listed(_REPLACED[age], names)
    work.warnings += listed(_LATER_WORK_KEPT, kept)
    return work

"""`cardlib grade`: from a download to marks, feedback and a gradebook."""

import os
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from dataclasses import dataclass
from pathlib import Path

from filelock import FileLock, Timeout
from tqdm import tqdm

from cardtutor.classroom.assignment import Assignment
from cardtutor.classroom.errors import ClassroomError
from cardtutor.classroom.intake.downloads import open_download
from cardtutor.classroom.intake.roster import Roster, read_roster
from cardtutor.classroom.intake.students import Student, enrol, superseded
from cardtutor.classroom.intake.submissions import Submission, gather
from cardtutor.classroom.intake.tables import read_table
from cardtutor.classroom.lesson_marks import mark_work
from cardtutor.classroom.marking.marker import Marker
from cardtutor.classroom.marking.result import MISSING, NOT_GRADED, Result
from cardtutor.classroom.phrases import counted, listed
from cardtutor.classroom.results import grade_table, gradebook, summary
from cardtutor.classroom.results.class_page import class_page
from cardtutor.classroom.results.corrections import read_corrections
from cardtutor.classroom.results.feedback import feedback_files
from cardtutor.classroom.results.folder import GRADES, Results
from cardtutor.classroom.results.grade_table import Line
from cardtutor.classroom.results.handed_in import HANDED_IN, HandedIn
from cardtutor.classroom.results.memory import Memory, fingerprint
from cardtutor.classroom.safe_text import one_line
from cardtutor.classroom.sandbox.launcher import find_launcher
from cardtutor.classroom.sandbox.runner import Limits

_OUR_FAULT = "The fault lies with the grader."


@dataclass
class _Class:
    handed_in: HandedIn
    students: list[Student]
    roster: Roster | None
    canvas_column: int | None
    warnings: list[str]


def grade(
    out: Path,
    submissions: Path,
    *,
    roster_file: Path | None = None,
    column: str | None = None,
    add: bool = False,
    jobs: int | None = None,
    seconds: float | None = None,
) -> None:
    if (jobs is not None and jobs < 1) or (seconds is not None and not 0 < seconds <= 3600):
        raise ClassroomError("--jobs must be 1 or more, and --seconds above 0 and at most 3600.")
    assignment = Assignment.load(out)
    if submissions.resolve() == out.resolve():
        raise ClassroomError(f"{out} is the assignment. Put the submissions in another folder.")
    private = [out, *filter(None, [roster_file])]

    try:
        lock = FileLock(out / ".grading.lock").acquire(timeout=0)
    except Timeout:
        raise ClassroomError(f"Another `cardlib grade` is at work on {out}.") from None
    with lock:
        results = Results(out)
        results.recover()
        results.check_free()
        before = results.ledger()
        kept = HandedIn.load(results.folder / HANDED_IN) if add and before.current else HandedIn()
        group = _enrol(assignment, submissions, private, kept, roster_file, column)
        sheet, names = results.folder / GRADES, [student.name for student in group.students]
        read_corrections(sheet, before, assignment.points, names)  # Complain before the wait.

        limits = Limits(exercise=seconds) if seconds else Limits()
        marked = _mark_class(
            group.students,
            Memory(out, limits),
            lambda: _marker(assignment, limits, [*private, submissions]),
            jobs or _cores(),
        )

        # The teacher may have gone on correcting meanwhile.
        corrections = read_corrections(sheet, before, assignment.points, names)
        lines = grade_table.lay_out(marked, assignment.points, corrections)
        ledger = before.followed_by([line.edition for line in lines])
        files, purposes, warnings = _to_hand_back(assignment, group, lines)
        files[GRADES] = grade_table.to_csv(ledger, corrections.other_rows)
        own_files = results.replace(files | {HANDED_IN: group.handed_in.to_json()}, ledger)

    print(
        *summary.of_students(lines),
        *summary.of_those_gone(lines, before),
        *summary.of_corrections(lines, corrections, assignment.points),
        *listed("Your own files were kept, but not read", own_files),
        *group.warnings,
        *warnings,
        f"\nIn {results.folder}:",
        *(f"  {name:24} {purpose}" for name, purpose in purposes.items()),
        sep="\n",
    )


def _enrol(
    assignment: Assignment,
    submissions: Path,
    private: list[Path],
    kept: HandedIn,
    roster_file: Path | None,
    column: str | None,
) -> _Class:
    """The class of this download, and of the work and the roster that are kept from before."""
    rows = kept.roster
    warnings: list[str] = []
    if roster_file:
        rows, decoded = read_table(roster_file)
        warnings += filter(None, [decoded.warning(roster_file)])
    elif rows is not None:
        warnings.append("The roster is the one that you gave before.")
    roster = None if rows is None else read_roster(rows, roster_file or "The roster")
    place = None
    if roster and roster.system == "canvas":
        column = column or kept.column
        place = gradebook.canvas_column(roster, assignment.title, column)
    elif column:
        raise ClassroomError("--column needs Canvas's gradebook export as the --roster.")

    canvas_ids = {one.id for one in kept.submissions if one.system == "canvas"}
    if roster and roster.system == "canvas":
        canvas_ids |= {person.id for person in roster.people}
    with open_download(submissions, leave_out=private) as download:
        work = gather(download, assignment.stem, canvas_ids)
    if not work:
        raise ClassroomError(f"There are no submissions in {submissions}.")
    if roster and any(submission.id.startswith("anon_") for submission in work):
        raise ClassroomError(
            "This download is anonymous, so it cannot be matched with a roster. Leave out "
            "--roster, or download again once Canvas shows the names."
        )

    old = superseded(kept.submissions, work, roster)
    everything = [one for one in kept.submissions if one not in old] + work
    now = set(map(fingerprint, work))
    warnings += listed(
        "New work replaces that of", [o.name for o in old if fingerprint(o) not in now]
    )
    students = enrol(everything, roster)
    if roster and not any(student.person and student.submission for student in students):
        read_as = "; ".join(person.name for person in roster.people[:3])
        warnings.append(
            f"No submission matches the roster, whose first names were read as: {read_as}. "
            "If those are wrong, put the heading 'Name' above the names."
        )
    return _Class(HandedIn(everything, rows, column), students, roster, place, warnings)


def _marker(assignment: Assignment, limits: Limits, private: list[Path]) -> Marker:
    launcher = find_launcher(private)
    if launcher.bubblewrap:
        print("Student code runs in a sandbox, with no network and no sight of your files.")
    else:
        print(
            f"There is no sandbox, because {launcher.why_not}. Student code will have your "
            "rights: it can read and change your files, and use the network."
        )
    return Marker(assignment, launcher, limits)


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def _mark_class(
    students: list[Student], memory: Memory, marker: Callable[[], Marker], jobs: int
) -> list[tuple[Student, Result]]:
    """Run what is new. The members of a group share one run."""
    work = [student.submission for student in students if student.submission]
    new = {fingerprint(one): one for one in work if not memory.recall(one)}
    if unchanged := sum(fingerprint(one) not in new for one in work):
        print(f"Unchanged, and so not run again: {counted(unchanged, 'submission')}.")
    if new:
        _mark_all(list(new.values()), marker(), memory, jobs)
    return [
        (s, (s.submission and memory.recall(s.submission)) or Result(MISSING)) for s in students
    ]


def _mark_all(work: list[Submission], marker: Marker, memory: Memory, jobs: int) -> None:
    def mark(submission: Submission) -> Result:
        try:
            return mark_work(marker, submission)
        except Exception as error:  # It costs one student their mark, and not the class.
            note = one_line(f"The grader failed: {error!r}. Grade again.")
            return Result(NOT_GRADED, notes=[note], for_student=[_OUR_FAULT], repeatable=False)

    pool = ThreadPoolExecutor(jobs)
    try:
        pending = {pool.submit(mark, submission): submission for submission in work}
        marker.prepare()
        with tqdm(
            total=len(work), desc="Grading", unit=" students", ascii=True, smoothing=0
        ) as bar:
            while pending:
                # Windows sees Ctrl+C only between two waits.
                for future in wait(pending, timeout=0.5).done:
                    memory.keep(pending.pop(future), future.result())
                    bar.update()
    finally:
        marker.cancel.set()
        pool.shutdown(cancel_futures=True)
        memory.save()  # After Ctrl+C too, the next run goes on from here.


def _to_hand_back(
    assignment: Assignment, group: _Class, lines: Sequence[Line]
) -> tuple[dict[str, bytes], dict[str, str], list[str]]:
    """The pages and the gradebook's file, what each is for, and what they cannot carry."""
    files, unreachable = feedback_files(assignment, lines)
    files["class.html"] = class_page(assignment, lines)
    warnings = listed("Canvas cannot hand a page back for this type of upload", unreachable)
    purposes = {GRADES: "the marks; correct them there, and grade again"}
    if (roster := group.roster) and roster.system:
        rows = {line.student.person: line.cells for line in lines if line.student.person}
        out_of = assignment.out_of
        if roster.moodle:
            marks = gradebook.for_moodle(roster, rows, out_of)
        else:
            marks = gradebook.for_canvas(
                roster, rows, out_of, assignment.title, group.canvas_column
            )
            unsent = [
                line.student.name
                for line in lines
                if line.cells["comment"]
                and not (line.student.submission and line.student.submission.system == "canvas")
            ]
            warnings += listed(
                "Canvas has no upload to put your comment on. Send the page to", unsent
            )
        if marks.data:
            name = f"marks-for-{roster.system}.csv"
            files[name], purposes[name] = marks.data, marks.purpose
        warnings += marks.warnings
    purposes |= {"class.html": "the commonest mistakes, and charts", "feedback/": "a page each"}
    purposes |= {name: "the same, to hand back" for name in files if name.endswith(".zip")}
    return files, purposes, warnings

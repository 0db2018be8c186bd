"""`cardlib grade`: from a download to marks, feedback and a gradebook."""

import os
from collections import Counter
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from pathlib import Path

from filelock import FileLock, Timeout
from tqdm import tqdm

from cardlib.classroom.assignment import Assignment
from cardlib.classroom.errors import ClassroomError
from cardlib.classroom.intake.downloads import open_download
from cardlib.classroom.intake.roster import Roster, read_roster
from cardlib.classroom.intake.students import Student, enrol
from cardlib.classroom.intake.submissions import gather
from cardlib.classroom.marking.marker import FLAGGED, MISSING, NOT_GRADED, Marker, Result
from cardlib.classroom.phrases import counted
from cardlib.classroom.results import grade_table, gradebook
from cardlib.classroom.results.class_page import class_page
from cardlib.classroom.results.corrections import read_corrections
from cardlib.classroom.results.feedback import feedback_files
from cardlib.classroom.results.folder import GRADES, Results
from cardlib.classroom.results.grade_table import Line
from cardlib.classroom.safe_text import one_line
from cardlib.classroom.sandbox.launcher import find_launcher
from cardlib.classroom.sandbox.runner import Limits

_MOST_LISTED = 15


def grade(
    out: Path,
    submissions: Path,
    *,
    roster_file: Path | None = None,
    column: str | None = None,
    jobs: int | None = None,
    seconds: float | None = None,
) -> None:
    if (jobs is not None and jobs < 1) or (seconds is not None and not 0 < seconds <= 3600):
        raise ClassroomError("--jobs must be 1 or more, and --seconds above 0 and at most 3600.")
    assignment = Assignment.load(out)
    roster = read_roster(roster_file) if roster_file else None
    is_canvas = roster and roster.system == "canvas"
    if column and not is_canvas:
        raise ClassroomError("--column needs Canvas's gradebook export as the --roster.")
    place = (
        gradebook.canvas_column(roster, assignment.title, column) if roster and is_canvas else None
    )
    private = [out, *filter(None, [roster_file])]
    students = _read_class(assignment, submissions, roster, private)

    try:
        lock = FileLock(out / ".grading.lock").acquire(timeout=0)
    except Timeout:
        raise ClassroomError(f"Another `cardlib grade` is at work on {out}.") from None
    with lock:
        results = Results(out)
        results.recover()
        earlier = results.ledger()
        grades = results.folder / GRADES
        read_corrections(grades, earlier, assignment.points)  # Complain now, not after the wait.

        launcher = find_launcher([*private, submissions])
        if launcher.bubblewrap:
            print("Student code runs in a sandbox, with no network and no sight of your files.")
        else:
            print(
                f"There is no sandbox, because {launcher.why_not}. Student code will have your "
                "rights: it can read and change your files, and use the network."
            )
        limits = Limits(exercise=seconds) if seconds else Limits()
        marked = _mark_all(students, Marker(assignment, launcher, limits), jobs or _cores())

        # The teacher may have gone on correcting meanwhile.
        ledger = read_corrections(grades, earlier, assignment.points)
        lines = grade_table.lay_out(marked, assignment.points, ledger)
        files, unreachable = feedback_files(assignment, lines)
        files |= {GRADES: grade_table.to_csv(lines), "class.html": class_page(assignment, lines)}
        written = {GRADES: "the marks; correct them there, and grade again"}
        if roster and roster.system:
            name = f"marks-for-{roster.system}.csv"
            files[name], written[name] = _for_import(assignment, roster, place, lines)
        kept = results.replace(files, grade_table.to_ledger(lines))

    _report_students(lines, unreachable, kept)
    now = {line.student.key for line in lines if line.result.marks}
    if gone := [
        k for k, row in earlier.written.items() if row["status"] == "graded" and k not in now
    ]:
        print(f"No longer graded: {counted(len(gone), 'student')}. See {results.previous}.")
    written |= {"class.html": "the commonest mistakes, and charts", "feedback/": "a page each"}
    written |= {name: "the same, to hand back" for name in files if name.endswith(".zip")}
    print(f"\nIn {results.folder}:")
    for name, purpose in written.items():
        print(f"  {name:24} {purpose}")


def _read_class(
    assignment: Assignment, path: Path, roster: Roster | None, private: list[Path]
) -> list[Student]:
    if path.resolve() == private[0].resolve():
        raise ClassroomError(f"{path} is the assignment. Put the submissions in another folder.")
    with open_download(path, leave_out=private) as files:
        submissions = gather(files, assignment.stem)
    if not submissions:
        raise ClassroomError(f"There are no submissions in {path}.")
    if roster and any(submission.id.startswith("anon_") for submission in submissions):
        raise ClassroomError(
            "This download is anonymous, so it cannot be matched with a roster. Leave out "
            "--roster, or download again once Canvas shows the names."
        )
    return enrol(submissions, roster)


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def _mark_all(students: list[Student], marker: Marker, jobs: int) -> list[tuple[Student, Result]]:
    pool = ThreadPoolExecutor(jobs)
    try:
        futures = {s.key: pool.submit(marker.mark, s.submission) for s in students if s.submission}
        pending = set(futures.values())
        with tqdm(
            total=len(pending), desc="Grading", unit=" students", ascii=True, smoothing=0
        ) as bar:
            while pending:
                done, pending = wait(pending, timeout=0.5)  # Windows sees Ctrl+C only in between.
                bar.update(len(done))
    finally:
        marker.cancel.set()
        pool.shutdown(cancel_futures=True)

    def result(student: Student) -> Result:
        if not student.submission:
            return Result(MISSING)
        if error := futures[student.key].exception():
            return Result(NOT_GRADED, notes=[one_line(f"The grader failed on it: {error!r}")])
        return futures[student.key].result()

    return [(student, result(student)) for student in students]


def _for_import(
    assignment: Assignment, roster: Roster, place: int | None, lines: Sequence[Line]
) -> tuple[bytes, str]:
    totals = {line.student.person: line.cells["total"] for line in lines if line.student.person}
    if roster.system == "canvas":
        data, how = gradebook.for_canvas(roster, totals, assignment.out_of, assignment.title, place)
    else:
        data, how = gradebook.for_moodle(roster, totals, assignment.out_of)
    return data, f"to import {how}"


def _report_students(lines: Sequence[Line], unreachable: list[str], kept: list[str]) -> None:
    statuses = Counter(line.result.status for line in lines)
    tally = ", ".join(f"{count} {status}" for status, count in statuses.most_common())
    print(f"\n{counted(len(lines), 'student')}: {tally}.")
    # What needs a decision comes first.
    noted = [line for line in lines if line.result.notes or line.student.notes]
    noted.sort(key=lambda line: line.result.status not in (FLAGGED, NOT_GRADED))
    for line in noted[:_MOST_LISTED]:
        notes = one_line(
            grade_table.BETWEEN_NOTES.join([*line.result.notes, *line.student.notes]), 400
        )
        print(f"  {line.student.name} ({line.result.status}): {notes}")
    if len(noted) > _MOST_LISTED:
        print(f"  ... and {len(noted) - _MOST_LISTED} more, in the notes column of {GRADES}.")
    missing = [line.student.name for line in lines if line.result.status == MISSING]
    corrected = [line.student.name for line in lines if line.corrected]
    for label, names in [
        ("Not handed in", missing),
        ("Your corrections were kept for", corrected),
        ("Canvas cannot hand a page back for this type of upload", unreachable),
        ("Your own files were kept, but not read", kept),
    ]:
        if names:
            print(f"{label}: {'; '.join(names)}")

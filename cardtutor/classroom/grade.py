"""`cardlib grade`: from a download to marks, feedback and a gradebook."""

import os
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from pathlib import Path

from filelock import FileLock, Timeout
from tqdm import tqdm

from cardtutor.classroom.assignment import Assignment
from cardtutor.classroom.enrolment import Enrolment, GradeRequest, enrol_class
from cardtutor.classroom.errors import ClassroomError
from cardtutor.classroom.intake.students import Student
from cardtutor.classroom.intake.submissions import Submission
from cardtutor.classroom.lesson_marks import mark_work
from cardtutor.classroom.marking.marker import Marker
from cardtutor.classroom.marking.result import MISSING, NOT_GRADED, Result
from cardtutor.classroom.phrases import counted, listed
from cardtutor.classroom.results import grade_table, gradebook, summary
from cardtutor.classroom.results.class_page import class_page
from cardtutor.classroom.results.corrections import read_corrections
from cardtutor.classroom.results.feedback import feedback_files
from cardtutor.classroom.results.folder import GRADES, RECORD, Results
from cardtutor.classroom.results.grade_table import Line
from cardtutor.classroom.results.handed_in import HANDED_IN
from cardtutor.classroom.results.memory import Memory, fingerprint
from cardtutor.classroom.safe_text import one_line
from cardtutor.classroom.sandbox.launcher import find_launcher
from cardtutor.classroom.sandbox.runner import Limits

_OUR_FAULT = "The fault lies with the grader."
_LONGEST_LIMIT = 3600  # Seconds.


def grade(out: Path, request: GradeRequest) -> None:
    _check_options(request)
    assignment = Assignment.load(out)
    if request.submissions and request.submissions.resolve() == out.resolve():
        raise ClassroomError(f"{out} is the assignment. Put the submissions in another folder.")
    try:
        lock = FileLock(out / ".grading.lock").acquire(timeout=0)
    except Timeout:
        raise ClassroomError(f"Another `cardlib grade` is at work on {out}.") from None
    with lock:
        report = _grade(out, assignment, request)
    print(*report, sep="\n")


def _check_options(request: GradeRequest) -> None:
    has_bad_jobs = request.jobs is not None and request.jobs < 1
    has_bad_seconds = request.seconds is not None and not 0 < request.seconds <= _LONGEST_LIMIT
    if has_bad_jobs or has_bad_seconds:
        raise ClassroomError(
            f"--jobs must be 1 or more, and --seconds above 0 and at most {_LONGEST_LIMIT}."
        )
    if request.submissions is None and (request.add or request.take_older):
        option = "--add" if request.add else "--take-older"
        raise ClassroomError(f"{option} needs the work: cardlib grade OUT SUBMISSIONS {option}")


def _grade(out: Path, assignment: Assignment, request: GradeRequest) -> list[str]:
    """Write the results, and return the lines of the report for the console."""
    points, results = assignment.points, Results(out)
    results.recover()
    results.check_free()
    before = results.ledger(points)
    group = enrol_class(out, assignment, request)
    sheet = results.folder / GRADES
    names = [student.name for student in group.students]
    read_corrections(sheet, before, points, names)  # Any complaint comes before the wait.
    if sheet.exists() and not before.current:
        group.warnings.append(
            f"There was no {RECORD}, so any corrections in the old {GRADES} could not be read, and "
            "the totals could not be compared. That sheet is kept: type your corrections again."
        )

    seconds = group.handed_in.seconds
    limits = Limits(exercise=seconds) if seconds else Limits()
    private = [out, *filter(Path.exists, map(Path, group.handed_in.paths))]
    marked = _mark_class(
        group.students,
        Memory(out, limits),
        make_marker=lambda: _marker(assignment, limits, private),
        jobs=request.jobs or _cores(),
    )

    # The teacher may have gone on correcting meanwhile.
    corrections = read_corrections(sheet, before, points, names)
    lines = grade_table.lay_out(marked, points, corrections)
    ledger = before.followed_by([line.edition(points) for line in lines])
    files, purposes, warnings = _to_hand_back(assignment, group, lines)
    files[GRADES] = grade_table.to_csv(ledger, corrections.other_rows)
    files[HANDED_IN] = group.handed_in.to_json()
    own_files = results.replace(files, ledger)

    return [
        *summary.of_students(lines),
        *summary.of_those_gone(lines, before),
        *summary.of_corrections(lines, corrections, points),
        *listed("Your own files were kept, but not read", own_files),
        *group.warnings,
        *warnings,
        *summary.of_changed_totals(lines, before, points),
        *summary.of_flagged_marks(lines),
        f"\nIn {results.folder}:",
        *(f"  {name:24} {purpose}" for name, purpose in purposes.items()),
    ]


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
    students: list[Student], memory: Memory, make_marker: Callable[[], Marker], jobs: int
) -> list[tuple[Student, Result]]:
    """Run what is new. The members of a group share one run."""
    work = [student.submission for student in students if student.submission]
    new = [one for one in work if not memory.recall(one)]
    if unchanged := len(work) - len(new):
        print(f"Unchanged, and so not run again: {counted(unchanged, 'submission')}.")
    if new:
        different = {fingerprint(one): one for one in new}
        _mark_all(list(different.values()), make_marker(), memory, jobs)
    marked = []
    for student in students:
        result = memory.recall(student.submission) if student.submission else None
        marked.append((student, result or Result(MISSING)))
    return marked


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
    assignment: Assignment, group: Enrolment, lines: Sequence[Line]
) -> tuple[dict[str, bytes], dict[str, str], list[str]]:
    """The pages and the gradebook's file, what each is for, and what they cannot carry."""
    files, unreachable = feedback_files(assignment, lines)
    files["class.html"] = class_page(assignment, lines)
    warnings = listed("Canvas cannot hand a page back for this type of upload", unreachable)
    purposes = {GRADES: "the marks; correct them there, and grade again"}
    roster = group.roster
    if roster and roster.system:
        rows = {line.student.person: line.cells for line in lines if line.student.person}
        out_of, title = assignment.out_of, assignment.title
        if roster.moodle:
            marks = gradebook.for_moodle(roster, rows, out_of)
        else:
            marks = gradebook.for_canvas(roster, rows, out_of, title, group.canvas_column)
            warnings += _on_comments_that_canvas_cannot_take(lines)
        if marks.data:
            name = f"marks-for-{roster.system}.csv"
            files[name], purposes[name] = marks.data, marks.purpose
        warnings += marks.warnings
    purposes |= {"class.html": "the commonest mistakes, and charts", "feedback/": "a page each"}
    purposes |= {name: "the same, to hand back" for name in files if name.endswith(".zip")}
    return files, purposes, warnings


def _on_comments_that_canvas_cannot_take(lines: Sequence[Line]) -> list[str]:
    names = []
    for line in lines:
        submission = line.student.submission
        if line.cells["comment"] and not (submission and submission.system == "canvas"):
            names.append(line.student.name)
    return listed("Canvas has no upload to put your comment on. Send the page to", names)

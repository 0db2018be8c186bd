"""A feedback page for each student, and the zips in which Canvas and Moodle hand them back."""

import sys
from collections.abc import Sequence
from pathlib import PurePosixPath

from nbformat.v4 import new_markdown_cell

from cardlib.ui import rich
from cardlib.ui.markup import Markup, tag
from cardlib.ui.pictures import card_rows
from cardlib.ui.rich import Rich
from cardtutor.checker.report import FAILED
from cardtutor.checker.report_view import view
from cardtutor.classroom.assignment import Assignment
from cardtutor.classroom.intake.choice import choose
from cardtutor.classroom.intake.tables import read_number
from cardtutor.classroom.marking.result import Mark, Result
from cardtutor.classroom.phrases import number
from cardtutor.classroom.rendering import render
from cardtutor.classroom.results.grade_table import Line
from cardtutor.classroom.results.gradebook import EXCUSED
from cardtutor.classroom.safe_text import file_name
from cardtutor.classroom.worksheet.notebooks import notebook
from cardtutor.classroom.zipping import zipped

_MOST_TROUBLES = 10
_TROUBLES = "These lines did not run to the end. The rest of your file ran without them."


def feedback_files(
    assignment: Assignment, lines: Sequence[Line]
) -> tuple[dict[str, bytes], list[str]]:
    """The files by name, and the students to whom Canvas cannot hand a page back."""
    files: dict[str, bytes] = {}
    packs: dict[str, dict[str, bytes]] = {"canvas": {}, "moodle": {}}
    taken: set[str] = set()
    left_out = []
    for line in lines:
        submission = line.student.submission
        if not (submission or line.cells["total"] or line.cells["comment"]):
            continue
        feedback = _feedback(assignment, line)
        page = render("feedback.html", assignment=assignment, feedback=feedback)
        name = _storable(line.student.name)
        if name.casefold() in taken:
            name += f" {line.student.key}"
        taken.add(name.casefold())
        files[f"feedback/{name}.html"] = page

        if not submission:
            continue
        if submission.system == "moodle":  # It splits the name at underscores.
            owner = file_name(submission.name).replace("_", " ")
            packs["moodle"][f"{owner}_{submission.id}_assignsubmission_file_feedback.html"] = page
        elif submission.system == "canvas":
            upload = choose(submission, assignment.stubs).upload
            converted = _in_the_type_of(upload.entry, assignment, feedback, page)
            if upload.order and converted:
                packs["canvas"][upload.entry] = converted
            else:
                left_out.append(line.student.name)
    files |= {f"feedback-for-{system}.zip": zipped(pack) for system, pack in packs.items() if pack}
    return files, left_out


def _storable(name: str) -> str:
    """As a file's name, with a stand-in for each letter that this system's encoding lacks."""
    encoding = sys.getfilesystemencoding()
    return file_name(name.encode(encoding, "replace").decode(encoding))


def _in_the_type_of(
    upload: str, assignment: Assignment, feedback: Rich, page: bytes
) -> bytes | None:
    """Canvas gives a returned file the name of the student's upload, so it must be of that type."""
    match PurePosixPath(upload).suffix.lower():
        case ".ipynb" | ".json":
            html = str(tag("div", tag("h1", assignment.title), feedback.html)).replace("\r", "")
            # On one line, Markdown leaves the HTML alone. Dollar signs would start a formula.
            return notebook([new_markdown_cell(html.replace("\n", "&#10;").replace("$", "&#36;"))])
        case ".py" | ".txt":
            rows = [assignment.title, *feedback.text.splitlines()]
            return "".join(f"# {row}\n" for row in rows).encode("utf-8", "replace")
        case ".zip":
            return zipped({"feedback.html": page})
        case ".html" | ".htm":
            return page
    return None


def exercise_feedback(mark: Mark) -> Rich:
    """What the check found, and how that came to the mark."""
    return rich.together(_report(mark), _hidden_case(mark), rich.line(mark.working))


def _hidden_case(mark: Mark) -> Rich:
    case = mark.hidden_failure
    if case is None:
        return Rich()
    if case == mark.report.failure:
        return rich.line("The case above is a hidden one, which the worksheet's check did not try.")
    answers = ("Your answer", case.given), ("Right answer", case.expected)
    return rich.together(
        rich.line("This hidden case goes wrong too. The worksheet's check did not try it."),
        card_rows([*case.rows, *answers]),
    )


def failed_lines(result: Result) -> Rich:
    if not result.troubles:
        return Rich()
    lines = rich.bullets(result.troubles[:_MOST_TROUBLES])
    return rich.together(rich.heading("Elsewhere in your file"), rich.line(_TROUBLES), lines)


def _report(mark: Mark) -> Rich:
    shown = view(mark.report)
    return Rich(repr(shown), Markup(shown._repr_html_()))


def _feedback(assignment: Assignment, line: Line) -> Rich:
    """Where the teacher has set a mark, nothing here speaks of the computed one."""
    result, comment = line.result, line.cells["comment"]
    parts = [
        rich.plain(f"Feedback for {line.cells['student']}"),
        rich.heading(_headline(assignment, line)),
    ]
    if comment:
        parts += [rich.heading("From your teacher"), rich.quotation(comment)]
    if result.for_student and line.corrected.keys().isdisjoint([*assignment.points, "total"]):
        parts += [rich.heading("About your file"), rich.bullets(result.for_student)]
    parts += [_exercise(assignment, line, name) for name in assignment.points]
    return rich.together(*parts, failed_lines(result))


def _headline(assignment: Assignment, line: Line) -> str:
    total = line.cells["total"]
    if total == EXCUSED:
        return "Excused."
    if total:
        by_teacher = ", set by your teacher" if "total" in line.corrected else ""
        return f"{total} of {number(assignment.out_of)} points{by_teacher}"
    if line.student.submission:
        return "Your work could not be graded, so it has no mark yet. Please ask your teacher."
    return "You have no mark yet."


def _exercise(assignment: Assignment, line: Line, name: str) -> Rich:
    mark, points = line.result.marks.get(name), assignment.points[name]
    title = f"{name}: {line.cells[name]} of {number(points)}"
    if name in line.corrected:
        found = _beside_a_typed_mark(mark, line.cells[name], points)
        return rich.together(rich.heading(f"{title}, set by your teacher"), found)
    if "total" in line.corrected:
        found = _beside_a_typed_mark(mark, line.cells["total"], assignment.out_of)
        return rich.together(rich.heading(name), found) if found else Rich()
    return rich.together(rich.heading(title), exercise_feedback(mark)) if mark else Rich()


def _beside_a_typed_mark(mark: Mark | None, typed: str, out_of: float) -> Rich:
    """A case that goes wrong is still worth seeing, unless the teacher has given full marks."""
    is_full = (read_number(typed) or 0) >= out_of
    if mark is None or mark.report.status != FAILED or is_full:
        return Rich()
    return rich.folded("What the automatic check found", _report(mark), _hidden_case(mark))

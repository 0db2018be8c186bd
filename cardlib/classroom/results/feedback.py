"""A feedback page for each student, and the zips in which Canvas and Moodle hand them back."""

import io
import sys
import zipfile
from collections.abc import Mapping, Sequence
from pathlib import PurePosixPath

from cardlib.classroom import credit, page_frame
from cardlib.classroom.assignment import ASSIGNABLE, Assignment
from cardlib.classroom.phrases import file_name, number
from cardlib.classroom.results.grade_table import Line
from cardlib.classroom.worksheet.notebooks import markdown, notebook
from cardlib.ui.markup import Markup, join, tag

_MOST_TROUBLES = 10
_TROUBLES = "Lines that did not run to the end. The rest of your file ran without them."
_BEFORE = "The automatic check, before your teacher's correction"


def feedback_files(
    assignment: Assignment, lines: Sequence[Line]
) -> tuple[dict[str, bytes], list[str]]:
    """The files by name, and the students to whom Canvas cannot hand a page back."""
    files: dict[str, bytes] = {}
    packs: dict[str, dict[str, bytes]] = {"canvas": {}, "moodle": {}}
    taken, left_out = set(), []
    for line in lines:
        if not (submission := line.student.submission):
            continue
        body = _body(assignment, line)
        page = page_frame.page(f"{assignment.title}: feedback", body)
        encoding = sys.getfilesystemencoding()  # It may lack some letters.
        name = file_name(line.student.name.encode(encoding, "replace").decode(encoding))
        name += f" {line.student.key}" if name.casefold() in taken else ""
        taken.add(name.casefold())
        files[f"feedback/{name}.html"] = page

        if submission.system == "moodle":  # It splits the name at underscores.
            owner = file_name(submission.name).replace("_", " ")
            packs["moodle"][f"{owner}_{submission.id}_assignsubmission_file_feedback.html"] = page
        elif submission.system == "canvas" and (upload := line.result.upload):
            disguised = _like(upload.entry, page, body, _text(assignment, line))
            if upload.order and disguised:
                packs["canvas"][upload.entry] = disguised
            else:
                left_out.append(line.student.name)
    files |= {f"feedback-for-{system}.zip": zipped(pack) for system, pack in packs.items() if pack}
    return files, left_out


def _like(upload: str, page: bytes, body: str, text: str) -> bytes | None:
    """Canvas gives a returned file the name of the student's upload, so it must be of that type."""
    match PurePosixPath(upload).suffix.lower():
        case ".ipynb" | ".json":
            # On one line, Markdown leaves the HTML alone. Dollar signs would start a formula.
            source = str(tag("div", Markup(body))).replace("\n", "&#10;").replace("$", "&#36;")
            return notebook([markdown(source.replace("\r", ""))])
        case ".py" | ".txt":
            return "".join(f"# {row}\n" for row in text.splitlines()).encode("utf-8", "replace")
        case ".zip":
            return zipped({"feedback.html": page})
        case ".html" | ".htm":
            return page
    return None


def zipped(files: Mapping[str, bytes]) -> bytes:
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w") as archive:
        for name, data in files.items():
            archive.writestr(zipfile.ZipInfo(name), data, zipfile.ZIP_DEFLATED)
    return stream.getvalue()


def _headline(assignment: Assignment, line: Line) -> str:
    total = line.cells["total"]
    if not total:
        return "Your work could not be graded, so it has no mark yet. Please ask your teacher."
    if total.isalpha():
        return "Excused."
    return f"{total} of {number(assignment.out_of)} points{_by_teacher(line, 'total')}"


def _by_teacher(line: Line, column: str) -> str:
    return ", set by your teacher" if column in line.corrected else ""


def _score(assignment: Assignment, line: Line, name: str) -> str:
    return f"{line.cells[name]} of {number(assignment.points[name])}{_by_teacher(line, name)}"


def _body(assignment: Assignment, line: Line) -> Markup:
    result, comment = line.result, line.cells["comment"]
    parts = [
        tag("h1", assignment.title),
        tag("p", f"Feedback for {line.cells['student']}"),
        tag("p", tag("b", _headline(assignment, line)), style="font-size:1.3em"),
        tag("p", tag("b", "From your teacher: "), comment, class_="box") if comment else "",
    ]
    if result.notes:
        parts += [tag("h2", "From the automatic check"), page_frame.bullets(result.notes)]
    for exercise in assignment.exercises if result.marks else []:
        name, report = exercise.name, result.marks[exercise.name].report
        working = credit.working(exercise, assignment.rules_for(exercise), report)
        check = join(
            Markup(report._repr_html_()), page_frame.prose(working, "quiet") if working else ""
        )
        parts += [tag("h2", f"{name}: {_score(assignment, line, name)}")]
        parts += [page_frame.folded(_BEFORE, check) if name in line.corrected else check]
    if result.troubles:
        parts += [tag("h2", "Elsewhere in your file"), tag("p", _TROUBLES)]
        parts += [page_frame.bullets(result.troubles[:_MOST_TROUBLES])]
    if short := [ASSIGNABLE[name] for name, mark in result.marks.items() if mark.share < 1]:
        parts += [
            tag("h2", "How marks are worked out"),
            page_frame.prose(credit.rule(short), "quiet"),
        ]
    return join(*parts)


def _text(assignment: Assignment, line: Line) -> str:
    result, comment = line.result, line.cells["comment"]
    parts = [f"{assignment.title}: feedback for {line.cells['student']}"]
    parts += [_headline(assignment, line), comment and f"From your teacher: {comment}"]
    if result.notes:
        parts += ["\nFrom the automatic check:", *result.notes]
    for name, mark in result.marks.items():
        parts += [f"\n{name}: {_score(assignment, line, name)}"]
        parts += [f"{_BEFORE}:" * (name in line.corrected), str(mark.report)]
    if result.troubles:
        parts += [f"\n{_TROUBLES}", *result.troubles[:_MOST_TROUBLES]]
    return "\n".join(filter(None, parts))

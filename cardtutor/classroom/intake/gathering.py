"""From the files of a download to a submission for each student."""

import io
import re
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, replace

from cardtutor.classroom.errors import ClassroomError
from cardtutor.classroom.intake import gradescope_export
from cardtutor.classroom.intake.documents import documents, needs
from cardtutor.classroom.intake.downloads import WHOLE_CLASS, File, files_in_zip
from cardtutor.classroom.intake.file_names import MOODLE, Origin, is_nameless, origins
from cardtutor.classroom.intake.gradescope_export import Submitter
from cardtutor.classroom.intake.lesson_copies import lesson_names
from cardtutor.classroom.intake.submissions import Submission, Upload, one_student

# A folder with more differently named files than this is a class, and is not read to find out.
_MOST_NAMES_OF_ONE_STUDENT = 20


def gather(
    files: Sequence[File],
    worksheet: str,
    canvas_ids: Collection[str] = (),
    *,
    is_student: Callable[[str], bool] = lambda name: False,
    label: str = "",
) -> list[Submission]:
    """`is_student` tells the names that are known, and `label` is the download's own name."""
    layout = _Layout(worksheet, canvas_ids, is_student)
    files = layout.unwrapped(files)
    if metadata := gradescope_export.find_metadata(files):
        return _from_gradescope(files, metadata)
    if name := layout.sole_student(files, label):
        return [one_student(files, name)]
    students: dict[tuple[str, str], Submission] = {}
    for file, origin in zip(files, layout.origins(files), strict=True):
        new = Submission(origin.student, origin.system, origin.id, origin.late)
        student = students.setdefault((origin.system, origin.id or origin.student), new)
        student.uploads.append(Upload(origin.entry, origin.order, documents(file, origin.shown)))
    return list(students.values())


def _from_gradescope(files: Sequence[File], metadata: File) -> list[Submission]:
    """Each member of a group has the group's files."""
    members = gradescope_export.submitters(metadata)
    depth = len(metadata.parts)  # The submissions' folders lie beside the list.
    folders: dict[str, list[File]] = {}
    for file in files:
        if file is not metadata:
            inside = replace(file, parts=file.parts[depth:] or file.parts[-1:])
            folders.setdefault(file.parts[depth - 1], []).append(inside)
    students: dict[str, Submission] = {}
    for folder, its_files in folders.items():
        order = int(re.sub(r"\D", "", folder)[:18] or 0)  # The number in "submission_12".
        uploads = [replace(upload, order=order) for upload in one_student(its_files).uploads]
        for member in members.get(folder) or [Submitter(folder, sid="", email="")]:
            id = member.email.casefold() or member.sid
            login = member.email.partition("@")[0]
            aliases = tuple(alias for alias in (member.sid, login) if alias)
            new = Submission(member.name or id or folder, "gradescope", id, aliases=aliases)
            students.setdefault(id or f"{folder} {member.name}", new).uploads += uploads
    return list(students.values())


@dataclass(frozen=True)
class _Layout:
    """Tells a folder that holds a class from one that holds a single student's files."""

    worksheet: str
    canvas_ids: Collection[str]
    is_student: Callable[[str], bool]

    def origins(self, files: Sequence[File]) -> list[Origin]:
        return origins(files, self.worksheet, self.canvas_ids)

    def unwrapped(self, files: Sequence[File]) -> Sequence[File]:
        """The files inside a lone folder or zip that holds the class, or else the files given."""
        is_lone_file = len(files) == 1 and not self._is_from_a_system(files)
        if is_lone_file and (in_zip := _unzipped(files[0])):
            if len(in_zip) > 1:  # With a lone file again, zips within zips might never end.
                in_zip = self.unwrapped(in_zip)
            if self._is_a_class(in_zip, folder=self.origins(files)[0].student):
                return in_zip
        inside = files
        while folder := _lone_folder(inside):
            if MOODLE.fullmatch(folder):
                break
            inside = [replace(file, parts=file.parts[1:]) for file in inside]
            if self._is_a_class(inside, folder):
                return inside
            if self._is_known(folder):  # Whatever lies deeper is this student's.
                return [replace(file, parts=(folder, *file.parts)) for file in inside]
        return files

    def sole_student(self, files: Sequence[File], label: str) -> str:
        """The student's name, if the download is itself one student's folder."""
        if not files or _lone_folder(files) or self._is_from_a_system(files):
            return ""
        names = self._names(files)
        if self._is_known(label) and not self._is_a_class(files, folder=""):
            return label
        if len(files) == 1 or len(names) > _MOST_NAMES_OF_ONE_STUDENT:
            return ""
        # One program and the files that it uses, such as main.py and helpers.py.
        independent = self._independent(files)
        has_helpers = len(independent) < len({origin.student for origin in self.origins(files)})
        if len(independent) != 1 or not has_helpers:
            return ""
        (program,) = independent
        return label if label and is_nameless(program, self.worksheet) else program

    def _is_a_class(self, files: Sequence[File], folder: str) -> bool:
        """The surest evidence comes first. `folder` is the name of what holds the files."""
        if self._is_from_a_system(files):
            return True
        names = self._names(files)
        known = [name for name in names if self._is_known(name)]
        is_a_course = any(file.parts[0].removesuffix(".ipynb") in lesson_names() for file in files)
        if self._is_known(folder) or is_a_course:
            return len(known) > 1  # One of a student's own files may bear their name.
        if known:
            return True
        if len(names) > _MOST_NAMES_OF_ONE_STUDENT:
            return True
        with_code = [name for name, code in self._independent(files).items() if code]
        return len(names.intersection(with_code)) > 1

    def _is_from_a_system(self, files: Sequence[File]) -> bool:
        has_ids = any(origin.system for origin in self.origins(files))
        return has_ids or gradescope_export.find_metadata(files) is not None

    def _names(self, files: Sequence[File]) -> set[str]:
        """What the students would be called, if these were the files of a class."""
        names = {origin.student for origin in self.origins(files)}
        return {name for name in names if not is_nameless(name, self.worksheet)}

    def _is_known(self, name: str) -> bool:
        return bool(name) and not is_nameless(name, self.worksheet) and self.is_student(name)

    def _independent(self, files: Sequence[File]) -> dict[str, str]:
        """The code of each would-be student, but for those whose files another imports or reads."""
        owned = list(zip(files, self.origins(files), strict=True))
        code = {origin.student: "" for _, origin in owned}
        for file, origin in owned:
            for document in documents(file, file.path):
                code[origin.student] += "".join(f"{cell}\n" for cell in document.code.values())
        helpers = set()
        for file, origin in owned:
            others = (text for student, text in code.items() if student != origin.student)
            if not self._is_known(origin.student) and any(_uses(text, file) for text in others):
                helpers.add(origin.student)
        return {student: text for student, text in code.items() if student not in helpers}


def _uses(code: str, file: File) -> bool:
    """Whether code at the top of the download imports or reads the file."""
    if len(file.parts) == 1:
        return needs(code, file.path)
    # Two students may each have a helpers.py in their own folder, so the folder must be named.
    return file.path in code or needs(code, f"{file.parts[0]}.py")


def _lone_folder(files: Sequence[File]) -> str:
    """The name of the one folder that holds all the files, if there is one."""
    tops = {file.parts[0] for file in files}
    is_lone = len(tops) == 1 and all(len(file.parts) > 1 for file in files)
    return tops.pop() if is_lone else ""


def _unzipped(file: File) -> Sequence[File]:
    """The files in it, or none if it is not a zip that can be read."""
    try:
        return files_in_zip(io.BytesIO(file.read(WHOLE_CLASS.packed)), WHOLE_CLASS)
    except ClassroomError:
        return []

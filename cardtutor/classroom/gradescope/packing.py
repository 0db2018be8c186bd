"""The zip that a teacher uploads: two scripts, library pins, our code and the assignment."""

from pathlib import Path

from cardtutor import packages
from cardtutor.classroom.assignment import MANIFEST, Assignment
from cardtutor.classroom.zipping import zipped
from cardtutor.course import lessons

_SCRIPTS = ("setup.sh", "run_autograder")


def autograder_zip(assignment: Assignment) -> bytes:
    files = {MANIFEST: assignment.to_json().encode()}
    for name in (*_SCRIPTS, "requirements.txt"):
        # Read as text, so that a checkout with Windows line endings still gives scripts that run.
        files[name] = Path(__file__).with_name(name).read_text("utf-8").encode()
    for folder in packages.FOLDERS:
        for path in sorted(folder.rglob("*")):
            name_in_zip = path.relative_to(folder.parent)
            if path.is_file() and "__pycache__" not in name_in_zip.parts:
                files[name_in_zip.as_posix()] = path.read_bytes()
    for lesson in lessons.originals():  # In a checkout they lie outside the package.
        files[f"cardtutor/course/notebooks/{lesson.name}"] = lesson.read_bytes()
    return zipped(files, executable=_SCRIPTS)

"""The zip that a teacher uploads: two scripts, our two packages, and the assignment."""

import re
from importlib.metadata import requires
from pathlib import Path

from cardtutor import packages
from cardtutor.classroom.assignment import MANIFEST, Assignment
from cardtutor.classroom.zipping import zipped
from cardtutor.course import lessons

_SCRIPTS = ("setup.sh", "run_autograder")
_NOT_NEEDED = re.compile(r"^jupyter|extra ==")  # No notebook is opened there.


def autograder_zip(assignment: Assignment) -> bytes:
    # Read as text, so that a checkout with Windows line endings still gives scripts that run.
    files = {name: Path(__file__).with_name(name).read_text("utf-8").encode() for name in _SCRIPTS}
    needed = [line for line in requires("cardlib-course") or [] if not _NOT_NEEDED.search(line)]
    files["requirements.txt"] = "\n".join([*needed, ""]).encode()
    files[MANIFEST] = assignment.to_json().encode()
    for folder in packages.FOLDERS:
        for path in sorted(folder.rglob("*")):
            inside = path.relative_to(folder.parent)
            if path.is_file() and "__pycache__" not in inside.parts:
                files[inside.as_posix()] = path.read_bytes()
    for lesson in lessons.originals():  # In a checkout they lie outside the package.
        files[f"cardtutor/course/notebooks/{lesson.name}"] = lesson.read_bytes()
    return zipped(files, executable=_SCRIPTS)

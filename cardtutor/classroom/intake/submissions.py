"""What one student handed in."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal

from cardtutor.classroom.intake.documents import Document, documents
from cardtutor.classroom.intake.downloads import File

System = Literal["canvas", "moodle", "gradescope", ""]


@dataclass(frozen=True)
class Upload:
    """One file as the download has it."""

    entry: str  # Its name there, which Canvas and Moodle want back.
    order: int  # Canvas and Gradescope number uploads as they arrive. Elsewhere it is 0.
    documents: list[Document]  # Several, if the file is a zip.


@dataclass
class Submission:
    name: str
    system: System = ""
    id: str = ""
    late: bool | None = None
    uploads: list[Upload] = field(default_factory=list)
    aliases: tuple[str, ...] = ()  # The student's number and login, where the download has them.
    # A digest of each earlier file of this student's that this work is known to be later than.
    replaced: list[str] = field(default_factory=list)

    @property
    def documents(self) -> list[Document]:
        return [document for upload in self.uploads for document in upload.documents]


def one_student(files: Sequence[File], name: str = "") -> Submission:
    """All these files as the work of one student, whatever they are called."""
    uploads = [Upload(file.path, 0, documents(file, file.path)) for file in files]
    return Submission(name, uploads=uploads)

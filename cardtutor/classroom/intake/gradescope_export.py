"""Gradescope's bulk export: a folder for each submission, and a list of who handed each in."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from cardtutor.classroom.errors import ClassroomError
from cardtutor.classroom.intake.decoding import decode
from cardtutor.classroom.intake.downloads import WHOLE_CLASS, File
from cardtutor.classroom.safe_text import one_line

METADATA = "submission_metadata.yml"


@dataclass(frozen=True)
class Submitter:
    name: str
    sid: str
    email: str


def find_metadata(files: Sequence[File]) -> File | None:
    """The list, if it lies at the top of the download. Further down, it is a student's file."""
    for file in files:
        top = file.parts[:-1]
        if file.parts[-1] == METADATA and all(other.parts[: len(top)] == top for other in files):
            return file
    return None


def submitters(metadata: File) -> dict[str, list[Submitter]]:
    """The members of each submission, by the name of its folder."""
    import yaml

    try:
        # It holds the autograder's output for every attempt, so it may well outgrow one upload.
        text = decode(metadata.read(WHOLE_CLASS.packed)).text
        # Real exports have these marks between two entries, where YAML allows none.
        text = re.sub(r"^(\.\.\.|---)[ \r]*$", "", text, flags=re.MULTILINE)
        # The base loaders make nothing but text, so a student's number keeps its zeros.
        entries = yaml.load(text, getattr(yaml, "CBaseLoader", yaml.BaseLoader))
        return {
            folder: [
                Submitter(*(one_line(member.get(key, "")) for key in (":name", ":sid", ":email")))
                for member in entry[":submitters"]
            ]
            for folder, entry in entries.items()
        }
    except (ClassroomError, yaml.YAMLError, AttributeError, KeyError, TypeError) as error:
        raise ClassroomError(
            f"{METADATA} cannot be read ({one_line(str(error), 100)}), so the submissions have no "
            "names. Export them from Gradescope again."
        ) from None

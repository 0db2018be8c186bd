"""The one place that knows which modules and folders are the course's own.

The checker needs this to tell a learner's code from ours, and the grader to copy ours.
"""

from pathlib import Path

import cardlib

NAMES = ("cardlib", "cardtutor")
FOLDERS = (Path(cardlib.__file__).resolve().parent, Path(__file__).resolve().parent)


def is_course_module(module_name: object) -> bool:
    """Is this the name of one of our packages, or of a module inside one?

    >>> is_course_module("cardlib.poker"), is_course_module("cardlib_notes")
    (True, False)
    """
    return isinstance(module_name, str) and module_name.partition(".")[0] in NAMES


def defined_by_the_course(value: object) -> bool:
    """Is this function or class ours, and not a learner's or another library's?"""
    return is_course_module(getattr(value, "__module__", None))

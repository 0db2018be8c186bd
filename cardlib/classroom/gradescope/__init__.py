"""An autograder for Gradescope: the zip to upload, and what runs there."""

from cardlib.classroom.gradescope.packing import autograder_zip

__all__ = ["autograder_zip"]

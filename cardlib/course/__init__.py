"""Holds the earlier import paths of `cardtutor.project` and `cardtutor.course.saving`."""

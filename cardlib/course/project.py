"""The earlier import path of `cardtutor.project`, kept for copies of lesson 15 that use it."""

from cardtutor.project import open_project, terminal

__all__ = ["open_project", "terminal"]

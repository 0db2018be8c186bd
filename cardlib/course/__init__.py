"""Holds the earlier import path of `cardtutor.project`."""

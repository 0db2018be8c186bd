"""A `cardlib` command that an earlier editable install made still imports `main` from here."""

from cardtutor.cli import main

__all__ = ["main"]

"""Notices a statement that reaches into the tutor, where the right answers are.

Calls to cardlib's rules are caught as they happen, by `call_guards.without_referee`. The tutor's
worked answers and faulty programs use plain strings, which that guard cannot see, so this module
looks for their names in the student's code.
"""

import ast
import pkgutil
import re
from pathlib import Path

from cardtutor import practice


def _mention(package: str, modules: list[str]) -> str:
    """A regex for `package.module` and for `package import module`."""
    return rf"{package}(\.| import .*\b)({'|'.join(modules)})\b"


_IN_THE_TUTOR = _mention("cardtutor", ["checker", "classroom", "exercises", "games"])
# These modules hold the real `solution`, for which self_checks.py puts a stand-in.
_IN_PRACTICE = _mention("practice", [one.name for one in pkgutil.iter_modules(practice.__path__)])
_FORBIDDEN = re.compile(f"{_IN_THE_TUTOR}|{_IN_PRACTICE}")


def modules_that_borrow(folder: Path) -> set[str]:
    """The names of the student's own modules that mention a forbidden part of the tutor."""
    return {
        file.stem
        for file in folder.rglob("*.py")
        if _FORBIDDEN.search(file.read_text("utf-8", "replace"))
    }


def borrows(statement: ast.stmt, borrowing_modules: set[str]) -> bool:
    """Does it mention a forbidden part of the tutor, or import a student's module that does?"""
    code = ast.unparse(statement)  # Without comments, and with regular spacing.
    if _FORBIDDEN.search(code):
        return True
    if isinstance(statement, ast.Import | ast.ImportFrom):
        return any(word in borrowing_modules for word in re.findall(r"\w+", code))
    return False

"""Runs a teacher's .py file or notebook, and records the exercises that it declares."""

import io
import linecache
import sys
import traceback
from collections.abc import Sequence
from contextlib import chdir, redirect_stdout
from pathlib import Path
from types import ModuleType
from typing import Any
from unittest.mock import Mock, patch

import nbformat
from IPython.core.inputtransformer2 import TransformerManager
from IPython.display import display

from cardtutor.checker.catalogue import DeclarationError
from cardtutor.checker.kinds.function import FunctionExercise
from cardtutor.checker.recorded import Recording
from cardtutor.classroom.errors import ClassroomError
from cardtutor.classroom.safe_text import one_line
from cardtutor.exercises import EXERCISES, LESSONS


def read_own(paths: Sequence[Path]) -> dict[str, Recording]:
    course = {exercise.name: exercise for listed in LESSONS.values() for exercise in listed}
    found: dict[str, Recording] = {}
    with patch.dict(EXERCISES, course, clear=True):  # The catalogue is left as it was.
        for path in paths:
            if not path.is_file() or path.suffix.lower() not in (".py", ".ipynb"):
                fault = "is not a .py file or a notebook" if path.exists() else "does not exist"
                raise ClassroomError(f"{path} {fault}. Give --from the file with your exercises.")
            if not (recordings := _declared_in(path.resolve())):
                raise ClassroomError(
                    f"{path} declares no exercise. Put `@exercise(cases=...)` above a function."
                )
            found |= {recording.name: recording for recording in recordings}
    return found


def _declared_in(path: Path) -> list[Recording]:
    """It runs in its own folder, as it did for its author, and what it prints is dropped."""
    before, module = dict(EXERCISES), ModuleType(str(path))
    sys.modules[module.__name__] = module
    with (
        chdir(path.parent),
        patch.object(sys, "path", [*sys.path, str(path.parent)]),
        redirect_stdout(io.StringIO()),
    ):
        if path.suffix.lower() == ".py":
            module.__file__ = str(path)
            linecache.checkcache(module.__file__)
            _run(path.read_bytes(), module.__file__, vars(module), path.name)
        else:
            _run_notebook(path, vars(module))
        new = (exercise for name, exercise in EXERCISES.items() if exercise is not before.get(name))
        return [Recording.of(e.with_hidden or e) for e in new if isinstance(e, FunctionExercise)]


def _run_notebook(path: Path, namespace: dict[str, Any]) -> None:
    try:
        cells = nbformat.reads(path.read_text(encoding="utf-8-sig"), 4).cells
        sources = {at: cell.source for at, cell in enumerate(cells, 1) if cell.cell_type == "code"}
    except (ValueError, AttributeError, nbformat.ValidationError):
        raise ClassroomError(f"{path.name} cannot be read as a notebook.") from None
    # A shell that does nothing, so that `%pip` and `!` lines are passed over.
    namespace.update(In=[], display=display, get_ipython=Mock())
    for number, source in sources.items():
        code, file = TransformerManager().transform_cell(source), f"<{path} cell {number}>"
        namespace["In"].append(code)
        linecache.cache[file] = len(code), None, code.splitlines(keepends=True), file
        _run(code, file, namespace, f"{path.name}, cell {number}")


def _run(code: str | bytes, file: str, namespace: dict[str, Any], where: str) -> None:
    try:
        exec(compile(code, file, "exec"), namespace)
    except DeclarationError as error:
        raise ClassroomError(f"{where}: {error}") from None
    except (Exception, SystemExit) as error:
        frames = traceback.extract_tb(error.__traceback__)
        lines = [frame.lineno for frame in frames if frame.filename == file]
        lines += [error.lineno] if isinstance(error, SyntaxError) and error.filename == file else []
        where += f", line {lines[-1]}" if lines else ""
        what = one_line(traceback.format_exception_only(error)[-1])
        raise ClassroomError(f"{where}: {what}") from None

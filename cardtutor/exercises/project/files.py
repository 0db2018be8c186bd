"""Edit a file: the answer is its path, and the check reads what was saved there."""

import ast
import importlib
import shutil
from abc import abstractmethod
from collections.abc import Callable
from contextlib import redirect_stdout
from dataclasses import dataclass, replace
from io import StringIO
from pathlib import Path
from tempfile import TemporaryDirectory
from textwrap import dedent
from typing import Any

from cardtutor import packages
from cardtutor.checker.calls import Unusable, describe_exception, run_calls
from cardtutor.checker.exercise import CodeExercise, Exercise, Run
from cardtutor.checker.outcome import Outcome
from cardtutor.checker.report import FAILED, NOT_ATTEMPTED, NOT_CHECKED, Report, Step, Trouble
from cardtutor.exercises.project.in_process import fresh_imports, own_lines

_NOT_CODE = shutil.ignore_patterns(".*", "__pycache__", "env", "venv")
_NOTEBOOK_NAMES = ("check", "compare", "display", "hint", "show", "trace")


@dataclass
class ProjectFile:
    """The file that is being checked, in a copy of the learner's project."""

    path: Path
    steps: int = 0  # Raised at each sign of progress. The time limit is longer while it rises.


@dataclass(frozen=True, kw_only=True, eq=False)
class FileExercise(Exercise):
    file: str
    starter: str  # What the lesson puts in the file.
    subjects: tuple[CodeExercise, ...]  # The functions that the file is about.

    @property
    def stub(self) -> str:
        return dedent(self.starter).strip()

    def next_step(self, report: Report) -> Step | None:
        is_due = report.status in (NOT_ATTEMPTED, FAILED)
        return Step("For a nudge, run", "hint", f'"{self.name}"') if is_due else None

    def run(self, answer: Any, rules: object = None) -> Run:
        if not isinstance(answer, str | Path) or Path(answer).name != self.file:
            usage = f'check("{self.name}", PROJECT / "{self.file}")'
            return Run((), NOT_CHECKED, f"Give the file's path: `{usage}`.")
        path = Path(answer).resolve()
        try:
            tree = ast.parse(path.read_bytes())
        except FileNotFoundError:
            return Run((), NOT_CHECKED, f"There is no such file. Run `%%create {self.file}` above.")
        except OSError as error:
            return Run((), NOT_CHECKED, f"{self.file} cannot be read: {error.strerror}.")
        except (SyntaxError, ValueError) as error:
            return _not_python(self.file, error)
        if ast.dump(tree) == ast.dump(ast.parse(self.stub)):
            said = f"{self.file} is as the lesson made it. Edit it, save it, and run this again."
            return Run((), NOT_ATTEMPTED, said)
        for file, imported in _imports_from(path).items():
            if ours := [name for name in packages.NAMES if name in imported]:
                said = f"{file} imports {ours[0]}. Your project must work without this course."
                return Run((), FAILED, said)
        # On a copy: no test can touch the learner's files, and a browser reads it far faster.
        with TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
            copy = Path(scratch).resolve()
            shutil.copytree(path.parent, copy, ignore=_NOT_CODE, dirs_exist_ok=True)
            with fresh_imports(copy):
                return self.run_file(copy / self.file)

    @abstractmethod
    def run_file(self, path: Path) -> Run:
        """The same as `run`, once the file is known to hold an attempt."""

    def run_stages(self, path: Path, *stages: Callable[[ProjectFile], object]) -> Run:
        """Call each stage, under the time limit and the other guards for a learner's code.

        A stage runs the learner's files, and raises `Unusable` if it finds a fault. The first
        exception fails the run, and the later stages are skipped. Otherwise the run holds what
        each stage returned.
        """
        subject, file = self.subjects[0], ProjectFile(path)
        has_failed = False

        def attempt(stage: Callable[[ProjectFile], object]) -> Outcome:
            nonlocal has_failed
            if has_failed:
                return Outcome()
            try:
                return Outcome(stage(file))
            except Exception as error:
                has_failed = True
                raise _explained(error, subject, path.parent) from None

        # `run_calls` makes sure that it was given a function. A file has none, so any will do.
        run = run_calls(subject, lambda *_: path, attempt, stages, lambda: file.steps)
        return replace(run, stopped=FAILED) if has_failed else run

    def report_stopped(self, run: Run) -> Report:
        return with_tip_for_a_file(run.report(self.name, run.stopped))


def require_quiet_import(file: ProjectFile) -> None:
    name = file.path.name
    advice = 'Put what should run only as a program under `if __name__ == "__main__":`.'
    try:
        with redirect_stdout(StringIO()) as printed:
            importlib.import_module(file.path.stem)
    except SystemExit:
        raise Unusable(f"Merely importing {name} ends the program. {advice}") from None
    if printed.getvalue():
        raise Unusable(f"Merely importing {name} prints something. {advice}")


def replaced_functions(path: Path) -> dict[str, str]:
    """By name: a sentence about each function that a later one of the same name replaces."""
    tree = ast.parse(path.read_bytes())
    classes = [node for node in tree.body if isinstance(node, ast.ClassDef)]
    sentences = {}
    for body in tree.body, *(node.body for node in classes):
        lines: dict[str, int] = {}
        for node in body:
            if not isinstance(node, ast.FunctionDef):
                continue
            if node.name in lines:
                sentences[node.name] = (
                    f"{path.name} defines `{node.name}` at line {lines[node.name]} and again at "
                    f"line {node.lineno}, and Python keeps only the last."
                )
            lines[node.name] = node.lineno
    return sentences


def with_tip_for_a_file(report: Report) -> Report:
    """The usual tip for a NameError is to run a cell, which cannot help here."""
    if not (name := report.trouble.missing_name):
        return report
    tip = f"A file cannot see the notebook's names. Does it define or import `{name}` itself?"
    if name in _NOTEBOOK_NAMES:
        tip = f"Take the `{name}` line out of the file. It belongs to the notebook."
    return replace(report, trouble=replace(report.trouble, tip=tip))


def _explained(error: Exception, subject: CodeExercise, folder: Path) -> Unusable:
    """The error in words, with the lines of the project's files that raised it."""
    if isinstance(error, Unusable):
        return error
    lines = tuple(own_lines(error, folder)[-3:])
    trouble = replace(describe_exception(subject, error).trouble, lines=lines)
    said = f"Your code raised `{type(error).__name__}: {error}`"
    return Unusable(f"{said} here:" if lines else f"{said}.", trouble)


def _not_python(file: str, error: Exception) -> Run:
    line = (getattr(error, "text", "") or "").strip()
    trouble = Trouble(lines=(line,) if line else ())
    said = f"Python cannot read {file}: {str(error).replace('<unknown>, ', '')}."
    return Run((), FAILED, said, trouble=trouble)


def _imports_from(path: Path) -> dict[str, set[str]]:
    """By file name: what this file imports, and what the project's files that it needs import."""
    found: dict[str, set[str]] = {}
    waiting = [path]
    while waiting:
        file = waiting.pop()
        if file.name in found:
            continue
        try:
            found[file.name] = _imported(ast.parse(file.read_bytes()))
        except (OSError, SyntaxError, ValueError):
            continue  # It is a library, or else a broken file, which running it will report.
        waiting += [path.parent / f"{name}.py" for name in found[file.name]]
    return found


def _imported(tree: ast.Module) -> set[str]:
    """The top-level packages that the file imports."""
    names = []
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            names += [alias.name for alias in node.names]
        elif isinstance(node, ast.ImportFrom) and node.module:
            names.append(node.module)
    return {name.partition(".")[0] for name in names}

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
from cardtutor.checker.report import (
    FAILED,
    NOT_ATTEMPTED,
    NOT_CHECKED,
    PASSED,
    Report,
    Step,
    Trouble,
)
from cardtutor.exercises.project.in_process import fresh_imports, own_lines

_NOT_CODE = shutil.ignore_patterns(".*", "__pycache__", "env", "venv")


@dataclass
class Trial:
    """Some work on a file. It may take longer while it keeps making steps."""

    path: Path
    steps: int = 0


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
        if ours := [name for name in packages.NAMES if name in _imported(tree)]:
            said = f"{self.file} imports {ours[0]}. Your project must work without this course."
            return Run((), FAILED, said)
        # On a copy: no test can touch the reader's files, and a browser reads it far faster.
        with TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
            copy = Path(scratch).resolve()
            shutil.copytree(path.parent, copy, ignore=_NOT_CODE, dirs_exist_ok=True)
            with fresh_imports(copy):
                return self.run_file(copy / self.file)

    @abstractmethod
    def run_file(self, path: Path) -> Run:
        """The same as `run`, once the file is known to hold an attempt."""

    def guarded(self, path: Path, *works: Callable[[Trial], object]) -> Run:
        """Do each piece of work, which runs the reader's files. Any trouble stops the run."""
        subject, trial = self.subjects[0], Trial(path)

        def attempt(work: Callable[[Trial], object]) -> Outcome:
            try:
                return Outcome(str(work(trial)))
            except Unusable:
                raise
            except Exception as error:
                lines = tuple(own_lines(error, path.parent)[-3:])
                trouble = replace(describe_exception(subject, error).trouble, lines=lines)
                said = f"Your code raised `{type(error).__name__}: {error}`"
                raise Unusable(said + (" here:" if lines else "."), trouble) from None

        run = run_calls(subject, lambda *_: path, attempt, works, lambda: trial.steps)
        return replace(run, stopped=run.stopped or (FAILED if run.problem else ""))

    def stopped(self, run: Run) -> Report:
        return for_a_file(run.report(self.name, run.stopped))


@dataclass(frozen=True, kw_only=True, eq=False)
class ModuleExercise(FileExercise):
    """A module that imports in silence, and whose functions pass their own checks."""

    def run_file(self, path: Path) -> Run:
        if (loading := self.guarded(path, import_quietly)).stopped:
            return loading
        names = vars(importlib.import_module(path.stem))
        if absent := [part.signature for part in self.subjects if part.name not in names]:
            return Run((), FAILED, f"{self.file} has no `{absent[0]}` yet.")
        runs = (part.run(names[part.name]) for part in self.subjects)
        return Run(tuple(Outcome(run.to_json()) for run in runs))

    def judge(self, run: Run, rules: object = None) -> Report:
        if run.stopped:
            return self.stopped(run)
        for part, outcome in zip(self.subjects, run.outcomes, strict=True):
            report = part.judge(Run.from_json(outcome.value))
            if not report.passed:
                message = f"`{part.name}` in {self.file}: {report.message}"
                if report.status == NOT_ATTEMPTED:
                    message = f"`{part.name}` in {self.file} has no code yet."
                return for_a_file(replace(report, exercise=self.name, message=message))
        names = " and ".join(f"`{part.name}`" for part in self.subjects)
        return Report(self.name, PASSED, f"{self.file} stands alone, with a right {names}.")


def import_quietly(trial: Trial) -> None:
    path = trial.path
    advice = 'Put what should run only as a program under `if __name__ == "__main__":`.'
    try:
        with redirect_stdout(StringIO()) as printed:
            importlib.import_module(path.stem)
    except SystemExit:
        raise Unusable(f"Merely importing {path.name} ends the program. {advice}") from None
    if printed.getvalue():
        raise Unusable(f"Merely importing {path.name} prints something. {advice}")


def for_a_file(report: Report) -> Report:
    """The usual tip for a NameError is to run a cell, which cannot help here."""
    if not (name := report.trouble.missing_name):
        return report
    tip = f"A file cannot see the notebook's names. Does it define or import `{name}` itself?"
    if name in ("check", "compare", "hint", "show", "trace"):
        tip = f"Take the `{name}` line out of the file. It belongs to the notebook."
    return replace(report, trouble=replace(report.trouble, tip=tip))


def _not_python(file: str, error: Exception) -> Run:
    line = (getattr(error, "text", "") or "").strip()
    trouble = Trouble(lines=(line,) if line else ())
    said = f"Python cannot read {file}: {str(error).replace('<unknown>, ', '')}."
    return Run((), FAILED, said, trouble=trouble)


def _imported(tree: ast.Module) -> set[str]:
    nodes = list(ast.walk(tree))
    names = [alias.name for node in nodes if isinstance(node, ast.Import) for alias in node.names]
    names += [node.module or "" for node in nodes if isinstance(node, ast.ImportFrom)]
    return {name.partition(".")[0] for name in names}

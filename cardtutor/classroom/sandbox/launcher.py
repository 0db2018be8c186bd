"""How a worker is started: with a clean environment, and in bubblewrap where that works."""

import compileall
import json
import os
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from cardtutor import packages
from cardtutor.classroom.errors import ClassroomError
from cardtutor.classroom.sandbox.bubblewrap import (
    WORKING_FOLDER,
    is_within,
    sandbox_command,
    working_in,
)

# What a worker runs first. Its last argument says where to import from.
_BOOTSTRAP = f"""\
import gc, json, sys

# Run the garbage collector less often: start-up makes many objects that live to the end.
gc.set_threshold(50_000)

# Import our packages from the grader's own copy, even if another is installed. Then take their
# parent off the path, since it may be a checkout whose other files would shadow libraries.
parent_of_packages, libraries = json.loads(sys.argv.pop())
sys.path[:] = [parent_of_packages, *libraries]
import {", ".join(packages.NAMES)}
sys.path[:] = libraries
"""
_NEEDED_BY_PYTHON = ("SYSTEMROOT", "LD_LIBRARY_PATH")  # It may not start without them.
_HOME_FOLDERS = ("HOME", "USERPROFILE", "TMPDIR", "TEMP", "TMP", "IPYTHONDIR", "MPLCONFIGDIR")
_THREAD_COUNTS = ("OPENBLAS_NUM_THREADS", "OMP_NUM_THREADS", "MKL_NUM_THREADS")
_TRIAL_SECONDS = 120


@dataclass(frozen=True)
class Launcher:
    bubblewrap: tuple[str, ...] = ()  # The start of its command. Empty if there is no sandbox.
    why_not: str = ""  # Completes "There is no sandbox, because ...".
    user: int | None = None  # Lets root run the code as this user, in the group of that number.
    # PYTHONHASHSEED, which decides the order in a set of strings. It is fixed so that grading
    # again gives the same marks. For another, use `dataclasses.replace(launcher, hash_seed=1)`.
    hash_seed: int = 0

    def start(self, code: str, folder: Path, **pipes: Any) -> subprocess.Popen[bytes]:
        return subprocess.Popen(
            self.command(code, folder),
            cwd=folder,
            env=self.environment(folder),
            start_new_session=True,
            user=self.user,
            group=self.user,
            extra_groups=None if self.user is None else [],
            **pipes,
        )

    def command(self, code: str, folder: Path) -> list[str]:
        """Runs Python code in `folder`, with this interpreter's libraries and our packages."""
        import_from = [str(packages.FOLDERS[0].parent), [str(path) for path in _libraries()]]
        # -s and -P keep the user's own packages and the current folder off the import path.
        python = [sys.executable, "-s", "-P", "-X", "utf8"]
        command = [*python, "-c", _BOOTSTRAP + code, json.dumps(import_from)]
        if self.bubblewrap:
            return [*self.bubblewrap, *working_in(folder), *command]
        return command

    def environment(self, folder: Path) -> dict[str, str]:
        home = WORKING_FOLDER if self.bubblewrap else str(folder)
        return {
            **{name: os.environ[name] for name in _NEEDED_BY_PYTHON if name in os.environ},
            **dict.fromkeys(_HOME_FOLDERS, home),
            **dict.fromkeys(_THREAD_COUNTS, "1"),
            "PATH": os.pathsep.join([str(Path(sys.executable).parent), os.defpath]),
            "MPLBACKEND": "agg",  # Charts are drawn with no window.
            "PYTHONHASHSEED": str(self.hash_seed),
        }

    def hand_over(self, folder: Path) -> None:
        """Give the folder and its files to the user who will run the code."""
        if self.user is not None:
            for path in [*folder.rglob("*"), folder]:
                shutil.chown(path, self.user, self.user)

    def why_it_cannot_start(self) -> str | None:
        """Start a worker with no student's code in it. Returns its error, or None if it works."""
        try:
            with tempfile.TemporaryDirectory() as name:
                exit_code, errors = self._try_out(Path(name))
        except (OSError, subprocess.TimeoutExpired) as error:
            return type(error).__name__
        if exit_code == 0:
            return None
        lines = errors.decode("utf-8", "replace").strip().splitlines()
        return lines[-1] if lines else "no message"

    def _try_out(self, folder: Path) -> tuple[int, bytes]:
        self.hand_over(folder)
        with self.start(
            "from cardtutor.classroom.sandbox.worker import try_out; try_out()",
            folder,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.PIPE,
        ) as process:
            try:
                _, errors = process.communicate(timeout=_TRIAL_SECONDS)
            finally:
                process.kill()
        return process.returncode, errors


def find_launcher(private: Iterable[Path] = ()) -> Launcher:
    """A launcher that has been seen to work: with a sandbox that hides `private`, if possible.

    Raises ClassroomError if none works, so that a fault of ours cannot look like a student's.
    """
    # A sandbox cannot store bytecode, so from a checkout every worker would compile it anew.
    for folder in packages.FOLDERS:
        compileall.compile_dir(folder, quiet=2)

    if sys.platform != "linux":
        return _without_sandbox("bubblewrap needs Linux")
    program = shutil.which("bwrap")
    if program is None:
        return _without_sandbox("bubblewrap is not installed")

    command = sandbox_command(program, _libraries(), private)
    # Some containers forbid a new /proc, and Python can do without one.
    for launcher in (Launcher((*command, "--proc", "/proc")), Launcher(command)):
        error = launcher.why_it_cannot_start()
        if error is None:
            return launcher
    return _without_sandbox(f"bubblewrap does not work here ({error})")


def _without_sandbox(why_not: str) -> Launcher:
    launcher = Launcher(why_not=why_not)
    error = launcher.why_it_cannot_start()
    if error is not None:
        raise ClassroomError(
            f"The grader cannot start {sys.executable} for the students' code ({error}). "
            "Nothing was graded. Install the course again, and then grade."
        )
    return launcher


def _libraries() -> list[Path]:
    """The import path, without the teacher's own folders and without a checkout."""
    # Resolved, as Homebrew's prefix is a link to the folder that the import path names.
    pythons_own = [
        Path(prefix, name).resolve()
        for prefix in (sys.prefix, sys.base_prefix)
        for name in ("lib", "lib64", "Lib", "DLLs")
    ]

    def holds_libraries(path: Path) -> bool:
        return (
            path.name in ("site-packages", "dist-packages")
            or is_within(path.resolve(), pythons_own)
            or (path / "IPython").is_dir()  # As after `pip install --target`.
        )

    return [Path(entry) for entry in sys.path if entry and holds_libraries(Path(entry))]

"""How a student's process is started: with a clean environment, in bubblewrap where that works."""

import compileall
import json
import os
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from cardtutor import packages
from cardtutor.classroom.errors import ClassroomError

_SYSTEM = [
    *("/usr/bin", "/usr/lib", "/usr/lib64", "/usr/share", "/bin", "/lib", "/lib64"),
    *("/etc/ld.so.cache", "/etc/alternatives", "/etc/fonts"),
]
_INSIDE = "/tmp/work"


@dataclass(frozen=True)
class Launcher:
    bubblewrap: tuple[str, ...] = ()  # Empty where there is no sandbox.
    why_not: str = ""
    user: int | None = None  # For root to run the code as another user, in a group of that number.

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

    def hand_over(self, folder: Path) -> None:
        if self.user is not None:
            for path in [*folder.rglob("*"), folder]:
                shutil.chown(path, self.user, self.user)

    def tried(self) -> "Launcher":
        """Find a fault of the grader now, before it can look like a student's."""
        if failure := _try(self):
            raise ClassroomError(
                f"The grader cannot start {sys.executable} for the students' code ({failure}). "
                "Nothing was graded. Install the course again, and then grade."
            )
        return self

    def command(self, code: str, folder: Path) -> list[str]:
        """Run Python code in `folder`, with this interpreter's libraries and our packages."""
        paths = json.dumps([*map(str, _libraries()), str(packages.FOLDERS[0].parent)])
        # Our packages must win over other copies, yet their parent folder must shadow nothing else.
        start = (
            "import gc, json, sys; gc.set_threshold(50_000); "  # Imports and cases are no garbage.
            "paths = json.loads(sys.argv.pop()); "
            "sys.path[:] = paths[-1:] + paths; "
            f"import {', '.join(packages.NAMES)}; "
            "sys.path[:] = paths[:-1]; "
        )
        python = [sys.executable, "-s", "-P", "-X", "utf8", "-c", start + code, paths]
        if not self.bubblewrap:
            return python
        writable = ["--bind", str(folder), _INSIDE, "--chdir", _INSIDE, "--remount-ro", "/"]
        return [*self.bubblewrap, *writable, *python]

    def environment(self, folder: Path) -> dict[str, str]:
        home = _INSIDE if self.bubblewrap else str(folder)
        homes = ["HOME", "USERPROFILE", "TMPDIR", "TEMP", "TMP", "IPYTHONDIR", "MPLCONFIGDIR"]
        needed = ["SYSTEMROOT", "LD_LIBRARY_PATH"]  # Python itself may not start without them.
        return {
            **{name: os.environ[name] for name in needed if name in os.environ},
            **dict.fromkeys(homes, home),
            **dict.fromkeys(["OPENBLAS_NUM_THREADS", "OMP_NUM_THREADS", "MKL_NUM_THREADS"], "1"),
            "PATH": os.pathsep.join([str(Path(sys.executable).parent), os.defpath]),
            "MPLBACKEND": "agg",
            "PYTHONHASHSEED": "0",  # So that grading again gives the same marks.
        }


def find_launcher(private: Iterable[Path] = ()) -> Launcher:
    """A sandbox that shows Python and nothing else, or the reason why there can be none."""
    # A sandbox cannot store bytecode, so from a checkout each student's would compile it anew.
    for folder in packages.FOLDERS:
        compileall.compile_dir(folder, quiet=2)
    program = shutil.which("bwrap") if sys.platform == "linux" else None
    if not program:
        linux = sys.platform == "linux"
        return Launcher(
            why_not="bubblewrap " + ("is not installed" if linux else "needs Linux")
        ).tried()
    isolation = ["--unshare-all", "--cap-drop", "ALL", "--die-with-parent", "--new-session"]
    launcher = Launcher((program, *isolation, "--dev", "/dev", *_mounts(list(private))))
    # Some containers forbid a new /proc. Python does without.
    for attempt in (Launcher((*launcher.bubblewrap, "--proc", "/proc")), launcher):
        if not (failure := _try(attempt)):
            return attempt
    return Launcher(why_not=f"bubblewrap does not work here ({failure})").tried()


def _try(launcher: Launcher) -> str:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        code = "from cardtutor.classroom.sandbox.worker import try_out; try_out()"
        try:
            launcher.hand_over(folder)
            quiet = dict.fromkeys(["stdin", "stdout"], subprocess.DEVNULL)
            with launcher.start(code, folder, stderr=subprocess.PIPE, **quiet) as process:
                try:
                    said = process.communicate(timeout=120)[1]
                finally:
                    process.kill()
        except (OSError, subprocess.TimeoutExpired) as error:
            return type(error).__name__
    lines = said.decode("utf-8", "replace").strip().splitlines() or ["no message"]
    return lines[-1] if process.returncode else ""


def _libraries() -> list[Path]:
    """The import path, without the teacher's own folders and without a checkout."""
    prefixes = {Path(sys.prefix), Path(sys.base_prefix)}
    # Resolved, as Homebrew's prefix is a link to the folder that the import path names.
    names = ("lib", "lib64", "Lib", "DLLs")
    inner = [(prefix / name).resolve() for prefix in prefixes for name in names]
    return [
        path
        for path in map(Path, filter(None, sys.path))
        if path.name in ("site-packages", "dist-packages")
        or _is_within(path.resolve(), inner)
        or (path / "IPython").is_dir()  # As after `pip install --target`.
    ]


def _mounts(private: Sequence[Path]) -> list[str]:
    # Not a whole prefix: it may be the home folder, or the folder that holds OUT.
    prefixes = [Path(sys.prefix), Path(sys.base_prefix)]
    python = [prefix / name for prefix in prefixes for name in ("lib", "lib64", "pyvenv.cfg")]
    wanted = [
        *map(Path, _SYSTEM),
        *python,
        *_libraries(),
        *packages.FOLDERS,
        Path(sys.executable).resolve(),
    ]
    bound: list[Path] = []
    for path in sorted({*wanted, *map(Path.resolve, wanted)}):
        if path.exists() and not _is_within(path, bound):
            bound.append(path)
    arguments = [word for path in bound for word in ("--ro-bind", str(path), str(path))]

    link = Path(sys.executable)  # A virtual environment's python is the first of a chain of links.
    while not _is_within(link, bound):
        if not link.is_symlink():
            arguments += ["--ro-bind", str(link), str(link)]
            break
        target = Path(os.path.normpath(link.parent.resolve() / link.readlink()))
        arguments += ["--symlink", str(target), str(link)]
        link = target

    for path in sorted({each.resolve() for each in private if each.exists()}, reverse=True):
        for shown in bound:
            if path.is_relative_to(shown.resolve()):
                inside = str(shown / path.relative_to(shown.resolve()))
                cover = ["--tmpfs"] if path.is_dir() else ["--ro-bind", os.devnull]
                arguments += [*cover, inside]
    return arguments


def _is_within(path: Path, folders: Iterable[Path]) -> bool:
    return any(path.is_relative_to(folder) for folder in folders)

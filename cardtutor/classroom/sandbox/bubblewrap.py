"""The command for a bubblewrap sandbox that shows Python, its libraries and nothing else.

The sandbox starts with an empty file system. Each `--ro-bind PATH PATH` shows one of our paths in
it, read-only and under the same name.
"""

import os
import sys
from collections.abc import Iterable
from pathlib import Path

from cardtutor import packages

WORKING_FOLDER = "/tmp/work"  # The name, inside the sandbox, of the one writable folder.
_ISOLATION = ("--unshare-all", "--cap-drop", "ALL", "--die-with-parent", "--new-session")
_SYSTEM_PATHS = (
    "/bin",
    "/lib",
    "/lib64",
    "/usr/bin",
    "/usr/lib",
    "/usr/lib64",
    "/usr/share",
    "/etc/alternatives",
    "/etc/fonts",
    "/etc/ld.so.cache",
)


def sandbox_command(
    program: str, libraries: Iterable[Path], private: Iterable[Path]
) -> tuple[str, ...]:
    """`private` paths stay hidden even if they lie inside a folder that is shown."""
    shown = _paths_to_show(libraries)
    command = [program, *_ISOLATION, "--dev", "/dev"]
    for path in shown:
        command += ["--ro-bind", str(path), str(path)]
    command += _links_to_python(shown)
    command += _covers(private, shown)
    return tuple(command)


def working_in(folder: Path) -> list[str]:
    """The last arguments of the command, which make `folder` the only place to write in."""
    return ["--bind", str(folder), WORKING_FOLDER, "--chdir", WORKING_FOLDER, "--remount-ro", "/"]


def is_within(path: Path, folders: Iterable[Path]) -> bool:
    return any(path.is_relative_to(folder) for folder in folders)


def _paths_to_show(libraries: Iterable[Path]) -> list[Path]:
    wanted = {*map(Path, _SYSTEM_PATHS), *libraries, *packages.FOLDERS}
    wanted.add(Path(sys.executable).resolve())
    for prefix in (sys.prefix, sys.base_prefix):
        # Never the whole prefix: it may be the teacher's home, or hold the assignment.
        wanted |= {Path(prefix, name) for name in ("lib", "lib64", "pyvenv.cfg")}
    wanted |= {path.resolve() for path in wanted}  # A link is no use without its target.

    shown: list[Path] = []
    for path in sorted(wanted):  # A folder sorts before what is in it.
        if path.exists() and not is_within(path, shown):
            shown.append(path)
    return shown


def _links_to_python(shown: list[Path]) -> list[str]:
    """Rebuild the chain of links from a virtual environment's `python` to the real program."""
    arguments: list[str] = []
    link = Path(sys.executable)
    while not is_within(link, shown):
        if not link.is_symlink():
            return [*arguments, "--ro-bind", str(link), str(link)]
        target = Path(os.path.normpath(link.parent.resolve() / link.readlink()))
        arguments += ["--symlink", str(target), str(link)]
        link = target
    return arguments


def _covers(private: Iterable[Path], shown: list[Path]) -> list[str]:
    """Mount something empty over each private path that would otherwise be seen."""
    arguments: list[str] = []
    existing = {path.resolve() for path in private if path.exists()}
    for path in sorted(existing, reverse=True):  # What is in a folder comes before the folder.
        cover = ["--tmpfs"] if path.is_dir() else ["--ro-bind", os.devnull]
        for folder in shown:
            if path.is_relative_to(folder.resolve()):
                name_inside = folder / path.relative_to(folder.resolve())
                arguments += [*cover, str(name_inside)]
    return arguments

"""Lesson 15's stand-ins for a file manager and a terminal. The commands are the real ones."""

import importlib
import os
import re
import shlex
import subprocess
import sys
import tempfile
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from urllib.parse import quote

from cardlib.ui.markup import tag
from cardlib.ui.rich import Rich, line
from cardtutor.checker.call_guards import ipython_shell
from cardtutor.course.atomic import write_whole
from cardtutor.exercises.project import in_process

__all__ = ["open_project", "terminal"]

FOLDER = "poker_project"
# The tests name a folder of lessons here, so that running those leaves nothing in it.
KEEP_CLEAN = "CARDLIB_KEEP_CLEAN"
_SECONDS = 300
_STEERS_PYTEST = re.compile("PYTEST_.*|CI|BUILD_NUMBER|FORCE_COLOR|PY_COLORS")
_PYTESTS_TIMING = re.compile(r"(?<= in )(\d+\.\d\d)s(?: \([\d:]+\))?$", re.MULTILINE)


def open_project() -> Path:
    """Make the project's folder beside the notebook, if need be, and switch `%%create` on."""
    _folder().mkdir(exist_ok=True)
    sys.dont_write_bytecode = True  # Or `reload` could miss an edit made within one second.
    if shell := ipython_shell():
        shell.register_magic_function(create, "cell")
    return _folder()


@cache
def _folder() -> Path:
    if (
        os.environ.get(KEEP_CLEAN)
        and Path.cwd().resolve() == Path(os.environ[KEEP_CLEAN]).resolve()
    ):
        # The tests make a profile for each run, and remove it afterwards.
        return Path(tempfile.mkdtemp(dir=os.environ.get("IPYTHONDIR")), FOLDER).resolve()
    return Path.cwd() / FOLDER


def create(name: str, text: str) -> Rich:
    """`%%create NAME` saves the rest of its cell in the project, unless that file exists."""
    name = name.strip()
    if not re.fullmatch(r"\w[\w.-]*", name):
        return line("Give a file's name after it, such as `%%create notes.md`.")
    path = open_project() / name
    if os.path.lexists(path):
        said = f"{name} exists, and is left as it is. To change it, edit the file, not this cell."
    else:
        write_whole(path, f"{text.strip()}\n")
        importlib.invalidate_caches()
        said = f"Made {FOLDER}/{name}."
    if path.parent.parent != Path.cwd():  # A link would lead nowhere.
        return line(said)
    link = tag(
        "a", tag("b", f"Open {name}"), href=f"{FOLDER}/{quote(name)}", style="white-space:nowrap"
    )
    return Rich(said, tag("div", f"{said} ", link, style="margin:.45em 0"))


def terminal(command: str, folder: str | Path | None = None) -> None:
    """Run `python ...` in the project with this notebook's Python, and print what it prints."""
    words, place = shlex.split(command), Path(folder or open_project()).resolve()
    if words[:1] != ["python"] or not words[1:]:
        raise ValueError(f"Expected a command such as 'python play.py', but got {command!r}.")
    arguments, needs_nbval = words[1:], any(word.startswith("--nbval") for word in words)
    if sys.platform == "emscripten":
        printed = _in_a_browser(arguments, place, needs_nbval)
    elif needs_nbval and not find_spec("nbval"):
        printed = "nbval is not installed. Run `%pip install nbval` in a new cell, and try again."
    else:
        printed = _in_a_new_python(arguments, place, needs_nbval)
    printed = _PYTESTS_TIMING.sub(r"\1 s ◷", printed)  # As the course marks every timing.
    print(f"$ {command}\n{printed}".rstrip())


def _in_a_new_python(arguments: list[str], folder: Path, needs_nbval: bool) -> str:
    env = {name: value for name, value in os.environ.items() if not _STEERS_PYTEST.fullmatch(name)}
    env |= {
        "COLUMNS": "73" if sys.platform == "win32" else "72",  # There, pytest leaves one free.
        # Other plugins that happen to be installed would change the reports, and slow each start.
        "PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1",
        "PYTEST_ADDOPTS": "--color=no -p nbval.plugin" if needs_nbval else "--color=no",
        "PYTHONDONTWRITEBYTECODE": "1",
        "PYTHONUNBUFFERED": "1",
        "PYTHONUTF8": "1",
        "PYTHONIOENCODING": "utf-8",
    }
    try:
        return subprocess.run(
            [sys.executable, *arguments],
            cwd=folder,
            env=env,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
            errors="replace",
            timeout=_SECONDS,
        ).stdout
    except subprocess.TimeoutExpired:
        return f"It was stopped after {_SECONDS} seconds. Is there a loop that never ends?"


def _in_a_browser(arguments: list[str], folder: Path, needs_nbval: bool) -> str:
    if needs_nbval:
        return "nbval has to start a second Python, and a browser cannot. It needs a local course."
    if arguments[:2] == ["-m", "pytest"]:
        with in_process.fresh_imports(folder):
            return in_process.run_pytest(arguments[2:]).printed
    if not (script := folder / arguments[0]).is_file():
        return "A browser can run only `python -m pytest`, and `python` with one of your files."
    try:
        return in_process.run_script(script, arguments[1:]).printed
    except Exception as error:
        return "\n".join([*in_process.own_lines(error, folder), f"{type(error).__name__}: {error}"])

"""Runs a project's files as a new Python would, but in this one: a browser cannot start another."""

import importlib
import io
import linecache
import os
import random
import runpy
import sys
import traceback
from collections.abc import Iterator, Sequence
from contextlib import chdir, contextmanager, redirect_stderr, redirect_stdout
from pathlib import Path
from typing import NamedTuple

_UNFIT_PLUGINS = ("cacheprovider", "faulthandler", "unraisableexception")


class Finished(NamedTuple):
    failed: bool
    printed: str


@contextmanager
def fresh_imports(folder: Path) -> Iterator[None]:
    """Inside, the folder's modules are read from their files. The notebook keeps its own copies."""
    from unittest.mock import patch  # Slow to import, and only this lesson needs it.

    names = {file.stem for file in folder.glob("*.py")} - sys.stdlib_module_names
    hidden = {name: sys.modules.pop(name) for name in names if name in sys.modules}
    importlib.invalidate_caches()
    linecache.checkcache()
    try:
        with (
            chdir(folder),
            # Cached bytecode is trusted by size and whole seconds, so it can outlive a quick edit.
            patch.multiple(sys, path=[str(folder), *sys.path], argv=[""], dont_write_bytecode=True),
            patch.dict(os.environ, PYTEST_ADDOPTS="", PYTEST_DISABLE_PLUGIN_AUTOLOAD="1"),
        ):
            yield
    finally:
        for name in names:
            sys.modules.pop(name, None)
        sys.modules.update(hidden)


def run_script(path: Path, arguments: Sequence[str]) -> Finished:
    """Like `python FILE ARGUMENTS`, except that an exception is passed on."""
    printed, failed = io.StringIO(), False
    with fresh_imports(path.parent), redirect_stdout(printed), redirect_stderr(printed):
        sys.argv = [path.name, *arguments]
        random.seed()
        try:
            runpy.run_path(str(path), run_name="__main__")
        except SystemExit as stop:
            failed = bool(stop.code)
            printed.write(f"{stop.code}\n" * isinstance(stop.code, str))
    return Finished(failed, printed.getvalue())


def run_pytest(arguments: Sequence[str], *plugins: object) -> Finished:
    """Like `python -m pytest ARGUMENTS`. Call it inside `fresh_imports`."""
    import pytest

    options = ["--capture=sys", "--color=no", *(f"-pno:{name}" for name in _UNFIT_PLUGINS)]
    printed = io.StringIO()
    with redirect_stdout(printed), redirect_stderr(printed):
        status = pytest.main([*options, *arguments], list(plugins))
    return Finished(bool(status), printed.getvalue())


def own_lines(error: Exception, folder: Path) -> list[str]:
    """Where in the project's files it was raised, the outermost call first."""
    return [
        f"{Path(frame.filename).name}, line {frame.lineno}: {frame.line}"
        for frame in traceback.extract_tb(error.__traceback__)
        if Path(frame.filename).parent == folder
    ]

"""Runs a project's files as a new Python would, but in this one: a browser cannot start another."""

import builtins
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
from types import ModuleType
from typing import NamedTuple

# These write files or change the whole process, which here is the notebook's.
_UNFIT_PLUGINS = ("cacheprovider", "faulthandler", "unraisableexception")
_IPYTHONS_BUILTINS = ("display", "get_ipython")


class Finished(NamedTuple):
    status: int  # The exit code: 0 if all went well.
    printed: str

    @property
    def failed(self) -> bool:
        return self.status != 0


@contextmanager
def fresh_imports(folder: Path) -> Iterator[None]:
    """Inside the block, Python looks as if it had just been started in this folder.

    That takes patches to sys.modules, sys.path, sys.argv, the built-in names, the environment and
    the working directory. All are undone at the end, so the notebook keeps its own modules.
    """
    from unittest.mock import patch  # Slow to import, and only this lesson needs it.

    notebooks_modules = _forget_modules_of(folder)
    importlib.invalidate_caches()
    linecache.checkcache()
    try:
        with (
            chdir(folder),
            # Cached bytecode is trusted by size and whole seconds, so it can outlive a quick edit.
            patch.multiple(sys, path=[str(folder), *sys.path], argv=[""], dont_write_bytecode=True),
            patch.dict(os.environ, PYTEST_ADDOPTS="", PYTEST_DISABLE_PLUGIN_AUTOLOAD="1"),
            _without_ipythons_builtins(),
        ):
            yield
    finally:
        _forget_modules_of(folder)
        sys.modules.update(notebooks_modules)


def _forget_modules_of(folder: Path) -> dict[str, ModuleType]:
    """Take out of sys.modules, and return, all that have the name of a module in the folder."""
    names = {file.stem for file in folder.glob("*.py")}
    names |= {file.parent.name for file in folder.glob("*/*.py")}  # Packages.
    names -= sys.stdlib_module_names
    ours = [name for name in list(sys.modules) if name.partition(".")[0] in names]
    return {name: sys.modules.pop(name) for name in ours}


@contextmanager
def _without_ipythons_builtins() -> Iterator[None]:
    names = vars(builtins)
    removed = {name: names.pop(name) for name in _IPYTHONS_BUILTINS if name in names}
    try:
        yield
    finally:
        names.update(removed)


def run_script(path: Path, arguments: Sequence[str]) -> Finished:
    """Like `python FILE ARGUMENTS`, except that an exception is passed on."""
    printed, status = io.StringIO(), 0
    with fresh_imports(path.parent), redirect_stdout(printed), redirect_stderr(printed):
        sys.argv = [path.name, *arguments]
        random.seed()
        try:
            runpy.run_path(str(path), run_name="__main__")
        except SystemExit as stop:
            if isinstance(stop.code, int | None):
                status = stop.code or 0
            else:  # As in sys.exit("Bad seed").
                print(stop.code)
                status = 1
    return Finished(status, printed.getvalue())


def run_pytest(arguments: Sequence[str], *plugins: object) -> Finished:
    """Like `python -m pytest ARGUMENTS`. Call it inside `fresh_imports`."""
    import pytest

    options = ["--capture=sys", "--color=no", *(f"-pno:{name}" for name in _UNFIT_PLUGINS)]
    printed = io.StringIO()
    with redirect_stdout(printed), redirect_stderr(printed):
        status = pytest.main([*options, *arguments], list(plugins))
    return Finished(int(status), printed.getvalue())


def own_lines(error: Exception, folder: Path) -> list[str]:
    """Where in the project's files it was raised, the outermost call first."""
    return [
        f"{Path(frame.filename).name}, line {frame.lineno}: {frame.line}"
        for frame in traceback.extract_tb(error.__traceback__)
        if Path(frame.filename).is_relative_to(folder)
    ]

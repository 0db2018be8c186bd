"""Where a student's statements run: as in a notebook, but with IPython loaded only on need."""

import ast
import builtins
import codeop
import linecache
import sys
from pathlib import Path
from types import ModuleType
from typing import Any, NoReturn


class Namespace:
    """Making one changes the whole process, for good. Only a worker may do so."""

    def __init__(self) -> None:
        # The student's globals become `__main__`, where pickle and doctest look for them.
        self._module = ModuleType("__main__")
        sys.modules["__main__"] = self._module
        self.names = vars(self._module)
        self._compile = codeop.Compile()  # Unlike compile(), it remembers `from __future__ import`.
        self._shell: Any = None

        # A notebook has these without an import.
        vars(builtins).update(get_ipython=self._get_ipython, display=_do_nothing, exit=sys.exit)
        _make_importable(Path.cwd())

    def transform(self, text: str) -> str:
        """Turn IPython's syntax, such as `%time`, into Python."""
        return str(self._get_ipython().transform_cell(text))

    def open_cell(self, cell: int, source: str) -> str:
        """Returns a file name under which tracebacks and `inspect` find this cell's lines."""
        if "IPython" in source:  # IPython's own get_ipython() finds only a shell that exists.
            self._get_ipython()
        file_name = f"<cell {cell}>"
        lines = [f"{line}\n" for line in source.split("\n")]
        linecache.cache[file_name] = (len(source), None, lines, file_name)
        return file_name

    def execute(self, node: ast.stmt, file_name: str) -> None:
        tree: Any = ast.Module(body=[node], type_ignores=[])
        exec(self._compile(tree, file_name, "exec"), self.names)

    def _get_ipython(self) -> Any:
        if self._shell is None:
            self._shell = self._start_shell()
        return self._shell

    def _start_shell(self) -> Any:
        # Imported here, since IPython is slow to load and most submissions never need it.
        from IPython.core.interactiveshell import InteractiveShell
        from traitlets.config import Config

        students_names = dict(self.names)
        config = Config(HistoryManager={"enabled": False})
        shell: Any = InteractiveShell.instance(config=config, user_module=self._module)
        self.names.update(students_names)  # A new shell overwrites names such as `In` and `_`.

        # No `!` command is run. Above all, `!pip install` must not change the grader's Python.
        shell.system = _do_nothing
        shell.getoutput = _refuse_command
        shell.ask_exit = sys.exit
        return shell


def _make_importable(folder: Path) -> None:
    """As in Jupyter, the folder comes after the standard library and before installed packages."""
    for position, entry in enumerate(sys.path):
        if entry.endswith("-packages"):
            sys.path.insert(position, str(folder))
            return
    sys.path.append(str(folder))


def _do_nothing(*args: object, **kwargs: object) -> None:
    pass


def _refuse_command(*args: object, **kwargs: object) -> NoReturn:
    raise OSError("`!` commands are not run in grading")

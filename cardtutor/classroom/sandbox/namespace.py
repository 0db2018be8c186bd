"""Where a student's statements run: as in a notebook, but with IPython loaded only on need."""

import ast
import builtins
import codeop
import linecache
import sys
from functools import cached_property
from pathlib import Path
from types import ModuleType
from typing import Any, NoReturn


def _no_output(*_: object, **__: object) -> NoReturn:
    raise OSError("`!` commands are not run in grading")


class Namespace:
    def __init__(self) -> None:
        self._module = sys.modules["__main__"] = ModuleType("__main__")
        self.names = vars(self._module)
        self._compile = codeop.Compile()  # It remembers `from __future__ import`.
        vars(builtins).update(
            get_ipython=lambda: self.shell, display=lambda *_, **__: None, exit=sys.exit
        )
        # As in Jupyter: the student's files come after the standard library, and before the rest.
        installed = (at for at, path in enumerate(sys.path) if path.endswith("-packages"))
        sys.path.insert(next(installed, len(sys.path)), str(Path.cwd()))

    @cached_property
    def shell(self) -> Any:
        from IPython.core.interactiveshell import InteractiveShell
        from traitlets.config import Config

        theirs, config = dict(self.names), Config(HistoryManager={"enabled": False})
        shell: Any = InteractiveShell.instance(config=config, user_module=self._module)
        self.names.update(theirs)
        shell.system = lambda *_, **__: None  # Above all, `!pip install` must not reach our Python.
        shell.getoutput = _no_output
        shell.ask_exit = sys.exit
        return shell

    def transform(self, text: str) -> str:
        return str(self.shell.transform_cell(text))

    def open_cell(self, cell: int, source: str) -> str:
        """A file name under which tracebacks and `inspect` find this cell's lines."""
        if "IPython" in source:  # Its own get_ipython() finds only a shell that exists.
            self.shell  # noqa: B018
        file = f"<cell {cell}>"
        linecache.cache[file] = len(source), None, [f"{row}\n" for row in source.split("\n")], file
        return file

    def execute(self, node: ast.stmt, file: str) -> None:
        tree: Any = ast.Module([node], [])
        exec(self._compile(tree, file, "exec"), self.names)

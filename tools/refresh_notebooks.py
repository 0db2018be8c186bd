"""Run lessons and store their outputs, changing only what really changed.

python tools/refresh_notebooks.py [--force] [NOTEBOOK ...]
"""

import argparse
import hashlib
import json
import os
import re
import sys
import tempfile
from pathlib import Path
from typing import Any

import nbformat
from jupyter_client.kernelspec import KernelSpecManager
from jupyter_client.manager import AsyncKernelManager
from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError, CellTimeoutError, DeadKernelError

TOOLS = Path(__file__).resolve().parent
RULE = (TOOLS / "timings.cfg").read_text(encoding="ascii")
TIMING = re.compile(re.findall(r"^regex: (.*)$", RULE, flags=re.MULTILINE)[0])
WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"
METADATA = {
    "kernelspec": {"display_name": "Python 3", "language": "python", "name": "python3"},
    "language_info": {"name": "python"},
}
# What Lab and nbclient note about one run or one window.
SESSION_KEYS = ("collapsed", "execution", "scrolled", "trusted")


class CellFailed(Exception):
    """A lesson did not run to its end."""


def refresh(path: Path, *, force: bool = False) -> bool:
    """Store the outputs of a new run of one notebook. Return whether the file changed."""
    before = path.read_text(encoding="utf-8")
    notebook = nbformat.from_dict(_with_ids(json.loads(before)))
    notebook = nbformat.v4.to_notebook(notebook)
    stored = [cell.get("outputs", []) for cell in notebook.cells]
    _run(notebook, path.parent)
    notebook.metadata = nbformat.from_dict(METADATA)
    for cell, old in zip(notebook.cells, stored, strict=True):
        for key in SESSION_KEYS:
            cell.metadata.pop(key, None)
        if cell.cell_type == "code":
            if not force and _comparable(_tidy(old)) == _comparable(_tidy(cell.outputs)):
                cell.outputs = old
            cell.outputs = _tidy(cell.outputs)
            for output in cell.outputs:
                if output.output_type == "execute_result":
                    output.execution_count = cell.execution_count
    after: str = nbformat.writes(notebook) + "\n"
    if after != before:
        path.write_text(after, encoding="utf-8", newline="\n")
    return after != before


def _with_ids(notebook: Any) -> Any:
    """Keep each cell's id. Where it has none of its own, derive one, not a random one."""
    notebook["nbformat_minor"] = max(5, notebook["nbformat_minor"])
    seen = set()
    for number, cell in enumerate(notebook["cells"]):
        if "id" not in cell or cell["id"] in seen:
            text = f"{number} {''.join(cell['source'])}"
            cell["id"] = hashlib.sha256(text.encode()).hexdigest()[:8]
        seen.add(cell["id"])
    return notebook


def _run(notebook: Any, folder: Path) -> None:
    for cell in notebook.cells:
        if cell.cell_type == "code":
            cell.outputs, cell.execution_count = [], None
    # With no folder to search, the kernel is this Python's, whatever else is registered.
    manager = AsyncKernelManager(kernel_spec_manager=KernelSpecManager(kernel_dirs=[]))
    client = NotebookClient(notebook, km=manager, timeout=600, store_widget_state=False)
    client.widget_registry = {}  # What an Output widget is sent stays in the cell, as for nbval.
    # Under Lab's session name, a check would record progress.
    env = {name: value for name, value in os.environ.items() if name != "JPY_SESSION_NAME"}
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as profile:
        env |= {"IPYTHONDIR": profile, "CARDLIB_KEEP_CLEAN": str(folder.resolve())}
        try:
            client.execute(cwd=str(folder), env=env, cleanup_kc=True)
        except (CellExecutionError, CellTimeoutError, DeadKernelError) as error:
            plain = re.sub(r"\x1b\[[\d;]*m", "", str(error))
            raise CellFailed(f"code cell {client.code_cells_executed}: {plain}") from None


def _tidy(outputs: list[Any]) -> list[Any]:
    """The outputs without widget views, tracebacks' paths or chance breaks in printed text."""
    tidy: list[Any] = []
    for output in map(nbformat.from_dict, outputs):
        if output.output_type == "error":
            output.traceback = [f"{output.ename}: {output.evalue}"]
        output.get("data", {}).pop(WIDGET_VIEW, None)
        if output.output_type == "stream" and tidy and tidy[-1].get("name") == output.name:
            tidy[-1].text += output.text
        else:
            tidy.append(output)
    return tidy


def _comparable(value: Any, key: str = "") -> Any:
    """A value without what differs from run to run: timings, pixels and the cell's number."""
    if key in ("execution_count", "height", "width", "image/png", "image/jpeg"):
        return None
    if isinstance(value, dict):
        return {name: _comparable(item, name) for name, item in value.items()}
    if isinstance(value, list):
        return [_comparable(item) for item in value]
    return TIMING.sub("TIMING", value) if isinstance(value, str) else value


def main() -> int:
    parser = argparse.ArgumentParser(description="Run lessons and store their outputs.")
    parser.add_argument("notebooks", nargs="*", type=Path, help="default: every lesson")
    parser.add_argument("--force", action="store_true", help="store new timings and pixels too")
    args = parser.parse_args()
    failed = False
    for path in args.notebooks or sorted((TOOLS.parent / "notebooks").glob("*.ipynb")):
        try:
            changed = refresh(path, force=args.force)
        except (CellFailed, OSError, ValueError) as error:
            print(f"{path.name}: FAILED, and left as it was: {error}", file=sys.stderr)
            failed = True
        else:
            print(f"{path.name}: {'refreshed' if changed else 'unchanged'}", flush=True)
    return int(failed)


if __name__ == "__main__":
    sys.exit(main())

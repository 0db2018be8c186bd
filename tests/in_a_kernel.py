"""Run notebook cells as a learner's JupyterLab does: in a kernel that lives in their folder."""

from jupyter_client.kernelspec import KernelSpecManager
from jupyter_client.manager import AsyncKernelManager
from nbclient import NotebookClient
from nbformat.v4 import new_code_cell, new_notebook


def run_notebook(notebook, folder):
    """Raises at the first cell that does."""
    # With no folder to search, the kernel is this Python's, whatever else is registered.
    manager = AsyncKernelManager(kernel_spec_manager=KernelSpecManager(kernel_dirs=[]))
    client = NotebookClient(notebook, km=manager, timeout=600, store_widget_state=False)
    # nbclient's stand-in for an Output widget writes to the socket that it is waiting on, and can
    # then sleep through a cell's reply.
    client.widget_registry = {}
    return client.execute(cwd=str(folder), cleanup_kc=True)


def run_cells(folder, *sources):
    """The text that each cell shows."""
    notebook = new_notebook(cells=[new_code_cell(source) for source in sources])
    return [shown(cell) for cell in run_notebook(notebook, folder).cells]


def shown(cell):
    outputs = cell.get("outputs", [])
    return "".join(o.get("text") or o.get("data", {}).get("text/plain", "") for o in outputs)

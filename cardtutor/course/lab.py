"""JupyterLab on a course folder, apart from the user's own Jupyter set-up."""

import os
import sys
from collections.abc import Sequence
from pathlib import Path

import zmq
from jupyter_client.kernelspec import KernelSpecManager
from jupyter_server.services.kernels.kernelmanager import MappingKernelManager

# In files, so that any flag overrides them: Jupyter refuses a flag that is given twice.
DEFAULTS = Path(__file__).with_name("jupyter")


class OwnKernel(KernelSpecManager):
    """Offers this Python alone: a `python3` that the user registered may not have cardlib."""

    def _kernel_dirs_default(self) -> list[str]:
        return []


def run(folder: Path, flags: Sequence[str]) -> None:
    # The theme and open tabs are kept with the course; ~/.jupyter is neither read nor written.
    os.environ["JUPYTER_CONFIG_DIR"] = str(folder / ".jupyter")
    os.environ.pop("JUPYTERLAB_SETTINGS_DIR", None)
    os.environ.pop("JUPYTERLAB_WORKSPACES_DIR", None)
    from jupyterlab.labapp import LabApp  # Only now: the import fixes those two folders.

    _put_first("JUPYTER_CONFIG_PATH", DEFAULTS)
    _put_first("JUPYTER_PATH", DEFAULTS)  # For labextensions/.
    _put_first("PATH", Path(sys.executable).parent)  # For `!cardlib progress` in a cell.
    ours = [f"--ServerApp.root_dir={folder}"]
    if hasattr(MappingKernelManager, "transport_encryption") and zmq.has("curve"):
        ours.append("--MappingKernelManager.transport_encryption=auto")
    sys.stdout.flush()
    LabApp.launch_instance([*ours, *flags])  # type: ignore[no-untyped-call]


def _put_first(variable: str, path: Path) -> None:
    os.environ[variable] = os.pathsep.join(filter(None, [str(path), os.environ.get(variable)]))

"""Starting JupyterLab on a course folder, apart from the user's own Jupyter set-up."""

import os
import signal
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path

# Settings that any flag overrides, and a kernel whose "python" Jupyter reads as its own Python.
DEFAULTS = Path(__file__).with_name("jupyter")


def command(folder: Path, flags: Sequence[str]) -> list[str]:
    # -P keeps a learner's random.py in the current folder from breaking the server.
    root = f"--ServerApp.root_dir={folder.resolve()}"
    return [sys.executable, "-P", "-m", "jupyterlab", root, *flags]


def environment(folder: Path) -> dict[str, str]:
    env = dict(os.environ)
    # The theme and open tabs are kept with the course; ~/.jupyter is neither read nor written.
    env["JUPYTER_CONFIG_DIR"] = str(folder.resolve() / ".jupyter")
    # On PATH, so that `cardlib` works in Lab's terminal with no environment activated.
    first = {
        "JUPYTER_CONFIG_PATH": DEFAULTS,
        "JUPYTER_PATH": DEFAULTS,
        "PATH": Path(sys.executable).parent,
    }
    for name, path in first.items():
        env[name] = os.pathsep.join(filter(None, [str(path), env.get(name)]))
    return env


def run(folder: Path, flags: Sequence[str]) -> int:
    """Hand this process over to JupyterLab, so that Ctrl+C and a kill reach it."""
    argv, env = command(folder, flags), environment(folder)
    sys.stdout.flush()
    if os.name == "posix":
        os.execve(argv[0], argv, env)
    # Windows has no exec. There, Ctrl+C reaches every process of the console.
    signal.signal(signal.SIGINT, lambda *_: None)
    return subprocess.call(argv, env=env)

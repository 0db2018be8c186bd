"""A Pyodide for tests and benchmarks, put together from npm and PyPI.

npm has the runtime and the lock file. PyPI has the pure wheels at the lock's versions, and a
NumPy for this platform, though of another version. It has no matplotlib or Pillow for it.
"""

import hashlib
import json
import shutil
import subprocess
import sys
import tarfile
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from filelock import FileLock
from jupyterlite_pyodide_kernel.constants import PYODIDE_LOCK, PYODIDE_VERSION
from packaging.utils import canonicalize_name, parse_wheel_filename
from site_lite import START_PACKAGES

NUMPY = "numpy>=2.6.0rc1"
SOURCE_ONLY = {"atomicwrites"}  # The lock says that pytest needs it; pytest does not.


def closure(names: list[str], packages: dict[str, Any]) -> Iterator[str]:
    for name in map(canonicalize_name, names):
        yield name
        packages[name]["depends"] = [n for n in packages[name]["depends"] if n not in SOURCE_ONLY]
        yield from closure(packages[name]["depends"], packages)


def assemble(scratch: Path) -> Path:
    npm = [shutil.which("npm") or "npm", "pack", "--silent", f"pyodide@{PYODIDE_VERSION}"]
    subprocess.run(npm, cwd=scratch, check=True, stdout=subprocess.DEVNULL)
    with tarfile.open(next(scratch.glob("*.tgz"))) as archive:
        archive.extractall(scratch, filter="data")
    folder = scratch / "package"
    lock = json.loads((folder / PYODIDE_LOCK).read_bytes())
    packages, info = lock["packages"], lock["info"]
    names = {"jinja2", *closure([*START_PACKAGES, "pytest"], packages)}
    pip = [sys.executable, "-m", "pip", "download", "--quiet", "--no-deps", f"--dest={folder}"]
    pip += [f"--platform=pyemscripten_{info['abi_version']}_wasm32"]
    pip += [f"--python-version={info['python']}", NUMPY]
    subprocess.run([*pip, *(f"{n}=={packages[n]['version']}" for n in sorted(names))], check=True)
    for wheel in folder.glob("*.whl"):
        name, version, *_ = parse_wheel_filename(wheel.name)
        sha256 = hashlib.sha256(wheel.read_bytes()).hexdigest()
        packages[name].update(file_name=wheel.name, version=str(version), sha256=sha256)
    (folder / PYODIDE_LOCK).write_text(json.dumps(lock), encoding="utf-8")
    return folder


def pyodide_folder() -> Path:
    """Made once, and kept in this Python's environment."""
    kept = Path(sys.prefix, f"pyodide-{PYODIDE_VERSION}")
    with FileLock(kept.with_name("pyodide.lock")):
        if not kept.exists():
            with tempfile.TemporaryDirectory(dir=sys.prefix) as scratch:
                assemble(Path(scratch)).rename(kept)
    return kept


if __name__ == "__main__":
    print(pyodide_folder())

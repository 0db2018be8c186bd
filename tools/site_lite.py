"""The course on JupyterLite. What it adds in the browser is in site/extension/."""

import hashlib
import importlib.metadata
import json
import shutil
import subprocess
import sys
import tarfile
import tempfile
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

from jupyterlite_pyodide_kernel.constants import (
    PYODIDE_CDN_URL,
    PYODIDE_KERNEL_PLUGIN_ID,
    PYODIDE_LOCK,
    PYODIDE_MJS,
    PYODIDE_PYTHON_VERSION,
    PYODIDE_VERSION,
)
from tar_files import unpack_files

from cardtutor.course.lab import DEFAULTS
from cardtutor.course.lessons import cleared

RELEASE = f"pyodide-{PYODIDE_VERSION}.tar.bz2"
EXTENSION = Path(__file__).with_name("site") / "extension"
SAVING_EXTENSION = DEFAULTS / "labextensions" / "cardlib-save-on-run"
LAB_EXTENSIONS = Path(sys.prefix, "share", "jupyter", "labextensions")
NEEDED = [
    LAB_EXTENSIONS / "@jupyterlite/pyodide-kernel-extension",
    LAB_EXTENSIONS / "@jupyter-widgets/jupyterlab-manager",
]
# From Pyodide's distribution. Named up front, they are fetched while Python itself is.
START_PACKAGES = ["ipython", "jedi", "micropip"]
# From this environment, so that the browser never asks PyPI and ipywidgets fits its front end.
BUNDLED = ["comm", "ipywidgets", "markupsafe", "tqdm"]
CONFIG = {
    "appName": "cardlib",
    "cardlibSavesEveryDocument": True,
    "exposeAppInBrowser": True,  # For the tests and the benchmark.
    # Open tabs are forgotten: each would start a Python of its own at the next visit.
    "enableMemoryStorage": True,
    "workspacesStorageDrivers": ["memoryStorageDriver"],
    "litePluginSettings": {
        PYODIDE_KERNEL_PLUGIN_ID: {"pyodideUrl": "./extensions/cardlib/static/runtime.js"}
    },
    "settingsOverrides": {
        # A worksheet names a kernel of another name. There is one kernel, so do not ask which.
        "@jupyterlab/notebook-extension:tracker": {"autoStartDefaultKernel": True},
        # Leaving a preview for the editor takes a right click, which a tablet lacks.
        "@jupyterlab/docmanager-extension:plugin": {"defaultViewers": {"markdown": "Editor"}},
    },
}


def run_tool(module: str, *arguments: str, cwd: Path) -> None:
    command = [sys.executable, "-m", module, *arguments]
    done = subprocess.run(command, cwd=cwd, capture_output=True, text=True, errors="replace")
    if done.returncode:
        raise OSError(f"{module} failed:\n{done.stdout}{done.stderr}")


def open_pyodide(given: Path, scratch: Path) -> Path:
    """The folder of a Pyodide distribution on which the kernel can start."""
    advice = f"Give {RELEASE} from Pyodide's releases, or the folder that it unpacks to."
    folder = given
    if given.is_file():
        folder = scratch / "unpacked"
        try:
            unpack_files(given, folder)
        except (tarfile.TarError, EOFError):
            raise ValueError(f"{given} is not a whole tar archive. {advice}") from None
    if (folder / "pyodide").is_dir():
        folder /= "pyodide"
    if not all((folder / name).is_file() for name in (PYODIDE_LOCK, PYODIDE_MJS)):
        raise ValueError(f"There is no Pyodide in {given}. {advice}")
    lock = json.loads((folder / PYODIDE_LOCK).read_bytes())
    if not (python := lock["info"]["python"]).startswith(f"{PYODIDE_PYTHON_VERSION}."):
        raise ValueError(f"{given} has Python {python}, not {PYODIDE_PYTHON_VERSION}. {advice}")
    here = {name for name, p in lock["packages"].items() if (folder / p["file_name"]).is_file()}
    if missing := [name for name in START_PACKAGES if name not in here]:
        raise ValueError(f"{given} lacks {', '.join(missing)}, as pyodide-core does. {advice}")
    for name in sorted({"matplotlib", "numpy", "pytest"} - here):
        print(f"{given} lacks {name}, so what needs it will not run in the browser.")
    return folder


def digest(lesson: Path) -> str:
    """What is written in a notebook. The extension's lessons.js does the same."""
    written = ("".join(cell["source"]).strip() for cell in json.loads(lesson.read_bytes())["cells"])
    return hashlib.sha256("\0".join(filter(None, written)).encode()).hexdigest()


def bundle(wheel: Path, target: Path) -> None:
    """One zip to unpack in the kernel's site-packages."""
    with ZipFile(target, "w", ZIP_DEFLATED) as packages, ZipFile(wheel) as ours:
        for name in ours.namelist():
            if not name.endswith(".ipynb"):
                packages.writestr(name, ours.read(name))
        for name in BUNDLED:
            for file in importlib.metadata.files(name) or []:
                if file.suffix == ".py" or file.parts[0].endswith(".dist-info"):
                    packages.writestr(file.as_posix(), file.read_binary())


def run_jupyterlite(source: Path, out: Path, config: object, *extensions: Path) -> None:
    """Build with the kernel, the widgets and these extensions, whatever else is installed."""
    settings = {"jupyter-lite-schema-version": 0, "jupyter-config-data": config}
    options = {
        "LiteBuildConfig": {
            "apps": ["lab"],
            "federated_extensions": [str(path) for path in (*NEEDED, *extensions)],
            "ignore_sys_prefix": True,
            "no_sourcemaps": True,
            "output_dir": str(out.resolve()),
        },
    }
    (source / "jupyter-lite.json").write_text(json.dumps(settings), encoding="utf-8")
    (source / "jupyter_lite_config.json").write_text(json.dumps(options), encoding="utf-8")
    run_tool("jupyterlite_core", "build", cwd=source)


def build(lessons: list[Path], wheel: Path, out: Path, pyodide: Path | None) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        source, extension = Path(scratch), Path(scratch, "extension")
        (source / "files").mkdir()
        for lesson in lessons:
            (source / "files" / lesson.name).write_text(cleared(lesson), encoding="utf-8")
        shutil.copytree(EXTENSION, extension, ignore=shutil.ignore_patterns("__pycache__"))
        bundle(wheel, extension / "static" / "packages.zip")
        facts = {
            "lessons": {lesson.name: digest(lesson) for lesson in lessons},
            "pyodideUrl": f"{'../../../pyodide' if pyodide else PYODIDE_CDN_URL}/{PYODIDE_MJS}",
            "startPackages": START_PACKAGES,
        }
        module = "".join(f"export const {k} = {json.dumps(v)};\n" for k, v in facts.items())
        (extension / "static" / "build.js").write_text(module, encoding="utf-8")
        run_jupyterlite(source, out, CONFIG, extension, SAVING_EXTENSION)
    if pyodide:
        shutil.copytree(pyodide, out / "pyodide")

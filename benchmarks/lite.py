"""Time from the link to the first clickable card: python benchmarks/lite.py [--rounds N]

Needs the `test` extra, Chromium and npm. The peer is a bare JupyterLite that installs ipywidgets
and shows one button. Both are served from this machine with the same Pyodide, and take turns.
Each visit starts with an empty cache, and runs one cell as soon as the kernel is idle.
"""

import argparse
import gzip
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import NamedTuple

import nbformat
from jupyterlite_pyodide_kernel.constants import PYODIDE_KERNEL_PLUGIN_ID
from playwright.sync_api import Browser

sys.path.append(str(Path(__file__).resolve().parents[1] / "tools"))
import build_site
import site_lite
from lab_driver import find_chromium
from lite_driver import Visitor, offline_browser, serve
from registry_pyodide import pyodide_folder

TARGET = 1.5
# JupyterLite's own name for its kernel. With any other, it stops to ask which.
KERNELSPEC = {"display_name": "Python (Pyodide)", "language": "python", "name": "python"}
BARE = '%pip install -q ipywidgets\nimport ipywidgets\nipywidgets.Button(description="Bare")'


class Visit(NamedTuple):
    seconds: float
    megabytes: float
    gzipped: float


def build_bare(source: Path, out: Path) -> None:
    (source / "files").mkdir(parents=True)
    cells, metadata = [nbformat.v4.new_code_cell(BARE)], {"kernelspec": KERNELSPEC}
    notebook = nbformat.v4.new_notebook(cells=cells, metadata=metadata)
    nbformat.write(notebook, source / "files" / "bare.ipynb")
    pip = [sys.executable, "-m", "pip", "download", "--quiet", "--no-deps", "--dest=pypi"]
    subprocess.run([*pip, "comm", "ipywidgets", "jupyterlab-widgets"], cwd=source, check=True)
    kernel = {PYODIDE_KERNEL_PLUGIN_ID: {"pyodideUrl": "./pyodide/pyodide.mjs"}}
    config = {"exposeAppInBrowser": True, "litePluginSettings": kernel}
    site_lite.run_jupyterlite(source, out / "try", config)
    shutil.copytree(pyodide_folder(), out / "try" / "pyodide")


def visit(browser: Browser, folder: Path, lesson: str, cell: str, button: str) -> Visit:
    with serve(folder) as site:
        visitor = Visitor(browser, site)
        start = time.perf_counter()
        output = visitor.open(lesson).run(cell)
        output.get_by_role("button", name=button).click(trial=True)
        seconds = time.perf_counter() - start
        visitor.context.close()
    if visitor.outside_requests:
        sys.exit(f"{lesson} asked another host: {visitor.outside_requests}")
    files = [path.read_bytes() for path in set(site.served) if path.is_file()]
    return Visit(
        seconds, sum(map(len, files)) / 1e6, sum(map(len, map(gzip.compress, files))) / 1e6
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=5)
    rounds = parser.parse_args().rounds
    if not (chromium := find_chromium()):
        sys.exit("Chromium was not found: install it, or run `playwright install chromium`.")
    with tempfile.TemporaryDirectory() as scratch, offline_browser(chromium) as browser:
        bare, ours = Path(scratch, "bare"), Path(scratch, "ours")
        build_bare(Path(scratch, "source"), bare)
        lessons = build_site.find_lessons(build_site.ROOT / "notebooks")
        build_site.build(lessons, ours, pyodide_folder())
        rows = {
            "bare JupyterLite, a button": (bare, "bare", "Button", "Bare"),
            "lesson 00, a question": (ours, "00_start_here", "predict(", "five of spades"),
            "lesson 04, a picker": (ours, "04_hand_categories", "hand_picker", "two of clubs"),
        }
        results = [[visit(browser, *row) for row in rows.values()] for _ in range(rounds)]

    print(f"Medians of {rounds} visits. The target is {TARGET} times the bare one.\n")
    print(f"{'':28}{'seconds':>9}{'x bare':>8}{'MB':>7}{'MB gzipped':>12}")
    medians = [
        Visit(*map(statistics.median, zip(*visits, strict=True)))
        for visits in zip(*results, strict=True)
    ]
    for name, (seconds, megabytes, gzipped) in zip(rows, medians, strict=True):
        ratio = seconds / medians[0].seconds
        print(f"{name:28}{seconds:9.1f}{ratio:8.2f}{megabytes:7.1f}{gzipped:12.1f}")


if __name__ == "__main__":
    main()

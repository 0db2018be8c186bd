"""Rules for the whole suite: every lesson cell is checked, and CI allows no skip."""

import os
import tempfile
from pathlib import Path

import nbformat
import pytest
from nbval.plugin import IPyNbFile, find_comment_markers, find_metadata_tags

WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"


def pytest_addoption(parser):
    parser.addoption("--no-skips", action="store_true", help="count a skipped test as a failure")


def pytest_configure(config):
    config.option.nbval_sanitize_with = str(Path(__file__).parent / "tools" / "timings.cfg")
    # Under Lab's session name, a check would record progress.
    os.environ.pop("JPY_SESSION_NAME", None)
    os.environ.pop("CARDLIB_STARTED", None)
    # Kernels get neither the developer's start-up files nor their history.
    profile = tempfile.TemporaryDirectory(ignore_cleanup_errors=True)
    config.add_cleanup(profile.cleanup)
    os.environ["IPYTHONDIR"] = profile.name
    # Lesson 15 makes a project beside its notebook.
    os.environ["CARDLIB_KEEP_CLEAN"] = str(Path(__file__).parent / "notebooks")


def notebook_faults(path):
    """What nbval would pass in silence, or a reader would see as "model not found"."""
    notebook = nbformat.read(path, as_version=4)
    if "widgets" in notebook.metadata:
        yield "widget state is stored"
    cells = (cell for cell in notebook.cells if cell.cell_type == "code")
    for number, cell in enumerate(cells):
        markers = [*find_metadata_tags(cell.metadata), *find_comment_markers(cell.source)]
        if ("skip", True) in markers or ("check", False) in markers:
            yield f"Cell {number} is marked so that its output goes unchecked"
        if cell.execution_count is None and cell.source.strip():
            yield f"Cell {number} was never run, so its output goes unchecked"
        if any(WIDGET_VIEW in output.get("data", {}) for output in cell.outputs):
            yield f"Cell {number} stores a widget view"


@pytest.hookimpl(wrapper=True)
def pytest_make_collect_report(collector):
    report = yield
    if isinstance(collector, IPyNbFile) and report.passed:
        faults = list(notebook_faults(collector.path))
        if faults:
            advice = f"Run: python tools/refresh_notebooks.py {collector.nodeid}"
            return pytest.CollectReport(report.nodeid, "failed", "\n".join([*faults, advice]), [])
    return refuse_skip(report, collector.config)


@pytest.hookimpl(wrapper=True, tryfirst=True)
def pytest_runtest_makereport(item):
    return refuse_skip((yield), item.config)


def refuse_skip(report, config):
    if report.skipped and config.option.no_skips and not hasattr(report, "wasxfail"):
        report.outcome = "failed"
        report.longrepr = f"--no-skips is set. {report.longrepr[2]}"
    return report

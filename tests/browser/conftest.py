"""One JupyterLab for all browser tests, started as a learner starts it.

Ask for `lab`, and see tools/lab_driver.py for what it can do:

    notebook = lab.open("03_trumps")  # Or lab.scratch("import cardlib", "cardlib.deal(1)").
    notebook.run_all()
    expect(notebook.run("def legal_cards", my_source)).to_contain_text("passed")

The course folder, `lab.folder`, lasts the whole session, and so does the progress in it.
"""

import sys
from pathlib import Path

import pytest
from playwright.sync_api import expect

sys.path.append(str(Path(__file__).parents[2] / "tools"))
from lab_driver import PATIENCE, Lab, find_chromium

RUNNING = pytest.StashKey[Lab]()

expect.set_options(timeout=PATIENCE * 1000 / 2)


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        if _needs_lab(item):
            item.add_marker(pytest.mark.browser)


@pytest.hookimpl(trylast=True)
def pytest_runtest_teardown(item, nextitem):
    # Playwright keeps an event loop running in this thread, which would break asyncio.run.
    if RUNNING in item.config.stash and not _needs_lab(nextitem):
        item.config.stash[RUNNING].close_browser()


def _needs_lab(item):
    return "session_lab" in getattr(item, "fixturenames", ())


@pytest.fixture(scope="session")
def session_lab(tmp_path_factory, pytestconfig):
    """For a fixture that keeps a notebook open over several tests. It must close it again."""
    chromium = find_chromium()
    if chromium is None:
        pytest.skip("Chromium was not found: install it, or run `playwright install chromium`.")
    with Lab(tmp_path_factory.mktemp("lab"), chromium) as lab:
        pytestconfig.stash[RUNNING] = lab
        yield lab


@pytest.fixture
def lab(session_lab):
    """JupyterLab in the light theme, 1000 pixels wide. Notebooks are closed after the test."""
    session_lab.set_theme("light")
    yield session_lab
    session_lab.close_notebooks()
    assert session_lab.outside_requests == []

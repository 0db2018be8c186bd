"""The built site in Chromium. tools/lite_driver.py says what a visitor can do."""

import subprocess
import sys
from pathlib import Path

import pytest
from playwright.sync_api import expect

TOOLS = Path(__file__).parents[2] / "tools"
sys.path.append(str(TOOLS))
from lab_driver import PATIENCE, find_chromium  # noqa: E402
from lite_driver import Visitor, offline_browser, serve  # noqa: E402
from registry_pyodide import pyodide_folder  # noqa: E402

expect.set_options(timeout=PATIENCE * 1000 / 2)


@pytest.fixture(scope="session")
def pyodide():
    return pyodide_folder()


@pytest.fixture(scope="session")
def build_site():
    def build_site(out, *arguments):
        command = [sys.executable, TOOLS / "build_site.py", out, *arguments]
        result = subprocess.run(command, capture_output=True, text=True)
        assert result.returncode == 0, result.stderr
        return out

    return build_site


@pytest.fixture(scope="session")
def built(tmp_path_factory, build_site, pyodide):
    return build_site(tmp_path_factory.mktemp("site"), "--pyodide", pyodide)


# Not for the session: Playwright keeps an event loop running, which would break asyncio.run.
@pytest.fixture(scope="module")
def browser():
    with offline_browser(find_chromium() or pytest.skip("Chromium was not found.")) as browser:
        yield browser


@pytest.fixture
def arrive(browser, built):
    """Makes visitors, each with a browser profile of their own. None may ask another host."""
    visitors = []
    with serve(built) as site:

        def arrive(**device):
            visitors.append(Visitor(browser, site, **device))
            return visitors[-1]

        yield arrive
        for visitor in visitors:
            visitor.context.close()
    assert [url for visitor in visitors for url in visitor.outside_requests] == []


@pytest.fixture
def visitor(arrive):
    return arrive()

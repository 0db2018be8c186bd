"""Colab's Python and libraries, with cardlib added as a worksheet adds it. Not the live service."""

import json
import re
from pathlib import Path

import nbformat
import pytest
from playwright.sync_api import expect

from cardtutor.cli import main
from cardtutor.exercises import EXERCISES

pytestmark = [pytest.mark.slow, pytest.mark.browser]

ROOT = Path(__file__).parents[2]
# From pip-freeze.txt and os-info.txt in github.com/googlecolab/backend-info, at commit a724079.
PYTHON = "3.13"
PINS = """filelock==3.32.3 ipykernel==6.17.1 ipython==7.34.0 ipywidgets==7.7.1 jinja2==3.1.6
jupyter-client==7.4.9 markupsafe==3.0.3 matplotlib==3.10.0 nbclient==0.10.4 nbformat==5.11.1
notebook==6.5.7 numpy==2.1.3 pillow==11.3.0 pip==24.1.2 pytest==8.4.2 pyzmq==26.2.1
setuptools==75.2.0 tqdm==4.67.3 traitlets==5.7.1 widgetsnbextension==3.6.10"""
EXECUTE = """
import sys, nbclient, nbformat
client = nbclient.NotebookClient(nbformat.read(sys.argv[1], 4), timeout=600)
client.widget_registry = {}  # As in in_a_kernel.py.
nbformat.write(client.execute(), sys.argv[1])
"""
VERDICT = re.compile(r"\b\w+: (?:passed|failed|stopped|not attempted|not checked)")


def verdicts(path):
    cells = nbformat.read(path, 4).cells
    shown = (o.get("data", {}).get("text/plain", "") for c in cells for o in c.get("outputs", []))
    return VERDICT.findall("\n".join(shown))


def test_a_worksheet_the_lessons_and_a_picker(stranger, tmp_path, monkeypatch):
    monkeypatch.syspath_prepend(ROOT / "tools")
    from build_site import build_wheel
    from lab_driver import HOST, PATIENCE, find_chromium
    from lite_driver import offline_browser, serve

    base, micromamba = tmp_path / "python", stranger.program("micromamba")
    stranger.run(micromamba, "create", "-y", "-p", base, "-c", "conda-forge", f"python={PYTHON}")
    programs = stranger.uv_environment(*PINS.split(), python=base / "bin/python")
    stranger.env |= stranger.at_home | {"PATH": f"{programs}:{stranger.env['PATH']}"}

    def installed():
        listed = stranger.run(programs / "python", "-m", "pip", "inspect", PYTHONWARNINGS="ignore")
        packages = json.JSONDecoder().raw_decode(listed)[0]["installed"]
        return {
            (package["metadata"]["name"], package["metadata"]["version"]) for package in packages
        }

    def execute(path):
        stranger.run(programs / "python", "-c", EXECUTE, path)
        return verdicts(path)

    before = installed()
    build_wheel(tmp_path / "site" / "wheels")
    with serve(tmp_path / "site") as site:
        out = stranger.desk / "assignment"
        assert main(["assign", str(out), "--exercises", "category", "--site", site.url]) == 0
        (path,) = out.glob("worksheets/*.ipynb")
        worksheet = nbformat.read(path, 4)
        (answer,) = [cell for cell in worksheet.cells if "def category" in cell.source]
        answer.source = EXERCISES["category"].worked().code
        nbformat.write(worksheet, path)
        assert execute(path) == ["category: passed"]
        site.served.clear()
        assert execute(path) == ["category: passed"]
        assert site.served == []
    assert [name for name, _ in installed() ^ before] == ["cardlib-course"]

    for lesson in sorted((ROOT / "notebooks").glob("*.ipynb")):
        copy = stranger.desk / lesson.name
        copy.write_bytes(lesson.read_bytes())
        assert execute(copy) == verdicts(lesson), lesson.name

    # The classic Notebook has the front end of ipywidgets 7.
    command = (programs / "jupyter-notebook", "--allow-root", "--no-browser", f"--ip={HOST}")
    link = rf"(http://{HOST}:\d+)/\?(token=\w+)\s"
    with (
        stranger.background(*command, f"--port={stranger.free_port()}", until=link) as (_, found),
        offline_browser(find_chromium()) as browser,
    ):
        page = browser.new_page()
        page.set_default_timeout(PATIENCE * 1000)
        page.goto(f"{found[1]}/notebooks/playground.ipynb?{found[2]}")
        page.wait_for_function("window.Jupyter?.notebook?.kernel?.widget_manager")
        # The manager wipes any widget that is shown before it has finished starting.
        page.evaluate("Jupyter.notebook.kernel.widget_manager._loadFromKernel().then(() => {})")
        page.evaluate("Jupyter.notebook.execute_all_cells()")
        hand = page.locator(".code_cell", has_text="ui.hand_picker()").locator(".output")
        for name in "Clear", "king of spades", "ace of diamonds", "two of clubs":
            hand.get_by_role("button", name=name, exact=True).click()
        expect(hand).to_contain_text("High card A-K-2", timeout=PATIENCE * 1000)

"""Every lesson runs to its end on JupyterLite, and fetches no more than it needs.

Python takes longer to start than most lessons take to run, so those with the same needs share one.
"""

import re
from pathlib import Path

import nbformat
import pytest
from lite_driver import Visitor, serve
from playwright.sync_api import expect

pytestmark = [pytest.mark.slow, pytest.mark.browser]

LESSONS = sorted((Path(__file__).parents[2] / "notebooks").glob("*.ipynb"))
VERDICT = re.compile(r"\b\w+: (?:passed|failed|stopped|not attempted|not checked)")
CHART = r"\b(bar|line)_chart\(|import matplotlib"
NEEDED_BY = {
    "matplotlib": CHART,
    "numpy": rf"{CHART}|import .*\b(odds|numpy)\b",
    "pytest": "^import pytest",
}


def code_cells(notebook):
    return [cell for cell in notebook.cells if cell.cell_type == "code" and cell.source.strip()]


def text(cell):
    return "".join(o.get("text") or o.get("data", {}).get("text/plain", "") for o in cell.outputs)


def needs(lesson):
    code = "\n".join(cell.source for cell in code_cells(nbformat.read(lesson, 4)))
    return [name for name, sign in NEEDED_BY.items() if re.search(sign, code, re.MULTILINE)]


@pytest.fixture(scope="module")
def open_lesson(browser, built):
    """Follows a page's link, or puts the site's copy in the notebook that is running already."""
    running = {}
    with serve(built) as site:

        def open_lesson(lesson):
            if running.get("needs") == needs(lesson):
                running["notebook"].run_new("%reset -f")
                running["notebook"].take_cells_of(lesson.name)
                return running["visitor"], running["notebook"]
            if running:
                running["visitor"].context.close()
                running.clear()
            site.served.clear()
            visitor = Visitor(browser, site)
            running["visitor"] = visitor
            visitor.page.goto(f"{site.url}{lesson.stem}.html")
            visitor.page.get_by_role("link", name="run this lesson in your browser").click()
            running.update(notebook=visitor.notebook(), needs=needs(lesson))
            return visitor, running["notebook"]

        yield open_lesson


@pytest.mark.parametrize("lesson", sorted(LESSONS, key=needs), ids=lambda path: path.stem)
def test_a_lesson_runs_to_its_end(open_lesson, lesson):
    stored = code_cells(nbformat.read(lesson, 4))
    visitor, notebook = open_lesson(lesson)
    given = code_cells(notebook.content())
    assert [(cell.source, cell.outputs) for cell in given] == [(c.source, []) for c in stored]

    notebook.run_all()
    assert notebook.errors() == []
    ran = code_cells(notebook.content())
    assert all(cell.execution_count for cell in ran)
    for here, native in zip(ran, stored, strict=True):
        assert VERDICT.findall(text(here)) == VERDICT.findall(text(native)), here.source
        assert not [o.text for o in here.outputs if o.get("name") == "stderr"], here.source
        # The tests' Pyodide has no matplotlib, so each chart must say why it is missing.
        if any("image/png" in output.get("data", {}) for output in native.outputs):
            index = [cell.id for cell in notebook.content().cells].index(here.id)
            expect(notebook.output(index), here.source).to_contain_text("matplotlib")
    assert "model not found" not in notebook.root.inner_text()

    fetched = {path.name.partition("-")[0] for path in visitor.site.served}
    assert fetched & NEEDED_BY.keys() <= set(needs(lesson))
    assert ("matplotlib" in fetched) == ("matplotlib" in needs(lesson))
    assert visitor.outside_requests == []

"""Every lesson runs to its end on JupyterLite, and fetches no more than it needs."""

import re
from pathlib import Path

import nbformat
import pytest

pytestmark = [pytest.mark.slow, pytest.mark.browser]

LESSONS = sorted((Path(__file__).parents[2] / "notebooks").glob("*.ipynb"))
NO_MATPLOTLIB = "matplotlib could not be fetched"
VERDICT = re.compile(r"\b\w+: (?:passed|failed|stopped|not attempted|not checked)")


def code_cells(notebook):
    return [cell for cell in notebook.cells if cell.cell_type == "code" and cell.source.strip()]


def text(cell):
    return "".join(o.get("text") or o.get("data", {}).get("text/plain", "") for o in cell.outputs)


@pytest.mark.parametrize("lesson", LESSONS, ids=lambda path: path.stem)
def test_a_lesson_runs_to_its_end(visitor, lesson):
    stored = code_cells(nbformat.read(lesson, 4))
    code = "\n".join(cell.source for cell in stored)
    visitor.page.goto(f"{visitor.site.url}{lesson.stem}.html")
    visitor.page.get_by_role("link", name="run this lesson in your browser").click()
    notebook = visitor.notebook()
    given = code_cells(notebook.content())
    assert [(cell.source, cell.outputs) for cell in given] == [(c.source, []) for c in stored]

    if re.search(r"^(import|from) matplotlib", code, re.MULTILINE):
        # The tests' Pyodide has no matplotlib, so the reader's own charts cannot be drawn.
        for cell in stored:
            notebook.run([c.id for c in notebook.content().cells].index(cell.id))
        drawing = [c for c in code_cells(notebook.content()) if "error" in str(c.outputs)]
        assert drawing
        for error in notebook.errors():
            assert NO_MATPLOTLIB in error or "NameError" in error
        return

    notebook.run_all()
    assert notebook.errors() == []
    ran = code_cells(notebook.content())
    assert all(cell.execution_count for cell in ran)
    for here, native in zip(ran, stored, strict=True):
        assert VERDICT.findall(text(here)) == VERDICT.findall(text(native)), here.source
        assert not [o.text for o in here.outputs if o.get("name") == "stderr"], here.source
        if re.search(r"\b(bar|line)_chart\(", here.source) and native.outputs:
            assert "matplotlib" in str(here.outputs), here.source
    assert "model not found" not in notebook.root.inner_text()

    fetched = {path.name.partition("-")[0] for path in visitor.site.served}
    assert ("matplotlib" in fetched) == bool(re.search(r"\b(bar|line)_chart\(", code))
    assert ("numpy" in fetched) == bool(re.search(r"import .*\b(odds|numpy)\b", code))

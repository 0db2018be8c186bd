"""Every lesson runs to its end on JupyterLite, draws its charts, and fetches no more than it needs.

Python takes longer to start than most lessons take to run, so those with the same needs share one.
"""

import base64
import io
import json
import re
from pathlib import Path

import nbformat
import pytest
from lite_driver import TABLET, Visitor, serve
from PIL import Image
from playwright.sync_api import expect

from cardtutor.exercises import EXERCISES

pytestmark = [pytest.mark.slow, pytest.mark.browser]

LESSONS = sorted((Path(__file__).parents[2] / "notebooks").glob("*.ipynb"))
VERDICT = re.compile(r"\b\w+: (?:passed|failed|stopped|not attempted|not checked)")
CHART = r"\b(bar|line)_chart\(|import matplotlib"
CHART_IMAGE = ".jp-RenderedImage img"
NEEDED_BY = {
    "matplotlib": CHART,
    "numpy": rf"{CHART}|import .*\b(odds|numpy)\b",
    "pytest": "^import pytest",
}


def code_cells(notebook):
    return [cell for cell in notebook.cells if cell.cell_type == "code" and cell.source.strip()]


def text(cell):
    return "".join(o.get("text") or o.get("data", {}).get("text/plain", "") for o in cell.outputs)


def charts_in(cell):
    return sum("image/png" in output.get("data", {}) for output in cell.outputs)


def picture(image):
    header, _, encoded = image.get_attribute("src").partition(",")
    assert header == "data:image/png;base64"
    return Image.open(io.BytesIO(base64.b64decode(encoded, validate=True))).convert("RGB")


def expect_charts(output, count):
    """Each is shown by the browser, and has colour in it: a bar or a line, not bare axes."""
    images = output.locator(CHART_IMAGE)
    expect(images).to_have_count(count)
    for image in images.all():
        drawn = picture(image)
        expect(image).to_have_js_property("naturalWidth", drawn.width)
        _, most_saturated = drawn.convert("HSV").getchannel("S").getextrema()
        assert most_saturated > 64


def schema_errors(notebook):
    """Of the file as it is stored. nbformat's own `validate` would mend some faults first."""
    stored = """async path => JSON.stringify(
        (await jupyterapp.serviceManager.contents.get(path, {content: true})).content)"""
    content = json.loads(notebook.page.evaluate(stored, notebook.path.as_posix()))
    return [error.message[:200] for error in nbformat.validator.iter_validate(content)]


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
        if charts_in(native):
            index = [cell.id for cell in notebook.content().cells].index(here.id)
            expect_charts(notebook.output(index), charts_in(native))
    assert "model not found" not in notebook.root.inner_text()
    notebook.wait_until_saved()
    assert schema_errors(notebook) == []

    fetched = {path.name.partition("-")[0] for path in visitor.site.served}
    assert fetched & NEEDED_BY.keys() <= set(needs(lesson))
    assert ("matplotlib" in fetched) == ("matplotlib" in needs(lesson))
    assert visitor.outside_requests == []


def test_the_live_chart_follows_a_finger_and_a_readers_chart_is_checked(arrive):
    visitor = arrive(**TABLET)
    notebook = visitor.open("06_how_rare")
    notebook.run_all()
    live = notebook.output("SelectionSlider")
    expect_charts(live, 1)
    before = live.locator(CHART_IMAGE).get_attribute("src")
    handle = live.locator(".noUi-handle")
    visitor.drag_by_touch(handle, live.locator(".noUi-base").bounding_box()["width"] * 2 / 7)
    expect(live.locator(".widget-readout")).to_have_text("1000")
    expect(live.locator(CHART_IMAGE)).not_to_have_attribute("src", before)
    expect_charts(live, 1)

    answer = EXERCISES["chart_chances"].worked().code
    report = notebook.run("def chart_chances", f'{answer}\ncheck("chart_chances", chart_chances)')
    expect(report).to_contain_text("✓ chart_chances")
    expect_charts(notebook.run("SUITS_HELD ="), 1)
    notebook.wait_until_saved()
    assert schema_errors(notebook) == []

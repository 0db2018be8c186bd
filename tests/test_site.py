import subprocess
import sys
from pathlib import Path

import nbformat
import pytest
from bs4 import BeautifulSoup
from playwright.sync_api import sync_playwright

ROOT = Path(__file__).parents[1]
LESSONS = sorted((ROOT / "notebooks").glob("*.ipynb"))
PAGES = [f"{lesson.stem}.html" for lesson in LESSONS]
BROKEN_HANDS = """[...document.querySelectorAll(".output_html b + span")]
    .map(row => [...row.querySelectorAll("img")])
    .filter(cards => cards.length <= 5 && new Set(cards.map(card => card.y)).size > 1)
    .map(cards => cards.map(card => card.alt))"""


def build(*args):
    command = [sys.executable, ROOT / "tools" / "build_site.py", *args]
    return subprocess.run(command, capture_output=True, text=True)


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    out = tmp_path_factory.mktemp("site")
    result = build(out)
    assert result.returncode == 0, result.stderr
    return {
        path.name: (path, BeautifulSoup(path.read_bytes(), "html.parser"))
        for path in out.glob("*.html")
    }


def links(page, selector):
    return [link["href"] for link in page.select(selector)]


def test_contents_previous_and_next_follow_the_lessons(site):
    assert links(site["index.html"][1], ".contents > li > a") == PAGES
    assert [link for name in PAGES for link in links(site[name][1], "[rel=next]")] == PAGES[1:]
    assert [link for name in PAGES for link in links(site[name][1], "[rel=prev]")] == PAGES[:-1]


@pytest.mark.parametrize("lesson", LESSONS, ids=lambda path: path.stem)
def test_a_page_has_its_pictures_and_closed_folds_and_no_script(site, lesson):
    _, page = site[f"{lesson.stem}.html"]
    cells = nbformat.read(lesson, 4).cells
    prose = "".join(cell.source for cell in cells if cell.cell_type == "markdown")
    assert len(page.select(".text_cell details:not([open])")) == prose.count("<details")
    assert not any("```" in fold.get_text() for fold in page.select(".text_cell details"))
    folded = [cell for cell in cells if cell.metadata.get("jupyter", {}).get("source_hidden")]
    assert len(page.select("details:not([open]) > .input")) == len(folded)
    shown = [output.get("data", {}) for cell in cells for output in cell.get("outputs", [])]
    drawn = [data for data in shown if data.keys() & {"text/html", "image/png"}]
    assert len(page.select(".output_html, .output_png")) == len(drawn) > 0
    assert not page.select("script, iframe, img:not([alt]), img:not([src^='data:'])")
    assert not page.select("img[alt^='No description']")  # What nbconvert puts for no alt text.
    assert not any(".ipynb" in link for link in links(page, "a[href]"))


@pytest.mark.browser
def test_every_page_fits_a_phone_and_asks_no_other_host(site, monkeypatch):
    monkeypatch.syspath_prepend(ROOT / "tools")
    from lab_driver import find_chromium

    chromium = find_chromium() or pytest.skip("Chromium was not found.")
    requested = []
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium)
        page = browser.new_page(viewport={"width": 360, "height": 740})
        page.on("request", lambda request: requested.append(request.url))
        for name, (path, _) in site.items():
            page.goto(path.as_uri())
            page.evaluate("document.querySelectorAll('details').forEach(d => d.open = true)")
            assert page.evaluate("document.documentElement.scrollWidth") <= 360, name
            assert page.evaluate("[...document.images].every(i => i.naturalWidth)"), name
            assert page.evaluate(BROKEN_HANDS) == [], name
    assert {url.partition(":")[0] for url in requested} - {"data"} == {"file"}


def test_a_broken_link_stops_the_build(tmp_path):
    text = "# A b\n[fine](a.ipynb#A-b) [gone](b.ipynb) [renamed](#C)"
    cell = nbformat.v4.new_markdown_cell(text)
    nbformat.write(nbformat.v4.new_notebook(cells=[cell]), tmp_path / "a.ipynb")
    result = build(tmp_path / "out", "--notebooks", tmp_path)
    assert result.stderr == "These links lead nowhere:\n  a.html: b.ipynb\n  a.html: #C\n"
    assert not (tmp_path / "out").exists()


def test_another_sites_folder_is_left_alone(tmp_path):
    (tmp_path / "index.html").write_bytes(b"mine")
    assert "holds other files" in build(tmp_path).stderr
    assert (tmp_path / "index.html").read_bytes() == b"mine"

import re
from pathlib import Path

import nbformat
import pytest
import site_pages
from bs4 import BeautifulSoup

from cardtutor.exercises import EXERCISES

ROOT = Path(__file__).parents[2]
LESSONS = sorted((ROOT / "notebooks").glob("*.ipynb"))
PAGES = [f"{lesson.stem}.html" for lesson in LESSONS]
BROKEN_HANDS = """[...document.querySelectorAll(".output_html b + span")]
    .map(row => [...row.querySelectorAll("img")])
    .filter(cards => cards.length <= 5 && new Set(cards.map(card => card.y)).size > 1)
    .map(cards => cards.map(card => card.alt))"""


OFF_THE_CLOTH = """[...document.querySelectorAll(".output_html img")].filter(card => {
        const cloth = card.parentElement.closest(".output_html [style*=background]");
        if (!cloth) return false;
        const [inner, outer] = [card, cloth].map(node => node.getBoundingClientRect());
        return inner.left < outer.left || inner.right > outer.right;
    }).map(card => card.alt)"""
SHRUNK = """[...document.querySelectorAll(".output_area img")]
    .map(image => [image.alt, image.width, image.currentSrc === image.src
        && Number(image.getAttribute("width")) || image.naturalWidth])
    .filter(([_, shown, drawn]) => shown < 0.6 * drawn)"""
CUT_OFF = """[...document.querySelectorAll(".wide, .output_html")]
    .filter(box => box.scrollWidth > box.clientWidth)
    .map(box => box.innerText)"""


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    out = tmp_path_factory.mktemp("site")
    for name, text in site_pages.render(LESSONS).items():
        (out / name).write_text(text, encoding="utf-8")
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
    assert not any(".ipynb" in link for link in links(page, "a[href]:not([href^=try])"))
    assert set(links(page, "a[href^=try]")) == {f"try/lab/index.html?path={lesson.name}"}


@pytest.mark.parametrize("lesson", LESSONS, ids=lambda path: path.stem)
def test_every_prediction_has_its_answer_behind_a_fold(site, lesson):
    _, page = site[f"{lesson.stem}.html"]
    for cell in page.select(".code_cell"):
        asked = re.findall(r'predict\("(\w+)"\)', cell.select_one(".input").get_text())
        folds = cell.select("details.answer:not([open])")
        for name, fold in zip(asked, folds, strict=True):
            assert EXERCISES[name].worked().why[0].replace("`", "") in fold.get_text()


def test_an_answer_names_its_cards_in_words(site):
    fold = site["00_start_here.html"][1].select_one(".answer b")
    assert fold.get_text() == "Pick: the five of spades, the seven of spades."


@pytest.mark.slow
@pytest.mark.browser
def test_every_page_fits_a_phone_and_asks_no_other_host(site, browser):
    requested = []
    page = browser.new_page(viewport={"width": 360, "height": 740})
    page.on("request", lambda request: requested.append(request.url))
    for name, (path, _) in site.items():
        page.goto(path.as_uri())
        page.evaluate("document.querySelectorAll('details').forEach(d => d.open = true)")
        assert page.evaluate("document.documentElement.scrollWidth") <= 360, name
        assert page.evaluate("[...document.images].every(i => i.naturalWidth)"), name
        for faults in BROKEN_HANDS, OFF_THE_CLOTH, SHRUNK, CUT_OFF:
            assert page.evaluate(faults) == [], name
    assert {url.partition(":")[0] for url in requested} - {"data"} == {"file"}

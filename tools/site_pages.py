"""The lessons, with their stored outputs, as pages that need no script and no other host."""

import base64
import io
import re
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import quote, unquote, urlsplit

import nbformat
from bs4 import BeautifulSoup, Tag
from jinja2 import Environment, FileSystemLoader
from nbconvert import HTMLExporter
from PIL import Image
from pygments.formatters import HtmlFormatter

from cardlib.cards import Card
from cardlib.ui.faces import spoken
from cardtutor.checker.kinds.prediction import Prediction
from cardtutor.exercises import EXERCISES

THEME = Path(__file__).with_name("site")
STYLE_SHEET = "course.css"
SMALLEST_SCALE = 0.65
COLUMNS_ON_A_PHONE = 4
TEMPLATES = Environment(loader=FileSystemLoader(THEME), autoescape=True)


@dataclass(frozen=True)
class Page:
    lesson: Path
    body: BeautifulSoup

    @property
    def name(self) -> str:
        return f"{self.lesson.stem}.html"

    @property
    def live(self) -> str:
        """The link that opens this lesson in JupyterLite."""
        return f"try/lab/index.html?path={quote(self.lesson.name)}"

    @property
    def title(self) -> str:
        return self.body.h1.get_text().strip(" ¶") if self.body.h1 else self.name

    @property
    def ids(self) -> set[str]:
        return {unquote(str(element["id"])) for element in self.body.select("[id]")}


def convert(lesson: Path, exporter: HTMLExporter) -> Page:
    notebook = nbformat.read(lesson, as_version=4)
    body = BeautifulSoup(exporter.from_notebook_node(notebook)[0], "html.parser")
    page = Page(lesson, body)
    code_cells = (cell for cell in notebook.cells if cell.cell_type == "code")
    for cell, code in zip(code_cells, body.select(".code_cell > .input"), strict=True):
        for name in re.findall(r"""^predict\(["'](\w+)["']\)""", cell.source, re.MULTILINE):
            if isinstance(prediction := EXERCISES.get(name), Prediction) and code.parent:
                code.parent.append(answer_fold(prediction))
        if cell.metadata.get("jupyter", {}).get("source_hidden"):
            fold = code.wrap(body.new_tag("details"))
            fold.insert(0, body.new_tag("summary", string="Folded code"))
    for invitation in body.select(".output_html i"):
        if invitation.get_text().startswith("Run this cell"):
            words = invitation.get_text().replace("this cell", "this lesson", 1)
            invitation.replace_with(body.new_tag("a", href=page.live, string=words))
    for script in body.select("script"):  # Those in stored outputs are meant for JupyterLab.
        script.decompose()
    for chart in body.select(".output_png img"):
        keep_readable(chart)
    for table in body.select("table"):  # A wide table scrolls; the page does not.
        table.wrap(body.new_tag("div", attrs={"class": "wide"}))
        mark_if_long_and_low(table)
    return page


def mark_if_long_and_low(table: Tag) -> None:
    """On a phone, the style sheet turns a table of two long rows into two columns."""
    columns = len(table.select("thead th"))
    if len(table.select("tr")) == 2 and columns > COLUMNS_ON_A_PHONE:
        table["class"] = "long-and-low"
        table["style"] = f"--columns:{columns}"


def keep_readable(chart: Tag) -> None:
    """On a phone, a chart that would shrink too far scrolls sideways instead."""
    png = base64.b64decode(str(chart["src"]).partition(",")[2])
    width = float(str(chart.get("width") or Image.open(io.BytesIO(png)).width))
    chart["style"] = f"min-width:{SMALLEST_SCALE * width:.0f}px"


def answer_fold(prediction: Prediction) -> Tag:
    right = [
        f"the {spoken(Card(pick))}" if prediction.picks_cards else pick for pick in prediction.right
    ]
    why = " ".join(prediction.worked().why).split("`")  # Every other piece is code.
    fold = TEMPLATES.get_template("answer.j2").render(right=right, why=why)
    return BeautifulSoup(fold, "html.parser")


def relink(pages: list[Page]) -> None:
    """Point links between notebooks at their pages, and refuse any link that leads nowhere."""
    targets = {page.name: page.ids for page in pages}
    broken = []
    for page in pages:
        for link in page.body.select("a[href]"):
            url = urlsplit(str(link["href"]))
            if url.scheme or link["href"] == page.live:
                continue
            name = url.path.removeprefix("./").replace(".ipynb", ".html") or page.name
            if name not in targets or (url.fragment and unquote(url.fragment) not in targets[name]):
                broken.append(f"{page.name}: {link['href']}")
            link["href"] = url._replace(path=name).geturl()
    if broken:
        raise ValueError("\n  ".join(["These links lead nowhere:", *broken]))


def style_sheet() -> str:
    light, dark = (
        HtmlFormatter(style=style, nobackground=True).get_style_defs(".highlight")
        for style in ("xcode", "github-dark")
    )
    ours = (THEME / STYLE_SHEET).read_text(encoding="utf-8")
    return (
        f"@media not (prefers-color-scheme: dark) {{\n{light}\n}}\n"
        f"@media (prefers-color-scheme: dark) {{\n{dark}\n}}\n{ours}"
    )


def render(lessons: list[Path]) -> dict[str, str]:
    """The text of each file, by name."""
    exporter = HTMLExporter(
        template_name="basic", exclude_input_prompt=True, exclude_output_prompt=True
    )
    pages = [convert(path, exporter) for path in lessons]
    relink(pages)
    template = TEMPLATES.get_template("page.j2")
    files = {STYLE_SHEET: style_sheet(), "index.html": template.render(pages=pages)}
    for before, page, after in zip([None, *pages], pages, [*pages[1:], None], strict=False):
        files[page.name] = template.render(page=page, before=before, after=after)
    return files

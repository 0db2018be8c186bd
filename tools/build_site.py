"""Build the lessons, with their stored outputs, as a static site that needs no other host.

python start.py site [OUT]
"""

import argparse
import sys
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import unquote, urlsplit

import nbformat
from bs4 import BeautifulSoup
from jinja2 import Environment, FileSystemLoader
from nbconvert import HTMLExporter
from pygments.formatters import HtmlFormatter

ROOT = Path(__file__).resolve().parents[1]
THEME = ROOT / "tools" / "site"
STYLE_SHEET = "course.css"


@dataclass(frozen=True)
class Page:
    name: str
    body: BeautifulSoup

    @property
    def title(self) -> str:
        return self.body.h1.get_text().strip(" ¶") if self.body.h1 else self.name

    @property
    def ids(self) -> set[str]:
        return {unquote(str(element["id"])) for element in self.body.select("[id]")}


def convert(lesson: Path, exporter: HTMLExporter) -> Page:
    notebook = nbformat.read(lesson, as_version=4)
    body = BeautifulSoup(exporter.from_notebook_node(notebook)[0], "html.parser")
    code_cells = (cell for cell in notebook.cells if cell.cell_type == "code")
    for cell, code in zip(code_cells, body.select(".code_cell > .input"), strict=True):
        if cell.metadata.get("jupyter", {}).get("source_hidden"):
            fold = code.wrap(body.new_tag("details"))
            fold.insert(0, body.new_tag("summary", string="Folded code"))
    for script in body.select("script"):  # Those in stored outputs are meant for JupyterLab.
        script.decompose()
    for table in body.select("table"):  # A wide table scrolls; the page does not.
        table.wrap(body.new_tag("div", attrs={"class": "wide"}))
    return Page(f"{lesson.stem}.html", body)


def relink(pages: list[Page]) -> None:
    """Point links between notebooks at their pages, and refuse any link that leads nowhere."""
    targets = {page.name: page.ids for page in pages}
    broken = []
    for page in pages:
        for link in page.body.select("a[href]"):
            url = urlsplit(str(link["href"]))
            if url.scheme:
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


def build(notebooks: Path, out: Path) -> list[Page]:
    if out.exists() and any(out.iterdir()) and not (out / STYLE_SHEET).exists():
        raise ValueError(f"{out} holds other files. Name a new or empty folder.")
    exporter = HTMLExporter(
        template_name="basic", exclude_input_prompt=True, exclude_output_prompt=True
    )
    pages = [convert(path, exporter) for path in sorted(notebooks.glob("[!.]*.ipynb"))]
    relink(pages)
    template = Environment(loader=FileSystemLoader(THEME), autoescape=True).get_template("page.j2")
    files = {STYLE_SHEET: style_sheet(), "index.html": template.render(pages=pages)}
    for before, page, after in zip([None, *pages], pages, [*pages[1:], None], strict=False):
        files[page.name] = template.render(page=page, before=before, after=after)
    out.mkdir(parents=True, exist_ok=True)
    for name, text in files.items():
        (out / name).write_text(text, encoding="utf-8", newline="\n")
    return pages


def main() -> None:
    parser = argparse.ArgumentParser(description="Build the course as a static site.")
    parser.add_argument("out", nargs="?", type=Path, default=ROOT / "site", help="default: site/")
    parser.add_argument("--notebooks", type=Path, default=ROOT / "notebooks", metavar="DIR")
    args = parser.parse_args()
    try:
        pages = build(args.notebooks, args.out)
    except (ValueError, OSError) as error:
        sys.exit(str(error))
    print(f"Built {len(pages)} pages. Open {(args.out / 'index.html').resolve().as_uri()}")


if __name__ == "__main__":
    main()

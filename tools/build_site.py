"""Build the site: pages to read, the wheel, and in try/ the course that runs in a browser.

python start.py site [OUT] [--pyodide PATH]
"""

import argparse
import shutil
import sys
import tempfile
from pathlib import Path

import site_lite
import site_pages

ROOT = Path(__file__).resolve().parents[1]


def find_lessons(folder: Path) -> list[Path]:
    if not folder.is_dir():
        raise ValueError(f"There is no folder {folder}, so there are no lessons to build.")
    if not (lessons := sorted(folder.glob("[!.]*.ipynb"))):
        raise ValueError(f"There are no notebooks in {folder}.")
    return lessons


def build_wheel(folder: Path) -> Path:
    """The wheel, beside a page that pip's --find-links can read."""
    site_lite.run_tool("hatchling", "build", "--target=wheel", f"--directory={folder}", cwd=ROOT)
    (wheel,) = folder.glob("*.whl")
    page = site_pages.TEMPLATES.get_template("wheels.j2").render(wheel=wheel.name)
    (folder / "index.html").write_text(page, encoding="utf-8")
    return wheel


def build(lessons: list[Path], out: Path, pyodide: Path | None = None) -> None:
    """An earlier site in `out` is touched only when the new one is complete."""
    if out.exists() and any(out.iterdir()) and not (out / site_pages.STYLE_SHEET).exists():
        raise ValueError(f"{out} holds other files. Name a new or empty folder.")
    with tempfile.TemporaryDirectory() as scratch:
        draft = Path(scratch, "site")
        draft.mkdir()
        hosted = site_lite.open_pyodide(pyodide, Path(scratch)) if pyodide else None
        for name, text in site_pages.render(lessons).items():
            (draft / name).write_text(text, encoding="utf-8", newline="\n")
        site_lite.build(lessons, build_wheel(draft / "wheels"), draft / "try", hosted)
        if (out / "try" / "jupyter-lite.json").exists():
            shutil.rmtree(out / "try")
        shutil.copytree(draft, out, dirs_exist_ok=True)


def main() -> None:
    parser = argparse.ArgumentParser(description="Build the course as a static site.")
    parser.add_argument("out", nargs="?", type=Path, default=ROOT / "site", help="default: site/")
    parser.add_argument("--notebooks", type=Path, default=ROOT / "notebooks", metavar="DIR")
    parser.add_argument(
        "--pyodide",
        type=Path,
        metavar="PATH",
        help=f"host Pyodide with the site: its {site_lite.RELEASE}, or that unpacked",
    )
    args = parser.parse_args()
    try:
        lessons = find_lessons(args.notebooks)
        build(lessons, args.out, args.pyodide)
    except (ValueError, OSError) as error:
        sys.exit(str(error))
    out = args.out.resolve()
    print(f"Built {len(lessons)} pages. Open {(out / 'index.html').as_uri()}")
    print("The course in try/ needs a web server. To try it at http://localhost:8000/, run:")
    print(f'  python -m http.server --bind 127.0.0.1 --directory "{out}"')


if __name__ == "__main__":
    main()

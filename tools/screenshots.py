"""Run notebooks in real JupyterLab and save them page by page, in the light and dark themes.

python tools/screenshots.py OUT NOTEBOOK [NOTEBOOK ...]
"""

import argparse
import shutil
import sys
import tempfile
from pathlib import Path

from lab_driver import Lab, Notebook, find_chromium
from playwright.sync_api import Locator

OVERLAP = 60  # Pixels, so that no line is only ever seen cut in half.
NEXT_PAGE = """(view, overlap) => {
    const last = [...view.querySelectorAll(".jp-Cell")].at(-1);
    const hidden = last.getBoundingClientRect().bottom - view.getBoundingClientRect().bottom;
    const room = view.scrollHeight - view.clientHeight - view.scrollTop;
    return Math.min(hidden, room) > 1 ? view.scrollTop + view.clientHeight - overlap : null;
}"""
TOO_WIDE = """root => [...root.querySelectorAll(".jp-OutputArea-output, .jp-MarkdownOutput")]
    .filter(node => node.scrollWidth > node.clientWidth + 1)
    .map(node => node.innerText.trim().slice(0, 60))"""


def save_pages(notebook: Notebook, out: Path, theme: str) -> list[Path]:
    for old in out.glob(f"{notebook.path.stem}-{theme}-[0-9][0-9].png"):
        old.unlink()
    view = notebook.root.locator(".jp-WindowedPanel-outer")
    notebook.output(0)  # Takes JupyterLab's mind off the last cell that ran.
    pages: list[Path] = []
    top: int | None = 0
    while top is not None:
        scroll_to(view, top)
        pages.append(out / f"{notebook.path.stem}-{theme}-{len(pages) + 1:02}.png")
        view.screenshot(path=pages[-1])
        top = view.evaluate(NEXT_PAGE, OVERLAP)
    return pages


def scroll_to(view: Locator, top: int) -> None:
    """Insist, because JupyterLab scrolls back while outputs are still growing."""
    for _ in range(20):
        reached = view.evaluate("(view, top) => (view.scrollTo(0, top), view.scrollTop)", top)
        view.page.wait_for_timeout(400)
        if abs(view.evaluate("view => view.scrollTop") - reached) < OVERLAP / 2:
            return
    raise RuntimeError("The notebook would not hold still.")


def photograph(lab: Lab, path: Path, args: argparse.Namespace) -> bool:
    """Save one notebook's pages. Return whether it ran without an exception."""
    shutil.copyfile(path, lab.folder / path.name)
    notebook = lab.open(path.name)
    if not args.stored:
        notebook.run_all()
    for theme in [args.theme] if args.theme else ["light", "dark"]:
        lab.set_theme(theme)
        if args.unfold:
            notebook.root.locator("details").evaluate_all("all => all.forEach(d => d.open = true)")
        print(*save_pages(notebook, args.out, theme), sep="\n", flush=True)
    for text in notebook.root.evaluate(TOO_WIDE):
        print(f"{path.name}: scrolls sideways: {text!a}", file=sys.stderr)
    errors = notebook.errors()
    for error in errors:
        print(f"{path.name}: {error}", file=sys.stderr)
    lab.close_notebooks()
    return not errors


def main() -> int:
    parser = argparse.ArgumentParser(description="Save notebooks as JupyterLab shows them.")
    parser.add_argument("out", type=Path, metavar="OUT", help="the folder for the pictures")
    parser.add_argument("notebooks", type=Path, nargs="+", metavar="NOTEBOOK")
    parser.add_argument("--theme", choices=["light", "dark"], help="default: both")
    parser.add_argument("--stored", action="store_true", help="show stored outputs; run nothing")
    parser.add_argument("--unfold", action="store_true", help="open every fold")
    parser.add_argument("--sidebar", action="store_true", help="keep the file browser open")
    parser.add_argument("--width", type=int, default=1000, help="of the window (default: 1000)")
    parser.add_argument("--height", type=int, default=1500, help="of the window (default: 1500)")
    args = parser.parse_args()
    if args.out.suffix == ".ipynb":
        parser.error("the folder for the pictures comes first")
    if missing := [str(path) for path in args.notebooks if not path.is_file()]:
        parser.error(f"no such notebook: {', '.join(missing)}")
    if not (chromium := find_chromium()):
        parser.error("Chromium was not found: install it, or run `playwright install chromium`")
    args.out.mkdir(parents=True, exist_ok=True)
    with (
        tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as home,
        Lab(Path(home), chromium, width=args.width, height=args.height) as lab,
    ):
        if not args.sidebar:
            lab.hide_sidebar()
        ran = [photograph(lab, path, args) for path in args.notebooks]
    return int(not all(ran))


if __name__ == "__main__":
    sys.exit(main())

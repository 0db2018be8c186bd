"""A built site in Chromium, served as plain files under a sub-path, for tests and benchmarks."""

import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any

import nbformat
from lab_driver import HOST, PATIENCE, Notebook
from playwright.sync_api import Browser, Locator, expect, sync_playwright

SUB_PATH = "/class/cards/"
TABLET = {"viewport": {"width": 768, "height": 1024}, "has_touch": True, "is_mobile": True}


class Site(ThreadingHTTPServer):
    """`folder` may be changed, as when a newer build is published."""

    def __init__(self, folder: Path) -> None:
        super().__init__((HOST, 0), Files)
        self.folder, self.url = folder, f"http://{HOST}:{self.server_port}{SUB_PATH}"
        self.served: list[Path] = []
        # Files that match this glob are not found. A Playwright route would miss the requests
        # that JupyterLite's service worker makes.
        self.missing: str | None = None


class Files(SimpleHTTPRequestHandler):
    server: Site

    def translate_path(self, path: str) -> str:
        self.directory = str(self.server.folder)
        inside = path.removeprefix(SUB_PATH[:-1]) if path.startswith(SUB_PATH) else "/nowhere"
        file = super().translate_path(inside)
        if self.server.missing and Path(file).match(self.server.missing):
            return super().translate_path("/nowhere")
        self.server.served.append(Path(file))
        return file

    def log_message(self, *_: object) -> None:
        pass


@contextmanager
def serve(folder: Path) -> Iterator[Site]:
    with Site(folder) as site:
        threading.Thread(target=site.serve_forever, daemon=True).start()
        try:
            yield site
        finally:
            site.shutdown()


@contextmanager
def offline_browser(chromium: str) -> Iterator[Browser]:
    """No name resolves in it, so nothing can leave this machine."""
    flags = ["--no-proxy-server", f"--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE {HOST}"]
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium, args=flags)
        try:
            yield browser
        finally:
            browser.close()


class Visitor:
    """Someone new to the site, with an empty cache and empty storage."""

    def __init__(self, browser: Browser, site: Site, **device: Any) -> None:
        self.site, self.outside_requests = site, list[str]()
        device.setdefault("viewport", {"width": 1000, "height": 900})
        self.context = browser.new_context(**device)
        self.context.set_default_timeout(PATIENCE * 1000)
        self.context.on("request", lambda request: self._note(request.url))
        self.page = self.context.new_page()

    def _note(self, url: str) -> None:
        if url.startswith("http") and not url.startswith(self.site.url.removesuffix(SUB_PATH)):
            self.outside_requests.append(url)

    def follow(self, link: str) -> "LiteNotebook":
        self.page.goto(self.site.url + link)
        return self.notebook()

    def open(self, lesson: str) -> "LiteNotebook":
        return self.follow(f"try/lab/index.html?path={lesson}.ipynb")

    def reload(self) -> "LiteNotebook":
        self.page.reload()
        return self.notebook()

    def notebook(self) -> "LiteNotebook":
        """The notebook in front."""
        return LiteNotebook(self)

    def command(self, name: str, **arguments: Any) -> None:
        run = "async ([name, args]) => { await jupyterapp.commands.execute(name, args) }"
        self.page.evaluate(run, [name, arguments])

    def wait_for_kernel(self) -> None:
        """Until the notebook in front has a kernel, which may still be starting."""
        self.page.wait_for_function(
            "() => window.jupyterapp?.shell.currentWidget?.sessionContext?.session?.kernel",
            polling=50,
        )

    @property
    def python_status(self) -> Locator:
        """The line of the top bar that says what Python is doing."""
        return self.page.locator("#cardlib-python")

    def restart_python(self) -> "LiteNotebook":
        """With the button in the top bar."""
        self.python_status.get_by_role("button", name="Restart Python").click()
        expect(self.python_status).to_contain_text("Python is starting")
        return self.notebook()

    def tap_menu(self, menu: str, *items: str) -> None:
        self.page.locator(".lm-MenuBar").get_by_text(menu, exact=True).tap()
        for item in items:
            self.page.locator(".lm-Menu").get_by_text(item, exact=True).tap()

    def double_tap(self, target: Locator) -> None:
        # Otherwise a tap that came just before would count as the first of the two.
        self.page.wait_for_timeout(1000)
        self._touch(target, ("touchStart", 0), ("touchEnd", 0), ("touchStart", 0), ("touchEnd", 0))

    def drag_by_touch(self, target: Locator, to_the_right: float) -> None:
        moves = [("touchMove", to_the_right * step / 4) for step in range(1, 5)]
        self._touch(target, ("touchStart", 0), *moves, ("touchEnd", 0))

    def _touch(self, target: Locator, *events: tuple[str, float]) -> None:
        """Playwright has only single taps. An event is its type, and pixels right of the target."""
        target.scroll_into_view_if_needed()  # This also waits until it is still.
        box = target.bounding_box()
        assert box is not None
        x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
        chromium = self.context.new_cdp_session(self.page)
        began = time.time()
        for number, (kind, offset) in enumerate(events):
            fingers = [] if kind == "touchEnd" else [{"x": x + offset, "y": y}]
            # Stamped 60 ms apart, so that two taps are a double tap on a busy machine too.
            event = {"type": kind, "touchPoints": fingers, "timestamp": began + 0.06 * number}
            chromium.send("Input.dispatchTouchEvent", event)


class LiteNotebook(Notebook):
    def __init__(self, visitor: Any) -> None:
        self.page, self._lab = visitor.page, visitor
        visitor.wait_for_kernel()
        self._panel = self.page.evaluate_handle("jupyterapp.shell.currentWidget")
        self.path = Path(self._js("panel.context.path"))
        self.root = self.page.locator(f'.jp-NotebookPanel[id="{self._js("panel.id")}"]')
        self.wait_until_idle()

    def content(self) -> Any:
        return nbformat.reads(self._js("panel.model.toString()"), as_version=4)

    def take_cells_of(self, path: str) -> None:
        """Show another file's cells here, with the kernel that is running."""
        take = """async (panel, path) => {
            const file = await jupyterapp.serviceManager.contents.get(path, {content: true});
            const notebook = panel.model.sharedModel;
            const old = notebook.cells.length;
            notebook.insertCells(old, file.content.cells.map(({id, ...cell}) => cell));
            notebook.deleteCellRange(0, old);
        }"""
        self._panel.evaluate(take, path)

    def wait_until_saved(self) -> None:
        """Until it has saved itself, as nobody presses Save."""
        stored = """async panel => {
            const file = await jupyterapp.serviceManager.contents.get(
                panel.context.path, {content: true});
            const gist = ({cells}) => JSON.stringify(cells.map(c => [c.source, c.outputs?.length]));
            return gist(file.content) === gist(panel.model.toJSON()) && !panel.model.dirty;
        }"""
        for _ in range(PATIENCE * 5):
            if self._panel.evaluate(stored):
                return
            self.page.wait_for_timeout(200)
        raise TimeoutError(f"{self.path} did not save itself.")

"""The course in real JupyterLab and Chromium, for browser tests, screenshots and benchmarks."""

import os
import secrets
import shutil
import socket
import subprocess
import sys
import time
from contextlib import ExitStack, suppress
from http.client import HTTPConnection
from pathlib import Path
from typing import Any, Self

import nbformat
import psutil
from playwright.sync_api import Locator, Page, sync_playwright

PATIENCE = 120  # Seconds. Only a broken run waits this long, however busy the machine.
HOST = "127.0.0.1"
KERNELSPEC = {"display_name": "Python 3", "language": "python", "name": "python3"}


def find_chromium() -> str | None:
    """The system's Chromium or Chrome, or else the one from `playwright install chromium`."""
    for name in ("chromium", "chromium-browser", "google-chrome", "chrome"):
        if path := shutil.which(name):
            return path
    with sync_playwright() as playwright:
        path = playwright.chromium.executable_path
    return path if Path(path).exists() else None


class Lab:
    """`cardlib lab` on a new course under `home`, with one browser tab that opens on first use."""

    def __init__(self, home: Path, chromium: str, *, width: int = 1000, height: int = 900) -> None:
        self.folder = home / "course"
        self.outside_requests: list[str] = []
        self.home, self._chromium, self._size = home, chromium, (width, height)
        self._token = secrets.token_hex(16)
        self._browser = ExitStack()
        self._page: Page | None = None
        self._notebooks: list[Notebook] = []

    def __enter__(self) -> Self:
        self.start()
        return self

    def __exit__(self, *_: object) -> None:
        self.stop()

    def start(self) -> None:
        with socket.socket() as probe:
            probe.bind((HOST, 0))
            self._port = probe.getsockname()[1]
        command = [sys.executable, "-m", "cardlib", "lab", str(self.folder), "--no-browser"]
        command += [f"--ip={HOST}", f"--port={self._port}", "--ServerApp.port_retries=0"]
        command += ["--LabApp.expose_app_in_browser=True", "--LabApp.extension_manager=readonly"]
        command += ["--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate"]
        # A bare home folder, and none of the variables that would steer Jupyter away from it.
        # The kernels are a learner's, not the test run's.
        ours = ("JUPYTER", "IPYTHON", "XDG_", "PYTEST_CURRENT_TEST")
        env = {name: value for name, value in os.environ.items() if not name.startswith(ours)}
        env |= {"HOME": str(self.home), "USERPROFILE": str(self.home), "JUPYTER_TOKEN": self._token}
        log = self.home / "lab.log"
        with log.open("ab") as file:
            self._server = subprocess.Popen(
                command, env=env, stdin=subprocess.DEVNULL, stdout=file, stderr=file
            )
        deadline = time.monotonic() + PATIENCE
        while not self._ask("GET", "/api/status"):
            if self._server.poll() is not None or time.monotonic() > deadline:
                self._server.kill()
                said = log.read_text(encoding="utf-8", errors="replace")
                raise RuntimeError(f"JupyterLab did not start:\n{said}")
            time.sleep(0.1)

    def stop(self) -> None:
        """Shut down the browser, the server and its kernels. `start` opens the same course."""
        try:
            self.close_browser()
        finally:
            if self._server.poll() is None:
                kernels = psutil.Process(self._server.pid).children(recursive=True)
                self._ask("POST", "/api/shutdown")
                with suppress(subprocess.TimeoutExpired):
                    self._server.wait(20)
                self._server.kill()
                self._server.wait()
                for process in kernels:
                    with suppress(psutil.NoSuchProcess):
                        process.kill()

    def _ask(self, method: str, path: str) -> bool:
        connection = HTTPConnection(HOST, self._port, timeout=10)
        try:
            connection.request(method, path, headers={"Authorization": f"token {self._token}"})
            return connection.getresponse().status == 200
        except OSError:
            return False
        finally:
            connection.close()

    def address(self, workspace: str = "default") -> str:
        """A link that opens JupyterLab with no document. Each browser tab needs a workspace."""
        return f"http://{HOST}:{self._port}/lab/workspaces/{workspace}?reset&token={self._token}"

    @property
    def page(self) -> Page:
        if self._page is None:
            playwright = self._browser.enter_context(sync_playwright())
            browser = playwright.chromium.launch(executable_path=self._chromium)
            self._browser.callback(browser.close)
            page = browser.new_page(viewport={"width": self._size[0], "height": self._size[1]})
            page.set_default_timeout(PATIENCE * 1000)
            page.on("request", lambda request: self._note(request.url))
            page.goto(self.address())
            page.wait_for_function("() => window.jupyterapp?.restored.then(() => true)")
            page.wait_for_selector("#jupyterlab-splash", state="detached")
            self._page = page
        return self._page

    def _note(self, url: str) -> None:
        if url.startswith("http") and not url.startswith(f"http://{HOST}:{self._port}/"):
            self.outside_requests.append(url)

    def close_browser(self) -> None:
        self._page, self._notebooks = None, []
        self._browser.close()

    def command(self, name: str, **arguments: Any) -> None:
        """Run one of JupyterLab's commands and wait for it."""
        self.page.evaluate(
            "async ([name, args]) => { await jupyterapp.commands.execute(name, args) }",
            [name, arguments],
        )

    def set_theme(self, theme: str) -> None:
        """Switch to "light" or "dark"."""
        name = f"JupyterLab {theme.capitalize()}"
        if self.page.locator("body").get_attribute("data-jp-theme-name") != name:
            self.command("apputils:change-theme", theme=name)
            self.page.wait_for_selector(f'body[data-jp-theme-name="{name}"]', state="attached")
            self.page.wait_for_selector("#jupyterlab-splash", state="detached")

    def hide_sidebar(self) -> None:
        self.page.evaluate("jupyterapp.shell.collapseLeft()")

    def open(self, name: str) -> "Notebook":
        """Open a notebook of the course folder, such as "03_trumps", with its kernel ready."""
        notebook = Notebook(self, name.removesuffix(".ipynb") + ".ipynb")
        self._notebooks.append(notebook)
        return notebook

    def scratch(self, *sources: str) -> "Notebook":
        """Open a new notebook with these code cells, not yet run."""
        cells = [nbformat.v4.new_code_cell(source) for source in sources or [""]]
        path = self.folder / f"scratch-{secrets.token_hex(4)}.ipynb"
        nbformat.write(
            nbformat.v4.new_notebook(cells=cells, metadata={"kernelspec": KERNELSPEC}), path
        )
        return self.open(path.name)

    def close_notebooks(self) -> None:
        while self._notebooks:
            self._notebooks.pop().close()


class Notebook:
    """An open notebook. A cell is named by its index, or by some text in its source.

    Text names the first code cell that has it, or else the first cell of any kind.
    """

    def __init__(self, lab: Lab, name: str) -> None:
        self.path, self.page, self._lab = lab.folder / name, lab.page, lab
        if not self.path.is_file():
            raise FileNotFoundError(f"There is no {name} in the course.")
        self._panel = self.page.evaluate_handle(
            """async path => {
                const panel = await jupyterapp.commands.execute("docmanager:open", {path});
                await Promise.all([panel.context.ready, panel.revealed]);
                await panel.sessionContext.ready;
                return panel;
            }""",
            name,
        )
        self.root = self.page.locator(f'.jp-NotebookPanel[id="{self._js("panel.id")}"]')
        self._bring_to_front()
        self.wait_until_idle()

    def _js(self, expression: str, value: Any = None) -> Any:
        return self._panel.evaluate(f"(panel, value) => {expression}", value)

    def _bring_to_front(self) -> None:
        """A notebook becomes the current one a frame or more after it is shown."""
        self._js("jupyterapp.shell.activateById(panel.id)")
        self._wait_for("jupyterapp.shell.currentWidget === panel")

    def _command(self, name: str) -> None:
        self._bring_to_front()
        self._lab.command(name)

    def _wait_for(self, condition: str) -> None:
        self.page.wait_for_function(f"panel => {condition}", arg=self._panel, polling=50)

    def wait_until_idle(self) -> None:
        self._wait_for('panel.sessionContext.kernelDisplayStatus === "idle"')

    def index(self, cell: int | str) -> int:
        cells = self._js(
            "panel.content.widgets.map(c => [c.model.type, c.model.sharedModel.source])"
        )
        if isinstance(cell, int):
            return range(len(cells))[cell]
        found = [(kind != "code", i) for i, (kind, source) in enumerate(cells) if cell in source]
        if not found:
            raise LookupError(f"No cell of {self.path.name} has {cell!r}.")
        return min(found)[1]

    def source(self, cell: int | str) -> str:
        return str(
            self._js("panel.content.widgets[value].model.sharedModel.source", self.index(cell))
        )

    def output(self, cell: int | str) -> Locator:
        """The cell's output area, scrolled into view."""
        index = self.index(cell)
        self._js("panel.content.scrollToItem(value).catch(() => {})", index)
        return self.root.locator(f'[data-windowed-list-index="{index}"] .jp-Cell-outputArea')

    def set_source(self, cell: int | str, source: str) -> None:
        self._js(
            "panel.content.widgets[value[0]].model.sharedModel.setSource(value[1])",
            [self.index(cell), source],
        )

    def run(self, cell: int | str, source: str | None = None) -> Locator:
        """Run one cell to its end, first giving it a new source if there is one."""
        index = self.index(cell)
        if source is not None:
            self.set_source(index, source)
        self._js("{ panel.content.deselectAll(); panel.content.activeCellIndex = value }", index)
        self._command("notebook:run-cell")
        return self.output(index)

    def run_new(self, source: str) -> Locator:
        """Add a code cell at the end and run it."""
        self._js(
            "{ panel.model.sharedModel.addCell({cell_type: 'code', metadata: {trusted: true}}) }"
        )
        return self.run(-1, source)

    def run_all(self) -> None:
        self._command("notebook:run-all-cells")
        self.wait_until_idle()
        self.wait_for_widgets()

    def wait_for_widgets(self) -> None:
        self._wait_for('!panel.node.textContent.includes("Loading widget...")')

    def errors(self) -> list[str]:
        """The exceptions that cells have raised."""
        outputs = self._js("panel.content.widgets.flatMap(c => c.model.outputs?.toJSON() ?? [])")
        return [f"{o['ename']}: {o['evalue']}" for o in outputs if o["output_type"] == "error"]

    def restart_kernel(self) -> None:
        self._js("panel.sessionContext.restartKernel()")
        self.wait_until_idle()

    def save(self) -> None:
        self._js("panel.context.save()")

    def close(self) -> None:
        """Shut the kernel down and close the tab. The last half second may not be saved."""
        self._js("panel.isDisposed || panel.sessionContext.shutdown()")
        self._js("panel.dispose()")

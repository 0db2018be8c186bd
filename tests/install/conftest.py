"""A stranger's machine: a fresh download, an empty home, and our commands run from outside."""

import csv
import json
import os
import re
import shutil
import socket
import subprocess
import sys
import time
import uuid
from contextlib import contextmanager, suppress
from pathlib import Path
from urllib.parse import urlsplit

import nbformat
import psutil
import pytest
import requests
import websocket
from nbformat.v4 import new_code_cell, new_notebook, new_output

ROOT = Path(__file__).parents[2]
PATIENCE = 180  # Seconds. Only a broken run waits this long.
NOT_SOURCE = (".*", "__pycache__", "build", "dist", "my-course", "site", "cardlib-progress*")
NOT_THEIRS = ("CARDLIB", "JUPYTER", "PYTEST", "PYTHONPATH", "VIRTUAL_ENV", "XDG")


class Jupyter:
    """A client of one running Jupyter server."""

    def __init__(self, base, token):
        self.base, self.headers = base, {"Authorization": f"token {token}"}

    def ask(self, path, body=None, method="POST"):
        method = "GET" if body is None else method
        url = f"{self.base}/{path}"
        reply = requests.request(method, url, json=body, headers=self.headers, timeout=PATIENCE)
        reply.raise_for_status()
        return reply.json() if reply.content else None

    def saves_widgets_as_pictures(self, path):
        data = {"text/html": "cards", "application/vnd.jupyter.widget-view+json": {"model_id": "1"}}
        notebook = new_notebook(cells=[new_code_cell(outputs=[new_output("display_data", data)])])
        self.ask(f"api/contents/{path}", {"type": "notebook", "content": notebook}, "PUT")
        (cell,) = self.ask(f"api/contents/{path}")["content"]["cells"]
        return cell["outputs"][0]["data"] == {"text/html": "cards"}

    def execute(self, notebook, code):
        """What the code prints in that notebook's kernel."""
        session = {"path": notebook, "name": notebook, "type": "notebook"}
        kernel = self.ask("api/sessions", session | {"kernel": {"name": "python3"}})["kernel"]
        url = f"ws{self.base.removeprefix('http')}/api/kernels/{kernel['id']}/channels"
        header = {"msg_id": uuid.uuid4().hex, "msg_type": "execute_request", "version": "5.3"}
        request = {"header": header, "content": {"code": code, "silent": False}}
        channel = websocket.create_connection(url, header=self.headers, timeout=PATIENCE)
        try:
            channel.send(
                json.dumps(request | {"channel": "shell", "parent_header": {}, "metadata": {}})
            )
            printed = ""
            while True:
                message = json.loads(channel.recv())
                if message["parent_header"].get("msg_id") == header["msg_id"]:
                    content = message["content"]
                    assert "traceback" not in content, "\n".join(content["traceback"])
                    printed += content.get("text", "")
                    if content.get("execution_state") == "idle":
                        return printed.strip()
        finally:
            channel.close()


class Stranger:
    connect = Jupyter

    def __init__(self, folder):
        self.desk, self.home = folder / "mon bureau é", folder / "home"
        self.desk.mkdir()
        self.home.mkdir()
        # Installers keep the real home, which holds their settings and caches.
        self.env = {k: v for k, v in os.environ.items() if not k.startswith(NOT_THEIRS)}
        self.env["PYTHONIOENCODING"] = "utf-8"
        self.at_home = {"HOME": str(self.home), "USERPROFILE": str(self.home)}

    def download(self):
        checkout = self.desk / "téléchargé cardlib"
        shutil.copytree(ROOT, checkout, ignore=shutil.ignore_patterns(*NOT_SOURCE))
        shutil.copy(ROOT / ".gitignore", checkout)
        return checkout

    def program(self, name):
        return shutil.which(name) or pytest.skip(f"{name} was not found.")

    def run(self, *command, cwd=None, expect=0, **env):
        result = subprocess.run(
            list(map(str, command)),
            cwd=cwd or self.desk,
            env=self.env | env,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            encoding="utf-8",
        )
        assert result.returncode == expect, result.stdout + result.stderr
        return result.stdout + result.stderr

    def uv_environment(self, *requirements, python=sys.executable):
        """The folder of programs of a new environment in which uv has installed these."""
        uv, venv = self.program("uv"), self.desk / "environnement à moi"
        self.run(uv, "venv", "--python", python, venv)
        self.run(uv, "pip", "install", "--python", venv, *requirements)
        return venv / ("Scripts" if os.name == "nt" else "bin")

    def free_port(self):
        with socket.socket() as probe:
            probe.bind(("127.0.0.1", 0))
            return probe.getsockname()[1]

    @contextmanager
    def background(self, *command, until, **env):
        """Run a program, and give the first match of `until` in what it prints."""
        log = self.home.with_name("background.log")
        with log.open("wb") as file:
            process = psutil.Popen(
                list(map(str, command)),
                cwd=self.desk,
                env=self.env | env,
                stdin=subprocess.DEVNULL,
                stdout=file,
                stderr=file,
            )
        try:
            deadline = time.monotonic() + PATIENCE
            while not (found := re.search(until, said := log.read_text("utf-8", "replace"))):
                assert process.poll() is None and time.monotonic() < deadline, said
                time.sleep(0.1)
            yield process, found
        finally:
            with suppress(psutil.NoSuchProcess):
                family = [process, *process.children(recursive=True)]
                process.terminate()
                with suppress(psutil.TimeoutExpired):
                    process.wait(20)
                for member in family:
                    with suppress(psutil.NoSuchProcess):
                        member.kill()

    @contextmanager
    def lab(self, *command):
        """Start the course, and follow the link that it prints."""
        flags = ("--no-browser", "--port", self.free_port())
        link = r"(http://localhost:\d+/\S*)\?token=(\w+)\s"
        with self.background(*command, *flags, until=link, **self.at_home) as (process, found):
            url = urlsplit(found[1])
            server = Jupyter(f"http://{url.netloc}", found[2])
            server.process, server.first_page = process, url.path
            yield server

    def learn_and_teach(self, prefix, lab, cardlib):
        """Open the course and pass an exercise; then set a worksheet and mark it."""
        with self.lab(*lab) as server:
            served = {item["name"] for item in server.ask("api/contents")["content"]}
            assert served == {path.name for path in (ROOT / "notebooks").glob("*.ipynb")}
            assert server.saves_widgets_as_pictures("mine.ipynb")
            kernel = server.execute("00_start_here.ipynb", "import sys; print(sys.prefix)")
            assert Path(kernel).resolve() == prefix.resolve()
            self.solve(server, "00_start_here.ipynb")
        assert self.run(*cardlib, "progress").startswith("1 of ")
        self.run(*cardlib, "assign", "devoir é", "--exercises", "category", "--points", "7")
        (worksheet,) = self.desk.glob("devoir é/worksheets/*.ipynb")
        notebook = nbformat.read(worksheet, 4)
        notebook.cells.append(new_code_cell(CATEGORY))
        (self.desk / "rendus").mkdir()
        nbformat.write(notebook, self.desk / "rendus" / "student.ipynb")
        self.run(*cardlib, "grade", "devoir é", "rendus")
        grades = (self.desk / "devoir é/results/grades.csv").read_text(encoding="utf-8-sig")
        assert [row["total"] for row in csv.DictReader(grades.splitlines())] == ["7"], grades

    def solve(self, server, notebook):
        check = "from cardtutor import check\nprint(check('category', category).passed)"
        assert server.execute(notebook, CATEGORY + check) == "True"

    def run_lessons(self, python, checkout, lessons="notebooks"):
        """Check every stored output against a run with that Python's packages."""
        said = self.run(python, "-m", "pytest", "-q", "--no-skips", lessons, cwd=checkout)
        assert " passed" in said


CATEGORY = """
def category(hand):
    low, middle, high = sorted("23456789TJQKA".index(card[0]) for card in hand)
    flush = len({card[1] for card in hand}) == 1
    if low == middle or middle == high:
        return "three of a kind" if low == high else "pair"
    if high - low == 2 or (low, middle, high) == (0, 1, 12):
        return "straight flush" if flush else "straight"
    return "flush" if flush else "high card"
"""


@pytest.fixture
def stranger(tmp_path):
    machine = Stranger(tmp_path)
    yield machine
    shutil.rmtree(machine.desk, ignore_errors=True)  # An environment takes hundreds of megabytes.

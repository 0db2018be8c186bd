"""A real JupyterHub on loopback, set up by the text of docs/install.md."""

import json
import os
import re
import secrets
import sys
import time
from pathlib import Path

import pytest
import requests

pytestmark = pytest.mark.slow

DOCS = (Path(__file__).parents[2] / "docs" / "install.md").read_text(encoding="utf-8")
LESSON = "my-course/00_start_here.ipynb"
# What stands in for a school's logins and accounts.
SCHOOL = """
c.JupyterHub.bind_url = "http://127.0.0.1:{ports[0]}"
c.JupyterHub.hub_bind_url = "http://127.0.0.1:{ports[1]}"
c.ConfigurableHTTPProxy.api_url = "http://127.0.0.1:{ports[2]}"
c.JupyterHub.authenticator_class = "null"
c.Authenticator.allowed_users = {{"student-a", "student-b"}}
c.JupyterHub.services = [{{"name": "test", "api_token": "{token}"}}]
scopes = ["admin:users", "admin:servers", "tokens"]
c.JupyterHub.load_roles = [{{"name": "test", "services": ["test"], "scopes": scopes}}]
c.JupyterHub.spawner_class = "simple"
c.SimpleLocalProcessSpawner.home_dir_template = {home!r} + "/{{username}}"
c.Spawner.args = ["--allow-root"]
c.Spawner.env_keep = ["PATH"]
c.Spawner.http_timeout = 180
"""


def documented_settings():
    section = DOCS.partition("## On JupyterHub")[2]
    return re.search("```python\n(.*?)```", section, flags=re.DOTALL)[1]


def sign_in(stranger, hub, name):
    hub.ask(f"users/{name}/server", {})
    for _ in range(1000):
        if hub.ask(f"users/{name}")["servers"][""]["ready"]:
            token = hub.ask(f"users/{name}/tokens", {})["token"]
            return stranger.connect(hub.base.replace("hub/api", f"user/{name}"), token)
        time.sleep(0.2)
    pytest.fail(f"The server of {name} did not start.")


def test_two_users_each_have_their_own_copy_and_progress(stranger):
    programs = Path(sys.executable).parent
    stranger.program("configurable-http-proxy")
    token = secrets.token_hex(16)
    ports = [stranger.free_port() for _ in range(3)]
    school = SCHOOL.format(ports=ports, token=token, home=str(stranger.home))
    (stranger.desk / "jupyterhub_config.py").write_text(school + documented_settings(), "utf-8")

    path = f"{programs}{os.pathsep}{os.environ['PATH']}"
    with stranger.background(sys.executable, "-m", "jupyterhub", until="is now running", PATH=path):
        hub = stranger.connect(f"http://127.0.0.1:{ports[0]}/hub/api", token)
        a, b = (sign_in(stranger, hub, name) for name in ("student-a", "student-b"))
        for user in (a, b):
            landing = requests.get(f"{user.base}/", headers=user.headers, timeout=60)
            assert landing.url.rstrip("?").endswith(f"/lab/tree/{LESSON}")
            assert "cardlib-save-on-run" in landing.text
            assert user.ask(f"api/contents/{LESSON}")["content"]["cells"]
            assert user.saves_widgets_as_pictures("my-course/mine.ipynb")
            assert not user.saves_widgets_as_pictures("not-in-the-course.ipynb")
            assert user.execute(LESSON, "import cardlib; print(len(cardlib.deal(1)))") == "2"
        stranger.solve(a, LESSON)
        with pytest.raises(requests.HTTPError, match="403"):
            stranger.connect(a.base, b.headers["Authorization"].split()[1]).ask("api/contents")

    (progress,) = stranger.home.rglob("cardlib-progress.json")
    assert progress.parent == stranger.home / "student-a" / "my-course"
    assert json.loads(progress.read_bytes())["exercises"]["category"]["passed"]

import json
import sys

import psutil
import pytest
import requests


@pytest.mark.slow
def test_lab_is_private_and_apart_from_the_users_own_jupyter(stranger):
    theirs = {
        ".jupyter/jupyter_server_config.json": {"IdentityProvider": {"token": ""}},
        ".local/share/jupyter/kernels/python3/kernel.json": {"argv": ["gone"], "display_name": "x"},
    }
    for name, content in theirs.items():
        (stranger.home / name).parent.mkdir(parents=True)
        (stranger.home / name).write_text(json.dumps(content), encoding="utf-8")
    stranger.env["JUPYTER_PATH"] = str(stranger.home / ".local/share/jupyter")

    with stranger.lab(sys.executable, "-m", "cardlib", "lab") as server:
        assert server.first_page == "/lab/tree/00_start_here.ipynb"
        assert requests.get(f"{server.base}/api/contents", timeout=60).status_code == 403
        processes = [server.process, *server.process.children(recursive=True)]
        sockets = [s for p in processes for s in p.net_connections()]
        addresses = {s.laddr.ip for s in sockets if s.status == psutil.CONN_LISTEN}
        assert addresses and addresses <= {"127.0.0.1", "::1"}

        lesson = server.ask("api/contents/00_start_here.ipynb")["content"]
        assert not any(cell.get("outputs") for cell in lesson["cells"])
        assert server.execute("00_start_here.ipynb", "import sys; print(sys.prefix)") == sys.prefix
        assert server.saves_widgets_as_pictures("mine.ipynb")
        assert server.ask("lab/api/news") == {"news": []}
        assert server.ask("lab/api/update") == {"notification": None}

    settings = [path.name for path in (stranger.home / ".jupyter").iterdir()]
    assert settings == ["jupyter_server_config.json"]


@pytest.mark.slow
def test_an_editable_install_of_the_release_saves_as_a_new_one_does(stranger):
    """Its Jupyter files are copies that `git pull` leaves as they were."""
    extensions = {"cardlib.course.saving": True, "cardtutor.course.saving": False}
    plugin = {
        "name": "cardlib-save-on-run",
        "version": "0.1.0",
        "jupyterlab": {"_build": {"load": "static/released.js", "extension": "./extension"}},
    }
    left_behind = {
        "jupyter_server_config.json": {"ServerApp": {"jpserver_extensions": extensions}},
        "labextensions/cardlib-save-on-run/package.json": plugin,
    }
    old = stranger.home / "old"
    for name, content in left_behind.items():
        (old / name).parent.mkdir(parents=True, exist_ok=True)
        (old / name).write_text(json.dumps(content), encoding="utf-8")
    stranger.env |= {"JUPYTER_PATH": str(old), "JUPYTER_CONFIG_PATH": str(old)}
    stranger.run(sys.executable, "-m", "cardlib", "lab", "--copy-only")

    plain_lab = (sys.executable, "-m", "jupyterlab", "--allow-root", "--notebook-dir=my-course")
    with stranger.lab(*plain_lab) as server:
        assert server.saves_widgets_as_pictures("mine.ipynb")
        page = requests.get(f"{server.base}/lab", headers=server.headers, timeout=60).text
        assert "static/entry.js" in page
        assert "static/released.js" not in page

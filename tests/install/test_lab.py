import json
import sys

import psutil
import requests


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

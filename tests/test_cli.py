import os
import subprocess
import sys

from cardtutor.cli import main


def python(*args, **env):
    command = [sys.executable, *map(str, args)]
    return subprocess.run(command, env=os.environ | env, capture_output=True, check=True).stdout


def test_the_bare_command_lists_the_commands(capsys):
    assert main([]) == 0
    first_words = {line.split()[0] for line in capsys.readouterr().out.splitlines() if line}
    assert first_words >= {"lab", "progress", "reset", "assign", "grade"}


def test_parsing_loads_nothing_heavy():
    code = "import sys, cardtutor.cli; cardtutor.cli.build_parser(); print(*sys.modules)"
    loaded = set(python("-c", code).decode().split())
    assert "cardtutor.cli" in loaded
    assert not loaded & {"numpy", "matplotlib", "ipywidgets", "jupyterlab", "nbformat"}


def test_a_folder_name_that_the_console_cannot_show_does_no_harm(tmp_path):
    folder = tmp_path / "café 課程"
    said = python("-m", "cardlib", "lab", folder, "--copy-only", PYTHONIOENCODING="cp1252")
    assert "café" in said.decode("cp1252")
    assert (folder / "00_start_here.ipynb").is_file()

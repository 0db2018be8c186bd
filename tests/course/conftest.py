import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_output

from cardtutor.course import lessons

NAMES = ["00_start_here", "03_trumps", "10_bigger_games", "11_interview_tricks"]
NAMES += ["13_mock_interview", "playground"]


@pytest.fixture
def publish(tmp_path, monkeypatch):
    """Install a small made-up course. `publish(name, text)` issues a new version of a lesson."""
    source = tmp_path / "source"
    source.mkdir()
    monkeypatch.setattr(lessons, "source_folder", lambda: source)
    monkeypatch.chdir(tmp_path)

    def publish(name, text):
        output = new_output("stream", text="the answer")
        cells = [new_markdown_cell(text), new_code_cell("1", execution_count=1, outputs=[output])]
        nbformat.write(new_notebook(cells=cells), source / f"{name}.ipynb")

    for name in NAMES:
        publish(name, "First edition ♥")
    return publish


@pytest.fixture
def mine(tmp_path, publish):
    """Where the learner's copy goes."""
    return tmp_path / "mes leçons"

"""The guards on stored outputs: nbval is strict, and a refresh makes no noise."""

import base64
import json
import shutil
import subprocess
import sys
from pathlib import Path

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_notebook, new_output

ROOT = Path(__file__).parents[1]
VIEW = {"application/vnd.jupyter.widget-view+json": {"model_id": "gone"}}
RESTLESS = """\
import os, random, ipywidgets
assert "JPY_SESSION_NAME" not in os.environ
print(f"{random.uniform(0, 9999):12,.4f} ms ◷", flush=True)
print("for 22,100 hands")
display({"image/png": os.urandom(6).hex(), "text/plain": "a chart"}, raw=True)
ipywidgets.Button()"""


@pytest.fixture
def project(tmp_path, monkeypatch):
    """An empty project with our test set-up, entered from a terminal inside Lab."""
    (tmp_path / "tools").mkdir()
    for name in ("conftest.py", "pyproject.toml", "tools/timings.cfg"):
        shutil.copy(ROOT / name, tmp_path / name)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("JPY_SESSION_NAME", "lesson.ipynb")
    monkeypatch.setenv("PYTHONIOENCODING", "utf-8")


def python(*args):
    return subprocess.run([sys.executable, *args], capture_output=True, encoding="utf-8")


def refresh(*args):
    return python(ROOT / "tools" / "refresh_notebooks.py", *args)


def save(name, *cells, **metadata):
    nbformat.write(new_notebook(cells=list(cells), metadata=metadata), name)


def prints(now, stored):
    outputs = [new_output("stream", text=f"{stored}\n")]
    return new_code_cell(f"print({now!r})", execution_count=1, outputs=outputs)


def outcomes(result):
    lines = [line.split(" - ")[0].split(" ", 1) for line in result.stdout.splitlines()]
    return {line[1]: line[0] for line in lines if line[0] in ("PASSED", "FAILED", "ERROR")}


@pytest.mark.slow
def test_a_changed_number_fails_unless_it_is_a_marked_timing(project):
    cases = [
        (prints("3744 pairs", "3744 pairs"), "PASSED"),
        (prints("3744 pairs", "3745 pairs"), "FAILED"),
        (prints("took   9.1 ms ◷", "took 1,200 µs ◷"), "PASSED"),
        (prints("took 9.1 ms", "took 9.2 ms"), "FAILED"),
        (prints("52 cards 9 ms ◷", "51 cards 9 ms ◷"), "FAILED"),
        (new_code_cell("import os; os.getenv('JPY_SESSION_NAME')", execution_count=1), "PASSED"),
    ]
    save("a.ipynb", *(cell for cell, _ in cases))
    expected = {f"a.ipynb::Cell {n}": outcome for n, (_, outcome) in enumerate(cases)}
    assert outcomes(python("-m", "pytest", "-rA", "a.ipynb")) == expected


@pytest.mark.slow
def test_unchecked_cells_widgets_and_skips_are_refused(project):
    save("unrun.ipynb", new_code_cell("1"))
    save("comment.ipynb", new_code_cell("# NBVAL_IGNORE_OUTPUT\n1", execution_count=1))
    save("tag.ipynb", new_code_cell("1", execution_count=1, metadata={"tags": ["nbval-skip"]}))
    view = new_output("display_data", VIEW)
    save("view.ipynb", new_code_cell("1", execution_count=1, outputs=[view]))
    save("state.ipynb", widgets={})
    Path("test_a.py").write_text("import pytest\npytest.importorskip('gone')", encoding="utf-8")
    refused = {path.name: "ERROR" for path in [*Path().glob("*.ipynb"), Path("test_a.py")]}
    Path("test_b.py").write_text("import pytest\ndef test(): pytest.skip()", encoding="utf-8")
    result = python("-m", "pytest", "--no-skips", "--continue-on-collection-errors", ".")
    assert outcomes(result) == refused | {"test_b.py::test": "FAILED"}


@pytest.mark.slow
def test_a_refresh_changes_only_what_changed(project):
    path = Path("a.ipynb")
    raises = new_code_cell("1 / 0", metadata={"tags": ["raises-exception"]})
    save(path, new_code_cell(RESTLESS), raises, language_info={"name": "python", "version": "3"})
    ids = [cell.id for cell in nbformat.read(path, 4).cells]
    assert refresh(path).returncode == 0
    first = json.loads(path.read_bytes())
    assert [cell["id"] for cell in first["cells"]] == ids
    assert first["metadata"]["language_info"] == {"name": "python"}
    assert first["cells"][0]["metadata"] == {}
    printed, chart, widget = first["cells"][0]["outputs"]
    assert printed["text"][1] == "for 22,100 hands\n"
    assert base64.b64decode(chart["data"]["image/png"])
    assert list(widget["data"]) == ["text/plain"]
    assert first["cells"][1]["outputs"][0]["traceback"] == ["ZeroDivisionError: division by zero"]

    before = path.read_bytes()
    stale = Path("stale.ipynb")
    stale.write_bytes(before.replace(b"22,100 hands\\n", b"22,101 hands\\n"))
    assert refresh(path, stale).stdout == "a.ipynb: unchanged\nstale.ipynb: refreshed\n"
    assert path.read_bytes() == before
    assert b"22,101" not in stale.read_bytes()
    assert refresh("--force", path).stdout == "a.ipynb: refreshed\n"


@pytest.mark.slow
def test_a_cell_error_is_named_and_nothing_is_stored(project):
    save("a.ipynb", new_code_cell("1"), new_code_cell("no_such_name"))
    before = Path("a.ipynb").read_bytes()
    result = refresh("a.ipynb")
    assert result.returncode == 1
    assert "a.ipynb: FAILED, and left as it was: code cell 2" in result.stderr
    assert "name 'no_such_name' is not defined" in result.stderr
    assert Path("a.ipynb").read_bytes() == before

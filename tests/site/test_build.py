"""What the build refuses, before it writes anything."""

import json
import sys

import build_site
import nbformat
import pytest


@pytest.fixture
def refusal(tmp_path, monkeypatch):
    def refusal(*arguments):
        monkeypatch.setattr(sys, "argv", ["site", *map(str, [tmp_path / "out", *arguments])])
        before = sorted(tmp_path.rglob("*"))
        with pytest.raises(SystemExit) as stop:
            build_site.main()
        assert sorted(tmp_path.rglob("*")) == before
        return str(stop.value)

    return refusal


def test_a_missing_or_empty_notebooks_folder(refusal, tmp_path):
    assert f"no folder {tmp_path / 'gone'}" in refusal("--notebooks", tmp_path / "gone")
    assert f"no notebooks in {tmp_path}" in refusal("--notebooks", tmp_path)


def test_a_broken_link(refusal, tmp_path):
    text = "# A b\n[fine](a.ipynb#A-b) [gone](b.ipynb) [renamed](#C)"
    cell = nbformat.v4.new_markdown_cell(text)
    nbformat.write(nbformat.v4.new_notebook(cells=[cell]), tmp_path / "a.ipynb")
    said = refusal("--notebooks", tmp_path)
    assert said == "These links lead nowhere:\n  a.html: b.ipynb\n  a.html: #C"


def test_another_sites_folder(refusal, tmp_path):
    (tmp_path / "out").mkdir()
    (tmp_path / "out" / "index.html").write_bytes(b"mine")
    assert "holds other files" in refusal()
    assert (tmp_path / "out" / "index.html").read_bytes() == b"mine"


def test_a_pyodide_on_which_the_kernel_cannot_start(refusal, tmp_path):
    folder = tmp_path / "pyodide"
    assert "There is no Pyodide" in refusal("--pyodide", folder)
    folder.mkdir()
    (folder / "pyodide.mjs").write_bytes(b"export {}")
    assert "not a whole tar archive" in refusal("--pyodide", folder / "pyodide.mjs")
    for python, cause in ("3.12.7", "has Python 3.12.7"), ("3.14.2", "lacks ipython"):
        lock = {"info": {"python": python}, "packages": {"ipython": {"file_name": "gone.whl"}}}
        (folder / "pyodide-lock.json").write_text(json.dumps(lock), encoding="utf-8")
        assert cause in refusal("--pyodide", folder)

import importlib.util
import shlex
from types import SimpleNamespace

import nbformat
import pytest

from cardtutor.classroom.errors import ClassroomError
from cardtutor.classroom.worksheet.class_site import ClassSite


@pytest.mark.parametrize(
    "typed",
    [
        "https://example.org/cards",
        " HTTPS://Example.org/cards/ ",
        "example.org/cards",
        "https://example.org/cards/index.html#top",
        "https://example.org/cards/04_hand_categories.html",
        "https://example.org/cards/try/lab/",
        "https://example.org/cards/try/lab/index.html?path=00_start_here.ipynb",
    ],
)
def test_any_page_of_the_site_names_it(typed):
    assert ClassSite.at(typed).lab == "https://example.org/cards/try/lab/"


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ("", "not a web address"),
        ("site", "not a web address"),
        ("./site", "not a web address"),
        ("file:///site", "not a web address"),
        ("https://name:word@example.org", "not a web address"),
        ("http://example.org", "needs https"),
    ],
)
def test_an_address_that_cannot_work_is_refused(typed, message):
    with pytest.raises(ClassroomError, match=message):
        ClassSite.at(typed)


def pip_commands(cell):
    calls = []
    shell = SimpleNamespace(run_line_magic=lambda *words: calls.append(" ".join(words)))
    exec(cell, {"get_ipython": lambda: shell})
    return calls


def test_the_first_cell_installs_only_cardlib_and_only_where_it_is_missing(
    cardlib, tmp_path, monkeypatch
):
    typed = 'https://example.org/a "b" $c;{d}'
    address = "https://example.org/a%20%22b%22%20%24c%3B%7Bd%7D"
    assert cardlib("assign", tmp_path / "hw", "--exercises", "suit_of", "--site", typed)[0] == 0
    note = (tmp_path / "hw/worksheets/setup.txt").read_text(encoding="utf-8")
    assert f"{address}/try/lab/\n" in note and "terminal" not in note

    cells = nbformat.read(tmp_path / "hw/worksheets/hw.ipynb", 4).cells
    first = next(cell.source for cell in cells if cell.cell_type == "code")
    assert pip_commands(first) == []
    monkeypatch.setattr(importlib.util, "find_spec", lambda _: None)
    assert [shlex.split(command) for command in pip_commands(first)] == [
        [
            *("pip", "install", "--quiet", "--no-deps", "--no-index"),
            *("--find-links", f"{address}/wheels/", "cardlib-course"),
        ]
    ]

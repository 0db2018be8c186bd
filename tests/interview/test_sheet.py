"""The interviewer's sheet. tests/browser/test_interview.py counts its pages."""

import errno
import os
import re
from base64 import b64decode
from html import unescape
from pathlib import Path

import pytest
from IPython.core.formatters import DisplayFormatter

from cardlib.house_rules import sentences
from cardtutor import interview
from cardtutor.interview.record import PROBLEMS
from cardtutor.interview.secret import draw


@pytest.mark.parametrize("warm_up", [False, True])
@pytest.mark.parametrize("problem", PROBLEMS.values(), ids=PROBLEMS)
def test_the_sheet_is_that_of_the_seeds_interview(problem, warm_up, tmp_path):
    for seed in range(30):
        path = interview.sheet(problem.name, seed, warm_up=warm_up, path=tmp_path)
        page = unescape(path.read_text(encoding="utf-8"))
        rules = interview.start(problem.name, seed, warm_up=warm_up).rules
        assert all(sentence in page for sentence in sentences(rules).values())
        assert ("House rule." in page) != warm_up
        assert draw(problem, seed, warm_up).change in page
    for part in problem.prompt, *problem.hints, *(mark.title for mark in problem.marks):
        assert part in page
    assert all(follow_up.question in page for follow_up in problem.follow_ups)


def test_a_file_is_never_overwritten(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    path = interview.sheet("poker", seed=3)
    assert interview.sheet("poker", seed=3) == path
    assert [file.name for file in tmp_path.iterdir()] == ["interviewer-poker-3.html"]
    path.write_text("my notes", encoding="utf-8")
    with pytest.raises(FileExistsError, match="left as it is"):
        interview.sheet("poker", seed=3)
    assert path.read_text(encoding="utf-8") == "my notes"


def test_a_full_disk_leaves_no_part_of_a_sheet(tmp_path, monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(OSError, match="No space"):
        interview.sheet("poker", seed=3, path=tmp_path)
    assert list(tmp_path.iterdir()) == []


def test_the_result_is_a_path_that_a_notebook_shows_as_a_link(tmp_path):
    path = interview.sheet("poker", seed=3, path=tmp_path / "a <b>.html")
    assert isinstance(path, Path)
    assert path == tmp_path / "a <b>.html"
    shown, _ = DisplayFormatter().format(path)
    assert b64decode(re.search('base64,(.*?)"', shown["text/html"])[1]) == path.read_bytes()
    assert "Ctrl+P" in shown["text/html"]
    assert "<b>" not in shown["text/html"]
    assert "to print it" in shown["text/plain"]
    assert list(DisplayFormatter().format(path.parent)[0]) == ["text/plain"]
